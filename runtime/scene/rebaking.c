#include "scene/rebaking.h"

#include "base/system.h"
#include "space/navmesh/staging.h"

// In seconds: the shortest slice, and what a unit is taken to cost until some have been timed.
static const double LEAST_SLICE = 0.0003;
static const double FIRST_UNIT = 0.004;

// How much the latest unit, or step, counts in their mean.
static const double LATEST_WEIGHT = 0.1;

// Units differ, so it aims to be done with this share of the steps to spare.
static const double MARGIN = 0.15;

// A mesh that has staged work, by the place of its part among the level and the pieces; or NULL.
static skt_navmesh *staged_mesh(const skt_scene *scene, uint32_t part, uint32_t index) {
    if (part == 0 || !scene->pieces) {
        return scene->chunk.meshes[index].own;
    }
    const skt_variant *variant = scene->pieces->items[part - 1].floors[index].staged;
    return variant ? variant->mesh : NULL;
}

static double unit_seconds(const skt_mesh_pair *pair) {
    return pair->unit_seconds > 0 ? pair->unit_seconds : FIRST_UNIT;
}

static void bake_and_time(skt_mesh_pair *pair, skt_navmesh *mesh, double until) {
    uint32_t units = skt_navmesh_tiles_to_bake(mesh);
    double start = skt_system_seconds();
    skt_navmesh_bake_until(mesh, until);
    pair->seconds_in_unit += skt_system_seconds() - start;
    for (uint32_t left = skt_navmesh_tiles_to_bake(mesh); left < units; left++) {
        double mean = unit_seconds(pair);
        pair->unit_seconds = mean + LATEST_WEIGHT * (pair->seconds_in_unit - mean);
        pair->seconds_in_unit = 0;
    }
}

static double seconds_left(const skt_scene *scene, uint32_t parts) {
    uint32_t count = scene->chunk.mesh_count;
    double seconds = 0;
    for (uint32_t i = 0; i < parts * count; i++) {
        const skt_navmesh *mesh = staged_mesh(scene, i / count, i % count);
        uint32_t units = mesh ? skt_navmesh_tiles_to_bake(mesh) : 0;
        seconds += units * unit_seconds(&scene->chunk.meshes[i % count]);
    }
    return seconds;
}

void skt_rebake_slice(skt_scene *scene, uint32_t now, double seconds) {
    double excess = seconds - scene->usual_step_seconds;
    scene->usual_step_seconds += LATEST_WEIGHT * excess;
    if (scene->commit_at <= now) {
        return;
    }
    uint32_t parts = scene->pieces ? scene->pieces->count + 1 : 1;
    uint32_t count = scene->chunk.mesh_count;
    double share = seconds_left(scene, parts) / ((1 - MARGIN) * (scene->commit_at - now));
    double slice = skt_fmax(LEAST_SLICE, share) - skt_fmax(excess, 0);
    double until = skt_system_seconds() + slice;
    for (uint32_t i = 0; i < parts * count && slice > 0; i++) {
        skt_navmesh *mesh = staged_mesh(scene, i / count, i % count);
        if (!mesh || skt_navmesh_tiles_to_bake(mesh) == 0) {
            continue;
        }
        // Bodies that differ only in their leaps have the same tiles.
        for (uint32_t other = 0; other < i % count; other++) {
            if (staged_mesh(scene, i / count, other)) {
                skt_navmesh_copy_bakes(mesh, staged_mesh(scene, i / count, other));
            }
        }
        bake_and_time(&scene->chunk.meshes[i % count], mesh, until);
    }
}
