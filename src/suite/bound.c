#include "suite/bound.h"

/* Greedily, the least constrained first: variables of which any two take all four pairs of values.
 */
static int count_independent(const Space *space) {
    int words = bitset_words(2 * space->scoped_count);
    g_auto(Ints) order = {0};
    for (int variable = 0; variable < space->scoped_count; variable++) {
        int ties = 0;
        for (int on = 0; on < 2; on++)
            ties += bitset_count(bitmatrix_row(&space->excluded, literal_of(variable, on)), words);
        ints_push(&order,
                  MIN(ties, G_MAXINT / space->scoped_count - 1) * space->scoped_count + variable);
    }
    ints_sort(&order);
    g_autofree Word *barred = bitset_new(2 * space->scoped_count);
    int count = 0;
    for (int i = 0; i < order.count; i++) {
        Literal on = literal_of(order.at[i] % space->scoped_count, true);
        if (bitset_has(barred, on) || bitset_has(barred, literal_not(on)))
            continue;
        bitset_unite(barred, bitmatrix_row(&space->excluded, on), words);
        bitset_unite(barred, bitmatrix_row(&space->excluded, literal_not(on)), words);
        count++;
    }
    return count;
}

/* Kleitman and Spencer (1973), and Katona: n rows cover all pairs of values of at most
 * C(n - 1, ceil(n / 2)) variables. */
static int rows_for_independent(int variables) {
    for (int rows = 4;; rows++) {
        int64_t most = 1;
        for (int k = 1; k <= (rows + 1) / 2; k++)
            most = most * (rows - k) / k;
        if (most >= variables)
            return rows;
    }
}

Bound *bound_new(const Covering *covering, uint64_t seed) {
    Bound *bound = g_new0(Bound, 1);
    bound->covering = covering;
    bound->optimum = bitmatrix_new(0, covering->first.columns);
    bound->seed = seed;
    /* The first suite adds a row only for something that the rows before it lack. */
    bound->rows = MIN(covering->first.rows, covering->fixed_count + 1);
    int independent = covering->targets.strength >= 2 ? count_independent(covering->space) : 0;
    if (independent >= 2)
        bound->rows = MAX(bound->rows, rows_for_independent(independent));
    return bound;
}

void bound_free(Bound *bound) {
    if (!bound)
        return;
    bitmatrix_clear(&bound->optimum);
    clique_free(bound->clique);
    exact_free(bound->exact);
    g_free(bound);
}

/* Tries the bound itself as a size: a refutation raises it, and a solution is optimal. */
static void climb(Bound *bound, int ceiling, Budget *budget) {
    const GArray *exclusive = clique_members(bound->clique);
    while (bound->rows < ceiling && !bound->optimum.rows && budget_remains(budget)) {
        if (!bound->exact) {
            bound->exact = exact_new(bound->covering, bound->rows, exclusive);
            bound->too_large = !bound->exact;
            if (bound->too_large)
                return;
        }
        if (exact_solve(bound->exact, &bound->optimum, budget) == SAT_NO) {
            g_clear_pointer(&bound->exact, exact_free);
            bound->rows++;
        }
    }
}

void bound_improve(Bound *bound, const BitMatrix *rows, Budget *budget) {
    if (!bound->clique)
        bound->clique = clique_new(bound->covering, bound->seed);
    guint before = clique_members(bound->clique)->len;
    Budget share = *budget;
    share.steps /= bound->too_large ? 1 : 3;
    budget->steps -= share.steps;
    clique_improve(bound->clique, rows, &share);
    guint size = clique_members(bound->clique)->len;
    bound->rows = MAX(bound->rows, bound->covering->fixed_count + (int)size);
    if (size > before)
        g_clear_pointer(&bound->exact, exact_free);
    if (!bound->too_large)
        climb(bound, rows->rows, budget);
}
