#include "space/surface/hub_search.h"

#include "space/surface/surroundings.h"

enum {
    HUB_WORK = 3
};

// The distance left counts for a little more, which spares the search ways that are about as good.
static const float GREED = 1.04F;

typedef struct hub_search {
    skt_crawl_search *search;
    uint32_t start, goal;
    bool is_priced; // by more than the kinds of surface
    float pull;     // the least that a metre left is taken to cost
} hub_search;

static inline void reach_hub(const hub_search *self, uint32_t hub, uint32_t parent, float cost) {
    skt_crawl_search *search = self->search;
    skt_vertex_mark *mark = &search->hubs[hub].search;
    if (mark->stamp == search->stamp && (cost >= mark->cost || mark->closed)) {
        return;
    }
    *mark = (skt_vertex_mark){search->stamp, parent, cost, false};
    vec3s centre = skt_hub_centre(search->query.graph->surfaces, hub);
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

static void expand(const hub_search *self, uint32_t index) {
    skt_crawl_query *query = &self->search->query;
    const skt_graph_set *surfaces = query->graph->surfaces;
    const skt_graph_part *part = skt_part_with_hub(surfaces, index);
    const skt_hub *hub = skt_hub_in(part, index);
    query->work += HUB_WORK;
    vec3s rates = skt_link_rates(query, part->graph);
    const skt_hub_link *end = &part->graph->links[hub[1].first_link];
    for (const skt_hub_link *link = &part->graph->links[hub->first_link]; link < end; link++) {
        offer(self, index, part->first_hub + link->hub, skt_link_cost(link, rates));
    }
    if (part->seam_count == 0) {
        return;
    }
    float rate = query->costs[part->graph->nodes[hub->node].surface];
    skt_neighbours beyond = skt_hubs_across_seams(surfaces, index);
    for (uint32_t next; skt_next_across_seams(&beyond, &next);) {
        offer(self, index, next,
              rate * glms_vec3_distance(skt_hub_centre(surfaces, index),
                                        skt_hub_centre(surfaces, next)));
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

bool skt_search_hubs(skt_crawl_search *search, uint32_t start, uint32_t goal) {
    const skt_edited_graph *graph = search->query.graph;
    hub_search self = {
        .search = search,
        .start = skt_hub_with(graph->surfaces, start),
        .goal = skt_hub_with(graph->surfaces, goal),
        .is_priced = skt_is_priced(graph) || graph->surfaces->part_count > 1,
        .pull = GREED * search->query.cheapest,
    };
    skt_forget_ways(search);
    reach_hub(&self, self.start, SKT_NO_SURFACE_NODE, 0);
    while (search->open.count > 0) {
        uint32_t hub = skt_heap_pop(&search->open);
        if (hub == self.goal) {
            return list_stops(&self);
        }
        if (!search->hubs[hub].search.closed) {
            search->hubs[hub].search.closed = true;
            expand(&self, hub);
        }
    }
    return false;
}
