// What areas make of the floor when a tile is baked.
#include "nav_scene.h"
#include "space/navmesh/bake/bake.h"

#define ONLY(move) (1U << (move))

static skt_nav_area area_of(const scene *s, skt_vec3 min, skt_vec3 max, float cost,
                            skt_moves moves) {
    const skt_frame *frame = &s->geometry->frame;
    return (skt_nav_area){{skt_point_in(frame, min), skt_point_in(frame, max)}, cost, moves};
}

// A floor of 30 by 10 m, with a deck 3 m up and a low beam at x = 25.
static scene open_yard(float crouch) {
    scene s = open_scene();
    add_floor(&s, 0, 0, 30, 10);
    add_ramp(&s, 0, 3, 0, 20, 3, 10);
    add_box(&s, 24.75F, 1.3F, 0, 25.25F, 4, 10);
    skt_nav_size size = HUMAN;
    size.crouch = crouch;
    bake(&s, size);
    skt_navmesh *copy;
    assert_int_equal(skt_navmesh_copy(s.mesh, &copy, NULL), SKT_OK);
    s.mesh = copy;
    return s;
}

static void close_yard(scene *s) {
    skt_navmesh_destroy((skt_navmesh *)s->mesh);
    close_scene(s);
}

static skt_status set_areas(scene *s, const skt_nav_area *areas, size_t count) {
    skt_nav_edits edits = {.areas = areas, .area_count = (uint32_t)count};
    assert_int_equal(skt_navmesh_stage((skt_navmesh *)s->mesh, &edits, NULL), SKT_OK);
    return skt_navmesh_commit((skt_navmesh *)s->mesh, &s->error);
}

static void set_area(scene *s, skt_vec3 min, skt_vec3 max, float cost, skt_moves moves) {
    skt_nav_area area = area_of(s, min, max, cost, moves);
    assert_int_equal(set_areas(s, &area, 1), SKT_OK);
}

static const skt_poly *poly_at(const scene *s, float x, float y, float z) {
    return skt_poly_of(s->mesh, place_at(s, x, y, z).poly);
}

static bool can_cross(const scene *s, float from_x, float to_x) {
    return skt_nav_reachable(s->mesh, place_at(s, from_x, 0, 5).poly, place_at(s, to_x, 0, 5).poly);
}

static void a_cost_covers_its_box_and_the_later_one_counts(void **state) {
    (void)state;
    scene s = open_yard(0);
    double whole = s.mesh->area;
    const skt_nav_area areas[] = {
        area_of(&s, (skt_vec3){4, 0, 2}, (skt_vec3){16, 0, 8}, 3, SKT_ALL_MOVES),
        area_of(&s, (skt_vec3){10, 0, 4}, (skt_vec3){14, 2, 6}, 0.5F, SKT_ALL_MOVES),
    };
    assert_int_equal(set_areas(&s, areas, 2), SKT_OK);
    assert_between(s.mesh->area, whole - 0.5, whole + 0.5);
    for (int i = 0; i < 20000; i++) {
        skt_place place = anywhere(&s);
        skt_vec3 p = skt_point_out(&s.geometry->frame, place.position);
        float outer = glm_max(fabsf(p.x - 10) - 6, fabsf(p.z - 5) - 3);
        float inner = glm_max(fabsf(p.x - 12) - 2, fabsf(p.z - 5) - 1);
        if (fabsf(outer) > 0.15F && fabsf(inner) > 0.15F) {
            float within = inner < 0 ? 0.5F : 3;
            float expected = p.y == 0 && outer < 0 ? within : 1;
            assert_between(skt_poly_of(s.mesh, place.poly)->cost, expected, expected);
        }
    }
    check_random_walks(&s, 50);
    close_yard(&s);
}

