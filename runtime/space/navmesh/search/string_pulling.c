// Pulls a string tight through a corridor.
#include "space/navmesh/mesh/clusters.h"
#include "space/navmesh/mesh/flat.h"
#include "space/navmesh/mesh/mesh.h"
#include "space/navmesh/search/search.h"

enum {
    MOST_PASSES = 32,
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

static bool find_bends(skt_search *search, const skt_navmesh *mesh, vec3s apex, vec3s goal) {
    skt_corridor corridor = search->corridor;
    if (!SKT_RESERVE(search->bends, search->bend_capacity, corridor.count)) {
        return false;
    }
    uint32_t first = 0;
    while (first < corridor.count && lies_on(mesh, corridor.crossings[first], apex)) {
        first++;
    }
    while (corridor.count > first && lies_on(mesh, corridor.crossings[corridor.count - 1], goal)) {
        corridor.count--;
    }

    search->bend_count = 0;
    search->work += corridor.count / CROSSINGS_PER_WORK;
    skt_bend bend;
    while (find_bend(&corridor, first, apex, goal, &bend)) {
        search->bends[search->bend_count++] = bend;
        apex = skt_crossing_end(corridor.crossings[bend.crossing], bend.on_left);
        first = bend.crossing + 1;
    }
    return true;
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
    vec3s vertex = skt_crossing_end(crossings[bend.crossing], bend.on_left);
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

// Takes the corridor round the other side of each bend that is in open floor, such as at the
// corner of four tiles. False when memory runs out.
static bool free_bends(skt_search *search, const skt_navmesh *mesh, skt_poly_id start,
                       bool *moved) {
    skt_corridor old = search->corridor;
    skt_corridor *fresh = &search->spare;
    fresh->count = 0;
    uint32_t copied = 0;
    for (uint32_t i = 0; i < search->bend_count; i++) {
        bypass way;
        if (!find_bypass(mesh, &old, start, search->bends[i], &way) || way.first < copied) {
            continue;
        }
        if (!skt_extend_corridor(fresh, old.crossings + copied, way.first - copied) ||
            !skt_extend_corridor(fresh, way.crossings, way.count)) {
            return false;
        }
        copied = search->bends[i].crossing + 1;
    }

    *moved = copied > 0;
    if (*moved) {
        if (!skt_extend_corridor(fresh, old.crossings + copied, old.count - copied)) {
            return false;
        }
        search->corridor = *fresh;
        search->spare = old;
    }
    return true;
}

bool skt_pull_string(skt_search *search, const skt_navmesh *mesh, skt_place from, vec3s to) {
    bool moved = true;
    for (uint32_t pass = 0; moved; pass++) {
        moved = false;
        if (!find_bends(search, mesh, from.position, to) ||
            (pass < MOST_PASSES && !free_bends(search, mesh, from.poly, &moved))) {
            return false;
        }
    }
    return true;
}
