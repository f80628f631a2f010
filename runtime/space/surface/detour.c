#include "space/surface/detour.h"

#include "space/surface/hub_search.h"
#include "space/surface/refinement.h"
#include "space/surface/vertex_search.h"

// How far each end is searched round, in case it is shut in.
enum {
    VISITS_FROM_START = 1000,
    VISITS_FROM_GOAL = 5000,
    HUBS_FROM_GOAL = 1000,
};

// The distance left counts for this many times as much.
static const float GREED = 1.04F;

static skt_status search_by_hubs(skt_crawl_search *search, uint32_t most_visits) {
    skt_forget_ways(search);
    return skt_search_vertices(
        search, &(skt_vertex_query){skt_start_vertex(search), skt_goal_vertex(search), SKT_BY_HUBS,
                                    GREED * search->query.cheapest, most_visits});
}

static void swap_ends(skt_crawl_search *search) {
    skt_joins starts = search->starts;
    search->starts = search->goals;
    search->goals = starts;
    uint32_t first = search->ends[0];
    search->ends[0] = search->ends[1];
    search->ends[1] = first;
    search->query.from = search->extras[1];
    search->query.to = search->extras[0];
    search->extras[0] = search->query.from;
    search->extras[1] = search->query.to;
}

// Trying each obstacle on the way takes far longer than keeping away from them all. A look from the
// goal comes first, since with no way there this would go through all of the start's side.
static bool go_round_obstacles(skt_crawl_search *search) {
    if (!search->are_ends_joined || search->query.graph->edits.obstacle_count == 0) {
        return false;
    }
    swap_ends(search);
    skt_status from_goal = skt_search_hubs(search, true, HUBS_FROM_GOAL);
    swap_ends(search);
    return from_goal != SKT_UNREACHABLE && skt_search_hubs(search, true, 0) == SKT_OK &&
           skt_refine_stops(search);
}

// Barred terrain may be left but not entered, so the way back tells nothing.
static bool is_goal_shut_in(skt_crawl_search *search) {
    const skt_edited_graph *graph = search->query.graph;
    if (graph->terrain.barred || search->needs_sure_nearest) {
        return false;
    }
    swap_ends(search);
    bool is_shut_in = search_by_hubs(search, VISITS_FROM_GOAL) == SKT_UNREACHABLE;
    swap_ends(search);
    return is_shut_in;
}

typedef struct nearest_node {
    skt_crawl_search *search;
    bool is_reached; // what it has to be, by the last search
    float distance;
} nearest_node;

static bool is_on_side_of_start(const nearest_node *self, uint32_t node) {
    skt_crawl_search *search = self->search;
    const skt_edited_graph *graph = search->query.graph;
    if (self->is_reached) {
        return skt_has_reached(search, node);
    }
    return search->starts.count > 0 && !skt_has_reached(search, node) &&
           skt_component_of(graph->surfaces, node) ==
               skt_component_of(graph->surfaces, search->starts.nodes[0]) &&
           !skt_contact_is_barred(graph, skt_node_contact(graph->surfaces, node));
}

static float consider_node(uint32_t node, float distance, void *user) {
    nearest_node *self = user;
    skt_crawl_search *search = self->search;
    search->query.work++;
    if (distance < self->distance && is_on_side_of_start(self, node)) {
        self->distance = distance;
        search->nearest = skt_vertex_contact(search, node);
    }
    return self->distance;
}

// One end's side has been searched through. Beyond the goal's, the start's is only a good guess.
static void find_nearest(skt_crawl_search *search, bool is_start_searched) {
    const skt_crawl_query *query = &search->query;
    search->has_nearest = true;
    if (!is_start_searched) {
        search->nearest = query->from;
    }
    nearest_node best = {search, is_start_searched,
                         glms_vec3_distance(search->nearest.centre, query->to.centre)};
    skt_each_node_near(query->graph->surfaces, query->to.centre, best.distance, consider_node,
                       &best);
}

static bool list_stops(skt_crawl_search *search) {
    search->stop_count = 0;
    for (uint32_t vertex = skt_goal_vertex(search); vertex != SKT_NO_SURFACE_NODE;) {
        const skt_vertex_mark *mark = &search->vertices[vertex];
        if (vertex < skt_start_vertex(search) && !skt_add_stop(search, vertex, mark->cost)) {
            return false;
        }
        vertex = mark->parent;
    }
    return true;
}

// The last resort, should a link prove not to be as clear as it seemed.
static bool search_everywhere(skt_crawl_search *search) {
    skt_vertex_query whole = {skt_start_vertex(search), skt_goal_vertex(search), SKT_EVERYWHERE,
                              search->query.cheapest};
    skt_forget_ways(search);
    return skt_search_vertices(search, &whole) == SKT_OK &&
           skt_chain_start(&search->query, &search->chain, search->query.from) &&
           skt_lay_way(search, &whole);
}

bool skt_find_detour(skt_crawl_search *search) {
    if (go_round_obstacles(search)) {
        return true;
    }
    skt_status status = search_by_hubs(search, VISITS_FROM_START);
    if (status == SKT_LIMIT) {
        if (is_goal_shut_in(search)) {
            find_nearest(search, false);
            return false;
        }
        status = search_by_hubs(search, 0);
    }
    if (status != SKT_OK) {
        find_nearest(search, true);
        return false;
    }
    return list_stops(search) && (skt_refine_stops(search) || search_everywhere(search));
}
