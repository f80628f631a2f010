// A* over polygons, crossing each portal where the way to the goal is shortest.
#include "space/navmesh/links/short_walk.h"

#include "space/navmesh/mesh/flat.h"

enum {
    MOST_STOPS = 128
};

typedef struct stop {
    skt_place place;
    float walked, estimate;
    bool done;
} stop;

typedef struct short_walk {
    const skt_navmesh *mesh;
    skt_place goal;
    float budget;
    stop stops[MOST_STOPS];
    uint32_t count;
} short_walk;

static vec3s best_crossing(vec3s a, vec3s b, vec3s from, vec3s goal) {
    float near = fabsf(skt_leftness(a, b, from));
    float far = fabsf(skt_leftness(a, b, goal));
    float weight = near > 0 ? near / (near + far) : 0;
    return skt_on_segment(
        a, b, glm_lerp(skt_share_along(a, b, from), skt_share_along(a, b, goal), weight));
}

static float toll_of(const skt_navmesh *mesh, skt_poly_id id) {
    const skt_poly *poly = skt_poly_of(mesh, id);
    return glm_max(poly->cost, 1) / (poly->low ? SKT_CROUCH_PACE : 1);
}

static void offer(short_walk *walk, skt_place place, float walked) {
    float estimate = walked + skt_flat_distance(place.position, walk->goal.position);
    if (estimate > walk->budget) {
        return;
    }
    uint32_t i = 0;
    while (i < walk->count && walk->stops[i].place.poly != place.poly) {
        i++;
    }
    bool is_new = i == walk->count;
    if (is_new ? i < MOST_STOPS : !walk->stops[i].done && estimate < walk->stops[i].estimate) {
        walk->stops[i] = (stop){place, walked, estimate, false};
        walk->count += is_new;
    }
}

static stop *most_promising(short_walk *walk) {
    stop *best = NULL;
    for (stop *next = walk->stops; next < walk->stops + walk->count; next++) {
        if (!next->done && (!best || next->estimate < best->estimate)) {
            best = next;
        }
    }
    return best;
}

static void go_on_from(short_walk *walk, stop *at) {
    at->done = true;
    vec3s here = at->place.position;
    float toll = toll_of(walk->mesh, at->place.poly);
    skt_ring ring = skt_ring_of(walk->mesh, at->place.poly);
    for (uint32_t i = 0; i < ring.count; i++) {
        if (ring.edges[i].neighbour != SKT_NO_POLY) {
            vec3s next = best_crossing(ring.edges[i].start, skt_edge_end(ring, i), here,
                                       walk->goal.position);
            offer(walk, (skt_place){next, ring.edges[i].neighbour},
                  at->walked + toll * skt_flat_distance(here, next));
        }
    }
}

float skt_short_walk(const skt_navmesh *mesh, skt_place from, skt_place to, float budget) {
    short_walk walk;
    walk.mesh = mesh;
    walk.goal = to;
    walk.budget = budget;
    walk.count = 0;
    offer(&walk, from, 0);
    for (stop *at = most_promising(&walk); at; at = most_promising(&walk)) {
        if (at->place.poly == to.poly) {
            return at->estimate;
        }
        go_on_from(&walk, at);
    }
    return INFINITY;
}
