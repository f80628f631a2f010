// Puts a set of edits into a standard form, and works out which tiles each one touches.
#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "base/memory.h"
#include "geometry/flat/map.h"
#include "space/navmesh/bake/tile_cache.h"

// The heights that floor may span, in cell heights: what one tile can hold, less room for a body.
static const float TALLEST_TILE = 7800;

// The whole grid, as tall as can be baked. It is the same for all edits, so that no obstacle
// affects how a distant tile is baked.
static skt_box widest_bounds(const skt_navmesh *original) {
    const skt_tile_grid *grid = &original->grid;
    if (skt_tile_count(original) == 0) {
        return grid->bounds;
    }
    int side = grid->voxels.tile;
    skt_box box = {skt_cell_corner(grid, 0, 0, 0),
                   skt_cell_corner(grid, skt_tile_count(original) - 1, side, side)};
    float span = grid->bounds.max.y - grid->bounds.min.y;
    float spare = glm_max(TALLEST_TILE * grid->voxels.cell_height - span, 0) / 2;
    box.min.y = grid->bounds.min.y - spare;
    box.max.y = grid->bounds.max.y + spare;
    return box;
}

// How far beyond its sides a tile's bake sees an obstacle.
static float obstacle_margin(const skt_navmesh *mesh) {
    return (float)mesh->grid.voxels.border * mesh->grid.voxels.cell + mesh->epsilon;
}

// Areas are widened by the body's radius.
static float area_margin(const skt_navmesh *mesh) {
    return obstacle_margin(mesh) + mesh->size.radius + mesh->grid.voxels.cell;
}

// Gives false for a box that touches no tile, and cuts a vast one down to what can matter.
static bool trim(const skt_navmesh *mesh, skt_box bounds, float margin, skt_box *box,
                 skt_turn turn) {
    skt_tile_range range =
        skt_tiles_near(&mesh->grid, skt_obb_bounds((skt_obb){*box, turn}), margin);
    float beyond = skt_tile_size(&mesh->grid) + 3 * mesh->size.height;
    skt_box limit = skt_box_grown(bounds, beyond);
    bool touches = range.first_column < range.end_column && range.first_row < range.end_row &&
                   box->min.y < limit.max.y && box->max.y > limit.min.y;
    if (skt_is_turned(turn)) {
        // It is cut in its own axes, which moves its centre.
        vec3s pivot = skt_flat(glms_vec3_center(box->min, box->max));
        limit = skt_posed_box((skt_pose){pivot}, skt_unposed_box((skt_pose){pivot, turn}, limit));
    }
    skt_box cut = {skt_box_clamp(limit, box->min), skt_box_clamp(limit, box->max)};
    vec3s centre = glms_vec3_center(cut.min, cut.max);
    vec3s shift = glms_vec3_sub(skt_out_of_obb((skt_obb){*box, turn}, centre), centre);
    *box = skt_is_turned(turn) ? skt_posed_box((skt_pose){shift}, cut) : cut;
    return touches;
}

static int compare_points(vec3s a, vec3s b) {
    for (int axis = 0; axis < 3; axis++) {
        if (a.raw[axis] != b.raw[axis]) {
            return a.raw[axis] < b.raw[axis] ? -1 : 1;
        }
    }
    return 0;
}

static int compare_boxes(const void *a, const void *b) {
    const skt_obb *first = a;
    const skt_obb *second = b;
    const vec3s x_axis = skt_xyz(1, 0, 0);
    int order = compare_points(first->box.min, second->box.min);
    order = order != 0 ? order : compare_points(first->box.max, second->box.max);
    return order != 0
               ? order
               : compare_points(skt_turned(first->turn, x_axis), skt_turned(second->turn, x_axis));
}

static void keep_those_inside(skt_fixture_set *set, const skt_navmesh *mesh,
                              const skt_nav_edits *edits) {
    skt_nav_edits *kept = &set->edits;
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        skt_obb *obb = &set->obstacles[kept->obstacle_count];
        *obb = edits->obstacles[i];
        kept->obstacle_count +=
            trim(mesh, set->bounds, obstacle_margin(mesh), &obb->box, obb->turn);
    }
    for (uint32_t i = 0; i < edits->area_count; i++) {
        skt_nav_area *area = &set->areas[kept->area_count];
        *area = edits->areas[i];
        kept->area_count += trim(mesh, set->bounds, area_margin(mesh), &area->box, area->turn);
    }
    // Recast's result depends on the order of triangles, and obstacles have none of their own.
    qsort(set->obstacles, kept->obstacle_count, sizeof *set->obstacles, compare_boxes);
}

