// The C API gives codes for NULLs, NaN, stale ids and calls from callbacks, and changes nothing.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "skitter/skitter.h"

#define MUST(call) assert_int_equal((call), SKT_OK)
#define INVALID(call) assert_int_equal((call), SKT_INVALID)
#define BUSY(call) assert_int_equal((call), SKT_BUSY)

static const skt_vec3 HERE = {1, 0, 1};
static const skt_vec3 THERE = {3, 1, 3};
static const skt_quat UPRIGHT = {0, 0, 0, 1};

// One of everything, and somewhere to put each kind of answer.
static struct {
    skt_level *level;
    skt_world *world;
    skt_tree *tree;
    skt_tree_match *match;
    skt_spline *spline;
    skt_recorder *recorder;
    skt_ghost *ghost;
    skt_entity agent, target, removed;
    skt_fixture door;
    skt_bytes save;
    skt_body body;
    skt_senses senses;
    skt_go_to_def go;
    skt_follow_spline_def follow;
    skt_follow_ghost_def race;
    skt_draw_def draw;
    void (*in_hook)(void);
    int visits;
} the;

static struct {
    skt_entity entity;
    skt_fixture fixture;
    skt_entity_view view;
    skt_motion_view motion;
    skt_perception_view perception;
    skt_brain_view brain;
    skt_body body;
    skt_senses senses;
    skt_path path;
    skt_ray_hit hit;
    skt_surface surface;
    skt_stats stats;
    skt_bytes bytes;
    skt_vec3 point;
    skt_quat rotation;
    skt_spline *spline;
    skt_ghost *ghost;
    skt_world *world;
    uint32_t count;
    double number;
    float angle;
    bool flag;
} out;

static skt_reply hook(const skt_hook_call *call, void *user) {
    (void)user;
    (void)call;
    if (the.in_hook) {
        the.in_hook();
    }
    return (skt_reply){.outcome = SKT_OUTCOME_RUNNING};
}

static void removed(skt_entity entity, void *user) {
    (void)entity;
    hook(user, NULL);
}

static void make_curves(void) {
    const skt_vec3 points[] = {HERE, THERE};
    MUST(skt_spline_through(points, 2, false, &the.spline, NULL));
    skt_recorder_def def = skt_recorder_defaults();
    MUST(skt_recorder_create(&def, &the.recorder, NULL));
    MUST(skt_recorder_add(the.recorder, 0, HERE, UPRIGHT, NULL));
    MUST(skt_recorder_add(the.recorder, 9, THERE, UPRIGHT, NULL));
    skt_fit_def fit = skt_fit_defaults(the.recorder);
    MUST(skt_recorder_finish(the.recorder, &fit, &the.ghost, NULL));
}

static int set_up(void **state) {
    (void)state;
    memset(&the, 0, sizeof the);
    skt_level_def space = skt_level_defaults();
    MUST(skt_level_create(&space, &the.level, NULL));
    MUST(skt_level_add_box(the.level, (skt_vec3){-5, -1, -5}, (skt_vec3){5, 0, 5}, NULL, NULL));
    skt_world_def def = skt_world_defaults();
    def.level = the.level;
    def.host = (skt_host){hook, removed, NULL};
    MUST(skt_world_create(&def, &the.world, NULL));

    skt_node_def node = {.kind = SKT_NODE_STATE, .name = "idle"};
    MUST(skt_tree_create(&(skt_tree_def){&node, 1}, &the.tree, NULL));
    MUST(skt_tree_match_create(the.tree, the.tree, &the.match, NULL));
    skt_agent_def agent = skt_agent_defaults(the.world);
    agent.tree = the.tree;
    MUST(skt_agent_spawn(the.world, &agent, &the.agent, NULL));
    MUST(skt_agent_spawn(the.world, &agent, &the.removed, NULL));
    MUST(skt_entity_remove(the.world, the.removed, NULL));
    skt_target_def target = skt_target_defaults(the.world);
    MUST(skt_target_add(the.world, &target, &the.target, NULL));
    MUST(skt_obstacle_add(the.world, (skt_vec3){3, 0, -4}, (skt_vec3){4, 1, -3}, &the.door, NULL));
    MUST(skt_link_add(the.world, &(skt_link_def){HERE, {-3, 0, 3}}, &out.fixture, NULL));
    MUST(skt_world_save(the.world, NULL, 0, &the.save, NULL));
    make_curves();

    the.body = agent.body;
    the.senses = agent.senses;
    the.go = skt_go_to_defaults();
    the.follow = skt_follow_spline_defaults();
    the.race = skt_follow_ghost_defaults(the.world);
    the.draw = skt_draw_defaults();
    return 0;
}

