// Boxes laid over a level's triangles: a world's obstacles.
#ifndef SKT_GEOMETRY_SOLIDS_H
#define SKT_GEOMETRY_SOLIDS_H

#include "geometry/bvh.h"
#include "geometry/obb.h"

typedef struct skt_solids {
    skt_triangle *triangles;
    skt_bvh *bvh; // sees the level and the boxes
} skt_solids;

// False when memory runs out. `level` may be NULL. The boxes are closed, and on layer 0.
bool skt_solids_build(skt_solids *solids, const skt_bvh *level, const skt_obb *boxes,
                      uint32_t count);
void skt_solids_free(skt_solids *solids);

#endif
