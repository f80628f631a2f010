#include "sim/think.h"

#include "tree/match.h"

// Reasons are made up by scripts, so they may fill only half of the world's names.
enum {
    MOST_REASONS = SKT_MAX_NAMES / 2
};

static skt_name name_reason(skt_names *names, const char *reason) {
    skt_name name = skt_names_add(names, reason, MOST_REASONS);
    bool is_left_out = name == SKT_NO_NAME && reason && *reason && names->count >= MOST_REASONS;
    return is_left_out ? skt_names_add(names, "too_many_reasons", SKT_MAX_NAMES) : name;
}

typedef struct thought {
    skt_walker walker; // first, so that its callbacks can get back to the rest
    skt_clock clock;   // a copy, as a hook may move the movers
    skt_world *world;
    skt_brain *brain;
    uint32_t slot;
    skt_entity id;
    bool was_leaving;
    const char *first_state; // only if the world posts state events
} thought;

// For a leaving entity whose tree is not being walked.
static void queue_removal(skt_world *world, uint32_t slot) {
    skt_population *entities = &world->entities;
    skt_entity entity = entities->registry.actors[slot].id;
    if (world->first_removal == SKT_NO_ENTITY) {
        world->first_removal = entity;
    } else {
        entities->brains[skt_registry_find(&entities->registry, world->last_removal)]
            ->next_removal = entity;
    }
    world->last_removal = entity;
}

void skt_finish_removals(skt_world *world) {
    // An exit may remove others; they join this loop instead of nesting another.
    if (world->removing) {
        return;
    }
    skt_population *entities = &world->entities;
    world->removing = true;
    while (world->first_removal != SKT_NO_ENTITY) {
        skt_entity entity = world->first_removal;
        uint32_t slot = skt_registry_find(&entities->registry, entity);
        skt_halt_brain(world, slot, "removed");

        world->first_removal = entities->brains[slot]->next_removal;
        skt_population_remove(entities, slot);
        if (world->host.removed) {
            world->host.removed(entity, world->host.user);
        }
    }
    world->removing = false;
}

void skt_remove_entity(skt_world *world, uint32_t slot) {
    skt_brain *brain = world->entities.brains[slot];
    if (brain->is_leaving) {
        return;
    }
    brain->is_leaving = true;
    if (brain->walker) {
        brain->walker->abandoned = true;
    } else {
        queue_removal(world, slot);
    }

    if (!world->runs_hooks) {
        world->runs_hooks = true;
        skt_finish_removals(world);
        world->runs_hooks = false;
    }
}

static bool passes_own_test(const skt_world *world, uint32_t slot, const skt_node *node) {
    const skt_population *entities = &world->entities;
    if (node->test == SKT_TEST_GROUNDED) {
        skt_surface surface = entities->movers[slot].surface;
        return node->number < 0 ? surface != SKT_SURFACE_AIR : surface == node->number;
    }

    const skt_perception *perception = &entities->perceptions[slot];
    const skt_actor *target = skt_registry_actor(&entities->registry, perception->target);
    if (!target || node->test == SKT_TEST_SEES_TARGET) {
        return target && perception->sees_target;
    }
    vec3s known = perception->sees_target ? target->position : perception->last_seen.position;
    float distance = glms_vec3_distance(entities->registry.actors[slot].position, known);
    return skt_length_out(&world->frame, distance) <= node->number;
}

// Stands for a task as the owner of what it ordered before the tick under way.
static const uint32_t EARLIER_TICK = SKT_NO_NODE - 1;

static uint32_t owner_after_tick(uint32_t owner, uint32_t task, skt_outcome outcome) {
    if (owner == task && outcome == SKT_OUTCOME_SUCCESS) {
        return SKT_NO_NODE;
    }
    return owner == EARLIER_TICK ? task : owner;
}

