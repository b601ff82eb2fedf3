/* What a suite is drawn from, and which features it has to exercise. */
#pragma once

#include "logic/logic.h"

/* Everything is borrowed. Rows always assign every feature, in scope or not. */
typedef struct {
    const Model *model;
    const Logic *logic;        /* the model's */
    const Literals *decisions; /* hold in every row; may be NULL */
    const Word *scope;         /* the features whose interactions count; NULL for all */
} Domain;

/* An interaction of strength t gives values to t distinct features. It is valid when some valid
 * configuration holds it. */
enum { MAX_STRENGTH = 4 };
