// Nodes that choose among their children, or run several.
#include "tree/walker.h"

// A branch that fails within this long of starting has failed "at once".
static const double AT_ONCE_SECONDS = 0.1;

// It then waits this long before taking over again, and twice as long after each further failure,
// so that a slow branch below it can finish.
static const double FIRST_BACK_OFF_SECONDS = 0.25;
enum {
    MOST_DOUBLINGS = 4
};

static skt_outcome tick_in_order(skt_walker *walker, uint32_t node, skt_outcome go_on) {
    const skt_node *nodes = walker->tree->nodes;
    skt_node_state *state = &walker->states[node];

    uint32_t child = state->child ? state->child : node + 1;
    for (; child < nodes[node].end; child = nodes[child].end) {
        state->child = (uint16_t)child;
        skt_outcome outcome = walker->tick_node(walker, child);
        if (outcome != go_on) {
            return outcome;
        }
    }
    return go_on;
}

static skt_outcome tick_together(skt_walker *walker, uint32_t node, bool first_decides) {
    skt_outcome result = SKT_OUTCOME_SUCCESS;
    SKT_EACH_CHILD(child, walker->tree, node) {
        if (walker->states[child].status == SKT_OUTCOME_SUCCESS) {
            continue;
        }
        skt_outcome outcome = walker->tick_node(walker, child);
        if (outcome == SKT_OUTCOME_RUNNING) {
            result = SKT_OUTCOME_RUNNING;
        } else if (first_decides || outcome == SKT_OUTCOME_FAILURE) {
            SKT_EACH_CHILD(sibling, walker->tree, node) {
                skt_walker_halt(walker, sibling, "sibling");
            }
            return outcome;
        }
    }
    return result;
}

static bool tests_pass(skt_walker *walker, uint32_t branch) {
    if (skt_probe(walker, branch)) {
        return true;
    }
    skt_node_state *state = &walker->states[branch];
    state->status = SKT_OUTCOME_FAILURE;
    state->strikes = 0;
    state->retry_at = 0;
    walker->test_failed = true;
    return false;
}

static bool may_take_over(skt_walker *walker, uint32_t branch) {
    return tests_pass(walker, branch) && walker->clock->now >= walker->states[branch].retry_at;
}

static skt_outcome tick_branch(skt_walker *walker, uint32_t branch) {
    skt_node_state *state = &walker->states[branch];
    bool entering = state->status != SKT_OUTCOME_RUNNING;
    skt_outcome outcome = walker->tick_node(walker, branch);
    if (outcome == SKT_OUTCOME_RUNNING) {
        return outcome;
    }

    bool gave_up_early =
        !walker->test_failed && skt_seconds_since(walker->clock, state->since) <= AT_ONCE_SECONDS;
    if (outcome == SKT_OUTCOME_FAILURE && (entering || gave_up_early)) {
        double seconds = ldexp(FIRST_BACK_OFF_SECONDS, (int)state->strikes);
        state->retry_at = skt_step_after(walker->clock, walker->clock->now, seconds);
        state->strikes += state->strikes < MOST_DOUBLINGS;
    } else {
        state->retry_at = 0;
        state->strikes = 0;
    }
    return outcome;
}

void skt_end_back_offs(const skt_tree *tree, skt_node_state *states) {
    for (uint32_t node = 0; node < tree->node_count; node++) {
        states[node].retry_at = 0;
    }
}

static skt_outcome tick_priority(skt_walker *walker, uint32_t node) {
    const skt_node *nodes = walker->tree->nodes;
    skt_node_state *state = &walker->states[node];

    uint32_t running = state->child;
    uint32_t child = node + 1;
    while (child < running && !may_take_over(walker, child)) {
        child = nodes[child].end;
    }
    if (child < running) {
        skt_walker_halt(walker, running, "priority");
    }

    for (; child < nodes[node].end; child = nodes[child].end) {
        if (walker->states[child].status == SKT_OUTCOME_RUNNING || tests_pass(walker, child)) {
            state->child = (uint16_t)child;
            skt_outcome outcome = tick_branch(walker, child);
            if (outcome != SKT_OUTCOME_FAILURE) {
                return outcome;
            }
        }
    }
    return SKT_OUTCOME_FAILURE;
}

