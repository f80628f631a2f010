#include "world/blockers.h"

#include "base/digest.h"
#include "base/memory.h"
#include "world/world.h"

static bool is_fixed(const skt_population *people, uint32_t slot) {
    return slot != SKT_NO_SLOT && people->roster.figures[slot].is_agent &&
           people->movers[slot].body.driver == SKT_DRIVER_FIXED;
}

static bool list_fixed_agents(skt_fixed_agents *fixed, const skt_population *people) {
    fixed->count = 0;
    for (uint32_t i = 0; i < people->roster.order_count; i++) {
        uint32_t slot = people->roster.order[i];
        if (!is_fixed(people, slot)) {
            continue;
        }
        if (!SKT_RESERVE(fixed->ids, fixed->capacity, fixed->count + 1)) {
            return false;
        }
        fixed->ids[fixed->count++] = people->roster.figures[slot].id;
    }
    fixed->is_complete = true;
    return true;
}

bool skt_gather_blockers(skt_world *world) {
    const skt_population *people = &world->people;
    const skt_box_list *loose = &world->scenery.loose;
    skt_fixed_agents *fixed = &world->people.fixed_agents;
    skt_blockers *blockers = &world->searches.blockers;
    blockers->count = 0;
    if (skt_scenery_refresh(&world->scenery, NULL) != SKT_OK ||
        !(fixed->is_complete || list_fixed_agents(fixed, people)) ||
        !SKT_RESERVE(blockers->items, blockers->capacity, fixed->count + loose->count)) {
        return false;
    }

    for (uint32_t i = 0; i < fixed->count; i++) {
        uint32_t slot = skt_roster_find(&people->roster, fixed->ids[i]);
        if (is_fixed(people, slot) && !skt_is_on_line(&people->movers[slot])) {
            const skt_figure *figure = &people->roster.figures[slot];
            skt_box axis = {figure->position, skt_along(figure->position, SKT_UP, figure->height)};
            blockers->items[blockers->count++] = (skt_blocker){axis, figure->radius};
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
