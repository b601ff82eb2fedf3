/* The interactions that a search has left uncovered, and the weights of all that ever were. */
#pragma once

#include "suite/grid.h"

typedef struct {
    Tuple tuple;
    int weight;
    int position; /* among the open gaps, while it is open */
} Gap;

/* Read the first four fields freely. */
typedef struct {
    Gap *at;
    int count;
    Ints open;
    Ints *open_with; /* per literal: the open gaps that have it */

    int literal_count;
    struct GapSlot *slots;
    size_t slot_count;
} Gaps;

Gaps *gaps_new(int literal_count);
void gaps_free(Gaps *gaps);

/* All three return the interaction's weight, which starts at 1. Its literals may be in any order.
 */
int gaps_weight(const Gaps *gaps, const Tuple *tuple);
int gaps_open(Gaps *gaps, const Tuple *tuple);
int gaps_close(Gaps *gaps, const Tuple *tuple);
