#include "space/surface/vertex_search.h"

#include "space/surface/surroundings.h"

enum {
    VERTEX_WORK = 3,
    NEAR_WORK = 20,
    MOST_NEAR_NODES = 16
};

// A route keeps a little in from dearer surfaces, for along a crease a body is on both at once.
static const float BORDER_SURCHARGE = 1.5F;
static const float SAME_FACING = 0.99F; // a cosine

typedef struct vertex_search {
    skt_crawl_search *search;
    skt_vertex_query query;
    vec3s target;
} vertex_search;

static bool improves(const skt_crawl_search *search, uint32_t vertex, float cost) {
    const skt_vertex_mark *mark = &search->vertices[vertex];
    return mark->stamp != search->stamp || (!mark->closed && cost < mark->cost);
}

static void reach_vertex(const vertex_search *self, uint32_t vertex, uint32_t parent, float price) {
    skt_crawl_search *search = self->search;
    float cost = search->vertices[parent].cost + price;
    if (cost == INFINITY || !improves(search, vertex, cost)) {
        return;
    }
    search->vertices[vertex] = (skt_vertex_mark){search->stamp, parent, cost, false};
    float left = glms_vec3_distance(skt_vertex_contact(search, vertex).centre, self->target);
    search->query.out_of_memory |=
        !skt_heap_push(&search->open, cost + self->query.pull * left, vertex);
}

static bool extend(skt_crawl_search *search, skt_chain *chain, uint32_t from, uint32_t to) {
    if (from < skt_start_vertex(search) && to < skt_start_vertex(search)) {
        return skt_chain_follow(&search->query, chain, from, to);
    }
    return skt_chain_walk(&search->query, chain, skt_vertex_contact(search, to), INFINITY);
}

static void try_walk(const vertex_search *self, uint32_t from, uint32_t to) {
    skt_crawl_search *search = self->search;
    skt_crawl_query *query = &search->query;
    skt_chain *chain = &search->spare;
    skt_surface_contact start = skt_vertex_contact(search, from);
    vec3s end = skt_vertex_contact(search, to).centre;
    float least =
        search->vertices[from].cost + query->cheapest * glms_vec3_distance(start.centre, end);
    if (improves(search, to, least) && skt_query_clears_obstacles(query, end) &&
        !skt_are_parted(query, start.centre, end) && skt_chain_start(query, chain, start) &&
        extend(search, chain, from, to)) {
        query->work++;
        reach_vertex(self, to, from, (float)chain->points[chain->count - 1].cost);
    }
}

static void climb_obstacles(const vertex_search *self, uint32_t vertex) {
    skt_crawl_search *search = self->search;
    const skt_edited_graph *graph = search->query.graph;
    vec3s centre = skt_vertex_contact(search, vertex).centre;
    float reach = skt_cover_reach(graph);
    for (uint32_t i = 0; i < graph->edits.obstacle_count; i++) {
        if (skt_distance_to_obb(graph->edits.obstacles[i], centre) > reach) {
            continue;
        }
        skt_obstacle_cover cover = skt_cover_obstacle(search, i);
        search->query.work += (cover.end - cover.first) / SKT_GLANCES_PER_WORK;
        for (uint32_t next = cover.first; next < cover.end; next++) {
            if (glms_vec3_distance2(skt_vertex_contact(search, next).centre, centre) <=
                reach * reach) {
                try_walk(self, vertex, next);
            }
        }
    }
}

static float surcharge_at(const skt_crawl_query *query, const skt_surfaces *surfaces,
                          const skt_surface_node *node) {
    const float *costs = query->costs;
    float own = costs[node->surface];
    if (own >= query->dearest) {
        return 1;
    }
    for (uint32_t i = node->first_neighbour; i < node[1].first_neighbour; i++) {
        if (costs[surfaces->nodes[surfaces->neighbours[i]].surface] > own) {
            return BORDER_SURCHARGE;
        }
    }
    return 1;
}

static bool on_one_plane(const skt_surface_node *a, const skt_surface_node *b) {
    return a->surface == b->surface &&
           glms_vec3_dot(a->contact.normal, b->contact.normal) > SAME_FACING;
}

// Two edges on one plane count as the line that smoothing will make of them. Otherwise routes that
// run along the grid would seem shorter than others by up to a twelfth.
static float price_edge(const skt_crawl_search *search, const skt_graph_part *part, uint32_t vertex,
                        const skt_surface_node *next, float surcharge) {
    const skt_surface_node *node = skt_node_in(part, vertex);
    const float *costs = search->query.costs;
    float rate = surcharge * (costs[node->surface] + costs[next->surface]) / 2;
    const skt_edited_graph *graph = search->query.graph;
    if (graph->exposure) {
        skt_surface_contact there = skt_contact_of_part(part, next->contact);
        rate *= skt_exposure_at(graph->exposure, skt_feet_of(there, graph->sphere.radius),
                                there.normal);
    }
    float length = glms_vec3_distance(node->contact.centre, next->contact.centre);
    const skt_vertex_mark *mark = &search->vertices[vertex];
    if (mark->parent - part->first_node >= part->graph->node_count || !on_one_plane(node, next) ||
        !on_one_plane(node, skt_node_in(part, mark->parent))) {
        return rate * length;
    }
    float line =
        glms_vec3_distance(skt_node_in(part, mark->parent)->contact.centre, next->contact.centre);
    float paid = mark->cost - search->vertices[mark->parent].cost;
    return glm_clamp(rate * line - paid, rate * length / 2, rate * length);
}

