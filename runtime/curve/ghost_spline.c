// A ghost's line, without its timing.
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "curve/ghost.h"

// The spacing of the spline's points, in tolerances. Closer ones would follow the fit's own error.
static const double CLOSEST = 10;
static const double USUAL = 100;

// Legs between two keys.
static const double FEWEST_LEGS = 4;
static const double MOST_LEGS = 64;

typedef struct line {
    skt_vec3 *points;
    uint32_t count, capacity;
    double closest;
} line;

static bool are_apart(const line *self, skt_vec3 a, skt_vec3 b) {
    return skt_value_distance((skt_value){{a.x, a.y, a.z}}, (skt_value){{b.x, b.y, b.z}}) >=
           self->closest;
}

static bool extend(line *self, skt_vec3 point) {
    bool is_repeat = self->count > 0 && !are_apart(self, self->points[self->count - 1], point);
    return is_repeat || SKT_APPEND(self->points, self->count, self->capacity, point);
}

static bool trace(const skt_ghost *ghost, line *self) {
    const skt_key *last = &ghost->position.keys[ghost->position.count - 1];
    for (const skt_key *key = ghost->position.keys; key < last; key++) {
        double chord = skt_value_distance(skt_value_load(key->value), skt_value_load(key[1].value));
        int legs = (int)skt_fmin(FEWEST_LEGS + chord / (USUAL * ghost->tolerance), MOST_LEGS);
        for (int i = 0; i < legs; i++) {
            double time = (key->tick + (key[1].tick - key->tick) * i / legs) / SKT_TICKS_PER_SECOND;
            if (!extend(self, skt_ghost_sample(ghost, time, ghost->closed).position)) {
                return false;
            }
        }
    }

    // The end takes the place of points that crowd it.
    skt_vec3 end = skt_ghost_sample(ghost, ghost->closed ? 0 : ghost->duration, false).position;
    while (self->count > 1 && !are_apart(self, self->points[self->count - 1], end)) {
        self->count--;
    }
    return extend(self, end);
}

skt_status skt_ghost_spline(const skt_ghost *ghost, skt_spline **spline, skt_error *error) {
    SKT_REQUIRE(ghost && spline, error);
    line path = {.closest = CLOSEST * ghost->tolerance};
    skt_status status;
    if (!trace(ghost, &path)) {
        status = SKT_OUT_OF_MEMORY(error);
    } else if (path.count < 2) {
        status = SKT_FAIL(error, SKT_INVALID, "the ghost stays in one place, so it has no line");
    } else {
        status = skt_spline_through(path.points, path.count, ghost->closed, spline, error);
    }
    skt_free(path.points);
    return status;
}
