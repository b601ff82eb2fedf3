/* How much longer a search may run. A step is about a nanosecond of work on a current processor,
 * but it is counted, not timed, so that one seed gives one result. */
#pragma once

#include <math.h>
#include <stdint.h>

#include "base/task.h"

typedef struct {
    int64_t steps;   /* still to spend */
    double deadline; /* on task_clock, or INFINITY */
    const Task *task;
    int64_t unchecked; /* spent since the clock and the task were last consulted */
} Budget;

static inline Budget budget_unlimited(const Task *task) {
    return (Budget){.steps = INT64_MAX, .deadline = INFINITY, .task = task};
}

/* False once the budget is used up, the deadline has passed or the task is cancelled. */
static inline bool budget_spend(Budget *budget, int64_t steps) {
    enum { STEPS_BETWEEN_CHECKS = 200 * 1000 };
    budget->steps -= steps;
    budget->unchecked += steps;
    if (budget->unchecked >= STEPS_BETWEEN_CHECKS) {
        budget->unchecked = 0;
        if (task_cancelled(budget->task) || task_clock() >= budget->deadline)
            budget->steps = 0;
    }
    return budget->steps > 0;
}

static inline bool budget_remains(const Budget *budget) {
    return budget->steps > 0;
}