// What a task orders after its last pause outlives it, as an action's orders do.
static skt_reply tick_task(skt_world *world, skt_brain *brain, uint32_t task) {
    for (int i = 0; i < SKT_OWNED_COUNT; i++) {
        brain->owners[i] = brain->owners[i] == task ? EARLIER_TICK : brain->owners[i];
    }
    skt_reply reply = world->host.hook(&world->hook, world->host.user);
    for (int i = 0; i < SKT_OWNED_COUNT; i++) {
        brain->owners[i] = owner_after_tick(brain->owners[i], task, reply.outcome);
    }
    return reply;
}

static skt_reply call(skt_walker *walker, uint32_t node, skt_hook hook, skt_outcome outcome) {
    const thought *self = (thought *)walker;
    skt_world *world = self->world;
    if (hook == SKT_HOOK_TEST && walker->tree->nodes[node].test != SKT_TEST_HOOK) {
        bool passes = passes_own_test(world, self->slot, &walker->tree->nodes[node]);
        return (skt_reply){.outcome = passes ? SKT_OUTCOME_SUCCESS : SKT_OUTCOME_FAILURE};
    }
    if (!world->host.hook) {
        return (skt_reply){.outcome = SKT_OUTCOME_FAILURE, .reason = "no_hook"};
    }

    // Field by field, since a copy of the whole would wait for its parts to be stored.
    world->hook.agent = self->id;
    world->hook.node = node;
    world->hook.hook = hook;
    world->hook.outcome = outcome;
    bool is_task = hook == SKT_HOOK_TICK && walker->tree->nodes[node].kind == SKT_NODE_TASK;
    skt_reply reply = is_task ? tick_task(world, self->brain, node)
                              : world->host.hook(&world->hook, world->host.user);
    world->hook.agent = SKT_NO_ENTITY;

    // Removals run other hooks, which would outlast the host's copy of the reason.
    if (world->first_removal != SKT_NO_ENTITY) {
        skt_names *names = &world->entities.names;
        reply.reason = skt_names_text(names, name_reason(names, reply.reason));
        skt_finish_removals(world);
    }
    return reply;
}

static void cancel(skt_population *entities, uint32_t slot, skt_owned what) {
    skt_mover *mover = &entities->movers[slot];
    if (what == SKT_OWNED_MOVE && skt_is_moving(mover)) {
        skt_end_order(mover, SKT_MOVE_STATUS_IDLE);
    } else if (what == SKT_OWNED_GAZE) {
        entities->gazes[slot].mode = SKT_GAZE_RETURNING;
    } else if (what == SKT_OWNED_CLAIM) {
        skt_drop_claim(&entities->claims, entities->registry.actors[slot].id);
    } else if (what == SKT_OWNED_CROUCH) {
        mover->wants_to_crouch = false;
    }
}

static void cancel_orders_of(const thought *self, uint32_t node) {
    for (int i = 0; i < SKT_OWNED_COUNT; i++) {
        if (self->brain->owners[i] == node) {
            self->brain->owners[i] = SKT_NO_NODE;
            cancel(&self->world->entities, self->slot, i);
        }
    }
}

static void note(skt_walker *walker, uint32_t node, skt_outcome outcome, const char *reason) {
    const thought *self = (thought *)walker;
    skt_brain *brain = self->brain;
    skt_names *names = &self->world->entities.names;
    const skt_node *noted = &walker->tree->nodes[node];

    skt_name why = name_reason(names, reason);
    if (outcome == SKT_OUTCOME_FAILURE && noted->kind != SKT_NODE_NAMED) {
        brain->failure = why;
    }
    if (noted->name) {
        uint32_t place = brain->trace_count++ % SKT_HISTORY_LENGTH;
        brain->trace_outcomes[place] = (uint8_t)outcome;
        brain->trace[place] = (skt_trace_entry){
            .step = walker->clock->world_step,
            .state = skt_names_add(names, noted->name, SKT_MAX_NAMES),
            .reason = outcome == SKT_OUTCOME_FAILURE && !walker->test_failed ? brain->failure : why,
        };
    }
    if (outcome != SKT_OUTCOME_RUNNING) {
        cancel_orders_of(self, node);
    }
}

