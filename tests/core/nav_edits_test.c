// Edited meshes, against fresh copies and against levels with the same boxes built in.
#include <stdlib.h>

#include "nav_levels.h"
#include "space/navmesh/bake/bake.h"

enum {
    MOST_EDITS = 6,
    TRIPS = 150,
};

static const skt_nav_size LEAPER = {0.4F, 1.8F, 0.4F, 45, 1, {1.2F, 3, 6, 4}};

typedef struct edit_list {
    skt_obb obstacles[MOST_EDITS];
    skt_nav_area areas[MOST_EDITS];
    skt_nav_link links[1];
    uint32_t obstacle_count, area_count, link_count;
} edit_list;

static skt_nav_edits edits_of(const edit_list *list) {
    return (skt_nav_edits){list->obstacles,      list->areas,      list->links,
                           list->obstacle_count, list->area_count, list->link_count};
}

static skt_navmesh *copy_of(const scene *s) {
    skt_navmesh *copy = NULL;
    assert_int_equal(skt_navmesh_copy(s->mesh, &copy, NULL), SKT_OK);
    return copy;
}

static void stage(skt_navmesh *mesh, const edit_list *list) {
    skt_nav_edits edits = edits_of(list);
    assert_int_equal(skt_navmesh_stage(mesh, &edits, NULL), SKT_OK);
}

static void apply(skt_navmesh *mesh, const edit_list *list) {
    stage(mesh, list);
    skt_error error;
    if (skt_navmesh_commit(mesh, &error) != SKT_OK) {
        fail_msg("%s", error.message);
    }
}

static vec3s core_point(const scene *s, float x, float y, float z) {
    return skt_point_in(&s->geometry->frame, (skt_vec3){x, y, z});
}

static skt_box core_box(const scene *s, float x0, float y0, float z0, float x1, float y1,
                        float z1) {
    return (skt_box){core_point(s, x0, y0, z0), core_point(s, x1, y1, z1)};
}

static void apply_box(skt_navmesh *mesh, skt_box box) {
    apply(mesh, &(edit_list){.obstacles = {{box}}, .obstacle_count = 1});
}

// INFINITY where there is no route.
static float length_between(const scene *s, const skt_navmesh *mesh, vec3s a, vec3s b) {
    skt_place from;
    skt_place to;
    assert_true(skt_nav_nearest(mesh, a, 0.3F, &from));
    assert_true(skt_nav_nearest(mesh, b, 0.3F, &to));
    skt_route route;
    skt_status status = skt_nav_route(s->search, mesh, from, to, &route);
    assert_int_equal(status,
                     skt_nav_reachable(mesh, from.poly, to.poly) ? SKT_OK : SKT_UNREACHABLE);
    return status == SKT_OK ? route.length : INFINITY;
}

// Exactly, down to the work that each search takes.
static void assert_same_mesh(scene *s, const skt_navmesh *a, const skt_navmesh *b, int trips) {
    assert_int_equal(skt_navmesh_digest(a), skt_navmesh_digest(b));
    skt_nav_counts counts[] = {skt_navmesh_counts(a), skt_navmesh_counts(b)};
    assert_memory_equal(&counts[0], &counts[1], sizeof *counts);
    assert_int_equal(a->portal_count, b->portal_count);
    for (uint32_t i = 0; i < skt_tile_count(a); i++) {
        const skt_tile *tile = &a->tiles[i];
        assert_int_equal(tile->pair_count, b->tiles[i].pair_count);
        for (uint32_t k = 0; k < tile->pair_count; k++) {
            assert_true(tile->lengths[k] == b->tiles[i].lengths[k]);
        }
        for (uint32_t k = 0; k < skt_tile_edge_count(tile); k++) {
            assert_int_equal(tile->edges[k].portal, b->tiles[i].edges[k].portal);
        }
    }
    for (int i = 0; i < trips; i++) {
        skt_place ends[2];
        for (int k = 0; k < 2; k++) {
            skt_random twin = s->random;
            skt_place same;
            assert_int_equal(skt_nav_random(a, &s->random, &ends[k]), SKT_OK);
            assert_int_equal(skt_nav_random(b, &twin, &same), SKT_OK);
            assert_memory_equal(&ends[k], &same, sizeof same);
        }
        skt_route first = {0};
        skt_route second = {0};
        assert_int_equal(skt_nav_reachable(a, ends[0].poly, ends[1].poly),
                         skt_nav_reachable(b, ends[0].poly, ends[1].poly));
        assert_int_equal(skt_nav_route(s->search, a, ends[0], ends[1], &first),
                         skt_nav_route(s->search, b, ends[0], ends[1], &second));
        assert_true(first.length == second.length);
        assert_int_equal(first.work, second.work);
    }
}

