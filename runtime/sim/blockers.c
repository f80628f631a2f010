#include "sim/blockers.h"

#include "base/digest.h"

static bool is_fixed(const skt_population *entities, uint32_t slot) {
    return slot != SKT_NO_SLOT && entities->registry.actors[slot].is_agent &&
           (entities->movers[slot].body.driver == SKT_DRIVER_FIXED ||
            skt_is_frozen(&entities->movers[slot]));
}

static bool list_fixed_agents(skt_fixed_agents *fixed, const skt_population *entities) {
    fixed->count = 0;
    for (uint32_t i = 0; i < entities->registry.order_count; i++) {
        uint32_t slot = entities->registry.order[i];
        if (!is_fixed(entities, slot)) {
            continue;
        }
        if (!SKT_APPEND(fixed->ids, fixed->count, fixed->capacity,
                        entities->registry.actors[slot].id)) {
            return false;
        }
    }
    fixed->is_complete = true;
    return true;
}

bool skt_gather_blockers(skt_world *world) {
    const skt_population *entities = &world->entities;
    const skt_box_list *uncarved = &world->scene.uncarved;
    skt_fixed_agents *fixed = &world->entities.fixed_agents;
    skt_blockers *blockers = &world->searches.blockers;
    blockers->count = 0;
    if (skt_scene_refresh(&world->scene, NULL) != SKT_OK ||
        !(fixed->is_complete || list_fixed_agents(fixed, entities)) ||
        !SKT_RESERVE(blockers->items, blockers->capacity, fixed->count + uncarved->count)) {
        return false;
    }

    for (uint32_t i = 0; i < fixed->count; i++) {
        uint32_t slot = skt_registry_find(&entities->registry, fixed->ids[i]);
        if (is_fixed(entities, slot) && skt_is_immovable(&entities->movers[slot])) {
            const skt_actor *actor = &entities->registry.actors[slot];
            skt_box axis = {actor->position, skt_along(actor->position, SKT_UP, actor->height)};
            blockers->items[blockers->count++] = (skt_blocker){{axis}, actor->radius};
        }
    }
    for (uint32_t i = 0; i < uncarved->count; i++) {
        blockers->items[blockers->count++] = (skt_blocker){uncarved->boxes[i], 0};
    }
    return true;
}

uint32_t skt_blockers_digest(const skt_blockers *blockers) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < blockers->count; i++) {
        const skt_blocker *item = &blockers->items[i];
        for (int axis = 0; axis < 3; axis++) {
            digest = skt_digest_number(digest, item->shape.box.min.raw[axis]);
        }
        if (skt_is_turned(item->shape.turn)) {
            digest = skt_digest_obb(digest, item->shape);
        }
        digest = skt_digest_number(digest, item->radius);
    }
    return (uint32_t)(digest ^ digest >> 32);
}
