// Checks lifted routes against every triangle of a level, with no help from the BVH.
#ifndef SKT_TESTS_NAV_LIFT_CHECK_H
#define SKT_TESTS_NAV_LIFT_CHECK_H

#include "curve/arc.h"
#include "nav_scene.h"
#include "space/surface/crawl.h"

enum {
    ARC_SAMPLES = 24,
    CLING_SAMPLES = 8,
};

// The triangles round one route, and then those round one of its legs.
typedef struct nearby {
    const skt_triangle **items;
    uint32_t count;
} nearby;

static inline bool reaches_into(const skt_triangle *triangle, skt_box box) {
    skt_box own = skt_triangle_bounds(triangle);
    return own.min.x <= box.max.x && own.max.x >= box.min.x && own.min.z <= box.max.z &&
           own.max.z >= box.min.z && own.min.y <= box.max.y && own.max.y >= box.min.y;
}

static inline skt_box box_round_leg(const skt_route *route, uint32_t corner, float margin) {
    vec3s a = route->corners[corner - 1].position;
    vec3s b = route->corners[corner].position;
    skt_box box = {glms_vec3_subs(glms_vec3_minv(a, b), margin),
                   glms_vec3_adds(glms_vec3_maxv(a, b), margin)};
    box.max.y += route->legs[corner].lift / 4;
    return box;
}

static inline void keep_within(const nearby *all, skt_box box, nearby *kept) {
    kept->count = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        if (reaches_into(all->items[i], box)) {
            kept->items[kept->count++] = all->items[i];
        }
    }
}

static inline bool is_over(const skt_triangle *triangle, vec3s normal, vec3s point) {
    for (int i = 0; i < 3; i++) {
        vec3s side = glms_vec3_sub(triangle->corners[(i + 1) % 3], triangle->corners[i]);
        vec3s offset = glms_vec3_sub(point, triangle->corners[i]);
        if (glms_vec3_dot(glms_vec3_cross(side, offset), normal) < 0) {
            return false;
        }
    }
    return true;
}

// An end that is within a millimetre of a triangle only rests on it.
static inline void assert_uncrossed(const nearby *near, vec3s a, vec3s b, skt_leg leg) {
    for (uint32_t i = 0; i < near->count; i++) {
        const skt_triangle *triangle = near->items[i];
        vec3s normal = skt_triangle_normal(triangle);
        float from = glms_vec3_dot(glms_vec3_sub(a, triangle->corners[0]), normal);
        float to = glms_vec3_dot(glms_vec3_sub(b, triangle->corners[0]), normal);
        if (glm_min(from, to) < -0.001F && glm_max(from, to) > 0.001F &&
            is_over(triangle, normal, glms_vec3_lerp(a, b, from / (from - to)))) {
            fail_msg("move %d crosses a triangle from (%g, %g, %g) to (%g, %g, %g)", leg.move, a.x,
                     a.y, a.z, b.x, b.y, b.z);
        }
    }
}

static inline float distance_to_level(const nearby *near, vec3s point) {
    float least = INFINITY;
    for (uint32_t i = 0; i < near->count; i++) {
        const vec3s *corners = near->items[i]->corners;
        vec3s normal = skt_triangle_normal(near->items[i]);
        float height = fabsf(glms_vec3_dot(glms_vec3_sub(point, corners[0]), normal));
        if (is_over(near->items[i], normal, point)) {
            least = glm_min(least, height);
        }
        for (int k = 0; k < 3 && height < least; k++) {
            vec3s side = glms_vec3_sub(corners[(k + 1) % 3], corners[k]);
            float along = glms_vec3_dot(glms_vec3_sub(point, corners[k]), side);
            vec3s closest =
                skt_along(corners[k], side, glm_clamp_zo(along / glms_vec3_norm2(side)));
            least = glm_min(least, glms_vec3_distance(point, closest));
        }
    }
    return least;
}

