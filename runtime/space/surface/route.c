// A route over a surface graph: joins its ends to the graph, searches, and picks its corners.
#include "space/surface/detour.h"
#include "space/surface/hub_search.h"
#include "space/surface/refinement.h"
#include "space/surface/smooth.h"

enum {
    ENOUGH_JOINS = 4,
    FIRST_JOIN_NODES = 6,
    JOIN_WORK = 30,
    WORK_AMONG_PARTS = 4, // every look at a node or a triangle takes longer
};

// In cells, and beyond a radius: how far the first and the last try look for nodes.
static const float FIRST_JOIN_REACH = 1.5F;
static const float LAST_JOIN_REACH = 6;

static const float SAME_FACING = 0.999F; // a cosine

// In radii: a chain that strays no more than this from a line has no corner.
static const float STRAIGHT_ENOUGH = 0.02F;

static skt_crawl_query begin_query(const skt_edited_graph *graph, const skt_crawl *costs,
                                   skt_surface_contact from, skt_surface_contact to) {
    skt_crawl_query query = {graph, from, to, {0, costs->floor, costs->wall, costs->ceiling}};
    float cheapest_area = 1;
    for (uint32_t i = 0; i < graph->edits.area_count; i++) {
        cheapest_area = glm_min(cheapest_area, graph->edits.areas[i].cost);
    }
    cheapest_area *= graph->terrain.priced ? graph->terrain.cheapest : 1;
    query.cheapest = cheapest_area * glm_min(costs->floor, glm_min(costs->wall, costs->ceiling));
    query.dearest = glm_max(costs->floor, glm_max(costs->wall, costs->ceiling));
    return query;
}

static void join(skt_crawl_search *search, bool is_start, bool thorough) {
    skt_crawl_query *query = &search->query;
    const skt_graph_set *surfaces = query->graph->surfaces;
    skt_joins *joins = is_start ? &search->starts : &search->goals;
    skt_surface_contact end = is_start ? query->from : query->to;
    float cells = thorough ? LAST_JOIN_REACH : FIRST_JOIN_REACH;
    uint32_t nodes[SKT_MOST_JOINS];
    uint32_t count = skt_surface_nodes_near(surfaces, end.centre,
                                            surfaces->sphere.radius + cells * surfaces->cell, nodes,
                                            thorough ? SKT_MOST_JOINS : FIRST_JOIN_NODES);
    query->work += JOIN_WORK;
    joins->count = 0;
    for (uint32_t i = 0; i < count && (thorough || joins->count < ENOUGH_JOINS); i++) {
        skt_surface_contact node = skt_query_contact(query, skt_node_contact(surfaces, nodes[i]));
        if (!skt_query_clears_obstacles(query, node.centre)) {
            continue;
        }
        float cost = skt_price_walk(search, is_start ? end : node, is_start ? node : end);
        if (cost < INFINITY) {
            joins->nodes[joins->count] = nodes[i];
            joins->costs[joins->count++] = cost;
        }
    }
}

static bool join_ends(skt_crawl_search *search, bool thorough) {
    uint32_t *nodes = search->ends;
    const skt_graph_set *surfaces = search->query.graph->surfaces;
    join(search, true, thorough);
    join(search, false, thorough);
    for (uint32_t i = 0; i < search->starts.count; i++) {
        for (uint32_t k = 0; k < search->goals.count; k++) {
            nodes[0] = search->starts.nodes[i];
            nodes[1] = search->goals.nodes[k];
            if (skt_component_of(surfaces, nodes[0]) == skt_component_of(surfaces, nodes[1])) {
                return true;
            }
        }
    }
    return false;
}

static bool is_off_graph(const skt_edited_graph *graph, const skt_joins *joins,
                         skt_surface_contact end) {
    for (uint32_t i = 0; i < graph->edits.obstacle_count; i++) {
        if (skt_distance_to_obb(graph->edits.obstacles[i], end.centre) <= skt_cover_reach(graph)) {
            return false;
        }
    }
    return joins->count == 0;
}

