// Adopting an entity, and changing a world's level, where layers and kinds have other numbers.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "skitter/skitter.h"

#define MUST(call) assert_int_equal((call), SKT_OK)

// A floor, and a wall across part of it at each of x = 2 and x = 4, in those layers.
static skt_level *make_level(const char *first, const char *second) {
    skt_level_def def = skt_level_defaults();
    skt_level *level;
    MUST(skt_level_create(&def, &level, NULL));
    MUST(skt_level_add_box(level, (skt_vec3){-8, -1, -8}, (skt_vec3){8, 0, 8}, NULL, NULL));
    MUST(skt_level_add_box(level, (skt_vec3){2, 0, -2}, (skt_vec3){2.5F, 3, 2}, first, NULL));
    MUST(skt_level_add_box(level, (skt_vec3){4, 0, -2}, (skt_vec3){4.5F, 3, 2}, second, NULL));
    return level;
}

static skt_world *make_world(skt_level *level) {
    skt_world_def def = skt_world_defaults();
    def.level = level;
    skt_world *world;
    MUST(skt_world_create(&def, &world, NULL));
    skt_level_release(level);
    return world;
}

// It climbs ladders, and only the first wall's layer blocks its sight.
static skt_entity spawn(skt_world *world) {
    const skt_terrain_cost mud = {"mud", 4};
    skt_agent_def def = skt_agent_defaults(world);
    def.body.costs = &mud;
    def.body.cost_count = 1;
    def.senses.sight.layers = 1 << 1;
    def.team = "red";
    MUST(skt_world_link_kind(world, "ladder", &def.body.links, NULL));
    skt_entity agent;
    MUST(skt_agent_spawn(world, &def, &agent, NULL));
    return agent;
}

static void an_adopted_agent_keeps_its_traits_by_name(void **state) {
    (void)state;
    skt_world *from = make_world(make_level("stone", "glass"));
    skt_world *world = make_world(make_level("glass", "stone"));
    skt_link_kinds ladder;
    MUST(skt_world_link_kind(world, "door", &ladder, NULL));
    skt_entity old = spawn(from);
    skt_entity agent;
    MUST(skt_agent_set_time_scale(from, old, 0.5, NULL));

    const skt_vec3 ahead = {1, 0, 0};
    assert_int_equal(skt_world_adopt(world, from, old, (skt_vec3){90, 0, 0}, ahead, &agent, NULL),
                     SKT_OFF_MESH);
    assert_int_equal(skt_world_adopt(from, from, old, ahead, ahead, &agent, NULL), SKT_INVALID);
    MUST(skt_world_adopt(world, from, old, (skt_vec3){-3, 0, 0}, ahead, &agent, NULL));
    assert_false(skt_entity_alive(from, old));
    skt_world_destroy(from);

    skt_body body;
    skt_senses senses;
    skt_entity_view view;
    skt_agent_time time;
    MUST(skt_agent_get_body(world, agent, &body, NULL));
    MUST(skt_agent_get_senses(world, agent, &senses, NULL));
    MUST(skt_entity_get(world, agent, &view, NULL));
    MUST(skt_agent_get_time(world, agent, &time, NULL));
    MUST(skt_world_link_kind(world, "ladder", &ladder, NULL));
    assert_true(body.links == ladder && senses.sight.layers == 1 << 2 && time.scale == 0.5);
    assert_string_equal(body.costs[0].name, "mud");
    assert_string_equal(view.team, "red");
    assert_float_equal(view.position.x, -3, 0.01F);
    skt_world_destroy(world);
}

static void a_new_level_renumbers_what_blocks_sight(void **state) {
    (void)state;
    skt_world *world = make_world(make_level("stone", "glass"));
    skt_entity agent = spawn(world);
    skt_target_def def = skt_target_defaults(world);
    def.position.x = 3.2F;
    skt_entity target;
    MUST(skt_target_add(world, &def, &target, NULL));
    bool seen;
    MUST(skt_agent_can_see(world, agent, target, SKT_DEFAULT, SKT_DEFAULT, &seen, NULL));
    assert_false(seen);

    skt_level *level = make_level("glass", "stone");
    MUST(skt_world_set_level(world, level, NULL));
    skt_level_release(level);
    MUST(skt_world_step(world, 5, NULL));
    MUST(skt_agent_can_see(world, agent, target, SKT_DEFAULT, SKT_DEFAULT, &seen, NULL));
    assert_true(seen);
    skt_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_adopted_agent_keeps_its_traits_by_name),
        cmocka_unit_test(a_new_level_renumbers_what_blocks_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
