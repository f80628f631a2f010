// How an agent is moving in its own frame, for a game's blend trees.
#ifndef SKITTER_GAIT_H
#define SKITTER_GAIT_H

#include "skitter/world.h"

// In the world's time, and against any piece that carries it. Its right is its facing crossed with
// its up. In a side view only `forward` is ever other than 0.
typedef struct skt_gait {
    float forward;   // along its facing, in game units a second
    float sideways;  // to its right
    float turn_rate; // towards its right, in degrees a second
} skt_gait;

SKT_API skt_status skt_agent_get_gait(const skt_world *world, skt_entity agent, skt_gait *gait,
                                      skt_error *error);

#endif
