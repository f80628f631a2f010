#include "nav_scene.h"

static void a_trace_stops_a_radius_from_a_wall(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 40, 10);
    add_box(&s, 30, 0, 0, 31, 1, 10);
    bake(&s, HUMAN);
    skt_place from = place_at(&s, 2, 0, 5);
    skt_walk walk = skt_nav_trace(s.mesh, from, skt_xyz(38, 7, 5));
    assert_true(walk.hit_wall);
    assert_between(walk.end.position.x, 29.5, 29.65);
    assert_between(walk.end.position.z, 4.999, 5.001);
    assert_between(walk.wall_normal.x, -1, -0.999);
    assert_false(skt_nav_trace(s.mesh, walk.end, from.position).hit_wall);
    assert_on_mesh(&s, skt_nav_slide(s.mesh, from, skt_xyz(NAN, 0, INFINITY)).end);
    assert_on_mesh(&s, skt_nav_slide(s.mesh, from, skt_xyz(1e9F, 0, -1e9F)).end);
    close_scene(&s);
}

// Each step must go its whole way along the wall at z = 1.
static skt_place slide_by(const scene *s, skt_place at, vec3s step, int count) {
    for (int i = 0; i < count; i++) {
        vec3s to = glms_vec3_add(at.position, step);
        at = skt_nav_slide(s->mesh, at, to).end;
        assert_between(at.position.x - to.x, -1e-4, 1e-4);
        assert_between(at.position.z, 1.35, 1.5);
    }
    return at;
}

static void a_slide_along_a_wall_never_sticks(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 60, 10);
    add_box(&s, 0, 0, 0, 60, 1, 1);
    for (int i = 1; i < 20; i++) {
        add_box(&s, 3 * (float)i, 0, 3, 3 * (float)i + 0.5F, 1, 4); // to cut the floor up
    }
    bake(&s, HUMAN);
    const float pushes[] = {0, 1e-5F, 2e-4F, 0.05F, 3};
    const float strides[] = {0.001F, 0.1F, 7};
    for (size_t i = 0; i < SKT_COUNT_OF(pushes) * SKT_COUNT_OF(strides); i++) {
        float stride = strides[i % SKT_COUNT_OF(strides)];
        float push = pushes[i / SKT_COUNT_OF(strides)];
        skt_place at = skt_nav_trace(s.mesh, place_at(&s, 2, 0, 2), skt_xyz(2, 0, 0)).end;
        at = slide_by(&s, at, skt_xyz(stride, 0, -push), (int)(50 / stride));
        slide_by(&s, at, skt_xyz(-stride, 0, -push), (int)(50 / stride));
    }
    close_scene(&s);
}

static void walks_stay_on_the_mesh(void **state) {
    (void)state;
    scene s = open_scene();
    scatter_boxes(&s, 40, 70);
    bake(&s, HUMAN);
    check_random_walks(&s, 3000);
    check_random_routes(&s, 300);
    close_scene(&s);
}

// The probes are close together, since a line may cut only the very tip of a corner. The last is
// at its end, since it may also part from a wall very slowly.
static bool leaves_mesh(const scene *s, vec3s from, vec3s rest) {
    for (int i = 0; i <= 24; i++) {
        skt_place found;
        float distance = i < 24 ? 1e-4F * powf(1.25F, (float)i) : glms_vec3_norm(rest);
        vec3s probe = skt_along(from, glms_vec3_normalize(rest), glm_min(distance, 0.5F));
        if (!skt_nav_nearest(s->mesh, probe, 0, &found) ||
            skt_flat_distance(found.position, probe) > 1e-5F) {
            return true;
        }
    }
    return false;
}

