#include "geometry/terrain.h"

#include "base/memory.h"

// What stands no higher than this on terrain, in metres, does not cover it.
static const float FLUSH = 0.005F;

bool skt_terrain_map_build(skt_terrain_map *map, const skt_triangle *triangles, uint32_t count) {
    *map = (skt_terrain_map){0};
    uint32_t kept = 0;
    uint32_t capacity = 0;
    for (uint32_t i = 0; i < count; i++) {
        skt_triangle triangle = triangles[i];
        if (triangle.terrain == SKT_NO_TERRAIN) {
            continue;
        }
        triangle.layer = (uint16_t)(triangle.terrain - 1);
        if (!SKT_APPEND(map->triangles, kept, capacity, triangle)) {
            skt_terrain_map_free(map);
            return false;
        }
    }
    map->bvh = kept > 0 ? skt_bvh_build(map->triangles, kept) : NULL;
    if (!map->bvh) {
        skt_terrain_map_free(map);
    }
    return map->bvh || kept == 0;
}

void skt_terrain_map_free(skt_terrain_map *map) {
    skt_bvh_destroy(map->bvh);
    skt_free(map->triangles);
    *map = (skt_terrain_map){0};
}

static bool is_covered(const skt_bvh *solids, vec3s origin, vec3s way, float distance) {
    skt_bvh_hit unused;
    return distance > FLUSH &&
           skt_bvh_ray(solids, origin, way, distance - FLUSH, SKT_ALL_LAYERS, &unused);
}

skt_terrain skt_terrain_along(const skt_terrain_map *map, const skt_bvh *solids, vec3s origin,
                              vec3s way, float reach) {
    skt_bvh_hit hit;
    bool is_met = map->bvh && skt_bvh_ray(map->bvh, origin, way, reach, SKT_ALL_LAYERS, &hit) &&
                  !hit.back_face && !is_covered(solids, origin, way, hit.distance);
    return is_met ? (skt_terrain)(skt_bvh_triangle(map->bvh, hit.triangle).layer + 1)
                  : SKT_NO_TERRAIN;
}

bool skt_terrain_is_near(const skt_terrain_map *map, const skt_bvh *solids, skt_terrains terrains,
                         vec3s point, float reach) {
    skt_bvh_hit hit;
    return map->bvh && skt_bvh_closest(map->bvh, point, reach, terrains, &hit) &&
           !is_covered(solids, point, glms_vec3_negate(hit.normal), hit.distance);
}

typedef struct overlap {
    const skt_bvh *bvh;
    skt_terrains terrains;
    bool is_found;
} overlap;

static bool look_on(uint32_t triangle, void *user) {
    overlap *search = user;
    search->is_found |= search->terrains >> skt_bvh_triangle(search->bvh, triangle).layer & 1U;
    return !search->is_found;
}

bool skt_terrain_touches(const skt_terrain_map *map, skt_terrains terrains, skt_box box) {
    overlap search = {map->bvh, terrains, false};
    if (map->bvh && terrains) {
        skt_bvh_overlap(map->bvh, box, look_on, &search);
    }
    return search.is_found;
}
