#include "sense/gaze.h"

// Something this far round from the way is watched over whichever shoulder it already is.
static const float NEARLY_BEHIND = 150 * GLM_PIf / 180;

void skt_gaze_aim(skt_gaze *self, const skt_actor *actor, const skt_perception *perception,
                  const skt_registry *registry) {
    if (self->mode != SKT_GAZE_ENTITY) {
        return;
    }
    const skt_actor *other = skt_registry_actor(registry, self->entity);
    if (!other) {
        self->mode = SKT_GAZE_RETURNING;
        return;
    }
    vec3s eye = skt_eye_position(actor, &perception->senses.sight);
    self->point = skt_point_to_watch(eye, other->position, other->up, other->height);
}

bool skt_gaze_is_watching(const skt_gaze *self) {
    return self->mode == SKT_GAZE_POINT || self->mode == SKT_GAZE_ENTITY;
}

vec3s skt_resting_gaze(const skt_gaze *self, const skt_actor *actor) {
    if (self->pitch == 0) {
        return actor->facing;
    }
    vec3s level = glms_vec3_scale(actor->facing, skt_cosf(self->pitch));
    return skt_along(level, actor->up, skt_sinf(self->pitch));
}

// Anticlockwise about `up`, from -pi to pi. `from` is square to `up`.
static float yaw_between(vec3s from, vec3s to, vec3s up) {
    return (float)skt_atan2(glms_vec3_dot(glms_vec3_cross(from, to), up), glms_vec3_dot(from, to));
}

static float sweep_yaw(const skt_gaze *self, const skt_clock *clock) {
    float phase = (float)fmod(skt_exact_seconds_since(clock, self->since) / self->period, 1);
    return self->sweep / 2 * skt_sinf(2 * GLM_PIf * phase);
}

static bool lead_sweep(skt_gaze *self, const skt_actor *actor, float neck, vec3s way, float most,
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
    *facing = glms_vec3_eq(way, 0) ? skt_rotate(actor->facing, change, actor->up)
                                   : skt_rotate(way, self->body_yaw, actor->up);
    return true;
}

// The body turns from its way no farther than it must.
static bool lead_watch(const skt_gaze *self, const skt_actor *actor, float neck, vec3s way,
                       vec3s *facing) {
    vec3s offset = skt_in_plane(glms_vec3_sub(self->point, actor->position), actor->up);
    if (glms_vec3_eq(way, 0) || glms_vec3_norm(offset) < actor->radius) {
        return false;
    }
    vec3s bearing = glms_vec3_normalize(offset);
    float yaw = yaw_between(bearing, way, actor->up);
    if (fabsf(yaw) <= neck) {
        return false;
    }
    if (fabsf(yaw) > NEARLY_BEHIND) {
        yaw = yaw_between(bearing, actor->facing, actor->up);
    }
    *facing = skt_rotate(bearing, yaw < 0 ? -neck : neck, actor->up);
    return true;
}

bool skt_gaze_lead_body(skt_gaze *self, const skt_actor *actor, const skt_sight *sight, vec3s way,
                        float most, const skt_clock *clock, vec3s *facing) {
    float neck = glm_rad(sight->neck);
    way = skt_direction_or(skt_in_plane(way, actor->up), SKT_ZERO);
    if (self->mode == SKT_GAZE_SWEEP) {
        return lead_sweep(self, actor, neck, way, most, clock, facing);
    }
    return skt_gaze_is_watching(self) && lead_watch(self, actor, neck, way, facing);
}

static vec3s within_neck(vec3s gaze, const skt_actor *actor, float neck) {
    if (neck >= GLM_PI_2f && glms_vec3_dot(gaze, actor->facing) >= 0) {
        return gaze;
    }
    float yaw = yaw_between(actor->facing, gaze, actor->up);
    float beyond = yaw - glm_clamp(yaw, -neck, neck);
    return beyond == 0 ? gaze : glms_vec3_normalize(skt_rotate(gaze, -beyond, actor->up));
}

// From over one shoulder to over the other, a gaze goes by way of the front.
static bool must_pass_front(vec3s from, vec3s to, const skt_actor *actor, float neck) {
    const float margin = 0.1F;
    if (neck >= GLM_PIf || glms_vec3_dot(glms_vec3_add(from, to), actor->facing) > 1) {
        return false;
    }
    float from_yaw = yaw_between(actor->facing, from, actor->up);
    return fabsf(from_yaw - yaw_between(actor->facing, to, actor->up)) > GLM_PIf - margin;
}

