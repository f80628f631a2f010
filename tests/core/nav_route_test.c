#include "nav_scene.h"

static void open_ground_is_crossed_in_a_straight_line(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 70, 70);
    bake(&s, HUMAN);
    for (int i = 0; i < 500; i++) {
        skt_place from = anywhere(&s);
        assert_int_equal(route_between(&s, from, anywhere(&s)).count, 2);
    }
    skt_place here = anywhere(&s);
    assert_true(route_between(&s, here, here).length == 0);
    close_scene(&s);
}

// From `reach` before the middle of a box's side to as far behind it: a tangent, an arc round the
// corner and half of the box's depth, twice.
static double length_round_box(double reach, double half_width, double depth) {
    double to_corner = hypot(reach, half_width);
    double arc = atan2(half_width, reach) + asin(HUMAN.radius / to_corner);
    double tangent = sqrt(to_corner * to_corner - HUMAN.radius * HUMAN.radius);
    return 2 * (tangent + arc * HUMAN.radius) + depth;
}

static void a_route_round_a_box_takes_the_nearer_side(void **state) {
    (void)state;
    for (int i = 0; i < 12; i++) {
        scene s = open_scene();
        float x = 20 + 1.07F * (float)i;
        float z = 18 + 1.9F * (float)(i * 5 % 7);
        add_floor(&s, 0, 0, 55, 45);
        add_box(&s, x, 0, z, x + 2, 2, z + 4);
        bake(&s, HUMAN);
        const float reaches[] = {2, 5, 19};
        for (size_t k = 0; k < 2 * SKT_COUNT_OF(reaches); k++) {
            float reach = reaches[k / 2];
            float line = z + (k % 2 ? 1.5F : 2.5F);
            skt_route route = route_between(&s, place_at(&s, x - reach, 0, line),
                                            place_at(&s, x + 2 + reach, 0, line));
            assert_between(route.length / length_round_box(reach, 1.5, 2), 0.98, 1.03);
        }
        close_scene(&s);
    }
}

enum {
    MOST_WAYPOINTS = 1500
};

typedef struct waypoints {
    skt_place places[MOST_WAYPOINTS];
    float distances[MOST_WAYPOINTS];
    bool done[MOST_WAYPOINTS];
    uint32_t count;
} waypoints;

static void list_wall_corners(const skt_navmesh *mesh, skt_poly_id from, waypoints *list) {
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
            skt_poly_id poly = skt_poly_id_of(tile, i);
            skt_ring ring = skt_ring_of(mesh, poly);
            for (uint32_t k = 0; k < ring.count && skt_nav_reachable(mesh, from, poly); k++) {
                if (ring.edges[k].neighbour == SKT_NO_POLY) {
                    assert_true(list->count < MOST_WAYPOINTS);
                    list->places[list->count++] = (skt_place){ring.edges[k].start, poly};
                }
            }
        }
    }
}

// Dijkstra over every pair of waypoints that see each other, from the first.
static void find_true_distances(const skt_navmesh *mesh, waypoints *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        list->distances[i] = i == 0 ? 0 : INFINITY;
    }
    for (uint32_t at = 0, next; at < list->count; at = next) {
        list->done[at] = true;
        next = list->count;
        for (uint32_t i = 0; i < list->count; i++) {
            float through = list->distances[at] +
                            skt_flat_distance(list->places[at].position, list->places[i].position);
            if (through < list->distances[i] &&
                skt_nav_straight(mesh, list->places[at], list->places[i])) {
                list->distances[i] = through;
            }
            if (!list->done[i] &&
                (next == list->count || list->distances[i] < list->distances[next])) {
                next = i;
            }
        }
    }
}