// After every test, the world still works.
static int tear_down(void **state) {
    (void)state;
    the.in_hook = NULL;
    the.go.point = (skt_vec3){-3, 0, -3};
    MUST(skt_agent_go_to(the.world, the.agent, &the.go, NULL));
    MUST(skt_world_step(the.world, 300, NULL));
    MUST(skt_agent_get_motion(the.world, the.agent, &out.motion, NULL));
    assert_int_equal(out.motion.status, SKT_MOVE_STATUS_ARRIVED);

    MUST(skt_world_destroy(the.world));
    skt_level_release(the.level);
    skt_tree_match_destroy(the.match);
    skt_tree_release(the.tree);
    skt_spline_release(the.spline);
    skt_recorder_destroy(the.recorder);
    skt_ghost_release(the.ghost);
    skt_bytes_free(&the.save);
    return 0;
}

#define GIVES(call) assert_int_equal((call), wanted)

static void every_call_on_an_entity(skt_world *world, skt_entity id, skt_status wanted) {
    GIVES(skt_entity_get(world, id, &out.view, NULL));
    GIVES(skt_entity_get_rotation(world, id, &out.rotation, NULL));
    GIVES(skt_entity_get_angle(world, id, &out.angle, NULL));
    GIVES(skt_entity_record(world, id, the.recorder, 10, NULL));
    GIVES(skt_entity_set_position(world, id, HERE, NULL, NULL));
    GIVES(skt_entity_teleport(world, id, HERE, NULL));
    GIVES(skt_entity_set_team(world, id, "red", NULL));
    GIVES(skt_entity_remove(world, id, NULL));
    GIVES(skt_agent_can_see(world, the.agent, id, 1, 1, &out.flag, NULL));
    assert_false(skt_entity_alive(world, id));
}

static void every_call_on_an_agent(skt_world *world, skt_entity id, skt_status wanted) {
    skt_history_entry entry;
    GIVES(skt_agent_set_body(world, id, &the.body, NULL));
    GIVES(skt_agent_get_body(world, id, &out.body, NULL));
    GIVES(skt_agent_set_time_scale(world, id, 1, NULL));
    GIVES(skt_agent_get_time(world, id, &(skt_agent_time){0}, NULL));
    GIVES(skt_agent_set_senses(world, id, &the.senses, NULL));
    GIVES(skt_agent_get_senses(world, id, &out.senses, NULL));
    GIVES(skt_agent_get_perception(world, id, &out.perception, NULL));
    GIVES(skt_agent_can_see(world, id, the.agent, 1, 1, &out.flag, NULL));
    GIVES(skt_agent_set_target(world, id, the.agent, NULL));
    GIVES(skt_agent_go_to(world, id, &the.go, NULL));
    GIVES(skt_agent_nearest(world, id, HERE, 1, 0, &out.point, NULL));
    GIVES(skt_agent_move(world, id, HERE, 1, 1, NULL));
    GIVES(skt_agent_follow_spline(world, id, the.spline, &the.follow, NULL));
    GIVES(skt_agent_can_follow(world, id, the.spline, &out.flag, NULL));
    GIVES(skt_agent_follow_ghost(world, id, the.ghost, &the.race, NULL));
    GIVES(skt_agent_set_speed(world, id, 1, NULL));
    GIVES(skt_agent_launch(world, id, HERE, NULL));
    GIVES(skt_agent_try_launch(world, id, &(skt_launch_def){HERE, SKT_DEFAULT, 1}, NULL));
    GIVES(skt_agent_get_gait(world, id, &(skt_gait){0}, NULL));
    GIVES(skt_agent_stop(world, id, NULL));
    GIVES(skt_agent_face(world, id, HERE, NULL));
    GIVES(skt_agent_push(world, id, HERE, NULL));
    GIVES(skt_agent_watch(world, id, the.agent, HERE, NULL));
    GIVES(skt_agent_sweep_gaze(world, id, 90, 1, NULL));
    GIVES(skt_agent_look_ahead(world, id, NULL));
    GIVES(skt_agent_get_link(world, id, &(skt_link_progress){0}, NULL));
    GIVES(skt_agent_finish_link(world, id, true, NULL));
    GIVES(skt_agent_get_motion(world, id, &out.motion, NULL));
    GIVES(skt_agent_get_path(world, id, &out.path, NULL));
    GIVES(skt_agent_change_tree(world, id, the.match, NULL));
    GIVES(skt_agent_sleep(world, id, 1, 0, NULL));
    GIVES(skt_agent_notify(world, id, &out.count, NULL));
    GIVES(skt_agent_random(world, id, &out.number, NULL));
    GIVES(skt_agent_get_brain(world, id, &out.brain, NULL));
    GIVES(skt_agent_in_state(world, id, "idle", &out.flag, NULL));
    assert_null(skt_agent_tree(world, id));
    assert_int_equal(skt_agent_node_status(world, id, 0), SKT_OUTCOME_IDLE);
    assert_false(skt_agent_get_history(world, id, 0, &entry));
}

