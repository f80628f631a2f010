// skt_world_find_path for a crawler, over about 30 m, beside a plain A* over every node with no
// smoothing.
#include "base/heap.h"
#include "harness.h"
#include "skitter/skitter.h"
#include "space/surface/graph.h"

static const float SHORTEST = 25;
static const float LONGEST = 35;
enum {
    TRIPS = 300,
    MOST_DRAWS = 60000,
};

typedef struct mark {
    uint32_t stamp;
    float cost;
    bool closed;
} mark;

typedef struct trips {
    skt_world *world;
    skt_body body;
    const skt_frame *frame;
    const skt_surfaces *surfaces;
    uint32_t ends[TRIPS][2], count;
    double length, corners, plain_length; // means

    mark *marks;
    uint32_t stamp;
    skt_heap open;
} trips;

static void relax(trips *set, uint32_t node, float cost, vec3s goal) {
    mark *known = &set->marks[node];
    if (known->stamp == set->stamp && (known->closed || known->cost <= cost)) {
        return;
    }
    *known = (mark){set->stamp, cost, false};
    float left = glms_vec3_distance(set->surfaces->nodes[node].contact.centre, goal);
    if (!skt_heap_push(&set->open, cost + left, node)) {
        bench_fail("out of memory");
    }
}

static float plain_length(trips *set, const uint32_t ends[2]) {
    const skt_surfaces *surfaces = set->surfaces;
    vec3s goal = surfaces->nodes[ends[1]].contact.centre;
    set->stamp++;
    set->open.count = 0;
    relax(set, ends[0], 0, goal);
    while (set->open.count > 0) {
        float estimate = skt_heap_least(&set->open);
        uint32_t index = skt_heap_pop(&set->open);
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
            float step =
                glms_vec3_distance(node->contact.centre, surfaces->nodes[next].contact.centre);
            relax(set, next, set->marks[index].cost + step, goal);
        }
    }
    bench_fail("the plain search found no route");
}

// The plain search picks the trips, so that skitter has seen none of them.
static void draw_trips(trips *set) {
    const skt_surfaces *surfaces = set->surfaces;
    skt_random random = skt_random_stream(1, 0);
    for (int draw = 0; draw < MOST_DRAWS && set->count < TRIPS; draw++) {
        uint32_t *ends = set->ends[set->count];
        ends[0] = (uint32_t)(skt_random_bits(&random) % surfaces->node_count);
        ends[1] = (uint32_t)(skt_random_bits(&random) % surfaces->node_count);
        const skt_surface_node *a = &surfaces->nodes[ends[0]];
        const skt_surface_node *b = &surfaces->nodes[ends[1]];
        if (surfaces->patches[a->patch].component == surfaces->patches[b->patch].component &&
            glms_vec3_distance(a->contact.centre, b->contact.centre) < LONGEST) {
            float length = plain_length(set, ends);
            set->count += length >= SHORTEST && length <= LONGEST;
        }
    }
}

static skt_vec3 foot_of(const trips *set, uint32_t node) {
    const skt_surface_contact *contact = &set->surfaces->nodes[node].contact;
    return skt_point_out(set->frame,
                         skt_along(contact->centre, contact->normal, -set->body.radius));
}

static vec3s centre_at(const trips *set, const skt_waypoint *waypoint) {
    vec3s normal = skt_xyz(waypoint->normal.x, waypoint->normal.y, waypoint->normal.z);
    return skt_along(skt_point_in(set->frame, waypoint->position), normal, set->body.radius);
}

static void run_routes(void *user) {
    trips *set = user;
    for (uint32_t i = 0; i < set->count; i++) {
        skt_error error;
        skt_path path;
        bench_require(skt_world_find_path(set->world, foot_of(set, set->ends[i][0]),
                                          foot_of(set, set->ends[i][1]), &set->body, NULL, &path,
                                          &error),
                      &error);
        for (uint32_t k = 1; k < path.count; k++) {
            vec3s from = centre_at(set, &path.waypoints[k - 1]);
            vec3s to = centre_at(set, &path.waypoints[k]);
            set->length += (double)glms_vec3_distance(from, to) / set->count;
        }
        set->corners += (double)path.count / set->count;
    }
}

static void run_plain(void *user) {
    trips *set = user;
    for (uint32_t i = 0; i < set->count; i++) {
        set->plain_length += (double)plain_length(set, set->ends[i]) / set->count;
    }
}

static void measure(const char *name, skt_level *level, void *table) {
    skt_error error;
    skt_geometry *geometry;
    trips set = {.body = skt_body_defaults(1)};
    set.body.crawl.able = true;
    skt_world_def def = skt_world_defaults();
    def.level = level;
    bench_require(skt_world_create(&def, &set.world, &error), &error);
    bench_require(skt_world_prepare(set.world, &set.body, NULL, NULL, &error), &error);
    bench_require(skt_level_freeze(level, &geometry, &error), &error);
    bench_require(skt_surfaces_for(geometry, set.body.radius, 0, &set.surfaces, &error), &error);
    set.frame = &geometry->frame;
    set.marks = skt_alloc(set.surfaces->node_count, sizeof *set.marks);
    if (!set.marks) {
        bench_fail("out of memory");
    }
    draw_trips(&set);
    bench_entry entries[] = {{run_routes, &set, 0}, {run_plain, &set, 0}};
    bench_race(entries, SKT_COUNT_OF(entries), 1);
    bench_table_row(table, "%s\t%u\t%.3f\t%.3f\t%.2f\t%.2f\t%.0f", name, set.surfaces->node_count,
                    entries[0].seconds / set.count * 1e3, entries[1].seconds / set.count * 1e3,
                    set.length, set.plain_length, set.corners);
    skt_free(set.marks);
    skt_free(set.open.keys);
    skt_world_destroy(set.world);
}

int main(void) {
    bench_table *table = bench_table_create(
        "Crawling routes of 25 to 35 m; lengths are those of the body's centre",
        "level\tnodes\tsmoothed ms\tplain A* ms\tsmoothed m\tplain A* m\tcorners");
    bench_each_level(measure, table);
    bench_table_print(table);
    return 0;
}
