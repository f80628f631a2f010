// What links add to the floor that can be reached, and what links and prices add to a route's time.
#include "base/memory.h"
#include "harness.h"
#include "skitter/skitter.h"
#include "space/navmesh/mesh/mesh.h"
#include "space/navmesh/navmesh.h"

enum {
    TRIPS = 1000
};

typedef struct tables {
    bench_table *links, *prices;
} tables;

// A world, and the mesh from which its trips are drawn.
typedef struct scene {
    skt_world *world;
    skt_body body;
    const skt_navmesh *mesh;
} scene;

typedef struct means {
    double microseconds, metres;
} means;

static skt_error error;
#define MUST(call) bench_require(call, &error)

// Percentages of the floor.
typedef struct reach {
    double from_largest, from_best; // island
} reach;

typedef struct island {
    double area;
    skt_poly_id poly;
} island;

static island *list_islands(const skt_navmesh *mesh) {
    island *islands = skt_alloc(mesh->island_count, sizeof *islands);
    if (!islands) {
        bench_fail("out of memory");
    }
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
            skt_poly_id poly = skt_poly_id_of(tile, i);
            uint32_t number = skt_island_of(mesh, poly);
            if (number != SKT_NO_ISLAND) {
                islands[number] = (island){islands[number].area + skt_floor_area(mesh, poly), poly};
            }
        }
    }
    return islands;
}

static reach reach_of(const skt_navmesh *mesh) {
    island *islands = list_islands(mesh);
    reach found = {0};
    double largest = 0;
    for (uint32_t from = 0; from < mesh->island_count; from++) {
        double percent = 0;
        for (uint32_t to = 0; to < mesh->island_count; to++) {
            if (skt_nav_reachable(mesh, islands[from].poly, islands[to].poly)) {
                percent += 100 * islands[to].area / mesh->area;
            }
        }
        found.from_best = fmax(found.from_best, percent);
        if (islands[from].area > largest) {
            largest = islands[from].area;
            found.from_largest = percent;
        }
    }
    skt_free(islands);
    return found;
}

static scene open_scene(skt_level *level, bool leaps) {
    scene opened = {.body = skt_body_defaults(1)};
    skt_body *body = &opened.body;
    if (leaps) {
        body->jump = (skt_jump){1.2F, 3, 6};
        body->drop = 4;
    }
    skt_world_def def = skt_world_defaults();
    def.level = level;
    MUST(skt_world_create(&def, &opened.world, &error));
    MUST(skt_world_prepare(opened.world, body, NULL, NULL, &error));

    skt_geometry *geometry;
    skt_nav_size size = {
        .radius = body->radius,
        .height = body->height,
        .climb = body->climb,
        .slope = body->slope,
        .leaps = {body->jump.height, body->jump.distance, body->jump.sprint_distance, body->drop},
    };
    MUST(skt_level_freeze(level, &geometry, &error));
    MUST(skt_navmesh_for(geometry, size, NULL, &opened.mesh, &error));
    return opened;
}

// Both ends are drawn evenly from all of the floor, until the first leads to the second.
static void draw_trip(const skt_navmesh *mesh, skt_random *random, skt_vec3 ends[2]) {
    skt_place from;
    skt_place to;
    do {
        if (skt_nav_random(mesh, random, &from) != SKT_OK ||
            skt_nav_random(mesh, random, &to) != SKT_OK) {
            bench_fail("the level has no floor");
        }
    } while (!skt_nav_reachable(mesh, from.poly, to.poly));
    ends[0] = skt_point_out(&mesh->geometry->frame, from.position);
    ends[1] = skt_point_out(&mesh->geometry->frame, to.position);
}

static skt_path find_path(const scene *place, const skt_vec3 ends[2]) {
    skt_path path;
    MUST(skt_world_find_path(place->world, ends[0], ends[1], &place->body, NULL, &path, &error));
    return path;
}

// Makes each trip once, and closes the scene.
static means time_trips(scene place) {
    static skt_vec3 trips[TRIPS][2];
    skt_random random = skt_random_stream(1, 0);
    for (int i = 0; i < TRIPS; i++) {
        draw_trip(place.mesh, &random, trips[i]);
    }
    double metres = 0;
    double start = bench_seconds();
    for (int i = 0; i < TRIPS; i++) {
        metres += find_path(&place, trips[i]).length;
    }
    means found = {1e6 * (bench_seconds() - start) / TRIPS, metres / TRIPS};
    skt_world_destroy(place.world);
    return found;
}

static void compare_links(bench_table *table, const char *name, skt_level *level) {
    scene walker = open_scene(level, false);
    scene leaper = open_scene(level, true);
    uint32_t links = skt_navmesh_counts(leaper.mesh).links;
    reach walked = reach_of(walker.mesh);
    reach leapt = reach_of(leaper.mesh);
    means walks = time_trips(walker);
    means leaps = time_trips(leaper);
    bench_table_row(table, "%s\t%u\t%.1f%%\t%.1f%%\t%.1f%%\t%.1f\t%.1f\t%.1f\t%.1f", name, links,
                    walked.from_largest, leapt.from_largest, leapt.from_best, walks.microseconds,
                    leaps.microseconds, walks.metres, leaps.metres);
}

static double time_with_area(skt_level *level, skt_vec3 middle, float cost) {
    scene place = open_scene(level, false);
    skt_area_def def = skt_area_defaults();
    def.min = (skt_vec3){middle.x - 5, middle.y - 5, middle.z - 5};
    def.max = (skt_vec3){middle.x + 5, middle.y + 5, middle.z + 5};
    def.cost = cost;
    skt_fixture area;
    MUST(skt_area_add(place.world, &def, &area, &error));
    return time_trips(place).microseconds;
}

static double time_with_link(skt_level *level, skt_vec3 from, skt_vec3 to) {
    scene place = open_scene(level, false);
    skt_link_def def = skt_link_defaults();
    def.from = from;
    def.to = to;
    def.both_ways = true;
    skt_fixture link;
    MUST(skt_link_add(place.world, &def, &link, &error));
    return time_trips(place).microseconds;
}

// Each edit lies in the middle of a route, so that it is in the way of others.
static void compare_prices(bench_table *table, const char *name, skt_level *level) {
    scene plain = open_scene(level, false);
    skt_random random = skt_random_stream(1, 0);
    skt_vec3 ends[2];
    draw_trip(plain.mesh, &random, ends);
    skt_path path = find_path(&plain, ends);
    skt_vec3 middle = path.waypoints[(path.count - 1) / 2].position;
    bench_table_row(table, "%s\t%.1f\t%.1f\t%.1f\t%.1f", name, time_trips(plain).microseconds,
                    time_with_area(level, middle, 5), time_with_area(level, middle, 0.2F),
                    time_with_link(level, middle, ends[1]));
}

static void measure(const char *name, skt_level *level, void *user) {
    const tables *out = user;
    compare_links(out->links, name, level);
    compare_prices(out->prices, name, level);
}

int main(void) {
    tables out = {
        bench_table_create(
            "Floor reached from the largest island, and routes, walking and with links",
            "level\tlinks\twalking\twith links\tfrom the best island\twalking us\t"
            "with links us\twalking m\twith links m"),
        bench_table_create("A walker's route in us, with one 10 m area or one link by hand",
                           "level\tnothing\tcost 5\tcost 0.2\tlink")};
    bench_each_level(measure, &out);
    bench_table_print(out.links);
    bench_table_print(out.prices);
    return 0;
}
