#include <stdlib.h>

#include "nav_scene.h"

static void a_sheet_is_floor_at_its_exact_height(void **state) {
    (void)state;
    const float heights[] = {0, -3.3F, 0.05F, 117.25F};
    for (size_t i = 0; i < SKT_COUNT_OF(heights); i++) {
        scene s = open_scene();
        add_ramp(&s, -20, heights[i], -20, 20, heights[i], 20);
        bake(&s, HUMAN);
        assert_int_equal(skt_navmesh_counts(s.mesh).islands, 1);
        for (int k = 0; k < 100; k++) {
            assert_true(anywhere(&s).position.y == heights[i]);
        }
        assert_int_equal(skt_navmesh_diagnose(s.geometry, s.mesh, NULL), SKT_OK);
        close_scene(&s);
    }
}

static void a_small_platform_is_floor(void **state) {
    (void)state;
    for (int large = 0; large < 2; large++) {
        scene s = open_scene();
        add_box(&s, 0.03F, 4, 0.07F, 2.03F, 5, 2.07F);
        if (large) {
            add_floor(&s, -90, -90, 90, 90);
        }
        bake(&s, HUMAN);
        assert_true(s.mesh->grid.voxels.cell == (large ? 0.2F : 0.1F));
        place_at(&s, 1, 5, 1);
        close_scene(&s);
    }
}

static bool passes_doorway(float width, float angle, float shift) {
    scene s = open_scene();
    vec3s along = skt_xyz(cosf(angle), 0, sinf(angle));
    vec3s door = skt_xyz(shift, 0, shift * 0.7F);
    add_floor(&s, -4, -4, 4, 4);
    for (int side = -1; side <= 1; side += 2) {
        vec3s post = skt_along(door, along, (float)side * width / 2);
        add_fence(&s, post, skt_along(door, along, (float)side * 8));
        add_fence(&s, post, glms_vec3_add(post, skt_xyz(-along.z, 0, along.x)));
    }
    bake(&s, HUMAN);
    skt_place from = place_at(&s, -3 * along.z, 0, 3 * along.x);
    skt_place to = place_at(&s, 3 * along.z, 0, -3 * along.x);
    bool passes = skt_nav_reachable(s.mesh, from.poly, to.poly);
    close_scene(&s);
    return passes;
}

static void doorways_pass_a_body_that_fits_and_no_other(void **state) {
    (void)state;
    for (int degrees = 0; degrees <= 90; degrees += 9) {
        for (int i = 0; i < 5; i++) {
            float angle = glm_rad((float)degrees);
            if (!passes_doorway(1, angle, 0.021F * (float)i) ||
                passes_doorway(0.78F, angle, 0.021F * (float)i)) {
                fail_msg("wrong at %d degrees, shift %d", degrees, i);
            }
        }
    }
}

typedef struct clipping {
    const scene *scene;
    int samples;
} clipping;

static void measure_clipping(const vec3s *corners, const bool *walls, uint32_t count,
                             skt_poly_traits traits, void *user) {
    (void)traits;
    clipping *found = user;
    const scene *s = found->scene;
    for (uint32_t i = 0; i < count; i++) {
        for (int k = 0; k < 8 && walls[i] && corners[i].y == 0; k++) {
            vec3s point = glms_vec3_lerp(corners[i], corners[(i + 1) % count], (float)k / 8);
            skt_bvh_hit contact = {.distance = HUMAN.radius};
            skt_bvh_closest(s->geometry->bvh, skt_along(point, SKT_UP, 0.8F), HUMAN.radius,
                            SKT_ALL_LAYERS, &contact);
            assert_between(HUMAN.radius - contact.distance, 0, 0.01);
            found->samples++;
        }
    }
}

static void bodies_clip_walls_by_under_a_centimetre(void **state) {
    (void)state;
    const float sides[] = {40, 170};
    for (size_t i = 0; i < SKT_COUNT_OF(sides); i++) {
        scene s = open_scene();
        scatter_boxes(&s, sides[i], (int)(sides[i] * sides[i] / 40));
        for (int k = 0; k < (int)sides[i]; k++) {
            vec3s a = SKT_ZERO;
            a.x = skt_random_between(&s.random, 0, sides[i]);
            a.z = skt_random_between(&s.random, 0, sides[i]);
            add_fence(&s, a, skt_along(a, skt_xyz(cosf((float)k), 0, sinf((float)k)), 4));
        }
        bake(&s, HUMAN);
        clipping found = {&s, 0};
        skt_navmesh_each_poly(s.mesh, measure_clipping, &found);
        assert_true(found.samples > 1000);
        close_scene(&s);
    }
}

