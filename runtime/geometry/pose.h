// Turns about the upright axis, and rigid motions made of one and a shift.
#ifndef SKT_GEOMETRY_POSE_H
#define SKT_GEOMETRY_POSE_H

#include "base/digest.h"
#include "geometry/box.h"

// Anticlockwise, seen from above. The versine is 1 less the cosine, so that zeros are no turn.
typedef struct skt_turn {
    float sine, versine;
} skt_turn;

// Quarter turns are exact.
static inline skt_turn skt_turn_of(float degrees) {
    static const skt_turn QUARTERS[] = {{0, 0}, {1, 1}, {0, 2}, {-1, 1}};
    float angle = fmodf(degrees, 360);
    if (fmodf(angle, 90) == 0) {
        return QUARTERS[(int)(angle / 90 + 4) % 4];
    }
    return (skt_turn){skt_sinf(glm_rad(angle)), 1 - skt_cosf(glm_rad(angle))};
}

static inline bool skt_is_turned(skt_turn turn) {
    return turn.sine != 0 || turn.versine != 0;
}

static inline skt_turn skt_turn_back(skt_turn turn) {
    return (skt_turn){0 - turn.sine, turn.versine};
}

static inline vec3s skt_turned(skt_turn turn, vec3s vector) {
    float cosine = 1 - turn.versine;
    return skt_xyz(cosine * vector.x + turn.sine * vector.z, vector.y,
                   cosine * vector.z - turn.sine * vector.x);
}

static inline vec3s skt_unturned(skt_turn turn, vec3s vector) {
    return skt_turned(skt_turn_back(turn), vector);
}

static inline skt_turn skt_add_turns(skt_turn a, skt_turn b) {
    vec3s x_axis = skt_turned(a, skt_xyz(1 - b.versine, 0, 0 - b.sine));
    return (skt_turn){0 - x_axis.z, 1 - x_axis.x};
}

// Where one space lies in another.
typedef struct skt_pose {
    vec3s position;
    skt_turn turn;
} skt_pose;

static inline vec3s skt_posed(skt_pose pose, vec3s local) {
    return glms_vec3_add(skt_turned(pose.turn, local), pose.position);
}

static inline vec3s skt_unposed(skt_pose pose, vec3s point) {
    return skt_unturned(pose.turn, glms_vec3_sub(point, pose.position));
}

// `pose`, as it is in the space of `base`.
static inline skt_pose skt_pose_within(skt_pose base, skt_pose pose) {
    return (skt_pose){skt_unposed(base, pose.position),
                      skt_add_turns(skt_turn_back(base.turn), pose.turn)};
}

static inline skt_pose skt_inverse_pose(skt_pose pose) {
    return (skt_pose){skt_unposed(pose, SKT_ZERO), skt_turn_back(pose.turn)};
}

static inline bool skt_same_pose(skt_pose a, skt_pose b) {
    return glms_vec3_eqv(a.position, b.position) && a.turn.sine == b.turn.sine &&
           a.turn.versine == b.turn.versine;
}

static inline uint64_t skt_digest_point(uint64_t digest, vec3s point) {
    for (int axis = 0; axis < 3; axis++) {
        digest = skt_digest_number(digest, point.raw[axis]);
    }
    return digest;
}

static inline uint64_t skt_digest_pose(uint64_t digest, skt_pose pose) {
    digest = skt_digest_number(skt_digest_point(digest, pose.position), pose.turn.sine);
    return skt_digest_number(digest, pose.turn.versine);
}

// These three give the bounds of the box where it comes to lie.
static inline skt_box skt_turned_box(skt_turn turn, skt_box box) {
    skt_box bounds = skt_box_between(skt_turned(turn, box.min), skt_turned(turn, box.max));
    return skt_box_join(bounds, skt_box_between(skt_turned(turn, skt_box_corner(box, 1)),
                                                skt_turned(turn, skt_box_corner(box, 4))));
}

static inline skt_box skt_posed_box(skt_pose pose, skt_box local) {
    skt_box box = skt_turned_box(pose.turn, local);
    return (skt_box){glms_vec3_add(box.min, pose.position), glms_vec3_add(box.max, pose.position)};
}

static inline skt_box skt_unposed_box(skt_pose pose, skt_box box) {
    // An endless side would give NaN.
    const skt_box limit = skt_box_grown((skt_box){SKT_ZERO, SKT_ZERO}, 1e9F);
    box = (skt_box){skt_box_clamp(limit, glms_vec3_sub(box.min, pose.position)),
                    skt_box_clamp(limit, glms_vec3_sub(box.max, pose.position))};
    return skt_turned_box(skt_turn_back(pose.turn), box);
}

#endif
