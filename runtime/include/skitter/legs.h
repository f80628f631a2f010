// Where to draw an agent's legs and segments, which its body gives it; see skt_legs.
//
// They are for show: they change no decision and no hash. Legs move only while they are being read,
// or post events. All results are smoothed between steps.
#ifndef SKITTER_LEGS_H
#define SKITTER_LEGS_H

#include "skitter/entity.h"

// The most legs that one agent can have, with those of its segments.
#define SKT_MAX_FEET 256

typedef struct skt_foot {
    skt_vec3 hip, knee, foot;
    bool planted;
} skt_foot;

// The origin and the turn of a body's frame. The origin is on the surface, as a position is.
typedef struct skt_body_pose {
    skt_vec3 position;
    skt_quat rotation;
} skt_body_pose;

// These two give in `count` how many there are, and fill in as many as there is room for. The
// body's legs come first, and then each segment's.
SKT_API skt_status skt_agent_get_feet(skt_world *world, skt_entity agent, skt_foot *feet,
                                      uint32_t capacity, uint32_t *count, skt_error *error);
SKT_API skt_status skt_agent_get_segments(skt_world *world, skt_entity agent, skt_body_pose *poses,
                                          uint32_t capacity, uint32_t *count, skt_error *error);

// It rides on the feet, leaning and bobbing. With no legs it is the agent's own pose.
SKT_API skt_status skt_agent_get_body_pose(skt_world *world, skt_entity agent, skt_body_pose *pose,
                                           skt_error *error);

#endif
