// Generated links, on scenes whose answers can be worked out on paper.
#include "nav_link_check.h"
#include "space/navmesh/bake/bake.h"

enum {
    NOTHING = 0,
    JUMP = 1 << SKT_MOVE_JUMP,
    SPRINT = 1 << SKT_MOVE_SPRINT_JUMP,
    DROP = 1 << SKT_MOVE_DROP,
};

// The links that go from one island to another.
typedef struct tally {
    unsigned moves;
    float width; // of all their take-offs
    skt_link widest;
} tally;

static tally links_between(const scene *s, skt_place from, skt_place to) {
    tally found = {0};
    float widest = -1;
    for (uint32_t tile = 0; tile < skt_tile_count(s->mesh); tile++) {
        for (uint32_t i = 0; i < s->mesh->tiles[tile].link_count; i++) {
            const skt_link *link = &s->mesh->tiles[tile].links[i];
            if (skt_island_of(s->mesh, link->from_poly) != skt_island_of(s->mesh, from.poly) ||
                skt_island_of(s->mesh, link->to_poly) != skt_island_of(s->mesh, to.poly)) {
                continue;
            }
            float width = skt_flat_distance(link->from[0], link->from[1]);
            found.moves |= 1U << link->move;
            found.width += width;
            found.widest = width > widest ? *link : found.widest;
            widest = fmaxf(widest, width);
        }
    }
    return found;
}

static skt_nav_size with_leaps(skt_nav_leaps leaps) {
    skt_nav_size size = LEAPER;
    size.leaps = leaps;
    return size;
}

// One platform ends at x = 0, and the other starts at x = gap.
static scene open_gap(float gap, float rise) {
    scene s = open_scene();
    add_box(&s, -5, -9, 0, 0, 0, 4);
    add_box(&s, gap, -9, 0, gap + 5, rise, 4);
    return s;
}

static void expect_moves(scene s, skt_nav_size size, vec3s far, unsigned there, unsigned back) {
    bake(&s, size);
    check_links(&s, 9);
    skt_place start = place_at(&s, -0.7F, 0, 2);
    skt_place end = place_at(&s, far.x, far.y, far.z);
    assert_int_equal(links_between(&s, start, end).moves, there);
    assert_int_equal(links_between(&s, end, start).moves, back);
    close_scene(&s);
}

static void expect_gap(skt_nav_size size, float gap, float rise, unsigned there, unsigned back) {
    expect_moves(open_gap(gap, rise), size, skt_xyz(gap + 2, rise, 2), there, back);
}

static void gaps_are_measured_between_real_edges(void **state) {
    (void)state;
    expect_gap(LEAPER, 2, 0, JUMP, JUMP);
    expect_gap(LEAPER, 3, 0, JUMP, JUMP);
    expect_gap(LEAPER, 3.05F, 0, SPRINT, SPRINT);
    expect_gap(LEAPER, 5, 0, SPRINT, SPRINT);
    expect_gap(LEAPER, 6, 0, SPRINT, SPRINT);
    expect_gap(LEAPER, 6.05F, 0, NOTHING, NOTHING);
    expect_gap(LEAPER, 7, 0, NOTHING, NOTHING);
}

static skt_vec3 turned(float angle, float x, float y, float z) {
    return (skt_vec3){x * cosf(angle) - z * sinf(angle), y, x * sinf(angle) + z * cosf(angle)};
}

static unsigned moves_at_angle(float angle, float gap, float rise) {
    scene s = open_scene();
    add_quad(&s, turned(angle, -5, 0, 0), turned(angle, -5, 0, 4), turned(angle, 0, 0, 4),
             turned(angle, 0, 0, 0));
    add_quad(&s, turned(angle, gap, rise, 0), turned(angle, gap, rise, 4),
             turned(angle, gap + 3, rise, 4), turned(angle, gap + 3, rise, 0));
    bake(&s, LEAPER);
    check_links(&s, 5);
    skt_vec3 a = turned(angle, -2, 0, 2);
    skt_vec3 b = turned(angle, gap + 2, rise, 2);
    unsigned moves =
        links_between(&s, place_at(&s, a.x, a.y, a.z), place_at(&s, b.x, b.y, b.z)).moves;
    close_scene(&s);
    return moves;
}

