/* One model's rules laid over another's features. */
#pragma once

#include "model/model.h"

typedef enum {
    HELPERS_SHARED, /* both models' helpers are taken to mean the same, number by number */
    HELPERS_APART
} HelperUse;

/* A model derived from `base` with further constraints: the rules of `other` that `base` does not
 * state too, and that the features which `other` lacks are off. With HELPERS_APART its
 * configurations are exactly those that the two have in common. `other` must outlive it. */
Model *overlay_new(Model *base, const Model *other, HelperUse helpers);

/* Whether any constraint from this position on names a helper. */
bool overlay_needs_helpers(const Model *model, int first_constraint);