static void a_box_counts_where_a_body_would_be_in_it(void **state) {
    (void)state;
    const struct {
        float low, high, below, on_deck;
    } cases[] = {{0, 0, 2, 1},    {3, 3, 1, 2},      {3, 5, 1, 2},    {1, 1.5F, 2, 1},
                 {2, 2.8F, 1, 1}, {-1, -0.2F, 1, 1}, {-1, 3.1F, 2, 2}};
    scene s = open_yard(0);
    for (size_t i = 0; i < SKT_COUNT_OF(cases); i++) {
        set_area(&s, (skt_vec3){3, cases[i].low, 3}, (skt_vec3){7, cases[i].high, 7}, 2,
                 SKT_ALL_MOVES);
        assert_between(poly_at(&s, 5, 0, 5)->cost, cases[i].below, cases[i].below);
        assert_between(poly_at(&s, 5, 3, 5)->cost, cases[i].on_deck, cases[i].on_deck);
    }
    close_yard(&s);
}

static void a_blocked_area_keeps_the_whole_body_out(void **state) {
    (void)state;
    scene s = open_yard(0);
    set_area(&s, (skt_vec3){12.7F, 0, 0}, (skt_vec3){12.7F, 1, 10}, 1, 0);
    assert_false(can_cross(&s, 12.1F, 13.3F));
    place_at(&s, 12.7F, 3, 5);
    for (int i = 0; i < 10000; i++) {
        skt_vec3 p = skt_point_out(&s.geometry->frame, anywhere(&s).position);
        assert_true(p.y > 0 || fabsf(p.x - 12.7F) > HUMAN.radius - 0.05F);
    }
    close_yard(&s);
}

static void moves_decide_who_passes_and_how(void **state) {
    (void)state;
    const skt_vec3 open[] = {{10, 0, 0}, {12, 1, 10}};
    const skt_vec3 beam[] = {{22, 0, 0}, {28, 1, 10}};
    scene s = open_yard(1);
    set_area(&s, open[0], open[1], 1, ONLY(SKT_MOVE_JUMP));
    assert_false(can_cross(&s, 5, 15));
    set_area(&s, open[0], open[1], 1, ONLY(SKT_MOVE_CROUCH));
    assert_true(can_cross(&s, 5, 15) && poly_at(&s, 11, 0, 5)->low);
    set_area(&s, beam[0], beam[1], 1, ONLY(SKT_MOVE_WALK));
    assert_false(can_cross(&s, 23, 27));
    set_area(&s, beam[0], beam[1], 4, ONLY(SKT_MOVE_WALK) | ONLY(SKT_MOVE_CROUCH));
    assert_true(can_cross(&s, 23, 27));
    assert_true(poly_at(&s, 25, 0, 5)->low && poly_at(&s, 25, 0, 5)->cost == 4);
    close_yard(&s);

    s = open_yard(0);
    set_area(&s, open[0], open[1], 1, ONLY(SKT_MOVE_CROUCH));
    assert_false(can_cross(&s, 5, 15));
    close_yard(&s);
}

static void only_different_costs_in_one_tile_are_limited(void **state) {
    (void)state;
    scene s = open_yard(0);
    skt_nav_area areas[200];
    for (int i = 0; i < 200; i++) {
        int row = i / 20;
        skt_vec3 min = {(float)(i % 20), 0, (float)row};
        areas[i] = area_of(&s, min, (skt_vec3){min.x + 1, 0, min.z + 1}, (float)(2 + i % 50),
                           SKT_ALL_MOVES);
    }
    assert_int_equal(set_areas(&s, areas, 200), SKT_OK);
    assert_true(poly_at(&s, 7.5F, 0, 3.5F)->cost == 2 + 67 % 50);
    assert_true(can_cross(&s, 1, 22));

    for (int i = 0; i < 200; i++) {
        areas[i].cost = (float)(2 + i);
    }
    assert_int_equal(set_areas(&s, areas, 200), SKT_LIMIT);
    assert_message(&s, "too many different costs");
    close_yard(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cost_covers_its_box_and_the_later_one_counts),
        cmocka_unit_test(a_box_counts_where_a_body_would_be_in_it),
        cmocka_unit_test(a_blocked_area_keeps_the_whole_body_out),
        cmocka_unit_test(moves_decide_who_passes_and_how),
        cmocka_unit_test(only_different_costs_in_one_tile_are_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