static void limits_hold_at_any_angle(void **state) {
    (void)state;
    for (int i = 1; i <= 8; i++) {
        float angle = 0.11F * (float)i;
        assert_int_equal(moves_at_angle(angle, 3, 0), JUMP);
        assert_int_equal(moves_at_angle(angle, 6, 0), SPRINT);
        assert_int_equal(moves_at_angle(angle, 6.05F, 0), NOTHING);
        assert_int_equal(moves_at_angle(angle, 0, 1.2F), JUMP);
        assert_int_equal(moves_at_angle(angle, 0, -4), DROP);
    }
}

static void bodies_of_any_shape_get_clear_arcs(void **state) {
    (void)state;
    const skt_nav_size sizes[] = {
        {0.15F, 0.4F, 0.1F, 45, 0, {1.5F, 2, 3, 3}},
        {0.6F, 0.5F, 0.2F, 60, 0, {1, 2, 0, 2}},
        {0.3F, 5, 0, 30, 1, {1, 0, 4, 0}},
        {0.4F, 1.8F, 0.4F, 45, 0, {1000, 1000, 1000, 1000}},
    };
    scene s = open_scene();
    scatter_boxes(&s, 14, 10);
    for (size_t i = 0; i < SKT_COUNT_OF(sizes); i++) {
        bake(&s, sizes[i]);
        assert_true(skt_navmesh_counts(s.mesh).links > 0);
        check_links(&s, 5);
    }
    close_scene(&s);
}

static void ledges_are_climbed_and_dropped_from(void **state) {
    (void)state;
    expect_gap(LEAPER, 0, 1, JUMP, DROP);
    expect_gap(LEAPER, 0, 1.2F, JUMP, DROP);
    expect_gap(LEAPER, 0, 1.25F, NOTHING, DROP);
    expect_gap(LEAPER, 0, 2, NOTHING, DROP);
    expect_gap(LEAPER, 0, 4, NOTHING, DROP);
    expect_gap(LEAPER, 0, 4.05F, NOTHING, NOTHING);
}

static void going_down_lengthens_a_jump(void **state) {
    (void)state;
    expect_gap(with_leaps((skt_nav_leaps){1.2F, 3, 0, 4}), 3.2F, 1, NOTHING, JUMP);
    expect_gap(with_leaps((skt_nav_leaps){1.2F, 3, 0, 4}), 2, 1, JUMP, JUMP);
}

static void a_body_gets_only_its_own_moves(void **state) {
    (void)state;
    expect_gap(HUMAN, 0, 1, NOTHING, NOTHING);
    expect_gap(with_leaps((skt_nav_leaps){.drop = 4}), 0, 1, NOTHING, DROP);
    expect_gap(with_leaps((skt_nav_leaps){.drop = 4}), 1, 2, NOTHING, NOTHING);
    expect_gap(with_leaps((skt_nav_leaps){.drop = 40}), 0, 40, NOTHING, DROP);
    expect_gap(with_leaps((skt_nav_leaps){.height = 1.2F}), 0, 1, JUMP, JUMP);
    expect_gap(with_leaps((skt_nav_leaps){.height = 1.2F}), 0, 2, NOTHING, NOTHING);
    expect_gap(with_leaps((skt_nav_leaps){.distance = 3}), 3, 0, JUMP, JUMP);
    expect_gap(with_leaps((skt_nav_leaps){1.2F, 3, 0, 4}), 5, 0, NOTHING, NOTHING);
}

static void a_gap_is_one_stretch_with_a_natural_arc(void **state) {
    (void)state;
    scene s = open_gap(3, 0);
    bake(&s, LEAPER);
    tally found = links_between(&s, place_at(&s, -2, 0, 2), place_at(&s, 5, 0, 2));
    assert_between(skt_flat_distance(found.widest.from[0], found.widest.from[1]), 3, 3.4);
    assert_between(found.widest.lift / 4, 0.5, 0.8);
    assert_int_equal(skt_navmesh_counts(s.mesh).links, 2);
    close_scene(&s);
}

