// Independent answers about links and prices: a flood, a Dijkstra, and a walk along a route.
#ifndef SKT_TESTS_NAV_PRICES_H
#define SKT_TESTS_NAV_PRICES_H

#include "base/heap.h"
#include "nav_scene.h"

static const float PENALTY = 1;
enum {
    SAMPLES = 9 // on each portal and link
};

// Every link of a mesh, and a number for each polygon.
typedef struct atlas {
    const skt_navmesh *mesh;
    const skt_link **links; // grouped by the polygon that they leave
    uint32_t *first_link;   // by polygon
    uint32_t *first_poly;   // by tile
    skt_poly_id *polys;
    uint32_t poly_count, link_count;
} atlas;

static inline void list_links(atlas *map, const skt_link *links, uint32_t count, skt_poly_id poly) {
    for (uint32_t i = 0; i < count; i++) {
        if (links[i].from_poly == poly &&
            skt_island_of(map->mesh, links[i].to_poly) != SKT_NO_ISLAND) {
            map->links[map->link_count++] = &links[i];
        }
    }
}

static inline atlas open_atlas(const skt_navmesh *mesh) {
    size_t polys = 0;
    size_t links = mesh->hand_link_count;
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        polys += mesh->tiles[tile].poly_count;
        links += mesh->tiles[tile].link_count;
    }
    atlas map = {.mesh = mesh,
                 .links = (const skt_link **)skt_alloc(links, sizeof(const skt_link *)),
                 .first_link = skt_alloc(polys + 1, sizeof(uint32_t)),
                 .first_poly = skt_alloc(skt_tile_count(mesh), sizeof(uint32_t)),
                 .polys = skt_alloc(polys, sizeof(skt_poly_id))};
    for (uint32_t index = 0; index < skt_tile_count(mesh); index++) {
        const skt_tile *tile = &mesh->tiles[index];
        map.first_poly[index] = map.poly_count;
        for (uint32_t i = 0; i < tile->poly_count; i++) {
            skt_poly_id poly = skt_poly_id_of(index, i);
            list_links(&map, tile->links, tile->link_count, poly);
            list_links(&map, mesh->hand_links, mesh->hand_link_count, poly);
            map.polys[map.poly_count++] = poly;
            map.first_link[map.poly_count] = map.link_count;
        }
    }
    return map;
}

static inline void close_atlas(atlas *map) {
    skt_free((void *)map->links);
    skt_free(map->first_link);
    skt_free(map->first_poly);
    skt_free(map->polys);
}

static inline uint32_t number_of(const atlas *map, skt_poly_id poly) {
    return map->first_poly[poly >> SKT_POLY_BITS] + skt_index_of(poly);
}

static inline float price_at(const skt_navmesh *mesh, skt_poly_id poly) {
    return skt_poly_of(mesh, poly)->cost * (skt_poly_of(mesh, poly)->low ? 2.0F : 1.0F);
}

// Compares what can be reached from a polygon with a flood over edges and links.
static inline void check_reach(const atlas *map, skt_poly_id start) {
    bool *seen = skt_alloc(map->poly_count, sizeof *seen);
    skt_poly_id *queue = skt_alloc(map->poly_count, sizeof *queue);
    uint32_t count = 0;
    queue[count++] = start;
    seen[number_of(map, start)] = true;
    for (uint32_t i = 0; i < count; i++) {
        skt_ring ring = skt_ring_of(map->mesh, queue[i]);
        const uint32_t *links = &map->first_link[number_of(map, queue[i])];
        for (uint32_t k = 0; k < ring.count + links[1] - links[0]; k++) {
            skt_poly_id next = k < ring.count ? ring.edges[k].neighbour
                                              : map->links[links[0] + k - ring.count]->to_poly;
            if (next != SKT_NO_POLY && !seen[number_of(map, next)]) {
                seen[number_of(map, next)] = true;
                queue[count++] = next;
            }
        }
    }
    for (uint32_t i = 0; i < map->poly_count; i++) {
        assert_int_equal(skt_nav_reachable(map->mesh, start, map->polys[i]), seen[i]);
    }
    skt_free(seen);
    skt_free(queue);
}

typedef struct sample {
    skt_place place; // in the polygon that it leads into
    float cost;
    bool seen;
} sample;

typedef struct dijkstra {
    const atlas *map;
    sample *samples;
    skt_heap heap;
} dijkstra;

static inline void relax(dijkstra *work, uint32_t key, skt_place place, float cost) {
    sample *known = &work->samples[key];
    if (!known->seen || cost < known->cost) {
        *known = (sample){place, cost, true};
        assert_true(skt_heap_push(&work->heap, cost, key));
    }
}

static inline void spread_from(dijkstra *work, sample at, uint32_t index) {
    const atlas *map = work->map;
    float share = (float)index / (SAMPLES - 1);
    float price = price_at(map->mesh, at.place.poly);
    skt_ring ring = skt_ring_of(map->mesh, at.place.poly);
    for (uint32_t i = 0; i < ring.count; i++) {
        const skt_edge *edge = &ring.edges[i];
        if (edge->neighbour != SKT_NO_POLY) {
            vec3s point = glms_vec3_lerp(edge->start, skt_edge_end(ring, i), share);
            uint32_t side =
                2 * skt_portal_number(map->mesh, edge->portal) + (edge->neighbour > at.place.poly);
            relax(work, side * SAMPLES + index, (skt_place){point, edge->neighbour},
                  at.cost + price * glms_vec3_distance(at.place.position, point));
        }
    }
    const uint32_t *links = &map->first_link[number_of(map, at.place.poly)];
    for (uint32_t i = links[0]; i < links[1]; i++) {
        const skt_link *link = map->links[i];
        vec3s from = glms_vec3_lerp(link->from[0], link->from[1], share);
        vec3s to = glms_vec3_lerp(link->to[0], link->to[1], share);
        vec3s back = glms_vec3_normalize(skt_flat_offset(to, from));
        float walk = glms_vec3_distance(at.place.position, skt_along(from, back, link->run_up)) +
                     link->run_up;
        relax(work, (2 * map->mesh->portal_count + i) * SAMPLES + index,
              (skt_place){to, link->to_poly},
              at.cost + price * walk + link->cost * glms_vec3_distance(from, to) + PENALTY);
    }
}

