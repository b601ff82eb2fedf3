/* The few variables that make a problem wide. */
#pragma once

#include "base/task.h"
#include "count/problem.h"

/* Variables without which the problem has a decomposition about as narrow as `width`, the most
 * connected first. Each is given as the literal that satisfies more of its clauses, which is the
 * likelier. They are literals of the problem. */
Literals hubs_find(const Problem *problem, int width, const Task *task);
