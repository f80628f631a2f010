#include "motion/windup.h"

#include "motion/stuck_timer.h"

// A braced body shrugs off a knock that is slower than this, in m/s.
static const float LEAST_UPSET = 0.5F;

// In steps. It keeps 0.1 s at 60 Hz from taking 7.
static const float ROUNDING = 1e-3F;

static bool is_knocked(const skt_mover *self) {
    return glms_vec3_norm(self->knock) >= LEAST_UPSET;
}

static void begin(skt_mover *self, const skt_actor *actor, skt_move move) {
    self->windup = (skt_windup){.stage = SKT_WINDUP_UNDER_WAY, .position = actor->position};
    self->step_events |= SKT_STEP_WINDUP_BEGAN;
    self->jump_move = (uint8_t)move;
}

static void cancel(skt_mover *self) {
    self->windup = (skt_windup){0};
    self->step_events |= SKT_STEP_WINDUP_CANCELLED;
}

bool skt_wind_up(skt_mover *self, const skt_actor *actor, skt_move move, vec3s landing) {
    skt_windup *windup = &self->windup;
    if (skt_is_winding_up(self)) {
        windup->steps += (float)self->clock.scale;
        if (windup->steps >= self->body.jump.windup * self->clock.world_rate - ROUNDING) {
            *windup = (skt_windup){0};
            return true;
        }
    } else if (!skt_needs_windup(self, move)) {
        return true;
    } else if (is_knocked(self)) {
        return false;
    } else {
        begin(self, actor, move);
    }
    windup->is_renewed = true;
    self->drive = self->knock = self->desired = self->retreat.way = SKT_ZERO;
    self->wanted = skt_direction_or(glms_vec3_sub(landing, actor->position), SKT_ZERO);
    skt_stuck_timer_resume(self, actor);
    return false;
}

void skt_break_windup(skt_mover *self) {
    if (skt_is_winding_up(self)) {
        self->windup.stage = SKT_WINDUP_BROKEN;
    }
}

void skt_review_windup(skt_mover *self, const skt_actor *actor) {
    skt_windup *windup = &self->windup;
    if (windup->stage == SKT_WINDUP_NONE) {
        return;
    }
    windup->is_renewed = false;
    // A route's arc is clear only from its take-off. A launch is aimed from wherever the body is.
    bool has_strayed = skt_is_on_route(self) &&
                       glms_vec3_distance(actor->position, windup->position) > actor->radius;
    if (windup->stage == SKT_WINDUP_BROKEN || has_strayed || is_knocked(self)) {
        cancel(self);
    } else {
        self->knock = SKT_ZERO;
    }
}

void skt_drop_unwanted_windup(skt_mover *self) {
    if (skt_is_winding_up(self) && !self->windup.is_renewed) {
        cancel(self);
    }
}
