// The fine search, from vertex to vertex. An edge near an obstacle, an area or terrain is walked to
// price it.
#include "space/surface/search.h"

enum {
    VERTEX_WORK = 3,
    NEAR_WORK = 20,
    MOST_NEAR_NODES = 16
};

// In cells: how far from a node a walk along one of its edges can stray.
static const float EDGE_SPAN = 3;

// A route keeps a little in from dearer surfaces, for along a crease a body is on both at once.
static const float BORDER_SURCHARGE = 1.5F;
static const float SAME_FACING = 0.99F; // a cosine

static uint32_t start_of(const skt_crawl_search *search) {
    return search->query.graph->surfaces->node_count;
}

static uint32_t goal_of(const skt_crawl_search *search) {
    return start_of(search) + 1;
}

static skt_surface_contact contact_of(const skt_crawl_search *search, uint32_t vertex) {
    if (vertex >= start_of(search)) {
        return search->extras[vertex - start_of(search)];
    }
    return skt_query_contact(&search->query,
                             skt_node_contact(search->query.graph->surfaces, vertex));
}

static bool near_edits(skt_crawl_query *query, skt_box box) {
    const skt_nav_edits *edits = &query->graph->edits;
    const skt_graph_set *surfaces = query->graph->surfaces;
    float margin = EDGE_SPAN * surfaces->cell + SKT_AREA_MARGIN * surfaces->sphere.radius;
    box = skt_box_grown(box, margin);
    query->work += (edits->obstacle_count + edits->area_count) / SKT_GLANCES_PER_WORK;
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        if (skt_boxes_touch(box, skt_obb_bounds(edits->obstacles[i]))) {
            return true;
        }
    }
    for (uint32_t i = 0; i < edits->area_count; i++) {
        if (skt_boxes_touch(box, edits->areas[i].box)) {
            return true;
        }
    }
    return skt_crawl_terrain_touches(&query->graph->terrain, box);
}

static bool is_disturbed(skt_crawl_search *search, const skt_graph_part *part,
                         const skt_surface_node *node) {
    const skt_edited_graph *graph = search->query.graph;
    if (graph->edits.obstacle_count + graph->edits.area_count == 0 && !graph->terrain.priced) {
        return false;
    }
    skt_box spot = {node->contact.centre, node->contact.centre};
    skt_patch_mark *mark = &search->patches[part->first_patch + node->patch];
    if (mark->edits_known != search->stamp) {
        const skt_patch *patch = &part->graph->patches[node->patch];
        skt_box bounds = spot;
        for (uint32_t i = patch->first_node; i < patch[1].first_node; i++) {
            vec3s centre = part->graph->nodes[i].contact.centre;
            bounds = skt_box_join(bounds, (skt_box){centre, centre});
        }
        mark->edits_known = search->stamp;
        mark->near_edits = near_edits(&search->query, skt_posed_box(part->pose, bounds));
    }
    return mark->near_edits && near_edits(&search->query, skt_posed_box(part->pose, spot));
}

static bool improves(const skt_crawl_search *search, uint32_t vertex, float cost) {
    const skt_vertex_mark *mark = &search->vertices[vertex];
    return mark->stamp != search->stamp || (!mark->closed && cost < mark->cost);
}

static void reach_vertex(skt_crawl_search *search, uint32_t vertex, uint32_t parent, float price) {
    float cost = search->vertices[parent].cost + price;
    if (cost == INFINITY || !improves(search, vertex, cost)) {
        return;
    }
    skt_crawl_query *query = &search->query;
    search->vertices[vertex] = (skt_vertex_mark){search->stamp, parent, cost, false};
    float left = glms_vec3_distance(contact_of(search, vertex).centre, query->to.centre);
    if (!skt_heap_push(&search->open, cost + query->cheapest * left, vertex)) {
        query->out_of_memory = true;
    }
}

static bool extend(skt_crawl_search *search, skt_chain *chain, uint32_t from, uint32_t to) {
    if (from < start_of(search) && to < start_of(search)) {
        return skt_chain_follow(&search->query, chain, from, to);
    }
    return skt_chain_walk(&search->query, chain, contact_of(search, to), INFINITY);
}

static void try_walk(skt_crawl_search *search, uint32_t from, uint32_t to) {
    skt_crawl_query *query = &search->query;
    skt_chain *chain = &search->spare;
    skt_surface_contact start = contact_of(search, from);
    vec3s end = contact_of(search, to).centre;
    float least =
        search->vertices[from].cost + query->cheapest * glms_vec3_distance(start.centre, end);
    if (improves(search, to, least) && skt_query_clears_obstacles(query, end) &&
        skt_chain_start(query, chain, start) && extend(search, chain, from, to)) {
        query->work++;
        reach_vertex(search, to, from, (float)chain->points[chain->count - 1].cost);
    }
}

static void climb_obstacles(skt_crawl_search *search, uint32_t vertex) {
    const skt_edited_graph *graph = search->query.graph;
    vec3s centre = contact_of(search, vertex).centre;
    float reach = skt_cover_reach(graph);
    for (uint32_t i = 0; i < graph->edits.obstacle_count; i++) {
        if (skt_distance_to_obb(graph->edits.obstacles[i], centre) > reach) {
            continue;
        }
        skt_obstacle_cover cover = skt_cover_obstacle(search, i);
        search->query.work += (cover.end - cover.first) / SKT_GLANCES_PER_WORK;
        for (uint32_t next = cover.first; next < cover.end; next++) {
            if (glms_vec3_distance2(contact_of(search, next).centre, centre) <= reach * reach) {
                try_walk(search, vertex, next);
            }
        }
    }
}

