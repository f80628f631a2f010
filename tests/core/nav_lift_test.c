// Lift mode: floor routes that leap on to walls and ceilings.
#include "nav_levels.h"
#include "nav_lift_check.h"

typedef struct trip {
    scene s;
    skt_lifter *lifter;
    skt_crawl options;
    skt_lift_request request;
    skt_route floor;
} trip;

static void begin(trip *t, skt_nav_size size) {
    bake(&t->s, size);
    t->lifter = skt_lifter_create();
    t->options = (skt_crawl){.chance = 1, .allowance = 0.25F, .reach = 6, .spacing = 1};
    t->request = (skt_lift_request){.mesh = t->s.mesh,
                                    .sphere = {t->s.geometry->bvh, size.radius},
                                    .options = &t->options,
                                    .random = &t->s.random};
}

static void finish(trip *t) {
    skt_lifter_destroy(t->lifter);
    close_scene(&t->s);
}

static vec3s point_at(const trip *t, float x, float y, float z) {
    return skt_point_in(&t->s.geometry->frame, (skt_vec3){x, y, z});
}

// 40 m along x, 4 m wide and 3.5 m tall.
static scene corridor(void) {
    scene s = open_scene();
    add_floor(&s, 0, 0, 40, 4);
    add_box(&s, 0, 0, -1, 40, 3.5F, 0);
    add_box(&s, 0, 0, 4, 40, 3.5F, 5);
    add_box(&s, 0, 3.5F, -1, 40, 4, 5);
    return s;
}

static void plan_floor(trip *t, float from_z) {
    t->floor = route_between(&t->s, place_at(&t->s, 2, 0, from_z), place_at(&t->s, 38, 0, 2));
}

static skt_route lift(trip *t) {
    skt_route route;
    assert_int_equal(skt_lift_route(t->lifter, &t->request, &t->floor, &route), SKT_OK);
    assert_memory_equal(&route.corners[route.count - 1], &t->floor.corners[t->floor.count - 1],
                        sizeof(skt_place));
    assert_true(route.work >= t->floor.work);
    return route;
}

static int count_moves(const skt_route *route, skt_move move) {
    int count = 0;
    for (uint32_t i = 1; i < route->count; i++) {
        count += route->legs[i].move == move;
    }
    return count;
}

static double share_lifted(trip *t, int paths) {
    int lifted = 0;
    for (int i = 0; i < paths; i++) {
        skt_route route = lift(t);
        lifted += count_moves(&route, SKT_MOVE_LAUNCH);
        assert_int_equal(count_moves(&route, SKT_MOVE_LAUNCH), count_moves(&route, SKT_MOVE_DROP));
    }
    return (double)lifted / paths;
}

static void chance_is_per_path(void **state) {
    (void)state;
    trip t = {corridor()};
    begin(&t, HUMAN);
    plan_floor(&t, 2);
    assert_between(share_lifted(&t, 2000), 0.95, 1);
    int crawled = 0;
    for (int i = 0; i < 100; i++) {
        skt_route route = lift(&t);
        check_lifted_route(&t.s, &route);
        assert_between(count_moves(&route, SKT_MOVE_CRAWL), 2, 36);
        crawled += count_moves(&route, SKT_MOVE_CRAWL);
    }
    assert_between(crawled / 100.0, 7, 18);

    t.options.chance = 0.1F;
    assert_between(share_lifted(&t, 2000), 0.07, 0.13);
    t.options.chance = 0;
    assert_between(share_lifted(&t, 2000), 0, 0);
    assert_int_equal(lift(&t).count, 37);
    finish(&t);
}

static void only_what_may_be_held_lifts(void **state) {
    (void)state;
    trip t = {corridor()};
    begin(&t, HUMAN);
    plan_floor(&t, 2);
    t.options.reach = 1.5F;
    assert_between(share_lifted(&t, 50), 0, 0);
    t.options.reach = 6;
    t.request.sphere.avoided = 1;
    assert_between(share_lifted(&t, 50), 0, 0);
    finish(&t);
}

static void areas_forbid_moves(void **state) {
    (void)state;
    trip t = {corridor()};
    begin(&t, HUMAN);
    plan_floor(&t, 2);
    skt_nav_area area = {{point_at(&t, 0, 0, 0), point_at(&t, 40, 4, 4)}, 1};
    t.request.edits = (skt_nav_edits){.areas = &area, .area_count = 1};
    const skt_move moves[] = {SKT_MOVE_LAUNCH, SKT_MOVE_CRAWL, SKT_MOVE_DROP, SKT_MOVE_JUMP};
    for (size_t i = 0; i < SKT_COUNT_OF(moves); i++) {
        area.moves = ~(1U << moves[i]);
        assert_true(share_lifted(&t, 20) == (moves[i] == SKT_MOVE_JUMP));
    }
    finish(&t);
}

