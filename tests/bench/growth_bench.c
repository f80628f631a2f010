// Time and memory on halls and on ten times halls. The peer of each figure is its own at the
// smaller size: work that grows in step with the job has a ratio near that of the triangles.
#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "skitter/skitter.h"

enum {
    ROUTES = 1000,
    HEADER_SIZE = 16, // keeps blocks aligned
    NEAR_METRES = 30,
};

typedef enum phase {
    LOAD,
    BAKE,
    LINK,
    NEAR_SEARCH,
    FAR_SEARCH,
    PHASES,
} phase;

static const char *const PHASE_NAMES[PHASES] = {
    "load", "bake", "add leaps", "1,000 routes within 30 m", "1,000 routes anywhere",
};

typedef struct cost {
    double seconds;
    double megabytes; // the most in use at once, above what was in use before
} cost;

typedef struct run {
    cost costs[PHASES];
    double triangles, polygons, far_metres, kept_megabytes;
} run;

typedef struct ledger {
    size_t in_use, peak;
} ledger;

static void *count_bytes(void *block, size_t size, void *user) {
    ledger *memory = user;
    char *header = block ? (char *)block - HEADER_SIZE : NULL;
    size_t old_size = 0;
    if (header) {
        memcpy(&old_size, header, sizeof old_size);
    }
    memory->in_use += size - old_size;
    memory->peak = memory->in_use > memory->peak ? memory->in_use : memory->peak;
    if (size == 0) {
        free(header);
        return NULL;
    }
    header = realloc(header, HEADER_SIZE + size);
    if (!header) {
        bench_fail("out of memory");
    }
    memcpy(header, &size, sizeof size);
    return header + HEADER_SIZE;
}

static cost begin(ledger *memory) {
    memory->peak = memory->in_use;
    return (cost){bench_seconds(), (double)memory->in_use / 1e6};
}

static cost since(cost start, const ledger *memory) {
    return (cost){bench_seconds() - start.seconds, (double)memory->peak / 1e6 - start.megabytes};
}

static skt_world *load_world(skt_level *level, run *result) {
    skt_world_def def = skt_world_defaults();
    def.level = level;
    result->triangles = (double)skt_level_triangle_count(def.level);
    skt_world *world = NULL;
    skt_error error;
    bench_require(skt_world_create(&def, &world, &error), &error);
    skt_level_release(def.level);
    return world;
}

// Pairs of places that a route joins. A radius of 0 is any distance.
static void pick_ends(skt_world *world, const skt_body *body, float radius,
                      skt_vec3 ends[ROUTES][2]) {
    for (int found = 0; found < ROUTES;) {
        skt_vec3 *pair = ends[found];
        skt_error error;
        bench_require(skt_world_random_point(world, body, NULL, 0, 0, &pair[0], &error), &error);
        const skt_vec3 *near = radius > 0 ? &pair[0] : NULL;
        bench_require(skt_world_random_point(world, body, near, radius, 0, &pair[1], &error),
                      &error);
        skt_path path;
        found += skt_world_find_path(world, pair[0], pair[1], body, NULL, &path, NULL) == SKT_OK;
    }
}

// Gives the mean length. The memory counts picking the ends, which is what grows the search's own.
static double search(skt_world *world, const skt_body *body, float radius, ledger *memory,
                     cost *spent) {
    static skt_vec3 ends[ROUTES][2];
    cost start = begin(memory);
    pick_ends(world, body, radius, ends);
    start.seconds = bench_seconds();
    double total = 0;
    for (int i = 0; i < ROUTES; i++) {
        skt_path path;
        skt_error error;
        bench_require(skt_world_find_path(world, ends[i][0], ends[i][1], body, NULL, &path, &error),
                      &error);
        total += path.length;
    }
    *spent = since(start, memory);
    return total / ROUTES;
}

static run measure(skt_level *(*load)(void), ledger *memory) {
    run result = {0};
    cost start = begin(memory);
    skt_world *world = load_world(load(), &result);
    result.costs[LOAD] = since(start, memory);

    skt_body walker = skt_body_defaults(1);
    skt_bake_counts counts;
    skt_error error;
    start = begin(memory);
    bench_require(skt_world_prepare(world, &walker, NULL, &counts, &error), &error);
    result.costs[BAKE] = since(start, memory);
    result.polygons = counts.polygons;

    search(world, &walker, NEAR_METRES, memory, &result.costs[NEAR_SEARCH]);
    result.far_metres = search(world, &walker, 0, memory, &result.costs[FAR_SEARCH]);
    result.kept_megabytes = (double)memory->in_use / 1e6;

    skt_body leaper = walker;
    leaper.jump.height = 1.2F;
    leaper.jump.distance = 3;
    leaper.drop = 4;
    start = begin(memory);
    bench_require(skt_world_prepare(world, &leaper, NULL, NULL, &error), &error);
    result.costs[LINK] = since(start, memory);

    skt_world_destroy(world);
    return result;
}

static void add_row(bench_table *table, const char *name, const char *unit, int decimals,
                    double small, double large) {
    bench_table_row(table, "%s%s\t%.*f\t%.*f\t%.1f", name, unit, decimals, small, decimals, large,
                    large / small);
}

int main(void) {
    ledger memory = {0};
    skt_set_allocator(count_bytes, &memory);
    run small = measure(bench_load_halls, &memory);
    run large = measure(bench_load_great_halls, &memory);
    skt_set_allocator(NULL, NULL);

    bench_table *table = bench_table_create("Growth", "\thalls\tten times halls\tratio");
    add_row(table, "triangles", "", 0, small.triangles, large.triangles);
    add_row(table, "polygons", "", 0, small.polygons, large.polygons);
    add_row(table, "mean route anywhere", ", m", 0, small.far_metres, large.far_metres);
    for (int i = 0; i < PHASES; i++) {
        add_row(table, PHASE_NAMES[i], ", s", 3, small.costs[i].seconds, large.costs[i].seconds);
    }
    for (int i = 0; i <= NEAR_SEARCH; i++) {
        add_row(table, i == NEAR_SEARCH ? "search" : PHASE_NAMES[i], ", peak MB", 1,
                small.costs[i].megabytes, large.costs[i].megabytes);
    }
    add_row(table, "level, bake and search", ", kept MB", 1, small.kept_megabytes,
            large.kept_megabytes);
    bench_table_print(table);
    return 0;
}
