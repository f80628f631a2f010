// Two groups of legs take turns by a clock. A leg that is about to be overstretched steps out of
// turn, and hurries those that are in the air.
#include "animation/stepping.h"
#include "animation/posture.h"

// Shares of a leg's reach.
static const float STRAINED = 0.97F;
static const float FARTHEST_HOLD = 0.93F;
static const float STOOP = 0.3F; // by which the body comes down to a hold that is out of reach
static const float AIM_DRIFT = 0.2F;  // after which a swinging foot chooses its hold again
static const float UNSETTLED = 0.06F; // how far from its rest a foot may stay

// The share of the longest stride that is taken at the lowest speeds.
static const float SHORTEST_STRIDE = 0.4F;

static const float FARTHEST_TURN_AHEAD = 0.7F; // radians

typedef struct stepper {
    skt_body_part *part;
    const skt_ground *ground;
    const skt_cue *cue;
    skt_axes axes;      // of its base
    float swing_time;   // at its present speed
    float lead_time;    // after landing, until the body is over the foot
} stepper;

static float half_stride_at(const skt_rig *rig, float speed) {
    float share = speed * rig->step_time / (2 * rig->half_stride);
    return rig->half_stride * glm_lerp(SHORTEST_STRIDE, 1, glm_min(share, 1));
}

float skt_stepping_rate(const skt_rig *rig, float speed) {
    float stride = 2 * half_stride_at(rig, speed);
    return 2 * speed / (stride + glm_min(speed * rig->step_time, stride));
}

static stepper stepper_for(skt_body_part *part, const skt_ground *ground, const skt_cue *cue) {
    stepper self = {part, ground, cue, skt_axes_of(part, &part->base, ground->is_planar),
                    part->rig->step_time};
    if (part->speed > 0) {
        self.lead_time = half_stride_at(part->rig, part->speed) / part->speed;
        self.swing_time = glm_min(self.swing_time, 2 * self.lead_time);
    }
    return self;
}

static vec3s travel_in(const stepper *self, float seconds) {
    vec3s velocity = skt_in_plane(self->part->velocity, self->part->base.up);
    return skt_limit_length(glms_vec3_scale(velocity, seconds), self->cue->way_left);
}

// Where a foot's rest will be.
static vec3s rest_in(const stepper *self, uint32_t index, float seconds) {
    vec3s rest = self->part->rig->legs[index].rest;
    float turn = glm_clamp(self->part->yaw_rate * seconds, -FARTHEST_TURN_AHEAD, FARTHEST_TURN_AHEAD);

    // The tangent of half the angle gives a true turn, with no sines.
    float half = turn / 2;
    float sine = 2 * half / (1 + half * half);
    float cosine = 1 - half * sine;
    rest = skt_xyz(cosine * rest.x + sine * rest.z, rest.y, cosine * rest.z - sine * rest.x);
    vec3s origin = glms_vec3_add(self->part->base.position, travel_in(self, seconds));
    return skt_from_axes(&self->axes, origin, rest);
}

// For a foot that lands in `seconds`.
static void choose_hold(const stepper *self, uint32_t index, vec3s aim, float seconds) {
    skt_limb *limb = &self->part->limbs[index];
    skt_foothold_query query = {
        .core = skt_core_of(self->cue),
        .up = self->part->base.up,
        .wanted = aim,
        .hip = glms_vec3_add(limb->now.hip, travel_in(self, seconds)),
        .reach = FARTHEST_HOLD * skt_reach_of(&self->part->rig->legs[index]),
    };
    skt_foothold found;
    limb->aim = aim;
    limb->has_hold = skt_find_foothold(self->ground, &query, &found);
    if (!limb->has_hold) {
        query.hip = skt_along(query.hip, query.up, -STOOP * self->part->rig->reach);
        limb->has_hold = skt_find_foothold(self->ground, &query, &found);
    }
    limb->hold = limb->has_hold ? found : (skt_foothold){aim, query.up};
}

