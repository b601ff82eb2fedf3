#include "analysis/tally.h"

Circuit *tally_compile(const Model *model, const Literals *decisions, int megabytes,
                       const Task *task, GError **error) {
    g_autoptr(Logic) logic = logic_encode(model, error);
    CompileOptions options = {.assumptions = decisions, .megabytes = megabytes};
    return logic ? circuit_compile(logic, &options, task, error) : NULL;
}

bool tally_count(const Model *model, const Literals *decisions, int megabytes, mpz_t count,
                 const Task *task, GError **error) {
    g_autoptr(Circuit) circuit = tally_compile(model, decisions, megabytes, task, error);
    if (circuit)
        circuit_count(circuit, decisions, count);
    return circuit != NULL;
}
