// The fine search, from stop to stop. An edge near an obstacle or an area is walked to price it.
#include "space/surface/search.h"

enum {
    STOP_WORK = 3,
    NEAR_WORK = 20,
    MOST_NEAR_NODES = 16
};

// In cells: how far from a node a walk along one of its edges can stray.
static const float EDGE_SPAN = 3;

// A route keeps a little in from dearer surfaces, for along a crease a body is on both at once.
static const float BORDER_SURCHARGE = 1.5F;
static const float SAME_FACING = 0.99F; // a cosine

static uint32_t start_of(const skt_crawl_search *search) {
    return search->trip.view->surfaces->node_count;
}

static uint32_t goal_of(const skt_crawl_search *search) {
    return start_of(search) + 1;
}

static skt_surface_contact contact_of(const skt_crawl_search *search, uint32_t stop) {
    if (stop >= start_of(search)) {
        return search->extras[stop - start_of(search)];
    }
    return skt_trip_contact(&search->trip, search->trip.view->surfaces->nodes[stop].contact);
}

static bool near_edits(skt_crawl_trip *trip, skt_box box) {
    const skt_nav_edits *edits = &trip->view->edits;
    const skt_surfaces *surfaces = trip->view->surfaces;
    float margin = EDGE_SPAN * surfaces->cell + SKT_AREA_MARGIN * surfaces->space.radius;
    box = skt_box_grown(box, margin);
    trip->work += (edits->obstacle_count + edits->area_count) / SKT_GLANCES_PER_WORK;
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        if (skt_boxes_touch(box, edits->obstacles[i])) {
            return true;
        }
    }
    for (uint32_t i = 0; i < edits->area_count; i++) {
        if (skt_boxes_touch(box, edits->areas[i].box)) {
            return true;
        }
    }
    return false;
}

static bool is_disturbed(skt_crawl_search *search, const skt_surface_node *node) {
    const skt_crawl_view *view = search->trip.view;
    if (view->edits.obstacle_count + view->edits.area_count == 0) {
        return false;
    }
    skt_box spot = {node->contact.centre, node->contact.centre};
    skt_patch_mark *mark = &search->patches[node->patch];
    if (mark->edits_known != search->stamp) {
        const skt_patch *patch = &view->surfaces->patches[node->patch];
        skt_box bounds = spot;
        for (uint32_t i = patch->first_node; i < patch[1].first_node; i++) {
            vec3s centre = view->surfaces->nodes[i].contact.centre;
            bounds = skt_box_join(bounds, (skt_box){centre, centre});
        }
        mark->edits_known = search->stamp;
        mark->near_edits = near_edits(&search->trip, bounds);
    }
    return mark->near_edits && near_edits(&search->trip, spot);
}

static bool improves(const skt_crawl_search *search, uint32_t stop, float cost) {
    const skt_stop_mark *mark = &search->stops[stop];
    return mark->stamp != search->stamp || (!mark->closed && cost < mark->cost);
}

static void reach_stop(skt_crawl_search *search, uint32_t stop, uint32_t parent, float price) {
    float cost = search->stops[parent].cost + price;
    if (cost == INFINITY || !improves(search, stop, cost)) {
        return;
    }
    skt_crawl_trip *trip = &search->trip;
    search->stops[stop] = (skt_stop_mark){search->stamp, parent, cost, false};
    float left = glms_vec3_distance(contact_of(search, stop).centre, trip->to.centre);
    if (!skt_heap_push(&search->open, cost + trip->cheapest * left, stop)) {
        trip->out_of_memory = true;
    }
}

static bool extend(skt_crawl_search *search, skt_chain *chain, uint32_t from, uint32_t to) {
    if (from < start_of(search) && to < start_of(search)) {
        return skt_chain_follow(&search->trip, chain, from, to);
    }
    return skt_chain_walk(&search->trip, chain, contact_of(search, to), INFINITY);
}

static void try_walk(skt_crawl_search *search, uint32_t from, uint32_t to) {
    skt_crawl_trip *trip = &search->trip;
    skt_chain *chain = &search->spare;
    skt_surface_contact start = contact_of(search, from);
    vec3s end = contact_of(search, to).centre;
    float least = search->stops[from].cost + trip->cheapest * glms_vec3_distance(start.centre, end);
    if (improves(search, to, least) && skt_trip_clears_obstacles(trip, end) &&
        skt_chain_start(trip, chain, start) && extend(search, chain, from, to)) {
        trip->work++;
        reach_stop(search, to, from, (float)chain->holds[chain->count - 1].cost);
    }
}

static void climb_obstacles(skt_crawl_search *search, uint32_t stop) {
    const skt_crawl_view *view = search->trip.view;
    vec3s centre = contact_of(search, stop).centre;
    float reach = skt_skin_reach(view);
    for (uint32_t i = 0; i < view->edits.obstacle_count; i++) {
        if (skt_distance_to_box(view->edits.obstacles[i], centre) > reach) {
            continue;
        }
        skt_skin skin = skt_skin_of(search, i);
        search->trip.work += (skin.end - skin.first) / SKT_GLANCES_PER_WORK;
        for (uint32_t next = skin.first; next < skin.end; next++) {
            if (glms_vec3_distance2(contact_of(search, next).centre, centre) <= reach * reach) {
                try_walk(search, stop, next);
            }
        }
    }
}

