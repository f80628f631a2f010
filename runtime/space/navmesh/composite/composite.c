// Each part has a tile for each of its source's, and then a seam tile. A tile whose signature has
// not changed is kept.
#include "space/navmesh/composite.h"

#include <float.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sorting.h"
#include "geometry/instances/bvh_group.h"
#include "space/navmesh/bake/tile_cache.h"
#include "space/navmesh/composite/docks.h"
#include "space/navmesh/composite/placed_tile.h"
#include "space/navmesh/composite/signatures.h"
#include "space/navmesh/floor/floor.h"
#include "space/navmesh/links/hand_links.h"
#include "space/navmesh/links/links.h"
#include "space/navmesh/mesh/clusters.h"

static const uint32_t GONE = UINT32_MAX;

typedef struct tile_state {
    uint64_t polys;  // of what its polygons' ids mean
    uint64_t source; // see skt_source_signature
    uint64_t whole;
    bool is_new, leaps_across;
} tile_state;

// What a composition replaces.
typedef struct layout {
    skt_mesh_part *parts;
    skt_tile *tiles;
    tile_state *states;
    uint32_t part_count, tile_count;
} layout;

struct skt_composite {
    skt_navmesh mesh;
    skt_mesh_parts parts;
    tile_state *states;
    skt_seams seams;

    uint32_t *numbers; // by the last layout's tiles: the new number, or GONE
    bool *replaced;    // likewise
    uint32_t old_tile_count;
};

skt_composite *skt_composite_create(void) {
    skt_composite *self = skt_alloc(1, sizeof *self);
    if (self) {
        self->mesh.parts = &self->parts;
    }
    return self;
}

const skt_navmesh *skt_composite_mesh(const skt_composite *self) {
    return &self->mesh;
}

static void free_layout(layout *old) {
    for (uint32_t i = 0; old->tiles && i < old->tile_count; i++) {
        skt_free_floor(&old->tiles[i]);
    }
    SKT_FREE_ALL(old->parts, old->tiles, old->states);
}

// Leaves the mesh with no tiles and no edits. Its sectors stay, for the next to share.
static layout take_layout(skt_composite *self) {
    skt_navmesh *mesh = &self->mesh;
    layout old = {self->parts.items, mesh->tiles, self->states, self->parts.count,
                  skt_tile_count(mesh)};
    SKT_FREE_ALL(mesh->hand_links, mesh->before, mesh->labels, (void *)mesh->edits.obstacles,
                 (void *)mesh->edits.areas, (void *)mesh->edits.links, self->numbers,
                 self->replaced);
    skt_clusters_destroy(mesh->clusters);
    *mesh = (skt_navmesh){.geometry = mesh->geometry,
                          .size = mesh->size,
                          .parts = &self->parts,
                          .sectors = mesh->sectors};
    self->parts.items = NULL;
    self->parts.count = self->parts.dock_count = self->parts.tree.leaf_count = 0;
    self->states = NULL;
    self->numbers = NULL;
    self->replaced = NULL;
    self->old_tile_count = 0;
    return old;
}

void skt_composite_clear(skt_composite *self, const skt_geometry *geometry) {
    layout old = take_layout(self);
    free_layout(&old);
    skt_seams_free(&self->seams);
    skt_sector_graph_destroy(self->mesh.sectors);
    self->mesh.sectors = NULL;
    self->mesh.geometry = geometry;
}

void skt_composite_destroy(skt_composite *self) {
    if (self) {
        skt_composite_clear(self, NULL);
        SKT_FREE_ALL(self->parts.tree.nodes, self->parts.docks, self);
    }
}

static bool keep_edits(skt_navmesh *mesh, const skt_nav_edits *edits) {
    mesh->edits = (skt_nav_edits){
        skt_duplicate(edits->obstacles, edits->obstacle_count, sizeof *edits->obstacles),
        skt_duplicate(edits->areas, edits->area_count, sizeof *edits->areas),
        skt_duplicate(edits->links, edits->link_count, sizeof *edits->links),
        edits->obstacle_count,
        edits->area_count,
        edits->link_count};
    return mesh->edits.obstacles && mesh->edits.areas && mesh->edits.links;
}

static void set_pose(skt_composite *self, uint32_t index, skt_pose pose) {
    skt_mesh_part *part = &self->parts.items[index];
    part->pose = pose;
    part->bounds = skt_reach_of_part(part, pose);
    skt_box_tree_set(&self->parts.tree, index, part->bounds);
}

