/* Most-enabled-disabled: the path of a configuration that gives one value to as many as possible
 * of the features that the test is seen to read. */
#include "reach/search.h"

static void add_binary(Sat *sat, Literal first, Literal second) {
    sat_add_clause(sat, (Literal[]){first, second}, 2);
}

static Literal fresh_literal(Sat *sat) {
    return literal_of(sat_add_variable(sat), true);
}

/* MaxRes (Narodytska and Bacchus, AAAI 2014). One wish of the core must fail, so its k wishes
 * become k - 1 that forgive the first failure: "this one holds, or all before it did". */
static void relax_core(Sat *sat, Literals *wishes) {
    g_auto(Literals) core = {0};
    for (int i = 0; i < sat_core_size(sat); i++)
        ints_push(&core, sat_core_literal(sat, i));

    Literal all_before = NO_LITERAL;
    for (int i = 0; i < core.count; i++) {
        ints_remove_at(wishes, ints_find(wishes, core.at[i]));
        Literal all_so_far = fresh_literal(sat);
        add_binary(sat, literal_not(all_so_far), core.at[i]);
        if (all_before != NO_LITERAL) {
            add_binary(sat, literal_not(all_so_far), all_before);
            Literal wish = fresh_literal(sat);
            sat_add_clause(sat, (Literal[]){literal_not(wish), core.at[i], all_before}, 3);
            ints_push(wishes, wish);
        }
        all_before = all_so_far;
    }
}

static bool maximize(Search *search, const Word *features, bool on, Word *configuration) {
    int feature_count = search->domain->model->feature_count;
    g_autoptr(Sat) sat = search_solver(search->domain);
    search_prefer(search, sat, on);
    g_auto(Literals) wishes = {0};
    for (int feature = 0; feature < feature_count; feature++)
        if (bitset_has(features, feature))
            ints_push(&wishes, literal_of(feature, on));

    while (!search_solve(search, sat, &wishes)) {
        if (search_halted(search))
            return false;
        relax_core(sat, &wishes);
    }
    sat_solution(sat, configuration, feature_count);
    return true;
}

void search_extreme(Search *search, bool on) {
    g_autofree Word *seen = bitset_new(search->domain->model->feature_count);
    g_autofree Word *configuration = bitset_new(search->domain->model->feature_count);
    while (maximize(search, seen, on, configuration)) {
        Run *run = search_visit(search, configuration);
        if (!run)
            return;
        if (!search_note_reads(run, seen)) {
            run->samplers |= technique_bit(search->technique);
            return;
        }
    }
}
