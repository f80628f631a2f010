#include "space/surface/hub_search.h"

#include "base/prefetch.h"
#include "space/surface/surroundings.h"

enum {
    HUB_WORK = 3
};

// The distance left counts for a little more, which spares the search ways that are about as good.
static const float GREED = 1.04F;

static const float ROUND_AN_EDGE = 0.5F; // a cosine

typedef struct hub_search {
    skt_crawl_search *search;
    uint32_t start, goal;
    bool is_priced; // by more than the kinds of surface
    bool shuns_obstacles;
    float pull; // the least that a metre left is taken to cost
} hub_search;

static inline void reach_hub(const hub_search *self, uint32_t hub, uint32_t parent, float cost) {
    skt_crawl_search *search = self->search;
    skt_vertex_mark *mark = &search->hubs[hub].search;
    if (mark->stamp == search->stamp && (cost >= mark->cost || mark->closed)) {
        return;
    }
    *mark = (skt_vertex_mark){search->stamp, parent, cost, false};
    const skt_graph_part *part = skt_part_with_hub(search->query.graph->surfaces, hub);
    const skt_hub *own = skt_hub_in(part, hub);
    const char *links = (const char *)&part->graph->links[own->first_link];
    SKT_PREFETCH_LINE(links);
    SKT_PREFETCH_LINE(links + SKT_CACHE_LINE);
    SKT_PREFETCH_LINE(links + (size_t)2 * SKT_CACHE_LINE);
    vec3s centre = skt_point_of_part(part, own->centre);
    float left = hub == self->goal ? 0 : glms_vec3_distance(centre, search->query.to.centre);
    search->query.out_of_memory |= !skt_heap_push(&search->open, cost + self->pull * left, hub);
}

// The route does not go by way of the hubs at its ends, so their links are stretched to fit.
static float fit_to_ends(const hub_search *self, uint32_t from, uint32_t to, float cost) {
    const skt_crawl_query *query = &self->search->query;
    vec3s a = skt_hub_centre(query->graph->surfaces, from);
    vec3s b = skt_hub_centre(query->graph->surfaces, to);
    float wanted = glms_vec3_distance(from == self->start ? query->from.centre : a,
                                      to == self->goal ? query->to.centre : b);
    return glm_max(cost + query->cheapest * (wanted - glms_vec3_distance(a, b)), 0);
}

static inline void offer(const hub_search *self, uint32_t from, uint32_t to, float cost) {
    skt_crawl_search *search = self->search;
    if (self->is_priced) {
        cost *= (skt_rate_at_hub(search, from) + skt_rate_at_hub(search, to)) / 2;
    }
    if (from == self->start || to == self->goal) {
        cost = fit_to_ends(self, from, to, cost);
    }
    reach_hub(self, to, from, search->hubs[from].search.cost + cost);
}

// A way of some length lies within an ellipsoid round its two hubs. An end of the route may stand
// by an obstacle, so there only one that is right across the way counts.
static bool may_pass_obstacle(const hub_search *self, uint32_t hub, uint32_t next, float length) {
    skt_crawl_query *query = &self->search->query;
    const skt_nav_edits *edits = &query->graph->edits;
    vec3s from = skt_hub_centre(query->graph->surfaces, hub);
    vec3s to = skt_hub_centre(query->graph->surfaces, next);
    if (hub == self->start || next == self->goal) {
        return skt_are_parted(query, hub == self->start ? query->from.centre : from,
                              next == self->goal ? query->to.centre : to);
    }
    float longest = length + query->graph->sphere.radius;
    query->work += 1 + edits->obstacle_count / SKT_GLANCES_PER_WORK;
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        float near = skt_distance_to_obb(edits->obstacles[i], from);
        if (near < longest && near + skt_distance_to_obb(edits->obstacles[i], to) < longest) {
            return true;
        }
    }
    return false;
}

