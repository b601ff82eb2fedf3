/* What the searches for anomalies share: a model that is not void, with one solution in hand. */
#pragma once

#include "analysis/anomalies.h"
#include "analysis/prober.h"

typedef struct {
    const Model *model;
    const Rulebook *book;
    const Literals *decisions;
    const Word *solution;
    Sat *sat; /* holds every rule */
    Prober *prober;
    const Task *task;
} Survey;

/* Each fills in its half of the anomalies, and is false when cancelled. The second leaves the
 * prober fit for nothing else. */
bool survey_features(const Survey *survey, Anomalies *anomalies);
bool survey_constraints(const Survey *survey, Anomalies *anomalies);