static void every_call_between_steps(skt_world *world, skt_status wanted) {
    GIVES(skt_world_step(world, 1, NULL));
    GIVES(skt_world_update(world, 1, NULL, NULL));
    GIVES(skt_world_halt(world, NULL));
    GIVES(skt_world_save(world, NULL, 0, &out.bytes, NULL));
    GIVES(skt_world_restore(world, the.save.data, the.save.size, NULL));
    GIVES(skt_world_draw(world, &the.draw, NULL));
    GIVES(skt_world_take_stats(world, &out.stats, NULL));
    GIVES(skt_agent_change_tree(world, the.agent, the.match, NULL));
}

static void every_change(skt_world *world, skt_status wanted) {
    skt_agent_def agent = skt_agent_defaults(world);
    skt_target_def target = skt_target_defaults(world);
    skt_area_def area = skt_area_defaults();
    GIVES(skt_agent_spawn(world, &agent, &out.entity, NULL));
    GIVES(skt_target_add(world, &target, &out.entity, NULL));
    GIVES(skt_entity_remove(world, the.agent, NULL));
    GIVES(skt_agent_set_body(world, the.agent, &the.body, NULL));
    GIVES(skt_obstacle_add(world, HERE, THERE, &out.fixture, NULL));
    GIVES(skt_obstacle_move(world, the.door, HERE, NULL));
    GIVES(skt_area_add(world, &area, &out.fixture, NULL));
    GIVES(skt_link_add(world, &(skt_link_def){HERE, THERE}, &out.fixture, NULL));
    GIVES(skt_fixture_remove(world, the.door, NULL));
}

static void every_query_at(skt_world *world, skt_vec3 point, skt_status wanted) {
    GIVES(skt_world_find_path(world, point, HERE, &the.body, NULL, &out.path, NULL));
    GIVES(skt_world_find_path(world, HERE, point, &the.body, NULL, &out.path, NULL));
    GIVES(skt_world_plan_path(world, &(skt_path_def){HERE, point, &the.body, .closest = true},
                              &out.path, NULL));
    GIVES(skt_world_nearest(world, point, &the.body, 1, 0, &out.point, NULL));
    skt_query_def query = skt_query_defaults(world);
    query.around.point = &point;
    GIVES(skt_world_query(world, &query, &(skt_spots){0}, NULL));
    GIVES(skt_world_list_candidates(world, &query, &(skt_spots){0}, NULL));
    GIVES(skt_world_random_point(world, &the.body, &point, 1, 0, &out.point, NULL));
    GIVES(skt_world_raycast(world, point, HERE, SKT_ALL_LAYERS, &out.hit, NULL));
    GIVES(skt_world_raycast(world, HERE, point, SKT_ALL_LAYERS, &out.hit, NULL));
    GIVES(skt_world_closest_surface(world, point, 1, SKT_ALL_LAYERS, &out.hit, NULL));
    GIVES(skt_world_ground(world, point, 1, &(skt_vec3){0}, &out.surface, NULL));
    GIVES(skt_world_noise(world, point, 1, SKT_NO_ENTITY, NULL, NULL, NULL));
}

