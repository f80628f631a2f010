// Scenes, reference answers and assertions for the tests of levels and the BVH.
#ifndef GEOMETRY_SUPPORT_H
#define GEOMETRY_SUPPORT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/memory.h"
#include "base/random.h"
#include "level/level.h"

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double got = (actual);                                                                     \
        if (!(fabs(got - (expected)) <= (tolerance))) {                                            \
            fail_msg("%s is %.9g, not %.9g", #actual, got, (double)(expected));                    \
        }                                                                                          \
    } while (0)

#define assert_xyz(vector, ex, ey, ez, tolerance)                                                  \
    do {                                                                                           \
        assert_near((vector).x, ex, tolerance);                                                    \
        assert_near((vector).y, ey, tolerance);                                                    \
        assert_near((vector).z, ez, tolerance);                                                    \
    } while (0)

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part)) {                                                                 \
            fail_msg("\"%s\" lacks \"%s\"", text, part);                                           \
        }                                                                                          \
    } while (0)

static inline skt_level *new_level(skt_axis up, float units_per_metre) {
    skt_level_def def = {up, units_per_metre};
    skt_level *level = NULL;
    assert_int_equal(skt_level_create(&def, &level, NULL), SKT_OK);
    return level;
}

static inline void add_box(skt_level *level, skt_vec3 min, skt_vec3 max, const char *layer) {
    assert_int_equal(skt_level_add_box(level, min, max, layer, NULL), SKT_OK);
}

static inline void add_triangle(skt_level *level, const skt_vec3 corners[3], const char *layer) {
    const uint32_t indices[] = {0, 1, 2};
    assert_int_equal(skt_level_add_mesh(level, corners, 3, indices, 3, layer, NULL), SKT_OK);
}

static inline const skt_geometry *freeze(skt_level *level) {
    skt_geometry *geometry = NULL;
    assert_int_equal(skt_level_freeze(level, &geometry, NULL), SKT_OK);
    return geometry;
}

static inline vec3s random_in(skt_random *random, skt_box box) {
    vec3s point;
    for (int axis = 0; axis < 3; axis++) {
        point.raw[axis] = skt_random_between(random, box.min.raw[axis], box.max.raw[axis]);
    }
    return point;
}

static inline skt_box cube(float half) {
    return (skt_box){skt_xyz(-half, -half, -half), skt_xyz(half, half, half)};
}

// One direction in four runs along an axis, as many of a game's do.
static inline vec3s random_direction(skt_random *random) {
    vec3s direction = skt_direction_or(random_in(random, cube(1)), SKT_UP);
    uint64_t axis = skt_random_bits(random) % 12;
    if (axis < 3) {
        float sign = copysignf(1, direction.x);
        direction = SKT_ZERO;
        direction.raw[axis] = sign;
    }
    return direction;
}

// Boxes, and triangles of very different sizes, on three layers in a cube `2 * half` wide.
static inline skt_level *new_jumble(uint64_t seed, int pieces, float half) {
    static const char *const layers[] = {NULL, "glass", "leaves"};
    skt_random random = skt_random_stream(seed, 0);
    skt_level *level = new_level(SKT_Y_UP, 1);
    for (int i = 0; i < pieces; i++) {
        vec3s centre = random_in(&random, cube(half));
        float size = i % 100 == 1 ? half : skt_random_between(&random, 0.05F, 2);
        skt_vec3 corners[3];
        for (int j = 0; j < 3; j++) {
            vec3s corner = glms_vec3_add(centre, random_in(&random, cube(size)));
            corners[j] = (skt_vec3){corner.x, corner.y, corner.z};
        }
        if (i % 10 == 0) {
            skt_vec3 min = corners[0];
            add_box(level, min, (skt_vec3){min.x + size, min.y + 2, min.z + 1}, layers[i % 3]);
        } else {
            add_triangle(level, corners, layers[i % 3]);
        }
    }
    return level;
}

static inline double dot3(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline double distance_to_segment(vec3s from, vec3s to, const double point[3]) {
    double edge[3];
    double offset[3];
    for (int i = 0; i < 3; i++) {
        edge[i] = (double)to.raw[i] - from.raw[i];
        offset[i] = point[i] - from.raw[i];
    }
    double along = fmin(fmax(dot3(offset, edge) / dot3(edge, edge), 0), 1);
    for (int i = 0; i < 3; i++) {
        offset[i] -= along * edge[i];
    }
    return sqrt(dot3(offset, offset));
}

// By least squares in doubles, which has nothing in common with the BVH's method.
static inline double distance_to_triangle(const skt_triangle *triangle, vec3s position) {
    const vec3s *corners = triangle->corners;
    const double point[3] = {position.x, position.y, position.z};
    double u[3];
    double v[3];
    double w[3];
    for (int i = 0; i < 3; i++) {
        u[i] = (double)corners[1].raw[i] - corners[0].raw[i];
        v[i] = (double)corners[2].raw[i] - corners[0].raw[i];
        w[i] = point[i] - corners[0].raw[i];
    }
    double determinant = dot3(u, u) * dot3(v, v) - dot3(u, v) * dot3(u, v);
    double s = (dot3(w, u) * dot3(v, v) - dot3(w, v) * dot3(u, v)) / determinant;
    double t = (dot3(w, v) * dot3(u, u) - dot3(w, u) * dot3(u, v)) / determinant;
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        least = fmin(least, distance_to_segment(corners[i], corners[(i + 1) % 3], point));
        w[i] -= s * u[i] + t * v[i];
    }
    return s >= 0 && t >= 0 && s + t <= 1 ? fmin(least, sqrt(dot3(w, w))) : least;
}

// An allocator that refuses one request, and counts the blocks that are out.
typedef struct failing_memory {
    int requests_until_failure;
    int blocks;
} failing_memory;

static inline void *failing_allocator(void *block, size_t size, void *user) {
    failing_memory *memory = user;
    if (size == 0) {
        memory->blocks--;
        free(block);
        return NULL;
    }
    if (memory->requests_until_failure-- == 0) {
        return NULL;
    }
    memory->blocks += block == NULL;
    return realloc(block, size);
}

// Runs `attempt` with each of its allocations failing in turn.
static inline void fail_each_allocation(skt_status (*attempt)(void)) {
    for (int failure = 0;; failure++) {
        failing_memory memory = {.requests_until_failure = failure};
        skt_set_allocator(failing_allocator, &memory);
        skt_status status = attempt();
        skt_set_allocator(NULL, NULL);
        assert_int_equal(memory.blocks, 0);
        if (memory.requests_until_failure >= 0) {
            assert_int_equal(status, SKT_OK);
            assert_true(failure > 0);
            return;
        }
        assert_int_equal(status, SKT_NO_MEMORY);
    }
}

#endif
