// Loading a stored bake, beside making it afresh.
#include "harness.h"
#include "space/navmesh/navmesh.h"

static const skt_nav_size ATHLETE = {0.4F, 1.8F, 0.5F, 50, 1, {1.2F, 3, 6, 4}};

enum {
    ROUNDS = 2
};

typedef struct job {
    const skt_geometry *level;
    skt_bytes bytes;
} job;

// Each round gets the level without its bakes.
static skt_geometry unbaked(const job *work) {
    skt_geometry geometry = *work->level;
    geometry.bakes = NULL;
    return geometry;
}

static void bake(void *user) {
    job *work = user;
    skt_geometry geometry = unbaked(work);
    const skt_navmesh *mesh;
    skt_error error;
    bench_require(skt_navmesh_for(&geometry, ATHLETE, NULL, &mesh, &error), &error);
    if (work->bytes.size == 0) {
        bench_require(skt_bakes_store(&geometry, &work->bytes, &error), &error);
    }
    geometry.destroy_bakes(geometry.bakes);
}

static void load(void *user) {
    const job *work = user;
    skt_geometry geometry = unbaked(work);
    skt_error error;
    bench_require(skt_bakes_load(&geometry, work->bytes.data, work->bytes.size, &error), &error);
    geometry.destroy_bakes(geometry.bakes);
}

static void measure(const char *name, skt_level *level, void *user) {
    skt_geometry *geometry;
    skt_error error;
    bench_require(skt_level_freeze(level, &geometry, &error), &error);
    job work = {.level = geometry};
    bench_entry entries[] = {{bake, &work, 0}, {load, &work, 0}};
    bench_race(entries, 2, ROUNDS);
    bench_table_row(user, "%s\t%.0f\t%.1f\t%.0f\t%.0f", name, 1e3 * entries[0].seconds,
                    1e3 * entries[1].seconds, entries[0].seconds / entries[1].seconds,
                    (double)work.bytes.size / 1e3);
    skt_bytes_free(&work.bytes);
}

int main(void) {
    bench_table *table = bench_table_create("Stored bakes, for a body that crouches and leaps",
                                            "level\tbake, ms\tload, ms\ttimes faster\tkB");
    bench_each_level(measure, table);
    bench_table_print(table);
    return 0;
}
