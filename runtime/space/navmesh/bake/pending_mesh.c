// The next mesh, made beside the one in use.
#include "base/error.h"
#include "base/memory.h"
#include "space/navmesh/bake/tile_cache.h"
#include "space/navmesh/mesh/mesh.h"

void skt_pending_mesh_discard(skt_tile_cache *cache) {
    if (cache->pending) {
        for (uint32_t i = 0; i < skt_tile_count(cache->pending); i++) {
            cache->pending->tiles[i].baked = (skt_baked_tile){0}; // it was only borrowed
        }
        skt_navmesh_free(cache->pending);
        cache->pending = NULL;
    }
}

// A mesh of baked tiles alone.
static skt_navmesh *create_pending_mesh(const skt_navmesh *mesh) {
    const skt_tile_cache *cache = mesh->tile_cache;
    skt_navmesh *pending = skt_alloc(1, sizeof *pending);
    skt_tile *tiles = skt_alloc(skt_tile_count(mesh), sizeof *tiles);
    if (!pending || !tiles) {
        skt_free(pending);
        skt_free(tiles);
        return NULL;
    }
    *pending = (skt_navmesh){.geometry = &cache->staged->geometry,
                             .size = mesh->size,
                             .least_floor_normal = mesh->least_floor_normal,
                             .epsilon = mesh->epsilon,
                             .grid = mesh->grid,
                             .tiles = tiles,
                             .original = mesh->original,
                             .tile_cache = mesh->tile_cache,
                             .edits = cache->staged->edits};
    pending->grid.bounds = cache->staged->bounds;
    for (uint32_t i = 0; i < skt_tile_count(mesh); i++) {
        tiles[i].baked = mesh->tiles[i].baked;
        tiles[i].poly_count = mesh->tiles[i].poly_count;
    }
    for (uint32_t i = 0; i < cache->change_count; i++) {
        const skt_change *change = &cache->changes[i];
        tiles[change->tile].baked = change->baked;
        tiles[change->tile].poly_count = change->baked.poly_count;
    }
    return pending;
}

static bool fill_tile(const skt_navmesh *mesh, skt_navmesh *pending, uint32_t tile) {
    const skt_tile_cache *cache = mesh->tile_cache;
    const uint64_t *old_marks = cache->committed ? cache->committed->marks : NULL;
    if (!skt_marks_differ_around(&mesh->grid, cache->staged->marks, old_marks, tile)) {
        return skt_copy_polys(&mesh->tiles[tile], &pending->tiles[tile]);
    }
    if (!skt_stitch_tile(pending, tile)) {
        return false;
    }
    skt_ground_tile(pending, tile);
    skt_find_enclosed_polys(pending, tile);
    return true;
}

static bool assemble(const skt_navmesh *mesh, skt_navmesh *pending) {
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        if (!fill_tile(mesh, pending, tile)) {
            return false;
        }
    }
    if (mesh->tile_cache->change_count == 0) {
        return skt_copy_islands(mesh, pending);
    }
    if (!skt_label_islands(pending) ||
        !skt_reuse_landmarks(pending, mesh->tile_cache->staged->marks)) {
        return false;
    }
    skt_find_junctions(pending);
    return true;
}

skt_status skt_pending_mesh_begin(skt_navmesh *mesh, skt_error *error) {
    skt_tile_cache *cache = mesh->tile_cache;
    cache->pending = create_pending_mesh(mesh);
    return cache->pending && assemble(mesh, cache->pending) ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

void skt_pending_mesh_adopt(skt_navmesh *mesh) {
    skt_tile_cache *cache = mesh->tile_cache;
    skt_navmesh *pending = cache->pending;

    // The changes are left with the old tiles, and the pending mesh with the rest of the old mesh.
    for (uint32_t i = 0; i < cache->change_count; i++) {
        cache->changes[i].baked = mesh->tiles[cache->changes[i].tile].baked;
    }
    skt_navmesh old = *mesh;
    *mesh = *pending;
    *pending = old;
    skt_pending_mesh_discard(cache);
}
