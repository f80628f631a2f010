// Long routes on a level that has sectors, against Dijkstra, as links, areas, doors and pieces come
// and go.
#include "api/check.h"
#include "nav_prices.h"
#include "skitter/skitter.h"
#include "space/navmesh/search/search.h"
#include "space/navmesh/sectors/sector_graph.h"

enum {
    ROOMS = 12,
    TRIPS = 200,
    COMPARED = 25, // of those, with Dijkstra
    MOST_FIXTURES = 128,
};
static const float ROOM = 12;
static const float SIDE = ROOMS * 12;

static skt_error error;
#define MUST(call) assert_int_equal(call, SKT_OK)

typedef struct game {
    scene s;
    skt_world *world;
    skt_body body;
    skt_fixture fixtures[MOST_FIXTURES];
    uint32_t fixture_count;
} game;

static float between(scene *s, float low, float high) {
    return skt_random_between(&s->random, low, high);
}

static void add_wall(scene *s, float x, float z, float from, float to, bool along_z, float foot) {
    if (along_z) {
        add_box(s, x - 0.2F, foot, z + from, x + 0.2F, 6, z + to);
    } else {
        add_box(s, x + from, foot, z - 0.2F, x + to, 6, z + 0.2F);
    }
}

// Solid, low enough to jump, missing, or with a doorway that may have to be crouched through.
static void add_side(scene *s, float x, float z, bool along_z) {
    float kind = between(s, 0, 1);
    float door = between(s, 1, ROOM - 4);
    if (kind < 0.15F) {
        add_wall(s, x, z, 0, ROOM, along_z, 0);
    } else if (kind < 0.25F) {
        add_box(s, x - 1, 0, z - 1, x + (along_z ? 1 : ROOM), 1, z + (along_z ? ROOM : 1));
    } else if (kind < 0.85F) {
        add_wall(s, x, z, 0, door, along_z, 0);
        add_wall(s, x, z, door, door + 2.5F, along_z, kind < 0.35F ? 1.3F : 3);
        add_wall(s, x, z, door + 2.5F, ROOM, along_z, 0);
    }
}

static int build_rooms(void **state) {
    static scene s;
    s = open_scene();
    add_floor(&s, 0, 0, SIDE, SIDE);
    for (int i = 0; i < ROOMS * ROOMS; i++) {
        int row = i / ROOMS;
        float x = (float)(i % ROOMS) * ROOM;
        float z = (float)row * ROOM;
        if (x > 0) {
            add_side(&s, x, z, true);
        }
        if (z > 0) {
            add_side(&s, x, z, false);
        }
        x += between(&s, 3, 8);
        z += between(&s, 3, 8);
        add_box(&s, x, 0, z, x + 1, 6, z + 1);
    }
    *state = &s;
    return 0;
}

static int free_rooms(void **state) {
    close_scene(*state);
    return 0;
}

static const skt_navmesh *mesh_of(skt_world *world, const skt_body *body) {
    skt_body accepted;
    const skt_navmesh *mesh;
    MUST(skt_accept_walker(world, body, &accepted, &mesh, &error));
    assert_non_null(mesh->sectors);
    return mesh;
}

static void settle(game *g) {
    MUST(skt_world_step(g->world, 120, &error));
    g->s.mesh = mesh_of(g->world, &g->body);
}

static game open_game(const scene *rooms, uint64_t seed, bool leaps) {
    game g = {.s = *rooms, .body = skt_body_defaults(1)};
    g.s.random = skt_random_stream(seed, 0);
    if (leaps) {
        g.body.jump = (skt_jump){1.2F, 3, 6};
        g.body.drop = 4;
        g.body.crouch = 1;
    }
    skt_world_def def = skt_world_defaults();
    def.level = rooms->level;
    MUST(skt_world_create(&def, &g.world, &error));
    g.s.mesh = mesh_of(g.world, &g.body);
    return g;
}

static skt_fixture *next_fixture(game *g) {
    assert_true(g->fixture_count < MOST_FIXTURES);
    return &g->fixtures[g->fixture_count++];
}

static skt_vec3 point_on_floor(game *g) {
    return skt_point_out(&g->s.mesh->geometry->frame, anywhere(&g->s).position);
}

// Walks, cheap rides and teleporters, some of them one-way.
static void add_links(game *g, int count) {
    for (int i = 0; i < count; i++) {
        skt_link_def def = skt_link_defaults();
        def.from = point_on_floor(g);
        def.to = point_on_floor(g);
        def.both_ways = i % 2 == 0;
        def.cost = i % 3 == 1 ? 0.5F : 1;
        def.duration = i % 5 == 4 ? 0 : def.duration;
        MUST(skt_link_add(g->world, &def, next_fixture(g), &error));
    }
}

static void add_patch(game *g, float x, float z, float width, float depth, float cost) {
    skt_area_def def = skt_area_defaults();
    def.min = (skt_vec3){x, -1, z};
    def.max = (skt_vec3){x + width, 2, z + depth};
    def.cost = cost;
    MUST(skt_area_add(g->world, &def, next_fixture(g), &error));
}

