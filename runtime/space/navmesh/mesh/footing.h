// What a foot rests on: the triangle under a point, or the rim of a crack that it spans.
#ifndef SKT_SPACE_NAVMESH_MESH_FOOTING_H
#define SKT_SPACE_NAVMESH_MESH_FOOTING_H

#include "space/navmesh/mesh/mesh.h"

typedef enum skt_support {
    SKT_SUPPORT_NONE,
    SKT_SUPPORT_BESIDE, // there is nothing under the point, and this is the nearest triangle
    SKT_SUPPORT_CRACK,  // the nearer of two that the point lies between
    SKT_SUPPORT_UNDER,
} skt_support;

typedef struct skt_footing {
    skt_support support;
    float height;
    vec3s normal;
    uint32_t triangle;
} skt_footing;

typedef struct skt_footing_query {
    float low, high; // the heights to look between
    bool floor_only; // and not all that faces up
} skt_footing_query;

// The highest footing at a point, as seen from above.
skt_footing skt_find_footing(const skt_navmesh *mesh, vec3s point, skt_footing_query query);

// The height of a triangle's plane, which must not be upright, over a point.
static inline float skt_plane_height(vec3s on_plane, vec3s normal, vec3s point) {
    return on_plane.y - glms_vec3_dot(normal, skt_flat_offset(on_plane, point)) / normal.y;
}

#endif
