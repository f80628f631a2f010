#include "motion/turn_rate.h"

// Tilting by more than this in a step is being put somewhere else, and no turn.
static const float LEAST_TILT_COSINE = -0.9F;

static float turn_to_right(vec3s from, vec3s to, vec3s up) {
    if (glms_vec3_eqv(from, to)) {
        return 0;
    }
    return (float)skt_atan2(glms_vec3_dot(glms_vec3_cross(from, up), to), glms_vec3_dot(from, to));
}

float skt_turn_rate(const skt_mover *self, const skt_actor *actor) {
    if (skt_is_turned_by_game(self)) {
        return skt_is_frozen(self) ? 0 : self->reports.facing.turn_rate;
    }
    if (glms_vec3_dot(actor->previous_up, actor->up) < LEAST_TILT_COSINE) {
        return 0;
    }
    // Going from a floor on to a wall swings the facing too, but not about the body's up.
    vec3s before = actor->previous_facing;
    if (!glms_vec3_eqv(actor->previous_up, actor->up)) {
        before = skt_carry_over(before, actor->previous_up, actor->up);
    }
    return turn_to_right(before, actor->facing, actor->up) * self->clock.world_rate;
}

void skt_note_reported_facing(skt_mover *self, const skt_actor *actor, vec3s facing) {
    skt_facing_reports *reports = &self->reports.facing;
    if (actor->is_agent && self->body.driver == SKT_DRIVER_GAME) {
        reports->holds = reports->is_new = true;
        reports->turned += turn_to_right(actor->facing, facing, actor->up);
    }
}

// A frame may take several steps, or a step several frames, so the rate is taken between the steps
// that have had reports.
void skt_measure_reported_turn(skt_mover *self) {
    skt_facing_reports *reports = &self->reports.facing;
    double seconds = skt_world_seconds_since(&self->clock, reports->measured_at);
    if (reports->is_new && seconds > 0) {
        reports->turn_rate =
            reports->turned / (float)skt_fmin(seconds, SKT_REPORT_LIFETIME_SECONDS);
        reports->turned = 0;
        reports->is_new = false;
        reports->measured_at = self->clock.world_step;
    } else if (seconds > SKT_REPORT_LIFETIME_SECONDS) {
        reports->turn_rate = 0;
    }
}
