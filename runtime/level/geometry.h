#ifndef SKT_LEVEL_GEOMETRY_H
#define SKT_LEVEL_GEOMETRY_H

#include "base/names.h"
#include "geometry/bvh.h"
#include "geometry/frame.h"
#include "geometry/terrain.h"

// A frozen level, in core space.
typedef struct skt_geometry {
    skt_frame frame;
    skt_triangle *triangles;
    uint32_t triangle_count;
    skt_box bounds;
    skt_bvh *bvh;
    const struct skt_flat_map *flat; // of a 2D level that is drawn, which then has no `triangles`
    const skt_level *level;          // likewise
    const skt_names *terrains;       // the level's; a name's number is its skt_terrain
    skt_terrain_map terrain_map;
    uint64_t digest; // 0 until it is first asked for

    // Filled in by space/, and freed with the level, so that worlds share their bakes.
    struct skt_bakes *bakes;
    void (*destroy_bakes)(struct skt_bakes *bakes);
    struct skt_bake_progress *bake_progress; // while a bake reports its progress
} skt_geometry;

// The terrain that feet stand on, or are just above, unless something in `solids` covers it.
skt_terrain skt_terrain_under(const skt_geometry *geometry, const skt_bvh *solids, vec3s feet,
                              vec3s up);

#endif