static float surcharge_at(const skt_crawl_trip *trip, const skt_surface_node *node) {
    const skt_surfaces *surfaces = trip->view->surfaces;
    const float *costs = trip->costs;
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
static float price_edge(const skt_crawl_search *search, uint32_t stop, const skt_surface_node *next,
                        float surcharge) {
    const skt_surface_node *nodes = search->trip.view->surfaces->nodes;
    const skt_surface_node *node = &nodes[stop];
    const float *costs = search->trip.costs;
    float rate = surcharge * (costs[node->surface] + costs[next->surface]) / 2;
    float length = glms_vec3_distance(node->contact.centre, next->contact.centre);
    const skt_stop_mark *mark = &search->stops[stop];
    if (mark->parent >= start_of(search) || !on_one_plane(node, next) ||
        !on_one_plane(node, &nodes[mark->parent])) {
        return rate * length;
    }
    float line = glms_vec3_distance(nodes[mark->parent].contact.centre, next->contact.centre);
    float paid = mark->cost - search->stops[mark->parent].cost;
    return glm_clamp(rate * line - paid, rate * length / 2, rate * length);
}

static void expand_node(skt_crawl_search *search, uint32_t stop, bool in_corridor) {
    const skt_surfaces *surfaces = search->trip.view->surfaces;
    const skt_surface_node *node = &surfaces->nodes[stop];
    float surcharge = surcharge_at(&search->trip, node);
    bool disturbed = is_disturbed(search, node);
    for (uint32_t i = node->first_neighbour; i < node[1].first_neighbour; i++) {
        uint32_t index = surfaces->neighbours[i];
        const skt_surface_node *next = &surfaces->nodes[index];
        if (!improves(search, index, 0) ||
            (in_corridor && search->patches[next->patch].corridor != search->stamp)) {
            continue;
        }
        if (disturbed) {
            try_walk(search, stop, index);
        } else {
            reach_stop(search, index, stop, price_edge(search, stop, next, surcharge));
        }
    }
    for (uint32_t i = 0; i < search->goals.count; i++) {
        if (search->goals.nodes[i] == stop) {
            reach_stop(search, goal_of(search), stop, search->goals.costs[i]);
        }
    }
    if (disturbed) {
        climb_obstacles(search, stop);
    }
}

static void expand_extra(skt_crawl_search *search, uint32_t stop) {
    const skt_crawl_view *view = search->trip.view;
    vec3s centre = contact_of(search, stop).centre;
    float reach = skt_skin_reach(view);
    if (stop == start_of(search)) {
        for (uint32_t i = 0; i < search->starts.count; i++) {
            reach_stop(search, search->starts.nodes[i], stop, search->starts.costs[i]);
        }
    } else {
        uint32_t nodes[MOST_NEAR_NODES];
        uint32_t count =
            skt_surface_nodes_near(view->surfaces, centre, reach, nodes, MOST_NEAR_NODES);
        search->trip.work += NEAR_WORK;
        for (uint32_t i = 0; i < count; i++) {
            try_walk(search, stop, nodes[i]);
        }
    }
    if (glms_vec3_distance(centre, search->trip.to.centre) <= 2 * reach) {
        float price = skt_price_walk(search, contact_of(search, stop), search->trip.to);
        reach_stop(search, goal_of(search), stop, price);
    }
    climb_obstacles(search, stop);
}

static bool lay_chain(skt_crawl_search *search) {
    // Turns the parents round, so that each stop names the next.
    uint32_t next = SKT_NO_SURFACE_NODE;
    for (uint32_t stop = goal_of(search); stop != SKT_NO_SURFACE_NODE;) {
        uint32_t parent = search->stops[stop].parent;
        search->stops[stop].parent = next;
        next = stop;
        stop = parent;
    }
    bool laid = skt_chain_start(&search->trip, &search->chain, search->trip.from);
    for (uint32_t stop = start_of(search); laid && stop != goal_of(search); stop = next) {
        next = search->stops[stop].parent;
        laid = extend(search, &search->chain, stop, next);
    }
    return laid;
}

static void note_if_nearest(skt_crawl_search *search, skt_surface_contact contact) {
    vec3s goal = search->trip.to.centre;
    if (glms_vec3_distance2(contact.centre, goal) <
        glms_vec3_distance2(search->nearest.centre, goal)) {
        search->nearest = contact;
    }
}

bool skt_search_stops(skt_crawl_search *search, bool in_corridor) {
    search->open.count = 0;
    search->stops[start_of(search)] = (skt_stop_mark){search->stamp, SKT_NO_SURFACE_NODE, 0, true};
    expand_extra(search, start_of(search));
    while (search->open.count > 0 && !search->trip.out_of_memory) {
        float estimate;
        uint32_t stop = skt_heap_pop(&search->open, &estimate);
        if (stop == goal_of(search)) {
            return lay_chain(search);
        }
        if (search->stops[stop].closed) {
            continue;
        }
        search->stops[stop].closed = true;
        search->trip.work += STOP_WORK;
        if (!in_corridor) {
            note_if_nearest(search, contact_of(search, stop));
        }
        if (stop < start_of(search)) {
            expand_node(search, stop, in_corridor);
        } else {
            expand_extra(search, stop);
        }
    }
    return false;
}
