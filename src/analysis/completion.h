/* Completing decisions (which may be NULL) to a whole configuration. Where the model does not
 * compile quickly, a SAT solver stands in. */
#pragma once

#include "base/random.h"
#include "count/counter.h"

typedef enum {
    COMPLETION_FAILED,      /* with an error */
    COMPLETION_NONE,        /* there is no configuration */
    COMPLETION_APPROXIMATE, /* valid, but not proved best, or not drawn uniformly */
    COMPLETION_EXACT
} Completion;

/* The greatest sum of `weights` over the features that are on, with no more of the features that
 * weigh nothing than that choice needs. `counter` may be NULL to go by SAT alone. */
Completion completion_best(const Logic *logic, Counter *counter, const Literals *decisions,
                           const double *weights, Word *configuration, const Task *task,
                           GError **error);

/* Adds to the decisions enough to leave this configuration alone: one on each feature, but for
 * those that the tree then settles. */
void completion_decide(const Model *model, const Word *configuration, Literals *decisions);

Completion completion_random(const Logic *logic, Counter *counter, const Literals *decisions,
                             Random *random, Word *configuration, const Task *task, GError **error);
