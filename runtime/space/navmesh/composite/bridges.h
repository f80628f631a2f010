// Each part's floor ends a radius short of its edge. A *bridge* is a quadrilateral that fills the
// gap between two edges that face each other, where nothing is in the way.
#ifndef SKT_SPACE_NAVMESH_COMPOSITE_BRIDGES_H
#define SKT_SPACE_NAVMESH_COMPOSITE_BRIDGES_H

#include "space/navmesh/mesh/mesh.h"

#define SKT_LONGEST_BRIDGE 7.0F // radii
#define SKT_NO_BRIDGE UINT32_MAX

// A stretch of an edge, in the edge's own direction and its own mesh's terms.
typedef struct skt_bridge_end {
    skt_poly_id poly;
    uint32_t edge;
    vec3s from, to;
} skt_bridge_end;

// Its ring is ends[0].to, ends[0].from, ends[1].to, ends[1].from.
typedef struct skt_bridge {
    skt_bridge_end ends[2];
    uint32_t beside[2]; // the bridges beyond its ring's edges 1 and 3
    vec3s way;          // from the first end to the second, in the first mesh's space
    float cost;
    bool low;
} skt_bridge;

// Round all that a part at some pose can be joined to.
static inline skt_box skt_reach_of_part(const skt_mesh_part *part, skt_pose pose) {
    return skt_box_grown(skt_posed_box(pose, skt_floor_bounds(part->source)),
                         SKT_LONGEST_BRIDGE * part->source->size.radius);
}

typedef struct skt_bridges {
    skt_bridge *items;
    uint32_t count, capacity;
} skt_bridges;

// Lists those between two meshes, which lie at two poses among the world's areas. False when memory
// runs out.
bool skt_find_bridges(const skt_navmesh *const meshes[2], const skt_pose poses[2],
                      const skt_nav_edits *edits, skt_bridges *bridges);

#endif
