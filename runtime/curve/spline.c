// A chain of Bezier pieces, and the table that turns a distance along it into a piece and a `t`.
#include "skitter/spline.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sorting.h"
#include "curve/bezier.h"

enum {
    MAX_PIECES = 1000000,
    MAX_LEGS = 1000000,
    MAX_SPAN_SPLITS = 10,
};

// The error allowed in a span, as a share of its length.
static const double SPAN_TOLERANCE = 1e-4;
// Above this a slope could make `t` run backwards.
static const double STEEPEST_SLOPE = 3;
// Controls lie some way off the points that made them, so they get a wider range than points do.
static const float LARGEST_CONTROL = 1e12F;

// A part of one piece, over which `t` is close to a cubic function of distance.
typedef struct span {
    float end; // the distance along the spline
    uint32_t piece;
    float first_t, last_t;
    float first_slope, last_slope; // 1 where `t` grows in step with distance
} span;

struct skt_spline {
    span *spans;
    uint32_t span_count, span_capacity;
    uint32_t piece_count;
    uint32_t references;
    float length;
    bool closed;
    skt_vec3 controls[];
};

static const skt_vec3 *piece_controls(const skt_spline *spline, uint32_t piece) {
    return &spline->controls[(size_t)piece * 3];
}

static float span_start(const skt_spline *spline, const span *part) {
    return part == spline->spans ? 0 : part[-1].end;
}

// Hermite interpolation; `share` runs from 0 to 1 along the span.
static float span_t(const span *part, float share) {
    float rest = 1 - share;
    float bulge = (part->first_slope - 1) * rest - (part->last_slope - 1) * share;
    return part->first_t + (part->last_t - part->first_t) * share * (1 + rest * bulge);
}

static float slope_at(const skt_vec3 *controls, float t, double mean_speed) {
    double speed = skt_bezier_speed(controls, t);
    return (float)(mean_speed < STEEPEST_SLOPE * speed ? mean_speed / speed : STEEPEST_SLOPE);
}

static bool span_fits(const skt_vec3 *controls, const span *part, double length) {
    static const float shares[] = {0.2F, 0.5F, 0.8F};
    for (size_t i = 0; i < SKT_COUNT_OF(shares); i++) {
        double reached = skt_bezier_length(controls, part->first_t, span_t(part, shares[i]));
        if (fabs(reached - shares[i] * length) > SPAN_TOLERANCE * length) {
            return false;
        }
    }
    return true;
}

// Adds spans for a range of a piece, and its length to `total`. False when memory runs out.
static bool add_spans(skt_spline *spline, span part, int splits, double *total) {
    const skt_vec3 *controls = piece_controls(spline, part.piece);
    double length = skt_bezier_length(controls, part.first_t, part.last_t);
    double mean_speed = length / (part.last_t - part.first_t);
    part.first_slope = slope_at(controls, part.first_t, mean_speed);
    part.last_slope = slope_at(controls, part.last_t, mean_speed);

    if (splits < MAX_SPAN_SPLITS && !span_fits(controls, &part, length)) {
        span first = part;
        first.last_t = part.first_t = (part.first_t + part.last_t) / 2;
        return add_spans(spline, first, splits + 1, total) &&
               add_spans(spline, part, splits + 1, total);
    }

    *total += length;
    part.end = (float)*total;
    if (part.end <= spline->length) {
        return true; // too short for any distance to name
    }
    if (!SKT_APPEND(spline->spans, spline->span_count, spline->span_capacity, part)) {
        return false;
    }
    spline->length = part.end;
    return true;
}

static skt_status measure(skt_spline *spline, skt_error *error) {
    double total = 0;
    for (uint32_t piece = 0; piece < spline->piece_count; piece++) {
        if (!add_spans(spline, (span){.piece = piece, .last_t = 1}, 0, &total)) {
            return SKT_OUT_OF_MEMORY(error);
        }
    }
    if (spline->span_count == 0) {
        return SKT_FAIL(error, SKT_INVALID, "a spline needs at least two different points");
    }
    return SKT_OK;
}

static skt_status check_controls(const skt_vec3 *controls, size_t count, bool closed,
                                 skt_error *error) {
    if (!controls || count < 4 || count % 3 != 1) {
        return SKT_FAIL(error, SKT_INVALID, "a spline needs 4, 7, 10 ... controls, got %zu",
                        controls ? count : 0);
    }
    if (count / 3 > MAX_PIECES) {
        return SKT_FAIL(error, SKT_LIMIT, "a spline can have at most %d pieces, got %zu",
                        MAX_PIECES, count / 3);
    }
    for (size_t i = 0; i < count; i++) {
        vec3s size = glms_vec3_abs(skt_vec_load(controls[i]));
        if (!(size.x + size.y + size.z <= LARGEST_CONTROL)) {
            return SKT_FAIL(error, SKT_INVALID, "control %zu must be finite and within %g", i + 1,
                            LARGEST_CONTROL);
        }
    }
    if (closed && !glms_vec3_eq(skt_vec_between(controls[0], controls[count - 1]), 0)) {
        return SKT_FAIL(error, SKT_INVALID, "a closed spline must end on its first control");
    }
    return SKT_OK;
}