static skt_status find_chain(skt_crawl_search *search) {
    skt_crawl_query *query = &search->query;
    if (!skt_crawl_search_reset(search)) {
        return SKT_NO_MEMORY;
    }
    if (join_ends(search, false) && skt_search_hubs(search, false, 0) == SKT_OK &&
        skt_refine_stops(search)) {
        return SKT_OK;
    }

    // An end that has no joins may be on an obstacle, from where the search finds its own way.
    search->are_ends_joined = join_ends(search, true);
    bool start_off_graph = is_off_graph(query->graph, &search->starts, query->from);
    bool off_graph = start_off_graph || is_off_graph(query->graph, &search->goals, query->to);
    bool on_obstacle = !off_graph && (search->starts.count == 0 || search->goals.count == 0);
    if ((search->are_ends_joined || on_obstacle) && skt_find_detour(search)) {
        return SKT_OK;
    }
    if (skt_chain_start(query, &search->chain, query->from) &&
        skt_chain_walk(query, &search->chain, query->to, INFINITY)) {
        return SKT_OK;
    }
    return start_off_graph ? SKT_OFF_MESH : SKT_UNREACHABLE;
}

// The point between two others that is farthest from the line that joins them.
static uint32_t farthest_between(const skt_chain *chain, uint32_t first, uint32_t last,
                                 float *distance) {
    vec3s start = chain->points[first].contact.centre;
    vec3s chord = glms_vec3_sub(chain->points[last].contact.centre, start);
    vec3s direction = skt_direction_or(chord, SKT_UP);
    float length = glms_vec3_norm(chord);
    uint32_t farthest = first + 1;
    float most = 0;
    for (uint32_t i = first + 1; i < last; i++) {
        vec3s offset = glms_vec3_sub(chain->points[i].contact.centre, start);
        float along = glm_clamp(glms_vec3_dot(offset, direction), 0, length);
        float squared = glms_vec3_norm2(skt_along(offset, direction, -along));
        if (squared > most) {
            most = squared;
            farthest = i;
        }
    }
    *distance = sqrtf(most);
    return farthest;
}

// The last point that one straight leg over one plane can reach.
static uint32_t end_of_leg(const skt_chain *chain, uint32_t first, float radius) {
    const skt_chain_point *points = chain->points;
    uint32_t last = first;
    while (last + 1 < chain->count && points[last + 1].surface == points[first].surface &&
           glms_vec3_dot(points[last + 1].contact.normal, points[first].contact.normal) >=
               SAME_FACING) {
        last++;
    }
    while (last > first + 1) {
        float bend;
        uint32_t farthest = farthest_between(chain, first, last, &bend);
        if (bend <= STRAIGHT_ENOUGH * radius) {
            return last;
        }
        last = farthest;
    }
    return first + 1;
}

// Whether the points between two of one kind, such as those on a stair's riser, span less than a
// body's length and may be crossed as that kind.
static bool is_trim(skt_crawl_query *query, const skt_chain_point *points, uint32_t before,
                    uint32_t after) {
    skt_move move = skt_move_between(points[before].surface, points[after].surface);
    float length = 0;
    for (uint32_t i = before; i < after; i++) {
        if (i > before && i + 1 < after) {
            length += glms_vec3_distance(points[i].contact.centre, points[i + 1].contact.centre);
        }
        if (!skt_query_allows(query, points[i].contact, points[i + 1].contact, move)) {
            return false;
        }
    }
    return length < query->graph->sphere.radius;
}

static void ignore_trim(skt_crawl_query *query, skt_chain *chain) {
    skt_chain_point *points = chain->points;
    for (uint32_t first = 1, end = 1; first < chain->count; first = end) {
        while (end < chain->count && points[end].surface == points[first].surface) {
            end++;
        }
        if (end < chain->count && points[end].surface == points[first - 1].surface &&
            is_trim(query, points, first - 1, end)) {
            for (uint32_t i = first; i < end; i++) {
                points[i].surface = points[end].surface;
            }
        }
    }
}

