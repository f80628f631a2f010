// The source of tiles for a 2D map: exact, from its outlines, with no voxels.
#ifndef SKT_SPACE_NAVMESH_OUTLINE_OUTLINE_H
#define SKT_SPACE_NAVMESH_OUTLINE_OUTLINE_H

#include "space/navmesh/mesh/mesh.h"

// As skt_plan_tile_grid and skt_bake_tile.
skt_status skt_plan_outline_tiles(skt_navmesh *mesh, skt_error *error);
skt_status skt_bake_outline_tile(const skt_navmesh *mesh, uint32_t tile, skt_baked_tile *baked,
                                 skt_error *error);

// How far beyond its sides a tile's bake sees anything.
float skt_outline_reach(const skt_navmesh *mesh);

#endif
