// The cases that random queries never meet: exact edges, ties, and trees of odd shapes.
#include "geometry/bvh_tree.h"
#include "geometry_support.h"

enum {
    CELLS = 24
};

static const vec3s DOWN = {{0, -1, 0}};

static skt_vec3 grid_point(int x, int z, float bumps) {
    return (skt_vec3){100.1F + 0.7F * x, bumps * sinf(x * 1.3F + z * z), -33.3F + 0.3F * z};
}

static skt_level *new_floor(float bumps) {
    skt_level *level = new_level(SKT_Y_UP, 1);
    for (int i = 0; i < CELLS * CELLS; i++) {
        int x = i % CELLS;
        int z = i / CELLS;
        skt_vec3 quad[] = {grid_point(x, z, bumps), grid_point(x, z + 1, bumps),
                           grid_point(x + 1, z + 1, bumps), grid_point(x + 1, z, bumps),
                           grid_point(x, z, bumps)};
        add_triangle(level, quad, NULL);
        add_triangle(level, quad + 2, NULL);
    }
    return level;
}

static void assert_solid_at(const skt_bvh *bvh, vec3s point, vec3s direction) {
    vec3s origin = skt_along(point, direction, -2);
    skt_bvh_hit contact;
    assert_true(skt_bvh_ray(bvh, origin, direction, 3, 1, &contact));
    assert_near(contact.distance, 2, 1e-4);
    assert_false(contact.back_face);
    assert_true(skt_bvh_blocked(bvh, origin, skt_along(point, direction, 1), 1));
}

static void no_ray_slips_through_an_edge_or_a_vertex(void **state) {
    (void)state;
    skt_random random = skt_random_stream(7, 0);
    for (int bumpy = 0; bumpy < 2; bumpy++) {
        skt_level *level = new_floor(bumpy ? 0.05F : 0);
        const skt_geometry *geometry = freeze(level);
        skt_box inner = {glms_vec3_adds(geometry->bounds.min, 0.01F),
                         glms_vec3_subs(geometry->bounds.max, 0.01F)};
        for (uint32_t i = 0; i < geometry->triangle_count * 12; i++) {
            const vec3s *corners = geometry->triangles[i / 12].corners;
            vec3s point = glms_vec3_lerp(corners[i % 3], corners[(i + 1) % 3], (i % 4) / 4.0F);
            assert_solid_at(geometry->bvh, point, DOWN);
            if (skt_flat_distance(skt_box_clamp(inner, point), point) == 0) {
                vec3s slanted = glms_vec3_add(DOWN, random_in(&random, cube(0.4F)));
                assert_solid_at(geometry->bvh, point, glms_vec3_normalize(slanted));
            }
        }
        skt_level_release(level);
    }
}

static void a_ray_in_the_plane_of_a_face_meets_the_box(void **state) {
    (void)state;
    skt_level *level = new_level(SKT_Y_UP, 1);
    add_box(level, (skt_vec3){-1, -1, -1}, (skt_vec3){1, 1, 1}, NULL);
    const skt_bvh *bvh = freeze(level)->bvh;
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        // Scaling gives the other axes a negative zero on half of the sides.
        vec3s direction = SKT_ZERO;
        direction.raw[axis] = 1;
        direction = glms_vec3_scale(direction, side % 2 ? 1 : -1);
        for (int u = -1; u <= 1; u++) {
            for (int v = -1; v <= 1; v++) {
                vec3s point = glms_vec3_negate(direction);
                point.raw[(axis + 1) % 3] = (float)u;
                point.raw[(axis + 2) % 3] = (float)v;
                assert_solid_at(bvh, point, direction);
            }
        }
    }
    skt_level_release(level);
}

