// Entering and ticking a node, and the leaves.
#include <string.h>

#include "tree/walker.h"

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

static skt_outcome tick_node(skt_walker *walker, uint32_t index) {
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
    return skt_leave_node(walker, index, reply.outcome, reply.reason);
}

void skt_walker_tick(skt_walker *walker) {
    uint8_t answers[SKT_MAX_NODES];
    memset(answers, 0, walker->tree->node_count);
    skt_inbox inboxes[SKT_MAX_NODES];
    walker->answers = answers;
    walker->inboxes = inboxes;
    walker->tick_node = tick_node;
    tick_node(walker, 0);
    walker->answers = NULL;
    walker->inboxes = NULL;
}
