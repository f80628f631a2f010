// Plans the work that takes a mesh from one fixture set to the next, and does it a unit at a time:
// a unit for each tile to bake, one to begin the pending mesh, one for every few tiles to link, and
// one to finish.
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/system.h"
#include "base/task.h"
#include "space/navmesh/bake/tile_cache.h"
#include "space/navmesh/links/hand_links.h"

enum {
    RELINKS_PER_UNIT = 3
};

// Nothing else may touch the staged work while a unit of it is half done.
static void finish_unit(skt_tile_cache *cache) {
    if (cache) {
        skt_task_finish(cache->task);
        cache->task = NULL;
    }
}

static void drop_staged(skt_tile_cache *cache) {
    finish_unit(cache);
    skt_pending_mesh_discard(cache);
    for (uint32_t i = 0; i < cache->change_count; i++) {
        skt_baked_tile_free(&cache->changes[i].baked);
    }
    skt_free(cache->changes);
    skt_free(cache->relinks);
    skt_fixture_set_destroy(cache->staged);
    *cache = (skt_tile_cache){.committed = cache->committed, .replaced = cache->replaced};
}

void skt_navmesh_destroy(skt_navmesh *mesh) {
    if (!mesh) {
        return;
    }
    skt_tile_cache *cache = mesh->tile_cache;
    if (cache) {
        drop_staged(cache);
        skt_fixture_set_destroy(cache->committed);
        skt_free(cache->replaced);
        skt_free(cache);
    }
    skt_navmesh_free(mesh);
}

static bool ensure_cache(skt_navmesh *mesh) {
    if (mesh->tile_cache) {
        return true;
    }
    skt_tile_cache *cache = skt_alloc(1, sizeof *cache);
    bool *replaced = skt_alloc(skt_tile_count(mesh), sizeof *replaced);
    if (!cache || !replaced) {
        skt_free(cache);
        skt_free(replaced);
        return false;
    }
    cache->replaced = replaced;
    mesh->tile_cache = cache;
    return true;
}

static bool list_changes(const skt_navmesh *mesh, skt_tile_cache *plan) {
    uint32_t capacity = 0;
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        uint64_t mark = plan->staged->marks[tile];
        if (mark == (plan->committed ? plan->committed->marks[tile] : 0)) {
            continue;
        }
        if (!SKT_APPEND(plan->changes, plan->change_count, capacity,
                        (skt_change){.tile = tile, .mark = mark})) {
            return false;
        }
    }
    return true;
}

static void flag_tiles_around(const skt_tile_grid *grid, uint32_t tile, float reach,
                              uint32_t *flags) {
    int side = grid->voxels.tile;
    skt_box box = {skt_cell_corner(grid, tile, 0, 0), skt_cell_corner(grid, tile, side, side)};
    skt_tile_range range = skt_tiles_near(grid, box, reach);
    for (uint32_t row = range.first_row; row < range.end_row; row++) {
        for (uint32_t column = range.first_column; column < range.end_column; column++) {
            flags[row * grid->columns + column] = 1;
        }
    }
}

static bool list_relinks(const skt_navmesh *mesh, skt_tile_cache *plan) {
    float reach = skt_link_reach(mesh);
    if (reach == 0) {
        return true;
    }
    plan->relinks = skt_alloc(skt_tile_count(mesh), sizeof *plan->relinks);
    if (!plan->relinks) {
        return false;
    }
    for (uint32_t i = 0; i < plan->change_count; i++) {
        flag_tiles_around(&mesh->grid, plan->changes[i].tile, reach, plan->relinks);
    }
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        if (plan->relinks[tile]) {
            plan->relinks[plan->relink_count++] = tile;
        }
    }
    return true;
}

// Tiles that were baked for the edits staged before need not be baked again for these.
static void salvage(skt_tile_cache *old, skt_tile_cache *plan) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < plan->change_count; i++) {
        skt_change *change = &plan->changes[i];
        while (next < old->change_count && old->changes[next].tile < change->tile) {
            next++;
        }
        if (next < old->change_count && old->changes[next].tile == change->tile &&
            old->changes[next].mark == change->mark) {
            skt_change unbaked = *change;
            *change = old->changes[next];
            old->changes[next] = unbaked;
        }
    }
}

