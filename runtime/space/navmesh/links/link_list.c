#include "space/navmesh/links/link_list.h"

#include "base/memory.h"
#include "space/navmesh/links/arc_clearance.h"
#include "space/navmesh/mesh/flat.h"

static const float DETOUR_FACTOR = 1.5F;
static const float DETOUR_RADII = 8;

void skt_list_link(skt_link_list *list, const skt_link *link) {
    if (!SKT_RESERVE(list->links, list->capacity, list->count + 1)) {
        list->out_of_memory = true;
        return;
    }
    uint32_t slot = list->count++;
    for (; slot > 0 && list->links[slot - 1].from_poly > link->from_poly; slot--) {
        list->links[slot] = list->links[slot - 1];
    }
    list->links[slot] = *link;
}

// Short walks are found by A* over polygons, without looking beyond their own length. Each portal
// is crossed where the way to the goal is shortest.

enum {
    MOST_STOPS = 128
};

typedef struct stop {
    skt_place place;
    float walked, estimate;
    bool done;
} stop;

typedef struct walk_search {
    const skt_navmesh *mesh;
    skt_place goal;
    float budget;
    stop stops[MOST_STOPS];
    uint32_t count;
} walk_search;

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

static void offer(walk_search *walk, skt_place place, float walked) {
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

static stop *most_promising(walk_search *walk) {
    stop *best = NULL;
    for (stop *next = walk->stops; next < walk->stops + walk->count; next++) {
        if (!next->done && (!best || next->estimate < best->estimate)) {
            best = next;
        }
    }
    return best;
}

static void go_on_from(walk_search *walk, stop *at) {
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

// The length from above of a walk between two places, or INFINITY if none within `budget` is found.
// Crouching and costly floor count for more than their length.
static float short_walk(const skt_navmesh *mesh, skt_place from, skt_place to, float budget) {
    walk_search walk;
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

float skt_fair_detour(const skt_navmesh *mesh, float length) {
    return DETOUR_FACTOR * length + DETOUR_RADII * mesh->size.radius;
}

bool skt_is_fair_walk(const skt_navmesh *mesh, skt_place from, skt_place to) {
    float budget = skt_fair_detour(mesh, skt_flat_distance(from.position, to.position));
    return short_walk(mesh, from, to, budget) <= budget;
}

static bool serves(const skt_navmesh *mesh, const skt_link *link, skt_place from, skt_place to,
                   float budget) {
    float share = glm_clamp_zo(skt_share_along(link->from[0], link->from[1], from.position));
    skt_arc arc = skt_link_arc(link, share);
    float before = skt_flat_distance(from.position, arc.from);
    float after = skt_flat_distance(arc.to, to.position);
    budget -= skt_flat_distance(arc.from, arc.to);
    // Heights rule out most links without a walk.
    float step = skt_storey_margin(mesh);
    if (before + after > budget || fabsf(arc.from.y - from.position.y) > before + step ||
        fabsf(arc.to.y - to.position.y) > after + step) {
        return false;
    }
    after = short_walk(mesh, (skt_place){arc.to, link->to_poly}, to, budget - before);
    budget -= after;
    return short_walk(mesh, from, (skt_place){arc.from, link->from_poly}, budget) <= budget;
}

bool skt_list_serves(const skt_navmesh *mesh, const skt_link_list *list, skt_place from,
                     skt_place to, float budget) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (serves(mesh, &list->links[i], from, to, budget)) {
            return true;
        }
    }
    return false;
}

static int effort_of(const skt_link *link) {
    return (link->move != SKT_MOVE_DROP) + (link->move == SKT_MOVE_SPRINT_JUMP);
}

static bool easier_link_serves(const skt_navmesh *mesh, const skt_link_list *list,
                               const skt_link *harder, int end) {
    skt_place from = {harder->from[end], harder->from_poly};
    skt_place to = {harder->to[end], harder->to_poly};
    float budget = skt_fair_detour(mesh, skt_flat_distance(from.position, to.position));
    for (const skt_link *link = list->links; link < list->links + list->count; link++) {
        if (effort_of(link) < effort_of(harder) && serves(mesh, link, from, to, budget)) {
            return true;
        }
    }
    return false;
}

void skt_prune_links(const skt_navmesh *mesh, skt_link_list *list) {
    // Links move down as others go, which at worst has one of them asked twice.
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const skt_link *link = &list->links[i];
        if (effort_of(link) == 0 || !easier_link_serves(mesh, list, link, 0) ||
            !easier_link_serves(mesh, list, link, 1)) {
            list->links[kept++] = *link;
        }
    }
    list->count = kept;
}
