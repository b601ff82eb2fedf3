#include "count/order.h"

enum { NO_BAG = -1, LARGEST_PENALTY = 1 << 29 };

typedef struct {
    const Decomposition *decomposition;
    Lists tree;
    bool *done;   /* per bag */
    int *parents; /* per bag, within the piece being measured */
    int *sizes;
    Ints piece;
    Word *unplaced; /* variables */
} Walk;

/* The bag that cuts into halves the piece of the tree around `start` that is not done yet. */
static int find_centroid(Walk *walk, int start) {
    Ints *piece = &walk->piece;
    piece->count = 0;
    ints_push(piece, start);
    walk->parents[start] = NO_BAG;
    for (int i = 0; i < piece->count; i++) {
        int bag = piece->at[i];
        walk->sizes[bag] = 1;
        LISTS_EACH (next, &walk->tree, bag) {
            if (!walk->done[*next] && *next != walk->parents[bag]) {
                walk->parents[*next] = bag;
                ints_push(piece, *next);
            }
        }
    }
    for (int i = piece->count - 1; i > 0; i--) {
        int bag = piece->at[i];
        if (2 * walk->sizes[bag] > piece->count)
            return bag;
        walk->sizes[walk->parents[bag]] += walk->sizes[bag];
    }
    return start;
}

/* Whether the bag held any variable that had no place yet. */
static bool place_bag(Walk *walk, int bag, int penalty, Order *order) {
    const Decomposition *decomposition = walk->decomposition;
    int placed = order->variables.count;
    for (int i = decomposition->bag_starts.at[bag]; i < decomposition->bag_starts.at[bag + 1];
         i++) {
        int vertex = decomposition->bag_items.at[i];
        if (bitset_has(walk->unplaced, vertex)) {
            bitset_remove(walk->unplaced, vertex);
            ints_push(&order->variables, vertex);
            order->penalties[vertex] = penalty;
        }
    }
    walk->done[bag] = true;
    return order->variables.count > placed;
}

static void place_tree(Walk *walk, int root, Strategy strategy, Order *order) {
    g_auto(Ints) pending = {0}; /* bags and their penalties */
    entries_push(&pending, find_centroid(walk, root), 0);
    while (pending.count > 0) {
        int penalty = pending.at[--pending.count];
        int bag = pending.at[--pending.count];
        if (strategy.kind == ORDER_DISSECTION)
            bag = find_centroid(walk, bag);
        if (place_bag(walk, bag, penalty, order))
            penalty = MIN(penalty + strategy.level_penalty, LARGEST_PENALTY);
        LISTS_EACH (next, &walk->tree, bag)
            if (!walk->done[*next])
                entries_push(&pending, *next, penalty);
    }
}

static void follow_decomposition(const Problem *problem, Strategy strategy, Word *unplaced,
                                 Order *order, const Task *task) {
    g_auto(Decomposition) decomposition =
        decomposition_new(problem, strategy.longest_clique, strategy.seed, task);
    int bag_count = decomposition.eliminated.count;
    Walk walk = {
        .decomposition = &decomposition,
        .tree = decomposition_tree(&decomposition),
        .done = g_new0(bool, bag_count),
        .parents = g_new(int, bag_count),
        .sizes = g_new(int, bag_count),
        .unplaced = unplaced,
    };
    for (int bag = bag_count - 1; bag >= 0; bag--)
        if (!walk.done[bag])
            place_tree(&walk, bag, strategy, order);
    order->width = decomposition.width;
    lists_clear(&walk.tree);
    g_free(walk.done);
    g_free(walk.parents);
    g_free(walk.sizes);
    ints_clear(&walk.piece);
}

Order order_new(const Problem *problem, Strategy strategy, const Task *task) {
    Order order = {.penalties = g_new0(int, problem->variable_count)};
    g_autofree Word *used = problem_variables(problem);
    g_autofree Word *unplaced = bitset_new(problem->variable_count + problem->conditions.count);
    int words = bitset_words(problem->variable_count);
    bitset_unite(unplaced, used, words);
    if (strategy.kind != ORDER_OCCURRENCES)
        follow_decomposition(problem, strategy, unplaced, &order, task);
    for (int variable = 0; (variable = bitset_next(unplaced, words, variable)) >= 0; variable++)
        ints_push(&order.variables, variable);
    return order;
}

void order_clear(Order *order) {
    ints_clear(&order->variables);
    g_clear_pointer(&order->penalties, g_free);
}
