// Routes where links, costs and low floor matter.
#include <stdlib.h>

#include "nav_levels.h"
#include "nav_prices.h"
#include "space/navmesh/bake/bake.h"
#include "space/navmesh/field.h"

static const skt_nav_size CROUCHER = {0.4F, 1.8F, 0.4F, 45, 1};
static const skt_nav_size LEAPER = {0.4F, 1.8F, 0.4F, 45, 1, {1.2F, 3, 6, 4}};

// Puts a world's own mesh in the scene. The caller destroys it.
static skt_navmesh *edit(scene *s, skt_nav_edits edits) {
    skt_navmesh *mesh;
    assert_int_equal(skt_navmesh_copy(s->mesh, &mesh, NULL), SKT_OK);
    assert_int_equal(skt_navmesh_stage(mesh, &edits, NULL), SKT_OK);
    assert_int_equal(skt_navmesh_commit(mesh, NULL), SKT_OK);
    s->mesh = mesh;
    return mesh;
}

static skt_navmesh *add_patch(scene *s, float x0, float z0, float x1, float z1, float cost) {
    const skt_frame *frame = &s->geometry->frame;
    skt_box box = {skt_point_in(frame, (skt_vec3){x0, -1, z0}),
                   skt_point_in(frame, (skt_vec3){x1, 3, z1})};
    skt_nav_area area = {box, cost, SKT_ALL_MOVES};
    return edit(s, (skt_nav_edits){.areas = &area, .area_count = 1});
}

typedef struct outcome {
    skt_route route;
    float cost;
    float metres[SKT_MOVE_COUNT];
    uint32_t landing; // the corner after the last link
} outcome;

static outcome travel(scene *s, skt_place from, skt_place to) {
    atlas map = open_atlas(s->mesh);
    outcome result = {.route = route_between(s, from, to)};
    const skt_place *corners = result.route.corners;
    result.cost = checked_cost(&map, result.route);
    for (uint32_t i = 1; i < result.route.count; i++) {
        skt_leg leg = leg_of(result.route, i);
        result.metres[leg.move] += glms_vec3_distance(corners[i - 1].position, corners[i].position);
        result.landing = leg.linked ? i : result.landing;
    }
    close_atlas(&map);
    return result;
}

static outcome cross(scene *s, float x0, float z0, float x1, float z1) {
    return travel(s, place_at(s, x0, 0, z0), place_at(s, x1, 0, z1));
}

static void a_costly_patch_is_walked_round_when_that_pays(void **state) {
    (void)state;
    const float costs[] = {5, 1.1F};
    for (int i = 0; i < 2; i++) {
        scene s = open_scene();
        add_floor(&s, 0, 0, 40, 40);
        bake(&s, HUMAN);
        skt_navmesh *mesh = add_patch(&s, 15, 15, 25, 25, costs[i]);
        outcome trip = cross(&s, 5, 20, 35, 20);
        float paper = i == 0 ? 10 + 2 * hypotf(10, 5) : 31;
        assert_between(trip.cost, paper - 0.25, paper + 0.25);
        assert_int_equal(trip.route.count, 4);
        assert_false(skt_nav_straight(mesh, place_at(&s, 5, 0, 20), place_at(&s, 35, 0, 20)));
        assert_true(skt_nav_straight(mesh, place_at(&s, 5, 0, 20), place_at(&s, 20, 0, 20)));
        skt_navmesh_destroy(mesh);
        close_scene(&s);
    }
}

// A road at half price is joined and left at 30 degrees from square.
static void a_cheap_road_is_taken(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 60, 30);
    bake(&s, HUMAN);
    skt_navmesh *mesh = add_patch(&s, 0, 20, 60, 23, 0.5F);
    float paper = 50 * 0.5F + 2 * 5 * cosf(glm_rad(30));
    assert_between(cross(&s, 5, 15, 55, 15).cost, paper - 0.2, paper + 0.3);
    assert_int_equal(cross(&s, 5, 15, 12, 15).route.count, 2);
    skt_navmesh_destroy(mesh);
    close_scene(&s);
}

