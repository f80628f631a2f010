// Runs the stages that make a mesh of a level.
#include "space/navmesh/bake/bake.h"

#include "base/error.h"
#include "base/memory.h"
#include "space/navmesh/bake/tile_cache.h"

// So that a ramp of exactly the body's slope is floor.
static const float SLOPE_MARGIN = 0.05F;

typedef struct tile_bakes {
    const skt_navmesh *mesh;
    const skt_navmesh *like; // of the same floor at other costs, or NULL
    skt_baked_tile *baked;   // by tile
} tile_bakes;

static bool is_alike(const tile_bakes *work, uint32_t tile) {
    const skt_navmesh *mesh = work->mesh;
    return work->like && !mesh->geometry->flat &&
           !skt_terrain_touches(&mesh->geometry->terrain_map,
                                skt_costs_differ(&mesh->size, &work->like->size),
                                skt_tile_column(mesh, tile));
}

static skt_status bake_one(uint32_t tile, void *context, skt_error *error) {
    const tile_bakes *work = context;
    if (!is_alike(work, tile)) {
        return skt_bake_tile(work->mesh, tile, &work->baked[tile], error);
    }
    const skt_baked_tile *same = &work->like->tiles[tile].baked;
    bool is_copied = same->poly_count == 0 || skt_baked_tile_copy(same, &work->baked[tile]);
    return is_copied ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

static skt_status bake_tiles(skt_navmesh *mesh, const skt_navmesh *like, const skt_jobs *jobs,
                             skt_error *error) {
    uint32_t count = skt_tile_count(mesh);
    tile_bakes work = {mesh, like, skt_alloc(count, sizeof *work.baked)};
    if (!work.baked) {
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_status status =
        skt_run_tile_tasks(jobs, mesh->geometry->bake_progress, count, bake_one, &work, error);
    for (uint32_t tile = 0; tile < count; tile++) {
        skt_keep_tile(mesh, tile, &work.baked[tile]);
    }
    skt_free(work.baked);
    return status;
}

static skt_status lay_out(skt_navmesh *mesh, skt_error *error) {
    SKT_TRY(skt_plan_tile_grid(mesh, error));
    mesh->tiles = skt_alloc(skt_tile_count(mesh), sizeof *mesh->tiles);
    return mesh->tiles ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

bool skt_finish_navmesh(skt_navmesh *mesh) {
    return skt_find_clusters(mesh) && skt_make_sectors(mesh, NULL, NULL);
}

static skt_status add_links(skt_navmesh *mesh, const skt_jobs *jobs, skt_error *error) {
    return skt_link_mesh(mesh, jobs) && skt_finish_navmesh(mesh) ? SKT_OK
                                                                 : SKT_OUT_OF_MEMORY(error);
}

// A stored bake goes through the same stages, but reads its tiles and links.
static skt_status run_stages(skt_navmesh *mesh, const skt_navmesh *like, const skt_jobs *jobs,
                             skt_error *error) {
    SKT_TRY(bake_tiles(mesh, like, jobs, error));
    if (!skt_join_tiles(mesh)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    return add_links(mesh, jobs, error);
}

// Gives the caller a mesh that has been made, and frees one that has failed.
static skt_status hand_over(skt_navmesh *mesh, skt_status status, skt_navmesh **result) {
    if (status == SKT_OK) {
        *result = mesh;
    } else {
        skt_navmesh_free(mesh);
    }
    return status;
}

skt_status skt_navmesh_create(const skt_geometry *geometry, skt_nav_size size, skt_navmesh **result,
                              skt_error *error) {
    skt_navmesh *mesh = skt_alloc(1, sizeof *mesh);
    if (!mesh) {
        return SKT_OUT_OF_MEMORY(error);
    }
    mesh->geometry = geometry;
    mesh->size = size;
    mesh->least_floor_normal = glm_max(skt_cosf(glm_rad(size.slope + SLOPE_MARGIN)), 0);

    return hand_over(mesh, lay_out(mesh, error), result);
}

static skt_status bake(const skt_geometry *geometry, skt_nav_size size, const skt_navmesh *like,
                       const skt_jobs *jobs, skt_navmesh **result, skt_error *error) {
    skt_navmesh *mesh;
    SKT_TRY(skt_navmesh_create(geometry, size, &mesh, error));
    return hand_over(mesh, run_stages(mesh, like, jobs, error), result);
}

skt_status skt_navmesh_bake(const skt_geometry *geometry, skt_nav_size size, const skt_jobs *jobs,
                            skt_navmesh **result, skt_error *error) {
    return bake(geometry, size, NULL, jobs, result, error);
}

static skt_status bake_within(skt_navmesh *mesh, skt_box box, skt_error *error) {
    skt_tile_range range = skt_tiles_near(&mesh->grid, box, 0);
    for (uint32_t row = range.first_row; row < range.end_row; row++) {
        for (uint32_t column = range.first_column; column < range.end_column; column++) {
            skt_baked_tile baked;
            SKT_TRY(skt_bake_tile(mesh, row * mesh->grid.columns + column, &baked, error));
            skt_keep_tile(mesh, row * mesh->grid.columns + column, &baked);
        }
    }
    return skt_join_tiles(mesh) && skt_finish_navmesh(mesh) ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

skt_status skt_navmesh_bake_part(const skt_geometry *geometry, skt_nav_size size, skt_box box,
                                 skt_navmesh **result, skt_error *error) {
    skt_navmesh *mesh;
    SKT_TRY(skt_navmesh_create(geometry, size, &mesh, error));
    return hand_over(mesh, bake_within(mesh, box, error), result);
}

skt_status skt_navmesh_reprice(const skt_navmesh *other, skt_nav_size size, const skt_jobs *jobs,
                               skt_navmesh **result, skt_error *error) {
    return bake(other->geometry, size, other, jobs, result, error);
}

skt_status skt_navmesh_relink(const skt_navmesh *other, skt_nav_leaps leaps, const skt_jobs *jobs,
                              skt_navmesh **result, skt_error *error) {
    skt_navmesh *mesh = NULL;
    SKT_TRY(skt_navmesh_copy(other, &mesh, error));
    mesh->original = NULL;
    mesh->size.leaps = leaps;
    bool ok = true;
    for (uint32_t i = 0; i < skt_tile_count(mesh) && ok; i++) {
        ok = skt_copy_floor(&mesh->tiles[i]);
    }
    return hand_over(mesh, ok ? add_links(mesh, jobs, error) : SKT_OUT_OF_MEMORY(error), result);
}