skt_status skt_spline_from_controls(const skt_vec3 *controls, size_t count, bool closed,
                                    skt_spline **spline, skt_error *error) {
    SKT_REQUIRE(spline, error);
    SKT_TRY(check_controls(controls, count, closed, error));
    skt_spline *made = skt_alloc(1, sizeof *made + count * sizeof *controls);
    if (!made) {
        return SKT_OUT_OF_MEMORY(error);
    }
    made->references = 1;
    made->closed = closed;
    made->piece_count = (uint32_t)(count / 3);
    memcpy(made->controls, controls, count * sizeof *controls);

    skt_status status = measure(made, error);
    if (status != SKT_OK) {
        skt_spline_release(made);
        return status;
    }
    *spline = made;
    return SKT_OK;
}

void skt_spline_retain(skt_spline *spline) {
    if (spline) {
        spline->references++;
    }
}

void skt_spline_release(skt_spline *spline) {
    if (spline && --spline->references == 0) {
        skt_free(spline->spans);
        skt_free(spline);
    }
}

float skt_spline_length(const skt_spline *spline) {
    return spline ? spline->length : 0;
}

bool skt_spline_closed(const skt_spline *spline) {
    return spline && spline->closed;
}

const skt_vec3 *skt_spline_controls(const skt_spline *spline, size_t *count) {
    if (!spline || !count) {
        return NULL;
    }
    *count = (size_t)spline->piece_count * 3 + 1;
    return spline->controls;
}

static float bring_on_to_curve(const skt_spline *spline, float distance) {
    if (spline->closed && (distance < 0 || distance > spline->length)) {
        distance = fmodf(distance, spline->length);
        distance += distance < 0 ? spline->length : 0;
    }
    if (distance > spline->length) {
        return spline->length;
    }
    return distance > 0 ? distance : 0; // NaN too
}

// The last span that starts at or before `distance`.
static const span *span_at(const skt_spline *spline, float distance) {
    const span *first = spline->spans;
    for (uint32_t count = spline->span_count; count > 1; count -= count / 2) {
        first += first[count / 2 - 1].end <= distance ? count / 2 : 0;
    }
    return first;
}

void skt_spline_at(const skt_spline *spline, float distance, skt_vec3 *position,
                   skt_vec3 *tangent) {
    if (!spline) {
        return;
    }
    distance = bring_on_to_curve(spline, distance);
    const span *part = span_at(spline, distance);
    float start = span_start(spline, part);
    float t = span_t(part, (distance - start) / (part->end - start));
    const skt_vec3 *controls = piece_controls(spline, part->piece);
    if (position) {
        const skt_vec3 *last = piece_controls(spline, spline->piece_count);
        *position = distance < spline->length ? skt_bezier_position(controls, t) : *last;
    }
    if (tangent) {
        *tangent = skt_bezier_tangent(controls, t);
    }
}

static float distance_along(const skt_spline *spline, uint32_t piece, double t) {
    const span *spans = spline->spans;
    uint32_t index = 0;
    SKT_BISECT(index, spline->span_count,
               spans[index].piece < piece ||
                   (spans[index].piece == piece && spans[index].last_t <= t));
    if (index == spline->span_count) {
        return spline->length;
    }
    const span *part = &spans[index];
    float start = span_start(spline, part);
    if (part->piece != piece || t <= part->first_t) {
        return start;
    }
    double inside = skt_bezier_length(piece_controls(spline, piece), part->first_t, t);
    return glm_min((float)(start + inside), part->end);
}

static double squared_distance(skt_vec3 a, skt_vec3 b) {
    double x = (double)a.x - b.x;
    double y = (double)a.y - b.y;
    double z = (double)a.z - b.z;
    return x * x + y * y + z * z;
}

float skt_spline_closest(const skt_spline *spline, skt_vec3 point) {
    if (!spline) {
        return 0;
    }
    // The joints come first: the nearest of them rules out most pieces by their bounds.
    skt_bezier_nearest nearest = {.squared_distance = INFINITY};
    uint32_t nearest_piece = 0;
    for (uint32_t joint = 0; joint <= spline->piece_count; joint++) {
        double squared = squared_distance(*piece_controls(spline, joint), point);
        if (squared < nearest.squared_distance) {
            nearest.squared_distance = squared;
            nearest_piece = joint;
        }
    }
    if (isinf(nearest.squared_distance)) {
        return 0;
    }
    for (uint32_t piece = 0; piece < spline->piece_count; piece++) {
        if (skt_bezier_approach(piece_controls(spline, piece), point, &nearest)) {
            nearest_piece = piece;
        }
    }
    return distance_along(spline, nearest_piece, nearest.t);
}

skt_status skt_spline_count_legs(const skt_spline *spline, float spacing, uint32_t *count,
                                 skt_error *error) {
    SKT_REQUIRE(spline && count, error);
    SKT_TRY(skt_check_positive("spacing", spacing, error));
    // Rounding must not add a leg when the spacing divides the length.
    double legs = ceil((double)spline->length / spacing * (1 - 2 * FLT_EPSILON));
    if (legs > MAX_LEGS) {
        return SKT_FAIL(error, SKT_LIMIT, "a spacing of %g cuts a length of %g into over %d legs",
                        spacing, spline->length, MAX_LEGS);
    }
    *count = (uint32_t)legs;
    return SKT_OK;
}
