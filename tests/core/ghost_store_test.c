// Stored ghosts that no recorder would make.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "curve/ghost.h"
#include "skitter/skitter.h"

static void a_ghost_far_shorter_than_a_tick_loops_finitely(void **state) {
    (void)state;
    const double duration = 1e-320;
    skt_key_code key = {0};
    skt_fitted position = {.form = {.step = 1}, .codes = &key, .count = 1};
    skt_fitted rotation = {.form = {.is_rotation = true, .step = 1}, .codes = &key, .count = 1};
    skt_ghost *ghost;
    assert_int_equal(skt_ghost_from_fit(duration, 1, &position, &rotation, &ghost, NULL), SKT_OK);
    skt_ghost_pose pose = skt_ghost_sample(ghost, 0.9 * duration, true);
    assert_true(pose.position.x == 0 && pose.velocity.x == 0 && pose.rotation.w == 1);
    skt_ghost_release(ghost);
}

static void a_rival_on_a_wild_line_can_still_be_saved(void **state) {
    (void)state;
    skt_key_code wild[] = {{.slope = {INT64_C(1) << 58}}, {.tick = 1000000}};
    skt_key_code still[] = {{0}, {.tick = 1000000}};
    skt_fitted position = {.form = {.step = 1}, .codes = wild, .count = 2};
    skt_fitted rotation = {.form = {.is_rotation = true, .step = 1}, .codes = still, .count = 2};
    skt_ghost *ghost;
    assert_int_equal(skt_ghost_from_fit(1, 1, &position, &rotation, &ghost, NULL), SKT_OK);

    skt_world_def def = skt_world_defaults();
    skt_world *world;
    assert_int_equal(skt_world_create(&def, &world, NULL), SKT_OK);
    skt_agent_def rival = skt_agent_defaults(world);
    skt_follow_ghost_def race = skt_follow_ghost_defaults(world);
    skt_entity agent;
    assert_int_equal(skt_agent_spawn(world, &rival, &agent, NULL), SKT_OK);
    assert_int_equal(skt_agent_follow_ghost(world, agent, ghost, &race, NULL), SKT_OK);
    assert_int_equal(skt_world_step(world, 20, NULL), SKT_OK);

    skt_bytes save;
    assert_int_equal(skt_world_save(world, NULL, 0, &save, NULL), SKT_OK);
    assert_int_equal(skt_world_restore(world, save.data, save.size, NULL), SKT_OK);
    skt_bytes_free(&save);
    skt_world_destroy(world);
    skt_ghost_release(ghost);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ghost_far_shorter_than_a_tick_loops_finitely),
        cmocka_unit_test(a_rival_on_a_wild_line_can_still_be_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