static bool is_worth_reaching(const vertex_search *self, const skt_graph_part *part,
                              uint32_t node) {
    const skt_crawl_search *search = self->search;
    return improves(search, node, 0) &&
           (self->query.scope != SKT_IN_CORRIDOR ||
            search->hubs[part->first_hub + skt_node_in(part, node)->hub].corridor ==
                search->stamp) &&
           (part->seam_count == 0 || skt_mark_of_node(part, node) != SKT_BURIED);
}

// `gap` is from the first node to the nearest one. An edge on a plane keeps to its line.
static bool may_meet_obstacle(const skt_crawl_query *query, const skt_surface_node *node,
                              const skt_surface_node *next, float gap) {
    float length = glms_vec3_distance(node->contact.centre, next->contact.centre);
    return !on_one_plane(node, next) || gap < length + query->graph->sphere.radius;
}

static void follow_edges(const vertex_search *self, uint32_t vertex, unsigned surroundings) {
    skt_crawl_search *search = self->search;
    skt_crawl_query *query = &search->query;
    const skt_graph_set *surfaces = query->graph->surfaces;
    skt_neighbours neighbours = skt_node_neighbours(surfaces, vertex);
    const skt_graph_part *part = neighbours.part;
    const skt_surface_node *node = skt_node_in(part, vertex);
    vec3s centre = skt_point_of_part(part, node->contact.centre);
    float surcharge = surcharge_at(query, part->graph, node);
    float gap =
        surroundings & SKT_NEAR_OBSTACLE ? skt_distance_to_obstacles(query, centre) : INFINITY;
    bool is_by_obstacle = gap <= skt_cover_reach(query->graph);
    bool must_walk =
        (surroundings & SKT_NEAR_PRICE && skt_is_near_price(query, centre)) ||
        (surroundings & SKT_NEAR_SEAM && skt_mark_of_node(part, vertex) != SKT_UNMARKED);
    for (uint32_t next; skt_next_neighbour(&neighbours, &next);) {
        bool is_own = next - part->first_node < part->graph->node_count;
        if (!is_worth_reaching(self, is_own ? part : skt_part_with_node(surfaces, next), next)) {
            continue;
        }
        if (must_walk || !is_own ||
            (is_by_obstacle && may_meet_obstacle(query, node, skt_node_in(part, next), gap))) {
            try_walk(self, vertex, next);
        } else {
            reach_vertex(self, next, vertex,
                         price_edge(search, part, vertex, skt_node_in(part, next), surcharge));
        }
    }
    if (is_by_obstacle) {
        climb_obstacles(self, vertex);
    }
}

// Where nothing divides a hub, all its nodes lead to it, and it to the goal if one of them does.
static void follow_links(const vertex_search *self, uint32_t vertex, uint32_t index) {
    skt_crawl_search *search = self->search;
    const skt_crawl_query *query = &search->query;
    const skt_graph_set *surfaces = query->graph->surfaces;
    const skt_graph_part *part = skt_part_with_hub(surfaces, index);
    const skt_hub *hub = skt_hub_in(part, index);
    const skt_surface_node *node = skt_node_in(part, vertex);
    bool is_priced = skt_is_priced(query->graph);
    float rate = is_priced ? skt_rate_at_hub(search, index) : 1;
    float rate_here = rate * query->costs[node->surface];
    if (vertex != part->first_node + hub->node) {
        reach_vertex(self, part->first_node + hub->node, vertex,
                     rate_here * glms_vec3_distance(node->contact.centre, hub->centre));
        return;
    }
    for (uint32_t i = hub->first_link; i < hub[1].first_link; i++) {
        const skt_hub_link *link = &part->graph->links[i];
        float mean =
            is_priced ? (rate + skt_rate_at_hub(search, part->first_hub + link->hub)) / 2 : 1;
        reach_vertex(self, part->first_node + part->graph->hubs[link->hub].node, vertex,
                     mean * skt_link_cost(link, skt_link_rates(query, part->graph)));
    }
    float left = glms_vec3_distance(skt_point_of_part(part, hub->centre), self->target);
    for (uint32_t i = 0; left < 2 * SKT_HUB_REACH * surfaces->cell && i < search->goals.count;
         i++) {
        uint32_t last = search->goals.nodes[i];
        if (skt_hub_with(surfaces, last) == index) {
            reach_vertex(self, last, vertex,
                         rate_here * glms_vec3_distance(hub->centre,
                                                        skt_node_in(part, last)->contact.centre));
        }
    }
}

