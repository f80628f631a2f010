#include "sim/blockers.h"

#include "base/digest.h"
#include "base/memory.h"
#include "sim/world.h"

static bool is_fixed(const skt_population *people, uint32_t slot) {
    return slot != SKT_NO_SLOT && people->registry.actors[slot].is_agent &&
           people->movers[slot].body.driver == SKT_DRIVER_FIXED;
}

static bool list_fixed_agents(skt_fixed_agents *fixed, const skt_population *people) {
    fixed->count = 0;
    for (uint32_t i = 0; i < people->registry.order_count; i++) {
        uint32_t slot = people->registry.order[i];
        if (!is_fixed(people, slot)) {
            continue;
        }
        if (!SKT_RESERVE(fixed->ids, fixed->capacity, fixed->count + 1)) {
            return false;
        }
        fixed->ids[fixed->count++] = people->registry.actors[slot].id;
    }
    fixed->is_complete = true;
    return true;
}

bool skt_gather_blockers(skt_world *world) {
    const skt_population *people = &world->people;
    const skt_box_list *loose = &world->scene.loose;
    skt_fixed_agents *fixed = &world->people.fixed_agents;
    skt_blockers *blockers = &world->searches.blockers;
    blockers->count = 0;
    if (skt_scene_refresh(&world->scene, NULL) != SKT_OK ||
        !(fixed->is_complete || list_fixed_agents(fixed, people)) ||
        !SKT_RESERVE(blockers->items, blockers->capacity, fixed->count + loose->count)) {
        return false;
    }

    for (uint32_t i = 0; i < fixed->count; i++) {
        uint32_t slot = skt_registry_find(&people->registry, fixed->ids[i]);
        if (is_fixed(people, slot) && !skt_is_on_line(&people->movers[slot])) {
            const skt_actor *actor = &people->registry.actors[slot];
            skt_box axis = {actor->position, skt_along(actor->position, SKT_UP, actor->height)};
            blockers->items[blockers->count++] = (skt_blocker){axis, actor->radius};
        }
    }
    for (uint32_t i = 0; i < loose->count; i++) {
        blockers->items[blockers->count++] = (skt_blocker){loose->boxes[i], 0};
    }
    return true;
}

uint32_t skt_blockers_digest(const skt_blockers *blockers) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < blockers->count; i++) {
        const skt_blocker *item = &blockers->items[i];
        for (int axis = 0; axis < 3; axis++) {
            digest = skt_digest_number(digest, item->box.min.raw[axis]);
        }
        digest = skt_digest_number(digest, item->radius);
    }
    return (uint32_t)(digest ^ digest >> 32);
}
