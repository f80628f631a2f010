#include <stdio.h>

#include "base/error.h"
#include "geometry_support.h"

static const skt_vec3 ZERO = {0, 0, 0};
static const skt_vec3 ONE = {1, 1, 1};
static const uint32_t FIRST_THREE[] = {0, 1, 2};

#define assert_refused(call, expected, cause)                                                      \
    do {                                                                                           \
        skt_error error = {0};                                                                     \
        assert_int_equal(call, expected);                                                          \
        assert_contains(error.message, cause);                                                     \
    } while (0)

// By the divergence theorem: right only for a closed surface that faces outwards.
static double volume_of(const skt_geometry *geometry) {
    double volume = 0;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        const vec3s *corners = geometry->triangles[i].corners;
        volume += glms_vec3_dot(corners[0], glms_vec3_cross(corners[1], corners[2])) / 6.0;
    }
    return volume;
}

static void a_box_is_closed_and_faces_outwards_in_any_frame(void **state) {
    (void)state;
    for (skt_axis up = SKT_Y_UP; up <= SKT_Z_UP; up++) {
        skt_level *level = new_level(up, 2);
        add_box(level, (skt_vec3){2, 4, 6}, (skt_vec3){6, 10, 16}, NULL);
        assert_int_equal(skt_level_triangle_count(level), 12);
        assert_near(volume_of(freeze(level)), 2 * 3 * 5, 1e-4);
        skt_level_release(level);
    }
}

static void a_flat_box_is_a_sheet_with_two_fronts(void **state) {
    (void)state;
    skt_level *level = new_level(SKT_Y_UP, 1);
    add_box(level, ZERO, (skt_vec3){4, 0, 4}, NULL);
    assert_int_equal(skt_level_triangle_count(level), 4);
    for (int side = -1; side <= 1; side += 2) {
        skt_bvh_hit contact;
        assert_true(skt_bvh_closest(freeze(level)->bvh, skt_xyz(1, side, 2), 2, 1, &contact));
        assert_false(contact.back_face);
    }
    skt_level_release(level);
}

static void game_space_is_given_back_before_and_after_the_freeze(void **state) {
    (void)state;
    skt_level *level = new_level(SKT_Z_UP, 16);
    skt_vec3 min;
    skt_vec3 max;
    skt_level_bounds(level, &min, &max);
    assert_xyz(max, 0, 0, 0, 0);
    const skt_vec3 given[] = {{160016, 32, 48}, {160064, 32, 48}, {160016, 96, 64}};
    add_triangle(level, given, "glass");
    for (int pass = 0; pass < 2; pass++) {
        skt_vec3 corners[3];
        unsigned layer;
        assert_true(skt_level_get_triangle(level, 0, corners, &layer));
        assert_memory_equal(corners, given, sizeof given);
        assert_string_equal(skt_level_layer_name(level, layer), "glass");
        assert_false(skt_level_get_triangle(level, 1, corners, &layer));
        skt_level_bounds(level, &min, &max);
        assert_xyz(min, 160016, 32, 48, 0);
        assert_xyz(max, 160064, 96, 64, 0);
        freeze(level);
    }
    // The origin is the multiple of 64 m nearest to 10,002.5 m, which is 9,984 m.
    assert_xyz(freeze(level)->bounds.min, 17, 3, -6, 0);
    assert_xyz(freeze(level)->bounds.max, 20, 4, -2, 0);
    skt_level_release(level);
}

static skt_vec3 origin_with_stray(float x) {
    skt_level *level = new_level(SKT_Y_UP, 1);
    add_box(level, (skt_vec3){x, 0, -x}, (skt_vec3){x + 20, 1, 20 - x}, NULL);
    add_triangle(level, (skt_vec3[]){{9e4F, -2e4F, 0}, {9e4F, -2e4F, 1}, {9e4F, -2e4F - 1, 0}},
                 NULL);
    skt_vec3 origin = freeze(level)->frame.origin;
    skt_level_release(level);
    return origin;
}

static void the_origin_follows_the_bulk_of_a_far_level(void **state) {
    (void)state;
    assert_xyz(origin_with_stray(900), 0, 0, 0, 0);
    assert_xyz(origin_with_stray(10000), 10010, 0, -9990, 64);
}

static void triangles_with_no_area_are_left_out(void **state) {
    (void)state;
    skt_level *level = new_level(SKT_Y_UP, 1);
    add_triangle(level, (skt_vec3[]){ZERO, ONE, ONE}, NULL);
    add_triangle(level, (skt_vec3[]){ZERO, ONE, {3, 3, 3}}, NULL);
    assert_int_equal(freeze(level)->triangle_count, 0);
    assert_xyz(freeze(level)->bounds.max, 0, 0, 0, 0);
    skt_level_release(level);
}

static void layers_are_numbered_as_met_up_to_the_limit(void **state) {
    (void)state;
    skt_level *level = new_level(SKT_Y_UP, 1);
    add_box(level, ZERO, ONE, "default");
    for (unsigned i = 1; i < SKT_MAX_LAYERS; i++) {
        char name[32];
        snprintf(name, sizeof name, "Fenêtre %%s %u", i);
        assert_null(skt_level_layer_name(level, i));
        add_box(level, ZERO, ONE, name);
        add_box(level, ZERO, ONE, name);
        assert_string_equal(skt_level_layer_name(level, i), name);
    }
    assert_refused(skt_level_add_box(level, ZERO, ONE, "more", &error), SKT_LIMIT, "32 layers");
    assert_int_equal(skt_level_triangle_count(level), 63 * 12);
    skt_level_release(level);
}

