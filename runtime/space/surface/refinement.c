#include "space/surface/refinement.h"

#include "space/surface/surroundings.h"
#include "space/surface/vertex_search.h"

// In cells: how far apart the stops are that the chain has to pass through, at the least.
static const float SHORTEST_STAGE = 14;

// The coarse way has made the choices that matter, so an open stage can be searched greedily.
static const float GREED = 1.12F;

static void widen_corridor(skt_crawl_search *search, uint32_t node) {
    const skt_graph_set *surfaces = search->query.graph->surfaces;
    uint32_t index = skt_hub_with(surfaces, node);
    const skt_graph_part *part = skt_part_with_hub(surfaces, index);
    const skt_hub *hub = skt_hub_in(part, index);
    search->hubs[index].corridor = search->stamp;
    for (uint32_t i = hub->first_link; i < hub[1].first_link; i++) {
        search->hubs[part->first_hub + part->graph->links[i].hub].corridor = search->stamp;
    }
}

// Whether all is as it was baked round a stop, which is then sure to be a good place to pass.
static bool is_open(skt_crawl_search *search, uint32_t stop) {
    const skt_edited_graph *graph = search->query.graph;
    uint32_t hub = skt_hub_with(graph->surfaces, search->stops[stop].node);
    return !graph->exposure && skt_surroundings_of(search, hub) == 0;
}

static vec3s centre_of(const skt_crawl_search *search, uint32_t stop) {
    return skt_node_contact(search->query.graph->surfaces, search->stops[stop].node).centre;
}

static uint32_t end_of_stage(skt_crawl_search *search, uint32_t first) {
    const skt_stop *stops = search->stops;
    float shortest = SHORTEST_STAGE * search->query.graph->surfaces->cell * search->query.cheapest;
    for (uint32_t stop = first; stop-- > 1;) {
        if (stops[stop].cost - stops[first].cost >= shortest &&
            stops[0].cost - stops[stop].cost >= shortest / 2 && is_open(search, stop)) {
            return stop;
        }
    }
    return 0;
}

static bool refine_stage(skt_crawl_search *search, uint32_t first, uint32_t last) {
    const skt_stop *stops = search->stops;
    bool is_first = first + 1 == search->stop_count;
    skt_vertex_query stage = {
        .from = is_first ? skt_start_vertex(search) : stops[first].node,
        .to = last == 0 ? skt_goal_vertex(search) : stops[last].node,
        .scope = SKT_IN_CORRIDOR,
        .pull = search->query.cheapest,
    };
    skt_forget_ways(search);
    bool is_all_open = true;
    for (uint32_t stop = last; stop <= first; stop++) {
        widen_corridor(search, stops[stop].node);
        is_all_open &= is_open(search, stop);
    }
    if (is_all_open && !(is_first && last == 0)) {
        float straight = glms_vec3_distance(centre_of(search, first), centre_of(search, last));
        float rate = (stops[last].cost - stops[first].cost) / glm_max(straight, 1e-3F);
        stage.pull = GREED * glm_clamp(rate, search->query.cheapest, search->query.dearest);
    }
    return skt_search_vertices(search, &stage) == SKT_OK && skt_lay_way(search, &stage);
}

bool skt_refine_stops(skt_crawl_search *search) {
    if (search->stop_count == 0 ||
        !skt_chain_start(&search->query, &search->chain, search->query.from)) {
        return false;
    }
    uint32_t first = search->stop_count - 1;
    do {
        uint32_t last = end_of_stage(search, first);
        if (!refine_stage(search, first, last)) {
            return false;
        }
        first = last;
    } while (first > 0);
    return true;
}