static bool is_within(const stepper *self, uint32_t index, vec3s point, float share) {
    float most = share * skt_reach_of(&self->part->rig->legs[index]);
    return glms_vec3_distance2(self->part->limbs[index].now.hip, point) <= most * most;
}

static void keep_in_reach(const stepper *self, uint32_t index, vec3s foot) {
    skt_limb *limb = &self->part->limbs[index];
    float reach = skt_reach_of(&self->part->rig->legs[index]);
    foot = skt_approach(limb->now.hip, foot, STRAINED * reach);
    foot = skt_keep_in_the_open(self->ground, skt_core_of(self->cue), limb->now.knee, foot);
    limb->now.foot = is_within(self, index, foot, 1) ? foot : limb->now.hip;
}

// With nothing in reach the foot hangs where it is, and tries again on the next step.
static void land(const stepper *self, uint32_t index) {
    skt_limb *limb = &self->part->limbs[index];
    if (!limb->has_hold || !is_within(self, index, limb->hold.position, STRAINED)) {
        choose_hold(self, index, rest_in(self, index, self->lead_time), 0);
    }
    limb->progress = 1;
    limb->track = limb->hold.position;
    limb->is_planted = limb->has_landed = limb->has_hold;
    if (limb->is_planted) {
        limb->now.foot = limb->hold.position;
    } else {
        keep_in_reach(self, index, limb->aim);
    }
}

// It does not move until the next step, so that between the two it is still drawn as planted.
static void lift(const stepper *self, uint32_t index) {
    const skt_rig *rig = self->part->rig;
    skt_limb *limb = &self->part->limbs[index];
    limb->is_planted = limb->is_due = false;
    limb->progress = 0;
    choose_hold(self, index, rest_in(self, index, self->swing_time + self->lead_time),
                self->swing_time);
    vec3s way = glms_vec3_sub(limb->hold.position, limb->now.foot);
    limb->arc = rig->step_height * glm_clamp(glms_vec3_norm(way) / rig->half_stride, 0.3F, 1) +
                fabsf(glms_vec3_dot(way, self->part->base.up)) / 3;
}

static float eased(float progress) {
    return progress * progress * (3 - 2 * progress);
}

static void swing(const stepper *self, uint32_t index, float steps_left) {
    skt_limb *limb = &self->part->limbs[index];
    float before = limb->progress;
    float gain = glm_max(self->cue->dt / self->swing_time, (1 - before) / glm_max(steps_left, 1));
    if (before + 1.3F * gain >= 1) {
        land(self, index);
        return;
    }
    limb->progress = before + gain;
    float seconds = self->cue->dt * (1 - limb->progress) / gain;
    vec3s aim = rest_in(self, index, seconds + self->lead_time);
    if (glms_vec3_distance2(aim, limb->aim) > glm_pow2(AIM_DRIFT * self->part->rig->reach)) {
        choose_hold(self, index, aim, seconds);
    }
    float share = (eased(limb->progress) - eased(before)) / (1 - eased(before));
    limb->track = glms_vec3_lerp(limb->track, limb->hold.position, share);
    vec3s upward = glms_vec3_center(self->part->base.up, limb->hold.normal);
    float height = limb->arc * 4 * limb->progress * (1 - limb->progress);
    keep_in_reach(self, index, skt_along(limb->track, upward, height));
}

// Until a planted foot is strained, if its hip goes on as it has.
static float steps_to_strain(const skt_leg_shape *shape, const skt_limb *limb) {
    float length = glms_vec3_distance(limb->now.hip, limb->now.foot);
    float growth = length - glms_vec3_distance(limb->before.hip, limb->now.foot);
    float slack = STRAINED * skt_reach_of(shape) - length;
    if (slack < 0) {
        return 0;
    }
    return growth > 0 ? slack / growth : INFINITY;
}

