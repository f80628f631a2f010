// Pieces through the C API: a seam, a ride, and a restore that is given the level.
#include "nav_scene.h"
#include "skitter/skitter.h"

static skt_error error;
#define MUST(call) assert_int_equal(call, SKT_OK)

static skt_world *new_world(void) {
    skt_world_def def = skt_world_defaults();
    skt_world *world;
    MUST(skt_world_create(&def, &world, &error));
    return world;
}

static void a_rider_is_carried_saved_and_restored(void **state) {
    (void)state;
    skt_level *slab;
    MUST(skt_level_create(&(skt_level_def){.units_per_metre = 1}, &slab, &error));
    MUST(skt_level_add_box(slab, (skt_vec3){-5, -1, -5}, (skt_vec3){5, 0, 5}, NULL, &error));
    skt_world *world = new_world();
    skt_fixture pieces[2];
    MUST(skt_piece_add(world, &(skt_piece_def){slab, .name = "slab"}, &pieces[0], &error));
    MUST(skt_piece_add(world, &(skt_piece_def){slab, {10, 0, 0}}, &pieces[1], &error));

    skt_agent_def def = skt_agent_defaults(world);
    def.position = (skt_vec3){12, 0, 0};
    skt_entity agent;
    skt_fixture under;
    MUST(skt_agent_spawn(world, &def, &agent, &error));
    MUST(skt_entity_get_piece(world, agent, &under, &error));
    assert_int_equal(under, pieces[1]);
    MUST(skt_world_step(world, 1, &error));
    MUST(skt_piece_set_pose(world, pieces[1], (skt_vec3){20, 3, 0}, 90, &error));
    skt_entity_view view;
    MUST(skt_entity_get(world, agent, &view, &error));
    assert_float_equal(view.position.x, 20, 1e-4);
    assert_float_equal(view.position.y, 3, 1e-4);
    assert_float_equal(view.position.z, -2, 1e-4);

    skt_bytes save;
    MUST(skt_world_save(world, NULL, 0, &save, &error));
    skt_world *other = new_world();
    assert_int_equal(skt_world_restore(other, save.data, save.size, &error), SKT_BAD_DATA);
    assert_non_null(strstr(error.message, "\"slab\""));
    MUST(skt_world_restore_with(other, save.data, save.size, &(skt_restore_def){&slab, 1}, &error));
    assert_true(skt_world_hash(other) == skt_world_hash(world));
    skt_bytes_free(&save);
    skt_level_release(slab);
    MUST(skt_fixture_remove(other, pieces[0], &error));
    MUST(skt_world_destroy(world));
    MUST(skt_world_destroy(other));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_rider_is_carried_saved_and_restored)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