static inline vec3s above_corner(const skt_route *route, uint32_t corner, float height) {
    skt_leg leg = route->legs[corner];
    return skt_along(route->corners[corner].position, leg.surface ? leg.normal : SKT_UP, height);
}

// The path of the point that is `height` above the feet.
static inline skt_arc path_of_leg(const skt_route *route, uint32_t corner, float height) {
    return (skt_arc){above_corner(route, corner - 1, height), above_corner(route, corner, height),
                     route->legs[corner].lift};
}

static inline void check_flight(const nearby *near, const skt_route *route, uint32_t corner,
                                float radius) {
    skt_leg leg = route->legs[corner];
    skt_arc feet = path_of_leg(route, corner, 0);
    skt_arc centre = path_of_leg(route, corner, radius);
    assert_true(leg.linked && leg.lift > 0 && route->legs[corner - 1].pinned);
    if (leg.surface == SKT_SURFACE_CEILING) {
        assert_between(leg.lift, 0, centre.to.y - centre.from.y + 0.001);
    }
    for (int i = 0; i < ARC_SAMPLES; i++) {
        float start = (float)i / ARC_SAMPLES;
        float end = (float)(i + 1) / ARC_SAMPLES;
        assert_uncrossed(near, skt_arc_at(feet, start), skt_arc_at(feet, end), leg);
        assert_uncrossed(near, skt_arc_at(centre, start), skt_arc_at(centre, end), leg);
        assert_between(distance_to_level(near, skt_arc_at(centre, end)) / radius, 0.79, INFINITY);
    }
}

static inline void check_lifted_leg(const nearby *near, const skt_route *route, uint32_t corner,
                                    float radius) {
    skt_leg leg = route->legs[corner];
    if (leg.linked) {
        check_flight(near, route, corner, radius);
        return;
    }
    skt_arc centre = path_of_leg(route, corner, radius);
    assert_uncrossed(near, centre.from, centre.to, leg);
    if (!leg.clings) {
        return;
    }
    skt_arc soles = path_of_leg(route, corner, radius / 20);
    assert_uncrossed(near, soles.from, soles.to, leg);
    assert_true(leg.move == SKT_MOVE_CRAWL && leg.surface > SKT_SURFACE_FLOOR);
    for (int i = 0; i <= CLING_SAMPLES; i++) {
        vec3s point = skt_arc_at(centre, (float)i / CLING_SAMPLES);
        assert_between(distance_to_level(near, point) / radius, 0.79, 1.65);
    }
}

// For a route whose only links are its launch and its drop.
static inline void check_lifted_route(const scene *s, const skt_route *route) {
    const uint32_t legs_per_batch = 16;
    float radius = s->mesh->size.radius;
    uint32_t count = s->geometry->triangle_count;
    const skt_triangle **lists = skt_alloc(2 * (size_t)count, sizeof(const skt_triangle *));
    nearby batch = {lists, 0};
    nearby near = {lists + count, 0};
    for (uint32_t first = 1; first < route->count; first += legs_per_batch) {
        uint32_t end =
            first + legs_per_batch < route->count ? first + legs_per_batch : route->count;
        skt_box box = box_round_leg(route, first, 3 * radius);
        for (uint32_t i = first; i < end; i++) {
            box = skt_box_join(box, box_round_leg(route, i, 3 * radius));
        }
        batch.count = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (reaches_into(&s->geometry->triangles[i], box)) {
                batch.items[batch.count++] = &s->geometry->triangles[i];
            }
        }
        for (uint32_t i = first; i < end; i++) {
            keep_within(&batch, box_round_leg(route, i, 3 * radius), &near);
            check_lifted_leg(&near, route, i, radius);
        }
    }
    skt_free((void *)lists);

    for (uint32_t i = 0; i < route->count; i++) {
        if (route->legs[i].surface) {
            assert_int_equal(route->corners[i].poly, SKT_NO_POLY);
        } else {
            assert_on_mesh(s, route->corners[i]);
        }
    }
}

#endif
