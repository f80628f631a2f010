// Moves one agent's node states from an old tree to its edited successor.
#include <string.h>

#include "tree/match.h"

typedef struct carrier {
    const skt_tree_match *match;
    const skt_node_state *old;
    skt_node_state *new;
    const skt_clock *clock;
} carrier;

static bool runs_one_child(const skt_node *node) {
    return node->kind != SKT_NODE_PARALLEL && node->kind != SKT_NODE_RACE;
}

static uint32_t child_continuing(const carrier *self, uint32_t node, uint32_t old_child) {
    SKT_EACH_CHILD(child, self->match->to, node) {
        if (self->match->source[child] == old_child) {
            return child;
        }
    }
    return 0;
}

// Where a running node goes on when none of its children is still running.
static uint32_t resume_point(const carrier *self, uint32_t node) {
    const skt_node *nodes = self->match->to->nodes;
    uint32_t source = self->match->source[node];
    uint32_t was_at = self->old[source].child;
    uint32_t same = was_at ? child_continuing(self, node, was_at) : 0;
    if (same || nodes[node].kind != SKT_NODE_SEQUENCE) {
        return same;
    }

    // Its place is gone, so a sequence goes on after the last child that it had finished.
    uint32_t next = 0;
    SKT_EACH_CHILD(finished, self->match->from, source) {
        uint32_t heir = finished < was_at ? child_continuing(self, node, finished) : 0;
        if (heir) {
            next = nodes[heir].end;
        }
    }
    return next;
}

// A wait keeps the time that it has served; a cooldown's remainder follows its new length.
static void carry_record(const carrier *self, uint32_t index) {
    const skt_node *node = &self->match->to->nodes[index];
    skt_node_state *state = &self->new[index];
    *state = self->old[self->match->source[index]];
    state->child = 0;
    state->stale = false;
    state->retry_at = 0;
    state->strikes = 0;
    if (state->status == SKT_OUTCOME_RUNNING) {
        state->status = SKT_OUTCOME_IDLE;
    } else if (node->kind == SKT_NODE_COOLDOWN && !node->computed && state->until >= state->count &&
               state->until > self->clock->now) {
        state->until = skt_step_after(self->clock, state->until - state->count, node->number);
        state->count = skt_steps_in(self->clock, node->number);
    }
}

// Gives whether the node is running in the new tree. `may_run` is false in a branch whose sibling
// already is.
static bool carry(const carrier *self, uint32_t index, bool may_run) {
    const skt_node *node = &self->match->to->nodes[index];
    skt_node_state *state = &self->new[index];
    uint32_t source = self->match->source[index];
    if (source != SKT_NO_NODE) {
        carry_record(self, index);
    }
    may_run = may_run && node->kind != SKT_NODE_TRANSITION && node->kind != SKT_NODE_TASK;
    bool was_running = source != SKT_NO_NODE && self->old[source].status == SKT_OUTCOME_RUNNING;

    uint32_t running_child = 0;
    SKT_EACH_CHILD(child, self->match->to, index) {
        if (carry(self, child, may_run && !(running_child && runs_one_child(node)))) {
            running_child = child;
        } else if (!was_running) {
            self->new[child].status = SKT_OUTCOME_IDLE;
        }
    }
    if (!may_run || !(was_running || running_child)) {
        return false;
    }

    if (!was_running) {
        *state = (skt_node_state){.since = self->clock->now};
    }
    state->status = SKT_OUTCOME_RUNNING;
    state->stale = true;
    state->child = (uint16_t)(running_child ? running_child : resume_point(self, index));
    return true;
}

static void halt_the_rest(skt_walker *walker, const carrier *self, uint32_t node) {
    if (self->old[node].status != SKT_OUTCOME_RUNNING) {
        return;
    }
    SKT_EACH_CHILD(child, walker->tree, node) {
        halt_the_rest(walker, self, child);
    }
    uint32_t heir = self->match->heir[node];
    if (heir == SKT_NO_NODE || self->new[heir].status != SKT_OUTCOME_RUNNING) {
        skt_leave_node(walker, node, SKT_OUTCOME_HALTED, "reload");
    }
}

void skt_carry_states(skt_walker *walker, const skt_tree_match *match, skt_node_state *states) {
    if (skt_match_is_identity(match)) {
        memcpy(states, walker->states, match->to->node_count * sizeof *states);
        return;
    }
    carrier self = {match, walker->states, states, walker->clock};
    carry(&self, 0, true);
    halt_the_rest(walker, &self, 0);
}
