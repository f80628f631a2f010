// No floor inside solids, and none lost from open meshes.
#include "nav_scene.h"

typedef struct block {
    float x0, z0, x1, z1, height;
} block;

static skt_vec3 at(float x, float y, float z) {
    return (skt_vec3){x, y, z};
}

// It faces to the right of the way from (x0, z0) to (x1, z1).
static void add_wall(scene *s, float x0, float z0, float x1, float z1, float low, float high) {
    add_quad(s, at(x0, low, z0), at(x1, low, z1), at(x1, high, z1), at(x0, high, z0));
}

// All but the bottom and the side at x0.
static void add_shed(scene *s, block b) {
    add_wall(s, b.x0, b.z1, b.x1, b.z1, 0, b.height);
    add_wall(s, b.x1, b.z1, b.x1, b.z0, 0, b.height);
    add_wall(s, b.x1, b.z0, b.x0, b.z0, 0, b.height);
    add_ramp(s, b.x0, b.height, b.z0, b.x1, b.height, b.z1);
}

static void add_block(scene *s, block b) {
    add_shed(s, b);
    add_wall(s, b.x0, b.z0, b.x0, b.z1, 0, b.height);
}

// Its walls face in.
static void add_room(scene *s, block b) {
    add_block(s, (block){b.x1, b.z0, b.x0, b.z1, b.height});
    add_floor(s, b.x0, b.z0, b.x1, b.z1);
}

static bool has_floor(const scene *s, float x, float y, float z) {
    skt_place place;
    return skt_nav_nearest(s->mesh, skt_point_in(&s->geometry->frame, at(x, y, z)), 0.3F, &place);
}

static void assert_solid(const scene *s, block b) {
    float x = (b.x0 + b.x1) / 2;
    float z = (b.z0 + b.z1) / 2;
    assert_false(has_floor(s, x, 0, z));
    assert_true(has_floor(s, x, b.height, z));
}

static void assert_nobody_inside(scene *s, const block *blocks, size_t count) {
    for (int i = 0; i < 10000; i++) {
        skt_vec3 p = skt_point_out(&s->geometry->frame, anywhere(s).position);
        for (const block *b = blocks; b < blocks + count; b++) {
            assert_false(p.x > b->x0 && p.x < b->x1 && p.z > b->z0 && p.z < b->z1 &&
                         p.y < b->height - 0.01);
        }
    }
}

static void add_area_of(const vec3s *corners, const bool *walls, uint32_t count,
                        skt_poly_traits traits, void *user) {
    (void)walls;
    (void)traits;
    for (uint32_t i = 2; i < count; i++) {
        *(double *)user += skt_leftness(corners[0], corners[i - 1], corners[i]) / 2;
    }
}

static void a_bottomless_block_across_tiles_keeps_only_its_top(void **state) {
    (void)state;
    scene s = open_scene();
    const block big = {5, 5, 30, 30, 3};
    add_floor(&s, 0, 0, 35, 35);
    add_block(&s, big);
    bake(&s, HUMAN);

    assert_solid(&s, big);
    assert_nobody_inside(&s, &big, 1);
    assert_int_equal(skt_navmesh_counts(s.mesh).islands, 2);
    assert_true(skt_navmesh_counts(s.mesh).polygons < s.mesh->poly_count);
    double drawn = 0;
    skt_navmesh_each_poly(s.mesh, add_area_of, &drawn);
    double on_paper = 34.2 * 34.2 - 25.8 * 25.8 + 24.2 * 24.2;
    assert_between(drawn, 0.96 * on_paper, 1.01 * on_paper);
    assert_between(s.mesh->area, drawn - 0.1, drawn + 0.1);
    close_scene(&s);
}

static void halls_have_no_floor_in_their_blocks(void **state) {
    (void)state;
    enum {
        ROOMS = 5
    };
    scene s = open_scene();
    block blocks[ROOMS * ROOMS];
    add_floor(&s, 0, 0, 10 * ROOMS, 10 * ROOMS);
    for (int row = 0; row < ROOMS; row++) {
        for (int column = 0; column < ROOMS; column++) {
            float x = 10 * (float)column;
            float z = 10 * (float)row;
            add_block(&s, (block){x - 0.25F, z, x + 0.25F, z + 7, 4});
            add_block(&s, (block){x, z - 0.25F, x + 7, z + 0.25F, 4});
            blocks[row * ROOMS + column] = (block){x + 3, z + 3, x + 7, z + 7, 3};
            add_block(&s, blocks[row * ROOMS + column]);
        }
    }
    bake(&s, HUMAN);
    assert_nobody_inside(&s, blocks, SKT_COUNT_OF(blocks));
    for (size_t i = 0; i < SKT_COUNT_OF(blocks); i++) {
        assert_solid(&s, blocks[i]);
    }
    close_scene(&s);
}

