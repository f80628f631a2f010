// Each bake costs time and memory, so bodies of nearly one size share a mesh.
#include "base/error.h"
#include "base/memory.h"
#include "nav/bake.h"

enum {
    MOST_CLASSES = 16
};

static const double SHORTEST = 1e-3; // metres
static const double LONGEST = 1e3;
static const double STEEPEST = 90;
// Of a step: 0.4 must stay 0.4, though as a float it is a little more.
static const double ROUNDING = 1e-3;

typedef struct skt_bakes {
    skt_navmesh *meshes[MOST_CLASSES];
    uint32_t count;
} skt_bakes;

static void destroy_bakes(skt_bakes *bakes) {
    for (uint32_t i = 0; i < bakes->count; i++) {
        skt_navmesh_destroy(bakes->meshes[i]);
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

static float round_up(double length) {
    return (float)(ceil(length / step_for(length) - ROUNDING) * step_for(length));
}

static float round_down(double value, double step) {
    return (float)(floor(value / step + ROUNDING) * step);
}

// Every rounding is to a body that can go to fewer places.
static skt_nav_size class_of(skt_nav_size size) {
    float climb = glm_min(size.climb, size.height);
    return (skt_nav_size){.radius = round_up(size.radius),
                          .height = round_up(size.height),
                          .climb = round_down(climb, step_for(climb)),
                          .slope = round_down(size.slope, 1)};
}

static bool contains(skt_nav_size outer, skt_nav_size inner) {
    return outer.radius >= inner.radius && outer.height >= inner.height &&
           outer.climb <= inner.climb && outer.slope <= inner.slope;
}

static bool is_tighter(skt_nav_size a, skt_nav_size b) {
    if (a.radius != b.radius) {
        return a.radius < b.radius;
    }
    if (a.height != b.height) {
        return a.height < b.height;
    }
    return a.climb != b.climb ? a.climb > b.climb : a.slope > b.slope;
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

static skt_status check_size(skt_nav_size size, skt_error *error) {
    SKT_TRY(skt_check_range("a body's radius in metres", size.radius, SHORTEST, LONGEST, error));
    SKT_TRY(skt_check_range("a body's height in metres", size.height, SHORTEST, LONGEST, error));
    SKT_TRY(skt_check_not_negative("a body's climb", size.climb, error));
    return skt_check_range("a body's slope", size.slope, 0, STEEPEST, error);
}

skt_status skt_navmesh_for(skt_geometry *geometry, skt_nav_size size, const skt_navmesh **mesh,
                           skt_error *error) {
    SKT_TRY(check_size(size, error));
    if (!geometry->bakes) {
        geometry->bakes = skt_alloc(1, sizeof *geometry->bakes);
        if (!geometry->bakes) {
            return SKT_OUT_OF_MEMORY(error);
        }
        geometry->destroy_bakes = destroy_bakes;
    }

    skt_bakes *bakes = geometry->bakes;
    skt_nav_size wanted = class_of(size);
    const skt_navmesh *tightest = tightest_mesh(bakes, wanted);
    bool full = bakes->count == MOST_CLASSES;
    if (tightest && (full || contains(wanted, tightest->size))) {
        *mesh = tightest;
        return SKT_OK;
    }
    if (full) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "a level holds at most %d sizes of body, and none of them has room for "
                        "radius %g m, height %g m, climb %g m and slope %g; use fewer sizes, or "
                        "prepare the largest first",
                        MOST_CLASSES, size.radius, size.height, size.climb, size.slope);
    }
    SKT_TRY(skt_navmesh_bake(geometry, wanted, &bakes->meshes[bakes->count], error));
    *mesh = bakes->meshes[bakes->count++];
    return SKT_OK;
}
