#include "analysis/impact.h"

#include "analysis/tally.h"
#include "base/error.h"
#include "sat/solver.h"

/* A configuration may break the constraint with some values of the helpers and keep it with others,
 * so here the violations cannot be counted directly. */
static bool count_by_subtraction(Model *model, const Literals *decisions, int constraint,
                                 int megabytes, mpz_t count, const Task *task, GError **error) {
    g_autoptr(Model) variant = model_derive(model);
    mpz_t with;
    mpz_init(with);
    variant->constraints[constraint].disabled = false;
    bool counted = tally_count(variant, decisions, megabytes, with, task, error);
    variant->constraints[constraint].disabled = true;
    counted = counted && tally_count(variant, decisions, megabytes, count, task, error);
    mpz_sub(count, count, with);
    mpz_clear(with);
    return counted;
}

bool impact_of_constraint(Model *model, const Literals *decisions, int constraint, int megabytes,
                          mpz_t count, const Task *task, GError **error) {
    g_autoptr(Model) violations = model_derive(model);
    const Formula *formula = model->constraints[constraint].formula;
    violations->constraints[constraint] =
        (Constraint){.formula = formula_not(violations->arena, formula)};
    g_autoptr(Logic) logic = logic_encode(violations, error);
    if (!logic)
        return false;
    g_autoptr(Sat) sat = solver_new(logic);
    if (solver_solve(sat, decisions, task) != SAT_YES) {
        mpz_set_ui(count, 0);
        return task_proceed(task, error);
    }
    if (model->helper_count > 0)
        return count_by_subtraction(model, decisions, constraint, megabytes, count, task, error);
    return tally_count(violations, decisions, megabytes, count, task, error);
}