static void expand_node(const vertex_search *self, uint32_t vertex) {
    skt_crawl_search *search = self->search;
    uint32_t hub = skt_hub_with(search->query.graph->surfaces, vertex);
    unsigned surroundings = skt_surroundings_of(search, hub);
    if (self->query.scope == SKT_BY_HUBS && !(surroundings & SKT_DIVIDING)) {
        follow_links(self, vertex, hub);
    } else {
        follow_edges(self, vertex, surroundings);
    }
    for (uint32_t i = 0; self->query.to == skt_goal_vertex(search) && i < search->goals.count;
         i++) {
        if (search->goals.nodes[i] == vertex) {
            reach_vertex(self, skt_goal_vertex(search), vertex, search->goals.costs[i]);
        }
    }
}

static void expand_extra(const vertex_search *self, uint32_t vertex) {
    skt_crawl_search *search = self->search;
    const skt_edited_graph *graph = search->query.graph;
    vec3s centre = skt_vertex_contact(search, vertex).centre;
    float reach = skt_cover_reach(graph);
    if (vertex == skt_start_vertex(search)) {
        for (uint32_t i = 0; i < search->starts.count; i++) {
            reach_vertex(self, search->starts.nodes[i], vertex, search->starts.costs[i]);
        }
    } else {
        uint32_t nodes[MOST_NEAR_NODES];
        uint32_t count =
            skt_surface_nodes_near(graph->surfaces, centre, reach, nodes, MOST_NEAR_NODES);
        search->query.work += NEAR_WORK;
        for (uint32_t i = 0; i < count; i++) {
            try_walk(self, vertex, nodes[i]);
        }
    }
    if (self->query.to == skt_goal_vertex(search) &&
        glms_vec3_distance(centre, self->target) <= 2 * reach) {
        float price = skt_price_walk(search, skt_vertex_contact(search, vertex), search->query.to);
        reach_vertex(self, skt_goal_vertex(search), vertex, price);
    }
    climb_obstacles(self, vertex);
}

bool skt_lay_way(skt_crawl_search *search, const skt_vertex_query *query) {
    // Turns the parents round, so that each vertex names the next.
    uint32_t next = SKT_NO_SURFACE_NODE;
    for (uint32_t vertex = query->to; vertex != SKT_NO_SURFACE_NODE;) {
        uint32_t parent = search->vertices[vertex].parent;
        search->vertices[vertex].parent = next;
        next = vertex;
        vertex = parent;
    }
    bool laid = true;
    for (uint32_t vertex = query->from; laid && vertex != query->to; vertex = next) {
        next = search->vertices[vertex].parent;
        laid = extend(search, &search->chain, vertex, next);
    }
    return laid;
}

bool skt_has_reached(skt_crawl_search *search, uint32_t node) {
    const skt_graph_set *surfaces = search->query.graph->surfaces;
    uint32_t hub = skt_hub_with(surfaces, node);
    bool is_divided = skt_surroundings_of(search, hub) & SKT_DIVIDING;
    return search->vertices[is_divided ? node : skt_hub_node(surfaces, hub)].stamp == search->stamp;
}

static void note_if_nearest(skt_crawl_search *search, skt_surface_contact contact) {
    vec3s goal = search->query.to.centre;
    if (glms_vec3_distance2(contact.centre, goal) <
        glms_vec3_distance2(search->nearest.centre, goal)) {
        search->nearest = contact;
    }
}

skt_status skt_search_vertices(skt_crawl_search *search, const skt_vertex_query *query) {
    vertex_search self = {search, *query, skt_vertex_contact(search, query->to).centre};
    search->nearest = search->query.from;
    search->vertices[query->from] = (skt_vertex_mark){search->stamp, SKT_NO_SURFACE_NODE, 0, false};
    search->query.out_of_memory |= !skt_heap_push(&search->open, 0, query->from);
    uint32_t visits = 0;
    while (search->open.count > 0 && !search->query.out_of_memory) {
        uint32_t vertex = skt_heap_pop(&search->open);
        if (vertex == query->to) {
            return SKT_OK;
        }
        if (search->vertices[vertex].closed) {
            continue;
        }
        if (++visits == query->most_visits) {
            return SKT_LIMIT;
        }
        search->vertices[vertex].closed = true;
        search->query.work += VERTEX_WORK;
        if (query->scope != SKT_IN_CORRIDOR) {
            note_if_nearest(search, skt_vertex_contact(search, vertex));
        }
        if (vertex < skt_start_vertex(search)) {
            expand_node(&self, vertex);
        } else {
            expand_extra(&self, vertex);
        }
    }
    return SKT_UNREACHABLE;
}
