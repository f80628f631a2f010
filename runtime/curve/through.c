// Curves through points: centripetal Catmull-Rom, which makes no cusp or loop between two points.
#include "skitter/spline.h"

#include <math.h>
#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"
#include "curve/bezier.h"

static skt_status check_points(const skt_vec3 *points, size_t count, skt_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (skt_check_vector("point", points[i], NULL) != SKT_OK) {
            char name[32];
            (void)snprintf(name, sizeof name, "point %zu", i + 1);
            return skt_check_vector(name, points[i], error);
        }
    }
    return SKT_OK;
}

static bool same_place(skt_vec3 a, skt_vec3 b) {
    return glms_vec3_norm(skt_vec_between(a, b)) <= skt_rounding_near(a);
}

// Puts the points, less repeats, at every third control. Gives the index of the last.
static size_t place_joints(const skt_vec3 *points, size_t count, bool closed, skt_vec3 *controls) {
    size_t last = 0;
    controls[0] = points[0];
    for (size_t i = 1; i < count; i++) {
        if (!same_place(controls[last], points[i])) {
            last += 3;
            controls[last] = points[i];
        }
    }
    while (closed && last > 0 && same_place(controls[last], controls[0])) {
        last -= 3;
    }
    if (closed && last > 0) {
        last += 3;
        controls[last] = controls[0];
    }
    return last;
}

// The control next to `joint` on the way to `toward`. `other` is the joint's other neighbour, or
// NULL at an open end.
static skt_vec3 handle(const skt_vec3 *other, skt_vec3 joint, skt_vec3 toward) {
    vec3s out = skt_vec_between(joint, toward);
    vec3s velocity = out;
    if (other) {
        vec3s in = skt_vec_between(*other, joint);
        float in_length = glms_vec3_norm(in);
        float out_length = glms_vec3_norm(out);
        vec3s sum = glms_vec3_add(glms_vec3_divs(in, in_length), glms_vec3_divs(out, out_length));
        // Centripetal: each leg takes a time that is the root of its length.
        float in_share = sqrtf(in_length) / (sqrtf(in_length) + sqrtf(out_length));
        velocity = glms_vec3_scale(sum, in_share * out_length);
    }
    return skt_vec_store(glms_vec3_add(skt_vec_load(joint), glms_vec3_divs(velocity, 3)));
}

static void place_handles(skt_vec3 *controls, size_t last, bool closed) {
    const skt_vec3 *before_first = closed ? &controls[last - 3] : NULL;
    const skt_vec3 *after_last = closed ? &controls[3] : NULL;
    for (size_t i = 0; i < last; i += 3) {
        const skt_vec3 *before = i > 0 ? &controls[i - 3] : before_first;
        const skt_vec3 *after = i + 3 < last ? &controls[i + 6] : after_last;
        controls[i + 1] = handle(before, controls[i], controls[i + 3]);
        controls[i + 2] = handle(after, controls[i + 3], controls[i]);
    }
}

static skt_status too_few_points(skt_error *error) {
    return SKT_FAIL(error, SKT_INVALID, "a spline needs at least two different points");
}

skt_status skt_spline_through(const skt_vec3 *points, size_t count, bool closed,
                              skt_spline **spline, skt_error *error) {
    SKT_REQUIRE(spline, error);
    if (!points || count < 2) {
        return too_few_points(error);
    }
    SKT_TRY(check_points(points, count, error));
    skt_vec3 *controls = skt_alloc(count + 1, 3 * sizeof *controls);
    if (!controls) {
        return SKT_OUT_OF_MEMORY(error);
    }
    size_t last = place_joints(points, count, closed, controls);
    if (last == 0) {
        skt_free(controls);
        return too_few_points(error);
    }
    place_handles(controls, last, closed);
    skt_status status = skt_spline_from_controls(controls, last + 1, closed, spline, error);
    skt_free(controls);
    return status;
}