static void stale_and_foreign_ids(void **state) {
    (void)state;
    uint64_t hash = skt_world_hash(the.world);
    const skt_entity strangers[] = {SKT_NO_ENTITY, the.removed, 1000, INT32_MAX, UINT32_MAX};
    for (size_t i = 0; i < sizeof strangers / sizeof *strangers; i++) {
        every_call_on_an_entity(the.world, strangers[i], SKT_UNKNOWN_ID);
        every_call_on_an_agent(the.world, strangers[i], SKT_UNKNOWN_ID);
    }
    every_call_on_an_agent(the.world, the.target, SKT_INVALID);

    skt_status wanted = SKT_UNKNOWN_ID;
    skt_go_to_def chase = the.go;
    chase.entity = the.removed;
    the.draw.only = the.removed;
    GIVES(skt_agent_go_to(the.world, the.agent, &chase, NULL));
    GIVES(skt_agent_set_target(the.world, the.agent, the.removed, NULL));
    GIVES(skt_agent_watch(the.world, the.agent, the.removed, HERE, NULL));
    GIVES(skt_world_draw(the.world, &the.draw, NULL));
    GIVES(skt_obstacle_move(the.world, 0, HERE, NULL));
    GIVES(skt_fixture_remove(the.world, 1000, NULL));
    GIVES(skt_fixture_get(the.world, 1000, &(skt_fixture_view){0}, NULL));
    assert_int_equal(skt_world_hash(the.world), hash);
}

static void no_world(void **state) {
    (void)state;
    every_call_on_an_entity(NULL, the.agent, SKT_INVALID);
    every_call_on_an_agent(NULL, the.agent, SKT_INVALID);
    every_call_between_steps(NULL, SKT_INVALID);
    every_change(NULL, SKT_INVALID);
    every_query_at(NULL, HERE, SKT_INVALID);
    INVALID(skt_world_prepare(NULL, &the.body, NULL, NULL, NULL));
    MUST(skt_world_destroy(NULL));

    skt_event event;
    skt_fixture_view fixture;
    skt_agent_pose pose;
    skt_world_emit(NULL, 1, 1);
    skt_world_each_entity(NULL, NULL, NULL);
    assert_false(skt_world_next_event(NULL, &event) || skt_world_fixture_at(NULL, 0, &fixture));
    assert_int_equal(skt_world_get_info(NULL).entities, 0);
    assert_int_equal(skt_world_get_poses(NULL, &out.count, &pose, 1), 0);
    assert_int_equal(skt_world_hash(NULL) + skt_world_draw_revision(NULL, 0), 0);
    assert_true(skt_follow_ghost_defaults(NULL).width == 3);
}

