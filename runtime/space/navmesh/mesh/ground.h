// The real ground under the mesh, whose own heights are only as good as its voxels.
#ifndef SKT_SPACE_NAVMESH_MESH_GROUND_H
#define SKT_SPACE_NAVMESH_MESH_GROUND_H

#include "space/navmesh/mesh/mesh.h"

// Sets the heights of a stitched tile's corners and its bounds, and finds its flat polygons.
void skt_ground_tile(skt_navmesh *mesh, uint32_t tile);

#endif
