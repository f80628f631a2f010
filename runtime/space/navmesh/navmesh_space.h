// The navmesh as a space.
#ifndef SKT_SPACE_NAVMESH_NAVMESH_SPACE_H
#define SKT_SPACE_NAVMESH_NAVMESH_SPACE_H

#include "space/space.h"

extern const skt_space_ops skt_navmesh_space;

// The floor near a point, or SKT_OFF_MESH with a message that says how far off it is and why.
skt_status skt_require_floor(const skt_space *space, const char *name, vec3s point, float reach,
                             skt_place *place, skt_error *error);

// Its operations, for a space that is built on it.
bool skt_navmesh_locate(const skt_space *space, const skt_place_query *query, vec3s *feet);
skt_status skt_navmesh_sample(const skt_space *space, const skt_place_query *query,
                              skt_random *random, vec3s *feet, skt_error *error);
bool skt_navmesh_is_valid(const skt_space *space, const skt_leg_query *query);

#endif
