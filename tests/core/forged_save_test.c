// Saves whose checksum is good, but whose core holds what no game would come to.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "sim/world.h"
#include "skitter/skitter.h"

static skt_world *world_with_an_agent(void) {
    skt_world_def def = skt_world_defaults();
    skt_world *world;
    assert_int_equal(skt_world_create(&def, &world, NULL), SKT_OK);
    skt_agent_def agent_def = skt_agent_defaults(world);
    skt_entity agent;
    assert_int_equal(skt_agent_spawn(world, &agent_def, &agent, NULL), SKT_OK);
    return world;
}

static skt_status save_and_restore(skt_world *world, skt_error *error) {
    skt_bytes bytes;
    assert_int_equal(skt_world_save(world, NULL, 0, &bytes, NULL), SKT_OK);
    skt_status status = skt_world_restore(world, bytes.data, bytes.size, error);
    skt_bytes_free(&bytes);
    return status;
}

static void put_in_the_air(skt_world *world, float lift) {
    world->entities.movers[0].mode = SKT_MODE_LINK;
    world->entities.movers[0].link = (skt_link_state){.flight = {.arc.lift = lift, .seconds = 1}};
}

static void an_arc_that_bends_downwards_is_refused(void **state) {
    (void)state;
    skt_world *world = world_with_an_agent();
    put_in_the_air(world, -1e9F);
    skt_error error;
    assert_int_equal(save_and_restore(world, &error), SKT_BAD_DATA);
    assert_non_null(strstr(error.message, "an arc bends downwards"));
    skt_world_destroy(world);
}

// Counted in radii, its length would not fit an int.
static void a_vast_arc_is_checked_against_obstacles(void **state) {
    (void)state;
    skt_world *world = world_with_an_agent();
    skt_fixture door;
    assert_int_equal(skt_obstacle_add(world, (skt_vec3){5, 0, 5}, (skt_vec3){6, 1, 6}, &door, NULL),
                     SKT_OK);
    put_in_the_air(world, 1e9F);
    assert_int_equal(save_and_restore(world, NULL), SKT_OK);
    assert_int_equal(skt_world_step(world, 1, NULL), SKT_OK);
    assert_int_equal(world->entities.movers[0].mode, SKT_MODE_LINK);
    skt_world_destroy(world);
}

static void a_save_from_the_last_step_runs_no_further(void **state) {
    (void)state;
    skt_world *world = world_with_an_agent();
    world->clock = skt_new_clock(world->clock.rate, INT32_MAX - 1);
    assert_int_equal(save_and_restore(world, NULL), SKT_OK);
    assert_int_equal(skt_world_step(world, 1, NULL), SKT_LIMIT);
    skt_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arc_that_bends_downwards_is_refused),
        cmocka_unit_test(a_vast_arc_is_checked_against_obstacles),
        cmocka_unit_test(a_save_from_the_last_step_runs_no_further),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
