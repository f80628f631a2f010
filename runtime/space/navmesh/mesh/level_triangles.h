// The level's own triangles, as a mesh sees them.
#ifndef SKT_SPACE_NAVMESH_MESH_LEVEL_TRIANGLES_H
#define SKT_SPACE_NAVMESH_MESH_LEVEL_TRIANGLES_H

#include "space/navmesh/mesh/mesh.h"

// Twice the triangle's area in length.
static inline vec3s skt_area_normal(const skt_triangle *triangle) {
    const vec3s *corners = triangle->corners;
    return glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                           glms_vec3_sub(corners[2], corners[0]));
}

// Of a 2D level's wall height, which changes of units round.
#define SKT_WALL_TOLERANCE 1e-3F

// A triangle as the bake sees it. The banks of a 2D level's pits are stood up as walls, so that a
// body keeps as clear of them, and a pit thinner than a cell still counts.
static inline skt_triangle skt_baked_triangle(const skt_navmesh *mesh, uint32_t index) {
    skt_triangle triangle = skt_bvh_triangle(mesh->geometry->bvh, index);
    const skt_frame *frame = &mesh->geometry->frame;
    if (skt_is_2d(frame)) {
        skt_box box = skt_triangle_bounds(&triangle);
        float error = glm_max(fabsf(box.max.y), fabsf(box.min.y + frame->wall_height));
        for (int k = 0; k < 3 && error < SKT_WALL_TOLERANCE * frame->wall_height; k++) {
            triangle.corners[k].y = -triangle.corners[k].y;
        }
    }
    return triangle;
}

static inline bool skt_is_floor(const skt_navmesh *mesh, const skt_triangle *triangle) {
    const skt_frame *frame = &mesh->geometry->frame;
    float wall_top = (1 - SKT_WALL_TOLERANCE) * frame->wall_height;
    if (skt_is_2d(frame) && triangle->corners[0].y >= wall_top) {
        return false;
    }
    vec3s normal = skt_area_normal(triangle);
    return normal.y > mesh->least_floor_normal * glms_vec3_norm(normal);
}

#endif
