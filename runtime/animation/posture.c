#include "animation/posture.h"

// Shares of the reach.
static const float BOB = 0.05F;
static const float MOST_LAG = 0.6F;
static const float EASY_DROP = 0.9F;
static const float STRETCHED = 0.99F;
static const float LEAST_LEVER = 0.1F; // feet that are nearer to the middle hardly tilt it

// Shares of the hips' height.
static const float CROUCH = 0.35F;
static const float MOST_RISE = 0.3F;

// Tangents.
static const float MOST_TILT = 0.8F;
static const float MOST_LEAN = 0.15F;
static const float LEAN_PER_ACCELERATION = 0.012F;

enum {
    HOLDING_ROUNDS = 4
};

typedef struct plane_fit {
    float height;
    vec3s slope;
} plane_fit;

// By least squares, through the feet or the points that they swing over.
static plane_fit fit_feet(const skt_body_part *self) {
    const skt_rig *rig = self->rig;
    const skt_part_pose *base = &self->base;
    vec3s right = glms_vec3_cross(base->facing, base->up);
    vec3s points[SKT_MAX_LEGS];
    vec3s mean = SKT_ZERO;
    for (uint32_t i = 0; i < rig->count; i++) {
        vec3s offset = glms_vec3_sub(self->limbs[i].track, base->position);
        points[i] = skt_xyz(glms_vec3_dot(offset, base->facing),
                            glms_vec3_dot(offset, base->up) - rig->legs[i].rest.y,
                            glms_vec3_dot(offset, right));
        mean = skt_along(mean, points[i], 1 / (float)rig->count);
    }
    float lever = rig->is_upright && rig->count == 2 ? rig->reach : LEAST_LEVER * rig->reach;
    vec3s moments = SKT_ZERO;
    vec3s squares = glms_vec3_fill((float)rig->count * lever * lever);
    for (uint32_t i = 0; i < rig->count; i++) {
        vec3s offset = glms_vec3_sub(points[i], mean);
        moments = skt_along(moments, offset, offset.y);
        squares = glms_vec3_add(squares, glms_vec3_mul(offset, offset));
    }
    vec3s slope = glms_vec3_div(moments, squares);
    return (plane_fit){mean.y - slope.x * mean.x - slope.z * mean.z,
                       skt_along(glms_vec3_scale(base->facing, slope.x), right, slope.z)};
}

// The highest that it can be with every foot's hold in easy reach.
static float highest_rise(const skt_body_part *self) {
    const skt_rig *rig = self->rig;
    float highest = INFINITY;
    for (uint32_t i = 0; i < rig->count; i++) {
        const skt_limb *limb = &self->limbs[i];
        float drop =
            glms_vec3_dot(glms_vec3_sub(limb->now.hip, limb->hold.position), self->base.up);
        if (limb->has_hold) {
            highest = glm_min(highest, self->rise + EASY_DROP * skt_reach_of(&rig->legs[i]) - drop);
        }
    }
    return glm_max(highest, -rig->hip_height / 2);
}

// It is highest as its swinging feet pass the planted ones.
static float bob_of(const skt_body_part *self) {
    float highest = 0;
    for (uint32_t i = 0; i < self->rig->count; i++) {
        float progress = self->limbs[i].is_planted ? 0 : self->limbs[i].progress;
        highest = glm_max(highest, 4 * progress * (1 - progress));
    }
    float pace = glm_min(self->speed * self->rig->step_time / self->rig->half_stride, 1);
    return BOB * self->rig->reach * pace * (highest - 0.7F);
}

void skt_lean_on_feet(skt_body_part *self, const skt_cue *cue, float share) {
    const skt_rig *rig = self->rig;
    float rise = 0;
    vec3s tilt = SKT_ZERO;
    if (self->is_supported) {
        plane_fit fit = fit_feet(self);
        float most = MOST_RISE * rig->hip_height;
        rise = glm_clamp(fit.height, rig->is_upright ? -most : -most / 2, most) + bob_of(self);
        rise -= rig->sink + (cue->crouches ? CROUCH * rig->hip_height : 0);
        rise = glm_min(rise, highest_rise(self));
        vec3s lean =
            glms_vec3_scale(skt_in_plane(self->acceleration, self->base.up), LEAN_PER_ACCELERATION);
        tilt = glms_vec3_sub(skt_limit_length(lean, MOST_LEAN),
                             skt_limit_length(fit.slope, MOST_TILT));
    }
    self->rise = glm_lerp(self->rise, rise, share);
    self->tilt = glms_vec3_lerp(skt_in_plane(self->tilt, self->base.up), tilt, share);
    self->lag = glms_vec3_scale(self->lag, 1 - share);
}

void skt_pose_part(skt_body_part *self, bool is_planar) {
    const skt_rig *rig = self->rig;
    const skt_part_pose *base = &self->base;
    skt_part_pose *pose = &self->pose;
    pose->up = skt_direction_or(glms_vec3_add(base->up, self->tilt), base->up);
    pose->facing = skt_direction_or(skt_in_plane(base->facing, pose->up), base->facing);

    // It tilts about its hips.
    vec3s pivot = skt_along(base->position, base->up, rig->hip_height + self->rise);
    pose->position = glms_vec3_add(skt_along(pivot, pose->up, -rig->hip_height), self->lag);
    skt_axes axes = skt_axes_of(self, pose, is_planar);
    for (uint32_t i = 0; i < rig->count; i++) {
        self->limbs[i].now.hip = skt_from_axes(&axes, pose->position, rig->legs[i].hip);
    }
}

void skt_hold_back(skt_body_part *self, bool is_planar) {
    const skt_rig *rig = self->rig;
    vec3s shift = SKT_ZERO;
    bool is_held = true;
    for (int round = 0; round < HOLDING_ROUNDS && is_held; round++) {
        is_held = false;
        for (uint32_t i = 0; i < rig->count; i++) {
            const skt_limb *limb = &self->limbs[i];
            vec3s leg = glms_vec3_sub(limb->now.foot, glms_vec3_add(limb->now.hip, shift));
            float most = STRETCHED * skt_reach_of(&rig->legs[i]);
            if (limb->is_planted && glms_vec3_norm2(leg) > most * most) {
                shift = skt_along(shift, leg, 1 - STRETCHED * most / glms_vec3_norm(leg));
                is_held = true;
            }
        }
    }
    if (!glms_vec3_eq(shift, 0)) {
        self->lag = skt_limit_length(glms_vec3_add(self->lag, shift), MOST_LAG * rig->reach);
        skt_pose_part(self, is_planar);
    }
}
