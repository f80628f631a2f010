// Keeps agents' legs and segments in step with them.
#ifndef SKT_SIM_SKELETONS_H
#define SKT_SIM_SKELETONS_H

#include "sim/world.h"

// The skeleton of a checked body from the game; NULL if it has no legs and no segments.
skt_status skt_skeleton_for(const skt_world *world, const skt_body *body, skt_skeleton **skeleton,
                          skt_error *error);

// Takes over `skeleton`, which may be NULL. One that is like the last goes on from where that was.
void skt_give_skeleton(skt_world *world, uint32_t slot, skt_skeleton *skeleton);

// After everyone has moved.
void skt_animate_skeletons(skt_world *world);

// An agent's skeleton, ready to be drawn, and kept moving for a while; or NULL.
const skt_skeleton *skt_read_skeleton(skt_world *world, uint32_t slot);

#endif
