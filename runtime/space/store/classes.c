// Each bake costs time and memory, so bodies of nearly one size share a mesh.
#include "space/store/classes.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "space/bake_progress.h"
#include "space/navmesh/bake/bake.h"
#include "space/platforms/bake.h"
#include "space/surface/graph.h"

static const double SHORTEST = 1e-3; // metres
static const double LONGEST = 1e3;
static const double STEEPEST = 90;
static const double LEAP_STEP = 0.01;
static const double CLIMB_STEP = 0.001;
static const double SLOPE_STEP = 0.05;
// In 2D, rounding a radius up by a whole step would shut doorways that are one tile wide, and
// lengthen routes round corners.
static const double RADIUS_STEP_SHARE_2D = 0.05;
// Of a step: 0.4 must stay 0.4, though as a float it is a little more.
static const double ROUNDING = 1e-3;

void skt_bakes_clear(skt_bakes *bakes) {
    for (uint32_t i = 0; i < bakes->count; i++) {
        skt_navmesh_destroy(bakes->meshes[i]);
    }
    for (uint32_t i = 0; i < bakes->graph_count; i++) {
        skt_surfaces_destroy(bakes->graphs[i]);
    }
}

static void destroy_bakes(skt_bakes *bakes) {
    skt_free(bakes->late_kinds);
    skt_bakes_clear(bakes);
    for (uint32_t i = 0; i < bakes->platform_count; i++) {
        skt_destroy_platforms(bakes->platforms[i]);
    }
    skt_free(bakes);
}

static double step_for(double length) {
    static const struct {
        double up_to, step;
    } steps[] = {{0.02, 0.001}, {0.2, 0.01}, {1, 0.05}, {3, 0.1}, {10, 0.5}};
    for (size_t i = 0; i < SKT_COUNT_OF(steps); i++) {
        if (length <= steps[i].up_to) {
            return steps[i].step;
        }
    }
    return 1;
}

static float round_up(double value, double step) {
    return (float)(ceil(value / step - ROUNDING) * step);
}

static float round_down(double value, double step) {
    return (float)(floor(value / step + ROUNDING) * step);
}

// Every rounding is to a body that can go to fewer places.
skt_nav_size skt_nav_class_of(skt_nav_size size, bool is_2d) {
    float climb = glm_min(size.climb, size.height);
    float height = round_up(size.height, step_for(size.height));
    float crouch = round_up(size.crouch, step_for(size.crouch));
    double radius_step = step_for(size.radius) * (is_2d ? RADIUS_STEP_SHARE_2D : 1);
    skt_nav_size rounded = {
        .radius = round_up(size.radius, radius_step),
        .height = height,
        .climb = round_down(climb, CLIMB_STEP),
        .slope = round_down(size.slope, SLOPE_STEP),
        .crouch = crouch > 0 && crouch < height ? crouch : 0,
        .leaps = {.height = round_down(size.leaps.height, LEAP_STEP),
                  .distance = round_down(size.leaps.distance, LEAP_STEP),
                  .sprint_distance = round_down(size.leaps.sprint_distance, LEAP_STEP),
                  .drop = round_down(size.leaps.drop, LEAP_STEP)}};
    memcpy(rounded.costs, size.costs, sizeof size.costs);
    return rounded;
}

// Whether a body can use all of the floor that was baked for a class.
static bool fits_floor(skt_nav_size baked, skt_nav_size body) {
    bool crouches_enough = baked.crouch == 0 || (body.crouch > 0 && body.crouch <= baked.crouch);
    return baked.radius >= body.radius && baked.height >= body.height &&
           baked.climb <= body.climb && baked.slope <= body.slope && crouches_enough;
}

static bool contains(skt_nav_size baked, skt_nav_size body) {
    return fits_floor(baked, body) && skt_costs_differ(&baked, &body) == 0 &&
           baked.leaps.height <= body.leaps.height && baked.leaps.distance <= body.leaps.distance &&
           baked.leaps.sprint_distance <= body.leaps.sprint_distance &&
           baked.leaps.drop <= body.leaps.drop;
}

// Losing an ability shows more than being taken for a little larger.
static bool is_tighter(skt_nav_size a, skt_nav_size b) {
    const float gains[] = {
        (float)(skt_ability_count(a) - skt_ability_count(b)),
        b.radius - a.radius,
        b.height - a.height,
        a.climb - b.climb,
        a.slope - b.slope,
        b.crouch - a.crouch,
        a.leaps.height - b.leaps.height,
        a.leaps.distance - b.leaps.distance,
        a.leaps.sprint_distance - b.leaps.sprint_distance,
        a.leaps.drop - b.leaps.drop,
    };
    for (size_t i = 0; i < SKT_COUNT_OF(gains); i++) {
        if (gains[i] != 0) {
            return gains[i] > 0;
        }
    }
    return false;
}

static const skt_navmesh *tightest_mesh(const skt_bakes *bakes, skt_nav_size size) {
    const skt_navmesh *best = NULL;
    for (uint32_t i = 0; i < bakes->count; i++) {
        const skt_navmesh *mesh = bakes->meshes[i];
        if (contains(mesh->size, size) && (!best || is_tighter(mesh->size, best->size))) {
            best = mesh;
        }
    }
    return best;
}

