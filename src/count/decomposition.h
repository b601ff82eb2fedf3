/* A tree decomposition of a problem, by greedy elimination of the vertex with the least fill.
 *
 * The vertices are the variables, followed by the conditions. A short condition joins its
 * variables to one another. A long one is a vertex joined to each of them, which is the truer
 * picture: however many members an alternative has, its state is one bit. */
#pragma once

#include "base/task.h"
#include "count/lists.h"
#include "count/problem.h"

typedef struct {
    int vertex_count;
    Ints eliminated; /* the vertices, in order; bags are known by their place here */
    Ints bag_starts; /* one more than there are bags */
    Ints bag_items;  /* each bag's own vertex, and then its neighbours when it was eliminated */
    int width;
} Decomposition;

/* Conditions of up to `longest_clique` variables count as short. A seed other than 0 breaks ties
 * at random. Once the width is past all hope, or on cancellation, the rest goes in one bag. */
Decomposition decomposition_new(const Problem *problem, int longest_clique, uint64_t seed,
                                const Task *task);
void decomposition_clear(Decomposition *decomposition);

/* For each bag, its neighbours in the tree. */
Lists decomposition_tree(const Decomposition *decomposition);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Decomposition, decomposition_clear)
