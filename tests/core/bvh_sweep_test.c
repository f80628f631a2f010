// Sphere sweeps, against cases worked on paper and a search that knows only distances.
#include "geometry_support.h"

static const vec3s EAST = {{1, 0, 0}};
static const double TOLERANCE = 2e-4;

typedef struct sweep {
    vec3s centre, direction;
    float reach;
} sweep;

static double gap_at(const skt_triangle *triangle, sweep move, double distance) {
    return distance_to_triangle(triangle, skt_along(move.centre, move.direction, (float)distance));
}

// Distance to a triangle is convex along a line: find its least, then where it falls to `radius`.
static double search_triangle(const skt_triangle *triangle, sweep move, double radius) {
    const int steps = 40;
    if (gap_at(triangle, move, move.reach / 2) > move.reach / 2 + radius) {
        return INFINITY;
    }
    double low = 0;
    double high = move.reach;
    for (int i = 0; i < steps; i++) {
        double third = (high - low) / 3;
        if (gap_at(triangle, move, low + third) <= gap_at(triangle, move, high - third)) {
            high -= third;
        } else {
            low += third;
        }
    }
    if (gap_at(triangle, move, high) > radius) {
        return INFINITY;
    }
    low = 0;
    for (int i = 0; i < steps; i++) {
        double middle = (low + high) / 2;
        *(gap_at(triangle, move, middle) > radius ? &low : &high) = middle;
    }
    return low;
}

static double search(const skt_geometry *geometry, sweep move, double radius, skt_layers layers) {
    double first = INFINITY;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        if (layers & (1U << geometry->triangles[i].layer)) {
            first = fmin(first, search_triangle(&geometry->triangles[i], move, radius));
        }
    }
    return first;
}

static void check_contact(const skt_geometry *geometry, sweep move, float radius,
                          const skt_bvh_hit *contact) {
    vec3s centre = skt_along(move.centre, move.direction, contact->distance);
    assert_xyz(skt_along(contact->position, contact->normal, radius), centre.x, centre.y, centre.z,
               TOLERANCE);
    const skt_triangle *triangle = &geometry->triangles[contact->triangle];
    assert_near(distance_to_triangle(triangle, contact->position), 0, TOLERANCE);
}

static void agrees_with_brute_force(void **state) {
    (void)state;
    const int sweeps = 3000;
    skt_level *level = new_jumble(5, 150, 8);
    const skt_geometry *geometry = freeze(level);
    skt_random random = skt_random_stream(6, 0);
    int later_hits = 0;
    for (int i = 0; i < sweeps; i++) {
        sweep move = {.centre = random_in(&random, cube(8)), .reach = 5};
        move.direction = random_direction(&random);
        float radius = skt_random_between(&random, 0.02F, 1);
        skt_layers layers = 1 + i % 7;
        skt_bvh_hit contact;
        bool hit = skt_bvh_sweep(geometry->bvh, move.centre, radius, move.direction, move.reach,
                                 layers, &contact);

        // A slightly larger sphere touches no later, and a slightly smaller one no sooner.
        double distance = hit ? contact.distance : INFINITY;
        assert_true(distance >= search(geometry, move, radius + TOLERANCE, layers));
        assert_true(distance <= search(geometry, move, radius - TOLERANCE, layers) + TOLERANCE);
        if (hit && distance > 0) {
            later_hits++;
            check_contact(geometry, move, radius, &contact);
        }
    }
    assert_in_range(later_hits, sweeps / 10, sweeps - sweeps / 10);
    skt_level_release(level);
}

static void a_capsule_touches_what_brute_force_does(void **state) {
    (void)state;
    const int capsules = 3000;
    skt_level *level = new_jumble(7, 150, 8);
    const skt_geometry *geometry = freeze(level);
    skt_random random = skt_random_stream(8, 0);
    int touching = 0;
    for (int i = 0; i < capsules; i++) {
        sweep move = {.centre = random_in(&random, cube(8)), .reach = (float)(i % 5)};
        move.direction = random_direction(&random);
        float radius = skt_random_between(&random, 0.02F, 1);
        vec3s end = skt_along(move.centre, move.direction, move.reach);
        bool touches = skt_bvh_touches(geometry->bvh, move.centre, end, radius);
        double tried = touches ? radius + TOLERANCE : radius - TOLERANCE;
        assert_int_equal(touches, search(geometry, move, tried, SKT_ALL_LAYERS) < INFINITY);
        touching += touches;
    }
    assert_in_range(touching, capsules / 10, capsules - capsules / 10);
    skt_level_release(level);
}

