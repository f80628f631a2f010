#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/memory.h"
#include "base/random.h"
#include "curve/bezier.h"
#include "skitter/spline.h"

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double got = (actual);                                                                     \
        if (!(fabs(got - (expected)) <= (tolerance))) {                                            \
            fail_msg("%s is %g, not %g", #actual, got, (double)(expected));                        \
        }                                                                                          \
    } while (0)

static skt_vec3 position_at(const skt_spline *spline, float distance) {
    skt_vec3 position;
    skt_spline_at(spline, distance, &position, NULL);
    return position;
}

static vec3s tangent_at(const skt_spline *spline, float distance) {
    skt_vec3 tangent;
    skt_spline_at(spline, distance, NULL, &tangent);
    return skt_vec_load(tangent);
}

static float apart(skt_vec3 a, skt_vec3 b) {
    return glms_vec3_norm(skt_vec_between(a, b));
}

static float angle_between(vec3s a, vec3s b) {
    return atan2f(glms_vec3_norm(glms_vec3_cross(a, b)), glms_vec3_dot(a, b));
}

static skt_vec3 random_point(skt_random *random, float size) {
    float x = skt_random_between(random, -size, size);
    float y = skt_random_between(random, -size, size);
    return (skt_vec3){x, y, skt_random_between(random, -size, size)};
}

static skt_spline *through(const skt_vec3 *points, size_t count, bool closed) {
    skt_spline *spline = NULL;
    assert_int_equal(skt_spline_through(points, count, closed, &spline, NULL), SKT_OK);
    return spline;
}

// Legs of very different lengths are the hard case.
static skt_spline *random_spline(skt_random *random, bool closed) {
    skt_vec3 points[7];
    for (size_t i = 0; i < SKT_COUNT_OF(points); i++) {
        points[i] = random_point(random, skt_random_unit(random) < 0.5 ? 1 : 20);
    }
    return through(points, SKT_COUNT_OF(points), closed);
}

enum {
    STEPS = 1000
};

// By de Casteljau's construction, with STEPS steps to a piece.
static skt_vec3 traced_point(const skt_vec3 *controls, size_t step) {
    size_t piece = step > 0 ? (step - 1) / STEPS : 0;
    float t = (float)(step - piece * STEPS) / STEPS;
    vec3s points[4];
    for (size_t i = 0; i < 4; i++) {
        points[i] = skt_vec_load(controls[3 * piece + i]);
    }
    for (int left = 3; left > 0; left--) {
        for (int i = 0; i < left; i++) {
            points[i] = glms_vec3_lerp(points[i], points[i + 1], t);
        }
    }
    return skt_vec_store(points[0]);
}

static void two_points_make_a_line(void **state) {
    (void)state;
    skt_spline *line = through((skt_vec3[]){{1, 0, 0}, {1, 0, 0}, {7, 8, 0}}, 3, false);
    assert_near(skt_spline_length(line), 10, 1e-6);
    assert_near(apart(position_at(line, 2.5F), (skt_vec3){2.5F, 2, 0}), 0, 1e-5);
    assert_near(apart(position_at(line, -1), (skt_vec3){1, 0, 0}), 0, 0);
    assert_near(apart(position_at(line, NAN), (skt_vec3){1, 0, 0}), 0, 0);
    assert_near(apart(position_at(line, INFINITY), (skt_vec3){7, 8, 0}), 0, 0);
    assert_near(skt_spline_closest(line, (skt_vec3){4, 4, 9}), 5, 1e-5);
    assert_near(skt_spline_closest(line, (skt_vec3){NAN, 0, 0}), 0, 0);

    uint32_t legs = 0;
    assert_int_equal(skt_spline_count_legs(line, 0.1F, &legs, NULL), SKT_OK);
    assert_int_equal(legs, 100);
    assert_int_equal(skt_spline_count_legs(line, 3, &legs, NULL), SKT_OK);
    assert_int_equal(legs, 4);
    assert_int_equal(skt_spline_count_legs(line, 0, &legs, NULL), SKT_INVALID);
    assert_int_equal(skt_spline_count_legs(line, 1e-9F, &legs, NULL), SKT_LIMIT);
    skt_spline_release(line);
}

