// Chooses how finely to cut a level, and into which tiles.
#include <float.h>

#include "base/error.h"
#include "space/navmesh/floor/floor.h"
#include "space/navmesh/outline/outline.h"

enum {
    TILE_RADII = 32, // a tile's side
    LARGE_TILE_RADII = 64,
    FINEST_DIVISION = 4, // cells to a radius
    COARSEST_DIVISION = 2,
    CELL_BUDGET = 1500000,
    MOST_TILES = UINT16_MAX,
    MOST_USED_TILES = 4096,
    FARTHEST_RADII = 32768,  // from the origin, before floats get too coarse
    BORDER_CELLS = 3,        // beyond the radius
    HEIGHT_CELLS = 32,       // to a body's height
    FLATTEST_CELL = 16,      // its width over its height
    MOST_SLOPE_CELLS = 8191, // as high as a tile can be
    STRAY_FACTOR = 4,        // times the mean distance from the middle
};

_Static_assert(LARGE_TILE_RADII *FINEST_DIVISION <= SKT_MOST_TILE_CELLS, "tiles are too large");

static const float STEEPEST_SLOPE = 89.9F;
static const float ROUNDING = 1e-3F; // of a cell

static int cells_to_cover(float length, float cell) {
    return (int)ceilf(length / cell - ROUNDING);
}

static skt_voxels choose_voxels(skt_nav_size size, int division, int tile_radii) {
    float cell = size.radius / (float)division;
    skt_voxels voxels = {.cell = cell,
                         .cell_height = glm_max(size.height / HEIGHT_CELLS, cell / FLATTEST_CELL),
                         .tile = tile_radii * division,
                         .border = division + BORDER_CELLS,
                         .radius = division};

    voxels.climb = cells_to_cover(size.climb, voxels.cell_height);
    voxels.standing = cells_to_cover(size.height, voxels.cell_height);
    voxels.height = cells_to_cover(skt_body_height(size, true), voxels.cell_height);

    float rise = cell * (float)skt_tan(glm_rad(glm_min(size.slope, STEEPEST_SLOPE)));
    voxels.slope =
        cells_to_cover(glm_min(rise, MOST_SLOPE_CELLS * voxels.cell_height), voxels.cell_height);

    // Between two samples of the ground, it strays by well under the body's height.
    voxels.stride = division;
    while (voxels.stride > 1 && (float)voxels.stride * rise > skt_body_height(size, true) / 4) {
        voxels.stride /= 2;
    }
    return voxels;
}

// False when there is nothing to stand on.
static bool find_floor_bounds(const skt_navmesh *mesh, skt_box *bounds) {
    bool found = false;
    for (uint32_t i = 0; i < mesh->geometry->triangle_count; i++) {
        const skt_triangle *triangle = &mesh->geometry->triangles[i];
        if (skt_is_floor(mesh, triangle)) {
            skt_box box = skt_triangle_bounds(triangle);
            *bounds = found ? skt_box_join(*bounds, box) : box;
            found = true;
        }
    }
    return found;
}

skt_box skt_tile_column(const skt_navmesh *mesh, uint32_t tile) {
    const skt_tile_grid *grid = &mesh->grid;
    int near = -grid->voxels.border;
    int far = grid->voxels.tile + grid->voxels.border;
    skt_box box = {skt_cell_corner(grid, tile, near, near), skt_cell_corner(grid, tile, far, far)};
    box.min.y = grid->bounds.min.y - mesh->size.height;
    box.max.y = grid->bounds.max.y + 2 * mesh->size.height;
    return box;
}

typedef struct floor_hunt {
    const skt_navmesh *mesh;
    bool found;
} floor_hunt;

static bool look_for_floor(uint32_t triangle, void *user) {
    floor_hunt *hunt = user;
    skt_triangle met = skt_bvh_triangle(hunt->mesh->geometry->bvh, triangle);
    hunt->found = hunt->found || skt_is_floor(hunt->mesh, &met);
    return !hunt->found;
}

bool skt_tile_is_used(const skt_navmesh *mesh, uint32_t tile) {
    floor_hunt hunt = {mesh, mesh->geometry->flat != NULL};
    skt_bvh_overlap(mesh->geometry->bvh, skt_tile_column(mesh, tile), look_for_floor, &hunt);
    return hunt.found;
}

