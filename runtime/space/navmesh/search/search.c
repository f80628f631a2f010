#include "space/navmesh/search/search.h"

skt_search *skt_search_create(void) {
    return skt_alloc(1, sizeof(skt_search));
}

void skt_search_destroy(skt_search *search) {
    if (search) {
        skt_sector_search *sectors = &search->sectors;
        skt_block_search_free(&sectors->blocks);
        skt_region_flood_free(&sectors->start_flood);
        skt_region_flood_free(&sectors->goal_flood);
        SKT_FREE_ALL(sectors->costs, sectors->hops);
        SKT_FREE_ALL(search->open.keys, search->strings.nodes, search->visits, search->nodes,
                     search->slots, search->weighted.steps, search->spare_weighted.steps,
                     search->corridor.crossings, search->spare.crossings, search->bends,
                     search->corners, search->legs, search->candidates, search);
    }
}

void skt_refuse_links(skt_search *search, const skt_fixture *links, uint32_t count) {
    search->refused = links;
    search->refused_count = count;
}

// With some to spare, since each change of a mesh may add a few.
static bool reserve_slots(uint32_t **slots, uint32_t *capacity, uint32_t keys) {
    if (*capacity < keys) {
        keys += keys / 8;
        skt_free(*slots);
        *slots = skt_alloc(keys, sizeof **slots);
        *capacity = *slots ? keys : 0;
    }
    return *capacity >= keys;
}

bool skt_reset_search(skt_search *search, uint32_t keys) {
    search->open.count = 0;
    search->visit_count = 0;
    search->node_count = 0;
    return reserve_slots(&search->slots, &search->slot_capacity, keys);
}

bool skt_extend_corridor(skt_corridor *corridor, const skt_crossing *crossings, uint32_t count) {
    if (!SKT_RESERVE(corridor->crossings, corridor->capacity, corridor->count + count)) {
        return false;
    }
    uint32_t undone = 0;
    while (undone < count && corridor->count > 0 &&
           skt_same_portal(corridor->crossings[corridor->count - 1], crossings[undone])) {
        corridor->count--;
        undone++;
    }
    for (uint32_t i = undone; i < count; i++) {
        corridor->crossings[corridor->count++] = crossings[i];
    }
    return true;
}
