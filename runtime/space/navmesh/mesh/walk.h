#ifndef SKT_SPACE_NAVMESH_MESH_WALK_H
#define SKT_SPACE_NAVMESH_MESH_WALK_H

#include "space/navmesh/mesh/mesh.h"

// More polygons than ever meet at one vertex.
enum {
    SKT_MOST_AROUND_VERTEX = 64
};

// As skt_nav_straight, but only over floor like that at `from`. Adds the number of polygons crossed
// to `work`.
bool skt_walks_straight(const skt_navmesh *mesh, skt_place from, skt_place to, uint32_t *work);

// The edge by which a line leaves `from.poly`, or SKT_NO_EDGE if it ends there. The line may start
// in an earlier polygon.
uint32_t skt_exit_towards(const skt_navmesh *mesh, skt_place from, vec3s to);

#endif
