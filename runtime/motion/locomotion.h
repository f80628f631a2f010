// One agent's part of the move phase.
#ifndef SKT_MOTION_LOCOMOTION_H
#define SKT_MOTION_LOCOMOTION_H

#include "motion/mover.h"

// Writes only to `self` and `actor`. An agent at rest turns towards `watched`, unless it is NULL.
void skt_move_agent(skt_mover *self, skt_actor *actor, const skt_environment *env,
                    const vec3s *watched);

// How a mover shows in the grid.
void skt_describe_mover(const skt_mover *self, const skt_actor *actor, skt_neighbour *item);

#endif
