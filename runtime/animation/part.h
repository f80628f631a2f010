// One part of a skeleton, which is its body or one of its segments, and the legs that carry it.
#ifndef SKT_ANIMATION_PART_H
#define SKT_ANIMATION_PART_H

#include "animation/footholds.h"
#include "animation/rig.h"

typedef struct skt_part_pose {
    vec3s position, facing, up;
} skt_part_pose;

typedef struct skt_joints {
    vec3s hip, knee, foot;
} skt_joints;

typedef struct skt_limb {
    skt_joints now, before;
    bool is_planted, was_planted;
    bool has_landed; // on this step
    bool is_due;     // to step, as soon as its neighbours are down

    bool has_hold;
    skt_foothold hold; // that it stands on, or swings to
    vec3s aim;         // the place that was asked for, when the hold was found

    float progress; // of its swing
    float arc;      // the height of that
    vec3s track;    // the point that it swings over

    vec3s bend;         // the way that its knee points
    vec3s clear_centre; // of a ball in which the knee is known to be in the open
    float clear_radius;
} skt_limb;

typedef struct skt_body_part {
    const skt_rig *rig;
    skt_limb *limbs;

    skt_part_pose base; // as the simulation has it
    bool is_supported, crouches;
    vec3s velocity, acceleration;
    float yaw_rate; // in radians a second, to the left
    float speed;    // of its feet's rests, by moving and by turning
    float side;     // in a side view: 1 facing right, -1 facing left, and between as it turns

    skt_part_pose pose, earlier_pose; // as it is drawn
    float rise;                       // along its up
    vec3s tilt;                       // added to its up
    vec3s lag;                        // by which feet that could not step yet have held it back

    float phase;   // 0 to 2: its whole part is the group whose turn it is
    uint8_t turn;  // the group that last had one
    float tuck;    // in the air: 0 with its legs out, and 1 with them drawn in
    bool is_still; // nothing will move until its base does
} skt_body_part;

// What the simulation tells a part on each step.
typedef struct skt_cue {
    skt_part_pose base;
    bool is_supported, crouches;
    float core_height; // of a point over its position that is in the open
    float way_left;    // before it stops; may be INFINITY
    float dt;
} skt_cue;

// The directions of a part's own x, y and z. In a side view the first shrinks as it turns round.
typedef struct skt_axes {
    vec3s x, y, z;
} skt_axes;

static inline skt_axes skt_axes_of(const skt_body_part *self, const skt_part_pose *pose, bool is_planar) {
    if (is_planar) {
        return (skt_axes){skt_xyz(self->side * pose->up.y, -self->side * pose->up.x, 0), pose->up};
    }
    return (skt_axes){pose->facing, pose->up, glms_vec3_cross(pose->facing, pose->up)};
}

static inline vec3s skt_from_axes(const skt_axes *axes, vec3s origin, vec3s local) {
    return skt_along(skt_along(skt_along(origin, axes->x, local.x), axes->y, local.y), axes->z,
                     local.z);
}

static inline vec3s skt_core_of(const skt_cue *cue) {
    return skt_along(cue->base.position, cue->base.up, cue->core_height);
}

// The share of the way to its goal that an eased value goes in a step.
static inline float skt_easing(float rate, float dt) {
    return rate * dt / (1 + rate * dt);
}

#endif