static void a_closed_curve_has_no_seam(void **state) {
    (void)state;
    skt_vec3 points[] = {{0, 0, 0}, {9, 0, 0}, {9, 1, 2}, {1, 0, 5}, {0, 0, 0}};
    skt_spline *loop = through(points, SKT_COUNT_OF(points), true);
    float length = skt_spline_length(loop);
    for (size_t i = 0; i < SKT_COUNT_OF(points); i++) {
        float distance = skt_spline_closest(loop, points[i]);
        assert_near(apart(position_at(loop, distance), points[i]), 0, 0);
        vec3s before = tangent_at(loop, distance - 1e-4F);
        assert_near(angle_between(before, tangent_at(loop, distance + 1e-4F)), 0, 1e-3);
    }
    assert_near(apart(position_at(loop, 3 - 2 * length), position_at(loop, 3 + length)), 0, 1e-4);
    skt_spline_release(loop);
}

static void uneven_points_on_a_line_do_not_overshoot(void **state) {
    (void)state;
    skt_spline *line =
        through((skt_vec3[]){{0, 0, 0}, {50, 0, 0}, {50.1F, 0, 0}, {90, 0, 0}}, 4, 0);
    assert_near(skt_spline_length(line), 90, 1e-4);
    skt_spline_release(line);
}

static void a_curve_may_double_back(void **state) {
    (void)state;
    skt_spline *loop = through((skt_vec3[]){{0, 0, 0}, {0, 0, 4}}, 2, true);
    assert_near(skt_spline_length(loop), 8, 1e-5);
    for (int i = 0; i < 80; i++) {
        float distance = (float)i / 10;
        assert_near(position_at(loop, distance).z, 4 - fabsf(4 - distance), 1e-3);
        assert_near(tangent_at(loop, distance).z, i < 40 ? 1 : -1, 1e-6);
    }
    assert_near(skt_spline_closest(loop, (skt_vec3){1, 0, 0.01F}), 0.01, 1e-4);
    skt_spline_release(loop);
}

static void distances_agree_with_a_fine_polyline(void **state) {
    (void)state;
    skt_random random = skt_random_stream(1, 0);
    for (int round = 0; round < 100; round++) {
        skt_spline *spline = random_spline(&random, round % 2);
        size_t count;
        const skt_vec3 *controls = skt_spline_controls(spline, &count);
        double walked = 0;
        for (size_t step = 1; step <= count / 3 * STEPS; step++) {
            skt_vec3 point = traced_point(controls, step);
            walked += apart(traced_point(controls, step - 1), point);
            assert_near(apart(position_at(spline, (float)walked), point), 0, 1e-3 * walked + 1e-5);
        }
        assert_near(skt_spline_length(spline), walked, 2e-5 * walked);
        skt_spline_release(spline);
    }
}

static void closest_agrees_with_brute_force(void **state) {
    (void)state;
    skt_random random = skt_random_stream(2, 0);
    for (int round = 0; round < 1000; round++) {
        skt_spline *spline = random_spline(&random, round % 2);
        skt_vec3 point = random_point(&random, round % 3 ? 2 : 25);
        size_t count;
        const skt_vec3 *controls = skt_spline_controls(spline, &count);
        float least = INFINITY;
        for (size_t step = 0; step <= count / 3 * STEPS; step++) {
            least = fminf(least, apart(traced_point(controls, step), point));
        }
        float found = apart(position_at(spline, skt_spline_closest(spline, point)), point);
        assert_true(found <= least + 1e-4F);
        skt_spline_release(spline);
    }
}

static void controls_give_the_same_spline(void **state) {
    (void)state;
    skt_random random = skt_random_stream(3, 0);
    skt_spline *spline = random_spline(&random, true);
    size_t count;
    const skt_vec3 *controls = skt_spline_controls(spline, &count);
    skt_spline *copy = NULL;
    assert_int_equal(skt_spline_from_controls(controls, count - 1, 0, &copy, NULL), SKT_INVALID);
    assert_int_equal(skt_spline_from_controls(controls, count - 3, 1, &copy, NULL), SKT_INVALID);
    assert_int_equal(skt_spline_from_controls(controls, count, true, &copy, NULL), SKT_OK);
    for (int i = 0; i < 200; i++) {
        assert_near(apart(position_at(spline, (float)i), position_at(copy, (float)i)), 0, 0);
    }
    skt_spline_release(copy);
    skt_spline_release(spline);
}

static skt_spline *turn(const skt_turn_def *def) {
    skt_spline *spline = NULL;
    assert_int_equal(skt_spline_turn(def, &spline, NULL), SKT_OK);
    return spline;
}

