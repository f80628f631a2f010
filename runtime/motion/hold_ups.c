#include "motion/hold_ups.h"

#include "motion/avoidance.h"
#include "motion/right_of_way.h"
#include "motion/stuck_timer.h"

// An agent that makes less than this share of the way that it wants is held up.
static const float HELD_UP_SHARE = 0.4F;
static const float QUEUEING_SHARE = 0.12F;
static const float DITHERING_SHARE = 0.4F;
static const float MOST_FRUSTRATION_SECONDS = 10;

void skt_note_hold_ups(skt_mover *self, vec3s preferred, bool hit_wall, const skt_crowd *crowd) {
    skt_stuck_timer *stuck_timer = &self->stuck_timer;
    if (self->link_turn == SKT_LINK_TURN_IN_LINE) {
        // Waiting its turn, it presses on nobody.
        stuck_timer->frustration = stuck_timer->rubbing = 0;
        return;
    }
    if (stuck_timer->strikes > 0 && skt_is_in_a_queue(crowd, preferred) &&
        skt_crowd_is_flowing(crowd)) {
        skt_stuck_timer_forgive(self);
    }
    if (skt_is_retreating(self)) {
        stuck_timer->best_remaining = INFINITY; // the ground that it gives up has to be made again
        skt_stuck_timer_queue(self);
        skt_stuck_timer_forgive(self);
        stuck_timer->rubbing = 0;
        return;
    }
    bool held_up =
        glms_vec3_dot(self->desired, preferred) < HELD_UP_SHARE * glms_vec3_norm2(preferred);
    float change = -glm_max(stuck_timer->frustration, 1) * self->clock.dt;
    if (held_up && skt_touches_anyone(crowd)) {
        bool is_barred = skt_touches_a_fixed_agent(crowd);
        bool is_waiting = !is_barred && stuck_timer->frustration > 1;
        bool is_in_line = is_waiting && skt_is_in_a_queue(crowd, preferred);
        bool queueing = is_in_line || (is_waiting && skt_crowd_is_flowing(crowd));
        change = queueing ? QUEUEING_SHARE * self->clock.dt : self->clock.dt;
        if (is_barred) {
            skt_stuck_timer_note_barred(self, SKT_BARRED_BY_FIXED_AGENT);
        } else if (is_waiting && !is_in_line && skt_touches_an_idle_agent(crowd)) {
            skt_stuck_timer_note_barred(self, SKT_BARRED_BY_MOB);
        } else if (queueing) {
            skt_stuck_timer_queue(self);
        }
    } else if (stuck_timer->frustration > 0 && skt_is_moving(self) &&
               skt_is_beside_a_fixed_agent(crowd)) {
        // Going to and fro in front of a fixed agent is no relief.
        change = DITHERING_SHARE * self->clock.dt;
    }
    stuck_timer->frustration =
        glm_clamp(stuck_timer->frustration + change, 0, MOST_FRUSTRATION_SECONDS);
    stuck_timer->rubbing = hit_wall && (held_up || self->order.kind == SKT_ORDER_ROUTE)
                               ? stuck_timer->rubbing + self->clock.dt
                               : 0;
}