static void no_level_curve_or_tree(void **state) {
    (void)state;
    size_t size = 0;
    skt_vec3 corners[3];
    skt_fit_def fit = skt_fit_defaults(NULL);
    INVALID(skt_level_add_box(NULL, HERE, THERE, NULL, NULL));
    INVALID(skt_level_add_mesh(NULL, NULL, 0, NULL, 0, NULL, NULL));
    INVALID(skt_level_add_part(the.level, NULL, 0, 1, NULL, NULL));
    INVALID(skt_level_store_bakes(NULL, &out.bytes, NULL));
    INVALID(skt_level_load_bakes(NULL, "SKTB", 4, NULL));
    INVALID(skt_spline_count_legs(NULL, 1, &out.count, NULL));
    INVALID(skt_recorder_add(NULL, 0, HERE, UPRIGHT, NULL));
    INVALID(skt_recorder_finish(NULL, &fit, &out.ghost, NULL));
    INVALID(skt_ghost_spline(NULL, &out.spline, NULL));
    INVALID(skt_tree_match_create(NULL, the.tree, &the.match, NULL));

    skt_level_retain(NULL);
    skt_spline_retain(NULL);
    skt_ghost_retain(NULL);
    skt_tree_retain(NULL);
    skt_bytes_free(NULL);
    skt_level_bounds(NULL, corners, corners);
    skt_spline_at(NULL, 0, corners, NULL);
    skt_recorder_teleport(NULL);
    skt_recorder_set_paused(NULL, true);
    skt_recorder_clear(NULL);
    assert_false(skt_level_get_triangle(NULL, 0, corners, NULL) || skt_level_layer_name(NULL, 0));
    assert_false(skt_spline_closed(NULL) || skt_spline_controls(NULL, &size));
    assert_false(skt_ghost_closed(NULL) || skt_ghost_encode(NULL, &size));
    assert_false(skt_level_triangle_count(NULL) || skt_recorder_count(NULL));
    assert_false(skt_tree_node_count(NULL) || skt_tree_digest(NULL));
    assert_true(skt_spline_length(NULL) == 0 && skt_spline_closest(NULL, HERE) == 0);
    assert_true(skt_ghost_duration(NULL) == 0 && skt_ghost_sample(NULL, 0, true).rotation.w == 1);
    assert_true(skt_level_get_def(NULL).units_per_metre == 1);
    assert_int_equal(skt_tree_match_source(NULL, 0), SKT_NO_NODE);
}

static void no_definition(void **state) {
    (void)state;
    skt_world *world = the.world;
    uint64_t hash = skt_world_hash(world);
    INVALID(skt_world_create(NULL, &out.world, NULL));
    INVALID(skt_tree_create(NULL, &the.tree, NULL));
    INVALID(skt_spline_through(NULL, 2, false, &out.spline, NULL));
    INVALID(skt_spline_turn(NULL, &out.spline, NULL));
    INVALID(skt_recorder_create(NULL, &the.recorder, NULL));
    INVALID(skt_recorder_finish(the.recorder, NULL, &out.ghost, NULL));
    INVALID(skt_ghost_decode(NULL, 99, &out.ghost, NULL));
    INVALID(skt_level_load_bakes(the.level, NULL, 99, NULL));
    INVALID(skt_crawl_check(NULL, NULL));
    INVALID(skt_agent_spawn(world, NULL, &out.entity, NULL));
    INVALID(skt_target_add(world, NULL, &out.entity, NULL));
    INVALID(skt_area_add(world, NULL, &out.fixture, NULL));
    INVALID(skt_link_add(world, NULL, &out.fixture, NULL));
    INVALID(skt_world_link_kind(NULL, "ladder", &(skt_link_kinds){0}, NULL));
    INVALID(skt_world_link_kind(world, NULL, &(skt_link_kinds){0}, NULL));
    assert_null(skt_world_link_kind_name(NULL, 0));
    INVALID(skt_fixture_get(world, the.door, NULL, NULL));
    INVALID(skt_fixture_get(NULL, the.door, &(skt_fixture_view){0}, NULL));
    INVALID(skt_entity_set_team(world, the.agent, NULL, NULL));
    INVALID(skt_entity_record(world, the.agent, NULL, 0, NULL));
    INVALID(skt_agent_set_body(world, the.agent, NULL, NULL));
    INVALID(skt_agent_set_time_scale(world, the.agent, NAN, NULL));
    INVALID(skt_agent_get_time(world, the.agent, NULL, NULL));
    INVALID(skt_agent_set_senses(world, the.agent, NULL, NULL));
    INVALID(skt_agent_go_to(world, the.agent, NULL, NULL));
    INVALID(skt_agent_follow_spline(world, the.agent, NULL, &the.follow, NULL));
    INVALID(skt_agent_follow_spline(world, the.agent, the.spline, NULL, NULL));
    INVALID(skt_agent_follow_ghost(world, the.agent, NULL, &the.race, NULL));
    INVALID(skt_agent_change_tree(world, the.agent, NULL, NULL));
    INVALID(skt_world_prepare(world, NULL, NULL, NULL, NULL));
    INVALID(skt_world_find_path(world, HERE, HERE, NULL, NULL, &out.path, NULL));
    INVALID(skt_world_nearest(world, HERE, NULL, 1, 0, &out.point, NULL));
    INVALID(skt_world_random_point(world, NULL, NULL, 1, 0, &out.point, NULL));
    INVALID(skt_world_each_polygon(world, &the.body, NULL, NULL, NULL));
    INVALID(skt_world_each_link(world, &the.body, NULL, NULL, NULL));
    INVALID(skt_world_draw(world, NULL, NULL));
    INVALID(skt_world_save(world, NULL, 99, &out.bytes, NULL));
    INVALID(skt_world_restore(world, NULL, 99, NULL));
    assert_int_equal(skt_world_hash(world), hash);
}