static bool climbs(skt_nav_size size, float rise, float run) {
    scene s = open_scene();
    add_floor(&s, -4, 0, 0, 4);
    add_ramp(&s, 0, 0, 0, run, rise, 4);
    add_ramp(&s, run, rise, 0, run + 4, rise, 4);
    bake(&s, size);
    bool joined =
        skt_nav_reachable(s.mesh, place_at(&s, -2, 0, 2).poly, place_at(&s, run + 2, rise, 2).poly);
    close_scene(&s);
    return joined;
}

static void climb_and_slope_are_kept_to(void **state) {
    (void)state;
    assert_true(climbs(HUMAN, 0.4F, 0));
    assert_false(climbs(HUMAN, 0.47F, 0));
    assert_true(climbs(HUMAN, 4, 4));
    assert_false(climbs(HUMAN, 4.2F, 4));

    skt_nav_size wheeled = {0.4F, 1.8F, 0, 30};
    assert_true(climbs(wheeled, 2, 4));
    assert_false(climbs(wheeled, 0.2F, 0));
}

static void a_low_roof_stops_a_tall_body(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 12, 4);
    add_box(&s, 5, 1.5F, -1, 7, 3, 5);
    bake(&s, HUMAN);
    assert_false(
        skt_nav_reachable(s.mesh, place_at(&s, 2, 0, 2).poly, place_at(&s, 10, 0, 2).poly));
    bake(&s, (skt_nav_size){0.4F, 1.4F, 0.4F, 45});
    assert_true(skt_nav_reachable(s.mesh, place_at(&s, 2, 0, 2).poly, place_at(&s, 10, 0, 2).poly));
    close_scene(&s);
}

static void sizes_round_up_into_classes(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 6, 6);
    bake(&s, HUMAN);
    const skt_navmesh *human = s.mesh;
    assert_memory_equal(&human->size, &HUMAN, sizeof HUMAN);
    bake(&s, (skt_nav_size){0.36F, 1.75F, 0.4004F, 45.01F});
    assert_ptr_equal(s.mesh, human);
    bake(&s, (skt_nav_size){0.41F, 1.8F, 0.4F, 45});
    assert_true(s.mesh->size.radius == 0.45F);

    for (int i = 0; i < 30; i++) {
        bake(&s, (skt_nav_size){0.5F, 2 + (float)i, 0.4F, 45});
    }
    bake(&s, (skt_nav_size){0.1F, 1, 0.5F, 50});
    assert_ptr_equal(s.mesh, human);
    assert_int_equal(try_bake(&s, (skt_nav_size){0.6F, 1, 0.4F, 45}), SKT_LIMIT);
    assert_message(&s, "at most 32 sizes");
    assert_int_equal(try_bake(&s, (skt_nav_size){NAN, 1, 0.4F, 45}), SKT_INVALID);
    assert_message(&s, "radius");
    close_scene(&s);
}

static void odd_bodies_bake(void **state) {
    (void)state;
    const skt_nav_size sizes[] = {
        {0.05F, 0.05F, 0.4F, 45}, {3, 0.2F, 0.1F, 60}, {0.1F, 12, 0, 0},
        {0.4F, 1.8F, 9, 90},      {4, 0.002F, 0, 89},
    };
    scene s = open_scene();
    add_floor(&s, 0, 0, 20, 20);
    for (size_t i = 0; i < SKT_COUNT_OF(sizes); i++) {
        bake(&s, sizes[i]);
        assert_int_equal(skt_navmesh_counts(s.mesh).islands, 1);
        assert_true(place_at(&s, 10, 0, 10).position.y == 0);
    }
    close_scene(&s);
}

static skt_status bake_with_stray(scene *s, float x, float y, float z) {
    scatter_boxes(s, 20, 5);
    add_ramp(s, x, y, z, x + 3, y, z + 3);
    return try_bake(s, HUMAN);
}

static void strays_are_baked_or_pointed_out(void **state) {
    (void)state;
    scene below = open_scene();
    assert_int_equal(bake_with_stray(&below, 5, -2000, 5), SKT_LIMIT);
    assert_message(&below, "(6, -2000, 7) lies 2001 m below");
    close_scene(&below);

    scene far = open_scene();
    assert_int_equal(bake_with_stray(&far, 50000, 0, 5), SKT_LIMIT);
    assert_message(&far, "stray triangle at (5000");
    close_scene(&far);

    scene aside = open_scene();
    assert_int_equal(bake_with_stray(&aside, 2000, -2000, 2000), SKT_OK);
    assert_true(aside.mesh->grid.voxels.cell == 0.1F);
    place_at(&aside, 2001.5F, -2000, 2001.5F);
    check_random_routes(&aside, 20);
    close_scene(&aside);
}