static void a_bad_addition_names_its_cause_and_changes_nothing(void **state) {
    (void)state;
    skt_level *level = new_level(SKT_Y_UP, 1);
    const skt_vec3 points[] = {ZERO, ONE, {1, 0, 0}, {NAN, 0, 0}, {0, 2e6F, 0}};
    const uint32_t with_nan[] = {0, 1, 2, 0, 1, 3};
    const uint32_t with_far[] = {0, 1, 2, 0, 1, 4};
    assert_refused(skt_level_add_box(level, ONE, (skt_vec3){2, 0, 2}, "a", &error), SKT_INVALID,
                   "in y 1 is above 0");
    assert_refused(skt_level_add_box(level, ZERO, points[2], "a", &error), SKT_INVALID, "no area");
    assert_refused(skt_level_add_box(level, ZERO, points[3], "a", &error), SKT_INVALID,
                   "max must be finite");
    assert_refused(skt_level_add_mesh(level, points, 5, with_nan, 6, "a", &error), SKT_INVALID,
                   "finite");
    assert_refused(skt_level_add_mesh(level, points, 5, with_far, 6, "a", &error), SKT_LIMIT,
                   "1000 km");
    assert_refused(skt_level_add_mesh(level, points, 4, with_far, 6, "a", &error), SKT_INVALID,
                   "index 4");
    assert_refused(skt_level_add_mesh(level, points, 5, with_far, 4, "a", &error), SKT_INVALID,
                   "threes");
    assert_refused(skt_level_add_mesh(level, NULL, 3, FIRST_THREE, 3, "a", &error), SKT_INVALID,
                   "NULL");
    assert_refused(skt_level_add_box(NULL, ZERO, ONE, "a", &error), SKT_INVALID, "NULL");

    size_t too_many = 3 * ((size_t)SKT_MAX_TRIANGLES + 1);
    uint32_t *zeros = calloc(too_many, sizeof *zeros);
    skt_status status = skt_level_add_mesh(level, points, 1, zeros, too_many, "a", NULL);
    free(zeros);
    assert_int_equal(status, SKT_LIMIT);

    freeze(level);
    assert_refused(skt_level_add_box(level, ZERO, ONE, "a", &error), SKT_BUSY,
                   "before making the world");
    assert_int_equal(skt_level_triangle_count(level), 0);
    assert_null(skt_level_layer_name(level, 1));
    skt_level_release(level);
}

static void a_bad_definition_is_refused(void **state) {
    (void)state;
    skt_level *level;
    const float units[] = {0, -1, NAN, INFINITY, 1e-30F};
    for (size_t i = 0; i < SKT_COUNT_OF(units); i++) {
        skt_level_def def = {SKT_Y_UP, units[i]};
        assert_refused(skt_level_create(&def, &level, &error), SKT_INVALID, "units_per_metre");
    }
    skt_level_def def = {SKT_Y_DOWN + 1, 1};
    assert_refused(skt_level_create(&def, &level, &error), SKT_INVALID, "up must be");
}

static void count_destruction(struct skt_bakes *bakes) {
    ++*(int *)bakes;
}

static void bakes_go_with_the_last_reference(void **state) {
    (void)state;
    skt_level *level = new_level(SKT_Y_UP, 1);
    skt_geometry *geometry;
    assert_int_equal(skt_level_freeze(level, &geometry, NULL), SKT_OK);
    int destructions = 0;
    geometry->bakes = (struct skt_bakes *)&destructions;
    geometry->destroy_bakes = count_destruction;
    skt_level_retain(level);
    skt_level_release(level);
    assert_int_equal(destructions, 0);
    skt_level_release(level);
    assert_int_equal(destructions, 1);
}

// Each step that fails is tried again, which works only if the failure changed nothing.
static skt_status build_a_level(void) {
    skt_level_def def = skt_level_defaults();
    skt_level *level;
    SKT_TRY(skt_level_create(&def, &level, NULL));
    skt_status outcome = SKT_OK;
    const int boxes = 20;
    for (int i = 0; i < boxes; i++) {
        skt_vec3 max = {1, 1, 1.0F + i};
        skt_status status = skt_level_add_box(level, ZERO, max, "glass", NULL);
        if (status != SKT_OK) {
            outcome = status;
            add_box(level, ZERO, max, "glass");
        }
    }
    skt_geometry *geometry;
    skt_status status = skt_level_freeze(level, &geometry, NULL);
    assert_near(volume_of(freeze(level)), boxes * (boxes + 1) / 2.0, 1e-3);
    skt_level_release(level);
    return status != SKT_OK ? status : outcome;
}

static void running_out_of_memory_leaks_and_changes_nothing(void **state) {
    (void)state;
    fail_each_allocation(build_a_level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_is_closed_and_faces_outwards_in_any_frame),
        cmocka_unit_test(a_flat_box_is_a_sheet_with_two_fronts),
        cmocka_unit_test(game_space_is_given_back_before_and_after_the_freeze),
        cmocka_unit_test(the_origin_follows_the_bulk_of_a_far_level),
        cmocka_unit_test(triangles_with_no_area_are_left_out),
        cmocka_unit_test(layers_are_numbered_as_met_up_to_the_limit),
        cmocka_unit_test(a_bad_addition_names_its_cause_and_changes_nothing),
        cmocka_unit_test(a_bad_definition_is_refused),
        cmocka_unit_test(bakes_go_with_the_last_reference),
        cmocka_unit_test(running_out_of_memory_leaks_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
