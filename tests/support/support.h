/* What the unit tests share: an entry point, random small models, and brute force over them. */
#pragma once

#include <check.h>

#include "base/random.h"
#include "model/model.h"

/* Each test program defines this; the shared main runs what it adds. */
void add_tests(TCase *tests);

/* A tree of 1 to `max_features` features, named F0, F1 ..., with every kind of relation and
 * group, abstract features, and a few constraints of every kind. Some are void. */
Model *random_model(Random *random, int max_features);
const Formula *random_formula(Random *random, Arena *arena, int feature_count, int depth);

/* Its feature Loft needs one pigeon more than there are holes, which takes many cases to see. The
 * first two constraints, on Loft and Free, are redundant. */
Model *pigeonhole_model(int holes);

/* Up to `most` decisions on distinct features. They may contradict the model. */
Literals random_decisions(Random *random, const Model *model, int most);

/* Every valid configuration under the decisions (which may be NULL), in counting order, found by
 * trying each assignment against the model's definition. It shares no code with the engine. */
BitMatrix brute_force(const Model *model, const Literals *decisions);

/* Whether a matrix of at most 64 columns has this row. */
bool has_row(const BitMatrix *rows, Word wanted);

/* Writes the text to a fresh file with this name in a folder that goes when the test ends.
 * Release the path with g_free. */
char *scratch_file(const char *name, const char *text);

/* Reads a model from UVL or any other text; fails the test if it cannot. */
Model *model_from_text(const char *name, const char *text);
