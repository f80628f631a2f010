// Noises at random places among 100 listeners. The peer is what a game would do by hand: a path to
// each listener that is in range as the crow flies.
#include <math.h>

#include "../core/grid_map.h"
#include "harness.h"

enum {
    LISTENERS = 100,
    NOISES = 2000,
};

static const skt_surface_kinds FLOORS = 1U << SKT_SURFACE_FLOOR;

static skt_error error;
#define MUST(call) bench_require(call, &error)

static void count(const skt_event *event, void *user) {
    (void)event;
    ++*(int *)user;
}

static float distance_between(skt_vec3 a, skt_vec3 b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

static void measure(const char *name, skt_level *level, void *table) {
    static skt_vec3 sources[2 * NOISES];
    skt_vec3 places[LISTENERS];
    skt_world_def def = skt_world_defaults();
    skt_world *world;
    def.level = level;
    MUST(skt_world_create(&def, &world, &error));
    skt_agent_def agent = skt_agent_defaults(world);
    for (int i = 0; i < LISTENERS; i++) {
        skt_entity id;
        MUST(skt_world_random_point(world, &agent.body, NULL, 0, FLOORS, &places[i], &error));
        agent.position = places[i];
        MUST(skt_agent_spawn(world, &agent, &id, &error));
    }
    for (int i = 0; i < 2 * NOISES; i++) {
        MUST(skt_world_random_point(world, &agent.body, NULL, 0, FLOORS, &sources[i], &error));
    }

    // The first half find the level as no sound has been in it.
    int heard = 0;
    double longest = 0;
    double seconds[2] = {0};
    skt_noise_def noise = skt_noise_defaults(world);
    noise.heard = count;
    noise.user = &heard;
    for (int i = 0; i < 2 * NOISES; i++) {
        noise.position = sources[i];
        double start = bench_seconds();
        MUST(skt_world_make_noise(world, &noise, &error));
        seconds[i / NOISES] += bench_seconds() - start;
        longest = fmax(longest, bench_seconds() - start);
    }

    int near = 0;
    double start = bench_seconds();
    for (int i = 0; i < NOISES * LISTENERS; i++) {
        skt_path path;
        if (distance_between(sources[NOISES + i / LISTENERS], places[i % LISTENERS]) <
            noise.radius) {
            near++;
            (void)skt_world_find_path(world, sources[NOISES + i / LISTENERS], places[i % LISTENERS],
                                      &agent.body, NULL, &path, NULL);
        }
    }
    bench_table_row(table, "%s\t%.1f\t%.1f\t%.0f\t%.0f\t%.1f\t%.0f", name, near / (double)NOISES,
                    heard / (2.0 * NOISES), 1e6 * seconds[1] / NOISES, 1e6 * seconds[0] / NOISES,
                    1e3 * longest, 1e6 * (bench_seconds() - start) / NOISES);
    MUST(skt_world_destroy(world));
}

static void measure_2d(bench_table *table, const char *name, double walls, int rounds) {
    skt_random random = skt_random_stream(1, 0);
    grid_map map = random_map(100, walls, rounds, &random);
    skt_level *level;
    MUST(level_of_map(&map, &level, &error));
    measure(name, level, table);
    skt_level_release(level);
    free(map.walls);
}

int main(void) {
    bench_table *table = bench_table_create(
        "A noise of 10 m among 100 listeners",
        "level\tin range\thear it\tnoise, us\tat first, us\tslowest, ms\tpaths, us");
    measure_2d(table, "2D cave, 100 x 100", 0.45, 5);
    measure_2d(table, "2D, 15% pillars", 0.15, 0);
    bench_each_level(measure, table);
    bench_table_print(table);
    return EXIT_SUCCESS;
}
