// The public calls that bake ahead of need, and that store and load bakes.
#include "skitter/bakes.h"

#include "api/check.h"
#include "base/error.h"
#include "entity/body.h"
#include "sim/awaited_bakes.h"
#include "space/bake_progress.h"
#include "space/navmesh/navmesh.h"
#include "space/platforms/platform_space.h"
#include "space/surface/crawl.h"
#include "space/volume/volume_space.h"

skt_status skt_level_store_bakes(skt_level *level, skt_bytes *bytes, skt_error *error) {
    SKT_REQUIRE(level && bytes, error);
    skt_geometry *geometry;
    SKT_TRY(skt_level_freeze(level, &geometry, error));
    return skt_bakes_store(geometry, bytes, error);
}

skt_status skt_level_load_bakes(skt_level *level, const void *bytes, size_t size,
                                skt_error *error) {
    SKT_REQUIRE(level, error);
    skt_geometry *geometry;
    SKT_TRY(skt_level_freeze(level, &geometry, error));
    SKT_TRY(skt_bake_progress_check_idle(geometry->bake_progress, "load bakes", error));
    return skt_bakes_load(geometry, bytes, size, error);
}

static skt_bake_counts count_platforms(const skt_platforms *platforms) {
    skt_bake_counts counts = {.polygons = platforms->span_count};
    for (const skt_band *band = platforms->bands; band < platforms->bands + platforms->band_count;
         band++) {
        for (uint32_t i = 0; i < band->span_count; i++) {
            counts.links += band->spans[i].link_count;
            counts.islands +=
                band->spans[i].kind == SKT_SURFACE_FLOOR && band->spans[i].next[0] == SKT_NO_POLY;
        }
    }
    return counts;
}

static skt_status prepare_flight(skt_world *world, const skt_body *body, skt_error *error) {
    skt_space air;
    SKT_TRY(skt_world_airspace(world, body, &air, error));
    return !air.geometry || skt_prepare_volume(&air) ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

static skt_status prepare(skt_world *world, const skt_body *body, skt_bake_counts *counts,
                          skt_error *error) {
    skt_body accepted;
    const skt_navmesh *mesh;
    skt_crawl crawl;
    skt_space space;
    SKT_TRY(skt_accept_query_body(world, body, &accepted, &mesh, error));
    SKT_TRY(skt_accept_crawl(world, &accepted, NULL, &crawl, error));
    SKT_TRY(skt_world_space(world, &accepted, mesh, crawl.mode, &space, error));
    SKT_TRY(accepted.fly.able ? prepare_flight(world, &accepted, error) : SKT_OK);
    if (counts && space.ops == &skt_platform_space) {
        *counts = space.baked ? count_platforms(space.baked) : (skt_bake_counts){0};
    } else if (counts) {
        uint32_t nodes = crawl.mode == SKT_CRAWL_SURFACE ? skt_surfaces_node_count(space.baked) : 0;
        skt_nav_counts found = mesh ? skt_navmesh_counts(mesh) : (skt_nav_counts){0};
        *counts =
            (skt_bake_counts){found.polygons, found.islands, found.clusters, found.links, nodes};
    }
    return SKT_OK;
}

skt_status skt_world_prepare(skt_world *world, const skt_body *body, const skt_progress *progress,
                             skt_bake_counts *counts, skt_error *error) {
    SKT_REQUIRE(world, error);
    skt_geometry *geometry = world->scene.chunk.geometry;
    if (!progress || !progress->report || !geometry) {
        return prepare(world, body, counts, error);
    }
    SKT_TRY(skt_bake_progress_check_idle(geometry->bake_progress, "prepare", error));
    SKT_TRY(skt_body_check(body, error));
    skt_bake_progress tracker =
        skt_bake_progress_start(*progress, skt_body_leaps(body), body->crawl.able);

    geometry->bake_progress = &tracker;
    world->preparing = true;
    skt_status status = prepare(world, body, counts, error);
    if (tracker.cancelled) {
        status = SKT_FAIL(error, SKT_CANCELLED, "the progress callback cancelled the bake");
    } else if (status == SKT_OK) {
        skt_bake_progress_finish(&tracker);
    }
    world->preparing = false;
    geometry->bake_progress = NULL;
    return status;
}

skt_status skt_world_prepare_in_background(skt_world *world, const skt_body *body, skt_level *level,
                                           uint32_t *id, skt_error *error) {
    SKT_REQUIRE(body && id, error);
    SKT_TRY(skt_check_may_change(world, "prepare", error));
    skt_body accepted;
    SKT_TRY(skt_convert_body(world, body, &accepted, error));
    return skt_prepare_in_background(world, &accepted, level, id, error);
}
