// Brings a body's own velocity towards the one that it wants, as fast as it can speed up and turn.
#ifndef SKT_MOTION_STEERING_H
#define SKT_MOTION_STEERING_H

#include "motion/mover.h"

// In radians, for one step.
float skt_most_turn(const skt_mover *self);

// Lets what is left of pushes die away for one step.
void skt_fade_knock(skt_mover *self);

// Adds a push to those, or to another velocity, within a limit that keeps all later sums finite.
static inline vec3s skt_add_push(vec3s velocity, vec3s push) {
    const float fastest = 1e4F; // m/s
    return skt_limit_length(glms_vec3_add(velocity, push), fastest);
}

// The drive for this step.
vec3s skt_steer(const skt_mover *self, const skt_actor *actor, vec3s wanted);

#endif
