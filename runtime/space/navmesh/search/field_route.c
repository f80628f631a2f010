// Reads routes from a field: a plain walk straight from its nodes, and any other as a weighted
// corridor.
#include "space/navmesh/mesh/mesh.h"
#include "space/navmesh/search/field_tree.h"

enum {
    READING_WORK = 8,
    CORNERS_PER_WORK = 4,
    STEPS_PER_WORK = 4,
};

// Whether there is floor all round a vertex, as at the corner of four tiles.
static bool is_in_the_open(const skt_navmesh *mesh, skt_place vertex) {
    skt_poly_id poly = vertex.poly;
    for (int i = 0; i < SKT_MOST_AROUND_VERTEX; i++) {
        skt_ring ring = skt_ring_of(mesh, poly);
        uint32_t edge = skt_edge_from(ring, vertex.position);
        poly = edge < ring.count ? ring.edges[edge].neighbour : SKT_NO_POLY;
        if (poly == SKT_NO_POLY || poly == vertex.poly) {
            return poly == vertex.poly;
        }
    }
    return false;
}

// The first node from `next` on at which a wall makes a route from a place turn.
static uint32_t first_corner(const skt_field *field, skt_place from, uint32_t next) {
    const skt_navmesh *mesh = field->mesh;
    uint32_t unpaid = 0;
    for (; next > 0; next = field->nodes[next].parent) {
        skt_place corner = field->nodes[next].place;
        skt_place after = field->nodes[field->nodes[next].parent].place;
        if (!skt_is_on_the_way(mesh, from.position, corner.position, after.position) &&
            !(is_in_the_open(mesh, corner) && skt_walks_straight(mesh, from, after, &unpaid))) {
            break;
        }
    }
    return next;
}

// The work must not depend on what earlier routes have left in the nodes, since no save has that.
static bool read_walk(skt_field *field, skt_search *search, const skt_arrival *arrival,
                      skt_place from, skt_route *route) {
    uint32_t next = skt_node_before(field->nodes, arrival->funnel, from.position);
    if (!SKT_RESERVE(search->corners, search->corner_capacity, 2)) {
        return false;
    }
    search->corners[0] = from;
    next = first_corner(field, from, next);
    route->length = glms_vec3_distance(from.position, field->nodes[next].place.position);
    route->count = 1;
    while (next > 0) {
        skt_field_node *node = &field->nodes[next];
        if (!SKT_RESERVE(search->corners, search->corner_capacity, route->count + 2)) {
            return false;
        }
        search->corners[route->count++] = node->place;
        if (node->onward == SKT_NO_INDEX) {
            node->onward = first_corner(field, node->place, node->parent);
        }
        next = node->onward;
        route->length +=
            glms_vec3_distance(node->place.position, field->nodes[next].place.position);
    }
    search->corners[route->count++] = field->nodes[0].place;
    route->corners = search->corners;
    route->work += route->count / CORNERS_PER_WORK;
    return true;
}

static bool read_weighted(const skt_field *field, skt_search *search, const skt_arrival *arrival,
                          skt_place from, skt_route *route) {
    skt_weighted_corridor *weighted = &search->weighted;
    vec3s point = from.position;
    for (weighted->count = 0; arrival->parent != SKT_NO_INDEX;
         arrival = &field->arrivals[arrival->parent]) {
        skt_step step = skt_step_back(field, arrival);
        if (arrival->is_transition) {
            skt_transition transition = skt_transition_of(field->mesh, &step);
            step.share = skt_share_for(field, arrival, &transition, point);
            point = skt_at_share(transition.to, step.share);
        } else {
            point = skt_middle_of(step.crossing);
        }
        if (!SKT_APPEND(weighted->steps, weighted->count, weighted->capacity, step)) {
            return false;
        }
    }

    search->work = weighted->count / STEPS_PER_WORK;
    if (!skt_list_weighted_corridor(search, field->mesh, from, field->nodes[0].place)) {
        return false;
    }
    skt_describe_route(search, route);
    route->work += search->work;
    return true;
}

skt_status skt_field_route(skt_field *field, skt_search *search, skt_place from, skt_route *route) {
    *route = (skt_route){.work = READING_WORK};
    skt_nav_ground(field->mesh, &from);
    float cost;
    uint32_t best = skt_best_arrival(field, from, &cost);
    if (best == SKT_NO_INDEX) {
        return SKT_UNREACHABLE;
    }
    const skt_arrival *arrival = &field->arrivals[best];
    bool ok = arrival->is_plain ? read_walk(field, search, arrival, from, route)
                                : read_weighted(field, search, arrival, from, route);
    return ok ? SKT_OK : SKT_NO_MEMORY;
}
