// Pulls a string tight through a corridor.
#include "space/navmesh/mesh/clusters.h"
#include "space/navmesh/mesh/flat.h"
#include "space/navmesh/mesh/mesh.h"
#include "space/navmesh/search/search.h"

enum {
    MOST_MOVES = 8, // for each crossing
    CROSSINGS_PER_WORK = 4,
};

typedef struct funnel_side {
    vec3s point;
    uint32_t crossing;
} funnel_side;

// Moves one side of the funnel in to a vertex. False if that would take it over the other side.
static bool narrow(vec3s apex, funnel_side *side, vec3s other, funnel_side next, float inward) {
    if (!skt_same_spot(side->point, next.point)) {
        if (skt_leftness(apex, side->point, next.point) * inward < 0) {
            return true;
        }
        if (skt_leftness(apex, other, next.point) * inward > 0) {
            return false;
        }
    }
    *side = next;
    return true;
}

// Finds the next bend after `apex`, looking from crossing `first` on; false if the goal is in view.
static bool find_bend(const skt_corridor *corridor, uint32_t first, vec3s apex, vec3s goal,
                      skt_bend *bend) {
    funnel_side right = {apex, first};
    funnel_side left = {apex, first};
    for (uint32_t i = first; i <= corridor->count; i++) {
        bool at_goal = i == corridor->count;
        funnel_side next_right = {at_goal ? goal : corridor->crossings[i].right->start, i};
        funnel_side next_left = {at_goal ? goal : *corridor->crossings[i].left, i};
        if (!narrow(apex, &right, left.point, next_right, 1)) {
            *bend = (skt_bend){left.crossing, true};
            return left.crossing < corridor->count;
        }
        if (!narrow(apex, &left, right.point, next_left, -1)) {
            *bend = (skt_bend){right.crossing, false};
            return right.crossing < corridor->count;
        }
    }
    return false;
}

// A point on a portal could be either side of it, and would turn the funnel inside out.
static bool lies_on(const skt_navmesh *mesh, skt_crossing crossing, vec3s point) {
    vec3s closest = skt_closest_on_segment(crossing.right->start, *crossing.left, point);
    return skt_flat_distance2(closest, point) <= 4 * mesh->epsilon * mesh->epsilon;
}

// The other way round a bend's vertex, in place of the crossings from `first` to the bend's own.
typedef struct bypass {
    skt_crossing crossings[SKT_MOST_AROUND_VERTEX];
    uint32_t count, first;
} bypass;

// False when the vertex is the corner of a wall or of other floor, so that there is no other way.
static bool find_bypass(const skt_navmesh *mesh, const skt_corridor *corridor, skt_poly_id start,
                        skt_bend bend, bypass *way) {
    const skt_crossing *crossings = corridor->crossings;
    skt_crossing last = crossings[bend.crossing];
    // An edge's `start` comes first.
    const skt_edge *corner = bend.on_left ? (const skt_edge *)last.left : last.right;
    if (corner->at_wall) {
        return false;
    }
    vec3s vertex = corner->start;
    way->first = bend.crossing;
    while (way->first > 0 &&
           skt_same_spot(skt_crossing_end(crossings[way->first - 1], bend.on_left), vertex)) {
        way->first--;
    }

    skt_poly_id poly = way->first > 0 ? crossings[way->first - 1].right->neighbour : start;
    for (way->count = 0; poly != crossings[bend.crossing].right->neighbour; way->count++) {
        if (poly == SKT_NO_POLY || way->count == SKT_MOST_AROUND_VERTEX ||
            !skt_alike(skt_poly_of(mesh, poly), skt_poly_of(mesh, start))) {
            return false;
        }
        skt_ring ring = skt_ring_of(mesh, poly);
        uint32_t edge = skt_edge_from(ring, vertex);
        if (edge == ring.count) {
            return false;
        }
        edge = bend.on_left ? edge : skt_previous_edge(ring, edge);
        way->crossings[way->count] = skt_crossing_of(ring, edge);
        poly = ring.edges[edge].neighbour;
    }
    return true;
}