static void routes_are_close_to_the_true_shortest(void **state) {
    (void)state;
    enum {
        STARTS = 6,
        GOALS = 100
    };
    scene s = open_scene();
    scatter_boxes(&s, 70, 90);
    bake(&s, HUMAN);
    double total = 0;
    for (int i = 0; i < STARTS; i++) {
        waypoints list = {.places = {anywhere(&s)}, .count = 1};
        while (list.count <= GOALS) {
            list.places[list.count++] = somewhere_near(&s, list.places[0], INFINITY);
        }
        list_wall_corners(s.mesh, list.places[0].poly, &list);
        find_true_distances(s.mesh, &list);
        for (int k = 1; k <= GOALS; k++) {
            float length = route_between(&s, list.places[0], list.places[k]).length;
            assert_between(length / list.distances[k], 0.999, length < 40 ? 1.03 : 1.08);
            total += length / list.distances[k];
        }
    }
    assert_between(total / (STARTS * GOALS), 0.999, 1.005);
    close_scene(&s);
}

enum {
    MAZE = 30,
    SOLID = -1,
    UNSEEN = -2
};

static void flood_maze(int cells[MAZE][MAZE], int x, int z, int label) {
    if (x >= 0 && z >= 0 && x < MAZE && z < MAZE && cells[x][z] == UNSEEN) {
        cells[x][z] = label;
        flood_maze(cells, x + 1, z, label);
        flood_maze(cells, x - 1, z, label);
        flood_maze(cells, x, z + 1, label);
        flood_maze(cells, x, z - 1, label);
    }
}

static void reachability_agrees_with_a_flood_fill(void **state) {
    (void)state;
    scene s = open_scene();
    int cells[MAZE][MAZE];
    add_floor(&s, -1, -1, MAZE + 1, MAZE + 1);
    for (int x = -1; x <= MAZE; x++) {
        for (int z = -1; z <= MAZE; z++) {
            bool rim = x < 0 || z < 0 || x == MAZE || z == MAZE;
            bool solid = rim || skt_random_unit(&s.random) < 0.38;
            if (solid) {
                add_box(&s, (float)x, 0, (float)z, (float)x + 1, 1, (float)z + 1);
            }
            if (!rim) {
                cells[x][z] = solid ? SOLID : UNSEEN;
            }
        }
    }
    for (int i = 0; i < MAZE * MAZE; i++) {
        flood_maze(cells, i / MAZE, i % MAZE, i);
    }
    bake(&s, (skt_nav_size){0.3F, 1.8F, 0.4F, 45});

    int outcomes[2] = {0};
    for (int i = 0; i < 5000; i++) {
        skt_place ends[2];
        int labels[2];
        for (int k = 0; k < 2; k++) {
            do {
                ends[k] = anywhere(&s);
            } while (ends[k].position.y != 0);
            labels[k] = cells[(int)ends[k].position.x][(int)ends[k].position.z];
            assert_int_not_equal(labels[k], SOLID);
        }
        skt_route route;
        bool joined = labels[0] == labels[1];
        assert_int_equal(skt_nav_route(s.search, s.mesh, ends[0], ends[1], &route),
                         joined ? SKT_OK : SKT_UNREACHABLE);
        assert_true(joined || route.work == 1);
        outcomes[joined]++;
    }
    assert_true(outcomes[false] > 500 && outcomes[true] > 500);
    check_random_routes(&s, 200);
    close_scene(&s);
}

static void a_route_through_hundreds_of_polygons_is_whole(void **state) {
    (void)state;
    enum {
        FENCES = 300
    };
    scene s = open_scene();
    add_floor(&s, 0, 0, 2 * FENCES + 2, 8);
    for (int i = 1; i <= FENCES; i++) {
        float x = 2 * (float)i;
        add_fence(&s, skt_xyz(x, 0, i % 2 ? 0 : 8), skt_xyz(x, 0, i % 2 ? 6 : 2));
    }
    bake(&s, HUMAN);
    skt_route route = route_between(&s, place_at(&s, 1, 0, 4), place_at(&s, 2 * FENCES + 1, 0, 4));
    assert_true(route.count > FENCES);
    // Between two fences' ends: a crossing tangent of their circles, and an arc on each.
    double apart = hypot(2, 4);
    double arc = atan2(4, 2) + asin(2 * HUMAN.radius / apart);
    double leg = sqrt(apart * apart - 4 * HUMAN.radius * HUMAN.radius) + 2 * arc * HUMAN.radius;
    assert_between(route.length / (leg * FENCES), 0.97, 1.04);
    for (uint32_t i = 1; i < route.count; i++) {
        check_leg(&s, route.corners[i - 1], route.corners[i]);
    }
    close_scene(&s);
}

