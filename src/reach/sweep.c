/* SPLat (Kim et al., FSE 2013). Each run reveals the other side of every read that it made, and
 * those branches wait on a stack. They are disjoint, so any number of them can run at once. */
#include "base/random.h"
#include "reach/search.h"

typedef struct {
    Search *search;
    const Sweep *sweep;
    bool sampling;
    Sat *sat;
    Word *configuration;
    Literals prefix;
    Ints pending;
    Random random;
} Sweeper;

/* Pushes the other side of each read between two nodes, the deepest last. */
static void push_siblings(Sweeper *sweeper, int top, int bottom) {
    const Tree *tree = &sweeper->search->test->tree;
    Ints *pending = &sweeper->pending;
    int first = pending->count;
    for (int node = bottom; node != top; node = tree_node(tree, node)->parent)
        ints_push(pending, tree_sibling(tree, node));
    for (int last = pending->count - 1; first < last; first++, last--) {
        int node = pending->at[first];
        pending->at[first] = pending->at[last];
        pending->at[last] = node;
    }
}

static int pop_branch(Sweeper *sweeper) {
    Ints *pending = &sweeper->pending;
    int position = sweeper->sweep->shuffled ? random_below(&sweeper->random, pending->count)
                                            : pending->count - 1;
    int branch = pending->at[position];
    pending->at[position] = pending->at[--pending->count];
    return branch;
}

static void arrive(Sweeper *sweeper, int node) {
    const Sweep *sweep = sweeper->sweep;
    Run *run = search_arrive(sweeper->search, node);
    if (run && sweeper->sampling && (!sweep->samples || sweep->samples(sweep->state, &run->reads)))
        run->samplers |= technique_bit(sweeper->search->technique);
}

static void take_branch(Sweeper *sweeper, int branch) {
    Search *search = sweeper->search;
    const Sweep *sweep = sweeper->sweep;
    const Tree *tree = &search->test->tree;
    if (search_unfinished(search) && tree_is_open(tree, branch))
        return; /* there are no more runs to be had */
    tree_path(tree, branch, &sweeper->prefix);
    if ((sweep->follows && !sweep->follows(sweep->state, &sweeper->prefix)) ||
        !search_solve(search, sweeper->sat, &sweeper->prefix))
        return;
    sat_solution(sweeper->sat, sweeper->configuration, search->domain->model->feature_count);
    int node = tree_follow(tree, sweeper->configuration);
    push_siblings(sweeper, branch, node);
    if (!tree_is_open(tree, node) || !search_launch(search, sweeper->configuration, node))
        arrive(sweeper, node);
}

static void sweep_once(Search *search, const Sweep *sweep, bool sampling) {
    g_autoptr(Sat) sat = search_solver(search->domain);
    search_prefer(search, sat, sweep->value);
    g_autofree Word *configuration = bitset_new(search->domain->model->feature_count);
    Sweeper sweeper = {search, sweep, sampling, sat, configuration, .random = {search->plan->seed}};

    ints_push(&sweeper.pending, TREE_ROOT);
    while (sweeper.pending.count || search->flying) {
        if (search_halted(search) || !task_proceed(search->task, &search->error))
            sweeper.pending.count = 0;
        if (sweeper.pending.count && search_has_free_job(search)) {
            take_branch(&sweeper, pop_branch(&sweeper));
        } else if (search->flying) {
            int entry = NO_NODE;
            int end = search_land(search, &entry);
            push_siblings(&sweeper, entry, end);
            arrive(&sweeper, end);
        }
    }
    ints_clear(&sweeper.prefix);
    ints_clear(&sweeper.pending);
}

void search_sweep(Search *search, const Sweep *sweep) {
    /* Parallel runs end in any order. A choice that depends on it is left to a second pass. */
    if (sweep->order_matters && search->executor && search->executor->jobs > 1)
        sweep_once(search, sweep, false);
    sweep_once(search, sweep, true);
}
