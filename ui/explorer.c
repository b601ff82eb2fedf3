#include "ui/explorer.h"

#include "base/error.h"

const Command explorer_command = {
    .name = "splex",
    .operands = "",
    .details = "Explore a feature model: YAML, UVL, FeatureIDE XML, SXFM or DIMACS.",
    .flags = COMMAND_MODEL_OPTIONAL | COMMAND_ANY_LEVEL,
};

bool explorer_run(Request *request, GError **error) {
    return request_load(request, error) &&
           error_set(error, ERROR_INPUT, "this build has the subcommands only");
}
