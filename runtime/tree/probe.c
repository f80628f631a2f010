// Leading tests: whether a branch would start, found without starting it.
#include "tree/walker.h"

enum {
    UNASKED,
    PASSED,
    FAILED
};

bool skt_ask_test(skt_walker *walker, uint32_t node) {
    // The tick that follows a probe must hear the same answer, even from a test that rolls dice.
    if (walker->answers[node] == UNASKED && !walker->abandoned) {
        skt_reply reply = walker->call(walker, node, SKT_HOOK_TEST, SKT_OUTCOME_IDLE);
        walker->answers[node] = reply.outcome == SKT_OUTCOME_SUCCESS ? PASSED : FAILED;
    }
    return walker->answers[node] == PASSED;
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

bool skt_probe(skt_walker *walker, uint32_t node) {
    const skt_node *nodes = walker->tree->nodes;
    uint32_t child = node + 1;

    switch (nodes[node].kind) {
    case SKT_NODE_CONDITION:
        return skt_ask_test(walker, node);
    case SKT_NODE_WHEN:
    case SKT_NODE_ON:
        return skt_ask_test(walker, node) && skt_probe(walker, child);
    case SKT_NODE_COOLDOWN:
        return walker->clock->now >= walker->states[node].until && skt_probe(walker, child);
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
