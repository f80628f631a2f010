// Side views of 256 by 64 tiles: the bake, routes and set_tile. The peer of a route is the usual A*
// for platformers, over cells and the progress of a jump, which needs no bake and flies no true
// arcs.
#include <math.h>

#include "../core/side_map.h"
#include "base/heap.h"
#include "harness.h"

enum {
    COLUMNS = 256,
    ROWS = 64,
    ROUNDS = 5,
    TRIPS = 1000, // in each round, which has its own map
    CHANGES = 200,
    JUMP_CELLS = 4,
    PHASES = JUMP_CELLS + 2, // on the ground, each cell of a rise, and falling
};

static const skt_surface_kinds FLOORS = 1U << SKT_SURFACE_FLOOR;

static skt_error error;
#define MUST(call) bench_require(call, &error)

typedef struct grid_search {
    uint32_t reached[MOST_SIDE_CELLS * PHASES]; // by which search
    float costs[MOST_SIDE_CELLS * PHASES];
    uint32_t search;
    skt_heap open;
} grid_search;

static bool is_held(const side_map *map, int cell) {
    uint8_t below = map->cells[cell + COLUMNS];
    return map->cells[cell] == CELL_LADDER || (below != CELL_OPEN && below != CELL_PIT);
}

static void offer(grid_search *self, const side_map *map, int cell, int phase, float cost,
                  int goal) {
    if (map->cells[cell] == CELL_WALL || map->cells[cell] == CELL_PIT) {
        return;
    }
    int node = cell * PHASES + (is_held(map, cell) ? 0 : phase);
    if (self->reached[node] != self->search || cost < self->costs[node]) {
        int across = abs(cell % COLUMNS - goal % COLUMNS);
        int down = abs(cell / COLUMNS - goal / COLUMNS);
        self->reached[node] = self->search;
        self->costs[node] = cost;
        if (!skt_heap_push(&self->open, cost + (float)(across > down ? across : down),
                           (uint32_t)node)) {
            bench_fail("out of memory");
        }
    }
}

static bool grid_route(grid_search *self, const side_map *map, int start, int goal) {
    self->search++;
    self->open.count = 0;
    offer(self, map, start, 0, 0, goal);
    while (self->open.count > 0) {
        int node = (int)skt_heap_pop(&self->open);
        int cell = node / PHASES;
        int phase = node % PHASES;
        if (cell == goal) {
            return true;
        }
        for (int way = -1; way <= 1; way++) {
            float cost = self->costs[node] + 1;
            offer(self, map, cell + COLUMNS + way, PHASES - 1, cost, goal);
            if (phase < JUMP_CELLS) {
                offer(self, map, cell - COLUMNS + way, phase + 1, cost, goal);
            }
            if (phase < PHASES - 1 && way != 0) {
                offer(self, map, cell + way, PHASES - 1, cost, goal);
            }
        }
    }
    return false;
}

static int cell_above(skt_vec3 feet) {
    return (int)(feet.y - 0.5F) * COLUMNS + (int)feet.x;
}

typedef struct figures {
    double bake, route, any_two, grid, change, length;
} figures;

static void keep_least(double *least, double seconds) {
    *least = *least == 0 || seconds < *least ? seconds : *least;
}

// Each goal is drawn from all that its start leads to.
static void time_routes(const side_map *map, skt_world *world, const skt_body *body,
                        figures *best) {
    static skt_vec3 ends[TRIPS][3];
    static grid_search grid;
    for (int i = 0; i < TRIPS; i++) {
        MUST(skt_world_random_point(world, body, NULL, 0, FLOORS, &ends[i][0], &error));
        MUST(skt_world_random_point(world, body, &ends[i][0], INFINITY, FLOORS, &ends[i][1],
                                    &error));
        MUST(skt_world_random_point(world, body, NULL, 0, FLOORS, &ends[i][2], &error));
    }
    skt_path path;
    const skt_crawl anywhere = skt_crawl_defaults(1);
    const skt_crawl *crawl = body->crawl.able ? &anywhere : NULL;
    double start = bench_seconds();
    for (int i = 0; i < TRIPS; i++) {
        MUST(skt_world_find_path(world, ends[i][0], ends[i][1], body, crawl, &path, &error));
        best->length += path.length / (double)(TRIPS * ROUNDS);
    }
    best->route += (bench_seconds() - start) / (TRIPS * ROUNDS);
    start = bench_seconds();
    for (int i = 0; i < TRIPS; i++) {
        (void)skt_world_find_path(world, ends[i][0], ends[i][2], body, crawl, &path, &error);
    }
    best->any_two += (bench_seconds() - start) / (TRIPS * ROUNDS);
    start = bench_seconds();
    for (int i = 0; i < TRIPS; i++) {
        (void)grid_route(&grid, map, cell_above(ends[i][0]), cell_above(ends[i][1]));
    }
    best->grid += (bench_seconds() - start) / (TRIPS * ROUNDS);
}

// A change counts the bake that it causes, and a step.
static double time_changes(skt_world *world, const skt_body *body, skt_random *random) {
    double start = bench_seconds();
    for (int i = 0; i < CHANGES; i++) {
        skt_vec3 point = {1.5F + (float)side_random(random, COLUMNS - 2),
                          1.5F + (float)side_random(random, ROWS - 2), 0};
        const char *kind;
        MUST(skt_world_get_tile(world, point, &kind, &error));
        MUST(
            skt_world_set_tile(world, point, strcmp(kind, "wall") == 0 ? "floor" : "wall", &error));
        MUST(skt_world_prepare(world, body, NULL, NULL, &error));
        MUST(skt_world_step(world, 1, &error));
    }
    return (bench_seconds() - start) / CHANGES;
}

static void measure(bench_table *table, const char *name, skt_body body) {
    static side_map map;
    figures best = {0};
    for (int round = 0; round < ROUNDS; round++) {
        skt_random random = skt_random_stream((uint64_t)round, 0);
        make_side_cave(&map, COLUMNS, ROWS, &random);
        skt_world_def def = skt_world_defaults();
        skt_world *world;
        double start = bench_seconds();
        MUST(level_of_side_map(&map, &def.level, &error));
        MUST(skt_world_create(&def, &world, &error));
        MUST(skt_world_link_kind(world, "ladder", &body.links, &error));
        MUST(skt_world_prepare(world, &body, NULL, NULL, &error));
        keep_least(&best.bake, bench_seconds() - start);
        time_routes(&map, world, &body, &best);
        keep_least(&best.change, time_changes(world, &body, &random));
        MUST(skt_world_destroy(world));
        skt_level_release(def.level);
    }
    bench_table_row(table, "%s\t%.1f\t%.0f\t%.1f\t%.0f\t%.1f\t%.2f", name, 1e3 * best.bake,
                    best.length, 1e6 * best.route, 1e6 * best.grid, 1e6 * best.any_two,
                    1e3 * best.change);
}

int main(void) {
    bench_table *table = bench_table_create(
        "Side views of 256 x 64 tiles",
        "body\tbake, ms\troute, m\troute, us\tgrid A*, us\tany two places, us\tset_tile, ms");
    skt_body body = side_runner(true);
    measure(table, "jumps, no air control", side_runner(false));
    measure(table, "with air control", body);
    body.driver = SKT_DRIVER_GAME;
    measure(table, "and the game's physics", body);
    body = skt_body_defaults(1);
    body.crawl.able = true;
    measure(table, "crawler", body);
    bench_table_print(table);
    return EXIT_SUCCESS;
}
