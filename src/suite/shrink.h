/* Shrinks a complete suite by weighted local search. */
#pragma once

#include "suite/covering.h"

typedef struct Shrinker Shrinker;

/* NULL if the suite is too large for the memory, or the budget runs out first. The shrinker uses
 * the space's solver. */
Shrinker *shrinker_new(const Covering *covering, const BitMatrix *rows, uint64_t seed,
                       Budget *budget);
void shrinker_free(Shrinker *shrinker);

/* Searches for a complete suite with one row fewer than the last, and replaces `rows` with it.
 * False if the budget runs out first; a later call takes the search up again. */
bool shrinker_improve(Shrinker *shrinker, BitMatrix *rows, Budget *budget);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shrinker, shrinker_free)
