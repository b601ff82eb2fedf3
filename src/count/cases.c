#include "count/cases.h"

#include "base/number.h"
#include "count/counts.h"
#include "count/hubs.h"
#include "count/simplify.h"
#include "count/values.h"

enum { SHARE_BITS = 20 /* a case this much smaller than the rest does not move the shares */ };

typedef enum {
    CASE_INHERITED, /* the circuit, if any, is that of a larger case */
    CASE_RELAXED,
    CASE_EXACT
} CaseKind;

typedef struct {
    CaseKind kind;
    Literals cube; /* the values of hubs, as decisions on features */
    Literals hubs; /* of a relaxed case: what to split it on */
    Circuit *circuit;
    mpz_t most;   /* the case has no more configurations than this */
    bool current; /* `most` has taken account of the circuit and the decisions */
} Case;

struct Cases {
    const Compilation *core;
    Literals decisions;
    size_t bytes_left;
    GPtrArray *all; /* of Case */
    mpz_t lower;    /* the sum of the exact cases that are current */
    double *shares; /* among those; NULL while there are none */
};

static Case *add_case(Cases *cases, const Case *like) {
    Case *added = g_memdup2(like, sizeof *like);
    added->cube = ints_copy(&like->cube);
    added->hubs = ints_copy(&like->hubs);
    added->circuit = like->circuit ? circuit_ref(like->circuit) : NULL;
    mpz_init_set(added->most, like->most);
    added->current = false;
    g_ptr_array_add(cases->all, added);
    return added;
}

static void case_free(void *pointer) {
    Case *gone = pointer;
    ints_clear(&gone->cube);
    ints_clear(&gone->hubs);
    circuit_unref(gone->circuit);
    mpz_clear(gone->most);
    g_free(gone);
}

static Cases *empty_cases(const Compilation *core, size_t bytes) {
    Cases *cases = g_new0(Cases, 1);
    cases->core = core;
    cases->bytes_left = bytes;
    cases->all = g_ptr_array_new_with_free_func(case_free);
    mpz_init(cases->lower);
    return cases;
}

static int feature_count(const Cases *cases) {
    return compilation_problem(cases->core)->feature_count;
}

Cases *cases_new(const Compilation *core, size_t bytes) {
    Cases *cases = empty_cases(core, bytes);
    Case everything = {.kind = CASE_INHERITED};
    mpz_init(everything.most);
    mpz_setbit(everything.most, (mp_bitcnt_t)feature_count(cases));
    add_case(cases, &everything);
    mpz_clear(everything.most);
    return cases;
}

void cases_free(Cases *cases) {
    if (!cases)
        return;
    ints_clear(&cases->decisions);
    g_ptr_array_unref(cases->all);
    mpz_clear(cases->lower);
    g_free(cases->shares);
    g_free(cases);
}

const Literals *cases_decisions(const Cases *cases) {
    return &cases->decisions;
}

bool cases_cover(const Cases *cases, const Literals *decisions) {
    for (int i = 0; i < cases->decisions.count; i++)
        if (!decisions || ints_find(decisions, cases->decisions.at[i]) < 0)
            return false;
    return true;
}

/* More decisions leave fewer configurations, so every bound from above still holds. */
Cases *cases_narrow(const Cases *cases, const Literals *decisions) {
    Cases *narrow = empty_cases(cases->core, cases->bytes_left);
    if (decisions)
        narrow->decisions = ints_copy(decisions);
    for (guint i = 0; i < cases->all->len; i++) {
        const Case *wide = cases->all->pdata[i];
        if (mpz_sgn(wide->most) > 0)
            add_case(narrow, wide);
    }
    return narrow;
}

static Case *largest_open(const Cases *cases) {
    Case *largest = NULL;
    for (guint i = 0; i < cases->all->len; i++) {
        Case *next = cases->all->pdata[i];
        bool closed = mpz_sgn(next->most) == 0 || (next->kind == CASE_EXACT && next->current);
        if (!closed && (!largest || mpz_cmp(next->most, largest->most) > 0))
            largest = next;
    }
    return largest;
}

static Literals all_decisions(const Cases *cases, const Case *one) {
    Literals decisions = ints_copy(&cases->decisions);
    ints_append(&decisions, one->cube.at, one->cube.count);
    return decisions;
}

/* The lower bound has just grown by these counts. */
static void blend_shares(Cases *cases, const Counts *counts) {
    double weight = number_ratio(counts_lower(counts), cases->lower);
    if (!cases->shares)
        cases->shares = g_new0(double, feature_count(cases));
    for (int feature = 0; feature < feature_count(cases); feature++)
        cases->shares[feature] += weight * (counts_share(counts, feature) - cases->shares[feature]);
}

