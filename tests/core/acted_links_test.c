// A ladder and a manual door, as a game in C uses them.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "skitter/skitter.h"

#define MUST(call) assert_int_equal((call), SKT_OK)

enum {
    MOST_MESSAGES = 8,
    MOST_STEPS = 1200
};

// A cliff 4 m high at x = 0. Below it is a wall along x = -6, with a way round its end at z = 6.
static const skt_vec3 FOOT = {-0.5F, 0, 0};
static const skt_vec3 TOP = {0.5F, 4, 0};
static const skt_vec3 OUTSIDE = {-7, 0, 0};
static const skt_vec3 INSIDE = {-5, 0, 0};

static struct {
    skt_world *world;
    skt_fixture ladder, door;
    skt_event messages[MOST_MESSAGES];
    int message_count;
    bool is_locked;
} the;

static void pass_message_on(const skt_event *event, void *user) {
    (void)user;
    assert_true(the.message_count < MOST_MESSAGES);
    the.messages[the.message_count++] = *event;
    assert_int_equal(skt_agent_finish_link(the.world, event->agent, true, NULL), SKT_BUSY);
    uint32_t step;
    MUST(skt_agent_notify(the.world, event->agent, &step, NULL));
}

static skt_link_progress link_of(skt_entity agent) {
    skt_link_progress progress;
    MUST(skt_agent_get_link(the.world, agent, &progress, NULL));
    return progress;
}

// It sleeps until a message comes, so no door opens unless one does.
static skt_reply open_doors(const skt_hook_call *call, void *user) {
    (void)user;
    if (link_of(call->agent).link == the.door) {
        MUST(skt_agent_finish_link(the.world, call->agent, !the.is_locked, NULL));
    }
    MUST(skt_agent_sleep(the.world, call->agent, 1000, SKT_WAKE_MESSAGE, NULL));
    return (skt_reply){.outcome = SKT_OUTCOME_RUNNING};
}

static void add_links(void) {
    skt_link_def ladder = skt_link_defaults();
    ladder.from = FOOT;
    ladder.to = TOP;
    ladder.kind = "ladder";
    ladder.duration = 2;
    ladder.capacity = 1;
    ladder.both_ways = true;
    MUST(skt_link_add(the.world, &ladder, &the.ladder, NULL));

    skt_link_def door = skt_link_defaults();
    door.from = OUTSIDE;
    door.to = INSIDE;
    door.kind = "door";
    door.manual = true;
    MUST(skt_link_add(the.world, &door, &the.door, NULL));
}

static int set_up(void **state) {
    (void)state;
    skt_level_def space = skt_level_defaults();
    skt_level *level;
    MUST(skt_level_create(&space, &level, NULL));
    MUST(skt_level_add_box(level, (skt_vec3){-12, -1, -8}, (skt_vec3){0, 0, 8}, NULL, NULL));
    MUST(skt_level_add_box(level, (skt_vec3){0, -1, -8}, (skt_vec3){8, 4, 8}, NULL, NULL));
    MUST(skt_level_add_box(level, (skt_vec3){-6.2F, 0, -8}, (skt_vec3){-5.8F, 3, 6}, NULL, NULL));
    skt_world_def def = skt_world_defaults();
    def.level = level;
    def.host.hook = open_doors;
    def.host.message = pass_message_on;
    MUST(skt_world_create(&def, &the.world, NULL));
    skt_level_release(level);
    the.message_count = 0;
    the.is_locked = false;
    add_links();
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    MUST(skt_world_destroy(the.world));
    return 0;
}

static skt_entity set_off(const char *kind, skt_vec3 from, skt_vec3 to) {
    skt_agent_def def = skt_agent_defaults(the.world);
    def.position = from;
    MUST(skt_world_link_kind(the.world, kind, &def.body.links, NULL));
    skt_node_def node = {.kind = SKT_NODE_STATE, .name = "open_doors"};
    MUST(skt_tree_create(&(skt_tree_def){&node, 1}, &def.tree, NULL));
    skt_entity agent;
    MUST(skt_agent_spawn(the.world, &def, &agent, NULL));
    skt_tree_release(def.tree);

    skt_go_to_def order = skt_go_to_defaults();
    order.point = to;
    MUST(skt_agent_go_to(the.world, agent, &order, NULL));
    return agent;
}

static skt_move_status status_of(skt_entity agent) {
    skt_motion_view view;
    MUST(skt_agent_get_motion(the.world, agent, &view, NULL));
    return view.status;
}

// Gives the seconds that it took.
static float run_to_arrival(skt_entity agent) {
    int steps = 0;
    for (; steps < MOST_STEPS && status_of(agent) == SKT_MOVE_STATUS_MOVING; steps++) {
        MUST(skt_world_step(the.world, 1, NULL));
    }
    assert_int_equal(status_of(agent), SKT_MOVE_STATUS_ARRIVED);
    return (float)steps / 60;
}

static void a_ladder_takes_one_at_a_time(void **state) {
    (void)state;
    skt_entity up = set_off("ladder", (skt_vec3){-1.5F, 0, 0}, (skt_vec3){6, 4, -4});
    skt_entity down = set_off("ladder", (skt_vec3){5, 4, 2}, (skt_vec3){-4, 0, 4});
    for (int step = 0; step < MOST_STEPS && the.message_count == 0; step++) {
        MUST(skt_world_step(the.world, 1, NULL));
    }
    MUST(skt_world_step(the.world, 60, NULL));
    assert_int_equal(link_of(up).link, the.ladder);
    assert_string_equal(link_of(up).kind, "ladder");
    assert_float_equal(link_of(up).progress, 0.5F, 0.02F);
    assert_int_equal(link_of(down).link, SKT_NO_FIXTURE);
    assert_int_equal(skt_agent_finish_link(the.world, up, true, NULL), SKT_INVALID);
    run_to_arrival(up);
    run_to_arrival(down);

    assert_int_equal(the.message_count, 4);
    for (int i = 0; i < 4; i++) {
        const skt_event *message = &the.messages[i];
        assert_int_equal(message->type, i % 2 == 0 ? SKT_EVENT_LINK : SKT_EVENT_LINK_END);
        assert_int_equal(message->agent, i < 2 ? up : down);
        assert_int_equal(message->link, the.ladder);
        assert_memory_equal(&message->vector, i < 2 ? &FOOT : &TOP, sizeof(skt_vec3));
        assert_memory_equal(&message->to, i < 2 ? &TOP : &FOOT, sizeof(skt_vec3));
    }
}

// The way through the door is 6 m, and the way round over 14 m, at 3 m/s.
static float time_to_get_inside(void) {
    float seconds = run_to_arrival(set_off("door", (skt_vec3){-9, 0, 0}, (skt_vec3){-3, 0, 0}));
    assert_int_equal(the.message_count, 2);
    assert_string_equal(the.messages[0].kind, "door");
    assert_int_equal(the.messages[1].crossed, !the.is_locked);
    return seconds;
}

static void a_message_wakes_the_tree_to_open_a_door(void **state) {
    (void)state;
    assert_true(time_to_get_inside() < 2.5F);
}

static void a_locked_door_sends_it_the_long_way(void **state) {
    (void)state;
    the.is_locked = true;
    assert_true(time_to_get_inside() > 4.5F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_ladder_takes_one_at_a_time, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_message_wakes_the_tree_to_open_a_door, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_locked_door_sends_it_the_long_way, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