static void a_trace_meets_only_real_walls(void **state) {
    (void)state;
    scene s = open_scene();
    scatter_boxes(&s, 40, 70);
    bake(&s, HUMAN);
    int hits = 0;
    skt_place at = anywhere(&s);
    for (int i = 0; i < 100000; i++) {
        at = i % 20 ? at : anywhere(&s);
        vec3s to = pick_target(&s, at);
        skt_walk walk = skt_nav_trace(s.mesh, at, to);
        vec3s rest = skt_flat_offset(walk.end.position, to);
        at = walk.end;
        if (walk.hit_wall && skt_flat_dot(rest, walk.wall_normal) < -0.05F * glms_vec3_norm(rest)) {
            assert_true(leaves_mesh(&s, at.position, rest));
            hits++;
        }
    }
    assert_true(hits > 5000);
    close_scene(&s);
}

static void ground_is_the_real_surface(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, -10, 0, 0, 10);
    add_box(&s, -6, 0, 4, -5.9F, 0.02F, 4.1F); // far smaller than a voxel
    add_ramp(&s, 0, 0, 0, 10, 5, 10);
    add_ramp(&s, 10.01F, 5, 0, 20, 5, 10); // after a crack
    add_ramp(&s, 10, -2, 0, 20, -2, 10);
    bake(&s, HUMAN);
    assert_true(place_at(&s, -5.95F, 0.02F, 4.05F).position.y == 0.02F);
    for (int i = 1; i < 100; i++) {
        float x = 0.1F * (float)i;
        skt_place place = place_at(&s, x, x / 2, 5);
        place.position.y = 99;
        vec3s normal = skt_nav_ground(s.mesh, &place);
        assert_between(place.position.y - x / 2, -1e-4, 1e-4);
        assert_between(glms_vec3_distance(normal, glms_vec3_normalize(skt_xyz(-1, 2, 0))), 0, 1e-4);
    }
    skt_place crack = skt_nav_trace(s.mesh, place_at(&s, 12, 5, 5), skt_xyz(10.005F, 5, 5)).end;
    assert_true(skt_nav_ground(s.mesh, &crack).y == 1);
    assert_between(crack.position.y, 4.999, 5.001);
    close_scene(&s);
}

static void nearest_picks_the_storey_and_keeps_to_its_reach(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 20, 20);
    add_ramp(&s, 0, 3, 0, 20, 3, 20);
    bake(&s, HUMAN);
    skt_place place;
    assert_true(skt_nav_nearest(s.mesh, skt_xyz(5, 1.49F, 6), 2, &place));
    assert_true(glms_vec3_eqv(place.position, skt_xyz(5, 0, 6)));
    assert_true(skt_nav_nearest(s.mesh, skt_xyz(5, 1.51F, 6), 2, &place));
    assert_true(glms_vec3_eqv(place.position, skt_xyz(5, 3, 6)));
    assert_false(skt_nav_nearest(s.mesh, skt_xyz(5, 1.5F, 6), 1.4F, &place));
    assert_false(skt_nav_nearest(s.mesh, skt_xyz(-3, 0, 6), 3, &place));
    assert_false(skt_nav_nearest(s.mesh, skt_xyz(NAN, 0, 6), 3, &place));
    assert_true(skt_nav_nearest(s.mesh, skt_xyz(-900, -90, 6), INFINITY, &place));
    assert_between(glms_vec3_distance(place.position, skt_xyz(0.4F, 0, 6)), 0, 0.3);
    assert_true(skt_nav_nearest(s.mesh, skt_xyz(1e9F, 1e9F, -1e9F), INFINITY, &place));
    close_scene(&s);
}

typedef struct closest {
    vec3s point;
    float distance;
} closest;

static void measure_flat_poly(const vec3s *corners, const bool *walls, uint32_t count,
                              skt_poly_traits traits, void *user) {
    (void)walls;
    (void)traits;
    closest *best = user;
    bool inside = true;
    for (uint32_t i = 0; i < count; i++) {
        vec3s next = corners[(i + 1) % count];
        vec3s on_edge = skt_closest_on_segment(corners[i], next, best->point);
        best->distance = fminf(best->distance, glms_vec3_distance(on_edge, best->point));
        inside &= skt_leftness(corners[i], next, best->point) >= 0;
    }
    if (inside) {
        best->distance = fminf(best->distance, fabsf(best->point.y - corners[0].y));
    }
}