static void nowhere_for_the_answer(void **state) {
    (void)state;
    skt_world *world = the.world;
    uint64_t hash = skt_world_hash(world);
    skt_world_def def = skt_world_defaults();
    skt_agent_def agent = skt_agent_defaults(world);
    INVALID(skt_world_create(&def, NULL, NULL));
    INVALID(skt_obstacle_add(world, HERE, THERE, NULL, NULL));
    INVALID(skt_entity_get(world, the.agent, NULL, NULL));
    INVALID(skt_entity_get_rotation(world, the.agent, NULL, NULL));
    INVALID(skt_entity_get_angle(world, the.agent, NULL, NULL));
    INVALID(skt_agent_get_body(world, the.agent, NULL, NULL));
    INVALID(skt_agent_get_senses(world, the.agent, NULL, NULL));
    INVALID(skt_agent_get_perception(world, the.agent, NULL, NULL));
    INVALID(skt_agent_get_motion(world, the.agent, NULL, NULL));
    INVALID(skt_agent_get_path(world, the.agent, NULL, NULL));
    INVALID(skt_agent_get_link(world, the.agent, NULL, NULL));
    INVALID(skt_world_link_kind(world, "ladder", NULL, NULL));
    INVALID(skt_agent_get_brain(world, the.agent, NULL, NULL));
    INVALID(skt_agent_in_state(world, the.agent, NULL, &out.flag, NULL));
    INVALID(skt_agent_in_state(world, the.agent, "idle", NULL, NULL));
    INVALID(skt_agent_random(world, the.agent, NULL, NULL));
    INVALID(skt_agent_notify(world, the.agent, NULL, NULL));
    INVALID(skt_agent_can_see(world, the.agent, the.target, 1, 1, NULL, NULL));
    INVALID(skt_agent_can_follow(world, the.agent, the.spline, NULL, NULL));
    INVALID(skt_world_find_path(world, HERE, HERE, &the.body, NULL, NULL, NULL));
    INVALID(skt_world_nearest(world, HERE, &the.body, 1, 0, NULL, NULL));
    INVALID(skt_world_random_point(world, &the.body, NULL, 1, 0, NULL, NULL));
    INVALID(skt_world_raycast(world, HERE, THERE, SKT_ALL_LAYERS, NULL, NULL));
    INVALID(skt_world_closest_surface(world, HERE, 1, SKT_ALL_LAYERS, NULL, NULL));
    INVALID(skt_agent_try_launch(world, the.agent, NULL, NULL));
    INVALID(skt_agent_get_gait(world, the.agent, NULL, NULL));
    INVALID(skt_world_ground(world, HERE, 1, NULL, &out.surface, NULL));
    INVALID(skt_world_save(world, NULL, 0, NULL, NULL));
    INVALID(skt_save_extra(world, the.save.data, the.save.size, NULL, NULL, NULL));
    INVALID(skt_world_take_stats(world, NULL, NULL));
    INVALID(skt_level_store_bakes(the.level, NULL, NULL));

    skt_error error;
    INVALID(skt_agent_spawn(world, &agent, NULL, &error));
    assert_non_null(strstr(error.message, "skt_agent_spawn was given NULL"));
    assert_int_equal(skt_world_hash(world), hash);
}

