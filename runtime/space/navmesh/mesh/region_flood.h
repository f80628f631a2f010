// The shortest walks from a point to the borders of its region, without leaving it.
#ifndef SKT_SPACE_NAVMESH_MESH_REGION_FLOOD_H
#define SKT_SPACE_NAVMESH_MESH_REGION_FLOOD_H

#include "space/navmesh/mesh/string_tree.h"

// One way to an edge. Round a pillar there are several.
typedef struct skt_flood_arrival {
    skt_crossing crossing;
    uint32_t depth; // the number of arrivals before it
    skt_string_funnel funnel;
    uint32_t parent;  // SKT_NO_INDEX in the first polygon
    uint32_t sibling; // an earlier one at the same edge
} skt_flood_arrival;

// Its memory serves one flood after another.
typedef struct skt_region_flood {
    bool enters_dead_ends; // where no border is; set beforehand
    skt_poly_id start;
    const skt_tile *tile;
    skt_string_tree strings;
    skt_flood_arrival *arrivals;
    uint32_t arrival_count, arrival_capacity;
    uint32_t *last_arrivals; // by edge of the tile
    uint32_t last_arrival_capacity;
} skt_region_flood;

void skt_region_flood_free(skt_region_flood *flood);

// Spreads from a place, which may lie on the portal `entry`; it never goes through that. False when
// memory runs out.
bool skt_flood_region(skt_region_flood *flood, const skt_navmesh *mesh, skt_place from,
                      skt_portal_id entry);

// The best arrival for a point on a border, and the length of that walk; or SKT_NO_INDEX, and
// INFINITY.
uint32_t skt_flood_arrival_at(const skt_region_flood *flood, const skt_border *border, vec3s point,
                              float *length);

// The same for a place in the region. The arrival leads into its polygon, and is SKT_NO_INDEX if
// the flood started there.
uint32_t skt_flood_arrival_in(const skt_region_flood *flood, skt_place place, float *length);

// Lists the crossings up to and with an arrival, which may be SKT_NO_INDEX, as a walk from the
// flood's start makes them, or with `backwards` as a walk to there does.
void skt_list_flood_crossings(const skt_region_flood *flood, uint32_t arrival, bool backwards,
                              skt_crossing *crossings);

#endif
