// How soon a 2D level is ready, and what it costs to change one tile, each up to the first route.
// The peers are the voxel bake of the same map as triangles, and a whole bake.
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "harness.h"
#include "skitter/skitter.h"

enum {
    ROUNDS = 5,
    CHANGES = 200,
    BREAKABLE_TILES = 396,
    MOST_SIDE = 512,
};

typedef struct grid {
    int side;
    bool walls[MOST_SIDE * MOST_SIDE];
    skt_random random;
} grid;

static const skt_level_def FLAT = {SKT_Z_UP, 1, 8};

static bool is_rim(const grid *map, int i) {
    int column = i % map->side;
    int row = i / map->side;
    return column == 0 || row == 0 || column == map->side - 1 || row == map->side - 1;
}

static int random_below(grid *map, int end) {
    return (int)(skt_random_unit(&map->random) * end);
}

// Walls all round, and 150 blocks of up to 4 by 4 tiles.
static void make_room(grid *map) {
    map->side = 100;
    for (int i = 0; i < map->side * map->side; i++) {
        map->walls[i] = is_rim(map, i);
    }
    for (int block = 0; block < 150; block++) {
        int column = random_below(map, map->side - 4);
        int row = random_below(map, map->side - 4);
        int width = 1 + random_below(map, 4);
        for (int i = width * (1 + random_below(map, 4)); i-- > 0;) {
            map->walls[(row + i / width) * map->side + column + i % width] = true;
        }
    }
}

// Noise that is 45% wall, smoothed five times by the majority of each nine cells.
static void make_cave(grid *map) {
    static bool before[MOST_SIDE * MOST_SIDE];
    map->side = MOST_SIDE;
    for (int pass = 0; pass <= 5; pass++) {
        memcpy(before, map->walls, sizeof before);
        for (int i = 0; i < MOST_SIDE * MOST_SIDE; i++) {
            int count = 0;
            for (int k = 0; k < 9 && !is_rim(map, i); k++) {
                count += before[i + (k / 3 - 1) * MOST_SIDE + k % 3 - 1];
            }
            map->walls[i] =
                is_rim(map, i) || (pass == 0 ? random_below(map, 100) < 45 : count >= 5);
        }
    }
}

static skt_level *level_of(const grid *map) {
    static skt_cell cells[MOST_SIDE * MOST_SIDE];
    size_t count = 0;
    for (int row = 0; row < map->side; row++) {
        for (int column = 0; column < map->side; column++) {
            cells[count] = (skt_cell){column, row};
            count += map->walls[row * map->side + column];
        }
    }
    skt_level *level;
    skt_error error;
    skt_lattice lattice = {.width = 1, .height = 1, .columns = map->side, .rows = map->side};
    bench_require(skt_level_create(&FLAT, &level, &error), &error);
    bench_require(skt_level_set_lattice(level, &lattice, &error), &error);
    bench_require(skt_level_add_cells(level, "wall", NULL, cells, count, &error), &error);
    return level;
}

static skt_level *as_triangles(const skt_level *flat) {
    static const uint32_t INDICES[] = {0, 1, 2};
    skt_level *level;
    skt_error error;
    skt_vec3 corners[3];
    bench_require(skt_level_create(&FLAT, &level, &error), &error);
    for (size_t i = 0; skt_level_get_triangle(flat, i, corners, NULL); i++) {
        bench_require(skt_level_add_mesh(level, corners, 3, INDICES, 3, NULL, &error), &error);
    }
    return level;
}

// The middle of a tile of floor that has more floor to its right.
static skt_vec3 random_floor(grid *map) {
    for (;;) {
        int i = random_below(map, map->side * map->side - 1);
        int row = i / map->side;
        if (!map->walls[i] && !map->walls[i + 1]) {
            return (skt_vec3){(float)(i % map->side) + 0.5F, (float)row + 0.5F, 0};
        }
    }
}

// It is short, since routes have a benchmark of their own.
static void find_route(skt_world *world, skt_vec3 from) {
    skt_body body = skt_body_defaults(1);
    skt_path path;
    skt_error error;
    skt_vec3 to = {from.x + 1, from.y, 0};
    bench_require(skt_world_plan_path(world, &(skt_path_def){from, to, &body, .closest = true},
                                      &path, &error),
                  &error);
}

static skt_world *ready_world(skt_level *level, skt_vec3 from) {
    skt_world *world;
    skt_error error;
    skt_world_def def = skt_world_defaults();
    def.level = level;
    bench_require(skt_world_create(&def, &world, &error), &error);
    find_route(world, from);
    return world;
}

// Seconds for each batch of changes, with a route and the step that commits it.
static double time_changes(grid *map, skt_world *world, skt_vec3 from, int batches, int size) {
    skt_error error;
    double start = bench_seconds();
    for (int batch = 0; batch < batches; batch++) {
        for (int i = 0; i < size; i++) {
            int index = random_below(map, map->side * map->side);
            int row = index / map->side;
            skt_vec3 point = {(float)(index % map->side) + 0.5F, (float)row + 0.5F, 0};
            map->walls[index] ^= point.y != from.y;
            bench_require(
                skt_world_set_tile(world, point, map->walls[index] ? "wall" : "floor", &error),
                &error);
        }
        find_route(world, from);
        bench_require(skt_world_step(world, 1, &error), &error);
    }
    return (bench_seconds() - start) / batches;
}

static void keep_least(double *least, double seconds) {
    *least = *least == 0 || seconds < *least ? seconds : *least;
}

static void measure(bench_table *table, const char *name, void (*make)(grid *map), bool has_peer) {
    static grid map;
    double ready = 0;
    double one = 0;
    double many = 0;
    double voxels = 0;
    skt_bake_counts counts;
    skt_body body = skt_body_defaults(1);
    for (int round = 0; round < ROUNDS; round++) {
        map.random = skt_random_stream((uint64_t)round, 0);
        make(&map);
        skt_vec3 from = random_floor(&map);
        double start = bench_seconds();
        skt_level *level = level_of(&map);
        skt_world *world = ready_world(level, from);
        keep_least(&ready, bench_seconds() - start);
        skt_world_prepare(world, &body, NULL, &counts, NULL);

        if (round == 0 && has_peer) {
            skt_level *triangles = as_triangles(level);
            start = bench_seconds();
            skt_world *peer = ready_world(triangles, from);
            voxels = bench_seconds() - start;
            skt_world_destroy(peer);
            skt_level_release(triangles);
        }
        keep_least(&one, time_changes(&map, world, from, CHANGES, 1));
        keep_least(&many, time_changes(&map, world, from, 1, BREAKABLE_TILES));
        skt_world_destroy(world);
        skt_level_release(level);
    }
    bench_table_row(table, "%s\t%u\t%.2f\t%.0f\t%.3f\t%.2f", name, counts.polygons, 1e3 * ready,
                    1e3 * voxels, 1e3 * one, 1e3 * many);
}

// With any argument, the slow peer is left out.
int main(int count, char **arguments) {
    (void)arguments;
    bench_table *table =
        bench_table_create("2D levels, in ms of processor time",
                           "map\tpolygons\tready\tby voxels\tset_tile\t396 scattered tiles");
    measure(table, "room, 100 x 100", make_room, count == 1);
    measure(table, "cave, 512 x 512", make_cave, count == 1);
    bench_table_print(table);
    return EXIT_SUCCESS;
}
