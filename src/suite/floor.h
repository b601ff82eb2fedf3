/* Lower bounds that can be read off the implications at once. */
#pragma once

#include "suite/covering.h"

/* Rows that any complete suite needs, the fixed ones included. */
int floor_of(const Covering *covering);
