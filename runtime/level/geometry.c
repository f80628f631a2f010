#include "level/geometry.h"

#include "geometry/flat/map.h"
#include "geometry/instances/bvh_group.h"

skt_terrain skt_terrain_under(const skt_geometry *geometry, const skt_bvh *solids, vec3s feet,
                              vec3s up) {
    const float above = 0.05F;
    const float below = 0.3F;
    const skt_flat_map *map = skt_bvh_map(solids);
    if (map && map->is_side_view) {
        vec3s ankles = skt_along(feet, up, above);
        skt_flat_kind kind = skt_flat_kind_at(map, (skt_vec2){ankles.x, -ankles.y});
        return kind < SKT_FLAT_VOID ? kind : SKT_NO_TERRAIN;
    }
    if (skt_bvh_is_flat(solids)) {
        skt_flat_kind kind = skt_bvh_kind_at(solids, feet);
        return kind < SKT_FLAT_VOID && fabsf(feet.y) <= below ? kind : SKT_NO_TERRAIN;
    }
    return skt_terrain_along(&geometry->terrain_map, solids, skt_along(feet, up, above),
                             glms_vec3_negate(up), above + below);
}
