#include "reach/tree.h"

static void add_open_node(Tree *tree, int parent) {
    Node node = {.kind = NODE_OPEN, .parent = parent};
    g_array_append_val(tree->nodes, node);
}

Tree tree_new(void) {
    Tree tree = {g_array_new(false, false, sizeof(Node))};
    add_open_node(&tree, NO_NODE);
    return tree;
}

void tree_clear(Tree *tree) {
    g_clear_pointer(&tree->nodes, g_array_unref);
}

Literal tree_step(const Tree *tree, int node) {
    const Node *parent = tree_node(tree, tree_node(tree, node)->parent);
    return literal_of(parent->feature, node != parent->off);
}

int tree_sibling(const Tree *tree, int node) {
    return literal_is_on(tree_step(tree, node)) ? node - 1 : node + 1;
}

void tree_path(const Tree *tree, int node, Literals *reads) {
    int depth = 0;
    for (int above = node; above != TREE_ROOT; above = tree_node(tree, above)->parent)
        depth++;
    reads->count = 0;
    ints_reserve(reads, depth);
    reads->count = depth;
    for (; node != TREE_ROOT; node = tree_node(tree, node)->parent)
        reads->at[--depth] = tree_step(tree, node);
}

int tree_follow(const Tree *tree, const Word *configuration) {
    int at = TREE_ROOT;
    for (const Node *node; (node = tree_node(tree, at))->kind == NODE_READ;)
        at = node->off + bitset_has(configuration, node->feature);
    return at;
}

int tree_add_path(Tree *tree, const Literals *reads, int run) {
    int at = TREE_ROOT;
    for (int i = 0; i < reads->count; i++) {
        int feature = literal_variable(reads->at[i]);
        Node *node = &g_array_index(tree->nodes, Node, at);
        if (node->kind == NODE_OPEN) {
            *node = (Node){NODE_READ, node->parent, feature, {.off = (int)tree->nodes->len}};
            add_open_node(tree, at);
            add_open_node(tree, at);
        } else if (node->kind == NODE_END || node->feature != feature) {
            return at;
        }
        at = tree_node(tree, at)->off + literal_is_on(reads->at[i]);
    }

    Node *last = &g_array_index(tree->nodes, Node, at);
    if (last->kind == NODE_READ)
        return at;
    *last = (Node){.kind = NODE_END, .parent = last->parent, .run = run};
    return NO_NODE;
}
