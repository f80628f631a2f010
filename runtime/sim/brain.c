#include "sim/brain.h"

skt_brain *skt_brain_create(skt_tree *tree) {
    skt_brain *brain = skt_alloc(1, sizeof *brain);
    if (!brain) {
        return NULL;
    }
    for (int i = 0; i < SKT_OWNED_COUNT; i++) {
        brain->owners[i] = SKT_NO_NODE;
    }
    if (tree) {
        brain->states = skt_alloc(tree->node_count, sizeof *brain->states);
        if (!brain->states) {
            skt_free(brain);
            return NULL;
        }
        skt_tree_retain(tree);
        brain->tree = tree;
    }
    return brain;
}

void skt_brain_destroy(skt_brain *brain) {
    if (brain) {
        skt_tree_release(brain->tree);
        SKT_FREE_ALL(brain->states, brain->last_query, brain);
    }
}

const char *skt_brain_state(const skt_brain *brain) {
    uint32_t node = brain->tree ? skt_innermost_name(brain->tree, brain->states, 0) : SKT_NO_NODE;
    return node == SKT_NO_NODE ? NULL : brain->tree->nodes[node].name;
}
