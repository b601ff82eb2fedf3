/* Seeded random numbers (SplitMix64): the same on every platform, and cheap in a hot loop. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state; /* any value is a good seed: `Random random = {seed}` */
} Random;

static inline uint64_t random_next(Random *random) {
    uint64_t bits = random->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

/* In [0, bound), for a positive bound. */
static inline int random_below(Random *random, int bound) {
    return (int)(((random_next(random) >> 32) * (uint64_t)bound) >> 32);
}

/* In [0, 1). */
static inline double random_unit(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

static inline bool random_coin(Random *random) {
    return random_next(random) >> 63;
}

static inline void random_shuffle(Random *random, int *items, int count) {
    for (int last = count - 1; last > 0; last--) {
        int chosen = random_below(random, last + 1);
        int item = items[chosen];
        items[chosen] = items[last];
        items[last] = item;
    }
}