static void a_ray_includes_its_ends_and_a_line_of_sight_does_not(void **state) {
    (void)state;
    skt_level *level = new_floor(0);
    const skt_bvh *bvh = freeze(level)->bvh;
    vec3s feet = skt_xyz(105.2F, 0, -30.1F);
    vec3s eye = skt_xyz(111, 1.7F, -28);
    skt_bvh_hit contact;
    assert_true(skt_bvh_ray(bvh, feet, DOWN, 0, 1, &contact));
    assert_near(contact.distance, 0, 0);
    assert_true(skt_bvh_ray(bvh, eye, DOWN, eye.y, 1, &contact));
    assert_xyz(contact.position, eye.x, 0, eye.z, 0);
    assert_xyz(contact.normal, 0, 1, 0, 0);
    assert_false(skt_bvh_ray(bvh, eye, DOWN, 1.699F, 1, &contact));

    assert_false(skt_bvh_blocked(bvh, eye, feet, 1));
    assert_false(skt_bvh_blocked(bvh, feet, eye, 1));
    assert_false(skt_bvh_blocked(bvh, feet, skt_flat(eye), 1));
    assert_false(skt_bvh_blocked(bvh, feet, feet, 1));
    assert_true(skt_bvh_blocked(bvh, eye, skt_along(feet, DOWN, 0.001F), 1));
    skt_level_release(level);
}

static void a_front_face_wins_a_tie(void **state) {
    (void)state;
    skt_level *level = new_level(SKT_Y_UP, 1);
    add_triangle(level, (skt_vec3[]){{-9, -2, -9}, {9, 1, -9}, {0, 3, 9}}, NULL);
    add_triangle(level, (skt_vec3[]){{0, 3, 9}, {9, 1, -9}, {-9, -2, -9}}, "other side");
    const skt_bvh *bvh = freeze(level)->bvh;
    skt_random random = skt_random_stream(8, 0);
    skt_bvh_hit contact;
    for (int i = 0; i < 1000; i++) {
        vec3s up = skt_xyz(0, i % 2 ? 1 : -1, 0);
        vec3s point = skt_along(random_in(&random, cube(2)), up, 6);
        assert_true(skt_bvh_closest(bvh, point, INFINITY, SKT_ALL_LAYERS, &contact));
        assert_int_equal(contact.triangle, i % 2);
        assert_false(contact.back_face);
        assert_true(
            skt_bvh_ray(bvh, point, glms_vec3_negate(up), INFINITY, SKT_ALL_LAYERS, &contact));
        assert_int_equal(contact.triangle, i % 2);
        assert_true(skt_bvh_closest(bvh, point, INFINITY, 1, &contact));
        assert_int_equal(contact.back_face, i % 2);
    }
    skt_level_release(level);
}

static void a_point_on_a_surface_gets_its_normal(void **state) {
    (void)state;
    skt_level *level = new_floor(0);
    skt_bvh_hit contact;
    assert_true(skt_bvh_closest(freeze(level)->bvh, skt_xyz(105, 0, -30.1F), 1, 1, &contact));
    assert_near(contact.distance, 0, 0);
    assert_xyz(contact.normal, 0, 1, 0, 0);
    skt_level_release(level);
}

static void slivers_keep_their_length(void **state) {
    (void)state;
    skt_random random = skt_random_stream(9, 0);
    for (int i = 0; i < 20000; i++) {
        vec3s start = random_in(&random, cube(5));
        vec3s along = random_direction(&random);
        skt_triangle sliver = {
            .corners = {start, skt_along(start, along, 3), skt_along(start, along, 7)}};
        skt_bvh *bvh = skt_bvh_build(&sliver, 1);
        vec3s point = random_in(&random, cube(1));
        point = glms_vec3_add(point, skt_along(start, along, skt_random_between(&random, -2, 9)));
        point = i % 2 ? point : skt_along(start, along, 9);
        skt_bvh_hit contact;
        assert_true(skt_bvh_closest(bvh, point, 10, 1, &contact));
        const double exact[] = {point.x, point.y, point.z};
        assert_near(contact.distance, distance_to_segment(start, sliver.corners[2], exact), 1e-3);
        skt_bvh_destroy(bvh);
    }
}

static bool count_visit(uint32_t triangle, void *user) {
    ((int *)user)[triangle]++;
    return true;
}

static bool stop_at_once(uint32_t triangle, void *user) {
    (void)triangle;
    ++*(int *)user;
    return false;
}

