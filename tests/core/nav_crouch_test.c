// Floor with room only to crouch.
#include "nav_scene.h"

static const skt_nav_size CROUCHER = {
    .radius = 0.4F, .height = 1.8F, .climb = 0.4F, .slope = 45, .crouch = 1};

static bool is_low(const scene *s, float x, float y, float z) {
    return skt_nav_is_low(s->mesh, place_at(s, x, y, z).poly);
}

static bool passes_under(float beam, skt_nav_size size) {
    scene s = open_scene();
    add_floor(&s, 0, 0, 20, 4);
    add_box(&s, 9, beam, -1, 11, 4, 5);
    bake(&s, size);
    bool passes =
        skt_nav_reachable(s.mesh, place_at(&s, 2, 0, 2).poly, place_at(&s, 18, 0, 2).poly);
    if (passes) {
        assert_int_equal(is_low(&s, 10, 0, 2), beam < size.height);
        assert_false(is_low(&s, 8.2F, 0, 2) || is_low(&s, 11.8F, 0, 2));
    }
    close_scene(&s);
    return passes;
}

static void a_beam_is_passed_by_those_who_fit_under_it(void **state) {
    (void)state;
    assert_false(passes_under(1.3F, HUMAN));
    assert_true(passes_under(1.3F, CROUCHER));
    assert_true(passes_under(1.12F, CROUCHER));
    assert_false(passes_under(0.95F, CROUCHER));
    assert_true(passes_under(1.75F, CROUCHER));
    assert_true(passes_under(1.95F, CROUCHER));
}

typedef struct beam {
    vec3s a, b;
} beam;

// Beams are upright sheets, the thinnest that they can be, at all angles and across tile borders.
static void a_standing_body_never_touches_a_beam(void **state) {
    (void)state;
    scene s = open_scene();
    beam beams[30];
    add_floor(&s, 0, 0, 30, 30);
    for (beam *b = beams; b < beams + SKT_COUNT_OF(beams); b++) {
        b->a.x = skt_random_between(&s.random, 0, 30);
        b->a.y = skt_random_between(&s.random, 1.2F, 1.75F);
        b->a.z = skt_random_between(&s.random, 0, 30);
        float angle = skt_random_between(&s.random, 0, 2 * GLM_PIf);
        b->b = skt_along(b->a, skt_xyz(cosf(angle), 0, sinf(angle)), 4);
        add_quad(&s, (skt_vec3){b->a.x, b->a.y, b->a.z}, (skt_vec3){b->b.x, b->b.y, b->b.z},
                 (skt_vec3){b->b.x, 3, b->b.z}, (skt_vec3){b->a.x, 3, b->a.z});
    }
    bake(&s, CROUCHER);
    assert_int_equal(skt_navmesh_counts(s.mesh).islands, 1);
    assert_between(s.mesh->area, 28.8 * 28.8, 29.3 * 29.3);

    for (int i = 0; i < 100000; i++) {
        skt_place place = anywhere(&s);
        skt_vec3 out = skt_point_out(&s.geometry->frame, place.position);
        vec3s point = skt_xyz(out.x, out.y, out.z);
        float nearest = INFINITY;
        for (const beam *b = beams; b < beams + SKT_COUNT_OF(beams); b++) {
            vec3s closest = skt_closest_on_segment(b->a, b->b, point);
            nearest = glm_min(nearest, skt_flat_distance(closest, point));
        }
        if (skt_nav_is_low(s.mesh, place.poly)) {
            assert_between(nearest, 0, 1);
        } else {
            assert_between(nearest, CROUCHER.radius, INFINITY);
        }
    }
    check_random_walks(&s, 50);
    close_scene(&s);
}

static void a_crawlway_leaves_the_floor_above_it_and_beyond_its_wall_alone(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 10, 10);
    add_ramp(&s, 0, 1.2F, 0, 10, 1.2F, 5);
    add_fence(&s, skt_xyz(0, 0, 5), skt_xyz(10, 0, 5));
    bake(&s, CROUCHER);
    assert_true(is_low(&s, 5, 0, 2));
    assert_false(is_low(&s, 5, 1.2F, 2));
    assert_false(is_low(&s, 5, 0, 5.55F));
    assert_false(skt_nav_straight(s.mesh, place_at(&s, 2, 0, 2), place_at(&s, 8, 1.2F, 2)));
    close_scene(&s);
}

// The roof is lower than half of the standing height, where a ray for the ground would start.
static void feet_find_the_ground_in_a_sloping_vent(void **state) {
    (void)state;
    scene s = open_scene();
    add_ramp(&s, 0, 0, 0, 20, 2, 3);
    add_ramp(&s, 0, 0.8F, 0, 20, 2.8F, 3);
    skt_nav_size crawler = CROUCHER;
    crawler.crouch = 0.6F;
    bake(&s, crawler);
    skt_place at = place_at(&s, 1, 0.1F, 1.5F);
    for (int x = 2; x < 20; x++) {
        vec3s next = skt_point_in(&s.geometry->frame, (skt_vec3){(float)x, (float)x / 10, 1.5F});
        at = skt_nav_slide(s.mesh, at, next).end;
        skt_nav_ground(s.mesh, &at);
        assert_between(glms_vec3_distance(at.position, next), 0, 0.001);
        assert_true(skt_nav_is_low(s.mesh, at.poly));
    }
    close_scene(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beam_is_passed_by_those_who_fit_under_it),
        cmocka_unit_test(a_standing_body_never_touches_a_beam),
        cmocka_unit_test(a_crawlway_leaves_the_floor_above_it_and_beyond_its_wall_alone),
        cmocka_unit_test(feet_find_the_ground_in_a_sloping_vent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
