#include "sense/gaze.h"

#include "base/maths.h"

// Something this far round from the way is watched over whichever shoulder it already is.
static const float NEARLY_BEHIND = 150 * GLM_PIf / 180;

void skt_gaze_aim(skt_gaze *self, const skt_figure *figure, const skt_perception *perception,
                  const skt_roster *roster) {
    if (self->mode != SKT_GAZE_ENTITY) {
        return;
    }
    const skt_figure *other = skt_roster_figure(roster, self->entity);
    if (!other) {
        self->mode = SKT_GAZE_RETURNING;
        return;
    }
    vec3s eye = skt_eye_position(figure, &perception->senses.sight);
    self->point = skt_point_to_watch(eye, other->position, other->up, other->height);
}

bool skt_gaze_is_watching(const skt_gaze *self) {
    return self->mode == SKT_GAZE_POINT || self->mode == SKT_GAZE_ENTITY;
}

vec3s skt_resting_gaze(const skt_gaze *self, const skt_figure *figure) {
    if (self->pitch == 0) {
        return figure->facing;
    }
    vec3s level = glms_vec3_scale(figure->facing, skt_cosf(self->pitch));
    return skt_along(level, figure->up, skt_sinf(self->pitch));
}

// Anticlockwise about `up`, from -pi to pi. `from` is square to `up`.
static float yaw_between(vec3s from, vec3s to, vec3s up) {
    return (float)skt_atan2(glms_vec3_dot(glms_vec3_cross(from, to), up), glms_vec3_dot(from, to));
}

static float sweep_yaw(const skt_gaze *self, const skt_clock *clock) {
    float phase = (float)fmod(skt_seconds_since(clock, self->since) / self->period, 1);
    return self->sweep / 2 * skt_sinf(2 * GLM_PIf * phase);
}

static bool lead_sweep(skt_gaze *self, const skt_figure *figure, float neck, vec3s way, float most,
                       const skt_clock *clock, vec3s *facing) {
    if (self->sweep / 2 <= neck && self->body_yaw == 0) {
        return false;
    }
    float yaw = sweep_yaw(self, clock);
    float beyond = yaw - glm_clamp(yaw, -neck, neck);
    if (beyond == 0 && self->body_yaw == 0) {
        return false;
    }
    float change = glm_clamp(beyond - self->body_yaw, -most, most);
    self->body_yaw += change;
    *facing = glms_vec3_eq(way, 0) ? skt_rotate(figure->facing, change, figure->up)
                                   : skt_rotate(way, self->body_yaw, figure->up);
    return true;
}

// The body turns from its way no farther than it must.
static bool lead_watch(const skt_gaze *self, const skt_figure *figure, float neck, vec3s way,
                       vec3s *facing) {
    vec3s offset = skt_in_plane(glms_vec3_sub(self->point, figure->position), figure->up);
    if (glms_vec3_eq(way, 0) || glms_vec3_norm(offset) < figure->radius) {
        return false;
    }
    vec3s bearing = glms_vec3_normalize(offset);
    float yaw = yaw_between(bearing, way, figure->up);
    if (fabsf(yaw) <= neck) {
        return false;
    }
    if (fabsf(yaw) > NEARLY_BEHIND) {
        yaw = yaw_between(bearing, figure->facing, figure->up);
    }
    *facing = skt_rotate(bearing, yaw < 0 ? -neck : neck, figure->up);
    return true;
}

bool skt_gaze_lead_body(skt_gaze *self, const skt_figure *figure, const skt_sight *sight, vec3s way,
                        float most, const skt_clock *clock, vec3s *facing) {
    float neck = glm_rad(sight->neck);
    way = skt_direction_or(skt_in_plane(way, figure->up), SKT_ZERO);
    if (self->mode == SKT_GAZE_SWEEP) {
        return lead_sweep(self, figure, neck, way, most, clock, facing);
    }
    return skt_gaze_is_watching(self) && lead_watch(self, figure, neck, way, facing);
}

static vec3s within_neck(vec3s gaze, const skt_figure *figure, float neck) {
    if (neck >= GLM_PI_2f && glms_vec3_dot(gaze, figure->facing) >= 0) {
        return gaze;
    }
    float yaw = yaw_between(figure->facing, gaze, figure->up);
    float beyond = yaw - glm_clamp(yaw, -neck, neck);
    return beyond == 0 ? gaze : glms_vec3_normalize(skt_rotate(gaze, -beyond, figure->up));
}

// From over one shoulder to over the other, a gaze goes by way of the front.
static bool must_pass_front(vec3s from, vec3s to, const skt_figure *figure, float neck) {
    const float margin = 0.1F;
    if (neck >= GLM_PIf || glms_vec3_dot(glms_vec3_add(from, to), figure->facing) > 1) {
        return false;
    }
    float from_yaw = yaw_between(figure->facing, from, figure->up);
    return fabsf(from_yaw - yaw_between(figure->facing, to, figure->up)) > GLM_PIf - margin;
}

static vec3s wanted_gaze(const skt_gaze *self, const skt_figure *figure, const skt_sight *sight,
                         const skt_clock *clock) {
    if (skt_gaze_is_watching(self)) {
        vec3s offset = glms_vec3_sub(self->point, skt_eye_position(figure, sight));
        return skt_direction_or(offset, figure->gaze);
    }
    vec3s resting = skt_resting_gaze(self, figure);
    if (self->mode != SKT_GAZE_SWEEP) {
        return resting;
    }
    return skt_rotate(resting, sweep_yaw(self, clock) - self->body_yaw, figure->up);
}

void skt_gaze_turn(skt_gaze *self, skt_figure *figure, const skt_sight *sight, float most,
                   const skt_clock *clock) {
    vec3s wanted = wanted_gaze(self, figure, sight, clock);
    if (self->mode == SKT_GAZE_AHEAD) {
        figure->gaze = wanted;
        return;
    }
    float neck = glm_rad(sight->neck);
    wanted = within_neck(wanted, figure, neck);
    vec3s goal = must_pass_front(figure->gaze, wanted, figure, neck) ? figure->facing : wanted;

    // Twice the body's rate, so that a returning gaze catches up with a body that is turning.
    bool returning = self->mode == SKT_GAZE_RETURNING;
    vec3s turned = skt_turn_towards(figure->gaze, goal, returning ? 2 * most : most, figure->up);
    figure->gaze = within_neck(turned, figure, neck);
    if (returning && glms_vec3_eqv(turned, wanted)) {
        self->mode = SKT_GAZE_AHEAD;
    }
}
