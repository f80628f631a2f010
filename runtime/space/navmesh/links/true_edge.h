// The real edge of the floor, which lies about a radius beyond the mesh's.
#ifndef SKT_SPACE_NAVMESH_LINKS_TRUE_EDGE_H
#define SKT_SPACE_NAVMESH_LINKS_TRUE_EDGE_H

#include "space/navmesh/mesh/mesh.h"

// How far the real floor goes on from a place on the mesh's edge.
float skt_true_edge_distance(const skt_navmesh *mesh, vec3s feet, vec3s direction);

// A line that just misses a platform's corner leaves its floor early. This tries lines beside it
// too, and gives the end of the one that gets farthest.
vec3s skt_farthest_true_edge(const skt_navmesh *mesh, vec3s feet, vec3s direction);

#endif
