// Cuts triangles into voxels with Recast. Nothing here is shared, so tiles can bake on many
// threads.
#ifndef SKT_SPACE_NAVMESH_FLOOR_RECAST_SHIM_H
#define SKT_SPACE_NAVMESH_FLOOR_RECAST_SHIM_H

#include "base/linkage.h"
#include "skitter/base.h"

// Where several meet in one voxel, the last of these counts.
typedef enum skt_face_kind {
    SKT_FACE_OVERHANG, // a sloping underside, which is no step however low it comes
    SKT_FACE_OTHER,
    SKT_FACE_FLOOR,
} skt_face_kind;

typedef struct skt_raster_input {
    float min[3], max[3];
    float cell, cell_height;
    int side;             // in cells
    int climb;            // what stands no higher than this on floor is floor too
    const float *corners; // nine numbers a triangle
    const uint8_t *kinds; // a skt_face_kind for each triangle
    int triangle_count;
} skt_raster_input;

// Heights count cells from `min`, and `ceiling` is UINT16_MAX under open sky. False stops the walk.
typedef bool skt_floor_visitor(int x, int z, int y, int ceiling, void *user);

// Visits the tops that can be stood on, by z, then x, then y. False when memory runs out, or when
// `visit` gives false.
SKT_C_LINKAGE bool skt_rasterise(const skt_raster_input *input, skt_floor_visitor *visit,
                                 void *user);

#endif