static void refuse_as_a_point(skt_vec3 bad) {
    skt_world *world = the.world;
    skt_agent_def agent = skt_agent_defaults(world);
    skt_go_to_def go = the.go;
    agent.position = go.point = bad;
    every_query_at(world, bad, SKT_INVALID);
    INVALID(skt_agent_spawn(world, &agent, &out.entity, NULL));
    INVALID(skt_target_add(world, &(skt_target_def){bad, 1, 1, "red"}, &out.entity, NULL));
    INVALID(skt_entity_set_position(world, the.agent, bad, NULL, NULL));
    INVALID(skt_entity_set_position(world, the.agent, HERE, &bad, NULL));
    INVALID(skt_entity_teleport(world, the.agent, bad, NULL));
    INVALID(skt_agent_go_to(world, the.agent, &go, NULL));
    INVALID(skt_agent_move(world, the.agent, bad, 1, 1, NULL));
    INVALID(skt_agent_launch(world, the.agent, bad, NULL));
    INVALID(skt_agent_try_launch(world, the.agent, &(skt_launch_def){bad, 5, SKT_DEFAULT}, NULL));
    INVALID(skt_agent_face(world, the.agent, bad, NULL));
    INVALID(skt_agent_push(world, the.agent, bad, NULL));
    INVALID(skt_agent_watch(world, the.agent, SKT_NO_ENTITY, bad, NULL));
    INVALID(skt_obstacle_add(world, HERE, bad, &out.fixture, NULL));
    INVALID(skt_obstacle_move(world, the.door, bad, NULL));
    INVALID(skt_area_add(world, &(skt_area_def){HERE, bad, 1}, &out.fixture, NULL));
    INVALID(skt_link_add(world, &(skt_link_def){HERE, bad}, &out.fixture, NULL));
    INVALID(skt_spline_through((skt_vec3[]){HERE, bad}, 2, false, &out.spline, NULL));
    INVALID(skt_recorder_add(the.recorder, 10, bad, UPRIGHT, NULL));
}

static void refuse_as_a_trait(float bad) {
    skt_agent_def def;
    float *const fields[] = {
        &def.body.radius,        &def.body.height,          &def.body.speed,
        &def.body.acceleration,  &def.body.turn_rate,       &def.body.climb,
        &def.body.slope,         &def.body.jump.height,     &def.body.jump.distance,
        &def.body.drop,          &def.body.crouch,          &def.body.crawl.pull,
        &def.senses.sight.range, &def.senses.sight.fov,     &def.senses.sight.eye_height,
        &def.facing.x,           &def.senses.hearing.range,
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        def = skt_agent_defaults(the.world);
        *fields[i] = bad;
        INVALID(skt_agent_spawn(the.world, &def, &out.entity, NULL));
    }
}

static void numbers_that_are_not_finite_or_too_large(void **state) {
    (void)state;
    skt_world *world = the.world;
    uint64_t hash = skt_world_hash(world);
    const float numbers[] = {NAN, INFINITY, -INFINITY, 3e38F, -1e20F};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        float bad = numbers[i];
        refuse_as_a_point((skt_vec3){bad, 1, 3});
        refuse_as_a_point((skt_vec3){3, 1, bad});
        refuse_as_a_trait(bad);
        INVALID(skt_world_create(&(skt_world_def){.rate = bad, .threads = 1}, &out.world, NULL));
        INVALID(skt_world_update(world, bad, NULL, NULL));
        INVALID(skt_agent_move(world, the.agent, HERE, bad, 1, NULL));
        INVALID(skt_agent_set_speed(world, the.agent, bad, NULL));
        INVALID(skt_agent_sweep_gaze(world, the.agent, 90, bad, NULL));
        INVALID(skt_agent_follow_spline(world, the.agent, the.spline,
                                        &(skt_follow_spline_def){1, bad}, NULL));
        INVALID(skt_agent_follow_ghost(world, the.agent, the.ghost, &(skt_follow_ghost_def){bad},
                                       NULL));
        INVALID(skt_area_add(world, &(skt_area_def){HERE, THERE, bad}, &out.fixture, NULL));
        INVALID(skt_link_add(world, &(skt_link_def){.duration = bad}, &out.fixture, NULL));
        INVALID(skt_link_add(world, &(skt_link_def){.cost = bad}, &out.fixture, NULL));

        skt_spline_at(the.spline, bad, &out.point, NULL);
        assert_true(isfinite(out.point.x));
        assert_true(isfinite(skt_ghost_sample(the.ghost, bad, true).position.x));
    }
    INVALID(skt_link_add(world, &(skt_link_def){HERE, HERE, (skt_move)-1}, &out.fixture, NULL));
    INVALID(skt_link_add(world, &(skt_link_def){.kind = ""}, &out.fixture, NULL));
    INVALID(skt_agent_finish_link(world, the.agent, true, NULL));
    assert_null(skt_world_link_kind_name(world, SKT_MAX_LINK_KINDS));
    assert_int_equal(skt_world_step(world, UINT32_MAX, NULL), SKT_LIMIT);
    assert_int_equal(skt_world_hash(world), hash);
}

