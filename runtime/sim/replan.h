// Brings changes of fixtures into a world's meshes, and has the agents that they touch plan again.
#ifndef SKT_SIM_REPLAN_H
#define SKT_SIM_REPLAN_H

#include "sim/world.h"

// The step's first phase: a little of the work for obstacles that have come to rest.
void skt_rebuild_meshes(skt_world *world);

// All of that work, now.
skt_status skt_settle_obstacles(skt_world *world, skt_error *error);

// After an area or a link has been added or removed within `changed`.
skt_status skt_apply_markings(skt_world *world, skt_box changed, skt_error *error);

#endif