// The least cost through points spread along every portal and link: a little above the true least.
static inline float sampled_cost(const atlas *map, skt_place from, skt_place to) {
    uint32_t start = (2 * map->mesh->portal_count + map->link_count) * SAMPLES;
    dijkstra work = {.map = map, .samples = skt_alloc(start + 1, sizeof(sample))};
    relax(&work, start, from, 0);
    float best = INFINITY;
    for (float cost = 0; work.heap.count > 0 && cost < best;) {
        cost = skt_heap_least(&work.heap);
        sample at = work.samples[skt_heap_pop(&work.heap)];
        if (at.place.poly == to.poly) {
            float rest = glms_vec3_distance(at.place.position, to.position);
            best = fminf(best, at.cost + price_at(map->mesh, to.poly) * rest);
        }
        for (uint32_t i = 0; i < SAMPLES && at.cost == cost; i++) {
            spread_from(&work, at, i);
        }
    }
    skt_free(work.samples);
    skt_free(work.heap.keys);
    return best;
}

static inline skt_leg leg_of(skt_route route, uint32_t corner) {
    return route.legs ? route.legs[corner] : (skt_leg){0};
}

// The link that a leg goes over, taking off and landing at one share of it.
static inline const skt_link *link_under(const atlas *map, vec3s from, vec3s to, skt_leg leg) {
    for (uint32_t i = 0; i < map->link_count; i++) {
        const skt_link *link = map->links[i];
        bool by_landing = skt_flat_distance(link->to[0], link->to[1]) >
                          skt_flat_distance(link->from[0], link->from[1]);
        float share = by_landing ? skt_share_along(link->to[0], link->to[1], to)
                                 : skt_share_along(link->from[0], link->from[1], from);
        vec3s take_off = skt_on_segment(link->from[0], link->from[1], share);
        if (link->move == leg.move && link->lift == leg.lift && fabsf(take_off.y - from.y) < 0.9F &&
            skt_flat_distance(take_off, from) < 0.005F &&
            skt_flat_distance(skt_on_segment(link->to[0], link->to[1], share), to) < 0.005F) {
            return link;
        }
    }
    fail_msg("no link from (%g, %g, %g)", from.x, from.y, from.z);
    return NULL;
}

// How far the route has come in line with the jump that ends at a corner, from a pinned start.
static inline float run_before(skt_route route, uint32_t landing) {
    vec3s take_off = route.corners[landing - 1].position;
    vec3s back = glms_vec3_normalize(skt_flat_offset(route.corners[landing].position, take_off));
    float run = 0;
    for (uint32_t i = landing - 1; i > 0 && !route.legs[i].linked && route.legs[i - 1].pinned;
         i--) {
        vec3s offset = skt_flat_offset(take_off, route.corners[i - 1].position);
        if (fabsf(skt_flat_cross(back, offset)) > 0.02F * glms_vec3_norm(offset) + 0.001F) {
            break;
        }
        run = fmaxf(run, skt_flat_dot(back, offset));
    }
    return run;
}

// All of the floor under a plain leg must be of the kind that the leg starts on.
static inline void check_plain_leg(const skt_navmesh *mesh, skt_place from, skt_place to,
                                   skt_leg leg) {
    if (!skt_nav_straight(mesh, from, to)) {
        fail_msg("not straight from (%g, %g, %g) to (%g, %g, %g)", from.position.x, from.position.y,
                 from.position.z, to.position.x, to.position.y, to.position.z);
    }
    int steps = 2 + (int)(skt_flat_distance(from.position, to.position) / 0.25F);
    skt_place at = from;
    for (int i = 1; i < steps; i++) {
        vec3s target = glms_vec3_lerp(from.position, to.position, (float)i / (float)steps);
        at = skt_nav_slide(mesh, at, target).end;
        assert_between(skt_flat_distance(at.position, target), 0, 0.003);
        vec3s edge;
        skt_closest_edge(skt_ring_of(mesh, at.poly), target, &edge);
        if (skt_flat_distance(edge, target) > 0.005F) {
            assert_true(price_at(mesh, at.poly) == price_at(mesh, from.poly));
            assert_int_equal(leg.move,
                             skt_nav_is_low(mesh, at.poly) ? SKT_MOVE_CROUCH : SKT_MOVE_WALK);
        }
    }
}

// Checks every leg, and gives what the route costs.
static inline float checked_cost(const atlas *map, skt_route route) {
    float cost = 0;
    float metres = 0;
    for (uint32_t i = 1; i < route.count; i++) {
        skt_place from = route.corners[i - 1];
        skt_place to = route.corners[i];
        skt_leg leg = leg_of(route, i);
        float length = glms_vec3_distance(from.position, to.position);
        metres += length;
        if (leg.linked) {
            const skt_link *link = link_under(map, from.position, to.position, leg);
            assert_true(route.legs[i - 1].pinned);
            assert_between(run_before(route, i), link->run_up - 0.01, INFINITY);
            cost += length * link->cost + PENALTY;
        } else {
            check_plain_leg(map->mesh, from, to, leg);
            cost += length * price_at(map->mesh, from.poly);
        }
    }
    assert_between(route.length, metres - 0.01, metres + 0.01);
    return cost;
}

#endif
