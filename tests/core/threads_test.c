// Threads change no result, whether they are skitter's or a host's. `./dev test-variant threads`
// runs this under ThreadSanitizer.
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "skitter/skitter.h"

enum {
    AGENTS = 400, // several batches
    STEPS = 150,
    THREADS = 3,
};

#define MUST(call) assert_int_equal((call), SKT_OK)

typedef struct host_job {
    pthread_t thread;
    skt_job *job;
    uint32_t index;
    void *context;
} host_job;

static void *run_job(void *argument) {
    const host_job *self = argument;
    self->job(self->index, self->context);
    return NULL;
}

// A host that gives each job a new thread, and does none on the caller's.
static void run_on_new_threads(uint32_t count, skt_job *job, void *context, void *user) {
    host_job jobs[THREADS];
    assert_true(count <= THREADS);
    for (uint32_t i = 0; i < count; i++) {
        jobs[i] = (host_job){.job = job, .index = i, .context = context};
        assert_int_equal(pthread_create(&jobs[i].thread, NULL, run_job, &jobs[i]), 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(pthread_join(jobs[i].thread, NULL), 0);
    }
    ++*(int *)user;
}

// A host whose workers are all busy.
static void run_backwards(uint32_t count, skt_job *job, void *context, void *user) {
    while (count > 0) {
        job(--count, context);
    }
    ++*(int *)user;
}

static void add_box(skt_level *level, skt_vec3 min, skt_vec3 max) {
    MUST(skt_level_add_box(level, min, max, NULL, NULL));
}

// Two floors with a gap between them, a bridge at one end, and rows of low and high walls.
static skt_world *make_world(uint32_t threads, skt_job_system jobs) {
    skt_level_def space = skt_level_defaults();
    skt_world_def def = skt_world_defaults();
    MUST(skt_level_create(&space, &def.level, NULL));
    add_box(def.level, (skt_vec3){-20, -1, -20}, (skt_vec3){-1, 0, 20});
    add_box(def.level, (skt_vec3){1, -1, -20}, (skt_vec3){20, 0, 20});
    add_box(def.level, (skt_vec3){-1, -1, 15}, (skt_vec3){1, 0, 20});
    for (int i = 0; i < 6; i++) {
        float z = (float)i * 6 - 17;
        add_box(def.level, (skt_vec3){-7, 0, z}, (skt_vec3){-6, 1, z + 4});
        add_box(def.level, (skt_vec3){6, 0, z}, (skt_vec3){7, 3, z + 4});
    }
    def.threads = threads;
    def.jobs = jobs;
    skt_world *world;
    MUST(skt_world_create(&def, &world, NULL));
    skt_level_release(def.level);
    return world;
}

// Walkers, jumpers and crawlers, of whom half chase the player and half cross the level.
static void spawn_crowd(skt_world *world, skt_entity player) {
    for (int i = 0; i < AGENTS; i++) {
        int row = i / 10;
        skt_agent_def agent = skt_agent_defaults(world);
        agent.position = (skt_vec3){(float)(i % 10) - 18, 0, (float)row * 0.9F - 18};
        agent.body.speed = 6;
        agent.body.jump.height = i % 3 == 0 ? 1.2F : 0;
        agent.body.jump.distance = i % 3 == 0 ? 3 : 0;
        agent.body.crawl.able = i % 20 == 19;
        skt_entity id;
        MUST(skt_agent_spawn(world, &agent, &id, NULL));

        skt_crawl lift = skt_crawl_defaults(1);
        lift.mode = SKT_CRAWL_LIFT;
        skt_go_to_def go = skt_go_to_defaults();
        go.point = (skt_vec3){15, 0, -agent.position.z};
        go.entity = row % 2 ? player : SKT_NO_ENTITY;
        go.crawl = agent.body.crawl.able ? &lift : NULL;
        MUST(skt_agent_go_to(world, id, &go, NULL));
    }
}

typedef struct outcome {
    uint64_t hash;
    int events, jumps;
} outcome;

static outcome play(skt_world *world) {
    skt_entity player;
    skt_fixture crate;
    skt_target_def target = skt_target_defaults(world);
    target.position = (skt_vec3){4, 0, 0};
    MUST(skt_target_add(world, &target, &player, NULL));
    spawn_crowd(world, player);
    MUST(skt_obstacle_add(world, (skt_vec3){-5, 0, -1}, (skt_vec3){-4, 2, 1}, &crate, NULL));

    outcome result = {0};
    for (int i = 0; i < STEPS; i++) {
        skt_vec3 place = {4, 0, 10 * sinf((float)i / 100)};
        MUST(skt_entity_set_position(world, player, place, NULL, NULL));
        MUST(skt_world_step(world, 1, NULL));
        for (skt_event event; skt_world_next_event(world, &event); result.events++) {
            result.jumps += event.type == SKT_EVENT_JUMP;
        }
    }
    result.hash = skt_world_hash(world);
    skt_world_destroy(world);
    return result;
}

static void threads_change_no_step(void **state) {
    (void)state;
    outcome alone = play(make_world(1, (skt_job_system){0}));
    assert_true(alone.jumps > 0 && alone.events > alone.jumps);

    int runs[2] = {0};
    const skt_job_system systems[] = {
        {0}, {run_on_new_threads, &runs[0]}, {run_backwards, &runs[1]}};
    for (int i = 0; i < 3; i++) {
        outcome threaded = play(make_world(THREADS, systems[i]));
        assert_int_equal(threaded.hash, alone.hash);
        assert_int_equal(threaded.events, alone.events);
    }
    assert_true(runs[0] > STEPS && runs[1] > STEPS);
}

typedef struct watcher {
    pthread_t thread;
    int reports, allowed;
} watcher;

static bool watch(float share, skt_bake_stage stage, void *user) {
    (void)share;
    (void)stage;
    watcher *self = user;
    assert_true(pthread_equal(pthread_self(), self->thread));
    return ++self->reports <= self->allowed;
}

// Bakes a wide field of blocks for a jumper, after a first try that is cancelled.
static skt_bytes bake(uint32_t threads, skt_job_system jobs) {
    skt_level_def space = skt_level_defaults();
    skt_world_def def = skt_world_defaults();
    MUST(skt_level_create(&space, &def.level, NULL));
    for (int x = 0; x < 100; x += 10) {
        for (int z = 0; z < 100; z += 10) {
            skt_vec3 min = {(float)x, -1, (float)z};
            add_box(def.level, min, (skt_vec3){min.x + 8, (float)((x + z) % 3), min.z + 8});
        }
    }
    def.threads = threads;
    def.jobs = jobs;
    skt_world *world;
    MUST(skt_world_create(&def, &world, NULL));

    skt_body body = skt_agent_defaults(world).body;
    body.jump.height = 1.2F;
    body.jump.distance = 3;
    watcher seen = {.thread = pthread_self(), .allowed = 1};
    skt_progress progress = {watch, &seen};
    skt_bake_counts counts;
    assert_int_equal(skt_world_prepare(world, &body, &progress, &counts, NULL), SKT_CANCELLED);
    seen.allowed = INT32_MAX;
    MUST(skt_world_prepare(world, &body, &progress, &counts, NULL));
    assert_true(counts.links > 100);

    skt_bytes bytes;
    MUST(skt_level_store_bakes(def.level, &bytes, NULL));
    skt_world_destroy(world);
    skt_level_release(def.level);
    return bytes;
}

static void threads_change_no_bake(void **state) {
    (void)state;
    skt_bytes alone = bake(1, (skt_job_system){0});
    int runs = 0;
    const skt_job_system systems[] = {{0}, {run_on_new_threads, &runs}};
    for (int i = 0; i < 2; i++) {
        skt_bytes threaded = bake(THREADS, systems[i]);
        assert_int_equal(threaded.size, alone.size);
        assert_memory_equal(threaded.data, alone.data, alone.size);
        skt_bytes_free(&threaded);
    }
    assert_true(runs > 0);
    skt_bytes_free(&alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_change_no_step),
                                       cmocka_unit_test(threads_change_no_bake)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