// The world's copy outlasts the tree, as an event must, and equal names share one.
static const char *kept_state(const thought *self) {
    return skt_names_keep(&self->world->entities.names, skt_brain_state(self->brain));
}

static void post_state_change(const thought *self) {
    skt_event event = {.type = SKT_EVENT_STATE,
                       .agent = self->id,
                       .state = kept_state(self),
                       .previous = self->first_state};
    if (event.state != event.previous) {
        skt_post_event(self->world, event);
    }
}

static inline void begin(thought *self, skt_world *world, uint32_t slot) {
    skt_brain *brain = world->entities.brains[slot];
    // Field by field, since clearing the whole of it first would show in a crowd's ticks.
    self->walker = (skt_walker){.tree = brain->tree,
                                .states = brain->states,
                                .clock = &self->clock,
                                .random = &brain->random,
                                .call = call,
                                .note = note};
    self->clock = world->entities.movers[slot].clock;
    self->world = world;
    self->brain = brain;
    self->slot = slot;
    self->id = world->entities.registry.actors[slot].id;
    self->was_leaving = brain->is_leaving;
    brain->walker = &self->walker;
    self->first_state = world->posts_state_events ? kept_state(self) : NULL;
}

// The agent may be gone when this returns.
static inline void end(const thought *self) {
    self->brain->walker = NULL;
    if (self->world->posts_state_events && !self->brain->is_leaving) {
        post_state_change(self);
    }
    if (self->brain->is_leaving && !self->was_leaving) {
        queue_removal(self->world, self->slot);
        skt_finish_removals(self->world);
    }
}

uint32_t skt_next_think(const skt_world *world, uint32_t slot) {
    const skt_brain *brain = world->entities.brains[slot];
    uint32_t step = world->clock.now;
    if (!brain->tree || brain->tree->think_rate <= 0) {
        return step + 1;
    }
    // A slowed agent thinks as often as ever, so that its messages do not wait.
    double scale = skt_fmax(world->entities.movers[slot].clock.scale, 1);
    double think_rate = brain->tree->think_rate * scale;
    if (think_rate >= world->clock.rate) {
        return step + 1;
    }
    // Counting from the agent's id spreads a crowd's ticks evenly over the steps.
    skt_entity agent = world->entities.registry.actors[slot].id;
    const double allowance = 1e-6;
    double steps_per_tick = world->clock.rate / think_rate;
    double tick = floor(((double)step + agent) / steps_per_tick + allowance) + 1;
    return (uint32_t)skt_fmin(skt_fmax(ceil(tick * steps_per_tick - allowance) - agent, step + 1.0),
                              SKT_NEVER);
}

// Their parents still point at them, so the tick that follows enters them afresh.
static void halt_tasks(skt_walker *walker) {
    for (uint32_t node = 0; node < walker->tree->node_count; node++) {
        if (walker->tree->nodes[node].kind == SKT_NODE_TASK) {
            skt_walker_halt(walker, node, "restore");
        }
    }
}

static void choose_target(skt_world *world, uint32_t slot, const skt_tree *tree) {
    const skt_perception *perception = &world->entities.perceptions[slot];
    bool knows_any = false;
    for (uint32_t i = 0; i < perception->contact_count; i++) {
        const skt_contact *contact = &perception->contacts[i];
        knows_any |=
            contact->is_known && skt_registry_actor(&world->entities.registry, contact->entity);
    }
    if (!knows_any || perception->assigned || !world->host.hook) {
        return;
    }
    world->hook = (skt_hook_call){world->entities.registry.actors[slot].id, tree->node_count,
                                  SKT_HOOK_CHOOSE_TARGET};
    skt_reply reply = world->host.hook(&world->hook, world->host.user);
    world->hook.agent = SKT_NO_ENTITY;
    skt_perception *own = &world->entities.perceptions[slot]; // the hook may have moved it
    if (reply.outcome == SKT_OUTCOME_SUCCESS && !own->assigned) {
        skt_choose_target(own, reply.number >= 1 && reply.number <= INT32_MAX
                                   ? (skt_entity)reply.number
                                   : SKT_NO_ENTITY);
    }
    skt_finish_removals(world);
}

