// What free space costs in memory, and what a search that fails leaves behind.
#include "nav_scene.h"
#include "sim/world.h"
#include "skitter/skitter.h"

static skt_error error;
#define MUST(call) assert_int_equal(call, SKT_OK)

// A kilometre of ground, with a tower and a closed hut.
static skt_world *new_plain(void) {
    const skt_vec3 boxes[][2] = {
        {{-500, -1, -500}, {500, 0, 500}}, {{-10, 0, -10}, {10, 200, 10}}, {{50, 0, 0}, {51, 4, 6}},
        {{55, 0, 0}, {56, 4, 6}},          {{50, 0, 0}, {56, 4, 1}},       {{50, 0, 5}, {56, 4, 6}},
        {{50, 4, 0}, {56, 5, 6}},
    };
    skt_world_def def = skt_world_defaults();
    MUST(skt_level_create(&(skt_level_def){.units_per_metre = 1}, &def.level, &error));
    for (size_t i = 0; i < SKT_COUNT_OF(boxes); i++) {
        MUST(skt_level_add_box(def.level, boxes[i][0], boxes[i][1], NULL, &error));
    }
    skt_world *world;
    MUST(skt_world_create(&def, &world, &error));
    skt_level_release(def.level);
    return world;
}

static skt_status find(skt_world *world, skt_vec3 from, skt_vec3 to, skt_path *path) {
    skt_body body = skt_body_defaults(1);
    body.fly.able = true;
    return skt_world_find_path(world, from, to, &body, NULL, path, &error);
}

static size_t bytes_of_cells(const skt_world *world) {
    size_t count = 0;
    for (int i = 0; i < SKT_MOST_OCTREES; i++) {
        count += world->scene.airspace.trees[i].count;
    }
    return count * sizeof(skt_octant);
}

static void open_sky_costs_next_to_no_memory(void **state) {
    (void)state;
    skt_world *world = new_plain();
    skt_path path;
    MUST(find(world, (skt_vec3){-450, 60, 40}, (skt_vec3){450, 90, 40}, &path));
    assert_int_equal(bytes_of_cells(world), 0);
    MUST(find(world, (skt_vec3){-450, 60, 0}, (skt_vec3){450, 60, 0}, &path));
    float shortest = 2 * sqrtf(440 * 440 + 10.4F * 10.4F) + 20;
    assert_true(path.length >= shortest && path.length < 1.03F * shortest);
    assert_in_range(bytes_of_cells(world), 1, 1 << 20);
    assert_int_equal(world->scene.chunk.mesh_count, 0);
    MUST(skt_world_destroy(world));
}

static uint32_t count_searches(const skt_world *world) {
    uint32_t count = 0;
    for (int i = 0; i < SKT_MOST_OCTREES; i++) {
        count += world->scene.airspace.trees[i].searches;
    }
    return count;
}

static void a_sealed_goal_is_searched_for_only_once(void **state) {
    (void)state;
    skt_world *world = new_plain();
    skt_path path;
    const skt_vec3 in_the_hut = {53, 1, 3};
    assert_int_equal(find(world, (skt_vec3){-300, 60, 0}, in_the_hut, &path), SKT_UNREACHABLE);
    uint32_t searches = count_searches(world);
    assert_true(searches > 0);
    assert_int_equal(find(world, (skt_vec3){200, 9, 70}, in_the_hut, &path), SKT_UNREACHABLE);
    assert_int_equal(count_searches(world), searches);
    MUST(skt_world_destroy(world));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_sky_costs_next_to_no_memory),
        cmocka_unit_test(a_sealed_goal_is_searched_for_only_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
