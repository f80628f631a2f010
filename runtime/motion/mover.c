#include "motion/mover.h"

void skt_end_order(skt_mover *self, skt_move_status status) {
    self->order.status = (uint8_t)status;
    self->order.wants_plan = false;
    self->order.tracked = SKT_NO_ENTITY;
    self->retreat.way = SKT_ZERO;
    skt_clear_path(self);
    if (status == SKT_MOVE_STATUS_STUCK) {
        self->step_events |= SKT_STEP_STUCK;
    }
}

bool skt_walks_straight_to(const skt_mover *self, skt_place place) {
    return !self->mesh || (self->place.poly != SKT_NO_POLY && place.poly != SKT_NO_POLY &&
                           skt_nav_straight(self->mesh, self->place, place));
}
