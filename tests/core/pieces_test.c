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

typedef struct ration {
    long left; // requests until the one that is refused
    long blocks;
} ration;

static void *rationed(void *block, size_t size, void *user) {
    ration *self = user;
    if (size == 0) {
        self->blocks -= block != NULL;
        free(block);
        return NULL;
    }
    void *made = self->left-- == 0 ? NULL : realloc(block, size);
    self->blocks += made && !block;
    return made;
}

// Any of it may fail.
static void play(skt_world *world, skt_level *slab) {
    const skt_vec3 stops[] = {{0, 0, 6}, {0, 3, 6}};
    skt_fixture next = 0;
    skt_fixture lift = 0;
    skt_fixture door;
    skt_entity agent = 0;
    skt_agent_def def = skt_agent_defaults(world);
    def.body.jump.distance = 2;
    def.body.crawl.able = true;
    (void)skt_agent_spawn(world, &def, &agent, NULL);
    (void)skt_piece_add(world, &(skt_piece_def){slab, {6, 0, 0}}, &next, NULL);
    (void)skt_piece_add(world, &(skt_piece_def){slab, stops[0], 0, stops, 2}, &lift, NULL);
    skt_go_to_def trip = skt_go_to_defaults();
    trip.point = (skt_vec3){7, 0, 0};
    (void)skt_agent_go_to(world, agent, &trip, NULL);
    (void)skt_obstacle_add(world, (skt_vec3){6, 0, 1}, (skt_vec3){7, 2, 2}, &door, NULL);
    (void)skt_world_step(world, 3, NULL);
    (void)skt_piece_set_pose(world, lift, (skt_vec3){0, 1, 6}, 0, NULL);
    skt_bytes save;
    if (skt_world_save(world, NULL, 0, &save, NULL) == SKT_OK) {
        (void)skt_fixture_remove(world, next, NULL);
        (void)skt_world_restore(world, save.data, save.size, NULL);
        skt_bytes_free(&save);
    }
}

static void any_request_for_memory_may_be_refused(void **state) {
    (void)state;
    ration memory = {.left = -1};
    skt_set_allocator(rationed, &memory);
    skt_world_def def = skt_world_defaults();
    MUST(skt_level_create(&(skt_level_def){.units_per_metre = 1}, &def.level, &error));
    MUST(skt_level_add_box(def.level, (skt_vec3){-3, -1, -3}, (skt_vec3){3, 0, 3}, NULL, &error));
    // The first game, in which nothing is refused, makes the level's bakes.
    for (long refused = -1; refused <= 0 || memory.left < 0; refused += 3) {
        skt_world *world;
        memory.left = -1;
        MUST(skt_world_create(&def, &world, &error));
        memory.left = refused;
        play(world, def.level);
        long left = memory.left;
        memory.left = -1;
        MUST(skt_world_step(world, 10, &error));
        skt_fixture piece;
        MUST(skt_piece_add(world, &(skt_piece_def){def.level, {-6, 0, 0}}, &piece, &error));
        skt_path path;
        skt_body body = skt_body_defaults(1);
        skt_path_def way = {.to = {-7, 0, 0}, .body = &body};
        MUST(skt_world_plan_path(world, &way, &path, &error));
        assert_float_equal(path.length, 7, 1e-3);
        MUST(skt_world_destroy(world));
        memory.left = left;
    }
    skt_level_release(def.level);
    skt_set_allocator(NULL, NULL);
    assert_int_equal(memory.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_rider_is_carried_saved_and_restored),
                                       cmocka_unit_test(any_request_for_memory_may_be_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
