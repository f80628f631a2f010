#include "sense/gaze.h"

#include "base/maths.h"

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
    float phase = (float)fmod(skt_seconds_since(clock, self->since) / self->period, 1);
    return skt_rotate(resting, self->sweep / 2 * skt_sinf(2 * GLM_PIf * phase), figure->up);
}

void skt_gaze_turn(skt_gaze *self, skt_figure *figure, const skt_sight *sight, float most,
                   const skt_clock *clock) {
    vec3s wanted = wanted_gaze(self, figure, sight, clock);
    if (self->mode == SKT_GAZE_AHEAD) {
        figure->gaze = wanted;
        return;
    }
    // Twice the body's rate, so that a returning gaze catches up with a body that is turning.
    bool returning = self->mode == SKT_GAZE_RETURNING;
    figure->gaze = skt_turn_towards(figure->gaze, wanted, returning ? 2 * most : most, figure->up);
    if (returning && glms_vec3_eqv(figure->gaze, wanted)) {
        self->mode = SKT_GAZE_AHEAD;
    }
}
