// What the navigation tests share: building scenes, and checks that hold on any level.
#ifndef SKT_TESTS_NAV_SCENE_H
#define SKT_TESTS_NAV_SCENE_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/memory.h"
#include "space/navmesh/mesh/flat.h"

#define assert_between(actual, low, high)                                                          \
    do {                                                                                           \
        double got = (actual);                                                                     \
        if (!(got >= (low) && got <= (high))) {                                                    \
            fail_msg("%s is %g, not %g to %g", #actual, got, (double)(low), (double)(high));       \
        }                                                                                          \
    } while (0)

static const skt_nav_size HUMAN = {0.4F, 1.8F, 0.4F, 45};

typedef struct scene {
    skt_level *level;
    skt_geometry *geometry;
    const skt_navmesh *mesh;
    skt_search *search;
    skt_random random;
    skt_error error;
} scene;

static inline scene open_scene(void) {
    scene made = {.search = skt_search_create(), .random = skt_random_stream(1, 0)};
    skt_level_def def = skt_level_defaults();
    assert_int_equal(skt_level_create(&def, &made.level, NULL), SKT_OK);
    return made;
}

static inline void close_scene(scene *s) {
    skt_search_destroy(s->search);
    skt_level_release(s->level);
}

static inline void add_box(scene *s, float x0, float y0, float z0, float x1, float y1, float z1) {
    skt_vec3 min = {x0, y0, z0};
    skt_vec3 max = {x1, y1, z1};
    assert_int_equal(skt_level_add_box(s->level, min, max, NULL, NULL), SKT_OK);
}

static inline void add_quad(scene *s, skt_vec3 a, skt_vec3 b, skt_vec3 c, skt_vec3 d) {
    const skt_vec3 corners[] = {a, b, c, d};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    assert_int_equal(skt_level_add_mesh(s->level, corners, 4, indices, 6, NULL, NULL), SKT_OK);
}

// A sheet that faces up, and rises along x from y0 to y1.
static inline void add_ramp(scene *s, float x0, float y0, float z0, float x1, float y1, float z1) {
    add_quad(s, (skt_vec3){x0, y0, z0}, (skt_vec3){x0, y0, z1}, (skt_vec3){x1, y1, z1},
             (skt_vec3){x1, y1, z0});
}

static inline void add_floor(scene *s, float x0, float z0, float x1, float z1) {
    add_ramp(s, x0, 0, z0, x1, 0, z1);
}

// An upright sheet, 3 m tall.
static inline void add_fence(scene *s, vec3s a, vec3s b) {
    add_quad(s, (skt_vec3){a.x, 0, a.z}, (skt_vec3){a.x, 3, a.z}, (skt_vec3){b.x, 3, b.z},
             (skt_vec3){b.x, 0, b.z});
}

static inline void scatter_boxes(scene *s, float side, int count) {
    add_floor(s, 0, 0, side, side);
    for (int i = 0; i < count; i++) {
        float x = skt_random_between(&s->random, 0, side);
        float z = skt_random_between(&s->random, 0, side);
        float width = skt_random_between(&s->random, 0.2F, 4);
        float depth = skt_random_between(&s->random, 0.2F, 4);
        add_box(s, x, 0, z, x + width, 1, z + depth);
    }
}

static inline skt_status try_bake(scene *s, skt_nav_size size) {
    assert_int_equal(skt_level_freeze(s->level, &s->geometry, NULL), SKT_OK);
    return skt_navmesh_for(s->geometry, size, NULL, &s->mesh, &s->error);
}

static inline void bake(scene *s, skt_nav_size size) {
    if (try_bake(s, size) != SKT_OK) {
        fail_msg("%s", s->error.message);
    }
}

static inline void assert_message(const scene *s, const char *part) {
    if (!strstr(s->error.message, part)) {
        fail_msg("no \"%s\" in \"%s\"", part, s->error.message);
    }
}

// The point must be on the mesh.
static inline skt_place place_at(const scene *s, float x, float y, float z) {
    skt_place place;
    vec3s point = skt_point_in(&s->geometry->frame, (skt_vec3){x, y, z});
    if (!skt_nav_nearest(s->mesh, point, 0.01F, &place)) {
        fail_msg("no floor at (%g, %g, %g)", x, y, z);
    }
    return place;
}

static inline skt_place anywhere(scene *s) {
    skt_place place;
    assert_int_equal(skt_nav_random(s->mesh, &s->random, &place), SKT_OK);
    return place;
}

static inline skt_place somewhere_near(scene *s, skt_place from, float radius) {
    skt_place place;
    assert_int_equal(skt_nav_random_near(s->search, s->mesh, &s->random, from, radius, &place),
                     SKT_OK);
    return place;
}

static inline skt_route route_between(scene *s, skt_place from, skt_place to) {
    skt_route route;
    assert_int_equal(skt_nav_route(s->search, s->mesh, from, to, &route), SKT_OK);
    assert_true(route.count >= 2 && route.work > 0);
    assert_true(skt_same_spot(route.corners[0].position, from.position));
    assert_true(skt_same_spot(route.corners[route.count - 1].position, to.position));
    return route;
}

static inline void assert_on_mesh(const scene *s, skt_place place) {
    assert_true(skt_navmesh_has_poly(s->mesh, place.poly));
    skt_ring ring = skt_ring_of(s->mesh, place.poly);
    if (!skt_ring_holds(ring, place.position)) {
        vec3s closest;
        skt_closest_edge(ring, place.position, &closest);
        assert_between(skt_flat_distance(closest, place.position), 0, 0.001);
    }
}

// The level's own triangles must not come between two grounded places, at chest height.
static inline void assert_no_wall_between(const scene *s, skt_place a, skt_place b) {
    float chest = 0.75F * s->mesh->size.height;
    if (skt_bvh_blocked(s->geometry->bvh, skt_along(a.position, SKT_UP, chest),
                        skt_along(b.position, SKT_UP, chest), SKT_ALL_LAYERS)) {
        fail_msg("a wall between (%g, %g, %g) and (%g, %g, %g)", a.position.x, a.position.y,
                 a.position.z, b.position.x, b.position.y, b.position.z);
    }
}

// Walks a leg in short steps over the real ground.
static inline void check_leg(const scene *s, skt_place from, skt_place to) {
    assert_true(skt_nav_straight(s->mesh, from, to));
    int steps = 1 + (int)(skt_flat_distance(from.position, to.position) / 0.25F);
    skt_place at = from;
    for (int i = 1; i <= steps; i++) {
        vec3s target = glms_vec3_lerp(from.position, to.position, (float)i / (float)steps);
        skt_place next = skt_nav_slide(s->mesh, at, target).end;
        assert_between(skt_flat_distance(next.position, target), 0, 0.002);
        skt_nav_ground(s->mesh, &next);
        assert_no_wall_between(s, at, next);
        at = next;
    }
    assert_between(at.position.y - to.position.y, -s->mesh->size.height / 2,
                   s->mesh->size.height / 2);
}

static inline void check_random_routes(scene *s, int count) {
    for (int i = 0; i < count; i++) {
        skt_place from = anywhere(s);
        skt_route route = route_between(s, from, somewhere_near(s, from, INFINITY));
        double length = 0;
        for (uint32_t k = 1; k < route.count; k++) {
            check_leg(s, route.corners[k - 1], route.corners[k]);
            length += glms_vec3_distance(route.corners[k - 1].position, route.corners[k].position);
        }
        assert_between(route.length, length - 0.01, length + 0.01);
    }
}

// Half of the targets are awkward: a vertex, or in line with an edge.
static inline vec3s pick_target(scene *s, skt_place from) {
    skt_ring ring = skt_ring_of(s->mesh, from.poly);
    uint32_t edge = (uint32_t)(skt_random_unit(&s->random) * ring.count);
    vec3s along = skt_flat_offset(ring.edges[edge].start, skt_edge_end(ring, edge));
    float angle = skt_random_between(&s->random, 0, 2 * GLM_PIf);
    float length = powf(10, skt_random_between(&s->random, -4, 1));
    switch (skt_random_bits(&s->random) % 4) {
    case 0:
        return ring.edges[edge].start;
    case 1:
        return skt_along(from.position, along, cosf(angle) * 2);
    default:
        return skt_along(from.position, skt_xyz(cosf(angle), 0, sinf(angle)), length);
    }
}

static inline void check_walk(const scene *s, skt_place from, vec3s to, skt_walk walk) {
    float left = skt_flat_distance(walk.end.position, to);
    assert_on_mesh(s, walk.end);
    assert_true(skt_nav_reachable(s->mesh, from.poly, walk.end.poly));
    assert_true(walk.end.position.y == from.position.y);
    assert_between(left, 0, (walk.hit_wall ? skt_flat_distance(from.position, to) : 0) + 0.001);
    if (walk.hit_wall) {
        assert_between(glms_vec3_norm(walk.wall_normal), 0.999, 1.001);
    }
}

static inline void check_random_walks(scene *s, int count) {
    for (int i = 0; i < count; i++) {
        skt_place at = anywhere(s);
        for (int k = 0; k < 100; k++) {
            vec3s to = pick_target(s, at);
            skt_walk trace = skt_nav_trace(s->mesh, at, to);
            skt_walk slide = skt_nav_slide(s->mesh, at, to);
            check_walk(s, at, to, trace);
            check_walk(s, at, to, slide);
            vec3s on_line = skt_closest_on_segment(at.position, to, trace.end.position);
            assert_between(skt_flat_distance(on_line, trace.end.position), 0, 0.002);
            assert_between(skt_flat_distance(slide.end.position, to), 0,
                           skt_flat_distance(trace.end.position, to) + 0.001);
            at = k % 2 ? trace.end : slide.end;
        }
    }
}

#endif
