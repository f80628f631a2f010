// Gathers one tile's triangles, and runs the stages that make polygons of them.
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sorting.h"
#include "base/task.h"
#include "space/navmesh/floor/floor.h"
#include "space/navmesh/floor/spans.h"
#include "space/navmesh/outline/outline.h"

enum {
    MOST_HEIGHT_CELLS = 8191, // Recast's spans have 13 bits
    ROUNDING_UNITS = 3,
};

static const float MOST_OVERLAP = 0.005F; // metres

// Of a normal's height, from that of a wall and from that of a ceiling.
static const float UPRIGHT_SLACK = 0.1F;
static const float LEVEL_SLACK = 0.01F;

// Keeps floors at round heights off the boundaries between cells, where rounding would decide.
static const float HEIGHT_PHASE = 0.37F;

// The triangles of one tile.
typedef struct soup {
    uint32_t *indices;
    float *corners;
    uint8_t *kinds;
    uint32_t count, index_capacity, corner_capacity, kind_capacity;
    bool out_of_memory;
    uint32_t lowest, highest; // floor triangles
    float low, high;
} soup;

static bool collect(uint32_t triangle, void *user) {
    soup *found = user;
    found->out_of_memory |=
        !SKT_APPEND(found->indices, found->count, found->index_capacity, triangle);
    return !found->out_of_memory;
}

static void note_heights(soup *found, const skt_triangle *triangle, uint32_t index) {
    skt_box box = skt_triangle_bounds(triangle);
    if (box.min.y < found->low) {
        found->low = box.min.y;
        found->lowest = index;
    }
    if (box.max.y > found->high) {
        found->high = box.max.y;
        found->highest = index;
    }
}

// A level underside may be a flipped rug or kerb, and is stepped on to like any low thing.
static skt_face_kind kind_of(const skt_navmesh *mesh, const skt_triangle *triangle) {
    if (skt_is_floor(mesh, triangle)) {
        return SKT_FACE_FLOOR;
    }
    float downward = -skt_triangle_normal(triangle).y;
    bool is_overhang = downward > UPRIGHT_SLACK && downward < 1 - LEVEL_SLACK;
    return is_overhang ? SKT_FACE_OVERHANG : SKT_FACE_OTHER;
}

static bool gather(const skt_navmesh *mesh, uint32_t tile, soup *found) {
    found->count = 0;
    skt_bvh_overlap(mesh->geometry->bvh, skt_tile_column(mesh, tile), collect, found);
    if (found->out_of_memory ||
        !SKT_RESERVE(found->corners, found->corner_capacity, (size_t)found->count * 9) ||
        !SKT_RESERVE(found->kinds, found->kind_capacity, found->count)) {
        return false;
    }
    // Recast's result depends on the order, and the BVH's order is its own affair.
    qsort(found->indices, found->count, sizeof *found->indices, skt_compare_u32);

    found->low = INFINITY;
    found->high = -INFINITY;
    for (size_t i = 0; i < found->count; i++) {
        const skt_triangle triangle = skt_baked_triangle(mesh, found->indices[i]);
        for (size_t k = 0; k < 9; k++) {
            found->corners[i * 9 + k] = triangle.corners[k / 3].raw[k % 3];
        }
        found->kinds[i] = (uint8_t)kind_of(mesh, &triangle);
        if (found->kinds[i] == SKT_FACE_FLOOR) {
            note_heights(found, &triangle, found->indices[i]);
        }
    }
    return true;
}

static skt_status refuse_height(const skt_navmesh *mesh, const soup *found, skt_error *error) {
    const skt_geometry *geometry = mesh->geometry;
    uint32_t below = 0;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        below += geometry->triangles[i].corners[0].y < (found->low + found->high) / 2;
    }
    bool stray_is_low = below < geometry->triangle_count - below;
    skt_triangle stray =
        skt_bvh_triangle(geometry->bvh, stray_is_low ? found->lowest : found->highest);
    skt_vec3 at = skt_point_out(&geometry->frame, skt_triangle_centre(&stray));
    return SKT_FAIL(error, SKT_LIMIT,
                    "a triangle at (%g, %g, %g) lies %.0f m %s other floor, and at most %.0f m can "
                    "be baked; remove it if it is a &stray, or if the level is in centimetres set "
                    "scale = 0.01 or units_per_metre = 100",
                    at.x, at.y, at.z, found->high - found->low, stray_is_low ? "below" : "above",
                    MOST_HEIGHT_CELLS * mesh->grid.voxels.cell_height);
}

static skt_vec3 middle_of(const skt_navmesh *mesh, const skt_raster_input *input) {
    vec3s centre = skt_xyz((input->min[0] + input->max[0]) / 2, (input->min[1] + input->max[1]) / 2,
                           (input->min[2] + input->max[2]) / 2);
    return skt_point_out(&mesh->geometry->frame, centre);
}

static skt_status refuse_tile(const skt_navmesh *mesh, const skt_raster_input *input,
                              skt_error *error) {
    skt_vec3 at = middle_of(mesh, input);
    return SKT_FAIL(
        error, SKT_LIMIT,
        "the floor around (%g, %g, %g) has too many storeys (the limit is about 60) or pieces "
        "to bake; skip the level's fine detail, or check its scale",
        at.x, at.y, at.z);
}

static skt_status refuse_costs(const skt_navmesh *mesh, const skt_raster_input *input,
                               skt_error *error) {
    skt_vec3 at = middle_of(mesh, input);
    return SKT_FAIL(error, SKT_LIMIT,
                    "the areas around (%g, %g, %g) have too many different costs: a square of %g m "
                    "holds at most %d, and a cost counts twice if some of its floor is low; give "
                    "neighbouring areas the same cost",
                    at.x, at.y, at.z, skt_tile_size(&mesh->grid), SKT_MOST_KINDS);
}

