#include "suite/gaps.h"

#include "base/random.h"

enum { FIRST_SLOT_COUNT = 1024 };

/* Open addressing, at most half full. */
typedef struct GapSlot {
    uint32_t hash; /* 0 when the slot is free */
    int gap;
} GapSlot;

Gaps *gaps_new(int literal_count) {
    Gaps *gaps = g_new0(Gaps, 1);
    gaps->literal_count = literal_count;
    gaps->open_with = g_new0(Ints, literal_count);
    gaps->slot_count = FIRST_SLOT_COUNT;
    gaps->slots = g_new0(GapSlot, gaps->slot_count);
    gaps->at = g_new(Gap, gaps->slot_count / 2);
    return gaps;
}

void gaps_free(Gaps *gaps) {
    if (!gaps)
        return;
    for (Literal literal = 0; literal < gaps->literal_count; literal++)
        ints_clear(&gaps->open_with[literal]);
    g_free(gaps->open_with);
    ints_clear(&gaps->open);
    g_free(gaps->slots);
    g_free(gaps->at);
    g_free(gaps);
}

/* The same for any order of the literals, and never 0. */
static inline uint32_t hash_of(const Tuple *tuple) {
    uint64_t sum = 0;
    for (int i = 0; i < tuple->count; i++)
        sum += random_next(&(Random){(uint64_t)tuple->at[i]});
    return (uint32_t)sum | UINT32_C(1) << 31;
}

static inline bool same_literals(const Tuple *a, const Tuple *b) {
    int shared = 0;
    for (int i = 0; i < a->count; i++)
        for (int j = 0; j < b->count; j++)
            shared += a->at[i] == b->at[j];
    return shared == a->count;
}

/* The tuple's slot, or the free one where it belongs. */
static inline GapSlot *find_slot(const Gaps *gaps, const Tuple *tuple, uint32_t hash) {
    for (size_t index = hash;; index++) {
        GapSlot *slot = &gaps->slots[index & (gaps->slot_count - 1)];
        if (!slot->hash || (slot->hash == hash && same_literals(&gaps->at[slot->gap].tuple, tuple)))
            return slot;
    }
}

static void grow(Gaps *gaps) {
    gaps->slot_count *= 2;
    gaps->at = g_renew(Gap, gaps->at, gaps->slot_count / 2);
    g_free(gaps->slots);
    gaps->slots = g_new0(GapSlot, gaps->slot_count);
    for (int gap = 0; gap < gaps->count; gap++) {
        uint32_t hash = hash_of(&gaps->at[gap].tuple);
        *find_slot(gaps, &gaps->at[gap].tuple, hash) = (GapSlot){hash, gap};
    }
}

int gaps_weight(const Gaps *gaps, const Tuple *tuple) {
    const GapSlot *slot = find_slot(gaps, tuple, hash_of(tuple));
    return slot->hash ? gaps->at[slot->gap].weight : 1;
}

int gaps_open(Gaps *gaps, const Tuple *tuple) {
    if ((size_t)gaps->count == gaps->slot_count / 2)
        grow(gaps);
    uint32_t hash = hash_of(tuple);
    GapSlot *slot = find_slot(gaps, tuple, hash);
    if (!slot->hash) {
        *slot = (GapSlot){hash, gaps->count++};
        gaps->at[slot->gap] = (Gap){.tuple = *tuple, .weight = 1};
    }
    gaps->at[slot->gap].position = gaps->open.count;
    ints_push(&gaps->open, slot->gap);
    for (int i = 0; i < tuple->count; i++)
        ints_push(&gaps->open_with[tuple->at[i]], slot->gap);
    return gaps->at[slot->gap].weight;
}

int gaps_close(Gaps *gaps, const Tuple *tuple) {
    int gap = find_slot(gaps, tuple, hash_of(tuple))->gap;
    int last = gaps->open.at[--gaps->open.count];
    gaps->open.at[gaps->at[gap].position] = last;
    gaps->at[last].position = gaps->at[gap].position;
    for (int i = 0; i < tuple->count; i++) {
        Ints *list = &gaps->open_with[tuple->at[i]];
        int position = --list->count;
        while (list->at[position] != gap)
            position--;
        list->at[position] = list->at[list->count];
    }
    return gaps->at[gap].weight;
}
