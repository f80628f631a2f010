// Stored ghosts that no recorder would make.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "curve/ghost.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ghost_far_shorter_than_a_tick_loops_finitely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