// Puts a bypass in place of the crossings up to `last`. Gives the first that differs, or
// SKT_NO_INDEX when memory runs out.
static uint32_t take_bypass(skt_search *search, const bypass *way, uint32_t last) {
    skt_corridor *corridor = &search->corridor;
    skt_corridor *rest = &search->spare;
    rest->count = 0;
    if (!skt_extend_corridor(rest, way->crossings, way->count) ||
        !skt_extend_corridor(rest, corridor->crossings + last + 1, corridor->count - last - 1)) {
        return SKT_NO_INDEX;
    }
    corridor->count = way->first;
    if (!skt_extend_corridor(corridor, rest->crossings, rest->count)) {
        return SKT_NO_INDEX;
    }
    uint32_t undone = (way->first + rest->count - corridor->count) / 2;
    return way->first - undone;
}

static vec3s point_of(const skt_search *search, uint32_t bend) {
    return skt_crossing_end(search->corridor.crossings[search->bends[bend].crossing],
                            search->bends[bend].on_left);
}

// Whether the last bend holds back a string from `start` that goes on to `next`.
static bool is_taut(const skt_search *search, vec3s start, vec3s next) {
    uint32_t last = search->bend_count - 1;
    vec3s before = last > 0 ? point_of(search, last - 1) : start;
    float leftness = skt_leftness(before, point_of(search, last), next);
    return search->bends[last].on_left ? leftness > 0 : leftness < 0;
}

// The corridor but for the crossings at its end that the goal lies on.
static skt_corridor up_to_goal(skt_corridor corridor, const skt_navmesh *mesh, vec3s goal) {
    while (corridor.count > 0 && lies_on(mesh, corridor.crossings[corridor.count - 1], goal)) {
        corridor.count--;
    }
    return corridor;
}

// After the last bend; false if the goal is in view.
static bool find_next_bend(const skt_search *search, const skt_navmesh *mesh,
                           const skt_corridor *corridor, vec3s start, vec3s goal, skt_bend *bend) {
    if (search->bend_count > 0) {
        uint32_t last = search->bend_count - 1;
        return find_bend(corridor, search->bends[last].crossing + 1, point_of(search, last), goal,
                         bend);
    }
    uint32_t first = 0;
    while (first < corridor->count && lies_on(mesh, corridor->crossings[first], start)) {
        first++;
    }
    return find_bend(corridor, first, start, goal, bend);
}

// A bend in open floor, such as at the corner of four tiles, has the corridor taken round its other
// side at once. That may leave the bends before it slack, so they are looked at again.
bool skt_pull_string(skt_search *search, const skt_navmesh *mesh, skt_place from, vec3s to) {
    skt_corridor corridor = up_to_goal(search->corridor, mesh, to);
    uint32_t moves_left = MOST_MOVES * corridor.count;
    bool may_be_slack = false;
    search->bend_count = 0;
    search->work += corridor.count / CROSSINGS_PER_WORK;
    for (;;) {
        skt_bend bend;
        bool bends = find_next_bend(search, mesh, &corridor, from.position, to, &bend);
        vec3s next = bends ? skt_crossing_end(corridor.crossings[bend.crossing], bend.on_left) : to;
        if (may_be_slack && search->bend_count > 0 && !is_taut(search, from.position, next)) {
            search->bend_count--;
            continue;
        }
        if (!bends) {
            return true;
        }
        bypass way;
        may_be_slack = moves_left > 0 && find_bypass(mesh, &corridor, from.poly, bend, &way);
        if (!may_be_slack) {
            if (!SKT_APPEND(search->bends, search->bend_count, search->bend_capacity, bend)) {
                return false;
            }
            continue;
        }
        uint32_t changed = take_bypass(search, &way, bend.crossing);
        if (changed == SKT_NO_INDEX) {
            return false;
        }
        while (search->bend_count > 0 &&
               search->bends[search->bend_count - 1].crossing + 1 >= changed) {
            search->bend_count--;
        }
        corridor = up_to_goal(search->corridor, mesh, to);
        moves_left--;
        search->work++;
    }
}
