// Runs the stages that make a mesh of a level.
#include "nav/bake.h"

#include "base/error.h"
#include "base/memory.h"
#include "nav/meter.h"

// So that a ramp of exactly the body's slope is floor.
static const float SLOPE_MARGIN = 0.05F;

static skt_status bake_tiles(skt_navmesh *mesh, skt_error *error) {
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        if (!skt_meter_tell(mesh->geometry->meter, tile, skt_tile_count(mesh))) {
            return SKT_CANCELLED;
        }
        skt_baked_tile baked;
        SKT_TRY(skt_bake_tile(mesh, mesh->geometry, &mesh->edits, tile, &baked, error));
        if (!skt_keep_tile(mesh, tile, &baked)) {
            skt_baked_tile_free(&baked);
            return SKT_OUT_OF_MEMORY(error);
        }
    }
    return SKT_OK;
}

static skt_status lay_out(skt_navmesh *mesh, skt_error *error) {
    SKT_TRY(skt_plan_grid(mesh, error));
    const skt_grid *grid = &mesh->grid;
    float cell = grid->voxels.cell;
    vec3s origin = skt_xyz((float)grid->first_x * cell, 0, (float)grid->first_z * cell);
    mesh->tiles = skt_alloc(skt_tile_count(mesh), sizeof *mesh->tiles);
    mesh->detour = skt_detour_create(origin.raw, skt_tile_size(grid), grid->used_tiles);
    if (!mesh->tiles || !mesh->detour) {
        return SKT_OUT_OF_MEMORY(error);
    }
    return SKT_OK;
}

bool skt_join_tiles(skt_navmesh *mesh) {
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        if (!skt_stitch_tile(mesh, tile)) {
            return false;
        }
        skt_ground_tile(mesh, tile);
    }
    return skt_label_islands(mesh);
}

// A stored bake goes through the same stages, but reads its tiles, bearings and links.
static skt_status run_stages(skt_navmesh *mesh, skt_error *error) {
    SKT_TRY(bake_tiles(mesh, error));
    if (!skt_join_tiles(mesh) || !skt_place_landmarks(mesh)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_find_junctions(mesh);
    if (!skt_link_mesh(mesh) || !skt_find_clusters(mesh)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    return SKT_OK;
}

skt_status skt_navmesh_create(const skt_geometry *geometry, skt_nav_size size, skt_navmesh **result,
                              skt_error *error) {
    skt_navmesh *mesh = skt_alloc(1, sizeof *mesh);
    if (!mesh) {
        return SKT_OUT_OF_MEMORY(error);
    }
    mesh->geometry = geometry;
    mesh->size = size;
    mesh->least_floor_normal = glm_max(cosf(glm_rad(size.slope + SLOPE_MARGIN)), 0);

    skt_status status = lay_out(mesh, error);
    if (status != SKT_OK) {
        skt_navmesh_destroy(mesh);
        return status;
    }
    *result = mesh;
    return SKT_OK;
}

skt_status skt_navmesh_bake(const skt_geometry *geometry, skt_nav_size size, skt_navmesh **result,
                            skt_error *error) {
    skt_navmesh *mesh;
    SKT_TRY(skt_navmesh_create(geometry, size, &mesh, error));
    skt_status status = run_stages(mesh, error);
    if (status != SKT_OK) {
        skt_navmesh_destroy(mesh);
        return status;
    }
    *result = mesh;
    return SKT_OK;
}

skt_status skt_navmesh_relink(const skt_navmesh *other, skt_nav_leaps leaps, skt_navmesh **result,
                              skt_error *error) {
    skt_navmesh *mesh = NULL;
    SKT_TRY(skt_navmesh_copy(other, &mesh, error));
    mesh->original = NULL;
    mesh->size.leaps = leaps;
    if (!skt_link_mesh(mesh) || !skt_find_clusters(mesh)) {
        skt_navmesh_destroy(mesh);
        return SKT_OUT_OF_MEMORY(error);
    }
    *result = mesh;
    return SKT_OK;
}
