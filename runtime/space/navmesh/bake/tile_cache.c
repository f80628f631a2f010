// Plans the work that takes a mesh from one fixture set to the next, and does it a unit at a time:
// a unit for each tile to bake, one to begin the pending mesh, one for every few tiles to link, and
// one to finish.
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "space/navmesh/bake/tile_cache.h"

enum {
    RELINKS_PER_UNIT = 3
};

static void empty_change(skt_change *change) {
    skt_baked_tile_free(&change->baked);
    change->is_baked = false;
}

static void drop_staged(skt_editor *editor) {
    skt_pending_mesh_discard(editor);
    for (uint32_t i = 0; i < editor->change_count; i++) {
        empty_change(&editor->changes[i]);
    }
    skt_free(editor->changes);
    skt_free(editor->relinks);
    skt_fixture_set_destroy(editor->staged);
    *editor = (skt_editor){.committed = editor->committed, .replaced = editor->replaced};
}

void skt_editor_destroy(skt_editor *editor) {
    if (editor) {
        drop_staged(editor);
        skt_fixture_set_destroy(editor->committed);
        skt_free(editor->replaced);
        skt_free(editor);
    }
}

static bool ensure_editor(skt_navmesh *mesh) {
    if (mesh->editor) {
        return true;
    }
    skt_editor *editor = skt_alloc(1, sizeof *editor);
    bool *replaced = skt_alloc(skt_tile_count(mesh), sizeof *replaced);
    if (!editor || !replaced) {
        skt_free(editor);
        skt_free(replaced);
        return false;
    }
    editor->replaced = replaced;
    mesh->editor = editor;
    return true;
}

static bool list_changes(const skt_navmesh *mesh, skt_editor *plan) {
    uint32_t capacity = 0;
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        uint64_t mark = plan->staged->marks[tile];
        if (mark == (plan->committed ? plan->committed->marks[tile] : 0)) {
            continue;
        }
        if (!SKT_RESERVE(plan->changes, capacity, plan->change_count + 1)) {
            return false;
        }
        plan->changes[plan->change_count++] = (skt_change){.tile = tile, .mark = mark};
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

static bool list_relinks(const skt_navmesh *mesh, skt_editor *plan) {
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
static void salvage(skt_editor *old, skt_editor *plan) {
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
    skt_fixture_set *fixture_set =
        ensure_editor(mesh) ? skt_fixture_set_create(mesh->original, edits) : NULL;
    if (!fixture_set) {
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_editor *editor = mesh->editor;
    if (skt_fixture_set_equals(fixture_set, &mesh->edits)) {
        skt_fixture_set_destroy(fixture_set);
        drop_staged(editor);
        return SKT_OK;
    }

    skt_editor plan = {
        .committed = editor->committed, .staged = fixture_set, .replaced = editor->replaced};
    if (!skt_fixture_set_complete(fixture_set, mesh->original) || !list_changes(mesh, &plan) ||
        !list_relinks(mesh, &plan)) {
        drop_staged(&plan);
        return SKT_OUT_OF_MEMORY(error);
    }
    salvage(editor, &plan);
    drop_staged(editor);
    *editor = plan;
    return SKT_OK;
}

static uint32_t unit_count(const skt_editor *editor) {
    uint32_t linking = (editor->relink_count + RELINKS_PER_UNIT - 1) / RELINKS_PER_UNIT;
    return editor->change_count + 1 + linking + 1;
}

// With no tile to bake there is little to do, and that is left to the commit.
uint32_t skt_navmesh_tiles_to_bake(const skt_navmesh *mesh) {
    const skt_editor *editor = mesh->editor;
    return editor && editor->change_count > 0 ? unit_count(editor) - editor->done : 0;
}

// A tile that no edit touches any more is the original's.
static skt_status bake_change(const skt_navmesh *mesh, skt_change *change, skt_error *error) {
    const skt_fixture_set *staged = mesh->editor->staged;
    if (change->mark != 0) {
        skt_navmesh widened = *mesh;
        widened.grid.bounds = staged->bounds;
        SKT_TRY(skt_bake_tile(&widened, &staged->geometry, &staged->edits, change->tile,
                              &change->baked, error));
    } else if (mesh->original->tiles[change->tile].poly_count > 0 &&
               !skt_baked_tile_copy(&mesh->original->tiles[change->tile].baked, &change->baked)) {
        return SKT_OUT_OF_MEMORY(error);
    }

    change->is_baked = true;
    return SKT_OK;
}

static skt_status do_unit(skt_navmesh *mesh, uint32_t unit, skt_error *error) {
    skt_editor *editor = mesh->editor;
    if (unit < editor->change_count) {
        skt_change *change = &editor->changes[unit];
        return change->is_baked ? SKT_OK : bake_change(mesh, change, error);
    }
    if (unit == editor->change_count) {
        return skt_pending_mesh_begin(mesh, error);
    }
    if (unit == unit_count(editor) - 1) {
        return skt_pending_mesh_finish(mesh) ? SKT_OK : SKT_OUT_OF_MEMORY(error);
    }
    uint32_t first = (unit - editor->change_count - 1) * RELINKS_PER_UNIT;
    uint32_t end = first + RELINKS_PER_UNIT;
    end = end < editor->relink_count ? end : editor->relink_count;
    return skt_pending_mesh_link(mesh, first, end) ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

static skt_status advance(skt_navmesh *mesh, skt_error *error) {
    skt_editor *editor = mesh->editor;
    skt_status status = do_unit(mesh, editor->done, error);
    if (status == SKT_OK) {
        editor->done++;
    } else if (editor->done >= editor->change_count) {
        // A pending mesh that has failed half way is begun again.
        skt_pending_mesh_discard(editor);
        editor->done = editor->change_count;
    }
    return status;
}

skt_status skt_navmesh_bake_staged(skt_navmesh *mesh, uint32_t count, skt_error *error) {
    for (uint32_t i = 0; i < count && skt_navmesh_tiles_to_bake(mesh) > 0; i++) {
        SKT_TRY(advance(mesh, error));
    }
    return SKT_OK;
}

skt_status skt_navmesh_finish_staged(skt_navmesh *mesh, skt_error *error) {
    const skt_editor *editor = mesh->editor;
    while (editor && editor->staged && editor->done < unit_count(editor)) {
        SKT_TRY(advance(mesh, error));
    }
    return SKT_OK;
}

static skt_status bring_in_staged(skt_navmesh *mesh, skt_error *error) {
    skt_editor *editor = mesh->editor;
    SKT_TRY(skt_navmesh_finish_staged(mesh, error));
    skt_pending_mesh_adopt(mesh);
    skt_fixture_set *outdated = editor->committed;
    editor->committed = editor->staged;
    editor->staged = outdated;
    return SKT_OK;
}

skt_status skt_navmesh_commit(skt_navmesh *mesh, skt_error *error) {
    skt_editor *editor = mesh->editor;
    if (!editor) {
        return SKT_OK;
    }
    if (editor->staged) {
        SKT_TRY(bring_in_staged(mesh, error));
    }
    memset(editor->replaced, 0, skt_tile_count(mesh) * sizeof *editor->replaced);
    for (uint32_t i = 0; i < editor->change_count; i++) {
        editor->replaced[editor->changes[i].tile] = true;
    }
    drop_staged(editor);
    return SKT_OK;
}

bool skt_navmesh_replaced(const skt_navmesh *mesh, skt_poly_id poly) {
    uint32_t tile = poly >> SKT_POLY_BITS;
    return mesh->editor && tile < skt_tile_count(mesh) && mesh->editor->replaced[tile];
}
