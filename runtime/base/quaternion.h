// Rotations. cglm's own sum in one order on SSE and in another on NEON, so results would differ.
#ifndef SKT_BASE_QUATERNION_H
#define SKT_BASE_QUATERNION_H

#include "base/vector.h"

static inline float skt_quat_dot(skt_quat a, skt_quat b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

// Zero becomes no rotation.
static inline skt_quat skt_quat_normalize(skt_quat turn) {
    float length = sqrtf(skt_quat_dot(turn, turn));
    if (length > 0) {
        return (skt_quat){turn.x / length, turn.y / length, turn.z / length, turn.w / length};
    }
    return (skt_quat){0, 0, 0, 1};
}

// Blends the shorter way round.
static inline skt_quat skt_quat_nlerp(skt_quat from, skt_quat to, float share) {
    float sign = skt_quat_dot(from, to) < 0 ? -1 : 1;
    return skt_quat_normalize((skt_quat){
        glm_lerp(from.x, sign * to.x, share),
        glm_lerp(from.y, sign * to.y, share),
        glm_lerp(from.z, sign * to.z, share),
        glm_lerp(from.w, sign * to.w, share),
    });
}

// `turn` must be of length 1.
static inline vec3s skt_quat_rotate(skt_quat turn, vec3s vector) {
    vec3s axis = skt_xyz(turn.x, turn.y, turn.z);
    vec3s aside = glms_vec3_scale(glms_vec3_cross(axis, vector), 2);
    return glms_vec3_add(skt_along(vector, aside, turn.w), glms_vec3_cross(axis, aside));
}

#endif