static skt_level *new_block(void) {
    skt_level *level = new_level(SKT_Y_UP, 1);
    add_box(level, (skt_vec3){10, -10, -10}, (skt_vec3){30, 0, 0}, NULL);
    return level;
}

static void meets_a_face_an_edge_and_a_corner(void **state) {
    (void)state;
    skt_level *level = new_block();
    const skt_bvh *bvh = freeze(level)->bvh;
    skt_bvh_hit contact;
    assert_true(skt_bvh_sweep(bvh, skt_xyz(0, -5, -5), 2, EAST, 20, 1, &contact));
    assert_near(contact.distance, 8, 1e-5);
    assert_xyz(contact.normal, -1, 0, 0, 1e-5);
    assert_false(skt_bvh_sweep(bvh, skt_xyz(0, -5, -5), 2, EAST, 7.99F, 1, &contact));

    // 3, 4, 5
    assert_true(skt_bvh_sweep(bvh, skt_xyz(0, 3, -5), 5, EAST, 20, 1, &contact));
    assert_near(contact.distance, 6, 1e-5);
    assert_xyz(contact.position, 10, 0, -5, 1e-5);
    assert_xyz(contact.normal, -0.8, 0.6, 0, 1e-5);

    // 2, 3, 6, 7
    assert_true(skt_bvh_sweep(bvh, skt_xyz(0, 2, 3), 7, EAST, 20, 1, &contact));
    assert_near(contact.distance, 4, 1e-5);
    assert_xyz(contact.position, 10, 0, 0, 1e-5);
    assert_false(contact.back_face);
    skt_level_release(level);
}

static void an_overlap_is_a_hit_at_once(void **state) {
    (void)state;
    skt_level *level = new_block();
    skt_bvh_hit contact;
    assert_true(
        skt_bvh_sweep(freeze(level)->bvh, skt_xyz(20, 0.5F, -4), 1, SKT_UP, 5, 1, &contact));
    assert_near(contact.distance, 0, 0);
    assert_xyz(contact.position, 20, 0, -4, 1e-5);
    assert_xyz(contact.normal, 0, 1, 0, 1e-5);
    skt_level_release(level);
}

static void a_resting_sphere_can_slide_or_leave_but_not_sink(void **state) {
    (void)state;
    skt_level *level = new_block();
    const skt_bvh *bvh = freeze(level)->bvh;
    vec3s resting = skt_xyz(12, 1, -4);
    skt_bvh_hit contact;
    assert_false(skt_bvh_sweep(bvh, resting, 1, EAST, 30, 1, &contact));
    assert_false(skt_bvh_sweep(bvh, resting, 1, SKT_UP, 30, 1, &contact));
    assert_true(skt_bvh_sweep(bvh, resting, 1, skt_xyz(0.6F, -0.8F, 0), 30, 1, &contact));
    assert_near(contact.distance, 0, 1e-5);
    skt_level_release(level);
}

static void a_sphere_of_no_size_is_a_ray(void **state) {
    (void)state;
    skt_level *level = new_block();
    skt_bvh_hit contact;
    assert_true(skt_bvh_sweep(freeze(level)->bvh, skt_xyz(0, -5, -5), 0, EAST, 20, 1, &contact));
    assert_near(contact.distance, 10, 0);
    skt_level_release(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_brute_force),
        cmocka_unit_test(a_capsule_touches_what_brute_force_does),
        cmocka_unit_test(meets_a_face_an_edge_and_a_corner),
        cmocka_unit_test(an_overlap_is_a_hit_at_once),
        cmocka_unit_test(a_resting_sphere_can_slide_or_leave_but_not_sink),
        cmocka_unit_test(a_sphere_of_no_size_is_a_ray),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