static bool boxes_touch(skt_box a, skt_box b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static void overlap_visits_each_touching_triangle_once(void **state) {
    (void)state;
    skt_level *level = new_jumble(10, 500, 10);
    const skt_geometry *geometry = freeze(level);
    skt_random random = skt_random_stream(11, 0);
    for (int i = 0; i < 200; i++) {
        vec3s min = i % 2 ? random_in(&random, cube(10)) : geometry->triangles[i].corners[0];
        skt_box box = {min, glms_vec3_adds(min, 4)};
        int *visits = skt_alloc(geometry->triangle_count, sizeof *visits);
        skt_bvh_overlap(geometry->bvh, box, count_visit, visits);
        for (uint32_t j = 0; j < geometry->triangle_count; j++) {
            assert_int_equal(visits[j],
                             boxes_touch(box, skt_triangle_bounds(&geometry->triangles[j])));
        }
        skt_free(visits);
    }
    int calls = 0;
    skt_bvh_overlap(geometry->bvh, cube(10), stop_at_once, &calls);
    assert_int_equal(calls, 1);
    skt_level_release(level);
}

static void assert_finds_nothing(const skt_bvh *bvh, vec3s point, skt_layers layers) {
    skt_bvh_hit contact;
    assert_false(skt_bvh_ray(bvh, point, DOWN, INFINITY, layers, &contact));
    assert_false(skt_bvh_blocked(bvh, point, skt_along(point, DOWN, 50), layers));
    assert_false(skt_bvh_closest(bvh, point, INFINITY, layers, &contact));
    assert_false(skt_bvh_sweep(bvh, point, 1, DOWN, INFINITY, layers, &contact));
}

static void nothing_is_found_in_an_empty_tree_on_other_layers_or_from_nan(void **state) {
    (void)state;
    skt_bvh *empty = skt_bvh_build(NULL, 0);
    assert_finds_nothing(empty, SKT_ZERO, SKT_ALL_LAYERS);
    int calls = 0;
    skt_bvh_overlap(empty, cube(1), stop_at_once, &calls);
    assert_int_equal(calls, 0);
    skt_bvh_destroy(empty);

    skt_level *level = new_floor(0);
    assert_finds_nothing(freeze(level)->bvh, skt_xyz(105, 1, -30), ~1U);
    assert_finds_nothing(freeze(level)->bvh, skt_xyz(NAN, NAN, NAN), SKT_ALL_LAYERS);
    skt_level_release(level);
}

static int depth_of(const skt_bvh *bvh, uint32_t child) {
    if (child & SKT_BVH_LEAF) {
        return 0;
    }
    const skt_bvh_node *node = skt_bvh_open_node(bvh, child);
    int deepest = 0;
    for (int lane = 0; lane < SKT_LANES && node->layers[lane]; lane++) {
        int depth = depth_of(bvh, node->children[lane]);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest + 1;
}

// All the same, then nested and shrinking, which makes the heuristic peel off a few at a time.
static void awkward_triangles_make_a_shallow_tree(void **state) {
    (void)state;
    const uint32_t count = 20000;
    const float ratios[] = {1, 0.998F};
    skt_triangle *triangles = skt_alloc(count, sizeof *triangles);
    for (size_t kind = 0; kind < SKT_COUNT_OF(ratios); kind++) {
        float size = 1e6F;
        for (uint32_t i = 0; i < count; i++) {
            triangles[i] = (skt_triangle){{SKT_ZERO, skt_xyz(0, 0, size), skt_xyz(size, 0, 0)}, 31};
            size *= ratios[kind];
        }
        skt_bvh *bvh = skt_bvh_build(triangles, count);
        assert_in_range(depth_of(bvh, 0), 1, SKT_BVH_MAX_DEPTH);
        skt_bvh_hit contact;
        assert_true(skt_bvh_ray(bvh, SKT_UP, DOWN, 2, 1U << 31, &contact));
        assert_int_equal(contact.triangle, 0);
        assert_false(skt_bvh_blocked(bvh, skt_xyz(-1, 0, -1), skt_xyz(1, 0, 1), SKT_ALL_LAYERS));
        skt_bvh_destroy(bvh);
    }
    skt_free(triangles);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_ray_slips_through_an_edge_or_a_vertex),
        cmocka_unit_test(a_ray_in_the_plane_of_a_face_meets_the_box),
        cmocka_unit_test(a_ray_includes_its_ends_and_a_line_of_sight_does_not),
        cmocka_unit_test(a_front_face_wins_a_tie),
        cmocka_unit_test(a_point_on_a_surface_gets_its_normal),
        cmocka_unit_test(slivers_keep_their_length),
        cmocka_unit_test(overlap_visits_each_touching_triangle_once),
        cmocka_unit_test(nothing_is_found_in_an_empty_tree_on_other_layers_or_from_nan),
        cmocka_unit_test(awkward_triangles_make_a_shallow_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
