// The next mesh, made beside the one in use. It shares every tile that no change is next to.
#include "base/error.h"
#include "base/memory.h"
#include "space/navmesh/bake/tile_cache.h"

typedef enum tile_fate {
    SHARED,
    RELINKED,
    REJOINED,
} tile_fate;

void skt_pending_mesh_discard(skt_tile_cache *cache) {
    skt_navmesh *pending = cache->pending;
    if (pending) {
        for (uint32_t i = 0; i < cache->remade_count; i++) {
            skt_free_floor(&pending->tiles[cache->remade[i]]);
        }
        skt_free(pending->tiles);
        pending->tiles = NULL;
        skt_navmesh_free(pending);
    }
    skt_free(cache->remade);
    cache->pending = NULL;
    cache->remade = NULL;
    cache->remade_count = 0;
}

static skt_navmesh *create_pending_mesh(const skt_navmesh *mesh) {
    const skt_fixture_set *staged = mesh->tile_cache->staged;
    skt_navmesh *pending = skt_navmesh_share(mesh);
    if (pending) {
        pending->geometry = &staged->geometry;
        pending->grid.bounds = staged->bounds;
        pending->original = mesh->original;
        pending->tile_cache = mesh->tile_cache;
        pending->edits = staged->edits;
    }
    return pending;
}

static void decide_fates(const skt_tile_cache *cache, const skt_tile_grid *grid, uint8_t *fates) {
    for (uint32_t i = 0; i < cache->relink_count; i++) {
        fates[cache->relinks[i]] = RELINKED;
    }
    for (uint32_t i = 0; i < cache->change_count; i++) {
        uint32_t tile = cache->changes[i].tile;
        uint32_t column = tile % grid->columns;
        uint32_t row = tile / grid->columns;
        fates[tile] = REJOINED;
        fates[column > 0 ? tile - 1 : tile] = REJOINED;
        fates[column + 1 < grid->columns ? tile + 1 : tile] = REJOINED;
        fates[row > 0 ? tile - grid->columns : tile] = REJOINED;
        fates[row + 1 < grid->rows ? tile + grid->columns : tile] = REJOINED;
    }
}

// Lists in `remade` first the tiles to be joined again, which it empties, and then the rest.
static bool assemble(const skt_navmesh *mesh, const uint8_t *fates) {
    skt_tile_cache *cache = mesh->tile_cache;
    skt_navmesh *pending = cache->pending;
    uint32_t count = skt_tile_count(pending);
    for (uint32_t i = 0; i < count; i++) {
        if (fates[i] == REJOINED) {
            skt_tile *tile = &pending->tiles[i];
            *tile = (skt_tile){.poly_count = tile->poly_count,
                               .borrows_baked = tile->borrows_baked,
                               .baked = tile->baked};
            cache->remade[cache->remade_count++] = i;
        }
    }
    for (uint32_t i = 0; i < cache->change_count; i++) {
        const skt_change *change = &cache->changes[i];
        pending->tiles[change->tile] =
            (skt_tile){.poly_count = change->baked.poly_count, .baked = change->baked};
    }
    bool ok = skt_rejoin_tiles(pending, mesh, cache->remade, cache->remade_count);
    for (uint32_t i = 0; i < cache->relink_count && ok; i++) {
        if (fates[cache->relinks[i]] == RELINKED) {
            cache->remade[cache->remade_count++] = cache->relinks[i];
            ok = skt_copy_floor(&pending->tiles[cache->relinks[i]]);
        }
    }
    return ok;
}

skt_status skt_pending_mesh_begin(skt_navmesh *mesh, skt_error *error) {
    skt_tile_cache *cache = mesh->tile_cache;
    cache->pending = create_pending_mesh(mesh);
    cache->remade = skt_resize(NULL, skt_tile_count(mesh), sizeof *cache->remade);
    uint8_t *fates = skt_alloc(skt_tile_count(mesh), sizeof *fates);
    bool ok = cache->pending && cache->remade && fates;
    if (ok) {
        decide_fates(cache, &mesh->grid, fates);
        ok = assemble(mesh, fates);
    }
    skt_free(fates);
    return ok ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

void skt_pending_mesh_adopt(skt_navmesh *mesh) {
    skt_tile_cache *cache = mesh->tile_cache;
    skt_navmesh *pending = cache->pending;

    // The changes are left with the old tiles, and the pending mesh with the rest of the old mesh.
    for (uint32_t i = 0; i < cache->change_count; i++) {
        const skt_tile *tile = &mesh->tiles[cache->changes[i].tile];
        cache->changes[i].baked = tile->borrows_baked ? (skt_baked_tile){0} : tile->baked;
    }
    skt_navmesh old = *mesh;
    *mesh = *pending;
    *pending = old;
    skt_pending_mesh_discard(cache);
}