static void solids_may_overlap_abut_nest_or_be_sunk(void **state) {
    (void)state;
    const block blocks[] = {
        {2, 2, 8, 8, 3},   {6, 6, 12, 12, 5},  {14, 2, 18, 6, 3},
        {18, 2, 22, 6, 3}, {2, 14, 14, 26, 6}, {6, 18, 10, 22, 2.5F},
    };
    scene s = open_scene();
    add_floor(&s, 0, 0, 28, 28);
    for (size_t i = 0; i < SKT_COUNT_OF(blocks); i++) {
        add_block(&s, blocks[i]);
    }
    add_box(&s, 16, 0, 10, 20, 3, 14);
    add_box(&s, 16, -1, 16, 20, 3, 20);
    bake(&s, HUMAN);

    assert_nobody_inside(&s, blocks, SKT_COUNT_OF(blocks));
    for (size_t i = 0; i + 1 < SKT_COUNT_OF(blocks); i++) {
        assert_solid(&s, blocks[i]);
    }
    assert_solid(&s, (block){16, 10, 20, 14, 3});
    assert_solid(&s, (block){16, 16, 20, 20, 3});
    close_scene(&s);
}

static void a_block_on_a_hillside_is_solid(void **state) {
    (void)state;
    scene s = open_scene();
    add_ramp(&s, 0, -5, 0, 20, 5, 20);
    add_box(&s, 4, -3.5F, 4, 16, 7, 16);
    bake(&s, HUMAN);
    assert_solid(&s, (block){4, 4, 16, 16, 7});
    close_scene(&s);
}

static void a_room_that_faces_in_keeps_its_floor_but_its_crates_do_not(void **state) {
    (void)state;
    const block crates[] = {{6, 6, 10, 10, 3}, {-1, 12, 4, 16, 3}};
    scene s = open_scene();
    add_room(&s, (block){0, 0, 20, 20, 6});
    add_block(&s, crates[0]);
    add_block(&s, crates[1]);
    bake(&s, HUMAN);
    assert_true(has_floor(&s, 15, 0, 15));
    assert_solid(&s, crates[0]);
    assert_solid(&s, crates[1]);
    close_scene(&s);
}

static void a_pillar_that_is_flush_with_a_single_sided_ceiling_is_solid(void **state) {
    (void)state;
    scene s = open_scene();
    const block pillar = {8, 8, 12, 12, 4};
    add_room(&s, (block){0, 0, 20, 20, pillar.height});
    add_block(&s, pillar);
    bake(&s, HUMAN);

    assert_false(has_floor(&s, 10, 0, 10));
    assert_true(has_floor(&s, 4, 0, 4));
    assert_nobody_inside(&s, &pillar, 1);
    close_scene(&s);
}

static void a_room_with_a_double_sided_ceiling_keeps_its_floor(void **state) {
    (void)state;
    scene s = open_scene();
    add_room(&s, (block){0, 0, 20, 20, 4});
    add_ramp(&s, 0, 4, 0, 20, 4, 20);
    bake(&s, HUMAN);

    assert_true(has_floor(&s, 10, 0, 10));
    close_scene(&s);
}

static void floor_under_a_single_sided_storey_stays(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 10, 10);
    add_ramp(&s, -1, 3, -1, 11, 3, 11);
    add_room(&s, (block){20, 0, 30, 10, 6});
    add_ramp(&s, 20, 3, 0, 30, 3, 10);
    bake(&s, HUMAN);
    assert_true(has_floor(&s, 5, 0, 5) && has_floor(&s, 5, 3, 5));
    assert_true(has_floor(&s, 25, 0, 5) && has_floor(&s, 25, 3, 5));
    close_scene(&s);
}

