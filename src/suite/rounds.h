/* Narrows the gap between a complete suite and its lower bound, on two threads. */
#pragma once

#include "suite/covering.h"

typedef struct Standing Standing;
struct Standing {
    BitMatrix best; /* a complete suite, of literals */
    int lower_bound;
    /* Called on the calling thread, at least whenever one of those has changed. */
    void (*show)(const Standing *standing, void *audience);
    void *audience;
};

/* Ends when the two meet, when the bound passes `most_rows`, or with the budget. Unless that has a
 * deadline, the outcome depends on nothing but the arguments. */
void rounds_run(const Covering *covering, Standing *standing, int most_rows, uint64_t seed,
                Budget *budget);