// Walls, steps, crates and things overhead.
static skt_box random_box(scene *s) {
    static const float heights[][2] = {{0, 2.5F}, {0, 2.5F}, {0, 0.25F}, {0, 1}, {1.3F, 2}};
    const float *height = heights[skt_random_bits(&s->random) % SKT_COUNT_OF(heights)];
    vec3s at = anywhere(s).position;
    float x = skt_random_between(&s->random, 0.2F, 3);
    float z = skt_random_between(&s->random, 0.2F, 3);
    skt_box box = {glms_vec3_add(at, skt_xyz(-x, height[0], -z)),
                   glms_vec3_add(at, skt_xyz(x, height[1], z))};

    // Built in, a box that juts out of the level would shift all of its tiles.
    skt_box level = s->mesh->grid.bounds;
    level.min.y = -INFINITY;
    level.max.y = INFINITY;
    return (skt_box){skt_box_clamp(level, box.min), skt_box_clamp(level, box.max)};
}

static skt_nav_area random_area(scene *s) {
    static const skt_moves moves[] = {0, SKT_ALL_MOVES, SKT_ALL_MOVES, 1 << SKT_MOVE_WALK};
    skt_nav_area area = {random_box(s), 1, 0};
    area.cost = skt_random_between(&s->random, 0.5F, 4);
    area.moves = moves[skt_random_bits(&s->random) % SKT_COUNT_OF(moves)];
    return area;
}

// Adds, moves or removes one thing.
static void change_something(scene *s, edit_list *list, bool only_obstacles) {
    uint32_t kind = only_obstacles ? 0 : skt_random_bits(&s->random) % 6;
    uint32_t slot = skt_random_bits(&s->random) % MOST_EDITS;
    bool removes = skt_random_bits(&s->random) % 2;
    if (kind < 3 && slot >= list->obstacle_count) {
        list->obstacles[list->obstacle_count++].box = random_box(s);
    } else if (kind < 3) {
        list->obstacles[slot] =
            removes ? list->obstacles[--list->obstacle_count] : (skt_obb){random_box(s)};
    } else if (kind < 5 && slot >= list->area_count) {
        list->areas[list->area_count++] = random_area(s);
    } else if (kind < 5) {
        list->areas[slot] = removes ? list->areas[--list->area_count] : random_area(s);
    } else {
        list->links[0].from = anywhere(s).position;
        list->links[0].to = anywhere(s).position;
        list->link_count = 1;
    }
}

// Some edits are staged and partly baked, only to be overtaken by the next.
static void play_series(scene *s, skt_navmesh *mesh, edit_list *list, int count,
                        bool only_obstacles) {
    for (int i = 0; i < count; i++) {
        uint64_t digest = skt_navmesh_digest(mesh);
        change_something(s, list, only_obstacles);
        stage(mesh, list);
        uint32_t ahead = skt_random_bits(&s->random) % 8;
        assert_int_equal(skt_navmesh_bake_staged(mesh, ahead, NULL), SKT_OK);
        assert_int_equal(skt_navmesh_digest(mesh), digest);
        if (i % 3 != 0 || i == count - 1) {
            assert_int_equal(skt_navmesh_commit(mesh, NULL), SKT_OK);
        }
    }
}

