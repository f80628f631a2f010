// Casts that have a width or meet entities, the closest surface, and aiming.
#ifndef SKITTER_CASTS_H
#define SKITTER_CASTS_H

#include "skitter/query.h"

typedef struct skt_cast_def {
    skt_vec3 from, to;
    float radius;      // of a sphere that is swept; default 0, a ray
    skt_layers layers; // default all
    bool entities;     // whether it meets those too, but for any that it starts in; default false
} skt_cast_def;

SKT_API skt_cast_def skt_cast_defaults(void);

// The hit's position is where the two touch, and its distance is how far the centre has gone.
// `entity`, which may be NULL, gets the one that was hit, or none. A body is a capsule; in a 2D
// level it is a disc, and in a side view a box.
SKT_API skt_status skt_world_cast(skt_world *world, const skt_cast_def *def, skt_ray_hit *hit,
                                  skt_entity *entity, skt_error *error);

// The closest point of the level, its obstacles and its pieces. `within` is 0 or more, or
// SKT_DEFAULT for any distance. The normal leads out of the solid, even from a point inside it. In
// a 2D level only the outlines of walls and obstacles count.
SKT_API skt_status skt_world_closest_surface(skt_world *world, skt_vec3 point, float within,
                                             skt_layers layers, skt_ray_hit *hit, skt_error *error);

// Whether a sphere that goes from the agent's eye towards the other's middle meets that before any
// wall, obstacle or friend.
SKT_API skt_status skt_agent_can_shoot(skt_world *world, skt_entity agent, skt_entity other,
                                       float radius, bool *clear, skt_error *error);

// The velocity from the agent's eye that soonest meets the other's middle, if that keeps its own.
// `gravity` may be 0. Fails with SKT_UNREACHABLE if no shot of that speed can.
SKT_API skt_status skt_agent_aim(const skt_world *world, skt_entity agent, skt_entity other,
                                 float speed, float gravity, skt_vec3 *velocity, skt_error *error);

#endif
