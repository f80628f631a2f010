// Finds new floor for an agent that has lost its own to an obstacle or an area.
#ifndef SKT_MOTION_EVICTION_H
#define SKT_MOTION_EVICTION_H

#include "motion/mover.h"

// After skt_relocate. Sends the agent to the nearest floor that it can get to without passing
// through a wall or climbing on to the obstacle. With no such floor it stays where it is.
void skt_evict(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh);

// For an agent on or over its floor, when its polygon is no more.
void skt_find_new_floor(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh);

#endif
