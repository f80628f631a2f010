#ifndef SKT_SPACE_NAVMESH_MESH_ROUGH_HEIGHT_H
#define SKT_SPACE_NAVMESH_MESH_ROUGH_HEIGHT_H

#include "space/navmesh/mesh/mesh.h"

// As below, in a composite.
float skt_rough_height_in_part(const skt_navmesh *mesh, skt_poly_id poly, vec3s point);

// The height of a polygon's baked surface, which is within a step or so of the real ground.
static inline float skt_rough_height(const skt_navmesh *mesh, skt_poly_id poly, vec3s point) {
    if (mesh->parts) {
        return skt_rough_height_in_part(mesh, poly, point);
    }
    vec3s corner = skt_cell_corner(&mesh->grid, poly >> SKT_POLY_BITS, 0, 0);
    vec3s cells = glms_vec3_divs(skt_flat_offset(corner, point), mesh->grid.voxels.cell);
    return skt_baked_height(&mesh->grid.voxels, &skt_tile_of(mesh, poly)->baked, skt_index_of(poly),
                            cells.x, cells.z);
}

#endif
