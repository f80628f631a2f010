#include "space/volume/tighten.h"

// In radii: the room that a shortened leg leaves, so that a body has some to steer in.
static const float BERTH = 1.1F;

// In metres: how often the ground is measured, and a rise that is not worth a corner.
static const float GROUND_SPACING = 2;
static const float LEAST_RISE = 0.05F;

enum {
    ROUNDS = 3,
    HALVINGS = 3,
    MOST_GROUND_SAMPLES = 256,
    WORK_PER_CORNER = 40,
};

static void swap_lines(skt_airspace *self) {
    skt_polyline way = self->way;
    self->way = self->spare;
    self->spare = way;
    self->spare.count = 0;
}

static void drop_needless_corners(skt_polyline *way, const skt_volume *volume) {
    uint32_t kept = 1;
    for (uint32_t i = 1; i < way->count; i++) {
        if (i + 1 == way->count || !skt_is_clear_flight(volume, way->points[kept - 1],
                                                        way->points[i + 1], SKT_ROUTE_CLEARANCE)) {
            way->points[kept++] = way->points[i];
        }
    }
    way->count = kept;
}

static bool can_turn_at(const skt_volume *volume, vec3s before, vec3s corner, vec3s after) {
    return skt_is_clear_flight(volume, before, corner, SKT_ROUTE_CLEARANCE) &&
           skt_is_clear_flight(volume, corner, after, SKT_ROUTE_CLEARANCE);
}

// Draws a corner towards the line between its neighbours, sliding along what it meets.
static void draw_in(const skt_volume *volume, vec3s before, vec3s *corner, vec3s after) {
    float in = glms_vec3_distance(before, *corner);
    float length = in + glms_vec3_distance(*corner, after);
    vec3s pull = glms_vec3_sub(glms_vec3_lerp(before, after, in / glm_max(length, 1e-6F)), *corner);
    for (int i = 0; i < HALVINGS; i++) {
        pull = glms_vec3_scale(pull, i == 0 ? 1 : 0.5F);
        vec3s moved = glms_vec3_add(*corner, pull);
        (void)skt_push_clear(volume, &moved, BERTH + 0.1F);
        if (glms_vec3_distance(before, moved) + glms_vec3_distance(moved, after) < length &&
            can_turn_at(volume, before, moved, after)) {
            *corner = moved;
            return;
        }
    }
}

// Puts two corners, one on each leg, in the place of each that can be cut.
static bool cut_corners(skt_airspace *self, const skt_volume *volume) {
    const skt_polyline *way = &self->way;
    skt_polyline *cut = &self->spare;
    if (!SKT_RESERVE(cut->points, cut->capacity, 2 * (size_t)way->count)) {
        return false;
    }
    cut->points[0] = way->points[0];
    cut->count = 1;
    for (uint32_t i = 1; i + 1 < way->count; i++) {
        vec3s before = cut->points[cut->count - 1];
        vec3s corner = way->points[i];
        vec3s after = way->points[i + 1];
        float depth =
            glm_min(glms_vec3_distance(before, corner), glms_vec3_distance(corner, after));
        cut->points[cut->count++] = corner;
        for (int k = 0; k < HALVINGS && depth > volume->radius; k++) {
            depth *= k == 0 ? 0.6F : 0.4F;
            vec3s first = skt_approach(corner, before, depth);
            vec3s second = skt_approach(corner, after, depth);
            if (skt_is_clear_flight(volume, first, second, BERTH)) {
                cut->points[cut->count - 1] = first;
                cut->points[cut->count++] = second;
                break;
            }
        }
    }
    cut->points[cut->count++] = way->points[way->count - 1];
    swap_lines(self);
    return true;
}

bool skt_tighten_flight(skt_airspace *self, const skt_volume *volume) {
    skt_polyline *way = &self->way;
    drop_needless_corners(way, volume);
    for (int round = 0; round < ROUNDS && way->count > 2; round++) {
        self->work += WORK_PER_CORNER * way->count;
        if (!cut_corners(self, volume)) {
            return false;
        }
        for (uint32_t i = 1; i + 1 < way->count; i++) {
            draw_in(volume, way->points[i - 1], &way->points[i], way->points[i + 1]);
        }
        drop_needless_corners(way, volume);
    }
    return true;
}

bool skt_follow_ground(skt_airspace *self, const skt_volume *volume, const skt_flier *flier) {
    if (flier->min_height == 0 && flier->max_height == INFINITY) {
        return true;
    }
    const skt_polyline *way = &self->way;
    skt_polyline *line = &self->spare;
    line->count = 0;
    bool ok = skt_extend_polyline(line, way->points[0]);
    for (uint32_t i = 1; i < way->count && ok; i++) {
        vec3s from = way->points[i - 1];
        vec3s to = way->points[i];
        float parts = glm_clamp(roundf(glms_vec3_distance(from, to) / GROUND_SPACING), 1,
                                MOST_GROUND_SAMPLES);
        self->work += WORK_PER_CORNER / 4 * (uint32_t)parts;
        bool is_on_leg = true;
        for (int k = 1; k < (int)parts && ok; k++) {
            vec3s point = glms_vec3_lerp(from, to, (float)k / parts);
            vec3s next = glms_vec3_lerp(from, to, (float)(k + 1) / parts);
            vec3s moved = skt_within_heights(volume, flier, point);
            bool leaves = fabsf(moved.y - point.y) > LEAST_RISE &&
                          can_turn_at(volume, line->points[line->count - 1], moved, next);
            if (leaves || !is_on_leg) {
                ok = skt_extend_polyline(line, leaves ? moved : point);
            }
            is_on_leg = !leaves;
        }
        ok = ok && skt_extend_polyline(line, to);
    }
    swap_lines(self);
    return ok;
}
