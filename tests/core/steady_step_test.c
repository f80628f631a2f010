// Once a crowd has been about for a while, its steps ask for no memory.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "skitter/skitter.h"

enum {
    AGENTS = 300,
    STEPS = 1500
};

#define MUST(call) assert_int_equal((call), SKT_OK)

static void *counting(void *block, size_t size, void *user) {
    if (size == 0) {
        free(block);
        return NULL;
    }
    ++*(atomic_size_t *)user;
    return realloc(block, size);
}

typedef struct scene {
    skt_world *world;
    skt_entity player;
    size_t arrivals, events;
} scene;

// Even agents walk from end to end; odd ones follow the player.
static skt_reply roam(const skt_hook_call *call, void *user) {
    scene *self = user;
    skt_motion_view motion;
    skt_entity_view view;
    MUST(skt_agent_get_motion(self->world, call->agent, &motion, NULL));
    MUST(skt_entity_get(self->world, call->agent, &view, NULL));
    if (call->hook == SKT_HOOK_TICK && motion.status != SKT_MOVE_STATUS_MOVING) {
        self->arrivals += motion.status == SKT_MOVE_STATUS_ARRIVED;
        skt_go_to_def go = skt_go_to_defaults();
        go.point = (skt_vec3){view.position.x > 0 ? -25 : 25, 0, (float)call->agent / 6 - 25};
        go.entity = call->agent % 2 ? self->player : SKT_NO_ENTITY;
        MUST(skt_agent_go_to(self->world, call->agent, &go, NULL));
    }
    return (skt_reply){.outcome = SKT_OUTCOME_RUNNING};
}

static void build(scene *self, uint32_t threads) {
    skt_level_def space = skt_level_defaults();
    skt_world_def def = skt_world_defaults();
    MUST(skt_level_create(&space, &def.level, NULL));
    MUST(skt_level_add_box(def.level, (skt_vec3){-30, -1, -30}, (skt_vec3){30, 0, 30}, NULL, NULL));
    MUST(skt_level_add_box(def.level, (skt_vec3){-3, 0, -6}, (skt_vec3){3, 3, 6}, NULL, NULL));
    def.threads = threads;
    def.state_events = true;
    def.host = (skt_host){.hook = roam, .user = self};
    MUST(skt_world_create(&def, &self->world, NULL));
    skt_level_release(def.level);

    skt_target_def player = skt_target_defaults(self->world);
    MUST(skt_target_add(self->world, &player, &self->player, NULL));

    skt_agent_def agent = skt_agent_defaults(self->world);
    skt_node_def state = {.kind = SKT_NODE_STATE, .name = "roam"};
    MUST(skt_tree_create(&(skt_tree_def){.nodes = &state, .node_count = 1}, &agent.tree, NULL));
    for (int i = 0; i < AGENTS; i++) {
        skt_entity id;
        agent.position = (skt_vec3){(float)(i % 6) - 28, 0, (float)i / 6 - 25};
        MUST(skt_agent_spawn(self->world, &agent, &id, NULL));
    }
    skt_tree_release(agent.tree);
}

static void play(scene *self) {
    for (int i = 0; i < STEPS; i++) {
        float angle = (float)skt_world_get_info(self->world).time / 3;
        skt_vec3 place = {15 * cosf(angle), 0, 15 * sinf(angle)};
        MUST(skt_entity_set_position(self->world, self->player, place, NULL, NULL));
        MUST(skt_world_step(self->world, 1, NULL));
        for (skt_event event; skt_world_next_event(self->world, &event);) {
            self->events++;
        }
    }
}

static void steady_steps_allocate_nothing(void **state) {
    (void)state;
    for (uint32_t threads = 1; threads <= 2; threads++) {
        atomic_size_t requests = 0;
        skt_set_allocator(counting, (void *)&requests);
        scene self = {0};
        build(&self, threads);
        play(&self);
        assert_true(requests > 0);

        requests = self.arrivals = self.events = 0;
        play(&self);
        assert_int_equal(requests, 0);
        assert_true(self.arrivals > AGENTS / 4 && self.events > 0);
        skt_world_destroy(self.world);
        skt_set_allocator(NULL, NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(steady_steps_allocate_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
