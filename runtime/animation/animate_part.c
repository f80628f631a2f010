#include "animation/animate_part.h"

#include "animation/knees.h"
#include "animation/posture.h"
#include "animation/stepping.h"
#include "base/memory.h"

// How fast values are eased, for each second.
static const float VELOCITY_RATE = 45;
static const float POSTURE_RATE = 16;
static const float TUCKING_RATE = 18;

static const float MIRRORING_SECONDS = 0.25F;

// Shares of the reach: a speed that counts as rest, and a move too small to see.
static const float AT_REST = 0.02F;
static const float UNSEEN = 1e-4F;

// The share of the way to its hip that a tucked foot goes, and how long before landing it is put out.
static const float TUCKED = 0.5F;
static const float REACHING_SECONDS = 0.22F;

static float side_faced(const skt_body_part *self, const skt_part_pose *base) {
    bool faces_left = base->facing.x * base->up.y - base->facing.y * base->up.x < 0;
    return self->rig->mirrors && faces_left ? -1.0F : 1.0F;
}

// From how its base moves, so that it does not matter what moves it.
static void follow_base(skt_body_part *self, const skt_cue *cue, bool is_planar) {
    const skt_rig *rig = self->rig;
    const skt_part_pose *base = &cue->base;
    float share = skt_easing(VELOCITY_RATE, cue->dt);
    vec3s moved = glms_vec3_sub(base->position, self->base.position);
    vec3s velocity = glms_vec3_lerp(self->velocity, glms_vec3_divs(moved, cue->dt), share);
    self->acceleration = glms_vec3_divs(glms_vec3_sub(velocity, self->velocity), cue->dt);
    self->velocity = velocity;

    float turned = glms_vec3_distance(base->up, self->base.up);
    if (is_planar) {
        float most = 2 * cue->dt / MIRRORING_SECONDS;
        float change = glm_clamp(side_faced(self, base) - self->side, -most, most);
        self->side += change;
        turned += fabsf(change);
    } else {
        float yaw = glms_vec3_dot(glms_vec3_cross(self->base.facing, base->facing), base->up);
        self->yaw_rate = glm_lerp(self->yaw_rate, yaw / cue->dt, share);
    }
    self->speed = glms_vec3_norm(velocity) + rig->spread * (fabsf(self->yaw_rate) + turned / cue->dt / 2);
    if (self->speed < AT_REST * rig->reach) {
        self->velocity = self->acceleration = SKT_ZERO;
        self->speed = self->yaw_rate = 0;
    }

    // A walker's position goes up a stair in one step, and its body should not.
    float climbed = glms_vec3_dot(moved, base->up);
    if (cue->is_supported && self->is_supported && turned == 0 &&
        fabsf(climbed) > 1.3F * glms_vec3_norm(skt_in_plane(moved, base->up))) {
        self->rise = glm_clamp(self->rise - climbed, -rig->hip_height / 2, rig->hip_height / 2);
    }
    self->base = *base;
}

static bool is_about_to_land(const skt_body_part *self, const skt_ground *ground, const skt_cue *cue) {
    vec3s from = skt_along(cue->base.position, cue->base.up, cue->core_height / 8);
    vec3s to = skt_along(from, self->velocity, REACHING_SECONDS);
    return ground->bvh && skt_bvh_blocked(ground->bvh, from, to, SKT_ALL_LAYERS);
}

// Each foot goes along with its hip, and eases towards its place in the air.
static void tuck_feet(skt_body_part *self, const skt_ground *ground, const skt_cue *cue, float share) {
    self->tuck = glm_lerp(self->tuck, is_about_to_land(self, ground, cue) ? 0 : 1, share);
    skt_axes axes = skt_axes_of(self, &self->pose, ground->is_planar);
    for (uint32_t i = 0; i < self->rig->count; i++) {
        const skt_leg_shape *shape = &self->rig->legs[i];
        skt_limb *limb = &self->limbs[i];
        vec3s local = glms_vec3_lerp(shape->rest, shape->hip, TUCKED * self->tuck);
        vec3s foot = glms_vec3_add(limb->now.foot, glms_vec3_sub(limb->now.hip, limb->before.hip));
        foot = glms_vec3_lerp(foot, skt_from_axes(&axes, self->pose.position, local),
                              glm_min(2 * share, 1));
        float reach = 0.99F * skt_reach_of(shape);
        foot = skt_stop_at_level(ground, skt_core_of(cue), skt_approach(limb->now.hip, foot, reach));
        limb->track = limb->now.foot = skt_approach(limb->now.hip, foot, reach);
        limb->is_planted = limb->has_hold = limb->is_due = false;
        limb->progress = 1;
    }
}

void skt_hold_part(skt_body_part *self) {
    self->earlier_pose = self->pose;
    for (uint32_t i = 0; i < self->rig->count; i++) {
        skt_limb *limb = &self->limbs[i];
        limb->before = limb->now;
        limb->was_planted = limb->is_planted;
        limb->has_landed = false;
    }
}