static void a_route_may_leave_the_polygon_that_holds_both_its_ends(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 12, 12);
    bake(&s, HUMAN);
    skt_navmesh *mesh = add_patch(&s, -1, 6, 13, 13, 10);
    skt_place from = place_at(&s, 1, 0, 6.3F);
    skt_place to = place_at(&s, 5, 0, 6.3F);
    assert_int_equal(from.poly, to.poly);
    assert_between(travel(&s, from, to).cost, 8, 12); // 40 straight, and about 10 by the edge
    assert_between(travel(&s, from, from).cost, 0, 0);
    skt_navmesh_destroy(mesh);
    close_scene(&s);
}

// A wall 4 m thick, with a tunnel at z = 5 and its end at z = 20.
static void a_low_tunnel_is_used_only_when_it_pays(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 24, 26);
    add_box(&s, 10, 0, -1, 14, 9, 4);
    add_box(&s, 10, 1.3F, 4, 14, 9, 6);
    add_box(&s, 10, 0, 6, 14, 9, 20);
    bake(&s, CROUCHER);
    assert_int_equal(skt_navmesh_counts(s.mesh).clusters, 3); // the floor, the tunnel and the top

    outcome trip = cross(&s, 2, 5, 22, 5);
    assert_between(trip.route.length, 20, 20.05);
    assert_between(trip.metres[SKT_MOVE_CROUCH], 4, 5.2);
    // The tunnel is 3 m shorter from here, but costs nearly 5 more than its length.
    trip = cross(&s, 9, 12, 15, 12);
    assert_null(trip.route.legs);
    assert_between(trip.route.length, 21, 22);
    trip = cross(&s, 11, 5, 13, 5);
    assert_between(trip.metres[SKT_MOVE_CROUCH], 1.99, 2.01);
    close_scene(&s);
}

static void one_way_links_give_one_way_answers(void **state) {
    (void)state;
    enum {
        SIDE = 12,
        PADS = SIDE * SIDE
    };
    scene s = open_scene();
    for (int x = 0; x < SIDE; x++) {
        for (int z = 0; z < SIDE; z++) {
            add_floor(&s, (float)x * 4, (float)z * 4, (float)x * 4 + 3, (float)z * 4 + 3);
        }
    }
    bake(&s, HUMAN);
    const skt_navmesh *original = s.mesh;
    assert_int_equal(skt_navmesh_counts(s.mesh).clusters, PADS);
    skt_nav_link links[2 * PADS];
    for (uint32_t count = PADS / 2; count <= 2 * PADS; count += PADS / 4) {
        for (uint32_t i = 0; i < count; i++) {
            vec3s from = anywhere(&s).position;
            links[i] = (skt_nav_link){from, anywhere(&s).position, SKT_MOVE_WALK, false};
        }
        skt_navmesh *mesh = edit(&s, (skt_nav_edits){.links = links, .link_count = count});
        atlas map = open_atlas(mesh);
        assert_int_equal(map.link_count, count);
        for (uint32_t i = 0; i < map.poly_count; i++) {
            check_reach(&map, map.polys[i]);
            skt_place from = anywhere(&s);
            skt_place to = somewhere_near(&s, from, INFINITY);
            float cost = checked_cost(&map, route_between(&s, from, to));
            assert_between(cost, 0, sampled_cost(&map, from, to) + 0.5);
        }
        close_atlas(&map);
        skt_navmesh_destroy(mesh);
        s.mesh = original;
    }
    close_scene(&s);
}

// Two floors with a gap from x = 10, and if `bridged` a way round it beyond z = 30.
static scene open_gap(float gap, bool bridged) {
    scene s = open_scene();
    add_floor(&s, 0, 0, 10, 36);
    add_floor(&s, 10 + gap, 0, 20 + gap, 36);
    if (bridged) {
        add_floor(&s, 10, 30, 10 + gap, 36);
    }
    bake(&s, LEAPER);
    return s;
}

static void a_gap_is_jumped_unless_the_way_round_is_about_as_short(void **state) {
    (void)state;
    scene s = open_gap(2, true);
    outcome trip = cross(&s, 2, 8, 20, 8);
    assert_between(trip.route.length, 18, 18.05);
    assert_between(trip.metres[SKT_MOVE_JUMP], 2, 3.2);
    assert_int_equal(trip.route.count, 4);
    assert_null(cross(&s, 2, 28, 20, 28).route.legs); // round is 0.8 m longer
    close_scene(&s);
}

