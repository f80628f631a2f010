// Free flight, which ends wherever the body meets something: a launch, or a fall from a surface.
#ifndef SKT_MOTION_THROW_H
#define SKT_MOTION_THROW_H

#include "motion/mover.h"

// The body falls to the floor, and off any wall that it touches on the way.
void skt_let_go(skt_mover *self, const skt_actor *actor, vec3s velocity, const skt_clock *clock);

// Carries out a SKT_ORDER_LAUNCH.
void skt_launch(skt_mover *self, const skt_actor *actor, const skt_terrain *terrain,
                const skt_clock *clock);

// Flies for a step. Gives whether the flight is over; a body that has stuck is then clinging.
bool skt_fly_free(skt_mover *self, skt_actor *actor, const skt_terrain *terrain,
                  const skt_clock *clock);

#endif