static void too_large_a_level_is_refused(void **state) {
    (void)state;
    scene wide = open_scene();
    add_floor(&wide, 0, 0, 5000, 5000);
    assert_int_equal(try_bake(&wide, HUMAN), SKT_LIMIT);
    assert_message(&wide, "centimetres");
    close_scene(&wide);

    scene tall = open_scene();
    for (int i = 0; i < 80; i++) {
        add_ramp(&tall, 0, 3 * (float)i, 0, 4, 3 * (float)i, 4);
    }
    assert_int_equal(try_bake(&tall, HUMAN), SKT_LIMIT);
    assert_message(&tall, "too many storeys");
    close_scene(&tall);
}

static void assert_diagnosis(scene *s, skt_nav_size size, const char *part) {
    bake(s, size);
    assert_int_equal(skt_navmesh_diagnose(s->geometry, s->mesh, &s->error), SKT_OFF_MESH);
    assert_message(s, part);
    close_scene(s);
}

static void an_empty_level_has_no_places(void **state) {
    (void)state;
    scene s = open_scene();
    skt_place place;
    bake(&s, HUMAN);
    assert_int_equal(skt_navmesh_counts(s.mesh).polygons, 0);
    assert_false(skt_nav_nearest(s.mesh, SKT_ZERO, INFINITY, &place));
    assert_false(skt_navmesh_has_poly(s.mesh, 0));
    assert_int_equal(skt_nav_random(s.mesh, &s.random, &place), SKT_OFF_MESH);
    assert_diagnosis(&s, HUMAN, "empty");
}

static void mistakes_in_a_level_are_named(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 20, 0, 0, 20);
    assert_diagnosis(&s, HUMAN, "winding");

    s = open_scene();
    add_box(&s, 0, 0, -0.5F, 20, 20, 0);
    add_box(&s, 5, 5, 0, 7, 7, 3);
    assert_diagnosis(&s, HUMAN, "up = \"z\"");

    s = open_scene();
    add_floor(&s, 0, 0, 0.3F, 0.2F);
    assert_diagnosis(&s, HUMAN, "units_per_metre");

    s = open_scene();
    add_floor(&s, 0, 0, 300, 300);
    add_box(&s, 100, 0, 100, 150, 200, 150);
    assert_diagnosis(&s, (skt_nav_size){2, 1.8F, 0.4F, 45}, "centimetres");
}

typedef struct ration {
    long left, live;
} ration;

static void *rationed(void *block, size_t size, void *user) {
    ration *memory = user;
    if (size == 0) {
        memory->live--;
        free(block);
        return NULL;
    }
    if (memory->left-- == 0) {
        return NULL;
    }
    memory->live += block == NULL;
    return realloc(block, size);
}

static skt_status bake_and_search(scene *s) {
    skt_status status = try_bake(s, (skt_nav_size){0.2F, 1.8F, 0.4F, 45, 0, {.drop = 2}});
    if (status == SKT_OK) {
        status = try_bake(s, (skt_nav_size){0.2F, 1.8F, 0.4F, 45, 0, {.height = 1}});
    }
    if (status != SKT_OK) {
        return status;
    }
    skt_place from = place_at(s, 1, 0, 1.5F);
    skt_place to;
    skt_route route;
    status = skt_nav_route(s->search, s->mesh, from, place_at(s, 7, 0, 1.5F), &route);
    return status == SKT_OK ? skt_nav_random_near(s->search, s->mesh, &s->random, from, 0.5F, &to)
                            : status;
}

static void running_out_of_memory_is_reported_without_a_leak(void **state) {
    (void)state;
    ration memory = {0};
    skt_set_allocator(rationed, &memory);
    for (long allowed = 0; memory.left <= 0; allowed++) {
        memory.left = -1;
        scene s = open_scene();
        add_floor(&s, 0, 0, 8, 3);
        add_box(&s, 3, 0, 1, 4, 1, 2);
        assert_int_equal(skt_level_freeze(s.level, &s.geometry, NULL), SKT_OK);
        memory.left = allowed;
        skt_status status = bake_and_search(&s);
        assert_int_equal(status, memory.left < 0 ? SKT_NO_MEMORY : SKT_OK);
        close_scene(&s);
        assert_int_equal(memory.live, 0);
    }
    skt_set_allocator(NULL, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_is_floor_at_its_exact_height),
        cmocka_unit_test(a_small_platform_is_floor),
        cmocka_unit_test(doorways_pass_a_body_that_fits_and_no_other),
        cmocka_unit_test(bodies_clip_walls_by_under_a_centimetre),
        cmocka_unit_test(climb_and_slope_are_kept_to),
        cmocka_unit_test(a_low_roof_stops_a_tall_body),
        cmocka_unit_test(sizes_round_up_into_classes),
        cmocka_unit_test(odd_bodies_bake),
        cmocka_unit_test(strays_are_baked_or_pointed_out),
        cmocka_unit_test(too_large_a_level_is_refused),
        cmocka_unit_test(an_empty_level_has_no_places),
        cmocka_unit_test(mistakes_in_a_level_are_named),
        cmocka_unit_test(running_out_of_memory_is_reported_without_a_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