// No floor lies outside, so nothing but the opening tells it from a block.
static void check_house(float sill) {
    scene s = open_scene();
    add_floor(&s, 0, 0, 30, 30);
    add_shed(&s, (block){0, 0, 30, 30, 4});
    add_wall(&s, 0, 0, 0, 7, 0, 4);
    add_wall(&s, 0, 7, 0, 8, -1, sill);
    add_wall(&s, 0, 8, 0, 30, 0, 4);
    bake(&s, HUMAN);
    assert_true(has_floor(&s, 25, 0, 25));
    close_scene(&s);
}

static void a_house_that_faces_out_keeps_its_floor_by_a_door_or_a_window(void **state) {
    (void)state;
    check_house(0);
    check_house(1.2F);
}

static void a_hatch_in_the_roof_keeps_the_floor_below(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, 0, 0, 10, 10);
    add_wall(&s, 0, 0, 0, 10, 0, 3);
    add_wall(&s, 0, 10, 10, 10, 0, 3);
    add_wall(&s, 10, 10, 10, 0, 0, 3);
    add_wall(&s, 10, 0, 0, 0, 0, 3);
    add_ramp(&s, 0, 3, 0, 2, 3, 10);
    add_ramp(&s, 3, 3, 0, 10, 3, 10);
    add_ramp(&s, 2, 3, 0, 3, 3, 2);
    add_ramp(&s, 2, 3, 3, 3, 3, 10);
    bake(&s, HUMAN);
    assert_true(has_floor(&s, 7, 0, 7));
    close_scene(&s);
}

static skt_box core_box(const scene *s, skt_vec3 min, skt_vec3 max) {
    return (skt_box){skt_point_in(&s->geometry->frame, min),
                     skt_point_in(&s->geometry->frame, max)};
}

static void obstacles_are_solid_but_a_house_is_not_when_its_door_shuts(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, -20, 0, 10, 20);
    add_shed(&s, (block){0, 0, 10, 10, 4});
    add_wall(&s, 0, 0, 0, 4, 0, 4);
    add_wall(&s, 0, 6, 0, 10, 0, 4);
    bake(&s, HUMAN);

    const skt_obb obstacles[] = {{core_box(&s, at(-0.2F, 0, 3.9F), at(0.2F, 4, 6.1F))},
                                 {core_box(&s, at(-18, 0, 2), at(-4, 3, 8))},
                                 {core_box(&s, at(-18, -1, 12), at(-12, 3, 18))}};
    skt_nav_edits edits = {.obstacles = obstacles, .obstacle_count = SKT_COUNT_OF(obstacles)};
    skt_navmesh *edited;
    assert_int_equal(skt_navmesh_copy(s.mesh, &edited, NULL), SKT_OK);
    assert_int_equal(skt_navmesh_stage(edited, &edits, NULL), SKT_OK);
    assert_int_equal(skt_navmesh_commit(edited, NULL), SKT_OK);
    s.mesh = edited;

    assert_solid(&s, (block){-18, 2, -4, 8, 3});
    assert_solid(&s, (block){-18, 12, -12, 18, 3});
    assert_false(
        skt_nav_reachable(edited, place_at(&s, 5, 0, 5).poly, place_at(&s, -2, 0, 5).poly));
    skt_navmesh_destroy(edited);
    close_scene(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bottomless_block_across_tiles_keeps_only_its_top),
        cmocka_unit_test(halls_have_no_floor_in_their_blocks),
        cmocka_unit_test(solids_may_overlap_abut_nest_or_be_sunk),
        cmocka_unit_test(a_block_on_a_hillside_is_solid),
        cmocka_unit_test(a_room_that_faces_in_keeps_its_floor_but_its_crates_do_not),
        cmocka_unit_test(a_pillar_that_is_flush_with_a_single_sided_ceiling_is_solid),
        cmocka_unit_test(a_room_with_a_double_sided_ceiling_keeps_its_floor),
        cmocka_unit_test(floor_under_a_single_sided_storey_stays),
        cmocka_unit_test(a_house_that_faces_out_keeps_its_floor_by_a_door_or_a_window),
        cmocka_unit_test(a_hatch_in_the_roof_keeps_the_floor_below),
        cmocka_unit_test(obstacles_are_solid_but_a_house_is_not_when_its_door_shuts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
