#include "session/carry_over.h"

#include "sat/solver.h"

bool carry_over_decisions(const Snapshot *old, Snapshot *fresh, const Task *task, GError **error) {
    const Logic *logic = revision_logic(fresh->revision, error);
    if (!logic)
        return false;
    g_autoptr(Sat) sat = solver_new(logic);
    Literals *kept = &fresh->decisions;
    kept->count = 0;
    bool solved = false; /* the solver holds a solution under all that is kept */
    for (int i = 0; i < old->decisions.count; i++) {
        Literal decision = old->decisions.at[i];
        const char *name = revision_model(old->revision)->features[literal_variable(decision)].name;
        int feature = model_find(revision_model(fresh->revision), name);
        if (feature == NO_FEATURE)
            continue;
        decision = literal_of(feature, literal_is_on(decision));
        ints_push(kept, decision);
        solved = (solved && sat_holds(sat, decision)) || solver_solve(sat, kept, task) == SAT_YES;
        kept->count -= !solved;
    }
    return task_proceed(task, error);
}
