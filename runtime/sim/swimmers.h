// Going between land and water. Deep water is in no mesh, so a body that also swims walks as near
// to its goal as it can, takes to the water there, and swims to the goal or to the goal's shore.
#ifndef SKT_SIM_SWIMMERS_H
#define SKT_SIM_SWIMMERS_H

#include "sim/world.h"

// Whether a body in metres, with its feet there, is in water too deep to stand in.
bool skt_is_out_of_depth(skt_world *world, const skt_body *body, vec3s feet);

// Before one that is swimming is given a route: makes that end at a shore, if its goal is on land.
skt_status skt_choose_shore(skt_world *world, uint32_t slot, const skt_space *water);

// After it has moved: takes to the water, or falls out of what is no longer there.
void skt_mind_water(skt_world *world, uint32_t slot);

#endif
