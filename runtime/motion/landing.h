// The end of any flight: what the body keeps of its speed, and what becomes of its order.
#ifndef SKT_MOTION_LANDING_H
#define SKT_MOTION_LANDING_H

#include "motion/mode.h"

// The change with which a mode ends a flight. The body takes `hold`, or with NULL stands.
skt_mode_change skt_touch_down(skt_mover *self, const skt_surface_contact *hold);

// What the mover was about, before that change.
typedef struct skt_flight_end {
    skt_mode from;
    skt_place intended;
    bool meant_to_stick, was_evicted;
} skt_flight_end;

skt_flight_end skt_flight_end_of(const skt_mover *self);

// After the change.
skt_mode_change skt_finish_landing(skt_mover *self, const skt_actor *actor,
                                   const skt_flight_end *landing, const skt_bvh *bvh);

#endif
