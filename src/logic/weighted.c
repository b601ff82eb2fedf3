/* A weighted sum against a bound, as a reduced decision diagram. Each node remembers the whole
 * interval of bounds for which it is right (Abío et al., JAIR 2012), so none is built twice. */
#include "logic/gates.h"

enum { MOST_NODES = 500 * 1000, MOST_TERMS = 20 * 1000 /* the depth of the recursion */ };

typedef struct {
    int64_t low;
    int64_t high;
    Literal literal;
} Node;

typedef struct {
    Literal literal;
    int64_t weight; /* positive */
    int64_t rest;   /* of this term and the later ones */
    GTree *nodes;
} Term;

typedef struct {
    Gates *gates;
    Term *terms;
    int node_count;
} Diagram;

/* The intervals of one term are disjoint, so to overlap is to be equal. */
static int compare_intervals(const void *left, const void *right, void *unused) {
    (void)unused;
    const Node *a = left;
    const Node *b = right;
    return (a->low > b->high) - (a->high < b->low);
}

static int64_t raised(int64_t limit, int64_t weight) {
    return limit == INT64_MIN || limit == INT64_MAX ? limit : limit + weight;
}

static Node node_for(Diagram *diagram, int position, int64_t bound) {
    Term *term = &diagram->terms[position];
    if (bound < 0 || diagram->node_count > MOST_NODES)
        return (Node){INT64_MIN, -1, NEVER};
    if (bound >= term->rest)
        return (Node){term->rest, INT64_MAX, ALWAYS};
    const Node *known = g_tree_lookup(term->nodes, &(Node){.low = bound, .high = bound});
    if (known)
        return *known;

    Node off = node_for(diagram, position + 1, bound);
    Node on = node_for(diagram, position + 1, bound - term->weight);
    Node node = {MAX(off.low, raised(on.low, term->weight)),
                 MIN(off.high, raised(on.high, term->weight)),
                 gate_choose(diagram->gates, term->literal, on.literal, off.literal)};
    Node *kept = g_memdup2(&node, sizeof node);
    g_tree_replace(term->nodes, kept, kept);
    diagram->node_count++;
    return node;
}

Literal gate_weighted_at_most(Gates *gates, const Literal *literals, const int64_t *weights,
                              int count, int64_t bound) {
    if (count > MOST_TERMS)
        return NO_LITERAL;
    g_autofree Term *terms = g_new0(Term, count + 1);
    for (int i = count - 1; i >= 0; i--) {
        /* -w x is w (not x) - w. */
        bool negative = weights[i] < 0;
        terms[i].literal = negative ? literal_not(literals[i]) : literals[i];
        terms[i].weight = ABS(weights[i]);
        terms[i].rest = terms[i].weight + terms[i + 1].rest;
        terms[i].nodes = g_tree_new_full(compare_intervals, NULL, g_free, NULL);
        bound += negative ? terms[i].weight : 0;
    }
    Diagram diagram = {.gates = gates, .terms = terms};
    Literal output = node_for(&diagram, 0, bound).literal;
    for (int i = 0; i < count; i++)
        g_tree_destroy(terms[i].nodes);
    return diagram.node_count > MOST_NODES ? NO_LITERAL : output;
}