static void measure_parts(skt_composite *self) {
    skt_navmesh *mesh = &self->mesh;
    mesh->epsilon = 0;
    for (uint32_t i = 0; i < self->parts.count; i++) {
        const skt_mesh_part *part = &self->parts.items[i];
        skt_box floor = skt_posed_box(part->pose, part->source->grid.bounds);
        mesh->grid.bounds = i > 0 ? skt_box_join(mesh->grid.bounds, floor) : floor;
        vec3s farthest = glms_vec3_maxv(glms_vec3_negate(floor.min), floor.max);
        // A power of two seldom changes, and all leaps between parts are made again when it does.
        float rounding =
            ldexpf(8 * FLT_EPSILON, ilogbf(glm_max(glm_max(farthest.x, farthest.z), 1)));
        mesh->epsilon = glm_max(mesh->epsilon, glm_max(part->source->epsilon, rounding));
    }
}

static skt_status list_parts(skt_composite *self, const skt_composition *wanted, skt_error *error) {
    skt_navmesh *mesh = &self->mesh;
    self->parts.items = skt_alloc(wanted->part_count, sizeof *self->parts.items);
    if (!self->parts.items || !skt_box_tree_reset(&self->parts.tree, wanted->part_count)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    uint32_t tiles = 0;
    for (const skt_part_def *def = wanted->parts; self->parts.count < wanted->part_count; def++) {
        uint32_t seam_tile = tiles + skt_tile_count(def->source);
        if (seam_tile >= UINT16_MAX) {
            return SKT_FAIL(error, SKT_LIMIT,
                            "a world's pieces hold at most %d tiles for a body of radius %g m; use "
                            "fewer at a time, or a larger body",
                            UINT16_MAX, mesh->size.radius);
        }
        self->parts.items[self->parts.count] = (skt_mesh_part){
            .source = def->source,
            .revision = skt_digest_integer(skt_navmesh_revision(def->source), def->id),
            .id = def->id,
            .first_tile = tiles,
            .seam_tile = seam_tile,
            .is_moving = def->is_moving,
            .is_lift = def->stop_count > 0};
        set_pose(self, self->parts.count++, def->pose);
        tiles = seam_tile + 1;
    }
    if (wanted->part_count > 0) {
        const skt_navmesh *first = wanted->parts[0].source;
        mesh->least_floor_normal = first->least_floor_normal;
        mesh->grid.voxels = first->grid.voxels;
        // Only a world's own level decides whether there are gates, so that they never come or go.
        mesh->grid.used_tiles = wanted->parts[0].id == SKT_NO_FIXTURE ? first->grid.used_tiles : 0;
    }
    measure_parts(self);
    mesh->tiles = skt_alloc(tiles, sizeof *mesh->tiles);
    self->states = skt_alloc(tiles, sizeof *self->states);
    mesh->grid.columns = mesh->tiles ? tiles : 0;
    mesh->grid.rows = 1;
    return mesh->tiles && self->states ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

// Gives whether any tile that is left has another number.
static bool number_anew(skt_composite *self, const layout *old) {
    bool has_shifted = false;
    for (uint32_t i = 0; i < old->part_count; i++) {
        const skt_mesh_part *before = &old->parts[i];
        const skt_mesh_part *now = skt_part_named(&self->parts, before->id);
        has_shifted |= now && now->first_tile != before->first_tile;
        for (uint32_t tile = before->first_tile; tile <= before->seam_tile; tile++) {
            self->numbers[tile] = now ? now->first_tile + tile - before->first_tile : GONE;
            self->replaced[tile] = !now;
        }
    }
    self->old_tile_count = old->tile_count;
    return has_shifted;
}

typedef struct assembly {
    skt_composite *owner;
    layout *old;
    const skt_seam_floor *floor;
    uint32_t first_cut, first_poly; // that no tile has taken yet
    bool has_shifted;
} assembly;

static uint64_t whole_signature(const skt_mesh_part *part, uint64_t source, uint64_t additions) {
    return skt_digest_integer(skt_digest_pose(source, part->pose), additions);
}

// Takes over the tile that was there before, if it is the same.
static bool keep_tile(assembly *self, uint32_t index, uint32_t old_index) {
    skt_composite *owner = self->owner;
    if (old_index == GONE) {
        return false;
    }
    skt_tile *old = &self->old->tiles[old_index];
    owner->replaced[old_index] = self->old->states[old_index].polys != owner->states[index].polys;
    if (old->borrows_floor || self->old->states[old_index].whole != owner->states[index].whole) {
        return false;
    }
    owner->mesh.tiles[index] = *old;
    *old = (skt_tile){0};
    if (self->has_shifted) {
        skt_renumber_tile(&owner->mesh.tiles[index], owner->numbers);
    }
    return true;
}

static bool make_part_tile(assembly *self, uint32_t part_index, const skt_mesh_part *before,
                           uint32_t source_tile) {
    skt_navmesh *mesh = &self->owner->mesh;
    const skt_mesh_part *part = &mesh->parts->items[part_index];
    const skt_tile *source = &part->source->tiles[source_tile];
    uint32_t index = part->first_tile + source_tile;
    uint32_t old_index = before ? before->first_tile + source_tile : GONE;
    uint32_t first = self->first_cut;
    while (self->first_cut < self->floor->cut_count &&
           self->floor->cuts[self->first_cut].poly >> SKT_POLY_BITS == index) {
        self->first_cut++;
    }
    uint32_t cut_count = self->first_cut - first;
    const skt_cut *cuts = cut_count > 0 ? &self->floor->cuts[first] : &(skt_cut){0};
    uint64_t leaps = skt_leaps_signature(mesh, part_index, source_tile);

    tile_state *state = &self->owner->states[index];
    state->polys = source->digest;
    state->source = before && before->revision == part->revision
                        ? self->old->states[old_index].source
                        : skt_source_signature(part->source, source_tile);
    state->whole =
        whole_signature(part, state->source, skt_cuts_signature(mesh, cuts, cut_count) + leaps);
    if (keep_tile(self, index, old_index) || source->poly_count == 0) {
        return true;
    }
    if (part->id == SKT_NO_FIXTURE && cut_count == 0 && leaps == 0) {
        mesh->tiles[index] = *source;
        mesh->tiles[index].borrows_floor = true;
        return true;
    }
    state->is_new = true;
    state->leaps_across = leaps != 0;
    return skt_place_tile(&mesh->tiles[index], part, source_tile, cuts, cut_count);
}

static bool make_seam_tile(assembly *self, const skt_mesh_part *part, const skt_mesh_part *before) {
    skt_navmesh *mesh = &self->owner->mesh;
    uint32_t first = self->first_poly;
    while (self->first_poly < self->floor->poly_count &&
           self->floor->polys[self->first_poly].id >> SKT_POLY_BITS == part->seam_tile) {
        self->first_poly++;
    }
    uint32_t count = self->first_poly - first;
    const skt_seam_poly *polys = count > 0 ? &self->floor->polys[first] : NULL;
    tile_state *state = &self->owner->states[part->seam_tile];
    state->polys = state->whole = polys ? skt_seam_signature(mesh, polys, count) : 0;
    state->is_new = !keep_tile(self, part->seam_tile, before ? before->seam_tile : GONE) && polys;
    return !state->is_new || skt_make_seam_tile(&mesh->tiles[part->seam_tile], polys, count);
}

static bool make_tiles(assembly *self) {
    skt_navmesh *mesh = &self->owner->mesh;
    const skt_mesh_parts old_parts = {self->old->parts, self->old->part_count};
    bool ok = true;
    for (uint32_t i = 0; i < mesh->parts->count && ok; i++) {
        const skt_mesh_part *part = &mesh->parts->items[i];
        const skt_mesh_part *before = skt_part_named(&old_parts, part->id);
        for (uint32_t tile = 0; tile < skt_tile_count(part->source) && ok; tile++) {
            ok = make_part_tile(self, i, before, tile);
        }
        ok = ok && make_seam_tile(self, part, before);
        for (uint32_t tile = part->first_tile; tile <= part->seam_tile; tile++) {
            mesh->tiles[tile].part = (uint16_t)i;
        }
    }
    return ok;
}

static bool connect_new_tiles(skt_composite *self, uint32_t first, uint32_t end) {
    skt_region_flood flood = {0};
    bool ok = true;
    for (uint32_t tile = first; tile < end && ok; tile++) {
        ok = !self->states[tile].is_new || skt_connect_tile(&self->mesh, NULL, tile, &flood);
        self->states[tile].is_new = false;
    }
    skt_region_flood_free(&flood);
    return ok;
}

// Leaps are fitted as if nothing were passing by.
static bool add_leaps(skt_composite *self, skt_bvh_group *group) {
    bool ok = true;
    skt_bvh_group_hide_moving(group, true);
    for (uint32_t tile = 0; tile < skt_tile_count(&self->mesh) && ok; tile++) {
        ok = !self->states[tile].leaps_across || skt_link_across_parts(&self->mesh, tile);
    }
    skt_bvh_group_hide_moving(group, false);
    return ok;
}

// Only a world's own level gives it gates, and that is the first part.
static bool make_sectors(skt_navmesh *mesh) {
    if (!skt_has_gates(mesh)) {
        return true;
    }
    const skt_navmesh *own = mesh->parts->items[0].source;
    return skt_make_sectors(mesh, own->original ? own->original : own, mesh->sectors);
}

// All that a part's pose alone can change.
static bool finish(skt_composite *self) {
    skt_navmesh *mesh = &self->mesh;
    mesh->digest = 0;
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        mesh->digest = skt_digest_integer(mesh->digest, self->states[tile].whole);
    }
    return skt_place_hand_links(mesh) && skt_link_docks(mesh) && skt_find_clusters(mesh) &&
           make_sectors(mesh);
}

static bool assemble(skt_composite *self, layout *old, const skt_composition *wanted) {
    skt_navmesh *mesh = &self->mesh;
    skt_seam_floor floor = {0};
    self->numbers = skt_alloc(old->tile_count, sizeof *self->numbers);
    self->replaced = skt_alloc(old->tile_count, sizeof *self->replaced);
    bool ok = self->numbers && self->replaced && keep_edits(mesh, &wanted->edits) &&
              skt_update_seams(&self->seams, mesh, wanted->parts) &&
              skt_lay_seam_floor(&floor, mesh, &self->seams) &&
              make_tiles(&(assembly){self, old, &floor, .has_shifted = number_anew(self, old)});
    SKT_FREE_ALL(floor.polys, floor.cuts);
    return ok && connect_new_tiles(self, 0, skt_tile_count(mesh)) && skt_label_islands(mesh) &&
           add_leaps(self, wanted->group) &&
           skt_find_docks(&self->parts, &self->seams, wanted->parts) && finish(self);
}

skt_status skt_compose(skt_composite *self, const skt_composition *wanted, skt_error *error) {
    layout old = take_layout(self);
    self->mesh.geometry = wanted->geometry;
    self->mesh.size = wanted->size;
    skt_status status = list_parts(self, wanted, error);
    if (status == SKT_OK && !assemble(self, &old, wanted)) {
        status = SKT_OUT_OF_MEMORY(error);
    }
    free_layout(&old);
    if (status != SKT_OK) {
        skt_composite_clear(self, wanted->geometry);
    }
    return status;
}

bool skt_move_part(skt_composite *self, skt_fixture id, skt_pose pose) {
    skt_navmesh *mesh = &self->mesh;
    const skt_mesh_part *part = skt_part_named(&self->parts, id);
    if (!part) {
        return false;
    }
    uint16_t index = (uint16_t)(part - self->parts.items);
    set_pose(self, index, pose);
    measure_parts(self);
    bool ok = true;
    for (uint32_t i = part->first_tile; i < part->seam_tile && ok; i++) {
        tile_state *state = &self->states[i];
        state->whole = whole_signature(part, state->source, 0);
        state->is_new = mesh->tiles[i].poly_count > 0;
        skt_free_floor(&mesh->tiles[i]);
        mesh->tiles[i] = (skt_tile){.part = index};
        ok = !state->is_new ||
             skt_place_tile(&mesh->tiles[i], part, i - part->first_tile, &(skt_cut){0}, 0);
    }
    ok = ok && connect_new_tiles(self, part->first_tile, part->seam_tile) && finish(self);
    if (!ok) {
        skt_composite_clear(self, mesh->geometry);
    }
    return ok;
}

skt_poly_id skt_renamed_poly(const skt_composite *self, skt_poly_id poly) {
    uint32_t tile = poly >> SKT_POLY_BITS;
    if (tile >= self->old_tile_count || self->replaced[tile]) {
        return SKT_NO_POLY;
    }
    return skt_poly_id_of(self->numbers[tile], skt_index_of(poly));
}

bool skt_is_between_parts(const skt_navmesh *mesh, skt_poly_id poly) {
    return mesh->parts && poly >> SKT_POLY_BITS == skt_part_of(mesh, poly)->seam_tile;
}

skt_fixture skt_piece_with(const skt_navmesh *mesh, skt_poly_id poly) {
    bool is_in_a_part = mesh && mesh->parts && skt_navmesh_has_poly(mesh, poly) &&
                        !skt_is_between_parts(mesh, poly);
    return is_in_a_part ? skt_part_of(mesh, poly)->id : SKT_NO_FIXTURE;
}
