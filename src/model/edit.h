/* What-if edits to the tree of a model that is not shared yet. Errors have no place. */
#pragma once

#include "model/model.h"

bool edit_relation(Model *model, int feature, Relation relation, GError **error);

/* The group that a feature's children form, or else the one that it is in, or NO_GROUP. */
int edit_group_at(const Model *model, int feature);

/* Gives that group a kind: "or", "alternative", "[2..3]", "[2..*]", or "optional" to dissolve it.
 * Where there is none, its optional children become one, or else it and its optional siblings. */
bool edit_group(Model *model, int feature, const char *kind, GError **error);
