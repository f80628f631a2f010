#ifndef SKT_TREE_TREE_H
#define SKT_TREE_TREE_H

#include "skitter/tree.h"

// Nodes lie in depth-first order: a node's first child follows it, and `end` is its next sibling.
typedef struct skt_node {
    uint8_t kind;  // skt_node_kind
    uint8_t test;  // skt_test
    uint8_t after; // skt_outcome
    bool computed;
    bool only_tests; // probing it is all that ticking it would do
    uint16_t end;
    uint16_t child_count;
    uint32_t from, to; // ordinals of a machine's states
    double number;
    char *name;
    uint64_t hint;
} skt_node;

struct skt_tree {
    uint32_t references;
    uint32_t node_count;
    float think_rate;
    uint64_t revision;
    uint64_t digest; // of everything that affects what the tree does
    skt_node nodes[];
};

#define SKT_EACH_CHILD(child, tree, node)                                                          \
    for (uint32_t child = (node) + 1; (child) < (tree)->nodes[node].end;                           \
         (child) = (tree)->nodes[child].end)

// A tree under construction: `node_count` zeroed nodes, or NULL.
skt_tree *skt_tree_alloc(uint32_t node_count);

// Checks nodes that have been filled in, and works out `end`, `only_tests` and the digest.
skt_status skt_tree_finish(skt_tree *tree, skt_error *error);

#endif
