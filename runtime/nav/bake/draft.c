// The next mesh, made beside the one in use.
#include "base/error.h"
#include "base/memory.h"
#include "nav/bake/editor.h"

static void destroy_borrower(skt_navmesh *mesh) {
    for (uint32_t i = 0; mesh->tiles && i < skt_tile_count(mesh); i++) {
        mesh->tiles[i].baked = (skt_baked_tile){0};
    }
    mesh->editor = NULL;
    skt_navmesh_destroy(mesh);
}

void skt_draft_discard(skt_editor *editor) {
    if (editor->draft) {
        destroy_borrower(editor->draft);
        editor->draft = NULL;
    }
}

// A mesh of baked tiles alone.
static skt_navmesh *create_draft(const skt_navmesh *mesh) {
    const skt_editor *editor = mesh->editor;
    skt_navmesh *draft = skt_alloc(1, sizeof *draft);
    skt_tile *tiles = skt_alloc(skt_tile_count(mesh), sizeof *tiles);
    if (!draft || !tiles) {
        skt_free(draft);
        skt_free(tiles);
        return NULL;
    }
    *draft = (skt_navmesh){.geometry = &editor->staged->geometry,
                           .size = mesh->size,
                           .least_floor_normal = mesh->least_floor_normal,
                           .hair = mesh->hair,
                           .grid = mesh->grid,
                           .tiles = tiles,
                           .original = mesh->original,
                           .editor = mesh->editor,
                           .edits = editor->staged->edits};
    draft->grid.bounds = editor->staged->bounds;
    for (uint32_t i = 0; i < skt_tile_count(mesh); i++) {
        tiles[i].baked = mesh->tiles[i].baked;
        tiles[i].poly_count = mesh->tiles[i].poly_count;
    }
    for (uint32_t i = 0; i < editor->change_count; i++) {
        const skt_change *change = &editor->changes[i];
        tiles[change->tile].baked = change->baked;
        tiles[change->tile].poly_count = change->baked.poly_count;
    }
    return draft;
}

static bool fill_tile(const skt_navmesh *mesh, skt_navmesh *draft, uint32_t tile) {
    const skt_editor *editor = mesh->editor;
    const uint64_t *old_marks = editor->committed ? editor->committed->marks : NULL;
    if (!skt_marks_differ_around(&mesh->grid, editor->staged->marks, old_marks, tile)) {
        return skt_copy_polys(&mesh->tiles[tile], &draft->tiles[tile]);
    }
    if (!skt_stitch_tile(draft, tile)) {
        return false;
    }
    skt_ground_tile(draft, tile);
    return true;
}

static bool assemble(const skt_navmesh *mesh, skt_navmesh *draft) {
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        if (!fill_tile(mesh, draft, tile)) {
            return false;
        }
    }
    if (mesh->editor->change_count == 0) {
        return skt_copy_islands(mesh, draft);
    }
    if (!skt_label_islands(draft) || !skt_carry_bearings(draft, mesh->editor->staged->marks)) {
        return false;
    }
    skt_find_junctions(draft);
    return true;
}

skt_status skt_draft_begin(skt_navmesh *mesh, skt_error *error) {
    skt_editor *editor = mesh->editor;
    editor->draft = create_draft(mesh);
    if (!editor->draft) {
        return SKT_OUT_OF_MEMORY(error);
    }
    return assemble(mesh, editor->draft) ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

bool skt_draft_link(skt_navmesh *mesh, uint32_t first, uint32_t end) {
    const skt_editor *editor = mesh->editor;
    bool ok = true;
    for (uint32_t i = first; i < end && ok; i++) {
        ok = skt_link_tile(editor->draft, editor->relinks[i]);
    }
    return ok;
}

bool skt_draft_finish(skt_navmesh *mesh) {
    const skt_editor *editor = mesh->editor;
    return skt_place_hand_links(editor->draft) && skt_find_clusters(editor->draft);
}

void skt_draft_adopt(skt_navmesh *mesh) {
    skt_editor *editor = mesh->editor;
    skt_navmesh *draft = editor->draft;

    // The changes are left with the old tiles, and the draft with the rest of the old mesh.
    for (uint32_t i = 0; i < editor->change_count; i++) {
        editor->changes[i].baked = mesh->tiles[editor->changes[i].tile].baked;
    }
    skt_navmesh old = *mesh;
    *mesh = *draft;
    *draft = old;
    skt_draft_discard(editor);
}
