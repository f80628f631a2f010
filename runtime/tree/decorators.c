// Nodes with one child.
#include "tree/walker.h"

static skt_outcome tick_when(skt_walker *walker, uint32_t node) {
    if (skt_ask_test(walker, node)) {
        return walker->tick_node(walker, node + 1);
    }
    skt_walker_halt(walker, node + 1, "condition");
    walker->test_failed = true;
    return SKT_OUTCOME_FAILURE;
}

static skt_outcome restart_child(skt_walker *walker, uint32_t node) {
    skt_walker_halt(walker, node + 1, "message");
    return walker->tick_node(walker, node + 1);
}

// A later message that the child's leading tests turn down leaves an earlier one's work alone.
static skt_outcome deliver_messages(skt_walker *walker, uint32_t node) {
    walker->inboxes[node].is_open = true;
    skt_outcome outcome = restart_child(walker, node);
    while (skt_next_message(walker, node)) {
        if (skt_probe(walker, node + 1)) {
            outcome = restart_child(walker, node);
        }
    }
    walker->inboxes[node].is_open = false;
    return outcome;
}

static skt_outcome tick_on(skt_walker *walker, uint32_t node, bool entering) {
    if (skt_ask_test(walker, node)) {
        return deliver_messages(walker, node);
    }
    if (entering) {
        walker->test_failed = true;
        return SKT_OUTCOME_FAILURE;
    }
    return walker->tick_node(walker, node + 1);
}

// One round a tick at most, so that a child which ends at once cannot hang the step.
static skt_outcome tick_rounds(skt_walker *walker, uint32_t node, skt_outcome repeat_on) {
    skt_node_state *state = &walker->states[node];
    skt_outcome outcome = walker->tick_node(walker, node + 1);
    if (outcome != repeat_on) {
        return outcome;
    }
    state->count++;
    return state->until != SKT_NEVER && state->count >= state->until ? outcome
                                                                     : SKT_OUTCOME_RUNNING;
}

// The child ticks first: one that ends just in time keeps its own outcome.
static skt_outcome tick_timeout(skt_walker *walker, uint32_t node) {
    skt_outcome outcome = walker->tick_node(walker, node + 1);
    if (outcome != SKT_OUTCOME_RUNNING || walker->abandoned ||
        walker->clock->now < walker->states[node].until) {
        return outcome;
    }
    skt_walker_halt(walker, node + 1, "timeout");
    walker->note(walker, node, SKT_OUTCOME_FAILURE, "timeout");
    walker->test_failed = false;
    return SKT_OUTCOME_FAILURE;
}

static skt_outcome invert(skt_outcome outcome) {
    if (outcome == SKT_OUTCOME_RUNNING) {
        return outcome;
    }
    return outcome == SKT_OUTCOME_SUCCESS ? SKT_OUTCOME_FAILURE : SKT_OUTCOME_SUCCESS;
}

static bool read_limit(skt_walker *walker, uint32_t index) {
    const skt_node *node = &walker->tree->nodes[index];
    skt_node_state *state = &walker->states[index];
    if (node->kind < SKT_NODE_LOOP || node->kind > SKT_NODE_COOLDOWN) {
        return true;
    }
    double number;
    if (!skt_ask_number(walker, index, &number)) {
        return false;
    }

    if (node->kind == SKT_NODE_TIMEOUT) {
        state->until = skt_step_after(walker->clock, state->since, number);
    } else if (node->kind == SKT_NODE_COOLDOWN) {
        state->count = skt_steps_in(walker->clock, number);
    } else if ((number == 0 && !node->computed) || number >= SKT_NEVER) {
        state->until = SKT_NEVER;
    } else {
        state->until = number > 1 ? (uint32_t)number : 1;
    }
    return true;
}

skt_outcome skt_tick_decorator(skt_walker *walker, uint32_t node, bool entering) {
    uint32_t child = node + 1;
    if ((entering || walker->states[node].stale) && !read_limit(walker, node)) {
        skt_walker_halt(walker, child, "error");
        walker->test_failed = false;
        return SKT_OUTCOME_FAILURE;
    }

    switch (walker->tree->nodes[node].kind) {
    case SKT_NODE_WHEN:
        return tick_when(walker, node);
    case SKT_NODE_ON:
        return tick_on(walker, node, entering);
    case SKT_NODE_INVERT:
        return invert(walker->tick_node(walker, child));
    case SKT_NODE_OPTIONAL:
        return walker->tick_node(walker, child) == SKT_OUTCOME_RUNNING ? SKT_OUTCOME_RUNNING
                                                                       : SKT_OUTCOME_SUCCESS;
    case SKT_NODE_LOOP:
        return tick_rounds(walker, node, SKT_OUTCOME_SUCCESS);
    case SKT_NODE_RETRY:
        return tick_rounds(walker, node, SKT_OUTCOME_FAILURE);
    case SKT_NODE_TIMEOUT:
        return tick_timeout(walker, node);
    default:
        return walker->tick_node(walker, child);
    }
}