void skt_reset_part(skt_body_part *self, const skt_ground *ground, const skt_cue *cue) {
    const skt_rig *rig = self->rig;
    *self = (skt_body_part){rig, self->limbs, cue->base, cue->is_supported, cue->crouches, .rise = -rig->sink};
    self->side = side_faced(self, &cue->base);
    for (uint32_t i = 0; i < rig->count; i++) {
        self->limbs[i] = (skt_limb){.now.knee = skt_core_of(cue), .hold.normal = SKT_UP};
    }
    skt_pose_part(self, ground->is_planar);
    if (self->is_supported && rig->count > 0) {
        skt_plant_feet(self, ground, cue);
        skt_lean_on_feet(self, cue, 1);
        skt_pose_part(self, ground->is_planar);
        skt_plant_feet(self, ground, cue);
    } else {
        tuck_feet(self, ground, cue, 1);
    }
    skt_bend_knees(self, ground, skt_core_of(cue));
    skt_hold_part(self);
}

static bool has_same_base(const skt_body_part *self, const skt_cue *cue) {
    return glms_vec3_eqv(self->base.position, cue->base.position) &&
           glms_vec3_eqv(self->base.facing, cue->base.facing) &&
           glms_vec3_eqv(self->base.up, cue->base.up) && self->is_supported == cue->is_supported &&
           self->crouches == cue->crouches;
}

static bool has_come_to_rest(const skt_body_part *self) {
    bool is_still = self->speed == 0;
    for (uint32_t i = 0; i < self->rig->count && is_still; i++) {
        const skt_limb *limb = &self->limbs[i];
        is_still = glms_vec3_distance(limb->now.knee, limb->before.knee) < UNSEEN * self->rig->reach;
    }
    return is_still;
}

static void keep_time(skt_body_part *self, float phase, float dt) {
    if (phase >= 0) {
        self->phase = phase;
    } else if (self->speed == 0) {
        // So that the next group sets off as soon as the body does.
        self->phase = (float)self->turn + 0.99F;
    } else {
        float gain = glm_min(skt_stepping_rate(self->rig, self->speed) * dt, 1);
        self->phase = fmodf(self->phase + gain, 2);
    }
}

void skt_animate_part(skt_body_part *self, const skt_ground *ground, const skt_cue *cue, float phase) {
    skt_hold_part(self);
    if (self->rig->count == 0) {
        self->pose = self->base = cue->base;
        return;
    }
    if (self->is_still && has_same_base(self, cue) && !ground->has_changed) {
        return;
    }
    follow_base(self, cue, ground->is_planar);
    bool lands = cue->is_supported && !self->is_supported;
    self->is_supported &= cue->is_supported;
    self->crouches = cue->crouches;
    skt_lean_on_feet(self, cue, skt_easing(POSTURE_RATE, cue->dt));
    skt_pose_part(self, ground->is_planar);
    bool are_feet_at_rest = !lands;
    if (lands) {
        self->is_supported = true;
        self->tuck = 0;
        skt_plant_feet(self, ground, cue);
    } else if (self->is_supported) {
        keep_time(self, phase, cue->dt);
        are_feet_at_rest = skt_step_feet(self, ground, cue);
    } else {
        tuck_feet(self, ground, cue, skt_easing(TUCKING_RATE, cue->dt));
    }
    skt_bend_knees(self, ground, skt_core_of(cue));
    self->is_still = are_feet_at_rest && has_come_to_rest(self);
}

static void carry_limb(skt_limb *limb, const skt_carriage *carriage, bool rides) {
    bool is_on_it = limb->has_hold && limb->hold.piece == carriage->piece;
    vec3s *const points[] = {&limb->now.hip, &limb->now.knee, &limb->before.hip, &limb->before.knee,
                             &limb->aim};
    for (size_t i = 0; rides && i < SKT_COUNT_OF(points); i++) {
        skt_carry_point(carriage, points[i]);
    }
    if (rides) {
        skt_carry_vector(carriage, &limb->bend);
    }
    if (is_on_it) {
        limb->hold.position = skt_posed(carriage->now, limb->hold.local);
        skt_carry_direction(carriage, &limb->hold.normal);
    }
    if (limb->is_planted && is_on_it) {
        skt_carry_point(carriage, &limb->before.foot);
        limb->track = limb->now.foot = limb->hold.position;
        limb->before.foot = limb->was_planted ? limb->now.foot : limb->before.foot;
    } else if (!limb->is_planted && rides) {
        skt_carry_point(carriage, &limb->before.foot);
        skt_carry_point(carriage, &limb->now.foot);
        skt_carry_point(carriage, &limb->track);
    }
}

void skt_carry_part(skt_body_part *self, const skt_carriage *carriage, bool rides) {
    skt_part_pose *const poses[] = {&self->base, &self->pose, &self->earlier_pose};
    for (size_t i = 0; rides && i < SKT_COUNT_OF(poses); i++) {
        skt_carry_point(carriage, &poses[i]->position);
        skt_carry_direction(carriage, &poses[i]->facing);
        skt_carry_direction(carriage, &poses[i]->up);
    }
    if (rides) {
        skt_carry_vector(carriage, &self->velocity);
        skt_carry_vector(carriage, &self->tilt);
    }
    for (uint32_t i = 0; i < self->rig->count; i++) {
        carry_limb(&self->limbs[i], carriage, rides);
    }
}