// Rooms of 8 m, most of whose walls have a doorway, round a pit.
static void add_rooms(scene *s, int rooms) {
    skt_random random = skt_random_stream(7, 0);
    for (int i = 0; i < rooms * rooms; i++) {
        int row = i / rooms;
        float x = (float)(i % rooms) * 8;
        float z = (float)row * 8;
        if (i != rooms + 1) {
            add_floor(s, x, z, x + 8, z + 8);
        }
        float door = skt_random_between(&random, 1, 5);
        add_box(s, x, 0, z, x + door, 3, z + 0.3F);
        add_box(s, x + door + 2, 0, z, x + 8, 3, z + 0.3F);
        add_box(s, x, 0, z, x + 0.3F, 3, z + (i % 3 == 0 ? 8 : door));
    }
}

typedef struct subject {
    const char *name; // of a real level, or NULL
    float scale;
    skt_nav_size size;
} subject;

static scene open_subject(const subject *level) {
    if (!level->name) {
        scene s = open_scene();
        add_rooms(&s, 7);
        return s;
    }
    skt_model *model = read_model(level->name);
    scene s = open_level(model, level->scale, SKT_Y_UP);
    skt_model_destroy(model);
    return s;
}

static void check_against_copies(scene *s) {
    skt_navmesh *mesh = copy_of(s);
    edit_list list = {0};
    for (int round = 0; round < 2; round++) {
        play_series(s, mesh, &list, 6, false);
        skt_navmesh *fresh = copy_of(s);
        apply(fresh, &list);
        assert_int_not_equal(skt_navmesh_digest(mesh), skt_navmesh_digest(s->mesh));
        assert_same_mesh(s, mesh, fresh, TRIPS);
        skt_navmesh_destroy(fresh);
    }
    apply(mesh, &(edit_list){0});
    assert_same_mesh(s, mesh, s->mesh, TRIPS);
    skt_navmesh_destroy(mesh);
}

// Each mesh gives half of the points, so that floor missing from either is noticed.
static void assert_like_routes(scene *s, const skt_navmesh *mesh, const skt_navmesh *built) {
    double total = 0;
    double expected_total = 0;
    for (int i = 0; i < TRIPS; i++) {
        skt_place from;
        skt_place to;
        assert_int_equal(skt_nav_random(mesh, &s->random, &from), SKT_OK);
        assert_int_equal(skt_nav_random(built, &s->random, &to), SKT_OK);
        float length = length_between(s, mesh, from.position, to.position);
        float expected = length_between(s, built, from.position, to.position);
        assert_between(length, 0.98 * expected, 1.02 * expected);
        if (isfinite(expected)) {
            total += length;
            expected_total += expected;
        }
    }
    assert_between(total / expected_total, 0.995, 1.005);
}

static void check_against_bake(scene *s, const subject *level) {
    skt_navmesh *mesh = copy_of(s);
    edit_list list = {0};
    play_series(s, mesh, &list, 8, true);

    scene built = open_subject(level);
    for (uint32_t i = 0; i < list.obstacle_count; i++) {
        skt_vec3 min = skt_point_out(&s->geometry->frame, list.obstacles[i].box.min);
        skt_vec3 max = skt_point_out(&s->geometry->frame, list.obstacles[i].box.max);
        add_box(&built, min.x, min.y, min.z, max.x, max.y, max.z);
    }
    bake(&built, level->size);
    assert_like_routes(s, mesh, built.mesh);
    close_scene(&built);
    skt_navmesh_destroy(mesh);
}

static void check_series(void **state) {
    const subject *level = *state;
    scene s = open_subject(level);
    bake(&s, level->size);
    check_against_copies(&s);
    check_against_bake(&s, level);
    close_scene(&s);
}

// A hall three tiles long, with a wall across its middle and a doorway in that.
static scene open_hall(skt_nav_size size) {
    scene s = open_scene();
    add_floor(&s, 0, 0, 36, 10);
    add_box(&s, 18, 0, 0, 18.5F, 3, 4);
    add_box(&s, 18, 0, 6, 18.5F, 3, 10);
    bake(&s, size);
    return s;
}

