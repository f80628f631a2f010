// The public calls that steer or look into a running tree.
#include "api/check.h"
#include "sim/think.h"
#include "sim/tokens.h"
#include "tree/match.h"

static skt_brain *brain_of(const skt_world *world, skt_entity agent) {
    uint32_t slot = world ? skt_registry_find(&world->entities.registry, agent) : SKT_NO_SLOT;
    return slot == SKT_NO_SLOT ? NULL : world->entities.brains[slot];
}

skt_tree *skt_agent_tree(const skt_world *world, skt_entity agent) {
    const skt_brain *brain = brain_of(world, agent);
    return brain ? brain->tree : NULL;
}

skt_status skt_agent_sleep(skt_world *world, skt_entity agent, double seconds, unsigned wake_on,
                           skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(skt_check_range("seconds", seconds, -INFINITY, INFINITY, error));
    uint32_t node = skt_ordering_node(world, agent);
    if (node == SKT_NO_NODE) {
        return SKT_FAIL(error, SKT_INVALID,
                        "only the enter or tick of an agent's own state can sleep");
    }
    const skt_clock *clock = self.brain->walker->clock;
    self.brain->states[node].until = skt_step_after(clock, clock->now, seconds);
    self.brain->states[node].wake_on = (uint8_t)wake_on;

    // A move ordered in this very hook has yet to end.
    if (skt_is_moving(self.mover)) {
        self.brain->walker->signals &= ~(unsigned)SKT_WAKE_MOVE;
    }
    return SKT_OK;
}

skt_status skt_agent_notify(skt_world *world, skt_entity agent, uint32_t *step, skt_error *error) {
    SKT_REQUIRE(step, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    uint32_t now = world->clock.now;
    // It joins any that are on their way, even if the agent's ticks have been moved since.
    if (self.brain->message_steps[1] <= now) {
        self.brain->message_steps[0] = self.brain->message_steps[1];
        self.brain->message_steps[1] = self.brain->next_think > now
                                           ? self.brain->next_think
                                           : skt_next_think(world, self.slot);
    }
    *step = self.brain->message_steps[1];
    return SKT_OK;
}

uint32_t skt_agent_current_message(const skt_world *world, skt_entity agent, uint32_t node) {
    const skt_brain *brain = brain_of(world, agent);
    return brain && brain->walker ? skt_current_message(brain->walker, node) : 0;
}

skt_status skt_agent_resume_tasks(skt_world *world, skt_entity agent, skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    self.brain->restarts_tasks = false;
    return SKT_OK;
}

skt_status skt_agent_random(skt_world *world, skt_entity agent, double *value, skt_error *error) {
    SKT_REQUIRE(value, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    *value = skt_random_unit(&self.brain->random);
    return SKT_OK;
}

skt_status skt_agent_get_brain(const skt_world *world, skt_entity agent, skt_brain_view *view,
                               skt_error *error) {
    SKT_REQUIRE(view, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    *view = (skt_brain_view){
        .state = skt_brain_state(self.brain),
        .failure = skt_names_text(&world->entities.names, self.brain->failure),
    };
    return SKT_OK;
}

skt_status skt_agent_in_state(const skt_world *world, skt_entity agent, const char *name,
                              bool *is_running, skt_error *error) {
    SKT_REQUIRE(name && is_running, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    *is_running = self.brain->tree && skt_runs_name(self.brain->tree, self.brain->states, 0, name);
    return SKT_OK;
}

skt_outcome skt_agent_node_status(const skt_world *world, skt_entity agent, uint32_t node) {
    const skt_brain *brain = brain_of(world, agent);
    if (!brain || !brain->tree || node >= brain->tree->node_count) {
        return SKT_OUTCOME_IDLE;
    }
    return brain->states[node].status;
}

bool skt_agent_get_history(const skt_world *world, skt_entity agent, uint32_t index,
                           skt_history_entry *entry) {
    const skt_brain *brain = brain_of(world, agent);
    if (!brain || !entry || index >= SKT_HISTORY_LENGTH || index >= brain->trace_count) {
        return false;
    }
    uint32_t oldest =
        brain->trace_count > SKT_HISTORY_LENGTH ? brain->trace_count - SKT_HISTORY_LENGTH : 0;
    uint32_t place = (oldest + index) % SKT_HISTORY_LENGTH;
    const skt_trace_entry *traced = &brain->trace[place];
    *entry = (skt_history_entry){
        .time = skt_time_of(world, traced->step),
        .state = skt_names_text(&world->entities.names, traced->state),
        .outcome = brain->trace_outcomes[place],
        .reason = skt_names_text(&world->entities.names, traced->reason),
    };
    return true;
}

skt_status skt_agent_change_tree(skt_world *world, skt_entity agent, const skt_tree_match *match,
                                 skt_error *error) {
    SKT_REQUIRE(match, error);
    skt_parts self;
    SKT_TRY(skt_check_idle(world, "reload", error));
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    if (self.brain->tree != match->from) {
        return SKT_FAIL(error, SKT_INVALID, "agent %u is not running the match's old tree", agent);
    }
    return skt_change_tree(world, self.slot, match, error);
}

skt_status skt_world_halt(skt_world *world, skt_error *error) {
    SKT_TRY(skt_check_idle(world, "close the world", error));
    const skt_registry *registry = &world->entities.registry;
    world->runs_hooks = true;
    for (uint32_t i = 0; i < registry->order_count; i++) {
        if (registry->actors[registry->order[i]].is_agent) {
            skt_halt_brain(world, registry->order[i], "closed");
        }
    }
    world->runs_hooks = false;
    return SKT_OK;
}

skt_status skt_agent_ask_token(skt_world *world, skt_entity agent, const char *name, uint32_t count,
                               bool *granted, skt_error *error) {
    SKT_REQUIRE(name && granted, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    const skt_hook_call *call = &world->hook;
    if (call->agent != agent || call->hook != SKT_HOOK_TEST ||
        self.brain->tree->nodes[call->node].kind != SKT_NODE_WHEN) {
        return SKT_FAIL(error, SKT_INVALID,
                        "a token is asked for only in the agent's test of a `when`");
    }
    if (!*name || count == 0) {
        return SKT_FAIL(error, SKT_INVALID, "a token needs a name, and a count of 1 or more");
    }
    skt_name kept = skt_names_add(&world->entities.names, name, SKT_MAX_NAMES);
    bool is_done = kept != SKT_NO_NAME &&
                   skt_ask_for_token(world, self.slot, call->node, kept, count, granted);
    return is_done ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}