static bool pick_corners(skt_crawl_search *search, skt_route *route) {
    const skt_chain *chain = &search->chain;
    float radius = search->query.graph->sphere.radius;
    if (!SKT_RESERVE(search->corners, search->corner_capacity, chain->count) ||
        !SKT_RESERVE(search->legs, search->leg_capacity, chain->count)) {
        return false;
    }
    *route = (skt_route){.legs = search->legs, .corners = search->corners};
    const skt_chain_point *before = chain->points;
    for (uint32_t i = 0; i < chain->count; i = end_of_leg(chain, i, radius)) {
        const skt_chain_point *point = &chain->points[i];
        vec3s feet = skt_feet_of(point->contact, radius);
        route->length += glms_vec3_distance(skt_feet_of(before->contact, radius), feet);
        search->corners[route->count] = (skt_place){feet, SKT_NO_POLY};
        search->legs[route->count++] = (skt_leg){
            .move = (uint8_t)skt_move_between(before->surface, point->surface),
            .clings = true,
            .surface = (uint8_t)point->surface,
            .normal = point->contact.normal,
        };
        before = point;
    }
    return true;
}

skt_status skt_surface_route(skt_crawl_search *search, const skt_edited_graph *graph,
                             const skt_crawl *costs, skt_surface_contact from,
                             skt_surface_contact to, skt_route *route) {
    skt_crawl_query *query = &search->query;
    *query = begin_query(graph, costs, from, to);
    *route = (skt_route){0};
    search->nearest = from;
    search->has_nearest = false;
    skt_status status = find_chain(search);
    if (status == SKT_OK && !query->out_of_memory && skt_smooth_chain(search)) {
        ignore_trim(query, &search->chain);
        query->out_of_memory = !pick_corners(search, route);
    }
    query->work *= graph->surfaces->part_count > 1 ? WORK_AMONG_PARTS : 1;
    route->work = query->work < UINT32_MAX ? (uint32_t)query->work : UINT32_MAX;
    return query->out_of_memory ? SKT_NO_MEMORY : status;
}

bool skt_surface_dead_end(const skt_crawl_search *search, skt_surface_contact *nearest) {
    *nearest = search->nearest;
    return search->has_nearest;
}

// Adds to the route's work.
static skt_status route_within(skt_crawl_search *search, const skt_edited_graph *graph,
                               const skt_crawl *costs, skt_surface_contact from,
                               skt_surface_contact to, const skt_near_goal *goal,
                               skt_route *route) {
    if (glms_vec3_distance(skt_feet_of(to, graph->sphere.radius), goal->point) > goal->reach) {
        return SKT_UNREACHABLE;
    }
    uint32_t spent = route->work;
    skt_status status = skt_surface_route(search, graph, costs, from, to, route);
    route->work += spent;
    return status;
}

skt_status skt_surface_route_towards(skt_crawl_search *search, const skt_edited_graph *graph,
                                     const skt_crawl *costs, skt_surface_contact from,
                                     const skt_near_goal *goal, skt_route *route) {
    *route = (skt_route){.work = JOIN_WORK};
    skt_surface_contact to;
    if (!skt_surface_nearest_joined(graph, from, goal->point, goal->reach, &to)) {
        return SKT_UNREACHABLE;
    }
    skt_status status = SKT_UNREACHABLE;
    if (!goal->dead_end) {
        status = skt_surface_route(search, graph, costs, from, to, route);
    }
    if (status != SKT_UNREACHABLE) {
        return status;
    }

    // An obstacle or an area is in the way.
    search->has_nearest = false;
    status = route_within(search, graph, costs, from,
                          goal->dead_end ? *goal->dead_end : search->nearest, goal, route);
    if (status != SKT_UNREACHABLE || !search->has_nearest) {
        return status;
    }
    search->needs_sure_nearest = true;
    status =
        route_within(search, graph, costs, from, to, &(skt_near_goal){.reach = INFINITY}, route);
    search->needs_sure_nearest = false;
    return status == SKT_UNREACHABLE
               ? route_within(search, graph, costs, from, search->nearest, goal, route)
               : status;
}
