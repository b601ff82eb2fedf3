/* The decision tree of a test, as far as its runs have revealed it. A deterministic test reads
 * the same feature next whenever the values that it has read so far are the same. */
#pragma once

#include "model/literal.h"

enum { TREE_ROOT = 0, NO_NODE = -1 };

typedef enum {
    NODE_OPEN, /* no run has come this way */
    NODE_READ,
    NODE_END
} NodeKind;

typedef struct {
    NodeKind kind;
    int parent;
    int feature; /* of a read */
    union {
        int off; /* of a read: the node for that value; the one for "on" follows it */
        int run; /* of an end */
    };
} Node;

typedef struct {
    GArray *nodes;
} Tree;

Tree tree_new(void);
void tree_clear(Tree *tree);

/* Valid until the next path is added. */
static inline const Node *tree_node(const Tree *tree, int node) {
    return &g_array_index(tree->nodes, Node, node);
}

static inline bool tree_is_open(const Tree *tree, int node) {
    return tree_node(tree, node)->kind == NODE_OPEN;
}

/* The value read on the step into a node other than the root. */
Literal tree_step(const Tree *tree, int node);
/* The node for the opposite value. */
int tree_sibling(const Tree *tree, int node);
/* Replaces `reads` by the steps from the root to the node. */
void tree_path(const Tree *tree, int node, Literals *reads);

/* The end, or the open node, at which a run with this configuration arrives. */
int tree_follow(const Tree *tree, const Word *configuration);

/* Adds a run's reads and returns NO_NODE. If they contradict the tree, leaves it as it was and
 * returns the node at which the run did something else. */
int tree_add_path(Tree *tree, const Literals *reads, int run);
