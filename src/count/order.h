/* Advice to the search on which variable to branch on. It takes the variable with the most
 * neighbours still open, less the variable's penalty. */
#pragma once

#include "count/decomposition.h"

typedef enum {
    ORDER_OCCURRENCES, /* no penalties: it costs nothing to make, and suits a plain tree */
    ORDER_OUTWARDS,    /* from the centroid of a tree decomposition to its leaves */
    ORDER_DISSECTION   /* by centroids all the way down: wider, but shallow even on a chain */
} OrderKind;

typedef struct {
    OrderKind kind;
    int longest_clique; /* as for decomposition_new */
    int level_penalty;  /* for each step away from the centroid */
    uint64_t seed;
} Strategy;

typedef struct {
    Ints variables; /* those in use, with neighbours near one another */
    int *penalties; /* per variable of the problem */
    int width;      /* of the decomposition, if there was one */
} Order;

Order order_new(const Problem *problem, Strategy strategy, const Task *task);
void order_clear(Order *order);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Order, order_clear)