static skt_box door_of(const scene *s, float bottom, float top) {
    return core_box(s, 18, bottom, 4, 18.5F, top, 6);
}

static float length_of_hall(const scene *s, const skt_navmesh *mesh) {
    return length_between(s, mesh, core_point(s, 2, 0, 5), core_point(s, 34, 0, 5));
}

static void a_door_closes_and_opens(void **state) {
    (void)state;
    scene s = open_hall(HUMAN);
    skt_navmesh *mesh = copy_of(&s);
    skt_place far = place_at(&s, 2, 0, 5);
    skt_place near = place_at(&s, 17, 0, 5);

    stage(mesh, &(edit_list){.obstacles = {{door_of(&s, 0, 3)}}, .obstacle_count = 1});
    assert_int_equal(skt_navmesh_tiles_to_bake(mesh), 3); // one tile, its islands, its clusters
    assert_int_equal(skt_navmesh_bake_staged(mesh, 5, NULL), SKT_OK);
    assert_int_equal(skt_navmesh_tiles_to_bake(mesh), 0);
    assert_same_mesh(&s, mesh, s.mesh, TRIPS);

    assert_int_equal(skt_navmesh_commit(mesh, NULL), SKT_OK);
    assert_true(isinf(length_of_hall(&s, mesh)));
    assert_between(length_of_hall(&s, s.mesh), 31.99, 32.01);
    assert_true(skt_navmesh_replaced(mesh, near.poly));
    assert_false(skt_navmesh_replaced(mesh, far.poly));
    assert_true(skt_ring_holds(skt_ring_of(mesh, far.poly), far.position));

    apply(mesh, &(edit_list){0});
    assert_between(length_of_hall(&s, mesh), 31.99, 32.01);
    assert_int_equal(skt_navmesh_commit(mesh, NULL), SKT_OK);
    assert_false(skt_navmesh_replaced(mesh, near.poly));
    skt_navmesh_destroy(mesh);
    close_scene(&s);
}

static void obstacles_are_solids(void **state) {
    (void)state;
    skt_nav_size croucher = HUMAN;
    croucher.crouch = 1;
    scene s = open_hall(croucher);
    skt_navmesh *mesh = copy_of(&s);
    skt_place place;

    apply_box(mesh, door_of(&s, 0, 0.3F));
    assert_between(length_of_hall(&s, mesh), 31.99, 32.2);
    apply_box(mesh, door_of(&s, 1.3F, 3));
    assert_between(length_of_hall(&s, mesh), 31.99, 32.01);
    assert_true(skt_nav_nearest(mesh, core_point(&s, 18.25F, 0, 5), 0.01F, &place));
    assert_true(skt_nav_is_low(mesh, place.poly));
    apply_box(mesh, door_of(&s, 0.7F, 3));
    assert_true(isinf(length_of_hall(&s, mesh)));
    apply_box(mesh, core_box(&s, 18, -1e9F, -1e9F, 18.5F, 1e9F, 1e9F));
    assert_true(isinf(length_of_hall(&s, mesh)));

    apply_box(mesh, core_box(&s, 4, 0, 2, 10, 20, 8));
    assert_true(skt_nav_nearest(mesh, core_point(&s, 7, 20, 5), 0.01F, &place));
    assert_false(skt_nav_nearest(mesh, core_point(&s, 7, 0, 5), 1, &place));
    skt_navmesh_destroy(mesh);
    close_scene(&s);
}

