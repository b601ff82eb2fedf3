/* What a single constraint costs in configurations. */
#pragma once

#include <gmp.h>

#include "base/task.h"
#include "model/model.h"

/* Sets `count` to the number of configurations, under the decisions (which may be NULL), that this
 * constraint alone rules out: those that dropping it would gain. For a disabled constraint, those
 * that switching it on would lose. A redundant constraint takes no counting; any other takes one
 * compilation, and fails with ERROR_LIMIT past `megabytes`. Safe from any thread. */
bool impact_of_constraint(Model *model, const Literals *decisions, int constraint, int megabytes,
                          mpz_t count, const Task *task, GError **error);

/* Is told each count as it is found; NULL for a constraint that is no quick job. The count is valid
 * only during the call. Returns whether to go on. */
typedef bool (*ImpactWatcher)(int constraint, mpz_srcptr count, void *audience);

/* The same for many constraints, in the order given. One compilation serves dozens of them. False
 * when cancelled, or when the model cannot be encoded. */
bool impact_of_constraints(const Model *model, const Literals *decisions, const Ints *constraints,
                           int megabytes, ImpactWatcher watcher, void *audience, const Task *task,
                           GError **error);