static void meddle_from_hook(void) {
    the.visits++;
    every_call_between_steps(the.world, SKT_BUSY);
    BUSY(skt_world_destroy(the.world));
    every_query_at(the.world, HERE, SKT_OK);
}

static void calls_from_hooks(void **state) {
    (void)state;
    the.in_hook = meddle_from_hook;
    MUST(skt_world_step(the.world, 1, NULL));
    MUST(skt_entity_remove(the.world, the.target, NULL));
    MUST(skt_world_halt(the.world, NULL));
    assert_int_equal(the.visits, 4); // enter, tick, the removal and exit
}

static void meddle(void) {
    the.visits++;
    every_call_between_steps(the.world, SKT_BUSY);
    every_change(the.world, SKT_BUSY);
    BUSY(skt_world_destroy(the.world));
    MUST(skt_entity_get(the.world, the.agent, &out.view, NULL));
}

// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"
static void on_entity(skt_entity entity, bool is_agent, void *user) {
    meddle();
}

static void on_hearing(skt_entity entity, void *user) {
    meddle();
}

static void on_polygon(const skt_polygon *polygon, void *user) {
    meddle();
}

static void on_link(const skt_link_view *link, void *user) {
    meddle();
}

static void on_triangle(const skt_vec3 corners[3], skt_colour colour, void *user) {
    meddle();
}

static bool on_progress(float share, skt_bake_stage stage, void *user) {
    meddle();
    return true;
}

static bool on_restore(const skt_world *restored, void *user) {
    meddle();
    return true;
}
// NOLINTEND(misc-unused-parameters)

static void expect_visits(void) {
    assert_true(the.visits > 0);
    the.visits = 0;
}

static void calls_from_other_callbacks(void **state) {
    (void)state;
    skt_world_each_entity(the.world, on_entity, NULL);
    expect_visits();
    MUST(skt_world_noise(the.world, HERE, 10, SKT_NO_ENTITY, on_hearing, NULL, NULL));
    expect_visits();
    MUST(skt_world_each_polygon(the.world, &the.body, on_polygon, NULL, NULL));
    expect_visits();
    MUST(skt_world_each_link(the.world, &the.body, on_link, NULL, NULL));
    expect_visits();

    MUST(skt_world_restore_if(the.world, the.save.data, the.save.size, on_restore, NULL, NULL));
    expect_visits();

    skt_draw_def draw = the.draw;
    draw.triangle = on_triangle;
    MUST(skt_world_draw(the.world, &draw, NULL));
    expect_visits();

    skt_body wider = the.body;
    wider.radius = 0.6F;
    MUST(skt_world_prepare(the.world, &wider, &(skt_progress){on_progress}, NULL, NULL));
    expect_visits();
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(stale_and_foreign_ids),  TEST(no_world),
        TEST(no_level_curve_or_tree), TEST(no_definition),
        TEST(nowhere_for_the_answer), TEST(numbers_that_are_not_finite_or_too_large),
        TEST(calls_from_hooks),       TEST(calls_from_other_callbacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