static float surcharge_at(const skt_crawl_query *query, const skt_surfaces *surfaces,
                          const skt_surface_node *node) {
    const float *costs = query->costs;
    float own = costs[node->surface];
    if (own >= glm_max(costs[SKT_SURFACE_FLOOR],
                       glm_max(costs[SKT_SURFACE_WALL], costs[SKT_SURFACE_CEILING]))) {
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

static bool is_worth_reaching(const skt_crawl_search *search, const skt_graph_part *part,
                              uint32_t node, bool in_corridor) {
    uint32_t patch = part->first_patch + skt_node_in(part, node)->patch;
    return improves(search, node, 0) &&
           (!in_corridor || search->patches[patch].corridor == search->stamp) &&
           (part->seam_count == 0 || skt_mark_of_node(part, node) != SKT_BURIED);
}

static void expand_node(skt_crawl_search *search, uint32_t vertex, bool in_corridor) {
    const skt_graph_set *surfaces = search->query.graph->surfaces;
    skt_neighbours neighbours = skt_node_neighbours(surfaces, vertex);
    const skt_graph_part *part = neighbours.part;
    const skt_surface_node *node = skt_node_in(part, vertex);
    float surcharge = surcharge_at(&search->query, part->graph, node);
    bool disturbed = is_disturbed(search, part, node);
    bool is_by_a_seam = part->seam_count > 0 && skt_mark_of_node(part, vertex) != SKT_UNMARKED;
    for (uint32_t next; skt_next_neighbour(&neighbours, &next);) {
        bool is_own = next - part->first_node < part->graph->node_count;
        if (!is_worth_reaching(search, is_own ? part : skt_part_with_node(surfaces, next), next,
                               in_corridor)) {
            continue;
        }
        if (disturbed || is_by_a_seam || !is_own) {
            try_walk(search, vertex, next);
        } else {
            reach_vertex(search, next, vertex,
                         price_edge(search, part, vertex, skt_node_in(part, next), surcharge));
        }
    }
    for (uint32_t i = 0; i < search->goals.count; i++) {
        if (search->goals.nodes[i] == vertex) {
            reach_vertex(search, goal_of(search), vertex, search->goals.costs[i]);
        }
    }
    if (disturbed) {
        climb_obstacles(search, vertex);
    }
}

static void expand_extra(skt_crawl_search *search, uint32_t vertex) {
    const skt_edited_graph *graph = search->query.graph;
    vec3s centre = contact_of(search, vertex).centre;
    float reach = skt_cover_reach(graph);
    if (vertex == start_of(search)) {
        for (uint32_t i = 0; i < search->starts.count; i++) {
            reach_vertex(search, search->starts.nodes[i], vertex, search->starts.costs[i]);
        }
    } else {
        uint32_t nodes[MOST_NEAR_NODES];
        uint32_t count =
            skt_surface_nodes_near(graph->surfaces, centre, reach, nodes, MOST_NEAR_NODES);
        search->query.work += NEAR_WORK;
        for (uint32_t i = 0; i < count; i++) {
            try_walk(search, vertex, nodes[i]);
        }
    }
    if (glms_vec3_distance(centre, search->query.to.centre) <= 2 * reach) {
        float price = skt_price_walk(search, contact_of(search, vertex), search->query.to);
        reach_vertex(search, goal_of(search), vertex, price);
    }
    climb_obstacles(search, vertex);
}

static bool lay_chain(skt_crawl_search *search) {
    // Turns the parents round, so that each vertex names the next.
    uint32_t next = SKT_NO_SURFACE_NODE;
    for (uint32_t vertex = goal_of(search); vertex != SKT_NO_SURFACE_NODE;) {
        uint32_t parent = search->vertices[vertex].parent;
        search->vertices[vertex].parent = next;
        next = vertex;
        vertex = parent;
    }
    bool laid = skt_chain_start(&search->query, &search->chain, search->query.from);
    for (uint32_t vertex = start_of(search); laid && vertex != goal_of(search); vertex = next) {
        next = search->vertices[vertex].parent;
        laid = extend(search, &search->chain, vertex, next);
    }
    return laid;
}

static void note_if_nearest(skt_crawl_search *search, skt_surface_contact contact) {
    vec3s goal = search->query.to.centre;
    if (glms_vec3_distance2(contact.centre, goal) <
        glms_vec3_distance2(search->nearest.centre, goal)) {
        search->nearest = contact;
    }
}

bool skt_search_vertices(skt_crawl_search *search, bool in_corridor) {
    search->open.count = 0;
    search->vertices[start_of(search)] =
        (skt_vertex_mark){search->stamp, SKT_NO_SURFACE_NODE, 0, true};
    expand_extra(search, start_of(search));
    while (search->open.count > 0 && !search->query.out_of_memory) {
        uint32_t vertex = skt_heap_pop(&search->open);
        if (vertex == goal_of(search)) {
            return lay_chain(search);
        }
        if (search->vertices[vertex].closed) {
            continue;
        }
        search->vertices[vertex].closed = true;
        search->query.work += VERTEX_WORK;
        if (!in_corridor) {
            note_if_nearest(search, contact_of(search, vertex));
        }
        if (vertex < start_of(search)) {
            expand_node(search, vertex, in_corridor);
        } else {
            expand_extra(search, vertex);
        }
    }
    return false;
}
