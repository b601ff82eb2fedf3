/* Counting a model that is needed only for a moment. */
#pragma once

#include "count/circuit.h"

/* The model's circuit with the decisions (which may be NULL) compiled in. */
Circuit *tally_compile(const Model *model, const Literals *decisions, int megabytes,
                       const Task *task, GError **error);

bool tally_count(const Model *model, const Literals *decisions, int megabytes, mpz_t count,
                 const Task *task, GError **error);
