// Side views through the C API: a jump worked out on paper, short memory, and forged saves.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "rationed_memory.h"
#include "side_map.h"
#include "sim/world.h"

#define MUST(call) assert_int_equal((call), SKT_OK)

static ration memory;
static const skt_vec3 START = {1.5F, 7, 0};
static const skt_vec3 GOAL = {12.5F, 4, 0};

// Spikes lie between the start and a ladder, which leads up to the goal.
static skt_world *make_world(void) {
    static const char *const ROWS[] = {
        "##############", "#............#", "#............#", "#............#", "#.........H###",
        "#.........H..#", "#.........H..#", "###^^^^#######", "##############",
    };
    static side_map map = {14, 9};
    for (int i = 0; i < map.columns * map.rows; i++) {
        static const char MARKS[] = ".#=H^";
        map.cells[i] = (uint8_t)(strchr(MARKS, ROWS[i / map.columns][i % map.columns]) - MARKS);
    }
    skt_world_def def = skt_world_defaults();
    skt_world *world;
    MUST(level_of_side_map(&map, &def.level, NULL));
    MUST(skt_world_create(&def, &world, NULL));
    skt_level_release(def.level);
    return world;
}

static skt_agent_def climber(skt_world *world) {
    skt_agent_def def = skt_agent_defaults(world);
    def.position = START;
    def.body = side_runner(true);
    def.body.jump.height = 1;
    MUST(skt_world_link_kind(world, "ladder", &def.body.links, NULL));
    return def;
}

static skt_status send(skt_world *world, skt_entity agent) {
    skt_go_to_def order = skt_go_to_defaults();
    order.point = GOAL;
    return skt_agent_go_to(world, agent, &order, NULL);
}

static skt_motion_view motion_of(const skt_world *world, skt_entity agent) {
    skt_motion_view view;
    MUST(skt_agent_get_motion(world, agent, &view, NULL));
    return view;
}

static void a_jump_is_a_parabola_over_the_spikes(void **state) {
    (void)state;
    skt_world *world = make_world();
    skt_agent_def def = climber(world);
    skt_path path;
    MUST(skt_world_find_path(world, START, GOAL, &def.body, NULL, &path, NULL));
    const skt_waypoint *jump = &path.waypoints[2];
    float time = jump->duration;
    assert_int_equal(jump->move, SKT_MOVE_JUMP);
    assert_true(jump[-1].position.x <= 3.4F && jump->position.x >= 6.6F);
    assert_float_equal(jump[-1].position.x + jump->velocity.x * time, jump->position.x, 1e-3);
    assert_float_equal(7 + jump->velocity.y * time + 9.81F * time * time / 2, jump->position.y,
                       1e-3);

    skt_entity agent;
    MUST(skt_agent_spawn(world, &def, &agent, NULL));
    MUST(send(world, agent));
    bool has_climbed = false;
    for (int i = 0; i < 600; i++) {
        MUST(skt_world_step(world, 1, NULL));
        has_climbed |= motion_of(world, agent).climbing;
    }
    bool is_loop;
    MUST(skt_agent_get_platform(world, agent, &path, &is_loop, NULL));
    assert_true(has_climbed && !is_loop);
    assert_float_equal(path.length, 2.6, 0.01);
    MUST(skt_world_destroy(world));
}

// Gives whether memory ran out. Each call is made again if it failed.
static bool play_short(long allowed, bool stays_short) {
    skt_world *world = make_world();
    skt_agent_def def = climber(world);
    skt_entity agent;
    begin_shortage(&memory, allowed, stays_short);
    for (int call = 0; call < 4; call++) {
        skt_status status = call == 0 ? skt_agent_spawn(world, &def, &agent, NULL)
                            : call == 1
                                ? skt_world_set_tile(world, (skt_vec3){8.5F, 6.5F, 0}, "wall", NULL)
                            : call == 2 ? send(world, agent)
                                        : skt_world_step(world, 4, NULL);
        if (status != SKT_OK) {
            assert_int_equal(status, SKT_NO_MEMORY);
            assert_true(memory.is_short);
            end_shortage(&memory);
            call--;
        }
    }
    bool was_short = end_shortage(&memory);
    MUST(skt_world_step(world, 900, NULL));
    assert_int_equal(motion_of(world, agent).status, SKT_MOVE_STATUS_ARRIVED);
    MUST(skt_world_destroy(world));
    assert_int_equal(memory.blocks, 0);
    return was_short;
}

static void short_memory_is_reported_and_loses_nothing(void **state) {
    (void)state;
    long allowed = 0;
    while (play_short(allowed, false) && play_short(allowed, true)) {
        allowed++;
    }
    assert_true(allowed > 30);
}

// Each is refused, or else played on from.
static void forged_flights_do_no_harm(void **state) {
    (void)state;
    static const float VALUES[] = {0, -1, 1e-30F, 1e9F, -1e9F, 3e38F};
    int accepted = 0;
    for (int i = 0; i < 8 * 6 * 2; i++) {
        skt_world *world = make_world();
        skt_agent_def def = climber(world);
        skt_entity agent;
        def.body.driver = i % 2 ? SKT_DRIVER_GAME : SKT_DRIVER_SKITTER;
        MUST(skt_agent_spawn(world, &def, &agent, NULL));
        MUST(send(world, agent));
        MUST(skt_world_step(world, 1, NULL));
        skt_mover *mover = &world->entities.movers[0];
        mover->mode = SKT_MODE_JUMP;
        mover->jump = (skt_jump_state){.arc = {mover->place.position, mover->place.position, 1},
                                       .normal = SKT_UP,
                                       .steering.count = 1};
        float *fields[] = {&mover->jump.arc.lift,
                           &mover->jump.arc.to.x,
                           &mover->jump.arc.from.y,
                           &mover->jump.steering.turns[0].share,
                           &mover->jump.steering.turns[0].shift,
                           &mover->place.position.y,
                           &mover->drive.x,
                           &mover->reports.interval};
        *fields[i / 12] = VALUES[i / 2 % 6];
        skt_bytes bytes;
        MUST(skt_world_save(world, NULL, 0, &bytes, NULL));
        if (skt_world_restore(world, bytes.data, bytes.size, NULL) == SKT_OK) {
            accepted++;
            MUST(skt_world_step(world, 120, NULL));
        }
        skt_bytes_free(&bytes);
        MUST(skt_world_destroy(world));
    }
    assert_true(accepted > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_is_a_parabola_over_the_spikes),
        cmocka_unit_test(short_memory_is_reported_and_loses_nothing),
        cmocka_unit_test(forged_flights_do_no_harm),
    };
    skt_set_allocator(rationed, &memory);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
