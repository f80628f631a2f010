// What other public calls share with those about places.
#ifndef SKT_API_PLACES_H
#define SKT_API_PLACES_H

#include "sim/world.h"

// The floor near a point, or SKT_OFF_MESH with a message that says how far off it is and why.
skt_status skt_require_floor(skt_world *world, const skt_navmesh *mesh, const char *name,
                             vec3s point, float reach, skt_place *place, skt_error *error);

// The stream that a question draws on: inside a hook that agent's, and otherwise the world's.
skt_random *skt_query_random(skt_world *world);

#endif