static void a_link_by_hand_bakes_nothing(void **state) {
    (void)state;
    scene s = open_hall(HUMAN);
    skt_navmesh *mesh = copy_of(&s);
    edit_list list = {.obstacles = {{door_of(&s, 0, 3)}}, .obstacle_count = 1};
    apply(mesh, &list);
    list.links[list.link_count++] =
        (skt_nav_link){core_point(&s, 16, 0, 5), core_point(&s, 20, 0, 5), SKT_MOVE_WALK, false};
    stage(mesh, &list);
    assert_int_equal(skt_navmesh_tiles_to_bake(mesh), 0);
    assert_int_equal(skt_navmesh_commit(mesh, NULL), SKT_OK);
    assert_false(skt_navmesh_replaced(mesh, place_at(&s, 17, 0, 5).poly));
    assert_between(length_of_hall(&s, mesh), 31.99, 32.01);
    skt_navmesh_destroy(mesh);
    close_scene(&s);
}

static void a_bridge_crosses_empty_tiles(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 10, 10);
    add_floor(&s, 90, 0, 100, 10);
    bake(&s, HUMAN);
    skt_navmesh *mesh = copy_of(&s);
    vec3s from = core_point(&s, 5, 0, 5);
    vec3s to = core_point(&s, 95, 0, 5);
    apply_box(mesh, core_box(&s, 9, -1, 3, 91, 0, 7));
    assert_between(length_between(&s, mesh, from, to), 89.99, 90.01);
    apply(mesh, &(edit_list){0});
    assert_true(isinf(length_between(&s, mesh, from, to)));
    skt_navmesh_destroy(mesh);
    close_scene(&s);
}

// The level is a long U, and the bridge joins its two ends.
static void long_routes_take_a_new_shortcut(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 100, 5);
    add_floor(&s, 0, 6, 100, 11);
    add_floor(&s, 95, 5, 100, 6);
    bake(&s, HUMAN);
    skt_navmesh *mesh = copy_of(&s);
    vec3s from = core_point(&s, 5, 0, 2);
    vec3s far = core_point(&s, 65, 0, 9);
    assert_between(length_between(&s, mesh, from, far), 120, 125);
    apply_box(mesh, core_box(&s, 3, -1, 4, 7, 0, 7));
    assert_between(length_between(&s, mesh, from, far), 60, 64);
    assert_between(length_between(&s, mesh, from, core_point(&s, 5, 0, 9)), 6.99, 7.01);
    skt_navmesh_destroy(mesh);
    close_scene(&s);
}

typedef struct ledger {
    size_t bytes, calls;
    size_t failing_call; // 0 for none
} ledger;

// Each block has its size in front of it.
static void *counting_allocator(void *block, size_t size, void *user) {
    ledger *count = user;
    size_t *header = block ? (size_t *)block - 2 : NULL;
    if (size > 0 && ++count->calls == count->failing_call) {
        return NULL;
    }
    count->bytes += size - (header ? *header : 0);
    if (size == 0) {
        free(header);
        return NULL;
    }
    size_t *resized = realloc(header, size + 2 * sizeof *header);
    assert_non_null(resized);
    *resized = size;
    return resized + 2;
}

static int start_counting(void **state) {
    static ledger count;
    count = (ledger){0};
    *state = &count;
    skt_set_allocator(counting_allocator, &count);
    return 0;
}

static int stop_counting(void **state) {
    skt_set_allocator(NULL, NULL);
    return ((const ledger *)*state)->bytes != 0;
}

static void memory_stays_flat(void **state) {
    const ledger *count = *state;
    scene s = open_hall(LEAPER);
    skt_navmesh *mesh = copy_of(&s);
    size_t settled = 0;
    for (int i = 0; i < 20; i++) {
        apply_box(mesh, door_of(&s, 0, 0.2F + 0.1F * (float)i));
        apply(mesh, &(edit_list){0});
        settled = i == 0 ? count->bytes : settled;
        assert_int_equal(count->bytes, settled);
    }

    // A handful of allocations each time shows that no tile was baked, and no pending mesh made.
    size_t calls = count->calls;
    for (int i = 0; i < 10000; i++) {
        apply_box(mesh, core_box(&s, 500, 0, (float)i, 502, 2, (float)i + 2));
        apply(mesh, &(edit_list){0});
    }
    assert_int_equal(count->bytes, settled);
    assert_between((double)(count->calls - calls) / 10000, 0, 10);
    skt_navmesh_destroy(mesh);
    close_scene(&s);
}

