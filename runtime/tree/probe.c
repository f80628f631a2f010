// Leading tests: whether a branch would start, found without starting it.
#include <string.h>

#include "tree/walker.h"

enum {
    UNASKED,
    PASSED,
    FAILED
};

static skt_inbox inbox_of(double count) {
    double most = count < SKT_MAX_MESSAGES ? count : SKT_MAX_MESSAGES;
    return (skt_inbox){.count = count > 1 ? (uint16_t)most : 1, .current = 1};
}

bool skt_ask_test(skt_walker *walker, uint32_t node) {
    // The tick that follows a probe must hear the same answer, even from a test that rolls dice.
    if (walker->answers[node] == UNASKED && !walker->abandoned) {
        skt_reply reply = walker->call(walker, node, SKT_HOOK_TEST, SKT_OUTCOME_IDLE);
        walker->answers[node] = reply.outcome == SKT_OUTCOME_SUCCESS ? PASSED : FAILED;
        if (walker->tree->nodes[node].kind == SKT_NODE_ON) {
            walker->inboxes[node] = inbox_of(reply.number);
        }
    }
    return walker->answers[node] == PASSED;
}

bool skt_next_message(skt_walker *walker, uint32_t node) {
    skt_inbox *inbox = &walker->inboxes[node];
    if (inbox->current == inbox->count || walker->abandoned) {
        return false;
    }
    inbox->current++;
    memset(&walker->answers[node + 1], UNASKED, walker->tree->nodes[node].end - node - 1);
    return true;
}

uint32_t skt_current_message(const skt_walker *walker, uint32_t node) {
    bool has_inbox = walker->answers && node < walker->tree->node_count &&
                     walker->tree->nodes[node].kind == SKT_NODE_ON &&
                     walker->answers[node] == PASSED;
    return has_inbox && walker->inboxes[node].is_open ? walker->inboxes[node].current : 0;
}

bool skt_ask_number(skt_walker *walker, uint32_t node, double *number) {
    *number = walker->tree->nodes[node].number;
    if (!walker->tree->nodes[node].computed) {
        return true;
    }
    if (walker->abandoned) {
        return false;
    }
    skt_reply reply = walker->call(walker, node, SKT_HOOK_NUMBER, SKT_OUTCOME_IDLE);
    *number = reply.number;
    return reply.outcome != SKT_OUTCOME_FAILURE && !isnan(reply.number);
}

static bool front_passes(skt_walker *walker, uint32_t node) {
    SKT_EACH_CHILD(child, walker->tree, node) {
        if (!skt_probe(walker, child)) {
            return false;
        }
        if (!walker->tree->nodes[child].only_tests) {
            break;
        }
    }
    return true;
}

static bool any_passes(skt_walker *walker, uint32_t node) {
    SKT_EACH_CHILD(child, walker->tree, node) {
        if (skt_probe(walker, child)) {
            return true;
        }
    }
    return false;
}

// Leaves the inbox at the first message that passes, where the tick takes it up.
static bool any_message_passes(skt_walker *walker, uint32_t node) {
    walker->inboxes[node].is_open = true;
    bool passes = skt_probe(walker, node + 1);
    while (!passes && skt_next_message(walker, node)) {
        passes = skt_probe(walker, node + 1);
    }
    walker->inboxes[node].is_open = false;
    return passes;
}

// A cooldown that is running would begin as soon as it was halted to start again.
static bool has_cooled(const skt_walker *walker, const skt_node_state *state) {
    return state->status == SKT_OUTCOME_RUNNING ? state->count == 0
                                                : walker->clock->now >= state->until;
}

bool skt_probe(skt_walker *walker, uint32_t node) {
    const skt_node *nodes = walker->tree->nodes;
    uint32_t child = node + 1;

    switch (nodes[node].kind) {
    case SKT_NODE_CONDITION:
        return skt_ask_test(walker, node);
    case SKT_NODE_WHEN:
        return skt_ask_test(walker, node) && skt_probe(walker, child);
    case SKT_NODE_ON:
        return skt_ask_test(walker, node) && any_message_passes(walker, node);
    case SKT_NODE_COOLDOWN:
        return has_cooled(walker, &walker->states[node]) && skt_probe(walker, child);
    case SKT_NODE_SEQUENCE:
    case SKT_NODE_PARALLEL:
    case SKT_NODE_RACE:
        return front_passes(walker, node);
    case SKT_NODE_SELECTOR:
    case SKT_NODE_PRIORITY:
    case SKT_NODE_RANDOM:
    case SKT_NODE_UTILITY:
        return any_passes(walker, node);
    case SKT_NODE_INVERT:
        return !nodes[child].only_tests || !skt_probe(walker, child);
    case SKT_NODE_NAMED:
    case SKT_NODE_LOOP:
    case SKT_NODE_RETRY:
    case SKT_NODE_TIMEOUT:
    case SKT_NODE_FINALLY:
    case SKT_NODE_OPTION:
        return skt_probe(walker, child);
    default:
        return true;
    }
}
