// Cuts a tile into convex polygons, along lines that part its floor from the rest and one kind of
// floor from another.
#ifndef SKT_SPACE_NAVMESH_OUTLINE_CONVEX_FLOOR_H
#define SKT_SPACE_NAVMESH_OUTLINE_CONVEX_FLOOR_H

#include "space/navmesh/outline/triangulation.h"

// What lies at a point, given in units from the tile's least corner. A cost of 0 is no floor.
typedef skt_floor_kind skt_floor_sampler(double x, double z, const void *user);

// Fails with SKT_NO_MEMORY or SKT_LIMIT. `baked` starts empty, and is the caller's to free.
skt_status skt_make_convex_floor(const skt_constraints *constraints, skt_floor_sampler *sample,
                                 const void *user, skt_baked_tile *baked);

#endif