skt_fixture_set *skt_fixture_set_create(const skt_navmesh *original, const skt_nav_edits *edits) {
    skt_fixture_set *set = skt_alloc(1, sizeof *set);
    if (!set) {
        return NULL;
    }
    set->obstacles = skt_alloc(edits->obstacle_count, sizeof *set->obstacles);
    set->areas = skt_alloc(edits->area_count, sizeof *set->areas);
    set->links = skt_duplicate(edits->links, edits->link_count, sizeof *set->links);
    set->cells = skt_duplicate(edits->cells, edits->cell_count, sizeof *set->cells);
    if (!set->obstacles || !set->areas || !set->links || !set->cells) {
        skt_fixture_set_destroy(set);
        return NULL;
    }
    set->edits = (skt_nav_edits){.obstacles = set->obstacles,
                                 .areas = set->areas,
                                 .links = set->links,
                                 .link_count = edits->link_count,
                                 .map = edits->map,
                                 .cells = set->cells,
                                 .cell_count = edits->cell_count};
    set->bounds = widest_bounds(original);
    keep_those_inside(set, original, edits);
    return set;
}

static bool same_area(const skt_nav_area *a, const skt_nav_area *b) {
    return skt_same_obb(skt_area_shape(a), skt_area_shape(b)) && a->cost == b->cost &&
           a->moves == b->moves;
}

static bool same_link(const skt_nav_link *a, const skt_nav_link *b) {
    return compare_points(a->from, b->from) == 0 && compare_points(a->to, b->to) == 0 &&
           a->move == b->move && a->both_ways == b->both_ways && a->id == b->id;
}

bool skt_fixture_set_equals(const skt_fixture_set *set, const skt_nav_edits *edits) {
    const skt_nav_edits *own = &set->edits;
    bool same = own->obstacle_count == edits->obstacle_count &&
                own->area_count == edits->area_count && own->link_count == edits->link_count &&
                own->cell_count == edits->cell_count &&
                (own->cell_count == 0 ||
                 memcmp(own->cells, edits->cells, own->cell_count * sizeof *own->cells) == 0);
    for (uint32_t i = 0; i < own->obstacle_count && same; i++) {
        same = compare_boxes(&own->obstacles[i], &edits->obstacles[i]) == 0;
    }
    for (uint32_t i = 0; i < own->area_count && same; i++) {
        same = same_area(&own->areas[i], &edits->areas[i]);
    }
    for (uint32_t i = 0; i < own->link_count && same; i++) {
        same = same_link(&own->links[i], &edits->links[i]);
    }
    return same;
}

static void mark_tiles(uint64_t *marks, const skt_tile_grid *grid, skt_obb shape, float margin,
                       uint64_t kind) {
    uint64_t digest = skt_digest_obb(kind, shape);
    skt_tile_range range = skt_tiles_near(grid, skt_obb_bounds(shape), margin);
    for (uint32_t row = range.first_row; row < range.end_row; row++) {
        for (uint32_t column = range.first_column; column < range.end_column; column++) {
            uint64_t *mark = &marks[row * grid->columns + column];
            *mark = skt_digest_integer(*mark, digest) | 1;
        }
    }
}

bool skt_fixture_set_complete(skt_fixture_set *set, const skt_navmesh *original) {
    const skt_nav_edits *edits = &set->edits;
    const skt_geometry *level = original->geometry;
    skt_bvh *bvh = edits->map ? edits->map : level->bvh;
    set->marks = skt_alloc(skt_tile_count(original), sizeof *set->marks);
    if (!set->marks ||
        (edits->obstacle_count > 0 &&
         !skt_solids_build(&set->solids, bvh, edits->obstacles, edits->obstacle_count))) {
        return false;
    }
    set->geometry = (skt_geometry){.frame = level->frame,
                                   .triangles = level->triangles,
                                   .triangle_count = level->triangle_count,
                                   .bounds = level->bounds,
                                   .terrains = level->terrains,
                                   .terrain_map = level->terrain_map,
                                   .flat = skt_bvh_map(bvh),
                                   .bvh = set->solids.bvh ? set->solids.bvh : bvh};

    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        skt_obb box = edits->obstacles[i];
        set->geometry.bounds = skt_box_join(set->geometry.bounds, skt_obb_bounds(box));
        mark_tiles(set->marks, &original->grid, box, obstacle_margin(original), 0);
    }
    for (uint32_t i = 0; i < edits->area_count; i++) {
        const skt_nav_area *area = &edits->areas[i];
        uint64_t kind = skt_digest_number(skt_digest_integer(0, area->moves), area->cost);
        mark_tiles(set->marks, &original->grid, skt_area_shape(area), area_margin(original), kind);
    }
    for (uint32_t i = 0; i < edits->cell_count; i++) {
        skt_obb box = {skt_cell_box(level->flat, edits->cells[i].index)};
        mark_tiles(set->marks, &original->grid, box, obstacle_margin(original),
                   edits->cells[i].byte);
    }
    return true;
}

void skt_fixture_set_destroy(skt_fixture_set *set) {
    if (set) {
        SKT_FREE_ALL(set->obstacles, set->areas, set->links, set->cells);
        skt_solids_free(&set->solids);
        skt_free(set->marks);
        skt_free(set);
    }
}