// False when it takes too many tiles.
static bool lay_tiles(skt_navmesh *mesh, int division, int tile_radii) {
    skt_tile_grid *grid = &mesh->grid;
    grid->voxels = choose_voxels(mesh->size, division, tile_radii);
    float cell = grid->voxels.cell;
    grid->first_x = (int)floorf(grid->bounds.min.x / cell);
    grid->first_z = (int)floorf(grid->bounds.min.z / cell);
    int columns = ((int)floorf(grid->bounds.max.x / cell) - grid->first_x) / grid->voxels.tile + 1;
    int rows = ((int)floorf(grid->bounds.max.z / cell) - grid->first_z) / grid->voxels.tile + 1;
    if (columns * rows > MOST_TILES) {
        return false;
    }

    grid->columns = (uint32_t)columns;
    grid->rows = (uint32_t)rows;
    grid->used_tiles = 0;
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        grid->used_tiles += skt_tile_is_used(mesh, tile);
    }
    return grid->used_tiles <= MOST_USED_TILES;
}

static bool lay_finest_tiles(skt_navmesh *mesh, int tile_radii) {
    if (!lay_tiles(mesh, COARSEST_DIVISION, tile_radii)) {
        return false;
    }
    uint32_t side = (uint32_t)(tile_radii * FINEST_DIVISION);
    if (mesh->grid.used_tiles * side * side <= CELL_BUDGET) {
        return lay_tiles(mesh, FINEST_DIVISION, tile_radii);
    }
    return true;
}

// Finds a floor triangle that is far from most of the level, if there is one.
static bool find_stray(const skt_navmesh *mesh, vec3s *stray) {
    const skt_geometry *geometry = mesh->geometry;
    vec3s middle = SKT_ZERO;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        vec3s offset = glms_vec3_sub(skt_triangle_centre(&geometry->triangles[i]), middle);
        middle = skt_along(middle, offset, 1 / (float)(i + 1));
    }

    double total = 0;
    float farthest = 0;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        vec3s centre = skt_triangle_centre(&geometry->triangles[i]);
        total += skt_flat_distance(centre, middle);
        // A large triangle that reaches the middle is no stray, wherever its centre is.
        skt_box box = skt_triangle_bounds(&geometry->triangles[i]);
        float distance = skt_flat_distance(skt_box_clamp(box, middle), middle);
        if (distance > farthest && skt_is_floor(mesh, &geometry->triangles[i])) {
            farthest = distance;
            *stray = centre;
        }
    }
    return farthest > STRAY_FACTOR * total / geometry->triangle_count;
}

static skt_status refuse_size(const skt_navmesh *mesh, skt_error *error) {
    vec3s extent = glms_vec3_sub(mesh->grid.bounds.max, mesh->grid.bounds.min);
    vec3s stray = SKT_ZERO;
    if (find_stray(mesh, &stray)) {
        skt_vec3 at = skt_point_out(&mesh->geometry->frame, stray);
        return SKT_FAIL(error, SKT_LIMIT,
                        "the level's floor spans %.0f by %.0f m, too much to bake: a stray "
                        "triangle at (%g, %g, %g) lies far from the rest; remove it or skip it, or "
                        "if the level is in centimetres set scale = 0.01 or units_per_metre = 100",
                        extent.x, extent.z, at.x, at.y, at.z);
    }
    return SKT_FAIL(error, SKT_LIMIT,
                    "the level's floor spans %.0f by %.0f m, too much to bake for a body of radius "
                    "%g m, whose limit is a square of about %.0f m; if the level is in "
                    "centimetres, set scale = 0.01 or units_per_metre = 100, and otherwise use a "
                    "wider body",
                    extent.x, extent.z, mesh->size.radius,
                    sqrtf(MOST_USED_TILES) * LARGE_TILE_RADII * mesh->size.radius);
}

skt_status skt_plan_tile_grid(skt_navmesh *mesh, skt_error *error) {
    if (mesh->geometry->flat) {
        return skt_plan_outline_tiles(mesh, error);
    }
    skt_tile_grid *grid = &mesh->grid;
    if (!find_floor_bounds(mesh, &grid->bounds)) {
        grid->voxels = choose_voxels(mesh->size, FINEST_DIVISION, TILE_RADII);
        return SKT_OK;
    }

    skt_box bounds = grid->bounds;
    float farthest =
        glm_max(glm_max(-bounds.min.x, bounds.max.x), glm_max(-bounds.min.z, bounds.max.z));
    if (farthest > FARTHEST_RADII * mesh->size.radius ||
        !(lay_finest_tiles(mesh, TILE_RADII) || lay_finest_tiles(mesh, LARGE_TILE_RADII))) {
        return refuse_size(mesh, error);
    }
    mesh->epsilon = glm_max(ROUNDING * grid->voxels.cell, 4 * FLT_EPSILON * farthest);
    return SKT_OK;
}
