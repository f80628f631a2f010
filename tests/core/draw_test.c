// The debug-draw callbacks, against areas that can be worked out by hand. In pixels, with z up.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "skitter/skitter.h"

#define MUST(call) assert_int_equal((call), SKT_OK)

static const float METRE = 32;

typedef struct tally {
    float square_metres;
    int lines;
} tally;

static void add_line(skt_vec3 from, skt_vec3 to, skt_colour colour, float width, void *user) {
    (void)colour;
    assert_true(isfinite(from.x + from.y + from.z + to.x + to.y + to.z) && width > 0);
    ((tally *)user)->lines++;
}

static void add_triangle(const skt_vec3 corners[3], skt_colour colour, void *user) {
    (void)colour;
    float twice = (corners[1].x - corners[0].x) * (corners[2].y - corners[0].y) -
                  (corners[2].x - corners[0].x) * (corners[1].y - corners[0].y);
    ((tally *)user)->square_metres += fabsf(twice) / 2 / METRE / METRE;
}

static tally measure(skt_world *world, skt_draw_def draw, skt_overlays overlays) {
    tally sum = {0};
    draw.line = add_line;
    draw.triangle = add_triangle;
    draw.user = &sum;
    draw.overlays = overlays;
    MUST(skt_world_draw(world, &draw, NULL));
    return sum;
}

static skt_vec3 metres(float x, float y, float z) {
    return (skt_vec3){x * METRE, y * METRE, z * METRE};
}

// A floor 40 m square, with a default agent in the middle.
static int set_up(void **state) {
    skt_level_def space = skt_level_defaults();
    space.up = SKT_Z_UP;
    space.units_per_metre = METRE;
    skt_world_def def = skt_world_defaults();
    MUST(skt_level_create(&space, &def.level, NULL));
    MUST(skt_level_add_box(def.level, metres(-20, -20, -1), metres(20, 20, 0), NULL, NULL));
    skt_world *world;
    MUST(skt_world_create(&def, &world, NULL));
    skt_level_release(def.level);

    skt_agent_def agent = skt_agent_defaults(world);
    skt_entity id;
    MUST(skt_agent_spawn(world, &agent, &id, NULL));
    *state = world;
    return 0;
}

static int tear_down(void **state) {
    skt_world_destroy(*state);
    return 0;
}

static void the_navmesh_and_its_revision_follow_obstacles(void **state) {
    skt_world *world = *state;
    float whole = measure(world, skt_draw_defaults(), SKT_OVERLAY_NAVMESH).square_metres;
    assert_in_range((int)whole, 38 * 38, 40 * 40);
    uint64_t revision = skt_world_draw_revision(world, SKT_NO_ENTITY);
    MUST(skt_world_step(world, 10, NULL));
    assert_true(skt_world_draw_revision(world, SKT_NO_ENTITY) == revision);

    // Too thin to stand on: 30 m by its thickness and the body's width.
    skt_fixture fence;
    MUST(skt_obstacle_add(world, metres(-15, 5, 0), metres(15, 5.2F, 3), &fence, NULL));
    MUST(skt_world_step(world, 120, NULL));
    assert_true(skt_world_draw_revision(world, SKT_NO_ENTITY) != revision);
    float carved = measure(world, skt_draw_defaults(), SKT_OVERLAY_NAVMESH).square_metres;
    assert_in_range((int)(whole - carved), 27, 50);
}

static void a_cone_is_a_sector_up_to_its_limit(void **state) {
    const float quarter_pi = 0.7854F;
    skt_draw_def draw = skt_draw_defaults();
    assert_float_equal(measure(*state, draw, SKT_OVERLAY_SIGHT).square_metres, quarter_pi * 225, 1);
    draw.sight_limit = 4 * METRE;
    assert_float_equal(measure(*state, draw, SKT_OVERLAY_SIGHT).square_metres, quarter_pi * 16,
                       0.1F);
}

static void drawing_changes_nothing_and_keeps_to_the_view(void **state) {
    uint64_t hash = skt_world_hash(*state);
    skt_draw_def draw = skt_draw_defaults();
    MUST(skt_world_draw(*state, &draw, NULL));
    assert_true(measure(*state, draw, SKT_ALL_OVERLAYS).lines > 0);
    assert_true(skt_world_hash(*state) == hash);

    draw.view_min.y = 21 * METRE;
    tally outside = measure(*state, draw, SKT_ALL_OVERLAYS);
    assert_true(outside.lines == 0 && outside.square_metres == 0);
    draw.sight_limit = NAN;
    assert_int_not_equal(skt_world_draw(*state, &draw, NULL), SKT_OK);
}