static void the_take_off_is_where_the_route_meets_the_edge(void **state) {
    (void)state;
    scene s = open_gap(2, false);
    for (int i = 0; i < 20; i++) {
        float z = 2 + 1.3F * (float)i;
        outcome trip = cross(&s, 2, z, 20, z + 6);
        float leap = trip.metres[SKT_MOVE_JUMP];
        assert_between(trip.route.length, hypotf(18, 6), hypotf(18 - leap, 6) + leap + 0.1);
    }
    close_scene(&s);
}

static void a_sprint_jump_gets_a_straight_run(void **state) {
    (void)state;
    scene s = open_gap(5, false);
    outcome trip = cross(&s, 1, 8, 20, 8);
    assert_between(trip.metres[SKT_MOVE_SPRINT_JUMP], 5, 6.2);
    assert_int_equal(trip.route.count, 4);

    // From the ledge edge, the body first has to go back.
    trip = cross(&s, 9.4F, 8, 20, 8);
    assert_int_equal(trip.route.count, 5);
    assert_between(run_before(trip.route, trip.landing), 1, 9);
    close_scene(&s);
}

static void *count_allocations(void *block, size_t size, void *user) {
    if (size == 0) {
        free(block);
        return NULL;
    }
    ++*(int *)user;
    return realloc(block, size);
}

static void a_search_that_has_grown_allocates_nothing(void **state) {
    (void)state;
    static int allocations;
    skt_set_allocator(count_allocations, &allocations);
    scene s = open_gap(5, true);
    for (int round = 0; round < 2; round++) {
        s.random = skt_random_stream(2, 0);
        allocations = 0;
        for (int i = 0; i < 200; i++) {
            skt_place from = anywhere(&s);
            route_between(&s, from, anywhere(&s));
        }
        assert_int_equal(allocations > 0, round == 0);
    }
    close_scene(&s);
    skt_set_allocator(NULL, NULL);
}

// Every route is checked leg by leg, and the first few against Dijkstra.
static void check_trips(scene *s, int count) {
    const int compared = 120;
    atlas map = open_atlas(s->mesh);
    double ours = 0;
    double sampled = 0;
    double worst = 0;
    for (int i = 0; i < count; i++) {
        skt_place from = anywhere(s);
        skt_place to = somewhere_near(s, from, INFINITY);
        float cost = checked_cost(&map, route_between(s, from, to));
        if (i < compared) {
            float least = sampled_cost(&map, from, to);
            check_reach(&map, from.poly);
            ours += cost;
            sampled += least;
            worst = fmax(worst, cost / least);
        }
    }
    print_message("%u links; cost beside Dijkstra: %.3f in all, %.3f at worst\n", map.link_count,
                  ours / sampled, worst);
    assert_between(ours / sampled, 0.9, 1.01);
    assert_between(worst, 0.9, 1.15);
    close_atlas(&map);
}

static skt_route read_field(scene *s, skt_field *field, skt_place from) {
    skt_route route;
    assert_true(skt_field_spread_to(field, from, UINT32_MAX));
    assert_int_equal(skt_field_route(field, s->search, from, &route), SKT_OK);
    assert_true(skt_same_spot(route.corners[0].position, from.position));
    assert_true(
        skt_same_spot(route.corners[route.count - 1].position, skt_field_root(field).position));
    return route;
}

// A field that is made again from its root and its work alone gives the very same route.
static void check_remade_field(scene *s, skt_field *field, skt_place from) {
    skt_field *again = skt_field_create();
    skt_route route = read_field(s, field, from);
    assert_true(skt_field_start(again, s->mesh, skt_field_root(field)));
    assert_true(skt_field_spread(again, skt_field_work(field)));
    skt_route same = read_field(s, again, from);
    assert_int_equal(skt_field_work(again), skt_field_work(field));
    assert_true(same.count == route.count && same.length == route.length);
    assert_int_equal(same.work, route.work);
    skt_field_destroy(again);
}

