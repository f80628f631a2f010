#include "space/navmesh/outline/outline.h"

#include <float.h>

#include "base/error.h"
#include "space/navmesh/outline/tile_site.h"

enum {
    TILE_CELLS = 16, // of the map's, along a side, unless that is too few or too many radii
    FEWEST_TILE_RADII = 16,
    MOST_TILE_RADII = 128,
    MOST_TILES = UINT16_MAX,
    FARTHEST_UNITS = 1 << 24, // from the origin, before floats get too coarse
    HEIGHT_CELLS = 32,        // to a body's height
};

// By this much a body may overlap a wall, so that one as wide as a doorway is let through.
static const double HAIR_SHARE = 0.004; // of its radius
static const double MOST_HAIR = 0.005;  // metres

// Of the radius: past the corners of the polygon that stands for the body.
static const float REACH_SHARE = 1.05F;
static const float ROUNDING = 1e-3F; // of a cell

float skt_outline_reach(const skt_navmesh *mesh) {
    return REACH_SHARE * mesh->size.radius;
}

// Tiles start from a corner of the map's cells, so that they hold whole ones.
static bool lay_tiles(skt_navmesh *mesh, double side) {
    const skt_flat_map *map = mesh->geometry->flat;
    skt_tile_grid *grid = &mesh->grid;
    float cell = (float)(side / SKT_MOST_TILE_CELLS);
    skt_lattice tiles = {.origin = map->lattice.origin, .width = side, .height = side};
    skt_cell_range range = skt_cells_near(&tiles, skt_rect_grown(map->floor_bounds, -cell));
    skt_rect bounds = skt_range_bounds(&tiles, range);
    double columns = skt_fmax(range.last.column + 1.0 - range.first.column, 0);
    double rows = skt_fmax(range.last.row + 1.0 - range.first.row, 0);
    double farthest =
        skt_fmax(skt_fmax(-bounds.min.x, bounds.max.x), skt_fmax(-bounds.min.y, bounds.max.y));
    if (columns * rows > MOST_TILES || farthest / side * SKT_TILE_UNITS > FARTHEST_UNITS) {
        return false;
    }
    float cell_height = mesh->size.height / HEIGHT_CELLS;
    grid->voxels = (skt_voxels){.cell = cell,
                                .cell_height = cell_height,
                                .tile = SKT_MOST_TILE_CELLS,
                                .border = (int)ceilf(skt_outline_reach(mesh) / cell),
                                .stride = SKT_MOST_TILE_CELLS};
    grid->first_x = (int)floor(bounds.min.x / cell + 0.5);
    grid->first_z = (int)floor(-bounds.max.y / cell + 0.5);
    grid->columns = (uint32_t)columns;
    grid->rows = (uint32_t)rows;
    grid->used_tiles = skt_tile_count(mesh);
    grid->bounds = skt_core_box(map->floor_bounds, 0, 0);
    mesh->epsilon = glm_max(ROUNDING * cell, 4 * FLT_EPSILON * (float)farthest);
    return true;
}

skt_status skt_plan_outline_tiles(skt_navmesh *mesh, skt_error *error) {
    const skt_flat_map *map = mesh->geometry->flat;
    double radius = mesh->size.radius;
    double side = TILE_CELLS * map->lattice.width;
    while (side > MOST_TILE_RADII * radius) {
        side /= 2;
    }
    while (side < FEWEST_TILE_RADII * radius) {
        side *= 2;
    }
    if (lay_tiles(mesh, side) || lay_tiles(mesh, 2 * side) || lay_tiles(mesh, 4 * side)) {
        return SKT_OK;
    }
    skt_rect floor = map->floor_bounds;
    return SKT_FAIL(error, SKT_LIMIT,
                    "the level's floor spans %.0f by %.0f m, too much to bake for a body of radius "
                    "%g m; check units_per_metre, or use a wider body",
                    floor.max.x - floor.min.x, floor.max.y - floor.min.y, radius);
}

static skt_tile_site site_of(const skt_navmesh *mesh, uint32_t tile) {
    const skt_tile_grid *grid = &mesh->grid;
    double cell = grid->voxels.cell;
    double x = grid->first_x + (int)(tile % grid->columns) * SKT_MOST_TILE_CELLS;
    double z = grid->first_z + (int)(tile / grid->columns) * SKT_MOST_TILE_CELLS;
    double radius = mesh->size.radius;
    skt_tile_site site = {
        .mesh = mesh,
        .map = mesh->geometry->flat,
        .square = {{x * cell, -(z + SKT_MOST_TILE_CELLS) * cell},
                   {(x + SKT_MOST_TILE_CELLS) * cell, -z * cell}},
        .scale = SKT_CELL_UNITS / cell,
        .barred = SKT_FLAT_WALLS | SKT_FLAT_HOLES,
    };
    site.window = skt_rect_grown(site.square, skt_outline_reach(mesh));
    site.radius = (int)((radius - skt_fmin(HAIR_SHARE * radius, MOST_HAIR)) * site.scale);
    for (skt_terrain terrain = 1; terrain <= SKT_MAX_TERRAINS; terrain++) {
        site.barred |= (skt_flat_kinds)(skt_nav_cost(&mesh->size, terrain) == INFINITY) << terrain;
    }
    return site;
}

static bool has_fixtures(const skt_tile_site *site) {
    const skt_nav_edits *edits = &site->mesh->edits;
    bool found = false;
    for (uint32_t i = 0; i < edits->obstacle_count && !found; i++) {
        found = skt_rects_touch(skt_flat_rect(skt_obb_bounds(edits->obstacles[i])), site->window);
    }
    for (uint32_t i = 0; i < edits->area_count && !found; i++) {
        skt_box bounds = skt_obb_bounds(skt_area_shape(&edits->areas[i]));
        found = skt_rects_touch(skt_flat_rect(bounds), site->window);
    }
    return found;
}

skt_status skt_bake_outline_tile(const skt_navmesh *mesh, uint32_t tile, skt_baked_tile *baked,
                                 skt_error *error) {
    *baked = (skt_baked_tile){0};
    skt_tile_site site = site_of(mesh, tile);
    skt_status status = !has_fixtures(&site) && skt_can_bake_by_cells(&site)
                            ? skt_bake_by_cells(&site, baked)
                            : skt_bake_by_clipping(&site, baked);
    if (status == SKT_OK) {
        return SKT_OK;
    }
    skt_baked_tile_free(baked);
    if (status == SKT_NO_MEMORY) {
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_vec2 middle = skt_point_between(site.square.min, site.square.max, 0.5);
    skt_vec3 at = skt_point_out(&mesh->geometry->frame, skt_core_point(middle, 0));
    return SKT_FAIL(error, SKT_LIMIT,
                    "the floor around (%g, %g) is cut into too many pieces to bake; use fewer or "
                    "simpler shapes and areas there",
                    at.x, at.y);
}