static void expect_with_box(float gap, skt_box box, unsigned moves) {
    scene s = open_gap(gap, 0);
    add_box(&s, box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
    expect_moves(s, LEAPER, skt_xyz(gap + 2, 0, 2), moves, moves);
}

static void walls_and_ceilings_shape_an_arc_or_forbid_it(void **state) {
    (void)state;
    expect_with_box(2, (skt_box){{{0.9F, -9, -3}}, {{1.1F, 3, 7}}}, NOTHING);
    expect_with_box(2, (skt_box){{{0.9F, -9, -3}}, {{1.1F, 1.3F, 7}}}, NOTHING);
    expect_with_box(2, (skt_box){{{0.9F, -9, -3}}, {{1.1F, 1.1F, 7}}}, JUMP);
    expect_with_box(2, (skt_box){{{-6, 2.1F, -3}}, {{8, 9, 7}}}, JUMP);
    expect_with_box(2, (skt_box){{{0.9F, 1.7F, -3}}, {{1.1F, 9, 7}}}, NOTHING);
}

static void a_thin_post_splits_a_stretch(void **state) {
    (void)state;
    for (int i = 0; i < 6; i++) {
        scene s = open_gap(2, 0);
        float z = 1.7F + 0.1F * (float)i;
        add_box(&s, 1, -9, z, 1.01F, 5, z + 0.01F);
        bake(&s, LEAPER);
        check_links(&s, 41);
        assert_between(links_between(&s, place_at(&s, -2, 0, 2), place_at(&s, 4, 0, 2)).width, 1,
                       2.4);
        close_scene(&s);
    }
}

static void a_sprint_needs_a_run_up(void **state) {
    (void)state;
    scene s = open_scene();
    add_box(&s, -1.4F, -9, 0, 0, 0, 4);
    add_box(&s, 5, -9, 0, 10, 0, 4);
    expect_moves(s, LEAPER, skt_xyz(7, 0, 2), NOTHING, SPRINT);
}

static void small_and_diagonal_platforms_are_found(void **state) {
    (void)state;
    scene s = open_scene();
    add_box(&s, -5, -9, 0, 0, 0, 4);
    add_box(&s, 2, -9, 6, 4, 0, 8);
    expect_moves(s, LEAPER, skt_xyz(3, 0, 7), JUMP, JUMP);

    s = open_scene();
    add_box(&s, -5, -9, 0, 0, 0, 4);
    add_box(&s, 2, -9, 1.1F, 3.3F, 0, 2.4F);
    expect_moves(s, LEAPER, skt_xyz(2.65F, 0, 1.75F), JUMP, JUMP);
}

static uint32_t links_over_fence(float length, float height) {
    scene s = open_scene();
    add_floor(&s, -4, -10, 4, 10);
    add_box(&s, 0, 0, -length / 2, 0.1F, height, length / 2);
    bake(&s, LEAPER);
    check_links(&s, 9);
    uint32_t count = skt_navmesh_counts(s.mesh).links;
    close_scene(&s);
    return count;
}

static void a_fence_is_leapt_when_that_is_a_shortcut(void **state) {
    (void)state;
    assert_between(links_over_fence(16, 1.2F), 2, 8);
    assert_int_equal(links_over_fence(16, 1.3F), 0);
    assert_int_equal(links_over_fence(1.5F, 1), 0);
}

static void a_high_jumper_reaches_a_balcony_from_open_floor(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, -5, 0, 5, 4);
    add_box(&s, 1, 2.3F, 0, 5, 2.5F, 4);
    expect_moves(s, with_leaps((skt_nav_leaps){2.5F, 3, 0, 4}), skt_xyz(3, 2.5F, 2), JUMP, DROP);
}

static void a_table_is_jumped_on_to_by_a_body_that_can_crouch_under_it(void **state) {
    (void)state;
    scene s = open_scene();
    add_floor(&s, -5, 0, 5, 4);
    add_box(&s, 1, 1.1F, 0, 5, 1.2F, 4);
    skt_nav_size size = LEAPER;
    size.crouch = 0.9F;
    expect_moves(s, size, skt_xyz(3, 1.2F, 2), JUMP, DROP);
}

static void a_ledge_is_climbed_wherever_the_tiles_meet(void **state) {
    (void)state;
    for (int i = 0; i < 8; i++) {
        scene s = open_scene();
        add_box(&s, -12.6F - 0.15F * (float)i, -9, 0, 0, 0, 4);
        add_box(&s, 0, -9, 0, 3, 1.2F, 4);
        expect_moves(s, LEAPER, skt_xyz(2, 1.2F, 2), JUMP, DROP);
    }
}