static bool evaluate(Cases *cases, Case *one, const Task *task) {
    g_auto(Literals) decisions = all_decisions(cases, one);
    g_autoptr(Values) values = values_new(one->circuit, &decisions, task);
    if (!values)
        return false;
    if (mpz_cmp(values->total, one->most) < 0)
        mpz_set(one->most, values->total);
    bool weighs = one->kind == CASE_EXACT && mpz_sgn(one->most) > 0 &&
                  mpz_sizeinbase(one->most, 2) + SHARE_BITS > mpz_sizeinbase(cases->lower, 2);
    g_autoptr(Counts) counts = weighs ? counts_from_values(one->circuit, values, task) : NULL;
    if (weighs && !counts)
        return false;
    if (one->kind == CASE_EXACT)
        mpz_add(cases->lower, cases->lower, one->most);
    if (counts)
        blend_shares(cases, counts);
    one->current = true;
    return true;
}

/* The hubs that are features, as decisions. */
static Literals feature_hubs(const Problem *problem, const Literals *hubs) {
    Literals decisions = {0};
    for (int i = 0; i < hubs->count; i++)
        if (problem->roles[literal_variable(hubs->at[i])] == ROLE_FEATURE)
            ints_push(&decisions, hubs->at[i] - problem_literal(0));
    return decisions;
}

static void give_circuit(Cases *cases, Case *one, CaseKind kind, Circuit *circuit) {
    circuit_unref(one->circuit);
    one->circuit = circuit_ref(circuit);
    one->kind = kind;
    one->current = false;
    cases->bytes_left -= MIN(circuit_bytes(circuit), cases->bytes_left);
}

static bool compile_case(Cases *cases, Case *one, const Task *task) {
    g_auto(Literals) decisions = all_decisions(cases, one);
    g_autoptr(Compilation) compilation = compilation_fork(cases->core, &decisions);
    const Problem *problem = compilation_problem(compilation);
    Attempt attempt = {false, {ORDER_OUTWARDS, 8, 1000, 0}, 30000000, 0};
    g_auto(Literals) hubs = hubs_find(problem, 16, task);
    if (hubs.count <= 0) {
        if (!compilation_attempt(compilation, attempt, task))
            return false;
        if (compilation_circuit(compilation)) {
            give_circuit(cases, one, CASE_EXACT, compilation_circuit(compilation));
            return true;
        }
    }
    Literals split = feature_hubs(problem, &hubs);
    for (int width = 12; !compilation_circuit(compilation); width -= 3) {
        g_auto(Literals) dropped = hubs_find(problem, width, task);
        if (!split.count)
            split = feature_hubs(problem, &dropped);
        compilation_relax(compilation, &dropped);
        if (!compilation_attempt(compilation, attempt, task))
            return false;
    }
    one->hubs = split;
    give_circuit(cases, one, CASE_RELAXED, compilation_circuit(compilation));
    return true;
}

/* One case for each hub that is the first to take its unlikely value, and one in which none does.
 */
static void split_case(Cases *cases, Case *one) {
    g_auto(Literals) hubs = one->hubs;
    one->hubs = (Literals){0};
    one->kind = CASE_INHERITED;
    for (int i = 0; i < hubs.count; i++) {
        ints_push(&add_case(cases, one)->cube, literal_not(hubs.at[i]));
        ints_push(&one->cube, hubs.at[i]);
    }
    one->current = false;
}

static bool has_circuit_to_read(const Case *one) {
    return one->circuit && !one->current;
}

bool cases_need_compiling(const Cases *cases) {
    const Case *next = largest_open(cases);
    return next && !has_circuit_to_read(next);
}

bool cases_refine(Cases *cases, const Task *task) {
    Case *next = largest_open(cases);
    if (!next || task_cancelled(task))
        return false;
    if (has_circuit_to_read(next))
        return evaluate(cases, next, task);
    if (next->kind == CASE_INHERITED)
        return cases->bytes_left > 0 && compile_case(cases, next, task);
    if (next->hubs.count == 0)
        return false;
    split_case(cases, next);
    return true;
}

Counts *cases_bounds(const Cases *cases) {
    mpz_t upper;
    mpz_init(upper);
    for (guint i = 0; i < cases->all->len; i++)
        mpz_add(upper, upper, ((const Case *)cases->all->pdata[i])->most);
    size_t bytes = cases->shares ? (size_t)feature_count(cases) * sizeof(double) : 0;
    Counts *bounds = counts_new_bounded(cases->lower, upper, g_memdup2(cases->shares, bytes));
    mpz_clear(upper);
    return bounds;
}

Counts *cases_sum(const Cases *cases, const Task *task) {
    g_autoptr(Counts) sum = counts_new_zero(feature_count(cases));
    for (guint i = 0; i < cases->all->len; i++) {
        const Case *one = cases->all->pdata[i];
        if (mpz_sgn(one->most) == 0)
            continue;
        g_auto(Literals) decisions = all_decisions(cases, one);
        g_autoptr(Counts) counts = counts_new(one->circuit, &decisions, task);
        if (!counts)
            return NULL;
        counts_add(sum, counts);
    }
    return g_steal_pointer(&sum);
}
