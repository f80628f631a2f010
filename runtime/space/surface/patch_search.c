// The coarse search, over patches. It knows nothing of obstacles.
#include "space/surface/search.h"

enum {
    PATCH_WORK = 2,

    // Patches misjudge lengths by a few percent. A search that visits no more than this many can
    // afford to let the nodes choose among them all.
    FEW_PATCHES = 192
};

// Only a patch's centre is tested against areas, so a barred one is dear and not shut.
static const float BARRED_COST = 8;

static float rate_of(skt_crawl_query *query, const skt_patch *patch) {
    float rate = query->costs[patch->surface];
    if (query->graph->edits.area_count == 0 && !query->graph->terrain.priced &&
        !query->graph->exposure) {
        return rate;
    }
    const skt_surfaces *surfaces = query->graph->surfaces;
    skt_surface_contact contact = {patch->centre,
                                   surfaces->nodes[patch->first_node].contact.normal};
    rate *= skt_exposure_at(query->graph->exposure, skt_feet_of(contact, surfaces->sphere.radius),
                            contact.normal);
    rate *= skt_crawl_terrain_cost(&query->graph->terrain, contact, surfaces->sphere.radius);
    if (!skt_query_allows(query, contact, contact,
                          skt_move_between(patch->surface, patch->surface))) {
        rate *= BARRED_COST;
    }
    return rate * skt_query_area_cost(query, contact.centre,
                                      skt_feet_of(contact, surfaces->sphere.radius));
}

static void reach_patch(skt_crawl_search *search, uint32_t patch, uint32_t parent, float cost) {
    skt_crawl_query *query = &search->query;
    skt_vertex_mark *mark = &search->patches[patch].search;
    if (mark->stamp == search->stamp && (mark->closed || mark->cost <= cost)) {
        return;
    }
    *mark = (skt_vertex_mark){search->stamp, parent, cost, false};
    float left =
        glms_vec3_distance(query->graph->surfaces->patches[patch].centre, query->to.centre);
    if (!skt_heap_push(&search->open, cost + query->cheapest * left, patch)) {
        query->out_of_memory = true;
    }
}

static void expand(skt_crawl_search *search, uint32_t index) {
    skt_crawl_query *query = &search->query;
    const skt_surfaces *surfaces = query->graph->surfaces;
    const skt_patch *patch = &surfaces->patches[index];
    float cost = search->patches[index].search.cost;
    float rate = rate_of(query, patch);
    query->work += PATCH_WORK;
    for (uint32_t i = patch->first_neighbour; i < patch[1].first_neighbour; i++) {
        uint32_t next = surfaces->patch_neighbours[i];
        float length = glms_vec3_distance(patch->centre, surfaces->patches[next].centre);
        float mean_rate = (rate + rate_of(query, &surfaces->patches[next])) / 2;
        reach_patch(search, next, index, cost + length * mean_rate);
    }
}

static void mark_with_ring(skt_crawl_search *search, uint32_t index) {
    const skt_surfaces *surfaces = search->query.graph->surfaces;
    const skt_patch *patch = &surfaces->patches[index];
    search->patches[index].corridor = search->stamp;
    for (uint32_t i = patch->first_neighbour; i < patch[1].first_neighbour; i++) {
        search->patches[surfaces->patch_neighbours[i]].corridor = search->stamp;
    }
}

static bool holds_goal(const skt_crawl_search *search, uint32_t patch) {
    for (uint32_t i = 0; i < search->goals.count; i++) {
        if (search->query.graph->surfaces->nodes[search->goals.nodes[i]].patch == patch) {
            return true;
        }
    }
    return false;
}

bool skt_mark_corridor(skt_crawl_search *search) {
    const skt_surfaces *surfaces = search->query.graph->surfaces;
    uint32_t visited[FEW_PATCHES];
    uint32_t count = 0;
    search->open.count = 0;
    for (uint32_t i = 0; i < search->starts.count; i++) {
        uint32_t patch = surfaces->nodes[search->starts.nodes[i]].patch;
        float length =
            glms_vec3_distance(search->query.from.centre, surfaces->patches[patch].centre);
        reach_patch(search, patch, SKT_NO_SURFACE_NODE, length * search->query.cheapest);
    }
    while (search->open.count > 0) {
        uint32_t patch = skt_heap_pop(&search->open);
        if (holds_goal(search, patch)) {
            for (; patch != SKT_NO_SURFACE_NODE; patch = search->patches[patch].search.parent) {
                mark_with_ring(search, patch);
            }
            for (uint32_t i = 0; count < FEW_PATCHES && i < count; i++) {
                search->patches[visited[i]].corridor = search->stamp;
            }
            return true;
        }
        if (!search->patches[patch].search.closed) {
            search->patches[patch].search.closed = true;
            expand(search, patch);
            if (count < FEW_PATCHES) {
                visited[count++] = patch;
            }
        }
    }
    return false;
}
