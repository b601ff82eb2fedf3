/* The interactions that a search has left uncovered, and the weights of all that ever were. */
#pragma once

#include "suite/grid.h"

typedef struct {
    Tuple tuple;
    int weight;
} Gap;

/* Read the first two fields freely, and raise the weight of an open gap at will. */
typedef struct {
    Gap *open;
    int count;

    int capacity;
    struct GapRecord *records; /* open addressing, at most half full */
    int record_bits;           /* the table has 2^record_bits places */
    size_t record_count;
} Gaps;

Gaps gaps_new(void);
void gaps_clear(Gaps *gaps);
size_t gaps_bytes(const Gaps *gaps);

/* Starts to fetch what the next three will need for this tuple. */
void gaps_prefetch(const Gaps *gaps, const Tuple *tuple);

/* All three return the interaction's weight, which starts at 1; the first is for covered ones.
 * Literals may be in any order, and each must fit in its share of 64 bits. */
int gaps_weight(const Gaps *gaps, const Tuple *tuple);
int gaps_open(Gaps *gaps, const Tuple *tuple);
int gaps_close(Gaps *gaps, const Tuple *tuple);

/* Appends at most `most` Tuples, open or not, that are heavier than all the rest. */
void gaps_list_heaviest(const Gaps *gaps, int strength, int most, GArray *tuples);