// A wall with a pillar against it, from x = 20 to 21.
static void a_pillar_brings_it_down(void **state) {
    (void)state;
    trip t = {open_scene()};
    add_floor(&t.s, 0, 0, 40, 4);
    add_box(&t.s, 0, 0, -1, 40, 6, 0);
    add_box(&t.s, 20, 0, 0, 21, 6, 1);
    begin(&t, HUMAN);
    plan_floor(&t, 2);
    float pillar = point_at(&t, 20.5F, 0, 0).x;
    for (int i = 0; i < 300; i++) {
        skt_route route = lift(&t);
        check_lifted_route(&t.s, &route);
        assert_int_equal(count_moves(&route, SKT_MOVE_LAUNCH), 1);
        for (uint32_t k = 1; k < route.count; k++) {
            bool passes = (route.corners[k - 1].position.x < pillar) !=
                          (route.corners[k].position.x < pillar);
            assert_false(passes && route.legs[k].clings);
        }
    }
    skt_surface_contact contact = {point_at(&t, 2, 3, 0.4F), skt_xyz(0, 0, 1)};
    t.request.start_contact = &contact;
    skt_route route = lift(&t);
    assert_between(count_moves(&route, SKT_MOVE_CRAWL), 15, 17);
    finish(&t);
}

static void check_stays(trip *t, skt_surface_contact contact, skt_surface surface) {
    t->request.start_contact = &contact;
    skt_route route = lift(t);
    check_lifted_route(&t->s, &route);
    assert_between(glms_vec3_distance(above_corner(&route, 0, HUMAN.radius), contact.centre), 0,
                   1e-4);
    assert_between(route.count, 37, 39);
    for (uint32_t i = 0; i + 1 < route.count; i++) {
        assert_int_equal(route.legs[i].surface, surface);
    }
    assert_int_equal(route.legs[route.count - 1].move, SKT_MOVE_DROP);
    t->request.start_contact = NULL;
}

static void a_clinging_body_stays_up(void **state) {
    (void)state;
    trip t = {corridor()};
    begin(&t, HUMAN);
    t.options.chance = 0;
    plan_floor(&t, 0.7F);
    check_stays(&t, (skt_surface_contact){point_at(&t, 2, 2.5F, 0.4F), skt_xyz(0, 0, 1)},
                SKT_SURFACE_WALL);
    skt_surface_contact overhead = {point_at(&t, 2, 3.1F, 2), skt_xyz(0, -1, 0)};
    plan_floor(&t, 2);
    check_stays(&t, overhead, SKT_SURFACE_CEILING);

    skt_nav_area area = {{point_at(&t, 0, 1, 0), point_at(&t, 40, 2, 4)}, 1, 1U << SKT_MOVE_WALK};
    t.request.edits = (skt_nav_edits){.areas = &area, .area_count = 1};
    t.request.start_contact = &overhead;
    skt_route route;
    assert_int_equal(skt_lift_route(t.lifter, &t.request, &t.floor, &route), SKT_UNREACHABLE);
    finish(&t);
}

static void keeps_links_and_crouches(void **state) {
    (void)state;
    trip t = {corridor()};
    begin(&t, HUMAN);
    const skt_leg legs[] = {
        {.move = SKT_MOVE_WALK},
        {.move = SKT_MOVE_CROUCH},
        {.move = SKT_MOVE_WALK, .pinned = true},
        {.move = SKT_MOVE_WALK, .pinned = true},
        {.move = SKT_MOVE_SPRINT_JUMP, .linked = true, .lift = 2},
        {.move = SKT_MOVE_WALK},
    };
    skt_place corners[SKT_COUNT_OF(legs)];
    for (size_t i = 0; i < SKT_COUNT_OF(legs); i++) {
        corners[i] = place_at(&t.s, 2 + 6 * (float)i, 0, 2);
    }
    t.floor = (skt_route){legs, corners, SKT_COUNT_OF(legs), 30, 1, false};
    for (int i = 0; i < 100; i++) {
        skt_route route = lift(&t);
        assert_int_equal(route.legs[1].move, SKT_MOVE_CROUCH);
        assert_memory_equal(route.corners, corners, 2 * sizeof *corners);
        assert_int_equal(count_moves(&route, SKT_MOVE_LAUNCH), 1);
        assert_int_equal(count_moves(&route, SKT_MOVE_SPRINT_JUMP), 1);
        uint32_t jump = 0;
        while (route.legs[jump].move != SKT_MOVE_SPRINT_JUMP) {
            jump++;
        }
        assert_memory_equal(&route.corners[jump - 2], &corners[2], 3 * sizeof *corners);
        assert_true(route.legs[jump - 2].pinned && route.legs[jump - 1].pinned);
    }
    finish(&t);
}

