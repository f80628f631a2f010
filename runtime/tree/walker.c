// Entering, ticking and leaving a node, and the leaves.
#include "tree/walker.h"

#include <string.h>

static bool is_state(const skt_node *node) {
    return node->kind == SKT_NODE_STATE || node->kind == SKT_NODE_TASK;
}

// The only way out of SKT_OUTCOME_RUNNING, which is why each enter has exactly one exit.
static skt_outcome leave(skt_walker *walker, uint32_t index, skt_outcome outcome,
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
        uint32_t now = walker->clock->now;
        state->until = state->count < SKT_NEVER - now ? now + state->count : SKT_NEVER;
    }
    state->status = (uint8_t)outcome;
    state->stale = false;
    state->child = 0;
    return outcome;
}

void skt_walker_halt_alone(skt_walker *walker, uint32_t node, const char *cause) {
    leave(walker, node, SKT_OUTCOME_HALTED, cause);
}

void skt_walker_halt(skt_walker *walker, uint32_t node, const char *cause) {
    if (walker->states[node].status != SKT_OUTCOME_RUNNING) {
        return;
    }
    SKT_EACH_CHILD(child, walker->tree, node) {
        skt_walker_halt(walker, child, cause);
    }
    skt_walker_halt_alone(walker, node, cause);
}

void skt_walker_halt_all(skt_walker *walker, const char *cause) {
    skt_walker_halt(walker, 0, cause);

    // A change of tree that is given up part-way can leave running nodes under halted ones.
    for (uint32_t node = 1; node < walker->tree->node_count; node++) {
        skt_walker_halt(walker, node, cause);
    }
}

static bool is_asleep(const skt_walker *walker, const skt_node_state *state) {
    return walker->clock->now < state->until && !(state->wake_on & walker->signals);
}

static skt_reply tick_state(skt_walker *walker, uint32_t node, bool entering) {
    static const skt_reply RUNNING = {.outcome = SKT_OUTCOME_RUNNING};
    skt_node_state *state = &walker->states[node];

    if (entering || state->stale) {
        state->wake_on = 0;
        state->until = 0;
        skt_hook hook = entering ? SKT_HOOK_ENTER : SKT_HOOK_RELOAD;
        skt_reply reply = walker->call(walker, node, hook, SKT_OUTCOME_IDLE);
        if (reply.outcome == SKT_OUTCOME_FAILURE) {
            return reply;
        }
    }
    if (walker->abandoned || is_asleep(walker, state)) {
        return RUNNING;
    }
    state->wake_on = 0;
    state->until = 0;
    skt_reply reply = walker->call(walker, node, SKT_HOOK_TICK, SKT_OUTCOME_IDLE);
    return reply.outcome == SKT_OUTCOME_SUCCESS || reply.outcome == SKT_OUTCOME_FAILURE ? reply
                                                                                        : RUNNING;
}

static skt_outcome tick_wait(skt_walker *walker, uint32_t node, bool entering) {
    skt_node_state *state = &walker->states[node];
    if (entering || state->stale) {
        double seconds;
        if (!skt_ask_number(walker, node, &seconds)) {
            return SKT_OUTCOME_FAILURE;
        }
        state->until = skt_step_after(walker->clock, state->since, seconds);
    }
    return walker->clock->now >= state->until ? SKT_OUTCOME_SUCCESS : SKT_OUTCOME_RUNNING;
}

static skt_reply tick_leaf(skt_walker *walker, uint32_t node, bool entering) {
    switch (walker->tree->nodes[node].kind) {
    case SKT_NODE_WAIT:
        return (skt_reply){.outcome = tick_wait(walker, node, entering)};
    case SKT_NODE_ACTION: {
        skt_reply reply = walker->call(walker, node, SKT_HOOK_TICK, SKT_OUTCOME_IDLE);
        return reply.outcome == SKT_OUTCOME_FAILURE ? reply
                                                    : (skt_reply){.outcome = SKT_OUTCOME_SUCCESS};
    }
    default:
        return tick_state(walker, node, entering);
    }
}

// These are not entered unless their tests pass, so that a branch which merely looked starts no
// cooldown and leaves no mark in the history.
static bool is_gated(const skt_node *node) {
    return node->kind == SKT_NODE_CONDITION || node->kind == SKT_NODE_COOLDOWN ||
           node->kind == SKT_NODE_NAMED;
}

static void enter(skt_walker *walker, uint32_t index) {
    skt_node_state *state = &walker->states[index];
    state->status = SKT_OUTCOME_RUNNING;
    state->since = walker->clock->now;
    state->count = 0;
    SKT_EACH_CHILD(child, walker->tree, index) {
        walker->states[child].status = SKT_OUTCOME_IDLE;
    }
    if (walker->tree->nodes[index].name) {
        walker->note(walker, index, SKT_OUTCOME_RUNNING, NULL);
    }
}

skt_outcome skt_tick_node(skt_walker *walker, uint32_t index) {
    const skt_node *node = &walker->tree->nodes[index];
    skt_node_state *state = &walker->states[index];

    bool entering = state->status != SKT_OUTCOME_RUNNING;
    if (entering && is_gated(node) && !skt_probe(walker, index)) {
        walker->test_failed = true;
        state->status = SKT_OUTCOME_FAILURE;
        return SKT_OUTCOME_FAILURE;
    }
    if (walker->abandoned) {
        return SKT_OUTCOME_RUNNING;
    }
    if (node->kind == SKT_NODE_CONDITION) {
        state->status = SKT_OUTCOME_SUCCESS;
        return SKT_OUTCOME_SUCCESS;
    }
    if (entering) {
        enter(walker, index);
    }

    skt_reply reply = {0};
    if (node->kind <= SKT_NODE_MACHINE) {
        reply.outcome = skt_tick_composite(walker, index);
    } else if (node->kind < SKT_NODE_CONDITION) {
        reply.outcome = skt_tick_decorator(walker, index, entering);
    } else {
        reply = tick_leaf(walker, index, entering);
        walker->test_failed = false;
    }
    state->stale = false;

    // A leaf's own verdict stands; the branches above it stay running, to be halted.
    if (reply.outcome == SKT_OUTCOME_RUNNING || (walker->abandoned && node->child_count > 0)) {
        return SKT_OUTCOME_RUNNING;
    }
    return leave(walker, index, reply.outcome, reply.reason);
}

void skt_walker_tick(skt_walker *walker) {
    uint8_t answers[SKT_MAX_NODES];
    memset(answers, 0, walker->tree->node_count);
    skt_inbox inboxes[SKT_MAX_NODES];
    walker->answers = answers;
    walker->inboxes = inboxes;
    skt_tick_node(walker, 0);
    walker->answers = NULL;
    walker->inboxes = NULL;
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
