// Fails each request for memory in turn. Every call must report it, change nothing and leak
// nothing, and must then work as it does in a game that has never been short.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "rationed_memory.h"
#include "skitter/skitter.h"

#define MUST(call) assert_int_equal((call), SKT_OK)
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static const char OBJ[] = "o floor\nusemtl stone\n"
                          "v -5 0 -4\nv -5 0 4\nv 0 0 4\nv 5 0 4\nv 5 0 -4\nv 0 0 -3.5\n"
                          "f 1 2 3 4 5 6\n";
static const char GLTF[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
    "\"nodes\":[{\"name\":\"a\",\"mesh\":0}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
    "\"buffers\":[{\"byteLength\":36,\"uri\":\"data:application/octet-stream;base64,"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAA\"}]}";

static const skt_vec3 WEST = {-4, 0, 0};
static const skt_vec3 EAST = {4, 0, 0};
static const skt_vec3 LEDGE = {3.5F, 1, 3};

static ration memory;

typedef struct game {
    skt_model *obj, *gltf;
    skt_level *level, *twin;
    skt_world *world, *other;
    skt_tree *tree, *edited;
    skt_tree_match *match;
    skt_spline *curve, *turn, *line;
    skt_recorder *recorder;
    skt_ghost *ghost, *decoded;
    skt_entity walker, leaper, crawler, racer, climber;
    skt_fixture door, mud, link;
    skt_bytes bakes, save;
    uint64_t answers; // a digest of what the queries have given
} game;

static void note(game *self, const void *answer, size_t size) {
    self->answers = self->answers * 31 + skt_digest(answer, size);
}

static void end_game(game *self) {
    skt_world_destroy(self->world);
    skt_world_destroy(self->other);
    skt_model_destroy(self->obj);
    skt_model_destroy(self->gltf);
    skt_level_release(self->level);
    skt_level_release(self->twin);
    skt_tree_match_destroy(self->match);
    skt_tree_release(self->tree);
    skt_tree_release(self->edited);
    skt_spline_release(self->curve);
    skt_spline_release(self->turn);
    skt_spline_release(self->line);
    skt_recorder_destroy(self->recorder);
    skt_ghost_release(self->ghost);
    skt_ghost_release(self->decoded);
    skt_bytes_free(&self->bakes);
    skt_bytes_free(&self->save);
}

static skt_status read_obj(game *self, skt_error *error) {
    return skt_model_read(OBJ, strlen(OBJ), "a.obj", &self->obj, error);
}

static skt_status read_gltf(game *self, skt_error *error) {
    return skt_model_read(GLTF, strlen(GLTF), "a.gltf", &self->gltf, error);
}

// Carries on from where the last attempt stopped.
static skt_status build(const game *self, skt_level **level, skt_error *error) {
    skt_level_def def = skt_level_defaults();
    skt_status status = *level ? SKT_OK : skt_level_create(&def, level, error);
    if (status == SKT_OK && skt_level_triangle_count(*level) == 0) {
        status = skt_level_add_part(*level, self->obj, 0, 1, "stone", error);
    }
    if (status != SKT_OK) {
        return status;
    }
    return skt_level_add_box(*level, (skt_vec3){2, 0, 2}, (skt_vec3){5, 1, 4}, "wood", error);
}

static skt_status build_level(game *self, skt_error *error) {
    return build(self, &self->level, error);
}

static skt_status build_twin(game *self, skt_error *error) {
    return build(self, &self->twin, error);
}

static skt_reply keep_running(const skt_hook_call *call, void *user) {
    (void)user;
    (void)call;
    return (skt_reply){.outcome = SKT_OUTCOME_RUNNING};
}

static skt_status make_world_on(skt_level *level, skt_world **world, skt_error *error) {
    skt_world_def def = skt_world_defaults();
    def.level = level;
    def.host.hook = keep_running;
    return skt_world_create(&def, world, error);
}

static skt_status make_world(game *self, skt_error *error) {
    return make_world_on(self->level, &self->world, error);
}

static skt_status make_threaded_world(game *self, skt_error *error) {
    skt_world_def def = skt_world_defaults();
    def.threads = 3;
    return skt_world_create(&def, &self->other, error);
}

static const skt_node_def NODES[] = {
    {.kind = SKT_NODE_NAMED, .child_count = 1, .name = "outer"},
    {.kind = SKT_NODE_STATE, .name = "idle"},
};

static skt_status make_tree(game *self, skt_error *error) {
    return skt_tree_create(&(skt_tree_def){NODES, 2}, &self->tree, error);
}

static skt_status edit_tree(game *self, skt_error *error) {
    return skt_tree_create(&(skt_tree_def){NODES + 1, 1}, &self->edited, error);
}

static skt_status match_trees(game *self, skt_error *error) {
    return skt_tree_match_create(self->tree, self->edited, &self->match, error);
}

static skt_status change_tree(game *self, skt_error *error) {
    return skt_agent_change_tree(self->world, self->walker, self->match, error);
}

static skt_status spawn(game *self, skt_body body, skt_entity *agent, skt_error *error) {
    skt_agent_def def = skt_agent_defaults(self->world);
    def.position = WEST;
    def.body = body;
    def.tree = self->tree;
    return skt_agent_spawn(self->world, &def, agent, error);
}

static skt_body leaper_body(void) {
    skt_body body = skt_body_defaults(1);
    body.jump = (skt_jump){1.2F, 2, 0};
    body.drop = 2;
    return body;
}

static skt_body crawler_body(void) {
    skt_body body = skt_body_defaults(1);
    body.crawl.able = true;
    return body;
}

static skt_status spawn_walker(game *self, skt_error *error) {
    return spawn(self, skt_body_defaults(1), &self->walker, error);
}

static skt_status spawn_leaper(game *self, skt_error *error) {
    return spawn(self, leaper_body(), &self->leaper, error);
}

static skt_status bake_surfaces(game *self, skt_error *error) {
    skt_body body = crawler_body();
    return skt_world_prepare(self->world, &body, NULL, NULL, error);
}

static skt_status spawn_crawler(game *self, skt_error *error) {
    return spawn(self, crawler_body(), &self->crawler, error);
}

static skt_status spawn_racer(game *self, skt_error *error) {
    return spawn(self, skt_body_defaults(1), &self->racer, error);
}

static skt_status add_target(game *self, skt_error *error) {
    skt_target_def def = skt_target_defaults(self->world);
    skt_entity target;
    def.position = (skt_vec3){0, 20, 0};
    return skt_target_add(self->world, &def, &target, error);
}

// In the way of the routes that are asked for later.
static skt_status spawn_fixed_agent(game *self, skt_error *error) {
    skt_agent_def def = skt_agent_defaults(self->world);
    skt_entity fixed_agent;
    def.position = (skt_vec3){2.5F, 0, 0};
    def.body.driver = SKT_DRIVER_FIXED;
    return skt_agent_spawn(self->world, &def, &fixed_agent, error);
}

static skt_status add_door(game *self, skt_error *error) {
    return skt_obstacle_add(self->world, (skt_vec3){0, 0, -1}, (skt_vec3){1, 2, 1}, &self->door,
                            error);
}

static skt_status move_door(game *self, skt_error *error) {
    return skt_obstacle_move(self->world, self->door, (skt_vec3){0, 0, -0.5F}, error);
}

static skt_status add_mud(game *self, skt_error *error) {
    skt_area_def def = {{-3, -1, -1}, {-2, 1, 1}, 5, SKT_ALL_MOVES};
    return skt_area_add(self->world, &def, &self->mud, error);
}

static skt_status remove_mud(game *self, skt_error *error) {
    return skt_fixture_remove(self->world, self->mud, error);
}

static skt_status add_link(game *self, skt_error *error) {
    skt_link_def def = skt_link_defaults();
    def.from = (skt_vec3){1, 0, 3};
    def.to = LEDGE;
    def.move = SKT_MOVE_JUMP;
    def.both_ways = true;
    return skt_link_add(self->world, &def, &self->link, error);
}

static skt_status add_ladder(game *self, skt_error *error) {
    skt_link_def def = skt_link_defaults();
    def.from = (skt_vec3){1, 0, 3};
    def.to = (skt_vec3){2.6F, 1, 3};
    def.kind = "ladder";
    def.capacity = 1;
    return skt_link_add(self->world, &def, &self->link, error);
}

static skt_status name_link_kind(game *self, skt_error *error) {
    return skt_world_link_kind(self->world, "vault", &(skt_link_kinds){0}, error);
}

static skt_status spawn_climber(game *self, skt_error *error) {
    skt_body body = skt_body_defaults(1);
    skt_status status = skt_world_link_kind(self->world, "ladder", &body.links, error);
    return status == SKT_OK ? spawn(self, body, &self->climber, error) : status;
}

static skt_status find_path(game *self, skt_body body, const skt_crawl *crawl, skt_vec3 to,
                            skt_error *error) {
    skt_path path;
    skt_status status = skt_world_find_path(self->world, WEST, to, &body, crawl, &path, error);
    if (status == SKT_OK) {
        note(self, &path.length, sizeof path.length);
    }
    return status;
}

static skt_status find_walk(game *self, skt_error *error) {
    return find_path(self, skt_body_defaults(1), NULL, EAST, error);
}

static skt_status find_leap(game *self, skt_error *error) {
    return find_path(self, leaper_body(), NULL, LEDGE, error);
}

static skt_status find_crawl(game *self, skt_error *error) {
    return find_path(self, crawler_body(), NULL, LEDGE, error);
}

static skt_status find_lift(game *self, skt_error *error) {
    skt_crawl crawl = skt_crawl_defaults(1);
    crawl.mode = SKT_CRAWL_LIFT;
    crawl.chance = 1;
    skt_body body = crawler_body();
    skt_path path;
    return skt_world_find_path(self->world, WEST, EAST, &body, &crawl, &path, error);
}

static skt_status draw_points(game *self, skt_error *error) {
    skt_body body = crawler_body();
    skt_vec3 place;
    skt_status status = skt_world_random_point(self->world, &body, &WEST, 6, 0, &place, error);
    if (status != SKT_OK) {
        return status;
    }
    return skt_world_random_point(self->world, &body, &WEST, 6, SKT_ANY_SURFACE, &place, error);
}

static skt_status cast_ray(game *self, skt_error *error) {
    skt_ray_hit hit;
    skt_status status = skt_world_raycast(self->world, (skt_vec3){-4, 1, 0}, (skt_vec3){4, 1, 0},
                                          SKT_ALL_LAYERS, &hit, error);
    assert_true(status != SKT_OK || hit.found);
    return status;
}

static void skip_polygon(const skt_polygon *polygon, void *user) {
    (void)polygon;
    (void)user;
}

static skt_status list_polygons(game *self, skt_error *error) {
    skt_body body = skt_body_defaults(1);
    return skt_world_each_polygon(self->world, &body, skip_polygon, NULL, error);
}

static skt_status make_curve(game *self, skt_error *error) {
    const skt_vec3 points[] = {WEST, {-3, 0, 2}, {-1, 0, 2}};
    return skt_spline_through(points, COUNT_OF(points), false, &self->curve, error);
}

static skt_status make_turn(game *self, skt_error *error) {
    skt_turn_def def = skt_turn_defaults();
    def.to = WEST;
    return skt_spline_turn(&def, &self->turn, error);
}

static skt_status follow_curve(game *self, skt_error *error) {
    skt_follow_spline_def def = skt_follow_spline_defaults();
    return skt_agent_follow_spline(self->world, self->walker, self->curve, &def, error);
}

static skt_status record(game *self, skt_error *error) {
    skt_recorder_def def = skt_recorder_defaults();
    skt_status status = self->recorder ? SKT_OK : skt_recorder_create(&def, &self->recorder, error);
    for (size_t i = skt_recorder_count(self->recorder); i < 40 && status == SKT_OK; i++) {
        float time = (float)i / 10;
        skt_vec3 position = {sinf(time), 0, time};
        status = skt_recorder_add(self->recorder, time, position, (skt_quat){0, time, 0, 1}, error);
    }
    return status;
}

static skt_status fit_ghost(game *self, skt_error *error) {
    skt_fit_def def = skt_fit_defaults(self->recorder);
    return skt_recorder_finish(self->recorder, &def, &self->ghost, error);
}

static skt_status decode_ghost(game *self, skt_error *error) {
    size_t size;
    const void *bytes = skt_ghost_encode(self->ghost, &size);
    return skt_ghost_decode(bytes, size, &self->decoded, error);
}

static skt_status trace_ghost(game *self, skt_error *error) {
    return skt_ghost_spline(self->decoded, &self->line, error);
}

static skt_status race(game *self, skt_error *error) {
    skt_follow_ghost_def def = skt_follow_ghost_defaults(self->world);
    return skt_agent_follow_ghost(self->world, self->racer, self->decoded, &def, error);
}

static skt_status store_bakes(game *self, skt_error *error) {
    return skt_level_store_bakes(self->level, &self->bakes, error);
}

static skt_status load_bakes(game *self, skt_error *error) {
    return skt_level_load_bakes(self->twin, self->bakes.data, self->bakes.size, error);
}

static skt_status save(game *self, skt_error *error) {
    return skt_world_save(self->world, "extra", 5, &self->save, error);
}

static skt_status restore(game *self, skt_error *error) {
    return skt_world_restore(self->world, self->save.data, self->save.size, error);
}

typedef struct action {
    const char *name;
    skt_status (*run)(game *self, skt_error *error);
} action;

#define ACTION(run)                                                                                \
    { #run, run }

// clang-format off
static const action SCRIPT[] = {
    ACTION(read_obj), ACTION(read_gltf), ACTION(build_level), ACTION(build_twin),
    ACTION(make_world), ACTION(make_threaded_world), ACTION(make_tree),
    ACTION(spawn_walker), ACTION(spawn_leaper), ACTION(bake_surfaces), ACTION(spawn_crawler),
    ACTION(spawn_racer), ACTION(add_target), ACTION(store_bakes), ACTION(load_bakes),
    ACTION(add_door), ACTION(cast_ray), ACTION(move_door), ACTION(add_mud), ACTION(add_link),
    ACTION(add_ladder), ACTION(name_link_kind),
    ACTION(spawn_fixed_agent), ACTION(find_walk), ACTION(find_leap), ACTION(find_crawl), ACTION(find_lift),
    ACTION(draw_points), ACTION(list_polygons),
    ACTION(make_curve), ACTION(make_turn), ACTION(follow_curve),
    ACTION(record), ACTION(fit_ghost), ACTION(decode_ghost), ACTION(trace_ghost), ACTION(race),
    ACTION(save), ACTION(edit_tree), ACTION(match_trees), ACTION(change_tree), ACTION(remove_mud),
    ACTION(find_walk), ACTION(restore), ACTION(find_walk),
};
// clang-format on

// Gives how many times it failed before it had all the memory that it needs.
static long run_short(game *self, const action *next, bool stays_short) {
    long failures = 0;
    long most_blocks = memory.blocks;
    for (long allowed = 0;; allowed++, failures++) {
        uint64_t hash = skt_world_hash(self->world);
        skt_error error = {0};
        begin_shortage(&memory, allowed, stays_short);
        skt_status status = next->run(self, &error);
        bool was_short = end_shortage(&memory);
        if (status == SKT_OK) {
            return failures;
        }
        if (!was_short || status != SKT_NO_MEMORY || error.status != status ||
            !strstr(error.message, "out of memory")) {
            fail_msg("%s, request %ld: %s, %s", next->name, allowed, skt_status_name(status),
                     error.message);
        }
        if (hash != skt_world_hash(self->world)) {
            fail_msg("%s, request %ld: the world has changed", next->name, allowed);
        }

        // Scratch memory that it has kept will not be asked for again.
        long kept = memory.blocks > most_blocks ? memory.blocks - most_blocks : 0;
        most_blocks += kept;
        allowed = kept <= allowed ? allowed - kept : -1;
    }
}

static void compare_with_plenty(bool stays_short) {
    game plenty = {0};
    game scarce = {0};
    long failures = 0;
    for (size_t i = 0; i < COUNT_OF(SCRIPT); i++) {
        skt_error error;
        if (SCRIPT[i].run(&plenty, &error) != SKT_OK) {
            fail_msg("%s: %s", SCRIPT[i].name, error.message);
        }
        failures += run_short(&scarce, &SCRIPT[i], stays_short);
        if (skt_world_hash(scarce.world) != skt_world_hash(plenty.world) ||
            scarce.answers != plenty.answers) {
            fail_msg("%s has had another result", SCRIPT[i].name);
        }
    }
    MUST(skt_world_step(plenty.world, 60, NULL));
    MUST(skt_world_step(scarce.world, 60, NULL));
    assert_int_equal(skt_world_hash(scarce.world), skt_world_hash(plenty.world));
    assert_int_equal(skt_digest(scarce.bakes.data, scarce.bakes.size),
                     skt_digest(plenty.bakes.data, plenty.bakes.size));
    assert_true(failures > 300);

    end_game(&plenty);
    end_game(&scarce);
    assert_int_equal(memory.blocks, 0);
}

static void one_refusal_changes_nothing(void **state) {
    (void)state;
    compare_with_plenty(false);
}

static void lasting_refusals_change_nothing(void **state) {
    (void)state;
    compare_with_plenty(true);
}

static void send(game *self, skt_entity agent, skt_vec3 goal) {
    skt_go_to_def def = skt_go_to_defaults();
    def.point = goal;
    MUST(skt_agent_go_to(self->world, agent, &def, NULL));
}

static bool has_arrived(const game *self, skt_entity agent) {
    skt_motion_view view;
    MUST(skt_agent_get_motion(self->world, agent, &view, NULL));
    return view.status == SKT_MOVE_STATUS_ARRIVED;
}

// Gives whether memory ran out. The steps must carve a door, and plan a walk and a crawl.
static bool step_short(game *self, long allowed, bool stays_short) {
    const uint32_t steps = 8;
    MUST(make_world(self, NULL));
    MUST(spawn_walker(self, NULL));
    MUST(skt_world_step(self->world, 1, NULL));
    MUST(spawn_crawler(self, NULL));
    send(self, self->walker, EAST);
    send(self, self->crawler, LEDGE);
    MUST(add_door(self, NULL));

    begin_shortage(&memory, allowed, stays_short);
    skt_status status = skt_world_step(self->world, steps, NULL);
    bool was_short = end_shortage(&memory);
    assert_int_equal(status, was_short ? SKT_NO_MEMORY : SKT_OK);
    assert_int_equal(skt_world_get_info(self->world).step, 1 + steps);

    MUST(skt_world_step(self->world, 360, NULL));
    if (!has_arrived(self, self->walker) || !has_arrived(self, self->crawler)) {
        fail_msg("after request %ld was refused, an agent never arrived", allowed);
    }
    MUST(skt_world_destroy(self->world));
    self->world = NULL;
    return was_short;
}

static void steps_report_it_and_catch_up(void **state) {
    (void)state;
    game self = {0};
    MUST(read_obj(&self, NULL));
    MUST(build_level(&self, NULL));
    MUST(make_tree(&self, NULL));
    long allowed = 0;
    while (step_short(&self, allowed, false) && step_short(&self, allowed, true)) {
        allowed++;
    }
    assert_true(allowed > 30);
    end_game(&self);
    assert_int_equal(memory.blocks, 0);
}

static void a_queue_that_is_short_of_memory_catches_up(void **state) {
    (void)state;
    game self = {0};
    MUST(read_obj(&self, NULL));
    MUST(build_level(&self, NULL));
    MUST(make_world(&self, NULL));
    MUST(add_ladder(&self, NULL));
    MUST(spawn_climber(&self, NULL));
    send(&self, self.climber, LEDGE);

    // The first step plans the route, so the second is the first with a queue.
    MUST(skt_world_step(self.world, 1, NULL));
    begin_shortage(&memory, 0, true);
    assert_int_equal(skt_world_step(self.world, 8, NULL), SKT_NO_MEMORY);
    end_shortage(&memory);
    MUST(skt_world_step(self.world, 360, NULL));
    assert_true(has_arrived(&self, self.climber));
    end_game(&self);
    assert_int_equal(memory.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_refusal_changes_nothing),
        cmocka_unit_test(lasting_refusals_change_nothing),
        cmocka_unit_test(steps_report_it_and_catch_up),
        cmocka_unit_test(a_queue_that_is_short_of_memory_catches_up),
    };
    skt_set_allocator(rationed, &memory);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
