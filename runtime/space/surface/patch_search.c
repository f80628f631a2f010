// The coarse search, over patches. It knows little of obstacles.
#include "space/surface/search.h"

enum {
    PATCH_WORK = 2,

    // Patches misjudge lengths by a few percent. A search that visits no more than this many can
    // afford to let the nodes choose among them all.
    FEW_PATCHES = 192
};

// Only a patch's centre is tested against areas, so a barred one is dear and not shut.
static const float BARRED_COST = 8;

static const float DOOR_COST = 100;
static const float DOOR_MARGIN = 3; // cells

static float rate_of(skt_crawl_query *query, uint32_t index) {
    const skt_graph_set *surfaces = query->graph->surfaces;
    const skt_graph_part *part = skt_part_with_patch(surfaces, index);
    const skt_patch *patch = skt_patch_in(part, index);
    float rate = query->costs[patch->surface];
    uint32_t middle = part->first_node + (patch->first_node + patch[1].first_node) / 2;
    if (part->seam_count > 0 && skt_mark_of_node(part, middle) == SKT_BURIED) {
        rate *= BARRED_COST;
    }
    if (query->graph->edits.area_count == 0 && !query->graph->terrain.priced &&
        !query->graph->exposure) {
        return rate;
    }
    vec3s normal = part->graph->nodes[patch->first_node].contact.normal;
    skt_surface_contact contact =
        skt_contact_of_part(part, (skt_surface_contact){patch->centre, normal});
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
        glms_vec3_distance(skt_patch_centre(query->graph->surfaces, patch), query->to.centre);
    if (!skt_heap_push(&search->open, cost + query->cheapest * left, patch)) {
        query->out_of_memory = true;
    }
}

static bool passes_obstacle(const skt_crawl_query *query, vec3s from, vec3s to) {
    const skt_nav_edits *edits = &query->graph->edits;
    float margin = DOOR_MARGIN * query->graph->surfaces->cell;
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        if (skt_segment_meets_obb(from, to, edits->obstacles[i], margin)) {
            return true;
        }
    }
    return false;
}

static void expand(skt_crawl_search *search, uint32_t index) {
    skt_crawl_query *query = &search->query;
    const skt_graph_set *surfaces = query->graph->surfaces;
    vec3s centre = skt_patch_centre(surfaces, index);
    float cost = search->patches[index].search.cost;
    float rate = rate_of(query, index);
    query->work += PATCH_WORK;
    skt_neighbours neighbours = skt_patch_neighbours(surfaces, index);
    for (uint32_t next; skt_next_neighbour(&neighbours, &next);) {
        float length = glms_vec3_distance(centre, skt_patch_centre(surfaces, next));
        float mean_rate = (rate + rate_of(query, next)) / 2;
        if (search->shuns_obstacles &&
            passes_obstacle(query, centre, skt_patch_centre(surfaces, next))) {
            mean_rate *= DOOR_COST;
        }
        reach_patch(search, next, index, cost + length * mean_rate);
    }
}

static void mark_with_ring(skt_crawl_search *search, uint32_t index) {
    search->patches[index].corridor = search->stamp;
    skt_neighbours neighbours = skt_patch_neighbours(search->query.graph->surfaces, index);
    for (uint32_t next; skt_next_neighbour(&neighbours, &next);) {
        search->patches[next].corridor = search->stamp;
    }
}

static bool holds_goal(const skt_crawl_search *search, uint32_t patch) {
    for (uint32_t i = 0; i < search->goals.count; i++) {
        if (skt_patch_with(search->query.graph->surfaces, search->goals.nodes[i]) == patch) {
            return true;
        }
    }
    return false;
}

bool skt_mark_corridor(skt_crawl_search *search, bool shuns_obstacles) {
    search->shuns_obstacles = shuns_obstacles;
    const skt_graph_set *surfaces = search->query.graph->surfaces;
    uint32_t visited[FEW_PATCHES];
    uint32_t count = 0;
    search->open.count = 0;
    for (uint32_t i = 0; i < search->starts.count; i++) {
        uint32_t patch = skt_patch_with(surfaces, search->starts.nodes[i]);
        float length =
            glms_vec3_distance(search->query.from.centre, skt_patch_centre(surfaces, patch));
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