static vec3s wanted_gaze(const skt_gaze *self, const skt_actor *actor, const skt_sight *sight,
                         const skt_clock *clock) {
    if (skt_gaze_is_watching(self)) {
        vec3s offset = glms_vec3_sub(self->point, skt_eye_position(actor, sight));
        return skt_direction_or(offset, actor->gaze);
    }
    vec3s resting = skt_resting_gaze(self, actor);
    if (self->mode != SKT_GAZE_SWEEP) {
        return resting;
    }
    return skt_rotate(resting, sweep_yaw(self, clock) - self->body_yaw, actor->up);
}

void skt_gaze_turn(skt_gaze *self, skt_actor *actor, const skt_sight *sight, float most,
                   const skt_clock *clock) {
    vec3s wanted = wanted_gaze(self, actor, sight, clock);
    if (self->mode == SKT_GAZE_AHEAD) {
        actor->gaze = wanted;
        return;
    }
    float neck = glm_rad(sight->neck);
    wanted = within_neck(wanted, actor, neck);
    vec3s goal = must_pass_front(actor->gaze, wanted, actor, neck) ? actor->facing : wanted;

    // Twice the body's rate, so that a returning gaze catches up with a body that is turning.
    bool returning = self->mode == SKT_GAZE_RETURNING;
    vec3s turned = skt_turn_towards(actor->gaze, goal, returning ? 2 * most : most, actor->up);
    actor->gaze = within_neck(turned, actor, neck);
    if (returning && glms_vec3_eqv(turned, wanted)) {
        self->mode = SKT_GAZE_AHEAD;
    }
}

bool skt_gaze_turns_round(skt_gaze *self, const skt_clock *clock) {
    if (self->mode != SKT_GAZE_SWEEP) {
        return false;
    }
    float before = self->body_yaw;
    self->body_yaw =
        fmod(skt_exact_seconds_since(clock, self->since) / self->period, 1) < 0.5 ? 0 : GLM_PIf;
    return self->body_yaw != before;
}

// Towards the body's up, from the way that it faces.
static float tilt_of(vec3s direction, const skt_actor *actor) {
    return (float)skt_atan2(glms_vec3_dot(direction, actor->up),
                            glms_vec3_dot(direction, actor->facing));
}

void skt_gaze_from_side(skt_gaze *self, skt_actor *actor, const skt_sight *sight, float most,
                        const skt_clock *clock) {
    if (self->mode == SKT_GAZE_AHEAD) {
        actor->gaze = skt_resting_gaze(self, actor);
        return;
    }
    float wanted = self->pitch;
    if (skt_gaze_is_watching(self)) {
        wanted = tilt_of(glms_vec3_sub(self->point, skt_eye_position(actor, sight)), actor);
    } else if (self->mode == SKT_GAZE_SWEEP) {
        wanted += sweep_yaw(self, clock);
    }
    float neck = glm_max(glm_rad(sight->neck), fabsf(self->pitch));
    wanted = glm_clamp(wanted, -neck, neck);

    // A body that has turned round has taken its gaze with it.
    float tilt = tilt_of(actor->gaze, actor);
    tilt = fabsf(tilt) > neck + most ? copysignf(GLM_PIf, tilt) - tilt : tilt;
    bool arrives = fabsf(wanted - tilt) <= most;
    tilt = arrives ? wanted : tilt + copysignf(most, wanted - tilt);
    actor->gaze =
        skt_along(glms_vec3_scale(actor->facing, skt_cosf(tilt)), actor->up, skt_sinf(tilt));
    self->mode = self->mode == SKT_GAZE_RETURNING && arrives ? SKT_GAZE_AHEAD : self->mode;
}

void skt_stream_gaze(skt_stream *stream, skt_gaze *self) {
    skt_stream_choice(stream, &self->mode, SKT_GAZE_SWEEP);
    SKT_STREAM(stream, &self->entity, &self->point, &self->sweep, &self->period, &self->since,
               &self->pitch);
    if (stream->version >= 2) {
        skt_stream_float(stream, &self->body_yaw);
    }
    skt_stream_expect(stream, self->mode != SKT_GAZE_SWEEP || self->period > 0,
                      "a sweep takes no time");
}