static skt_raster_input describe_tile(const skt_navmesh *mesh, uint32_t tile, const soup *found) {
    skt_voxels voxels = mesh->grid.voxels;
    skt_box box = skt_tile_column(mesh, tile);
    // Every tile's cells lie at the same heights, so that tiles agree where they meet.
    box.min.y = (floorf(found->low / voxels.cell_height) - 2 + HEIGHT_PHASE) * voxels.cell_height;
    box.max.y = found->high + (float)(voxels.standing + voxels.climb + 2) * voxels.cell_height;
    return (skt_raster_input){.min = {box.min.x, box.min.y, box.min.z},
                              .max = {box.max.x, box.max.y, box.max.z},
                              .cell = voxels.cell,
                              .cell_height = voxels.cell_height,
                              .side = voxels.tile + 2 * voxels.border,
                              .climb = voxels.climb + 1,
                              .corners = found->corners,
                              .kinds = found->kinds,
                              .triangle_count = (int)found->count};
}

// In cells. Corners are rounded to units, which for a huge body would show as overlap. In 2D, a
// body as wide as a doorway is let through.
static float kept_radius(const skt_navmesh *mesh) {
    const skt_voxels *voxels = &mesh->grid.voxels;
    float rounding = (float)ROUNDING_UNITS / SKT_CELL_UNITS;
    float allowed = MOST_OVERLAP / voxels->cell;
    if (skt_is_2d(&mesh->geometry->frame)) {
        return (float)voxels->radius - glm_min(rounding, allowed);
    }
    return (float)voxels->radius + glm_max(rounding - allowed, 0);
}

// SKT_BAD_DATA means too many kinds of floor.
static skt_status run_stages(skt_span_grid *grid, const skt_raster_input *input,
                             skt_baked_tile *baked) {
    SKT_TRY(skt_make_spans(grid, input));
    skt_task_pause();
    if (!skt_cut_high_steps(grid) || !skt_find_low_floor(grid)) {
        return SKT_NO_MEMORY;
    }
    skt_task_pause();
    skt_mark_terrain(grid);
    if (!skt_find_barriers(grid)) {
        return SKT_NO_MEMORY;
    }
    skt_task_pause();
    skt_erode_spans(grid);
    skt_task_pause();
    return skt_number_kinds(grid) ? skt_polygonise_spans(grid, baked) : SKT_BAD_DATA;
}

static skt_status bake_soup(const skt_navmesh *mesh, uint32_t tile, const soup *found,
                            skt_baked_tile *baked, skt_error *error) {
    skt_raster_input input = describe_tile(mesh, tile, found);
    if (input.max[1] - input.min[1] > MOST_HEIGHT_CELLS * input.cell_height) {
        return refuse_height(mesh, found, error);
    }

    const skt_tile_grid *tiles = &mesh->grid;
    const skt_voxels *voxels = &tiles->voxels;
    skt_span_grid grid = {
        .mesh = mesh,
        .voxels = voxels,
        .first_x = tiles->first_x + (int)(tile % tiles->columns) * voxels->tile - voxels->border,
        .first_z = tiles->first_z + (int)(tile / tiles->columns) * voxels->tile - voxels->border,
        .side = input.side,
        .base = input.min[1],
        .radius = kept_radius(mesh)};
    skt_status status = run_stages(&grid, &input, baked);
    skt_span_grid_free(&grid);
    if (status == SKT_LIMIT) {
        return refuse_tile(mesh, &input, error);
    }
    if (status == SKT_BAD_DATA) {
        return refuse_costs(mesh, &input, error);
    }
    return status == SKT_OK ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

skt_status skt_bake_tile(const skt_navmesh *mesh, uint32_t tile, skt_baked_tile *baked,
                         skt_error *error) {
    if (mesh->geometry->flat) {
        return skt_bake_outline_tile(mesh, tile, baked, error);
    }
    *baked = (skt_baked_tile){0};
    if (!skt_tile_is_used(mesh, tile)) {
        return SKT_OK;
    }
    skt_nav_area *areas = skt_alloc(mesh->edits.area_count, sizeof *areas);
    if (!areas) {
        return SKT_OUT_OF_MEMORY(error);
    }

    // A tile depends on nothing outside its column.
    skt_box column = skt_tile_column(mesh, tile);
    skt_navmesh edited = *mesh;
    edited.edits = (skt_nav_edits){.areas = areas};
    for (uint32_t i = 0; i < mesh->edits.area_count; i++) {
        if (skt_boxes_touch(skt_obb_bounds(skt_area_shape(&mesh->edits.areas[i])), column)) {
            areas[edited.edits.area_count++] = mesh->edits.areas[i];
        }
    }

    soup found = {0};
    skt_status status = gather(&edited, tile, &found)
                            ? bake_soup(&edited, tile, &found, baked, error)
                            : SKT_OUT_OF_MEMORY(error);
    SKT_FREE_ALL(areas, found.indices, found.corners, found.kinds);
    if (status != SKT_OK || baked->poly_count == 0) {
        skt_baked_tile_free(baked);
    }
    return status;
}

void skt_keep_tile(skt_navmesh *mesh, uint32_t tile, skt_baked_tile *baked) {
    mesh->tiles[tile].poly_count = baked->poly_count;
    mesh->tiles[tile].baked = *baked;
    *baked = (skt_baked_tile){0};
}