static skt_status try_edits(skt_navmesh *mesh, const edit_list *list) {
    skt_nav_edits edits = edits_of(list);
    skt_status status = skt_navmesh_stage(mesh, &edits, NULL);
    return status == SKT_OK ? skt_navmesh_commit(mesh, NULL) : status;
}

static void any_allocation_may_fail(void **state) {
    ledger *count = *state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 12, 3);
    add_floor(&s, 14, 0, 18, 3);
    bake(&s, LEAPER);
    skt_navmesh *before = NULL;
    size_t failing = 0;
    do {
        count->failing_call = count->calls + ++failing;
    } while (skt_navmesh_copy(s.mesh, &before, NULL) == SKT_NO_MEMORY);
    count->failing_call = 0;
    assert_true(failing > 5);

    edit_list old = {.obstacles = {{core_box(&s, 15, 0, 0, 16, 1, 1)}}, .obstacle_count = 1};
    edit_list list = {{{core_box(&s, 4, 0, 0, 6, 1, 3)}},
                      {{core_box(&s, 8, 0, 0, 9, 1, 3), 2, SKT_ALL_MOVES}},
                      {{core_point(&s, 1, 0, 1), core_point(&s, 17, 0, 2), SKT_MOVE_WALK, true}},
                      .obstacle_count = 1,
                      .area_count = 1,
                      .link_count = 1};
    skt_navmesh *after = copy_of(&s);
    skt_navmesh *mesh = copy_of(&s);
    apply(before, &old);
    apply(after, &list);
    skt_status status = SKT_NO_MEMORY;
    for (failing = 1; status != SKT_OK; failing++) {
        apply(mesh, &old);
        count->failing_call = count->calls + failing;
        status = try_edits(mesh, &list);
        count->failing_call = 0;
        if (status != SKT_OK) {
            assert_int_equal(status, SKT_NO_MEMORY);
            assert_same_mesh(&s, mesh, before, 5);
            assert_int_equal(mesh->tile_cache && skt_navmesh_tiles_to_bake(mesh) > 0
                                 ? skt_navmesh_commit(mesh, NULL)
                                 : try_edits(mesh, &list),
                             SKT_OK);
        }
        assert_same_mesh(&s, mesh, after, 5);
    }
    assert_true(failing > 30);
    skt_navmesh_destroy(before);
    skt_navmesh_destroy(after);
    skt_navmesh_destroy(mesh);
    close_scene(&s);
}

int main(void) {
    subject subjects[] = {
        {NULL, 1, HUMAN},
        {NULL, 1, LEAPER},
        {"recast/dungeon.obj", 1, HUMAN},
        {"recast/nav_test.obj", 1, HUMAN},
        {"recast/nav_test.obj", 1, LEAPER},
        {"pandora/pandora.obj", 1.0F / 8, LEAPER},
        {"trenchfold/level.obj", 1.0F / 32, HUMAN},
        {"trenchfold/level.obj", 1.0F / 32, LEAPER},
    };
    struct CMUnitTest series[SKT_COUNT_OF(subjects)];
    for (size_t i = 0; i < SKT_COUNT_OF(subjects); i++) {
        const char *name = subjects[i].name ? subjects[i].name : "rooms";
        series[i] = (struct CMUnitTest){name, check_series, NULL, NULL, &subjects[i]};
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_closes_and_opens),
        cmocka_unit_test(obstacles_are_solids),
        cmocka_unit_test(a_link_by_hand_bakes_nothing),
        cmocka_unit_test(a_bridge_crosses_empty_tiles),
        cmocka_unit_test(long_routes_take_a_new_shortcut),
        cmocka_unit_test_setup_teardown(memory_stays_flat, start_counting, stop_counting),
        cmocka_unit_test_setup_teardown(any_allocation_may_fail, start_counting, stop_counting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) + cmocka_run_group_tests(series, NULL, NULL);
}