typedef struct edge_tally {
    bool is_edge;
    float metres;
} edge_tally;

static void note_label(skt_draw_label label, void *user) {
    assert_int_equal(label.island, 0);
    ((edge_tally *)user)->is_edge = strcmp(label.name, "edge") == 0;
}

static void add_edge(skt_vec3 from, skt_vec3 to, skt_colour colour, float width, void *user) {
    (void)colour;
    (void)width;
    edge_tally *sum = user;
    sum->metres += sum->is_edge ? hypotf(to.x - from.x, to.y - from.y) / METRE : 0;
}

static void the_lines_labelled_as_edges_go_once_round_the_floor(void **state) {
    edge_tally sum = {0};
    skt_draw_def draw = skt_draw_defaults();
    draw.overlays = SKT_OVERLAY_NAVMESH;
    draw.label = note_label;
    draw.line = add_edge;
    draw.user = &sum;
    MUST(skt_world_draw(*state, &draw, NULL));
    assert_float_equal(sum.metres, 4 * (40 - 2 * 0.4F), 1);
}

typedef struct air_tally {
    bool is_air;
    float metres;
} air_tally;

static void note_air(skt_draw_label label, void *user) {
    ((air_tally *)user)->is_air = strcmp(label.name, "air") == 0;
}

static void add_air(skt_vec3 from, skt_vec3 to, skt_colour colour, float width, void *user) {
    (void)colour;
    (void)width;
    air_tally *sum = user;
    float length = hypotf(hypotf(to.x - from.x, to.y - from.y), to.z - from.z);
    sum->metres += sum->is_air ? length / METRE : 0;
}

static void a_fliers_path_is_drawn_through_the_air(void **state) {
    skt_agent_def def = skt_agent_defaults(*state);
    def.body.fly.able = true;
    def.position = metres(5, 0, 2);
    skt_go_to_def order = skt_go_to_defaults();
    order.point = metres(5, 8, 8);
    skt_entity flier;
    MUST(skt_agent_spawn(*state, &def, &flier, NULL));
    MUST(skt_agent_go_to(*state, flier, &order, NULL));
    MUST(skt_world_step(*state, 2, NULL));

    air_tally sum = {0};
    skt_draw_def draw = skt_draw_defaults();
    draw.overlays = SKT_OVERLAY_PATHS;
    draw.label = note_air;
    draw.line = add_air;
    draw.user = &sum;
    MUST(skt_world_draw(*state, &draw, NULL));
    assert_float_equal(sum.metres, 10, 0.2F);
}

static void add_length(skt_vec3 from, skt_vec3 to, skt_colour colour, float width, void *user) {
    (void)colour;
    *(float *)user += width > 1 ? hypotf(hypotf(to.x - from.x, to.y - from.y), to.z - from.z) : 0;
}

static void legs_and_segments_are_drawn_at_their_lengths(void **state) {
    skt_agent_def def = skt_agent_defaults(*state);
    def.body.legs = &(skt_legs){.count = 6, .reach = METRE};
    def.body.segments = &(skt_segments){.count = 3, .spacing = METRE / 2};
    def.position = metres(5, 0, 0);
    skt_entity agent;
    MUST(skt_agent_spawn(*state, &def, &agent, NULL));

    float length = 0;
    skt_draw_def draw = skt_draw_defaults();
    draw.overlays = SKT_OVERLAY_LEGS;
    draw.line = add_length;
    draw.user = &length;
    MUST(skt_world_draw(*state, &draw, NULL));
    assert_float_equal(length / METRE, 6 + 1.5F, 0.01F);
}

#define ON_A_FLOOR(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_A_FLOOR(the_lines_labelled_as_edges_go_once_round_the_floor),
        ON_A_FLOOR(the_navmesh_and_its_revision_follow_obstacles),
        ON_A_FLOOR(a_fliers_path_is_drawn_through_the_air),
        ON_A_FLOOR(legs_and_segments_are_drawn_at_their_lengths),
        ON_A_FLOOR(a_cone_is_a_sector_up_to_its_limit),
        ON_A_FLOOR(drawing_changes_nothing_and_keeps_to_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
