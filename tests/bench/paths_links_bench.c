// What links add to the floor that can be reached, and what links and prices add to a route's time.
#include "base/memory.h"
#include "harness.h"
#include "nav/bake/bake.h"

static const skt_nav_size WALKER = {0.4F, 1.8F, 0.4F, 45};
static const skt_nav_size LEAPER = {0.4F, 1.8F, 0.4F, 45, 0, {1.2F, 3, 6, 4}};
enum {
    TRIPS = 300,
    ROUNDS = 3
};

typedef struct tables {
    bench_table *links, *prices;
} tables;

typedef struct trips {
    const skt_navmesh *mesh;
    skt_search *search;
    skt_place ends[TRIPS][2];
    double length, work; // means
} trips;

// Percentages of the floor.
typedef struct reach {
    double from_largest, from_best; // island
} reach;

static double *island_areas(const skt_navmesh *mesh) {
    double *areas = skt_alloc(mesh->island_count, sizeof *areas);
    if (!areas) {
        bench_fail("out of memory");
    }
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
            const skt_poly *poly = &mesh->tiles[tile].polys[i];
            if (poly->island != SKT_NO_ISLAND) {
                areas[poly->island] += poly->area;
            }
        }
    }
    return areas;
}

static reach reach_of(const skt_navmesh *mesh) {
    double *areas = island_areas(mesh);
    reach found = {0};
    double largest = 0;
    for (uint32_t from = 0; from < mesh->island_count; from++) {
        double percent = 0;
        for (uint32_t to = 0; to < mesh->island_count; to++) {
            if (skt_nav_reachable(mesh, mesh->islands[from].first_poly,
                                  mesh->islands[to].first_poly)) {
                percent += 100 * areas[to] / mesh->area;
            }
        }
        found.from_best = fmax(found.from_best, percent);
        if (areas[from] > largest) {
            largest = areas[from];
            found.from_largest = percent;
        }
    }
    skt_free(areas);
    return found;
}

// Both ends are drawn evenly from all of the floor, until the first leads to the second.
static void draw_trips(trips *set, const skt_navmesh *mesh, skt_search *search) {
    skt_random random = skt_random_stream(1, 0);
    *set = (trips){.mesh = mesh, .search = search};
    for (int i = 0; i < TRIPS;) {
        skt_place *ends = set->ends[i];
        if (skt_nav_random(mesh, &random, &ends[0]) != SKT_OK ||
            skt_nav_random(mesh, &random, &ends[1]) != SKT_OK) {
            bench_fail("the level has no floor");
        }
        i += skt_nav_reachable(mesh, ends[0].poly, ends[1].poly);
    }
}

static void run_trips(void *user) {
    trips *set = user;
    set->length = 0;
    set->work = 0;
    for (int i = 0; i < TRIPS; i++) {
        skt_route route;
        if (skt_nav_route(set->search, set->mesh, set->ends[i][0], set->ends[i][1], &route) !=
            SKT_OK) {
            bench_fail("no route to a goal that can be reached");
        }
        set->length += route.length / TRIPS;
        set->work += (double)route.work / TRIPS;
    }
}

static void find_clusters(void *mesh) {
    if (!skt_find_clusters(mesh)) {
        bench_fail("out of memory");
    }
}

static void compare_links(bench_table *table, const char *name, trips *walks,
                          const skt_navmesh *linked) {
    trips leaps;
    skt_error error;
    skt_navmesh *copy;
    draw_trips(&leaps, linked, walks->search);
    bench_require(skt_navmesh_copy(linked, &copy, &error), &error);
    bench_entry entries[] = {
        {run_trips, walks, 0}, {run_trips, &leaps, 0}, {find_clusters, copy, 0}};
    reach reached = reach_of(linked);
    bench_race(entries, SKT_COUNT_OF(entries), ROUNDS);
    bench_table_row(
        table, "%s\t%u\t%.1f%%\t%.1f%%\t%.1f%%\t%.1f\t%.1f\t%.1f\t%.1f\t%.0f\t%.0f\t%.2f", name,
        skt_navmesh_counts(linked).links, reach_of(walks->mesh).from_largest, reached.from_largest,
        reached.from_best, entries[0].seconds / TRIPS * 1e6, entries[1].seconds / TRIPS * 1e6,
        walks->length, leaps.length, walks->work, leaps.work, entries[2].seconds * 1e3);
    skt_navmesh_destroy(copy);
}

// Microseconds for a route.
static double time_with(const trips *walks, skt_nav_edits edits) {
    trips edited;
    skt_error error;
    skt_navmesh *mesh;
    bench_require(skt_navmesh_copy(walks->mesh, &mesh, &error), &error);
    bench_require(skt_navmesh_stage(mesh, &edits, &error), &error);
    bench_require(skt_navmesh_commit(mesh, &error), &error);
    draw_trips(&edited, mesh, walks->search);
    bench_entry entry = {run_trips, &edited, 0};
    bench_race(&entry, 1, ROUNDS);
    skt_navmesh_destroy(mesh);
    return entry.seconds / TRIPS * 1e6;
}

// Each edit lies in the middle of a route, so that it is in the way of others.
static void compare_prices(bench_table *table, const char *name, const trips *walks) {
    skt_route route;
    if (skt_nav_route(walks->search, walks->mesh, walks->ends[0][0], walks->ends[0][1], &route) !=
        SKT_OK) {
        bench_fail("out of memory");
    }
    vec3s middle = route.corners[route.count / 2].position;
    skt_box box = {glms_vec3_subs(middle, 5), glms_vec3_adds(middle, 5)};
    skt_nav_area dear = {box, 5, SKT_ALL_MOVES};
    skt_nav_area cheap = {box, 0.2F, SKT_ALL_MOVES};
    skt_nav_link link = {middle, route.corners[route.count - 1].position, SKT_MOVE_WALK, true};
    bench_table_row(table, "%s\t%.1f\t%.1f\t%.1f\t%.1f", name, time_with(walks, (skt_nav_edits){0}),
                    time_with(walks, (skt_nav_edits){.areas = &dear, .area_count = 1}),
                    time_with(walks, (skt_nav_edits){.areas = &cheap, .area_count = 1}),
                    time_with(walks, (skt_nav_edits){.links = &link, .link_count = 1}));
}

static void measure(const char *name, skt_level *level, void *user) {
    const tables *out = user;
    skt_error error;
    skt_geometry *geometry;
    const skt_navmesh *plain;
    const skt_navmesh *linked;
    bench_require(skt_level_freeze(level, &geometry, &error), &error);
    bench_require(skt_navmesh_for(geometry, WALKER, NULL, &plain, &error), &error);
    bench_require(skt_navmesh_for(geometry, LEAPER, NULL, &linked, &error), &error);
    skt_search *search = skt_search_create();
    if (!search) {
        bench_fail("out of memory");
    }
    trips walks;
    draw_trips(&walks, plain, search);
    compare_links(out->links, name, &walks, linked);
    compare_prices(out->prices, name, &walks);
    skt_search_destroy(search);
}

int main(void) {
    tables out = {
        bench_table_create(
            "Floor reached from the largest island, and routes, walking and with links",
            "level\tlinks\twalking\twith links\tfrom the best island\twalking us\twith links "
            "us\twalking m\twith links "
            "m\twalking work\twith links work\tclusters ms"),
        bench_table_create("A walker's route in us, with one 10 m area or one link by hand",
                           "level\tnothing\tcost 5\tcost 0.2\tlink")};
    bench_each_level(measure, &out);
    bench_table_print(out.links);
    bench_table_print(out.prices);
    return 0;
}
