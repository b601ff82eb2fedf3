/* Numbers grouped by a small key, in one block: occurrence lists and the like. */
#pragma once

#include "base/ints.h"

typedef struct {
    int *starts; /* one more than there are keys */
    int *items;
} Buckets;

/* `pairs` alternates keys and items. Each bucket keeps their order. */
Buckets buckets_new(int key_count, const Ints *pairs);
void buckets_clear(Buckets *buckets);

static inline void buckets_pair(Ints *pairs, int key, int item) {
    ints_push(pairs, key);
    ints_push(pairs, item);
}

static inline const int *buckets_items(const Buckets *buckets, int key) {
    return buckets->items + buckets->starts[key];
}

static inline int buckets_size(const Buckets *buckets, int key) {
    return buckets->starts[key + 1] - buckets->starts[key];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Buckets, buckets_clear)
