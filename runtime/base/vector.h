// Vector maths is cglm's; these are the few operations that it lacks, or would leave to the C
// library's trigonometry.
//
// A `vec3s` is in core space: metres, y up, near the origin. A `skt_vec3` is in the game's space.
// geometry/frame.h converts between them.
#ifndef SKT_BASE_VECTOR_H
#define SKT_BASE_VECTOR_H

#include <cglm/struct/vec3.h>

#include "base/maths.h"
#include "skitter/base.h"

#define SKT_UP ((vec3s){{0, 1, 0}})
#define SKT_ZERO ((vec3s){{0, 0, 0}})

static inline vec3s skt_xyz(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}

// Between the two types, for what stays in the game's space.
static inline vec3s skt_vec_load(skt_vec3 v) {
    return skt_xyz(v.x, v.y, v.z);
}

static inline skt_vec3 skt_vec_store(vec3s v) {
    return (skt_vec3){v.x, v.y, v.z};
}

// point + direction * distance
static inline vec3s skt_along(vec3s point, vec3s direction, float distance) {
    return glms_vec3_add(point, glms_vec3_scale(direction, distance));
}

// The unit vector, or `fallback` when `vector` is too short to have a direction.
static inline vec3s skt_direction_or(vec3s vector, vec3s fallback) {
    float length = glms_vec3_norm(vector);
    return length > 1e-6F ? glms_vec3_divs(vector, length) : fallback;
}

static inline vec3s skt_limit_length(vec3s vector, float limit) {
    float length = glms_vec3_norm(vector);
    return length > limit ? glms_vec3_scale(vector, limit / length) : vector;
}

// The part of `vector` that lies in the plane of the unit `normal`.
static inline vec3s skt_in_plane(vec3s vector, vec3s normal) {
    return skt_along(vector, normal, -glms_vec3_dot(vector, normal));
}

// In radians, from 0 to pi.
static inline float skt_angle_between(vec3s a, vec3s b) {
    return (float)skt_atan2(glms_vec3_norm(glms_vec3_cross(a, b)), glms_vec3_dot(a, b));
}

// Anticlockwise about the unit `axis`.
static inline vec3s skt_rotate(vec3s vector, float angle, vec3s axis) {
    vec3s turned = skt_along(vector, skt_in_plane(vector, axis), skt_cosf(angle) - 1);
    return skt_along(turned, glms_vec3_cross(axis, vector), skt_sinf(angle));
}

// Turns the unit `from` by at most `most` radians towards the unit `to`; about `axis` if they are
// opposite.
static inline vec3s skt_turn_towards(vec3s from, vec3s to, float most, vec3s axis) {
    // A chord is a little shorter than its arc, so this spares most calls any trigonometry.
    float chord = glms_vec3_distance(from, to);
    if (chord <= most * (1 - most * most / 24) || most >= GLM_PIf) {
        return to;
    }
    vec3s aside = skt_direction_or(glms_vec3_cross(axis, from), glms_vec3_ortho(from));
    vec3s across = skt_in_plane(to, from);
    across = glms_vec3_normalize(glms_vec3_norm2(across) > 1e-8F ? across : aside);
    return glms_vec3_normalize(
        skt_along(glms_vec3_scale(from, skt_cosf(most)), across, skt_sinf(most)));
}

// Turns a vector in the plane of the unit `from` as that would turn to the unit `to`, which must
// not be opposite.
static inline vec3s skt_carry_over(vec3s vector, vec3s from, vec3s to) {
    float share = glms_vec3_dot(vector, to) / (1 + glms_vec3_dot(from, to));
    return skt_along(vector, glms_vec3_add(from, to), -share);
}

// Moves `from` towards `to` by at most a distance.
static inline vec3s skt_approach(vec3s from, vec3s to, float most) {
    vec3s change = glms_vec3_sub(to, from);
    float length = glms_vec3_norm(change);
    return length <= most ? to : skt_along(from, change, most / length);
}

// "Flat" operations see the world from above.
static inline vec3s skt_flat(vec3s vector) {
    return skt_xyz(vector.x, 0, vector.z);
}

static inline vec3s skt_flat_offset(vec3s from, vec3s to) {
    return skt_xyz(to.x - from.x, 0, to.z - from.z);
}

static inline float skt_flat_distance(vec3s a, vec3s b) {
    return glms_vec3_norm(skt_flat_offset(a, b));
}

// The y of cross(a, b): positive when `b` points to the left of `a`.
static inline float skt_flat_cross(vec3s a, vec3s b) {
    return a.z * b.x - a.x * b.z;
}

#endif