static void classes_round_leaps_down_and_copy_their_floor(void **state) {
    (void)state;
    scene s = open_gap(2, 0);
    bake(&s, LEAPER);
    const skt_navmesh *leaper = s.mesh;
    assert_memory_equal(&leaper->size, &LEAPER, sizeof LEAPER);
    bake(&s, with_leaps((skt_nav_leaps){1.209F, 3.005F, 6, 4}));
    assert_ptr_equal(s.mesh, leaper);

    const skt_nav_size others[] = {HUMAN, with_leaps((skt_nav_leaps){.sprint_distance = 4})};
    for (size_t i = 0; i < SKT_COUNT_OF(others); i++) {
        skt_navmesh *fresh = NULL;
        bake(&s, others[i]);
        assert_int_equal(skt_navmesh_bake(s.geometry, others[i], NULL, &fresh, NULL), SKT_OK);
        assert_int_equal(skt_navmesh_digest(s.mesh), skt_navmesh_digest(fresh));
        assert_int_not_equal(skt_navmesh_digest(s.mesh), skt_navmesh_digest(leaper));
        assert_int_equal(
            skt_nav_reachable(s.mesh, place_at(&s, -2, 0, 2).poly, place_at(&s, 4, 0, 2).poly), i);
        skt_navmesh_destroy(fresh);
    }

    for (int i = 0; i < 29; i++) {
        bake(&s, with_leaps((skt_nav_leaps){.drop = 1 + (float)i}));
    }
    bake(&s, with_leaps((skt_nav_leaps){2, 4, 8, 50}));
    assert_ptr_equal(s.mesh, leaper);
    bake(&s, with_leaps((skt_nav_leaps){1, 4, 0, 2.5F}));
    assert_true(s.mesh->size.leaps.drop == 2 && s.mesh->size.leaps.height == 0);
    assert_int_equal(try_bake(&s, with_leaps((skt_nav_leaps){.drop = NAN})), SKT_INVALID);
    assert_message(&s, "drop");
    close_scene(&s);
}

// Leaves the scene with an edited copy of its mesh, to destroy.
static skt_navmesh *edit(scene *s, skt_nav_size size, skt_nav_edits edits) {
    skt_navmesh *copy = NULL;
    bake(s, size);
    assert_int_equal(skt_navmesh_copy(s->mesh, &copy, NULL), SKT_OK);
    assert_int_equal(skt_navmesh_stage(copy, &edits, NULL), SKT_OK);
    assert_int_equal(skt_navmesh_commit(copy, NULL), SKT_OK);
    s->mesh = copy;
    return copy;
}

static vec3s inside(scene *s, float x, float y, float z) {
    assert_int_equal(skt_level_freeze(s->level, &s->geometry, NULL), SKT_OK);
    return skt_point_in(&s->geometry->frame, (skt_vec3){x, y, z});
}

static tally through_area(float top, skt_moves moves, float cost) {
    scene s = open_gap(2, 0);
    skt_nav_area area = {{inside(&s, 0.5F, -5, -5), inside(&s, 1.5F, top, 9)}, cost, moves};
    skt_navmesh *copy = edit(&s, LEAPER, (skt_nav_edits){.areas = &area, .area_count = 1});
    tally found = links_between(&s, place_at(&s, -2, 0, 2), place_at(&s, 4, 0, 2));
    skt_navmesh_destroy(copy);
    close_scene(&s);
    return found;
}

static void areas_govern_the_arcs_that_pass_through_them(void **state) {
    (void)state;
    assert_int_equal(through_area(5, 0, 1).moves, NOTHING);
    assert_int_equal(through_area(5, 1U << SKT_MOVE_WALK, 1).moves, NOTHING);
    assert_int_equal(through_area(5, JUMP, 1).moves, JUMP);
    assert_int_equal(through_area(5, SPRINT, 1).moves, SPRINT);
    assert_between(through_area(5, SPRINT, 1).width, 3, 3.4);
    assert_int_equal(through_area(-1, 0, 1).moves, JUMP);
    // 1 m of a flight of about 2.9 m costs 9 more.
    assert_between(through_area(5, SKT_ALL_MOVES, 10).widest.cost, 3.7, 4.5);
    assert_true(through_area(-1, SKT_ALL_MOVES, 10).widest.cost == 1);
}

