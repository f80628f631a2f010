// Where the terrains of a 3D level lie.
#ifndef SKT_GEOMETRY_TERRAIN_H
#define SKT_GEOMETRY_TERRAIN_H

#include "geometry/bvh.h"

// A set of terrains: bit n - 1 for terrain n.
typedef uint32_t skt_terrains;

// The triangles that have a terrain, in a BVH of their own whose layers are the terrains. So
// terrain that lies flush with plain floor wins over it, and a level without any pays nothing.
typedef struct skt_terrain_map {
    skt_triangle *triangles;
    skt_bvh *bvh; // NULL if there are none
} skt_terrain_map;

// False, with an empty map, when memory runs out.
bool skt_terrain_map_build(skt_terrain_map *map, const skt_triangle *triangles, uint32_t count);
void skt_terrain_map_free(skt_terrain_map *map);

// The terrain of the first thing in `solids` that a ray meets.
skt_terrain skt_terrain_along(const skt_terrain_map *map, const skt_bvh *solids, vec3s origin,
                              vec3s way, float reach);

// Whether the nearest of some terrains is within `reach` of a point, and in plain view of it.
bool skt_terrain_is_near(const skt_terrain_map *map, const skt_bvh *solids, skt_terrains terrains,
                         vec3s point, float reach);

// Whether the bounds of any triangle of some terrains touch a box.
bool skt_terrain_touches(const skt_terrain_map *map, skt_terrains terrains, skt_box box);

#endif
