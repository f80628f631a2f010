// Turns an order into the velocity that the agent would take if it were alone.
#ifndef SKT_MOTION_FOLLOW_H
#define SKT_MOTION_FOLLOW_H

#include "motion/mover.h"

// Also moves on through the waypoints, and ends the order on arrival.
vec3s skt_preferred_velocity(skt_mover *self, const skt_actor *actor, float gravity);

// How near to a goal that it does not stop at is near enough. A body cannot step over this.
static inline float skt_passing_distance(const skt_mover *self) {
    return 1.5F * glms_vec3_norm(self->drive) * self->clock.dt;
}

// Arrives, and gives the velocity for this step. `passing_speed` is skt_speed_at_goal's.
vec3s skt_finish_path(skt_mover *self, const skt_actor *actor, float passing_speed);

// Progress only counts up, whatever detours, new plans and a moving goal do to the way left.
void skt_note_remaining(skt_order *order, float remaining);

#endif