static void check_turn(const skt_turn_def *def, const skt_spline *spline) {
    float length = skt_spline_length(spline);
    assert_true(length > 0);
    assert_near(apart(position_at(spline, 0), def->from), 0, 0);
    assert_near(angle_between(tangent_at(spline, 0), skt_vec_load(def->facing)), 0, 2e-3);
    vec3s rest = skt_vec_between(position_at(spline, length), def->to);
    assert_true(glms_vec3_norm(rest) > 0);
    assert_true(glms_vec3_norm(rest) < def->stop_distance + 0.007F * def->turn_radius);
    assert_near(angle_between(tangent_at(spline, length), rest), 0, 0.01);

    const float step_angle = 0.2F;
    float step = step_angle * def->turn_radius;
    for (int i = 0; (float)i * step / 4 < length; i++) {
        float distance = (float)i * step / 4;
        vec3s later = tangent_at(spline, distance + step);
        assert_true(angle_between(tangent_at(spline, distance), later) < step_angle * 1.005F);
    }
}

static void turns_match_geometry_on_paper(void **state) {
    (void)state;
    // From the origin along +x with a radius of 2; left is -z. Lengths run right up to the goal.
    static const struct {
        skt_vec3 to;
        skt_side side;
        double length;
    } cases[] = {
        {{10, 0, 0}, SKT_SIDE_SHORTER, 10},
        {{10, 0, 1e-5F}, SKT_SIDE_LEFT, 10},
        {{10, 0, -1e-5F}, SKT_SIDE_RIGHT, 10},
        {{2, 0, -7}, SKT_SIDE_SHORTER, GLM_PI + 5},
        {{2, 0, 7}, SKT_SIDE_RIGHT, GLM_PI + 5},
        {{-2, 0, 7}, SKT_SIDE_LEFT, 3 * GLM_PI + 9},
        {{-2, 0, 0}, SKT_SIDE_SHORTER, 3 * GLM_PI + 2},
        {{0, 0, -4}, SKT_SIDE_SHORTER, 2 * GLM_PI},
        {{2, 0, 2}, SKT_SIDE_RIGHT, GLM_PI},
        {{0, 0, 2}, SKT_SIDE_SHORTER, 10 * GLM_PI / 3 + 3.4641016},
        {{0, 0, 0}, SKT_SIDE_SHORTER, 4 * GLM_PI},
        {{2, 7, 0}, SKT_SIDE_SHORTER, GLM_PI + 5},
        {{2, -7, -4}, SKT_SIDE_SHORTER, 2 * GLM_PI + 5},
    };
    for (size_t i = 0; i < SKT_COUNT_OF(cases); i++) {
        skt_turn_def def = skt_turn_defaults();
        def.turn_radius = 2;
        def.to = cases[i].to;
        def.side = cases[i].side;
        skt_spline *spline = turn(&def);
        check_turn(&def, spline);
        assert_near(skt_spline_length(spline), cases[i].length - 0.002, 2e-4);
        skt_spline_release(spline);
    }
}

static void a_turn_stops_short(void **state) {
    (void)state;
    skt_turn_def def = skt_turn_defaults();
    def.to = (skt_vec3){1, 0, -6};
    static const float stops[] = {2, 5, 50};
    for (size_t i = 0; i < SKT_COUNT_OF(stops); i++) {
        def.stop_distance = stops[i];
        skt_spline *spline = turn(&def);
        assert_near(skt_spline_length(spline), GLM_PI_2 + fmaxf(5 - stops[i], 0), 1e-4);
        skt_spline_release(spline);
    }
}

static skt_turn_def random_turn(skt_random *random) {
    skt_turn_def def = skt_turn_defaults();
    def.from = random_point(random, 10);
    def.facing = random_point(random, 1);
    def.turn_radius = skt_random_between(random, 1, 6);
    def.stop_distance = fmaxf(skt_random_between(random, -4, 4), 0);
    vec3s offset = skt_vec_load(random_point(random, skt_random_between(random, 0, 15)));
    double kind = skt_random_unit(random);
    if (kind < 0.4) {
        def.facing.y = offset.y = 0;
    } else if (kind < 0.5) {
        def.facing.y = offset.x = offset.z = 0;
    } else if (kind < 0.6) {
        def.up = def.facing;
    } else if (kind < 0.8) {
        offset = skt_along(glms_vec3_scale(offset, 0.01F), skt_vec_load(def.facing), 8);
    }
    def.to = skt_vec_store(glms_vec3_add(skt_vec_load(def.from), offset));
    return def;
}

static void random_turns_keep_their_promises(void **state) {
    (void)state;
    skt_random random = skt_random_stream(4, 0);
    for (int round = 0; round < 20000; round++) {
        skt_turn_def def = random_turn(&random);
        def.side = (skt_side)(round % 3);
        skt_spline *spline = NULL;
        if (skt_spline_turn(&def, &spline, NULL) != SKT_OK) {
            assert_int_not_equal(def.side, SKT_SIDE_SHORTER);
            def.side = def.side == SKT_SIDE_LEFT ? SKT_SIDE_RIGHT : SKT_SIDE_LEFT;
            spline = turn(&def);
        }
        check_turn(&def, spline);
        skt_spline_release(spline);
    }
}

