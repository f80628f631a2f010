// Baking a surface graph, beside baking the floor for a body of the same radius.
#include "harness.h"
#include "space/surface/graph.h"

static const skt_nav_size HUMAN = {0.4F, 1.8F, 0.4F, 45};

enum {
    ROUNDS = 2
};

typedef struct job {
    const skt_geometry *level;
    uint32_t nodes, links, patches;
    size_t bytes;
} job;

// Each round gets the level without its bakes.
static skt_geometry unbaked(const job *work) {
    skt_geometry geometry = *work->level;
    geometry.bakes = NULL;
    return geometry;
}

static void bake_floor(void *user) {
    skt_geometry geometry = unbaked(user);
    const skt_navmesh *mesh;
    skt_error error;
    bench_require(skt_navmesh_for(&geometry, HUMAN, NULL, &mesh, &error), &error);
    geometry.destroy_bakes(geometry.bakes);
}

static void bake_graph(void *user) {
    job *work = user;
    skt_geometry geometry = unbaked(work);
    const skt_surfaces *graph;
    skt_error error;
    bench_require(skt_surfaces_for(&geometry, HUMAN.radius, 0, &graph, &error), &error);
    work->nodes = graph->node_count;
    work->links = graph->nodes[graph->node_count].first_neighbour;
    work->patches = graph->patch_count;
    size_t indices =
        (size_t)work->links + work->nodes + graph->patches[work->patches].first_neighbour;
    work->bytes = sizeof *graph + (work->nodes + 1) * sizeof *graph->nodes +
                  (work->patches + 1) * sizeof *graph->patches + indices * sizeof(uint32_t);
    geometry.destroy_bakes(geometry.bakes);
}

static void measure(const char *name, skt_level *level, void *user) {
    skt_geometry *geometry;
    skt_error error;
    bench_require(skt_level_freeze(level, &geometry, &error), &error);
    job work = {.level = geometry};
    bench_entry entries[] = {{bake_floor, &work, 0}, {bake_graph, &work, 0}};
    bench_race(entries, 2, ROUNDS);
    bench_table_row(user, "%s\t%.0f\t%.0f\t%.1f\t%u\t%u\t%.1f\t%.0f", name,
                    1e3 * entries[0].seconds, 1e3 * entries[1].seconds,
                    entries[1].seconds / entries[0].seconds, work.nodes, work.patches,
                    (double)work.links / work.nodes, (double)work.bytes / work.nodes);
}

int main(void) {
    bench_table *table = bench_table_create(
        "Surface graphs, for a radius of 0.4 m",
        "level\tfloor, ms\tgraph, ms\ttimes the floor\tnodes\tpatches\tlinks a node\tbytes a node");
    bench_each_level(measure, table);
    bench_table_print(table);
    return 0;
}
