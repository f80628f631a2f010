// The queries of geometry/bvh.h, answered from a 2D map: its blocks' faces, and for the floor and
// the tops of walls, the kind of ground at a point.
#ifndef SKT_GEOMETRY_FLAT_CASTS_H
#define SKT_GEOMETRY_FLAT_CASTS_H

#include "geometry/bvh.h"
#include "geometry/flat/map.h"

// NULL when memory runs out. To spheres a wall has no top, so that no body comes to rest on one.
skt_bvh *skt_bvh_of_map(const skt_flat_map *map);

#endif