static void rounding_does_not_make_a_circle(void **state) {
    (void)state;
    skt_random random = skt_random_stream(5, 0);
    for (int round = 0; round < 5000; round++) {
        skt_turn_def def = skt_turn_defaults();
        def.from = random_point(&random, round % 2 ? 10 : 10000);
        vec3s facing = glms_vec3_normalize(skt_vec_load(random_point(&random, 1)));
        float distance = skt_random_between(&random, 0.05F, 20);
        def.facing = skt_vec_store(facing);
        def.to = skt_vec_store(skt_along(skt_vec_load(def.from), facing, distance));
        def.side = (skt_side)(round % 3);
        skt_spline *spline = turn(&def);
        assert_true(skt_spline_length(spline) > 0 && skt_spline_length(spline) < distance);
        skt_spline_release(spline);
    }
}

static void a_goal_overhead_needs_no_vertical_loop(void **state) {
    (void)state;
    skt_turn_def def = skt_turn_defaults();
    def.to = (skt_vec3){0, 0.5F, 0};
    skt_spline *spline = turn(&def);
    for (int i = 0; i <= 100; i++) {
        float height = position_at(spline, skt_spline_length(spline) * (float)i / 100).y;
        assert_true(height >= 0 && height <= def.to.y);
    }
    skt_spline_release(spline);
}

static void mistakes_are_named(void **state) {
    (void)state;
    skt_spline *spline = NULL;
    skt_error error;
    skt_vec3 points[] = {{1, 2, 3}, {1, 2, 3}, {0, NAN, 0}};
    assert_int_equal(skt_spline_through(points, 2, true, &spline, &error), SKT_INVALID);
    assert_non_null(strstr(error.message, "two different points"));
    assert_int_equal(skt_spline_through(points, 3, false, &spline, &error), SKT_INVALID);
    assert_non_null(strstr(error.message, "point 3"));

    skt_turn_def def = skt_turn_defaults();
    def.to = (skt_vec3){0, 0, -1};
    def.side = SKT_SIDE_LEFT;
    assert_int_equal(skt_spline_turn(&def, &spline, &error), SKT_UNREACHABLE);
    def.turn_radius = 0;
    assert_int_equal(skt_spline_turn(&def, &spline, &error), SKT_INVALID);
    assert_non_null(strstr(error.message, "turn_radius"));
    def.facing = (skt_vec3){0, 0, 0};
    assert_int_equal(skt_spline_turn(&def, &spline, &error), SKT_INVALID);
    assert_non_null(strstr(error.message, "facing"));
    assert_null(spline);
}

typedef struct heap {
    int allowed, live;
} heap;

static void *rationed(void *block, size_t size, void *user) {
    heap *counts = user;
    if (size == 0) {
        counts->live--;
        free(block);
        return NULL;
    }
    if (counts->allowed-- <= 0) {
        return NULL;
    }
    counts->live += !block;
    return realloc(block, size);
}

static void running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    skt_vec3 points[] = {{0, 0, 0}, {9, 0, 0}, {9, 1, 2}};
    skt_status status = SKT_NO_MEMORY;
    for (int allowed = 0; status == SKT_NO_MEMORY; allowed++) {
        heap counts = {.allowed = allowed};
        skt_spline *spline = NULL;
        skt_set_allocator(rationed, &counts);
        status = skt_spline_through(points, SKT_COUNT_OF(points), true, &spline, NULL);
        skt_spline_release(spline);
        skt_set_allocator(NULL, NULL);
        assert_int_equal(counts.live, 0);
    }
    assert_int_equal(status, SKT_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_points_make_a_line),
        cmocka_unit_test(a_closed_curve_has_no_seam),
        cmocka_unit_test(uneven_points_on_a_line_do_not_overshoot),
        cmocka_unit_test(a_curve_may_double_back),
        cmocka_unit_test(distances_agree_with_a_fine_polyline),
        cmocka_unit_test(closest_agrees_with_brute_force),
        cmocka_unit_test(controls_give_the_same_spline),
        cmocka_unit_test(turns_match_geometry_on_paper),
        cmocka_unit_test(a_turn_stops_short),
        cmocka_unit_test(random_turns_keep_their_promises),
        cmocka_unit_test(rounding_does_not_make_a_circle),
        cmocka_unit_test(a_goal_overhead_needs_no_vertical_loop),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