// Every fifth is a long road.
static void add_areas(game *g, int count) {
    const float costs[] = {0.5F, 4, 0.25F, 1.5F, 0.5F};
    for (int i = 0; i < count; i++) {
        float x = between(&g->s, 0, SIDE);
        float z = between(&g->s, 0, SIDE);
        float width = i % 5 == 4 ? 40 : between(&g->s, 1, 8);
        float depth = between(&g->s, 1, 6);
        add_patch(g, x - width, z - depth, 2 * width, 2 * depth, costs[i % 5]);
    }
}

// Each shuts one side of a room.
static void add_doors(game *g, int count) {
    for (int i = 0; i < count; i++) {
        float x = floorf(between(&g->s, 1, ROOMS)) * ROOM;
        float z = floorf(between(&g->s, 0, ROOMS)) * ROOM;
        skt_vec3 min = {x - 0.2F, 0, z};
        skt_vec3 max = {x + 0.2F, 6, z + ROOM};
        MUST(skt_obstacle_add(g->world, min, max, next_fixture(g), &error));
    }
}

static void remove_some(game *g, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = (uint32_t)(skt_random_bits(&g->s.random) % g->fixture_count);
        MUST(skt_fixture_remove(g->world, g->fixtures[index], &error));
        g->fixtures[index] = g->fixtures[--g->fixture_count];
    }
}

static void draw_long_trip(scene *s, skt_place *from, skt_place *to) {
    do {
        *from = anywhere(s);
        *to = anywhere(s);
    } while (!skt_nav_reachable(s->mesh, from->poly, to->poly) ||
             skt_flat_distance(from->position, to->position) < 0.55F * SIDE);
}

// Every route is checked leg by leg, and must have been found on the sectors.
static void check_trips(scene *s, double most_in_all, double most_at_worst) {
    atlas map = open_atlas(s->mesh);
    double ours = 0;
    double sampled = 0;
    double worst = 0;
    for (int i = 0; i < TRIPS; i++) {
        skt_place from;
        skt_place to;
        draw_long_trip(s, &from, &to);
        assert_int_equal(skt_find_hops(s->search, s->mesh, from, to), SKT_OK);
        assert_int_equal(skt_follow_hops(s->search, s->mesh), SKT_OK);
        float cost = checked_cost(&map, route_between(s, from, to));
        if (i < COMPARED) {
            float least = sampled_cost(&map, from, to);
            ours += cost;
            sampled += least;
            worst = fmax(worst, cost / least);
        }
    }
    print_message("%u links; cost beside Dijkstra: %.4f in all, %.3f at worst\n", map.link_count,
                  ours / sampled, worst);
    assert_between(ours / sampled, 0.95, most_in_all);
    assert_between(worst, 0.95, most_at_worst);
    close_atlas(&map);
}

// The restored world makes its sectors in one go, and has a search that has never been used.
static void check_restored(game *g, skt_level *piece) {
    game other = open_game(&g->s, 0, false);
    other.s.search = skt_search_create();
    skt_bytes save;
    MUST(skt_world_save(g->world, NULL, 0, &save, &error));
    skt_restore_def def = {&piece, piece ? 1 : 0};
    MUST(skt_world_restore_with(other.world, save.data, save.size, &def, &error));
    skt_bytes_free(&save);
    other.s.mesh = mesh_of(other.world, &g->body);
    for (int i = 0; i < TRIPS; i++) {
        skt_place from;
        skt_place to;
        draw_long_trip(&g->s, &from, &to);
        skt_route route = route_between(&g->s, from, to);
        skt_route same = route_between(&other.s, from, to);
        assert_int_equal(same.work, route.work);
        assert_int_equal(same.count, route.count);
        assert_memory_equal(same.corners, route.corners, route.count * sizeof *route.corners);
    }
    skt_search_destroy(other.s.search);
    MUST(skt_world_destroy(other.world));
}

static void walks_are_nearly_the_shortest_as_doors_shut_and_open(void **state) {
    game g = open_game(*state, 1, false);
    check_trips(&g.s, 1, 1.005);
    add_doors(&g, 20);
    settle(&g);
    remove_some(&g, 8);
    settle(&g);
    check_trips(&g.s, 1, 1.005);
    check_restored(&g, NULL);
    MUST(skt_world_destroy(g.world));
}

static void links_and_areas_are_weighed(void **state) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        game g = open_game(*state, seed, seed % 2 == 0);
        add_areas(&g, seed <= 2 ? 4 : 25);
        settle(&g);
        check_trips(&g.s, 1, 1.05);
        add_links(&g, seed <= 2 ? 4 : 20);
        add_doors(&g, 6);
        settle(&g);
        remove_some(&g, 4);
        settle(&g);
        check_trips(&g.s, 1, 1.05);
        check_restored(&g, NULL);
        MUST(skt_world_destroy(g.world));
    }
}

