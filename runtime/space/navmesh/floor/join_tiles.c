// Runs the stages that make floor of baked tiles. All but the last look no farther than the next
// tile.
#include "base/task.h"
#include "space/navmesh/floor/floor.h"

static bool lay_tile(skt_navmesh *mesh, uint32_t tile) {
    if (!skt_stitch_tile(mesh, tile)) {
        return false;
    }
    skt_task_pause();
    skt_ground_tile(mesh, tile);
    skt_task_pause();
    skt_find_enclosed_polys(mesh, tile);
    return skt_find_regions(mesh, tile);
}

bool skt_connect_tile(skt_navmesh *mesh, const skt_navmesh *old, uint32_t tile,
                      skt_region_flood *flood) {
    if (!skt_find_borders(mesh, tile)) {
        return false;
    }
    skt_task_pause();
    skt_find_junctions(mesh, tile);
    return !skt_has_gates(mesh) ||
           skt_place_gates(mesh, tile, old ? &old->tiles[tile] : NULL, flood);
}

bool skt_rejoin_tiles(skt_navmesh *mesh, const skt_navmesh *old, const uint32_t *tiles,
                      uint32_t count) {
    bool ok = true;
    for (uint32_t i = 0; i < count && ok; i++) {
        uint32_t tile = tiles ? tiles[i] : i;
        ok = mesh->tiles[tile].poly_count == 0 || lay_tile(mesh, tile);
    }
    skt_region_flood flood = {0};
    for (uint32_t i = 0; i < count && ok; i++) {
        uint32_t tile = tiles ? tiles[i] : i;
        ok = mesh->tiles[tile].poly_count == 0 || skt_connect_tile(mesh, old, tile, &flood);
    }
    skt_region_flood_free(&flood);
    return ok && skt_label_islands(mesh);
}

bool skt_join_tiles(skt_navmesh *mesh) {
    return skt_rejoin_tiles(mesh, NULL, NULL, skt_tile_count(mesh));
}