// Leaps leave the floor as it is, so a class that differs only in them lends its own. One that
// differs in costs lends most of it.
static skt_status make_mesh(const skt_geometry *geometry, skt_nav_size size, const skt_jobs *jobs,
                            skt_navmesh **mesh, skt_error *error) {
    SKT_TRY(skt_bake_progress_check_idle(geometry->bake_progress, "bake for another body", error));
    const skt_navmesh *like = NULL;
    for (uint32_t i = 0; i < geometry->bakes->count; i++) {
        const skt_navmesh *other = geometry->bakes->meshes[i];
        if (!fits_floor(other->size, size) || !fits_floor(size, other->size)) {
            continue;
        }
        if (skt_costs_differ(&other->size, &size) == 0) {
            return skt_navmesh_relink(other, size.leaps, jobs, mesh, error);
        }
        like = other;
    }
    skt_bake_progress_begin(geometry->bake_progress, SKT_BAKE_FLOOR, 0, 1);
    return like && !skt_is_2d(&geometry->frame)
               ? skt_navmesh_reprice(like, size, jobs, mesh, error)
               : skt_navmesh_bake(geometry, size, jobs, mesh, error);
}

static skt_status check_leaps(skt_nav_leaps leaps, skt_error *error) {
    SKT_TRY(skt_check_range("a jump's height in metres", leaps.height, 0, LONGEST, error));
    SKT_TRY(skt_check_range("a jump's distance in metres", leaps.distance, 0, LONGEST, error));
    SKT_TRY(skt_check_range("a jump's sprint_distance in metres", leaps.sprint_distance, 0, LONGEST,
                            error));
    return skt_check_range("a body's drop in metres", leaps.drop, 0, LONGEST, error);
}

static skt_status check_size(skt_nav_size size, skt_error *error) {
    SKT_TRY(skt_check_range("a body's radius in metres", size.radius, SHORTEST, LONGEST, error));
    SKT_TRY(skt_check_range("a body's height in metres", size.height, SHORTEST, LONGEST, error));
    SKT_TRY(skt_check_not_negative("a body's climb", size.climb, error));
    SKT_TRY(skt_check_range("a body's crouch in metres", size.crouch, 0, LONGEST, error));
    SKT_TRY(check_leaps(size.leaps, error));
    for (size_t i = 0; i < SKT_MAX_TERRAINS; i++) {
        if (size.costs[i] != 0 && size.costs[i] != INFINITY) {
            SKT_TRY(skt_check_range("a body's cost", size.costs[i], SKT_CHEAPEST_COST,
                                    SKT_DEAREST_COST, error));
        }
    }
    return skt_check_range("a body's slope", size.slope, 0, STEEPEST, error);
}

bool skt_is_class(skt_nav_size size) {
    return check_size(size, NULL) == SKT_OK && size.crouch < size.height &&
           size.climb <= size.height;
}

bool skt_bakes_hold(const skt_bakes *bakes, skt_nav_size size) {
    for (uint32_t i = 0; i < bakes->count; i++) {
        if (skt_is_same_size(bakes->meshes[i]->size, size)) {
            return true;
        }
    }
    return false;
}

skt_bakes *skt_bakes_of(skt_geometry *geometry) {
    if (!geometry->bakes) {
        geometry->bakes = skt_alloc(1, sizeof *geometry->bakes);
        geometry->destroy_bakes = geometry->bakes ? destroy_bakes : NULL;
    }
    return geometry->bakes;
}

skt_status skt_navmesh_for(skt_geometry *geometry, skt_nav_size size, const skt_jobs *jobs,
                           const skt_navmesh **mesh, skt_error *error) {
    SKT_TRY(check_size(size, error));
    skt_bakes *bakes = skt_bakes_of(geometry);
    if (!bakes) {
        return SKT_OUT_OF_MEMORY(error);
    }

    skt_nav_size wanted = skt_nav_class_of(size, skt_is_2d(&geometry->frame));
    const skt_navmesh *tightest = tightest_mesh(bakes, wanted);
    bool full = bakes->count == SKT_MOST_CLASSES;
    if (tightest && (full || contains(wanted, tightest->size))) {
        *mesh = tightest;
        return SKT_OK;
    }
    if (full) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "a level holds at most %d sizes of body, and none of them has room for "
                        "radius %g m, height %g m, climb %g m and slope %g at the same costs; use "
                        "fewer sizes and tables of costs, or "
                        "prepare the largest first",
                        SKT_MOST_CLASSES, size.radius, size.height, size.climb, size.slope);
    }
    skt_navmesh *made;
    SKT_TRY(make_mesh(geometry, wanted, jobs, &made, error));
    // If this is a task, others may have baked while it was paused.
    if (bakes->count == SKT_MOST_CLASSES || skt_bakes_hold(bakes, wanted)) {
        skt_navmesh_destroy(made);
        return skt_navmesh_for(geometry, size, jobs, mesh, error);
    }
    *mesh = bakes->meshes[bakes->count++] = made;
    return SKT_OK;
}

bool skt_note_late_kind(skt_geometry *geometry, uint64_t kind) {
    skt_bakes *bakes = skt_bakes_of(geometry);
    return bakes && (skt_is_late_kind(geometry, kind) ||
                     SKT_APPEND(bakes->late_kinds, bakes->late_count, bakes->late_capacity, kind));
}

bool skt_is_late_kind(const skt_geometry *geometry, uint64_t kind) {
    for (uint32_t i = 0; geometry->bakes && i < geometry->bakes->late_count; i++) {
        if (geometry->bakes->late_kinds[i] == kind) {
            return true;
        }
    }
    return false;
}

skt_status skt_navmesh_bake_near(const skt_geometry *geometry, skt_nav_size size, skt_box box,
                                 skt_navmesh **mesh, skt_error *error) {
    SKT_TRY(check_size(size, error));
    size.leaps = (skt_nav_leaps){0};
    return skt_navmesh_bake_part(geometry, skt_nav_class_of(size, skt_is_2d(&geometry->frame)), box,
                                 mesh, error);
}
