#include "motion/posture.h"

#include "motion/stuck_timer.h"

void skt_keep_posture(skt_mover *self, skt_actor *actor) {
    bool is_low = self->body.crouch > 0 && self->mesh && self->place.poly != SKT_NO_POLY &&
                  skt_nav_is_low(self->mesh, self->place.poly);
    if (is_low != self->crouching) {
        self->crouching = is_low;
        self->step_events |= is_low ? SKT_STEP_CROUCHED : SKT_STEP_STOOD;
        skt_stuck_timer_resume(self, actor);
    }
    actor->crouched = is_low;
    actor->height = is_low ? self->body.crouch : self->body.height;
}