// Routes from shared searches are checked leg by leg, and the first from each against Dijkstra.
static void check_shared_trips(scene *s) {
    const int roots = 12;
    const int starts = 30;
    skt_random untouched = s->random;
    atlas map = open_atlas(s->mesh);
    skt_field *field = skt_field_create();
    double shared = 0;
    double alone = 0;
    double worst = 0;
    for (int i = 0; i < roots; i++) {
        skt_place from = anywhere(s);
        skt_place root = somewhere_near(s, from, INFINITY);
        assert_true(skt_field_start(field, s->mesh, root));
        float first = checked_cost(&map, read_field(s, field, from));
        worst = fmax(worst, first / sampled_cost(&map, from, root));
        for (int k = 0; k < starts; k++) {
            skt_place start = anywhere(s);
            if (skt_nav_reachable(s->mesh, start.poly, root.poly)) {
                from = start;
                shared += checked_cost(&map, read_field(s, field, from));
                alone += checked_cost(&map, route_between(s, from, root));
            }
        }
        check_remade_field(s, field, from);
    }
    print_message("shared cost: %.3f of single searches, %.3f of Dijkstra at worst\n",
                  shared / alone, worst);
    assert_between(shared / alone, 0.9, 1.02);
    assert_between(worst, 0.9, 1.15);
    skt_field_destroy(field);
    close_atlas(&map);
    s->random = untouched;
}

static void check_priced_trips(scene *s, int patches, int count) {
    const float costs[] = {3, 0.5F, 8, 1.5F, 0.25F};
    skt_nav_area *areas = skt_alloc(patches, sizeof *areas);
    for (int i = 0; i < patches; i++) {
        vec3s middle = anywhere(s).position;
        vec3s half = skt_xyz(skt_random_between(&s->random, 1, 6), 2, 0);
        half.z = skt_random_between(&s->random, 1, 6);
        skt_box box = {glms_vec3_sub(middle, half), glms_vec3_add(middle, half)};
        areas[i] = (skt_nav_area){box, costs[i % SKT_COUNT_OF(costs)], SKT_ALL_MOVES};
    }
    const skt_navmesh *original = s->mesh;
    skt_navmesh *mesh = edit(s, (skt_nav_edits){.areas = areas, .area_count = patches});
    check_trips(s, count);
    check_shared_trips(s);
    s->mesh = original;
    skt_navmesh_destroy(mesh);
    skt_free(areas);
}

static void costs_agree_with_dijkstra_among_boxes(void **state) {
    (void)state;
    scene s = open_scene();
    scatter_boxes(&s, 90, 200);
    bake(&s, HUMAN);
    check_priced_trips(&s, 1, 300);
    check_priced_trips(&s, 2, 300);
    check_priced_trips(&s, 40, 1000);
    check_shared_trips(&s);
    close_scene(&s);
}

typedef struct real_level {
    const char *name;
    float scale;
} real_level;

static void check_level(void **state) {
    const real_level *file = *state;
    skt_model *model = read_model(file->name);
    scene s = open_level(model, file->scale, SKT_Y_UP);
    skt_model_destroy(model);
    bake(&s, LEAPER);
    check_trips(&s, 1000);
    check_shared_trips(&s);
    check_priced_trips(&s, 10, 1000);
    close_scene(&s);
}

int main(void) {
    real_level files[] = {{"recast/nav_test.obj", 1},
                          {"pandora/pandora.obj", 1.0F / 8},
                          {"trenchfold/level.obj", 1.0F / 32}};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_costly_patch_is_walked_round_when_that_pays),
        cmocka_unit_test(a_cheap_road_is_taken),
        cmocka_unit_test(a_route_may_leave_the_polygon_that_holds_both_its_ends),
        cmocka_unit_test(a_low_tunnel_is_used_only_when_it_pays),
        cmocka_unit_test(one_way_links_give_one_way_answers),
        cmocka_unit_test(a_gap_is_jumped_unless_the_way_round_is_about_as_short),
        cmocka_unit_test(the_take_off_is_where_the_route_meets_the_edge),
        cmocka_unit_test(a_sprint_jump_gets_a_straight_run),
        cmocka_unit_test(costs_agree_with_dijkstra_among_boxes),
        {files[0].name, check_level, NULL, NULL, &files[0]},
        {files[1].name, check_level, NULL, NULL, &files[1]},
        {files[2].name, check_level, NULL, NULL, &files[2]},
        cmocka_unit_test(a_search_that_has_grown_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