void skt_think(skt_world *world, uint32_t slot) {
    skt_population *entities = &world->entities;
    skt_brain *brain = entities->brains[slot];
    uint32_t now = world->clock.now;
    bool has_messages = brain->message_steps[0] == now || brain->message_steps[1] == now;
    bool is_due = now >= brain->next_think && !skt_is_frozen(&entities->movers[slot]);
    if (!brain->tree || !(is_due || has_messages)) {
        return;
    }
    brain->next_think = skt_next_think(world, slot);

    skt_time_tree(&world->profiler, brain->tree->digest);
    thought self;
    begin(&self, world, slot);
    if (entities->perceptions[slot].senses.chooses_target) {
        choose_target(world, slot, brain->tree);
    }
    self.walker.signals = (skt_is_moving(&entities->movers[slot]) ? 0 : SKT_WAKE_MOVE) |
                          (entities->perceptions[slot].changed ? SKT_WAKE_SIGHT : 0) |
                          (has_messages ? SKT_WAKE_MESSAGE : 0);
    entities->perceptions[slot].changed = false;
    if (brain->restarts_tasks) {
        brain->restarts_tasks = false;
        halt_tasks(&self.walker);
    }
    skt_walker_tick(&self.walker);
    end(&self);
}

void skt_halt_brain(skt_world *world, uint32_t slot, const char *cause) {
    if (world->entities.brains[slot]->tree) {
        thought self;
        begin(&self, world, slot);
        skt_walker_halt_all(&self.walker, cause);
        end(&self);
    }
}

static uint32_t heir_of(const skt_tree_match *match, uint32_t node) {
    return node == SKT_NO_NODE ? node : match->heir[node];
}

static void adopt_tree(skt_brain *brain, const skt_tree_match *match, skt_node_state *states) {
    skt_tree_retain(match->to);
    skt_tree_release(brain->tree);
    skt_free(brain->states);
    brain->tree = match->to;
    brain->states = states;
    for (int i = 0; i < SKT_OWNED_COUNT; i++) {
        brain->owners[i] = heir_of(match, brain->owners[i]);
    }
}

static void carry_tokens(skt_token_line *line, skt_entity agent, const skt_tree_match *match) {
    for (uint32_t i = 0; i < line->count; i++) {
        skt_token_request *request = &line->items[i];
        if (request->agent == agent) {
            request->node =
                request->node < match->from->node_count ? match->heir[request->node] : SKT_NO_NODE;
        }
    }
}

skt_status skt_change_tree(skt_world *world, uint32_t slot, const skt_tree_match *match,
                           skt_error *error) {
    skt_brain *brain = world->entities.brains[slot];
    skt_node_state *states = skt_alloc(match->to->node_count, sizeof *states);
    if (!states) {
        return SKT_OUT_OF_MEMORY(error);
    }

    world->runs_hooks = true;
    thought self;
    begin(&self, world, slot);
    skt_carry_states(&self.walker, match, states);

    // An agent that one of those exits has removed leaves from the tree that the host knows it by.
    if (brain->is_leaving) {
        skt_free(states);
    } else {
        adopt_tree(brain, match, states);
        carry_tokens(&world->entities.tokens, world->entities.registry.actors[slot].id, match);
    }
    end(&self);
    world->runs_hooks = false;
    return SKT_OK;
}

uint32_t skt_ordering_node(const skt_world *world, skt_entity agent) {
    skt_hook hook = world->hook.hook;
    bool in_leaf = hook == SKT_HOOK_ENTER || hook == SKT_HOOK_TICK || hook == SKT_HOOK_RELOAD;
    if (world->hook.agent != agent || !in_leaf) {
        return SKT_NO_NODE;
    }
    const skt_brain *brain =
        world->entities.brains[skt_registry_find(&world->entities.registry, agent)];
    bool is_action = brain->tree->nodes[world->hook.node].kind == SKT_NODE_ACTION;
    return is_action ? SKT_NO_NODE : world->hook.node;
}