static void any_spacing_is_bounded(void **state) {
    (void)state;
    trip t = {corridor()};
    begin(&t, HUMAN);
    plan_floor(&t, 2);
    const float spacings[] = {1e-30F, 0.01F, 1e30F};
    for (size_t i = 0; i < SKT_COUNT_OF(spacings); i++) {
        t.options.spacing = spacings[i];
        skt_route route = lift(&t);
        check_lifted_route(&t.s, &route);
        assert_int_equal(count_moves(&route, SKT_MOVE_LAUNCH), 1);
        assert_between(route.count, 2, 1100);
        assert_between(route.work, 1, 40000);
    }
    t.floor = route_between(&t.s, t.floor.corners[0], t.floor.corners[0]);
    assert_int_equal(lift(&t).count, 2);
    finish(&t);
}

static void floor_legs_clear_tall_steps(void **state) {
    (void)state;
    trip t = {open_scene()};
    add_floor(&t.s, 0, 0, 12, 4);
    for (int i = 1; i <= 4; i++) {
        add_box(&t.s, 2 + 1.3F * (float)i, 0, 0, 12, 0.35F * (float)i, 4);
    }
    begin(&t, (skt_nav_size){0.15F, 1.8F, 0.5F, 45});
    t.options.chance = 0;
    for (int i = 0; i < 200; i++) {
        skt_place from = anywhere(&t.s);
        t.floor = route_between(&t.s, from, somewhere_near(&t.s, from, INFINITY));
        skt_route route = lift(&t);
        check_lifted_route(&t.s, &route);
    }
    finish(&t);
}

// Plans again from the first contact of a lifted route. Gives whether there was a way on.
static bool plan_again(trip *t, const skt_route *lifted) {
    uint32_t at = 0;
    while (lifted->legs[at].move != SKT_MOVE_LAUNCH) {
        at++;
    }
    skt_surface_contact contact = {above_corner(lifted, at, HUMAN.radius), lifted->legs[at].normal};
    t->floor = route_between(&t->s, lifted->corners[at - 1], lifted->corners[lifted->count - 1]);
    t->request.start_contact = &contact;
    skt_route route;
    bool found = skt_lift_route(t->lifter, &t->request, &t->floor, &route) == SKT_OK;
    t->request.start_contact = NULL;
    if (found) {
        check_lifted_route(&t->s, &route);
    }
    return found;
}

typedef struct level_file {
    const char *name;
    float scale;
    double least_share; // open levels have less in reach
} level_file;

static void check_level(void **state) {
    const level_file *file = *state;
    skt_model *model = read_model(file->name);
    trip t = {open_level(model, file->scale, SKT_Y_UP)};
    skt_model_destroy(model);
    begin(&t, HUMAN);
    const int pairs = 500;
    int lifted = 0;
    int went_on = 0;
    double work = 0;
    for (int i = 0; i < pairs; i++) {
        skt_place from = anywhere(&t.s);
        t.floor = route_between(&t.s, from, somewhere_near(&t.s, from, INFINITY));
        skt_route route = lift(&t);
        check_lifted_route(&t.s, &route);
        work += route.work - t.floor.work;
        if (count_moves(&route, SKT_MOVE_LAUNCH) > 0) {
            lifted++;
            went_on += plan_again(&t, &route);
        }
    }
    print_message("%d of %d lifted, for %.0f units of work each; %d went on from a wall\n", lifted,
                  pairs, work / pairs, went_on);
    assert_between(lifted, file->least_share * pairs, pairs);
    assert_int_equal(went_on, lifted);
    finish(&t);
}

int main(void) {
    level_file files[] = {
        {"recast/dungeon.obj", 1, 0.9},
        {"recast/nav_test.obj", 1, 0.45},
        {"pandora/pandora.obj", 1.0F / 8, 0.45},
        {"trenchfold/level.obj", 1.0F / 32, 0.45},
    };
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chance_is_per_path),
        cmocka_unit_test(only_what_may_be_held_lifts),
        cmocka_unit_test(areas_forbid_moves),
        cmocka_unit_test(a_pillar_brings_it_down),
        cmocka_unit_test(a_clinging_body_stays_up),
        cmocka_unit_test(keeps_links_and_crouches),
        cmocka_unit_test(floor_legs_clear_tall_steps),
        cmocka_unit_test(any_spacing_is_bounded),
        {files[0].name, check_level, NULL, NULL, &files[0]},
        {files[1].name, check_level, NULL, NULL, &files[1]},
        {files[2].name, check_level, NULL, NULL, &files[2]},
        {files[3].name, check_level, NULL, NULL, &files[3]},
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
