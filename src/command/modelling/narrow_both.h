/* --select, --deselect and --constraint for a command on two models. */
#pragma once

#include "command/command.h"

/* Adds them as constraints to the request's model, and to a copy of `second`, which it returns.
 * They may name a feature of either; one that a model lacks is off there. */
Model *narrow_both(Request *request, Model *second, GError **error);
