// Leaving and halting nodes, and finding those that run.
#include "tree/walker.h"

#include <string.h>

static bool is_state(const skt_node *node) {
    return node->kind == SKT_NODE_STATE || node->kind == SKT_NODE_TASK;
}

skt_outcome skt_leave_node(skt_walker *walker, uint32_t index, skt_outcome outcome,
                           const char *reason) {
    const skt_node *node = &walker->tree->nodes[index];
    skt_node_state *state = &walker->states[index];

    if (node->name || node->kind == SKT_NODE_ACTION || is_state(node)) {
        walker->note(walker, index, outcome, reason);
    }
    if (is_state(node) || node->kind == SKT_NODE_FINALLY) {
        skt_reply reply = walker->call(walker, index, SKT_HOOK_EXIT, outcome);
        if (reply.outcome == SKT_OUTCOME_FAILURE && outcome == SKT_OUTCOME_SUCCESS) {
            outcome = SKT_OUTCOME_FAILURE;
            walker->test_failed = false;
        }
    } else if (node->kind == SKT_NODE_COOLDOWN) {
        state->until = skt_add_steps(walker->clock->now, state->count);
    }
    state->status = (uint8_t)outcome;
    state->stale = false;
    state->child = 0;
    return outcome;
}

void skt_walker_halt(skt_walker *walker, uint32_t node, const char *cause) {
    if (walker->states[node].status != SKT_OUTCOME_RUNNING) {
        return;
    }
    SKT_EACH_CHILD(child, walker->tree, node) {
        skt_walker_halt(walker, child, cause);
    }
    skt_leave_node(walker, node, SKT_OUTCOME_HALTED, cause);
}

void skt_walker_halt_all(skt_walker *walker, const char *cause) {
    skt_walker_halt(walker, 0, cause);

    // A change of tree that is given up part-way can leave running nodes under halted ones.
    for (uint32_t node = 1; node < walker->tree->node_count; node++) {
        skt_walker_halt(walker, node, cause);
    }
}

uint32_t skt_innermost_name(const skt_tree *tree, const skt_node_state *states, uint32_t node) {
    if (states[node].status != SKT_OUTCOME_RUNNING) {
        return SKT_NO_NODE;
    }
    SKT_EACH_CHILD(child, tree, node) {
        uint32_t inner = skt_innermost_name(tree, states, child);
        if (inner != SKT_NO_NODE) {
            return inner;
        }
    }
    return tree->nodes[node].name ? node : SKT_NO_NODE;
}

bool skt_runs_name(const skt_tree *tree, const skt_node_state *states, uint32_t node,
                   const char *name) {
    if (states[node].status != SKT_OUTCOME_RUNNING) {
        return false;
    }
    SKT_EACH_CHILD(child, tree, node) {
        if (skt_runs_name(tree, states, child, name)) {
            return true;
        }
    }
    return tree->nodes[node].name && strcmp(tree->nodes[node].name, name) == 0;
}
