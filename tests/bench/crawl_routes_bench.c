// Smoothed crawling routes of about 30 m, beside a plain A* over every node with no smoothing.
#include "harness.h"
#include "nav/crawl/surfaces.h"
#include "nav/mesh/heap.h"

static const float RADIUS = 0.4F;
static const float SHORTEST = 25;
static const float LONGEST = 35;
enum {
    TRIPS = 100,
    MOST_DRAWS = 20000,
    ROUNDS = 3
};

typedef struct mark {
    uint32_t stamp;
    float cost;
    bool closed;
} mark;

typedef struct trips {
    skt_crawl_view view;
    skt_crawl_search *search;
    uint32_t ends[TRIPS][2], count;
    double length, work, corners, plain_length; // means

    mark *marks;
    uint32_t stamp;
    skt_heap open;
} trips;

static skt_route route_of(trips *set, const uint32_t ends[2]) {
    const skt_crawl costs = {SKT_CRAWL_SURFACE, 1, 1, 1};
    const skt_surface_node *nodes = set->view.surfaces->nodes;
    skt_route route;
    if (skt_surface_route(set->search, &set->view, &costs, nodes[ends[0]].perch,
                          nodes[ends[1]].perch, &route) != SKT_OK) {
        bench_fail("no route to a goal that can be reached");
    }
    return route;
}

static void draw_trips(trips *set) {
    const skt_surfaces *surfaces = set->view.surfaces;
    skt_random random = skt_random_stream(1, 0);
    for (int draw = 0; draw < MOST_DRAWS && set->count < TRIPS; draw++) {
        uint32_t *ends = set->ends[set->count];
        ends[0] = (uint32_t)(skt_random_bits(&random) % surfaces->node_count);
        ends[1] = (uint32_t)(skt_random_bits(&random) % surfaces->node_count);
        const skt_surface_node *a = &surfaces->nodes[ends[0]];
        const skt_surface_node *b = &surfaces->nodes[ends[1]];
        if (surfaces->patches[a->patch].component == surfaces->patches[b->patch].component &&
            glms_vec3_distance(a->perch.centre, b->perch.centre) < LONGEST) {
            float length = route_of(set, ends).length;
            set->count += length >= SHORTEST && length <= LONGEST;
        }
    }
}

static void run_routes(void *user) {
    trips *set = user;
    float radius = set->view.space.radius;
    set->length = set->work = set->corners = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        skt_route route = route_of(set, set->ends[i]);
        for (uint32_t k = 1; k < route.count; k++) {
            vec3s from = skt_along(route.corners[k - 1].position, route.legs[k - 1].normal, radius);
            vec3s to = skt_along(route.corners[k].position, route.legs[k].normal, radius);
            set->length += (double)glms_vec3_distance(from, to) / set->count;
        }
        set->work += (double)route.work / set->count;
        set->corners += (double)route.count / set->count;
    }
}

static void relax(trips *set, uint32_t node, float cost, vec3s goal) {
    mark *known = &set->marks[node];
    if (known->stamp == set->stamp && (known->closed || known->cost <= cost)) {
        return;
    }
    *known = (mark){set->stamp, cost, false};
    float left = glms_vec3_distance(set->view.surfaces->nodes[node].perch.centre, goal);
    if (!skt_heap_push(&set->open, cost + left, node)) {
        bench_fail("out of memory");
    }
}

static float plain_length(trips *set, const uint32_t ends[2]) {
    const skt_surfaces *surfaces = set->view.surfaces;
    vec3s goal = surfaces->nodes[ends[1]].perch.centre;
    set->stamp++;
    set->open.count = 0;
    relax(set, ends[0], 0, goal);
    while (set->open.count > 0) {
        float estimate;
        uint32_t index = skt_heap_pop(&set->open, &estimate);
        if (index == ends[1]) {
            return estimate;
        }
        if (set->marks[index].closed) {
            continue;
        }
        set->marks[index].closed = true;
        const skt_surface_node *node = &surfaces->nodes[index];
        for (uint32_t i = node->first_neighbour; i < node[1].first_neighbour; i++) {
            uint32_t next = surfaces->neighbours[i];
            float step = glms_vec3_distance(node->perch.centre, surfaces->nodes[next].perch.centre);
            relax(set, next, set->marks[index].cost + step, goal);
        }
    }
    bench_fail("the plain search found no route");
}

static void run_plain(void *user) {
    trips *set = user;
    set->plain_length = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        set->plain_length += (double)plain_length(set, set->ends[i]) / set->count;
    }
}

static void measure(const char *name, skt_level *level, void *table) {
    skt_error error;
    skt_geometry *geometry;
    trips set = {.search = skt_crawl_search_create()};
    bench_require(skt_level_freeze(level, &geometry, &error), &error);
    bench_require(skt_surfaces_for(geometry, RADIUS, 0, &set.view.surfaces, &error), &error);
    set.view.space = set.view.surfaces->space;
    set.marks = skt_alloc(set.view.surfaces->node_count, sizeof *set.marks);
    if (!set.search || !set.marks) {
        bench_fail("out of memory");
    }
    draw_trips(&set);
    bench_entry entries[] = {{run_routes, &set, 0}, {run_plain, &set, 0}};
    bench_race(entries, SKT_COUNT_OF(entries), ROUNDS);
    double each = entries[0].seconds / set.count;
    bench_table_row(table, "%s\t%u\t%.3f\t%.3f\t%.2f\t%.2f\t%.0f\t%.0f", name,
                    set.view.surfaces->node_count, each * 1e3, entries[1].seconds / set.count * 1e3,
                    set.length, set.plain_length, set.corners, each * 1e9 / set.work);
    skt_free(set.marks);
    skt_free(set.open.keys);
    skt_crawl_search_destroy(set.search);
}

int main(void) {
    bench_table *table = bench_table_create(
        "Crawling routes of 25 to 35 m; lengths are those of the body's centre",
        "level\tnodes\tsmoothed ms\tplain A* ms\tsmoothed m\tplain A* m\tcorners\tns a work unit");
    bench_each_level(measure, table);
    bench_table_print(table);
    return 0;
}
