// Terrain, named areas and falling, as a game in C uses them, and when memory runs out.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "rationed_memory.h"
#include "skitter/skitter.h"

#define MUST(call) assert_int_equal((call), SKT_OK)

static ration memory;

// A floor of 8 by 4 m, whose middle is a river.
static skt_level *make_level(void) {
    skt_level_def def = skt_level_defaults();
    skt_level *level;
    skt_terrain water;
    MUST(skt_level_create(&def, &level, NULL));
    MUST(skt_level_add_terrain(level, "water", &water, NULL));
    MUST(skt_level_set_layer_terrain(level, "River", water, NULL));
    MUST(skt_level_add_box(level, (skt_vec3){0, -1, 0}, (skt_vec3){8, 0, 4}, NULL, NULL));
    MUST(skt_level_add_box(level, (skt_vec3){3, -1, 0}, (skt_vec3){5, 0, 4}, "River", NULL));
    assert_int_equal(skt_level_set_terrain(level, 20, 5, water, NULL), SKT_INVALID);
    assert_int_equal(skt_level_set_terrain(level, 0, 1, water + 1, NULL), SKT_INVALID);
    return level;
}

static skt_status make_world(skt_level *level, skt_world **world) {
    skt_world_def def = skt_world_defaults();
    def.level = level;
    return skt_world_create(&def, world, NULL);
}

static void a_world_copies_costs_and_names(void **state) {
    (void)state;
    skt_level *level = make_level();
    skt_world *world;
    MUST(make_world(level, &world));
    char name[] = "water";
    skt_terrain_cost costs[] = {{name, INFINITY}, {"fire", 3}, {"water", 2}};
    skt_agent_def def = skt_agent_defaults(world);
    def.position = (skt_vec3){1, 0, 2};
    def.body.costs = costs;
    def.body.cost_count = 3;
    def.body.falls = true;
    skt_entity agent;
    assert_int_equal(skt_agent_spawn(world, &def, &agent, NULL), SKT_INVALID);
    def.body.cost_count = 2;
    MUST(skt_agent_spawn(world, &def, &agent, NULL));
    name[0] = 'l';

    skt_body body;
    skt_path path;
    MUST(skt_agent_get_body(world, agent, &body, NULL));
    assert_string_equal(body.costs[1].name, "water");
    skt_vec3 beyond = {7, 0, 2};
    assert_int_equal(skt_world_find_path(world, def.position, beyond, &body, NULL, &path, NULL),
                     SKT_UNREACHABLE);

    skt_area_def area = skt_area_defaults();
    area.max = (skt_vec3){2, 1, 4};
    skt_fixture fixture;
    const char *under;
    MUST(skt_area_add(world, &area, &fixture, NULL));
    MUST(skt_area_set_name(world, fixture, name, NULL));
    name[0] = 'h';
    MUST(skt_entity_get_terrain(world, agent, &under, NULL));
    assert_string_equal(under, "later");

    skt_event event;
    MUST(skt_agent_push(world, agent, (skt_vec3){-6, 0, 0}, NULL));
    MUST(skt_world_step(world, 120, NULL));
    assert_true(skt_world_next_event(world, &event));
    assert_int_equal(event.type, SKT_EVENT_FELL);
    assert_true(event.vector.x < 0 && event.vector.y < -1);
    MUST(skt_world_destroy(world));
    skt_level_release(level);
}

static skt_status play(skt_level *level, skt_world **world, skt_bytes *save) {
    static const skt_terrain_cost COSTS[] = {{"water", INFINITY}, {"fire", 3}};
    skt_status status = make_world(level, world);
    skt_agent_def def = skt_agent_defaults(*world);
    def.position = (skt_vec3){1, 0, 2};
    skt_area_def area = skt_area_defaults();
    area.max = (skt_vec3){2, 1, 4};
    area.name = "fire";
    skt_fixture fixture;
    skt_entity agent;
    status = status ? status : skt_area_add(*world, &area, &fixture, NULL);
    status = status ? status : skt_area_set_name(*world, fixture, "smoke", NULL);
    def.body.costs = COSTS;
    def.body.cost_count = 2;
    def.body.radius = 1; // whose voxels are few
    status = status ? status : skt_agent_spawn(*world, &def, &agent, NULL);
    status = status ? status : skt_world_save(*world, NULL, 0, save, NULL);
    return status ? status : skt_world_restore(*world, save->data, save->size, NULL);
}

static void a_shortage_is_reported_and_leaks_nothing(void **state) {
    (void)state;
    bool was_short = true;
    for (long allowed = 0; was_short; allowed++) {
        skt_level *level = make_level();
        skt_world *world = NULL;
        skt_bytes save = {0};
        begin_shortage(&memory, allowed, false);
        skt_status status = play(level, &world, &save);
        was_short = end_shortage(&memory);
        assert_true(status == SKT_OK || (was_short && status == SKT_NO_MEMORY));
        skt_bytes_free(&save);
        MUST(skt_world_destroy(world));
        skt_level_release(level);
        assert_int_equal(memory.blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_copies_costs_and_names),
        cmocka_unit_test(a_shortage_is_reported_and_leaks_nothing),
    };
    skt_set_allocator(rationed, &memory);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