// A search expects no more than it sees in one sector, which suits it least where savings add up.
static void roads_and_rows_of_patches_are_found(void **state) {
    const float costs[] = {0.85F, 0.3F, 0.3F};
    for (int round = 0; round < 3; round++) {
        game g = open_game(*state, 9, false);
        for (int i = 0; i < ROOMS; i++) {
            float length = round == 2 ? ROOM / 2 : ROOM;
            add_patch(&g, (float)i * ROOM, 2 * ROOM, length, ROOM, costs[round]);
            add_patch(&g, 9 * ROOM, (float)i * ROOM, ROOM, length, costs[round]);
        }
        settle(&g);
        check_trips(&g.s, 1, 1.05);
        MUST(skt_world_destroy(g.world));
    }
}

// Slabs that are laid along one side of the level, and make a way round its rooms.
static void pieces_are_crossed(void **state) {
    enum {
        SLABS = 6
    };
    skt_level *slab;
    MUST(skt_level_create(&(skt_level_def){.units_per_metre = 1}, &slab, &error));
    MUST(skt_level_add_box(slab, (skt_vec3){0, -1, 0}, (skt_vec3){20, 0, SIDE / SLABS}, NULL,
                           &error));
    game g = open_game(*state, 5, true);
    skt_fixture slabs[SLABS];
    for (int i = 0; i < SLABS; i++) {
        skt_piece_def def = {slab, {SIDE, 0, (float)i * SIDE / SLABS}};
        MUST(skt_piece_add(g.world, &def, &slabs[i], &error));
    }
    settle(&g);
    add_links(&g, 6);
    add_areas(&g, 10);
    settle(&g);
    check_trips(&g.s, 1, 1.05);

    // The later slabs' tiles get other numbers.
    MUST(skt_fixture_remove(g.world, slabs[1], &error));
    add_doors(&g, 4);
    settle(&g);
    check_trips(&g.s, 1, 1.05);
    check_restored(&g, slab);
    MUST(skt_world_destroy(g.world));
    skt_level_release(slab);
}

static uint32_t link_on(skt_route route) {
    uint32_t link = 0;
    for (uint32_t i = 0; i < route.count; i++) {
        link = leg_of(route, i).link ? leg_of(route, i).link : link;
    }
    return link;
}

static void a_refused_link_is_kept_off(void **state) {
    game g = open_game(*state, 6, false);
    add_links(&g, 10);
    settle(&g);
    int refusals = 0;
    for (int i = 0; i < TRIPS; i++) {
        skt_place from;
        skt_place to;
        draw_long_trip(&g.s, &from, &to);
        skt_fixture link = link_on(route_between(&g.s, from, to));
        if (link == 0 || skt_island_of(g.s.mesh, from.poly) != skt_island_of(g.s.mesh, to.poly)) {
            continue;
        }
        skt_refuse_links(g.s.search, &link, 1);
        skt_route route = route_between(&g.s, from, to);
        skt_refuse_links(g.s.search, NULL, 0);
        for (uint32_t k = 0; k < route.count; k++) {
            assert_int_not_equal(leg_of(route, k).link, link);
        }
        refusals++;
    }
    assert_true(refusals > 20);
    MUST(skt_world_destroy(g.world));
}

// With some hundreds of landings in one region a sector has no shortcuts, and with more no tables.
static void a_crowd_of_links_is_still_routed(void **state) {
    const int counts[] = {300, 1100};
    for (int round = 0; round < 2; round++) {
        game g = open_game(*state, 7, false);
        skt_link_def def = skt_link_defaults();
        def.to = point_on_floor(&g);
        for (int i = 0; i < counts[round]; i++) {
            def.from = point_on_floor(&g);
            MUST(skt_link_add(g.world, &def, g.fixtures, &error));
        }
        settle(&g);
        assert_int_equal(g.s.mesh->sectors->is_crowded, round == 1);
        atlas map = open_atlas(g.s.mesh);
        for (int i = 0; i < 10; i++) {
            skt_place from;
            skt_place to;
            draw_long_trip(&g.s, &from, &to);
            float cost = checked_cost(&map, route_between(&g.s, from, to));
            assert_between(cost / sampled_cost(&map, from, to), 0.95, 1.05);
        }
        close_atlas(&map);
        MUST(skt_world_destroy(g.world));
    }
}

static void a_change_leaves_other_sectors_alone(void **state) {
    game g = open_game(*state, 8, false);
    add_doors(&g, 1);
    settle(&g);
    const skt_sector_graph *graph = g.s.mesh->sectors;
    int own = 0;
    for (uint32_t name = 0; name < graph->name_count; name++) {
        own += graph->sectors[name] && !graph->borrowed[name];
    }
    assert_between(own, 1, 4);
    MUST(skt_world_destroy(g.world));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walks_are_nearly_the_shortest_as_doors_shut_and_open),
        cmocka_unit_test(links_and_areas_are_weighed),
        cmocka_unit_test(roads_and_rows_of_patches_are_found),
        cmocka_unit_test(pieces_are_crossed),
        cmocka_unit_test(a_refused_link_is_kept_off),
        cmocka_unit_test(a_crowd_of_links_is_still_routed),
        cmocka_unit_test(a_change_leaves_other_sectors_alone),
    };
    return cmocka_run_group_tests(tests, build_rooms, free_rooms);
}
