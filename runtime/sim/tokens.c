#include "sim/tokens.h"

#include <string.h>

#include "sim/think.h"

// An agent that stops asking holds up the line only until its next tick, but keeps its place this
// long.
static const double PATIENCE_SECONDS = 5;

static bool is_held(const skt_population *entities, uint32_t slot,
                    const skt_token_request *request) {
    const skt_brain *brain = entities->brains[slot];
    if (!request->was_granted || !brain->tree || request->node >= brain->tree->node_count) {
        return false;
    }
    const skt_node_state *state = &brain->states[request->node];
    return state->status == SKT_OUTCOME_RUNNING && state->since == request->granted_at;
}

// Counts up to `most`, of the holders and of those who wait ahead of a place in the line.
static uint32_t count_rivals(const skt_world *world, uint32_t place, uint32_t most) {
    const skt_population *entities = &world->entities;
    const skt_token_request *own = &entities->tokens.items[place];
    uint32_t count = 0;
    for (uint32_t i = 0; i < entities->tokens.count && count < most; i++) {
        const skt_token_request *other = &entities->tokens.items[i];
        if (other->name != own->name || other->target != own->target ||
            other->agent == own->agent) {
            continue;
        }
        uint32_t slot = skt_registry_find(&entities->registry, other->agent);
        bool waits_ahead = i < place && !other->was_granted && world->clock.now <= other->due;
        count += slot != SKT_NO_SLOT && (waits_ahead || is_held(entities, slot, other));
    }
    return count;
}

static void drop_abandoned(skt_world *world) {
    skt_population *entities = &world->entities;
    uint32_t patience = skt_steps_in(&world->clock, PATIENCE_SECONDS);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < entities->tokens.count; i++) {
        skt_token_request request = entities->tokens.items[i];
        bool is_recent = world->clock.now <= skt_add_steps(request.due, patience);
        uint32_t slot =
            is_recent ? SKT_NO_SLOT : skt_registry_find(&entities->registry, request.agent);
        entities->tokens.items[kept] = request;
        kept += is_recent || (slot != SKT_NO_SLOT && is_held(entities, slot, &request));
    }
    entities->tokens.count = kept;
}

bool skt_ask_for_token(skt_world *world, uint32_t slot, uint32_t node, skt_name name,
                       uint32_t count, bool *granted) {
    skt_population *entities = &world->entities;
    skt_token_line *line = &entities->tokens;
    skt_token_request wanted = {entities->registry.actors[slot].id, node,
                                entities->perceptions[slot].target, name};
    uint32_t place = 0;
    while (place < line->count &&
           (line->items[place].agent != wanted.agent || line->items[place].node != node)) {
        place++;
    }

    // One who has had a turn, or been offered one, goes to the back.
    skt_token_request *own = place < line->count ? &line->items[place] : NULL;
    bool holds = own && is_held(entities, slot, own);
    bool is_same = own && own->name == name && own->target == wanted.target;
    if (!is_same || (own->was_granted && !holds)) {
        if (own) {
            memmove(own, own + 1, (--line->count - place) * sizeof *own);
        }
        drop_abandoned(world);
        if (!SKT_APPEND(line->items, line->count, line->capacity, wanted)) {
            return false;
        }
        place = line->count - 1;
    }
    own = &line->items[place];
    own->due = skt_next_think(world, slot);
    if (!own->was_granted && count_rivals(world, place, count) < count) {
        const skt_node_state *state = &entities->brains[slot]->states[node];
        own->was_granted = true;
        own->granted_at =
            state->status == SKT_OUTCOME_RUNNING ? state->since : entities->movers[slot].clock.now;
    }
    *granted = own->was_granted;
    return true;
}
