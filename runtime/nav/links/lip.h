// The real edge of the floor, which lies about a radius beyond the mesh's.
#ifndef SKT_NAV_LINKS_LIP_H
#define SKT_NAV_LINKS_LIP_H

#include "nav/mesh/mesh.h"

// How far the real floor goes on from a place on the mesh's edge.
float skt_lip_distance(const skt_navmesh *mesh, vec3s feet, vec3s direction);

// A line that just misses a platform's corner leaves its floor early. This tries lines beside it
// too, and gives the end of the one that gets farthest.
vec3s skt_farthest_lip(const skt_navmesh *mesh, vec3s feet, vec3s direction);

#endif