// Parts that meet bury each other's outer faces, which a link comes to by going round an edge.
static bool may_be_buried(const hub_search *self, const skt_graph_part *part, uint32_t hub,
                          uint32_t next) {
    const skt_surface_node *nodes = part->graph->nodes;
    uint32_t end = skt_hub_in(part, next)->node;
    float cosine =
        glms_vec3_dot(nodes[skt_hub_in(part, hub)->node].contact.normal, nodes[end].contact.normal);
    bool is_buried =
        next != self->goal && skt_mark_of_node(part, part->first_node + end) == SKT_BURIED;
    return skt_surroundings_of(self->search, next) & SKT_NEAR_SEAM &&
           (cosine < ROUND_AN_EDGE || is_buried);
}

static void cross_seams(const hub_search *self, uint32_t hub, bool is_wary) {
    const skt_crawl_query *query = &self->search->query;
    const skt_graph_set *surfaces = query->graph->surfaces;
    float rate = query->costs[skt_node_surface(surfaces, skt_hub_node(surfaces, hub))];
    skt_neighbours beyond = skt_hubs_across_seams(surfaces, hub);
    for (uint32_t next; skt_next_across_seams(&beyond, &next);) {
        float length =
            glms_vec3_distance(skt_hub_centre(surfaces, hub), skt_hub_centre(surfaces, next));
        // How far that way winds is not known.
        if (!is_wary || !may_pass_obstacle(self, hub, next, SKT_HUB_REACH * surfaces->cell)) {
            offer(self, hub, next, rate * length);
        }
    }
}

static void expand(const hub_search *self, uint32_t index) {
    skt_crawl_query *query = &self->search->query;
    const skt_graph_part *part = skt_part_with_hub(query->graph->surfaces, index);
    const skt_hub *hub = skt_hub_in(part, index);
    query->work += HUB_WORK;
    unsigned near = self->shuns_obstacles ? skt_surroundings_of(self->search, index) : 0;
    bool is_wary = near & SKT_NEAR_OBSTACLE;
    vec3s rates = skt_link_rates(query, part->graph);
    vec3s units = glms_vec3_fill(skt_link_unit(part->graph));
    const skt_hub_link *end = &part->graph->links[hub[1].first_link];
    for (const skt_hub_link *link = &part->graph->links[hub->first_link]; link < end; link++) {
        uint32_t next = part->first_hub + link->hub;
        bool is_shunned =
            (is_wary && may_pass_obstacle(self, index, next, skt_link_cost(link, units))) ||
            (near & SKT_NEAR_SEAM && may_be_buried(self, part, index, next));
        if (!is_shunned) {
            offer(self, index, next, skt_link_cost(link, rates));
        }
    }
    if (part->seam_count > 0) {
        cross_seams(self, index, is_wary);
    }
}

static bool list_stops(const hub_search *self) {
    skt_crawl_search *search = self->search;
    search->stop_count = 0;
    for (uint32_t hub = self->goal; hub != SKT_NO_SURFACE_NODE;) {
        const skt_vertex_mark *mark = &search->hubs[hub].search;
        if (!skt_add_stop(search, skt_hub_node(search->query.graph->surfaces, hub), mark->cost)) {
            return false;
        }
        hub = mark->parent;
    }
    return true;
}

skt_status skt_search_hubs(skt_crawl_search *search, bool shuns_obstacles, uint32_t most_visits) {
    const skt_edited_graph *graph = search->query.graph;
    hub_search self = {
        .search = search,
        .start = skt_hub_with(graph->surfaces, search->ends[0]),
        .goal = skt_hub_with(graph->surfaces, search->ends[1]),
        .is_priced = skt_is_priced(graph) || graph->surfaces->part_count > 1,
        .shuns_obstacles = shuns_obstacles,
        .pull = GREED * search->query.cheapest,
    };
    skt_forget_ways(search);
    reach_hub(&self, self.start, SKT_NO_SURFACE_NODE, 0);
    for (uint32_t visits = 0; search->open.count > 0;) {
        uint32_t hub = skt_heap_pop(&search->open);
        if (hub == self.goal) {
            return list_stops(&self) ? SKT_OK : SKT_NO_MEMORY;
        }
        if (search->hubs[hub].search.closed) {
            continue;
        }
        if (++visits == most_visits) {
            return SKT_LIMIT;
        }
        search->hubs[hub].search.closed = true;
        expand(&self, hub);
    }
    return SKT_UNREACHABLE;
}