// Gives the steps within which the feet that are in the air have to be down.
static float mark_due_feet(const stepper *self) {
    skt_body_part *part = self->part;
    const skt_rig *rig = part->rig;
    uint8_t turn = part->phase >= 1;
    float steps_left = INFINITY;
    for (uint32_t i = 0; i < rig->count; i++) {
        skt_limb *limb = &part->limbs[i];
        if (!limb->is_planted) {
            continue;
        }
        float steps = steps_to_strain(&rig->legs[i], limb);
        bool has_turn = turn != part->turn && rig->legs[i].group == turn;
        bool is_astray = (has_turn || part->speed == 0) &&
                         glms_vec3_distance(rest_in(self, i, self->lead_time), limb->aim) >
                             UNSETTLED * rig->reach;
        limb->is_due |= steps < 1 || is_astray;
        steps_left = glm_min(steps_left, floorf(steps) + 1);
    }
    part->turn = turn;
    return steps_left;
}

static bool is_swinging(const skt_limb *limb) {
    return !limb->is_planted && limb->progress < 1;
}

// The feet that have waited since an earlier turn go first.
static void lift_due_feet(const stepper *self) {
    skt_body_part *part = self->part;
    const skt_rig *rig = part->rig;
    uint32_t lifted = 0;
    for (uint32_t i = 0; i < rig->count; i++) {
        lifted += !part->limbs[i].is_planted;
    }
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < rig->count && lifted < rig->count / 2; i++) {
            const skt_leg_shape *shape = &rig->legs[i];
            const skt_limb *limb = &part->limbs[i];
            if (limb->is_due && !limb->has_landed && (shape->group == part->turn) == round &&
                !is_swinging(&part->limbs[shape->neighbours[0]]) &&
                !is_swinging(&part->limbs[shape->neighbours[1]])) {
                lift(self, i);
                lifted++;
            }
        }
    }
}

// Those that the body has torn loose, or whose surface has gone, cannot wait for their turn.
static void release_lost_feet(const stepper *self) {
    for (uint32_t i = 0; i < self->part->rig->count; i++) {
        skt_limb *limb = &self->part->limbs[i];
        bool is_stretched = !is_within(self, i, limb->now.foot, 1);
        bool is_lost = limb->is_planted &&
                       (is_stretched || (self->ground->has_changed &&
                                         !skt_foothold_remains(self->ground, &limb->hold)));
        if (is_lost) {
            limb->has_landed = false;
            lift(self, i);
        }
        if (is_lost || is_stretched) {
            keep_in_reach(self, i, limb->now.foot);
        }
    }
}

void skt_plant_feet(skt_body_part *self, const skt_ground *ground, const skt_cue *cue) {
    stepper steps = stepper_for(self, ground, cue);
    for (uint32_t i = 0; i < self->rig->count; i++) {
        skt_limb *limb = &self->limbs[i];
        limb->is_due = false;
        choose_hold(&steps, i, rest_in(&steps, i, 0), 0);
        land(&steps, i);
    }
    skt_hold_back(self, ground->is_planar);
    release_lost_feet(&steps);
}

bool skt_step_feet(skt_body_part *self, const skt_ground *ground, const skt_cue *cue) {
    stepper steps = stepper_for(self, ground, cue);
    float steps_left = mark_due_feet(&steps);
    for (uint32_t i = 0; i < self->rig->count; i++) {
        skt_limb *limb = &self->limbs[i];
        if (!limb->is_planted) {
            limb->has_hold &= !ground->has_changed || skt_foothold_remains(ground, &limb->hold);
            swing(&steps, i, steps_left);
        }
    }
    skt_hold_back(self, ground->is_planar);
    lift_due_feet(&steps);
    release_lost_feet(&steps);

    bool is_at_rest = true;
    for (uint32_t i = 0; i < self->rig->count; i++) {
        const skt_limb *limb = &self->limbs[i];
        is_at_rest &= !is_swinging(limb) && !limb->is_due && !limb->has_landed;
    }
    return is_at_rest;
}