static skt_outcome tick_random(skt_walker *walker, uint32_t node) {
    skt_node_state *state = &walker->states[node];
    if (!state->child) {
        double total = 0;
        SKT_EACH_CHILD(option, walker->tree, node) {
            double weight;
            if (tests_pass(walker, option) && skt_ask_number(walker, option, &weight) &&
                weight > 0) {
                total += weight;
                if (!state->child || skt_random_unit(walker->random) * total < weight) {
                    state->child = (uint16_t)option;
                }
            }
        }
    }
    return state->child ? walker->tick_node(walker, state->child) : SKT_OUTCOME_FAILURE;
}

static uint32_t best_option(skt_walker *walker, uint32_t node) {
    uint32_t running = walker->states[node].child;
    uint32_t best = 0;
    double best_score = 0;
    SKT_EACH_CHILD(option, walker->tree, node) {
        double score;
        if ((option != running && !may_take_over(walker, option)) ||
            !skt_ask_number(walker, option, &score) || score <= 0) {
            continue;
        }
        if (option == running) {
            score += walker->tree->nodes[node].number;
        }
        if (score > best_score || (score == best_score && option == running)) {
            best = option;
            best_score = score;
        }
    }
    return best;
}

static skt_outcome tick_utility(skt_walker *walker, uint32_t node) {
    skt_node_state *state = &walker->states[node];
    uint32_t best = best_option(walker, node);
    if (state->child && state->child != best) {
        skt_walker_halt(walker, state->child, "utility");
    }
    state->child = (uint16_t)best;
    return best ? tick_branch(walker, best) : SKT_OUTCOME_FAILURE;
}

static uint32_t nth_child(const skt_tree *tree, uint32_t node, uint32_t ordinal) {
    uint32_t child = node + 1;
    for (uint32_t i = 0; i < ordinal; i++) {
        child = tree->nodes[child].end;
    }
    return child;
}

static bool is_due(skt_outcome after, skt_outcome outcome) {
    return after == outcome || (after == SKT_OUTCOME_RUNNING && outcome != SKT_OUTCOME_IDLE);
}

// The state that the first transition to apply leads to, or 0. `outcome` is how the current state
// has ended, or SKT_OUTCOME_IDLE if it has not.
static uint32_t next_state(skt_walker *walker, uint32_t machine, skt_outcome outcome) {
    const skt_tree *tree = walker->tree;
    uint32_t current = walker->states[machine].child;
    SKT_EACH_CHILD(child, tree, machine) {
        const skt_node *node = &tree->nodes[child];
        if (node->kind != SKT_NODE_TRANSITION || !is_due(node->after, outcome)) {
            continue;
        }
        uint32_t to = nth_child(tree, machine, node->to);
        bool leaves_current = node->from == SKT_NO_NODE
                                  ? to != current || outcome != SKT_OUTCOME_IDLE
                                  : nth_child(tree, machine, node->from) == current;
        if (leaves_current && (node->child_count == 0 || skt_probe(walker, child + 1))) {
            return to;
        }
    }
    return 0;
}

static skt_outcome tick_machine(skt_walker *walker, uint32_t node) {
    skt_node_state *state = &walker->states[node];
    if (!state->child) {
        state->child = (uint16_t)(node + 1);
    }
    uint32_t next = next_state(walker, node, SKT_OUTCOME_IDLE);
    if (next) {
        skt_walker_halt(walker, state->child, "transition");
        state->child = (uint16_t)next;
    }

    skt_outcome outcome = walker->tick_node(walker, state->child);
    next = outcome == SKT_OUTCOME_RUNNING ? 0 : next_state(walker, node, outcome);
    if (!next) {
        return outcome;
    }
    state->child = (uint16_t)next;
    return SKT_OUTCOME_RUNNING;
}

skt_outcome skt_tick_composite(skt_walker *walker, uint32_t node) {
    switch (walker->tree->nodes[node].kind) {
    case SKT_NODE_SEQUENCE:
        return tick_in_order(walker, node, SKT_OUTCOME_SUCCESS);
    case SKT_NODE_SELECTOR:
        return tick_in_order(walker, node, SKT_OUTCOME_FAILURE);
    case SKT_NODE_PRIORITY:
        return tick_priority(walker, node);
    case SKT_NODE_PARALLEL:
        return tick_together(walker, node, false);
    case SKT_NODE_RACE:
        return tick_together(walker, node, true);
    case SKT_NODE_RANDOM:
        return tick_random(walker, node);
    case SKT_NODE_UTILITY:
        return tick_utility(walker, node);
    default:
        return tick_machine(walker, node);
    }
}
