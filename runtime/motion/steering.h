// Brings a body's own velocity towards the one that it wants, as fast as it can speed up and turn.
#ifndef SKT_MOTION_STEERING_H
#define SKT_MOTION_STEERING_H

#include "motion/mover.h"

// In radians, for one step.
float skt_most_turn(const skt_mover *self, const skt_clock *clock);

// Lets what is left of pushes die away for one step.
void skt_fade_knock(skt_mover *self, const skt_clock *clock);

// The drive for this step.
vec3s skt_steer(const skt_mover *self, const skt_actor *actor, vec3s wanted,
                const skt_clock *clock);

#endif