skt_status skt_navmesh_stage(skt_navmesh *mesh, const skt_nav_edits *edits, skt_error *error) {
    skt_fixture_set *set =
        ensure_cache(mesh) ? skt_fixture_set_create(mesh->original, edits) : NULL;
    if (!set) {
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_tile_cache *cache = mesh->tile_cache;
    finish_unit(cache);
    if (skt_fixture_set_equals(set, &mesh->edits)) {
        skt_fixture_set_destroy(set);
        drop_staged(cache);
        return SKT_OK;
    }

    skt_tile_cache plan = {
        .committed = cache->committed, .staged = set, .replaced = cache->replaced};
    if (!skt_fixture_set_complete(set, mesh->original) || !list_changes(mesh, &plan) ||
        !list_relinks(mesh, &plan)) {
        drop_staged(&plan);
        return SKT_OUT_OF_MEMORY(error);
    }
    salvage(cache, &plan);
    drop_staged(cache);
    *cache = plan;
    return SKT_OK;
}

// Leaps leave the floor as it is.
static bool has_same_floor(const skt_navmesh *a, const skt_navmesh *b) {
    skt_nav_size size = a->size;
    size.leaps = b->size.leaps;
    return a->original->geometry == b->original->geometry && skt_is_same_size(size, b->size);
}

// The baked tile that a copy has, or has staged, with some mark; or NULL.
static const skt_baked_tile *find_bake(const skt_navmesh *mesh, const skt_change *wanted) {
    const skt_tile_cache *cache = mesh->tile_cache;
    for (uint32_t i = 0; cache && i < cache->change_count; i++) {
        const skt_change *change = &cache->changes[i];
        if (change->tile == wanted->tile && change->mark == wanted->mark && change->is_baked) {
            return &change->baked;
        }
    }
    bool has_it =
        cache && cache->committed && cache->committed->marks[wanted->tile] == wanted->mark;
    return has_it ? &mesh->tiles[wanted->tile].baked : NULL;
}

void skt_navmesh_copy_bakes(skt_navmesh *mesh, const skt_navmesh *like) {
    const skt_tile_cache *cache = mesh->tile_cache;
    if (!cache || cache->task || !has_same_floor(mesh, like)) {
        return;
    }
    for (uint32_t i = 0; i < cache->change_count; i++) {
        skt_change *change = &cache->changes[i];
        const skt_baked_tile *known = change->is_baked ? NULL : find_bake(like, change);
        change->is_baked |= known && skt_baked_tile_copy(known, &change->baked);
    }
}

static uint32_t unit_count(const skt_tile_cache *cache) {
    uint32_t linking = (cache->relink_count + RELINKS_PER_UNIT - 1) / RELINKS_PER_UNIT;
    return cache->change_count + 1 + linking + 1;
}

// With no tile to bake there is little to do, and that is left to the commit.
uint32_t skt_navmesh_tiles_to_bake(const skt_navmesh *mesh) {
    const skt_tile_cache *cache = mesh->tile_cache;
    return cache && cache->change_count > 0 ? unit_count(cache) - cache->done : 0;
}

// A tile that no edit touches any more is the original's.
static skt_status bake_change(const skt_navmesh *mesh, skt_change *change, skt_error *error) {
    const skt_fixture_set *staged = mesh->tile_cache->staged;
    if (change->mark != 0) {
        skt_navmesh widened = *mesh;
        widened.grid.bounds = staged->bounds;
        widened.geometry = &staged->geometry;
        widened.edits = staged->edits;
        SKT_TRY(skt_bake_tile(&widened, change->tile, &change->baked, error));
    } else if (!skt_baked_tile_copy(&mesh->original->tiles[change->tile].baked, &change->baked)) {
        return SKT_OUT_OF_MEMORY(error);
    }

    change->is_baked = true;
    return SKT_OK;
}

static skt_status do_unit(skt_navmesh *mesh, uint32_t unit, skt_error *error) {
    skt_tile_cache *cache = mesh->tile_cache;
    if (unit < cache->change_count) {
        skt_change *change = &cache->changes[unit];
        return change->is_baked ? SKT_OK : bake_change(mesh, change, error);
    }
    if (unit == cache->change_count) {
        return skt_pending_mesh_begin(mesh, error);
    }
    if (unit == unit_count(cache) - 1) {
        bool ok = skt_place_hand_links(cache->pending) && skt_find_clusters(cache->pending) &&
                  skt_make_sectors(cache->pending, mesh->original, mesh->sectors);
        return ok ? SKT_OK : SKT_OUT_OF_MEMORY(error);
    }
    uint32_t first = (unit - cache->change_count - 1) * RELINKS_PER_UNIT;
    for (uint32_t i = first; i < first + RELINKS_PER_UNIT && i < cache->relink_count; i++) {
        if (!skt_link_tile(cache->pending, cache->relinks[i])) {
            return SKT_OUT_OF_MEMORY(error);
        }
    }
    return SKT_OK;
}

static skt_status advance(skt_navmesh *mesh, skt_error *error) {
    skt_tile_cache *cache = mesh->tile_cache;
    skt_status status = do_unit(mesh, cache->done, error);
    if (status == SKT_OK) {
        cache->done++;
    } else if (cache->done >= cache->change_count) {
        // A pending mesh that has failed half way is begun again.
        skt_pending_mesh_discard(cache);
        cache->done = cache->change_count;
    }
    return status;
}

skt_status skt_navmesh_bake_staged(skt_navmesh *mesh, uint32_t count, skt_error *error) {
    finish_unit(mesh->tile_cache);
    for (uint32_t i = 0; i < count && skt_navmesh_tiles_to_bake(mesh) > 0; i++) {
        SKT_TRY(advance(mesh, error));
    }
    return SKT_OK;
}

// A failure is met again, and reported, by the commit.
static void do_unit_as_task(void *mesh) {
    (void)advance(mesh, NULL);
}

void skt_navmesh_bake_until(skt_navmesh *mesh, double until) {
    skt_tile_cache *cache = mesh->tile_cache;
    while (skt_navmesh_tiles_to_bake(mesh) > 0 && skt_system_seconds() < until) {
        uint32_t done = cache->done;
        // A 2D tile takes no time, and its map may change between steps.
        if (!cache->task && !mesh->geometry->flat) {
            cache->task = skt_task_create(do_unit_as_task, mesh);
        }
        if (!cache->task) {
            do_unit_as_task(mesh);
        } else if (skt_task_run(cache->task, until)) {
            finish_unit(cache);
        }
        if (cache->done <= done) {
            return;
        }
    }
}

skt_status skt_navmesh_finish_staged(skt_navmesh *mesh, skt_error *error) {
    finish_unit(mesh->tile_cache);
    const skt_tile_cache *cache = mesh->tile_cache;
    while (cache && cache->staged && cache->done < unit_count(cache)) {
        SKT_TRY(advance(mesh, error));
    }
    return SKT_OK;
}

const skt_navmesh *skt_navmesh_pending(const skt_navmesh *mesh) {
    return mesh->tile_cache && mesh->tile_cache->pending ? mesh->tile_cache->pending : mesh;
}

skt_status skt_navmesh_commit(skt_navmesh *mesh, skt_error *error) {
    skt_tile_cache *cache = mesh->tile_cache;
    if (!cache) {
        return SKT_OK;
    }
    if (cache->staged) {
        SKT_TRY(skt_navmesh_finish_staged(mesh, error));
        skt_pending_mesh_adopt(mesh);
        skt_fixture_set *outdated = cache->committed;
        cache->committed = cache->staged;
        cache->staged = outdated;
    }
    memset(cache->replaced, 0, skt_tile_count(mesh) * sizeof *cache->replaced);
    for (uint32_t i = 0; i < cache->change_count; i++) {
        cache->replaced[cache->changes[i].tile] = true;
    }
    drop_staged(cache);
    return SKT_OK;
}

bool skt_navmesh_replaced(const skt_navmesh *mesh, skt_poly_id poly) {
    uint32_t tile = poly >> SKT_POLY_BITS;
    return mesh->tile_cache && tile < skt_tile_count(mesh) && mesh->tile_cache->replaced[tile];
}
