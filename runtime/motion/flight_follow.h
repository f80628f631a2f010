// The velocity that a flier's order asks of it.
#ifndef SKT_MOTION_FLIGHT_FOLLOW_H
#define SKT_MOTION_FLIGHT_FOLLOW_H

#include "motion/mover.h"
#include "space/volume/volume.h"

// It may end the order.
vec3s skt_follow_flight(skt_mover *self, const skt_actor *actor, const skt_volume *volume);

// The slowest that it can fly now; one that cannot hover still slows to land.
static inline float skt_stall_speed(const skt_mover *self) {
    return self->order.lands && skt_is_moving(self) ? 0 : self->body.fly.min_speed;
}

#endif
