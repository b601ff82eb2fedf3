/* Lower bounds that can be read off the implications at once. */
#pragma once

#include "suite/space.h"

/* Rows that any pairwise suite needs. The space must be settled. */
int floor_of_pairs(const Space *space);
