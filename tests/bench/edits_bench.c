// Closing a door on halls, beside baking the whole level.
#include <string.h>

#include "harness.h"
#include "space/navmesh/bake/bake.h"

enum {
    DOORS = 20,
    ROUNDS = 3,
};

static const skt_nav_size WALKER = {.radius = 0.4F, .height = 1.8F, .climb = 0.4F, .slope = 45};
static const skt_nav_leaps LEAPS = {1.2F, 3, 6, 4};
static const float ROOM = 10;
static const float DOORWAY = 2.5F;

typedef struct timing {
    double whole, commit, longest_unit;
    uint32_t units;
} timing;

// The doorway in the wall that runs along x from a room's corner, if it has one.
static bool find_door(const skt_geometry *geometry, float x, float z, skt_box *door) {
    skt_bvh_hit contact;
    for (int metres = 2; metres < 9; metres += 2) {
        vec3s point = skt_point_in(&geometry->frame, (skt_vec3){x + (float)metres, 1, z});
        if (!skt_bvh_ray(geometry->bvh, point, SKT_UP, ROOM, SKT_ALL_LAYERS, &contact) &&
            skt_bvh_ray(geometry->bvh, point, skt_xyz(-1, 0, 0), ROOM, SKT_ALL_LAYERS, &contact)) {
            *door = (skt_box){glms_vec3_add(contact.position, skt_xyz(0, -1, -0.25F)),
                              glms_vec3_add(contact.position, skt_xyz(DOORWAY, 3, 0.25F))};
            return true;
        }
    }
    return false;
}

static timing time_edits(skt_navmesh *mesh, skt_nav_edits edits) {
    skt_error error;
    double start = bench_seconds();
    bench_require(skt_navmesh_stage(mesh, &edits, &error), &error);
    timing taken = {.units = skt_navmesh_tiles_to_bake(mesh)};
    double last = bench_seconds();
    while (skt_navmesh_tiles_to_bake(mesh) > 0) {
        bench_require(skt_navmesh_bake_staged(mesh, 1, &error), &error);
        double now = bench_seconds();
        taken.longest_unit = fmax(taken.longest_unit, now - last);
        last = now;
    }
    bench_require(skt_navmesh_commit(mesh, &error), &error);
    taken.commit = bench_seconds() - last;
    taken.whole = bench_seconds() - start;
    return taken;
}

static timing time_door(skt_navmesh *mesh, skt_box door) {
    timing best = {.whole = INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        timing taken =
            time_edits(mesh, (skt_nav_edits){.obstacles = &(skt_obb){door}, .obstacle_count = 1});
        best = taken.whole < best.whole ? taken : best;
        time_edits(mesh, (skt_nav_edits){0});
    }
    return best;
}

static void bake_whole(void *user) {
    const skt_navmesh *plan = user;
    skt_navmesh *mesh = NULL;
    skt_error error;
    bench_require(skt_navmesh_bake(plan->geometry, plan->size, NULL, &mesh, &error), &error);
    skt_navmesh_destroy(mesh);
}

static void copy_whole(void *user) {
    skt_navmesh *mesh = NULL;
    skt_error error;
    bench_require(skt_navmesh_copy(user, &mesh, &error), &error);
    skt_navmesh_destroy(mesh);
}

static void measure_body(skt_geometry *geometry, const char *name, skt_nav_size size,
                         bench_table *table) {
    skt_error error;
    const skt_navmesh *original = NULL;
    skt_navmesh *mesh = NULL;
    bench_require(skt_navmesh_for(geometry, size, NULL, &original, &error), &error);
    bench_require(skt_navmesh_copy(original, &mesh, &error), &error);
    bench_entry entries[] = {{bake_whole, mesh, 0}, {copy_whole, mesh, 0}};
    bench_race(entries, 2, 2);

    timing sum = {0};
    double worst = 0;
    int count = 0;
    for (int room = 2; count < DOORS && room < 2 * DOORS - 1; room++) {
        skt_box door;
        if (find_door(geometry, (float)room * ROOM, (float)(room * 7 % 37 + 1) * ROOM, &door)) {
            timing taken = time_door(mesh, door);
            sum = (timing){sum.whole + taken.whole, sum.commit + taken.commit,
                           sum.longest_unit + taken.longest_unit, sum.units + taken.units};
            worst = fmax(worst, taken.whole);
            count++;
        }
    }
    if (count == 0) {
        bench_fail("no doorway found");
    }
    double bake = entries[0].seconds;
    bench_table_row(table, "%s\t%.0f\t%.1f\t%.1f\t%.2f\t%.2f\t%.1f\t%.1f\t%.1f", name, bake * 1e3,
                    entries[1].seconds * 1e3, sum.whole / count * 1e3,
                    sum.whole / count / bake * 100, worst / bake * 100, (double)sum.units / count,
                    sum.longest_unit / count * 1e3, sum.commit / count * 1e3);
    skt_navmesh_destroy(mesh);
}

static void measure(const char *name, skt_level *level, void *table) {
    if (strcmp(name, "halls") != 0) {
        return;
    }
    skt_error error;
    skt_geometry *geometry = NULL;
    bench_require(skt_level_freeze(level, &geometry, &error), &error);
    skt_nav_size leaper = WALKER;
    leaper.leaps = LEAPS;
    measure_body(geometry, "walks", WALKER, table);
    measure_body(geometry, "leaps", leaper, table);
}

int main(void) {
    bench_table *table = bench_table_create("Closing a door on halls, beside the whole bake",
                                            "body\tbake ms\tcopy ms\tdoor ms\t% of bake\tworst "
                                            "door %\tunits\tlongest unit ms\tcommit ms");
    bench_each_level(measure, table);
    bench_table_print(table);
    return 0;
}