static void routes_work_10_km_from_the_origin(void **state) {
    (void)state;
    const float far = 10000;
    scene s = open_scene();
    add_floor(&s, far, far, far + 30, far + 30);
    add_box(&s, far + 14, 0, far + 13, far + 16, 1, far + 17);
    bake(&s, HUMAN);
    skt_route route =
        route_between(&s, place_at(&s, far + 9, 0, far + 15), place_at(&s, far + 21, 0, far + 15));
    assert_between(route.length / length_round_box(5, 2, 2), 0.98, 1.03);
    check_random_routes(&s, 100);
    check_random_walks(&s, 100);
    close_scene(&s);
}

// Open stairs rise along x from 4 to 16, over the floor, and end at a landing.
static void add_stairs(scene *s, float z) {
    for (int i = 0; i < 24; i++) {
        float x = 4 + 0.5F * (float)i;
        float top = 0.2F * (float)(i + 1);
        add_box(s, x, top - 0.2F, z - 1.5F, x + (i == 23 ? 4 : 0.5F), top, z + 1.5F);
    }
}

static void check_same_storey(const skt_navmesh *mesh, skt_poly_id poly) {
    skt_ring ring = skt_ring_of(mesh, poly);
    for (uint32_t i = 0; i < ring.count; i++) {
        for (int k = 0; k <= 4 && ring.edges[i].neighbour != SKT_NO_POLY; k++) {
            vec3s point = glms_vec3_lerp(ring.edges[i].start, skt_edge_end(ring, i), (float)k / 4);
            skt_place here = {point, poly};
            skt_place there = {point, ring.edges[i].neighbour};
            skt_nav_ground(mesh, &here);
            skt_nav_ground(mesh, &there);
            assert_between(here.position.y - there.position.y, -0.21, 0.21);
        }
    }
}

static void stairs_over_a_floor_at_a_seam_keep_to_their_storey(void **state) {
    (void)state;
    const float lines[] = {12.8F, 12.1F, 13.6F, 6};
    for (size_t i = 0; i < SKT_COUNT_OF(lines); i++) {
        scene s = open_scene();
        float z = lines[i];
        add_floor(&s, 0, 0, 24, 20);
        add_stairs(&s, z);
        bake(&s, HUMAN);
        for (int k = 0; k < 2000; k++) {
            check_same_storey(s.mesh, anywhere(&s).poly);
        }

        skt_place under = place_at(&s, 17, 0, z);
        skt_place over = place_at(&s, 17, 4.8F, z);
        assert_false(skt_nav_straight(s.mesh, under, over));
        // Back to the second step, which can be climbed from the side, and up from there.
        assert_between(route_between(&s, under, over).length, 24, 29);
        for (int step = 0; step < 24; step++) {
            skt_place foot = place_at(&s, 4.25F + 0.5F * (float)step, 0.2F * (float)(step + 1), z);
            assert_true(foot.position.y == 0.2F * (float)(step + 1));
        }
        check_random_routes(&s, 100);
        close_scene(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_ground_is_crossed_in_a_straight_line),
        cmocka_unit_test(a_route_round_a_box_takes_the_nearer_side),
        cmocka_unit_test(routes_are_close_to_the_true_shortest),
        cmocka_unit_test(reachability_agrees_with_a_flood_fill),
        cmocka_unit_test(a_route_through_hundreds_of_polygons_is_whole),
        cmocka_unit_test(routes_work_10_km_from_the_origin),
        cmocka_unit_test(stairs_over_a_floor_at_a_seam_keep_to_their_storey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