static void nearest_agrees_with_brute_force(void **state) {
    (void)state;
    scene s = open_scene();
    scatter_boxes(&s, 40, 70);
    bake(&s, HUMAN);
    for (int i = 0; i < 1000; i++) {
        closest best = {.distance = INFINITY};
        best.point.x = skt_random_between(&s.random, -10, 50);
        best.point.y = skt_random_between(&s.random, -2, 3);
        best.point.z = skt_random_between(&s.random, -10, 50);
        skt_navmesh_each_poly(s.mesh, measure_flat_poly, &best);
        skt_place place;
        assert_true(skt_nav_nearest(s.mesh, best.point, INFINITY, &place));
        assert_on_mesh(&s, place);
        assert_between(glms_vec3_distance(place.position, best.point) - best.distance, -1e-4, 1e-4);
    }
    close_scene(&s);
}

static void random_places_are_even_over_all_floor(void **state) {
    (void)state;
    enum {
        DRAWS = 40000
    };
    scene s = open_scene();
    add_floor(&s, 0, 0, 31, 11);
    add_floor(&s, 80, 0, 91, 11);
    bake(&s, HUMAN);
    int counts[4] = {0};
    for (int i = 0; i < DRAWS; i++) {
        skt_place place = anywhere(&s);
        assert_on_mesh(&s, place);
        counts[place.position.x > 40 ? 3 : (int)glm_clamp((place.position.x - 0.5F) / 10, 0, 2)]++;
    }
    for (int i = 0; i < 4; i++) {
        assert_between(counts[i], 0.24 * DRAWS, 0.26 * DRAWS);
    }
    close_scene(&s);
}

static void random_places_nearby_are_even_and_reachable(void **state) {
    (void)state;
    enum {
        DRAWS = 16000
    };
    scene s = open_scene();
    add_floor(&s, 0, 0, 40, 40);
    add_ramp(&s, 0, 2, 0, 40, 2, 40);
    bake(&s, HUMAN);
    skt_place centre = place_at(&s, 24.9F, 0, 14);
    const float radii[] = {0.05F, 3, 13};
    for (size_t i = 0; i < SKT_COUNT_OF(radii); i++) {
        int counts[8] = {0}; // each quarter of the disc, in two rings of equal area
        for (int k = 0; k < DRAWS; k++) {
            skt_place place = somewhere_near(&s, centre, radii[i]);
            vec3s offset = glms_vec3_sub(place.position, centre.position);
            float share = glms_vec3_norm(offset) / radii[i];
            assert_on_mesh(&s, place);
            assert_true(share <= 1 && offset.y == 0);
            counts[(offset.x > 0) + 2 * (offset.z > 0) + 4 * (share * share > 0.5F)]++;
        }
        for (int k = 0; k < 8; k++) {
            assert_between(counts[k], 0.115 * DRAWS, 0.135 * DRAWS);
        }
    }
    assert_true(glms_vec3_eqv(somewhere_near(&s, centre, 0).position, centre.position));
    close_scene(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_stops_a_radius_from_a_wall),
        cmocka_unit_test(a_slide_along_a_wall_never_sticks),
        cmocka_unit_test(walks_stay_on_the_mesh),
        cmocka_unit_test(a_trace_meets_only_real_walls),
        cmocka_unit_test(ground_is_the_real_surface),
        cmocka_unit_test(nearest_picks_the_storey_and_keeps_to_its_reach),
        cmocka_unit_test(nearest_agrees_with_brute_force),
        cmocka_unit_test(random_places_are_even_over_all_floor),
        cmocka_unit_test(random_places_nearby_are_even_and_reachable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
