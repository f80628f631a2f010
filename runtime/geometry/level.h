#ifndef SKT_GEOMETRY_LEVEL_H
#define SKT_GEOMETRY_LEVEL_H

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

// As skt_level_add_mesh, with coordinates multiplied by `scale`. The indices must be in range.
skt_status skt_level_add_scaled(skt_level *level, const skt_vec3 *vertices, const uint32_t *indices,
                                size_t index_count, float scale, const char *layer,
                                skt_error *error);

// Ends all additions and builds the BVH, the first time. The result lasts as long as the level.
skt_status skt_level_freeze(skt_level *level, skt_geometry **geometry, skt_error *error);

// The same, with core space counted from `origin`, unless it is NULL or the level is frozen
// already.
skt_status skt_level_freeze_at(skt_level *level, const skt_vec3 *origin, skt_geometry **geometry,
                               skt_error *error);

// The terrain that feet stand on, or are just above, unless something in `solids` covers it.
skt_terrain skt_terrain_under(const skt_geometry *geometry, const skt_bvh *solids, vec3s feet,
                              vec3s up);

// Tells one level from another, for saves and stored bakes. Never 0.
uint64_t skt_geometry_digest(skt_geometry *geometry);

// The same for saves of format 1, to which every level was triangles. 0 when memory runs out.
uint64_t skt_geometry_triangle_digest(skt_geometry *geometry);

#endif
