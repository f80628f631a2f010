#include "sim/phases.h"
#include "sim/think.h"

static void post_suspicions(skt_world *world, uint32_t slot) {
    const skt_population *entities = &world->entities;
    skt_perception *perception = &entities->perceptions[slot];
    for (uint32_t i = 0; i < perception->suspect_count; i++) {
        const skt_actor *other =
            skt_registry_actor(&entities->registry, perception->news[i].suspect);
        const skt_contact *contact = skt_find_contact(perception, perception->news[i].suspect);
        if (other && contact &&
            skt_attitude_of(&entities->attitudes, entities->registry.actors[slot].team,
                            other->team) == SKT_HOSTILE) {
            skt_vec3 position = skt_point_out(&world->frame, contact->position);
            skt_post_message(
                world, slot,
                (skt_event){SKT_EVENT_SUSPICIOUS, .other = other->id, .vector = position});
        }
    }
    perception->suspect_count = 0;
}

static void post_sightings(skt_world *world, skt_entity agent, skt_perception *perception) {
    for (uint32_t i = 0; i < perception->lost_count; i++) {
        skt_post_event(
            world,
            (skt_event){.type = SKT_EVENT_LOST, .agent = agent, .other = perception->news[i].lost});
    }
    for (uint32_t i = 0; i < perception->gained_count; i++) {
        skt_post_event(world, (skt_event){.type = SKT_EVENT_SEEN,
                                          .agent = agent,
                                          .other = perception->news[i].gained});
    }
    perception->lost_count = 0;
    perception->gained_count = 0;
}

static void fetch_ahead(const skt_population *entities, uint32_t i, uint32_t end) {
    if (i + 2 * SKT_FETCH_AHEAD >= end) {
        return;
    }
    uint32_t far = entities->registry.order[i + 2 * SKT_FETCH_AHEAD];
    SKT_PREFETCH(&entities->movers[far].clock);
    SKT_PREFETCH(&entities->movers[far].order.status);
    SKT_PREFETCH(&entities->perceptions[far].changed);
    if (entities->brains[far]) {
        skt_prefetch(entities->brains[far], offsetof(skt_brain, trace));
    }

    enum {
        MOST_NODES_FETCHED = 16
    };
    const skt_brain *near = entities->brains[entities->registry.order[i + SKT_FETCH_AHEAD]];
    if (near && near->tree) {
        uint32_t nodes = near->tree->node_count;
        nodes = nodes < MOST_NODES_FETCHED ? nodes : MOST_NODES_FETCHED;
        skt_prefetch(near->states, nodes * sizeof *near->states);
    }
}

void skt_think_phase(skt_world *world) {
    skt_population *entities = &world->entities;
    uint32_t count = entities->registry.order_count;
    world->query_work = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = entities->registry.order[i];
        fetch_ahead(entities, i, count);
        if (entities->registry.actors[slot].is_agent) {
            post_sightings(world, entities->registry.actors[slot].id, &entities->perceptions[slot]);
            post_suspicions(world, slot);
            skt_think(world, slot);
        }
    }
    skt_finish_removals(world);
    skt_registry_tidy(&entities->registry);
}
