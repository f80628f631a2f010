// What obstacles do to the agents in their way: push them aside, or crush them.
#ifndef SKT_MOTION_OBSTACLES_H
#define SKT_MOTION_OBSTACLES_H

#include "motion/mover.h"

// Before the agent moves. Notices when it has no room or has room again, and puts out a clinging or
// flying body that an obstacle has come down on, which would take the inside for a room.
void skt_mind_obstacles(skt_mover *self, skt_actor *actor, const skt_environment *env);

// Keeps `self->desired` out of one of the environment's uncarved obstacles, and gets out of its
// way. If that changes anything, it gives true and the direction of the push.
bool skt_yield_to_obstacle(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                           uint32_t index, vec3s *normal);

#endif