static void note_link(const skt_link *link, void *user) {
    assert_between(skt_flat_distance(link->from[0], link->to[0]), 63.9, 64.1);
    assert_between(link->from[0].y - link->to[0].y, -0.001, 0.001);
    assert_int_equal(link->lift == 0, link->move == SKT_MOVE_WALK || link->move == SKT_MOVE_CROUCH);
    *(unsigned *)user |= 1U << link->move;
}

static void expect_by_hand(skt_nav_size size, skt_moves allowed, unsigned moves, uint32_t count) {
    scene s = open_gap(60, 0);
    add_box(&s, 30, -9, -9, 30.1F, 50, 9);
    skt_nav_link links[SKT_MOVE_COUNT + 1];
    for (int move = 0; move < SKT_MOVE_COUNT; move++) {
        links[move] = (skt_nav_link){inside(&s, -2, 1.5F, 2), inside(&s, 62, 0, 2), (uint8_t)move,
                                     move == SKT_MOVE_WALK};
    }
    links[SKT_MOVE_COUNT] =
        (skt_nav_link){links[0].from, inside(&s, 50, 0, 2), SKT_MOVE_WALK, true};
    skt_nav_area area = {{inside(&s, 20, -5, -5), inside(&s, 21, 99, 9)}, 1, allowed};
    skt_navmesh *copy =
        edit(&s, size, (skt_nav_edits){NULL, &area, links, 0, 1, SKT_COUNT_OF(links)});
    unsigned seen = 0;
    skt_navmesh_each_link(copy, note_link, &seen);
    assert_int_equal(seen, moves);
    assert_int_equal(skt_navmesh_counts(copy).links, count);
    skt_navmesh_destroy(copy);
    close_scene(&s);
}

static void links_by_hand_need_only_the_ability(void **state) {
    (void)state;
    const unsigned walk = 1U << SKT_MOVE_WALK;
    skt_nav_size croucher = with_leaps((skt_nav_leaps){.drop = 1});
    croucher.crouch = 1;
    expect_by_hand(HUMAN, SKT_ALL_MOVES, walk, 2);
    expect_by_hand(croucher, SKT_ALL_MOVES, walk | 1U << SKT_MOVE_CROUCH | DROP, 4);
    expect_by_hand(with_leaps((skt_nav_leaps){.height = 1}), SKT_ALL_MOVES, walk | JUMP | DROP, 4);
    expect_by_hand(LEAPER, SKT_ALL_MOVES, walk | JUMP | SPRINT | DROP, 5);
    expect_by_hand(LEAPER, SPRINT, SPRINT, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaps_are_measured_between_real_edges),
        cmocka_unit_test(limits_hold_at_any_angle),
        cmocka_unit_test(bodies_of_any_shape_get_clear_arcs),
        cmocka_unit_test(ledges_are_climbed_and_dropped_from),
        cmocka_unit_test(going_down_lengthens_a_jump),
        cmocka_unit_test(a_body_gets_only_its_own_moves),
        cmocka_unit_test(a_gap_is_one_stretch_with_a_natural_arc),
        cmocka_unit_test(walls_and_ceilings_shape_an_arc_or_forbid_it),
        cmocka_unit_test(a_thin_post_splits_a_stretch),
        cmocka_unit_test(a_sprint_needs_a_run_up),
        cmocka_unit_test(small_and_diagonal_platforms_are_found),
        cmocka_unit_test(a_fence_is_leapt_when_that_is_a_shortcut),
        cmocka_unit_test(a_high_jumper_reaches_a_balcony_from_open_floor),
        cmocka_unit_test(a_table_is_jumped_on_to_by_a_body_that_can_crouch_under_it),
        cmocka_unit_test(a_ledge_is_climbed_wherever_the_tiles_meet),
        cmocka_unit_test(classes_round_leaps_down_and_copy_their_floor),
        cmocka_unit_test(areas_govern_the_arcs_that_pass_through_them),
        cmocka_unit_test(links_by_hand_need_only_the_ability),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
