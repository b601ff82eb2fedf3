#include "analysis/buckets.h"

Buckets buckets_new(int key_count, const Ints *pairs) {
    Buckets buckets = {g_new0(int, key_count + 1), g_new(int, pairs->count / 2 + 1)};
    for (int i = 0; i < pairs->count; i += 2)
        buckets.starts[pairs->at[i]]++;
    for (int key = 1; key <= key_count; key++)
        buckets.starts[key] += buckets.starts[key - 1];
    /* Each start is now its bucket's end. Filling backwards brings it home. */
    for (int i = pairs->count - 2; i >= 0; i -= 2)
        buckets.items[--buckets.starts[pairs->at[i]]] = pairs->at[i + 1];
    return buckets;
}

void buckets_clear(Buckets *buckets) {
    g_clear_pointer(&buckets->starts, g_free);
    g_clear_pointer(&buckets->items, g_free);
}
