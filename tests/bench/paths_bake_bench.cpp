// The whole bake beside plain tiled Recast, with the same cells and tiles and its usual settings.
#define CGLM_USE_ANONYMOUS_STRUCT 1 // off by default in C++

#include <Recast.h>

#include <cmath>
#include <memory>
#include <vector>

#include "base/vector.h"
#include "harness.h"

extern "C" {
#include "base/system.h"
#include "space/navmesh/bake/bake.h"
}

namespace {

constexpr skt_nav_size BODY = {0.4F, 1.8F, 0.4F, 45};
constexpr skt_nav_leaps LEAPS = {1.2F, 3, 6, 4};
constexpr int ROUNDS = 3;

constexpr int LEAST_REGION = 8 * 8; // cells
constexpr int MERGED_REGION = 20 * 20;
constexpr float OUTLINE_ERROR = 1.3F;
constexpr float LONGEST_EDGE = 12; // metres
constexpr float DETAIL_SPACING = 6;

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

struct Job {
    const skt_navmesh *plan; // gives the peer its grid
    int peer_polygons;
    uint32_t links;
    const skt_jobs *two_threads;
    double threaded_seconds; // of its best round
};

struct Soup {
    const skt_navmesh *plan;
    std::vector<vec3s> corners;
    std::vector<unsigned char> areas;
};

bool collect(uint32_t index, void *user) {
    Soup &soup = *static_cast<Soup *>(user);
    const skt_triangle &triangle = soup.plan->geometry->triangles[index];
    soup.corners.insert(soup.corners.end(), triangle.corners, triangle.corners + 3);
    soup.areas.push_back(skt_is_floor(soup.plan, &triangle) ? RC_WALKABLE_AREA : RC_NULL_AREA);
    return true;
}

void require(bool succeeded) {
    if (!succeeded) {
        bench_fail("Recast failed");
    }
}

void voxelise(rcContext *context, const skt_navmesh *plan, uint32_t tile,
              rcCompactHeightfield &floor) {
    const skt_voxels &voxels = plan->grid.voxels;
    const skt_box box = skt_tile_column(plan, tile);
    Soup soup = {plan, {}, {}};
    skt_bvh_overlap(plan->geometry->bvh, box, collect, &soup);

    const int side = voxels.tile + 2 * voxels.border;
    rcHeightfield solid;
    require(rcCreateHeightfield(context, solid, side, side, box.min.raw, box.max.raw, voxels.cell,
                                voxels.cell_height) &&
            rcRasterizeTriangles(context, soup.corners.data()->raw, soup.areas.data(),
                                 soup.areas.size(), solid, voxels.climb));
    rcFilterLowHangingWalkableObstacles(context, voxels.climb, solid);
    rcFilterLedgeSpans(context, voxels.height, voxels.climb, solid);
    rcFilterWalkableLowHeightSpans(context, voxels.height, solid);
    require(rcBuildCompactHeightfield(context, voxels.height, voxels.climb, solid, floor) &&
            rcErodeWalkableArea(context, voxels.radius, floor));
}

int bake_plain_tile(const skt_navmesh *plan, uint32_t tile) {
    const skt_voxels &voxels = plan->grid.voxels;
    rcContext context(false);
    rcCompactHeightfield floor;
    rcContourSet outlines;
    rcPolyMesh mesh;
    const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    voxelise(&context, plan, tile, floor);
    require(detail && rcBuildDistanceField(&context, floor) &&
            rcBuildRegions(&context, floor, voxels.border, LEAST_REGION, MERGED_REGION) &&
            rcBuildContours(&context, floor, OUTLINE_ERROR, LONGEST_EDGE / voxels.cell, outlines) &&
            rcBuildPolyMesh(&context, outlines, SKT_MAX_CORNERS, mesh) &&
            rcBuildPolyMeshDetail(&context, mesh, floor, DETAIL_SPACING * voxels.cell,
                                  voxels.cell_height, *detail));
    return mesh.npolys;
}

void bake_plain(void *user) {
    Job &job = *static_cast<Job *>(user);
    job.peer_polygons = 0;
    for (uint32_t tile = 0; tile < skt_tile_count(job.plan); tile++) {
        if (skt_tile_is_used(job.plan, tile)) {
            job.peer_polygons += bake_plain_tile(job.plan, tile);
        }
    }
}

void bake_on(const skt_jobs *jobs, const skt_navmesh *plan) {
    skt_navmesh *mesh = nullptr;
    skt_error error;
    bench_require(skt_navmesh_bake(plan->geometry, plan->size, jobs, &mesh, &error), &error);
    if (skt_navmesh_digest(mesh) != skt_navmesh_digest(plan)) {
        bench_fail("a bake on %u threads gave another mesh", skt_jobs_threads(jobs));
    }
    skt_navmesh_destroy(mesh);
}

void bake_ours(void *user) {
    bake_on(nullptr, static_cast<Job *>(user)->plan);
}

// Processor time would add the threads up, so this one goes by the wall clock.
void bake_threaded(void *user) {
    Job &job = *static_cast<Job *>(user);
    const double start = skt_system_seconds();
    bake_on(job.two_threads, job.plan);
    job.threaded_seconds = std::fmin(job.threaded_seconds, skt_system_seconds() - start);
}

// This includes copying the mesh, which a first bake does not need.
void link_ours(void *user) {
    Job &job = *static_cast<Job *>(user);
    skt_navmesh *mesh = nullptr;
    skt_error error;
    bench_require(skt_navmesh_relink(job.plan, LEAPS, nullptr, &mesh, &error), &error);
    job.links = skt_navmesh_counts(mesh).links;
    skt_navmesh_destroy(mesh);
}

struct Tables {
    bench_table *floor, *links;
};

void measure(const char *name, skt_level *level, void *user) {
    const Tables &tables = *static_cast<Tables *>(user);
    skt_error error;
    skt_geometry *geometry = nullptr;
    const Owned<skt_jobs> two_threads(skt_jobs_create(2, {}), skt_jobs_destroy);
    if (!two_threads) {
        bench_fail("cannot start a second thread");
    }
    Job job = {nullptr, 0, 0, two_threads.get(), INFINITY};
    bench_require(skt_level_freeze(level, &geometry, &error), &error);
    bench_require(skt_navmesh_for(geometry, BODY, NULL, &job.plan, &error), &error);

    bench_entry entries[] = {{bake_ours, &job, 0},
                             {bake_plain, &job, 0},
                             {link_ours, &job, 0},
                             {bake_threaded, &job, 0}};
    bench_race(entries, 4, ROUNDS);
    bench_table_row(tables.floor, "%s\t%.2f\t%.3f\t%.3f\t%.2f\t%.3f\t%.2f\t%u\t%d", name,
                    job.plan->grid.voxels.cell, entries[0].seconds, entries[1].seconds,
                    entries[0].seconds / entries[1].seconds, job.threaded_seconds,
                    job.threaded_seconds / entries[1].seconds, job.plan->poly_count,
                    job.peer_polygons);
    bench_table_row(tables.links, "%s\t%u\t%.3f\t%.3f\t%.0f", name, job.links, entries[2].seconds,
                    entries[0].seconds, 100 * entries[2].seconds / entries[0].seconds);
}

} // namespace

int main() {
    Tables tables = {};
    tables.floor = bench_table_create(
        "The floor bake, beside plain tiled Recast",
        "level\tcell m\tours s\tRecast s\ttimes as long\t2 threads s\ttimes as long\t"
        "ours polygons\tRecast polygons");
    tables.links = bench_table_create("Generating links, beside the floor bake",
                                      "level\tlinks\tlinks s\tfloor s\tadded %");
    bench_each_level(measure, &tables);
    bench_table_print(tables.floor);
    bench_table_print(tables.links);
    return 0;
}
