// The ways of noises against brute force: tangents in 2D, and in space a flood with rays.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "rationed_memory.h"
#include "real_levels.h"
#include "sim/world.h"
#include "tangent_graph.h"

#define MUST(call) assert_int_equal((call), SKT_OK)

enum {
    LISTENERS = 40,
    REACH = 32, // cells of the flood, each way
    SIDE = 2 * REACH + 1,
};

static const float CELL = 0.25F;
static const skt_vec3 LIFT = {0, 0.25F, 0};

static ration memory;

typedef struct audience {
    skt_world *world;
    skt_vec3 places[LISTENERS];
    float lengths[LISTENERS]; // INFINITY if it has not heard
    float radius;
} audience;

static audience gather(skt_level *level) {
    audience self = {0};
    skt_world_def def = skt_world_defaults();
    def.level = level;
    MUST(skt_world_create(&def, &self.world, NULL));
    skt_level_release(level);
    for (int i = 0; i < LISTENERS; i++) {
        skt_agent_def agent = skt_agent_defaults(self.world);
        skt_entity id;
        agent.body.driver = SKT_DRIVER_FIXED;
        MUST(skt_agent_spawn(self.world, &agent, &id, NULL));
    }
    return self;
}

static void note_length(const skt_event *event, void *user) {
    audience *self = user;
    self->lengths[event->agent - 1] = (1 - event->loudness) * self->radius;
}

static void seat(audience *self) {
    for (int i = 0; i < LISTENERS; i++) {
        MUST(skt_entity_teleport(self->world, (skt_entity)i + 1, self->places[i], NULL));
    }
}

static skt_status sound(audience *self, skt_vec3 source, float radius) {
    for (int i = 0; i < LISTENERS; i++) {
        self->lengths[i] = INFINITY;
    }
    self->radius = radius;
    return skt_world_make_noise(
        self->world, &(skt_noise_def){source, radius, .heard = note_length, .user = self}, NULL);
}

typedef struct tally {
    int pairs, round_corners, too_long, missed, too_short;
    double worst;
} tally;

static void compare(tally *self, double found, double shortest, double straight, double radius,
                    double tolerance) {
    self->pairs += straight < radius;
    if (shortest * (1 + tolerance) < radius) {
        self->round_corners += shortest > 1.02 * straight;
        self->missed += found == INFINITY;
        self->too_long += found < INFINITY && found > shortest * (1 + tolerance);
        self->worst = found < INFINITY ? fmax(self->worst, found / shortest - 1) : self->worst;
    }
    self->too_short += found < fmin(shortest, radius) * (1 - tolerance);
}

static void print_tally(const char *name, tally self) {
    print_message("%s: %d pairs, %d round corners; %d missed, %d too short, %d too long, by %.1f%% "
                  "at worst\n",
                  name, self.pairs, self.round_corners, self.missed, self.too_short, self.too_long,
                  100 * self.worst);
}

// A thin line would slip between two walls that touch at a corner, where sound does not.
static void fill_pinches(grid_map *map) {
    for (int i = 0; i < map->side * (map->side - 1) - 1; i++) {
        uint8_t *top = &map->walls[i];
        uint8_t *bottom = top + map->side;
        if (top[0] == bottom[1] && top[1] == bottom[0] && top[0] != top[1]) {
            top[0] = top[1] = 1;
            i = 0;
        }
    }
}

static void in_2d_it_goes_by_the_tangents(void **state) {
    (void)state;
    tally all = {0};
    for (int seed = 0; seed < 12; seed++) {
        skt_random random = skt_random_stream((uint64_t)seed, 0);
        grid_map map =
            seed % 2 ? random_map(30, 0.45, 2, &random) : random_map(30, 0.25, 0, &random);
        fill_pinches(&map);
        tangent_graph graph = tangent_graph_of(&map, 0.001F);
        skt_level *level;
        MUST(level_of_map(&map, &level, NULL));
        audience self = gather(level);
        for (int noise = 0; noise < 12; noise++) {
            skt_vec3 source = random_open_cell(&map, &random);
            for (int i = 0; i < LISTENERS; i++) {
                self.places[i] = random_open_cell(&map, &random);
                self.places[i].x += 0.2F;
            }
            seat(&self);
            MUST(sound(&self, source, 20));
            for (int i = 0; i < LISTENERS; i++) {
                double straight = hypotf(source.x - self.places[i].x, source.y - self.places[i].y);
                double shortest =
                    straight < 20 ? shortest_length(&graph, source, self.places[i]) : INFINITY;
                compare(&all, self.lengths[i], shortest, straight, 20, 0.05);
                assert_true(self.lengths[i] == INFINITY || self.lengths[i] > 0.995 * shortest);
            }
        }
        MUST(skt_world_destroy(self.world));
        free_tangent_graph(&graph);
        free(map.walls);
    }
    print_tally("2D", all);
    assert_true(all.round_corners > 1000 && all.missed == 0 && all.too_long <= all.pairs / 500);
}

// Theta*: each node goes straight to the last point of its way that it can see.
typedef struct flood {
    const skt_bvh *bvh;
    vec3s source;
    float costs[SIDE * SIDE * SIDE];
    int parents[SIDE * SIDE * SIDE];
    bool closed[SIDE * SIDE * SIDE];
} flood;

static vec3s position_of(const flood *self, int node) {
    const int at[] = {node % SIDE - REACH, node / SIDE % SIDE - REACH, node / SIDE / SIDE - REACH};
    return skt_along(self->source, skt_xyz((float)at[0], (float)at[1], (float)at[2]), CELL);
}

static bool is_clear(const flood *self, vec3s from, vec3s to) {
    skt_bvh_hit hit;
    float length = glms_vec3_distance(from, to);
    return length == 0 ||
           !skt_bvh_ray(self->bvh, from, glms_vec3_divs(glms_vec3_sub(to, from), length),
                        length + 0.001F, SKT_ALL_LAYERS, &hit);
}

static int neighbour(int node, int way) {
    return node + way % 3 - 1 + (way / 3 % 3 - 1) * SIDE + (way / 9 - 1) * SIDE * SIDE;
}

// The cost of a point by way of a node, or of the one before that.
static float cost_by(const flood *self, int node, vec3s point, int *parent) {
    *parent =
        is_clear(self, position_of(self, self->parents[node]), point) ? self->parents[node] : node;
    return self->costs[*parent] + glms_vec3_distance(position_of(self, *parent), point);
}

static void fill(flood *self) {
    const int start = SIDE * SIDE * SIDE / 2;
    skt_heap open = {0};
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        self->costs[i] = i == start ? 0 : INFINITY;
        self->parents[i] = start;
        self->closed[i] = false;
    }
    assert_true(skt_heap_push(&open, 0, (uint32_t)start));
    while (open.count > 0) {
        int node = (int)skt_heap_pop(&open);
        bool is_new = !self->closed[node] && self->costs[node] < CELL * (REACH - 1);
        self->closed[node] = true;
        for (int way = 4; way < 23 && is_new; way++) {
            int next = neighbour(node, way);
            int parent = self->parents[node];
            vec3s point = position_of(self, next);
            bool is_face =
                way == 4 || way == 10 || way == 12 || way == 14 || way == 16 || way == 22;
            float at_best =
                self->costs[parent] + glms_vec3_distance(position_of(self, parent), point);
            if (!is_face || at_best >= self->costs[next] ||
                !is_clear(self, position_of(self, node), point)) {
                continue;
            }
            float cost = cost_by(self, node, point, &parent);
            if (cost < self->costs[next]) {
                self->costs[next] = cost;
                self->parents[next] = parent;
                assert_true(skt_heap_push(&open, cost, (uint32_t)next));
            }
        }
    }
    skt_free(open.keys);
}

static float flooded_length(const flood *self, vec3s point) {
    vec3s cells =
        glms_vec3_adds(glms_vec3_divs(glms_vec3_sub(point, self->source), CELL), REACH + 0.5F);
    float least = INFINITY;
    for (int way = 0; way < 27 && glms_vec3_distance(point, self->source) < CELL * (REACH - 2);
         way++) {
        int node = neighbour((int)cells.x + (int)cells.y * SIDE + (int)cells.z * SIDE * SIDE, way);
        int parent;
        if (self->costs[node] < INFINITY && is_clear(self, position_of(self, node), point)) {
            least = glm_min(least, cost_by(self, node, point, &parent));
        }
    }
    return least;
}

static vec3s lifted(const skt_world *world, skt_vec3 feet) {
    return skt_point_in(&world->frame, (skt_vec3){feet.x, feet.y + LIFT.y, feet.z});
}

static void try_level(const char *name, float scale, tally *all) {
    static flood brute;
    const float radius = CELL * (REACH - 2);
    skt_model *model = read_model(name);
    skt_level *level;
    MUST(skt_level_create(&(skt_level_def){SKT_Y_UP, 1}, &level, NULL));
    skt_model_part part;
    for (size_t i = 0; skt_model_get_part(model, i, &part); i++) {
        if (strncmp(part.material, "flags/", strlen("flags/")) != 0) {
            MUST(skt_level_add_part(level, model, i, scale, NULL, NULL));
        }
    }
    skt_model_destroy(model);
    audience self = gather(level);
    skt_body body = skt_body_defaults(1);
    for (int noise = 0; noise < 40; noise++) {
        skt_vec3 source;
        MUST(skt_world_random_point(self.world, &body, NULL, 0, 1U << SKT_SURFACE_FLOOR, &source,
                                    NULL));
        for (int i = 0, tries = 0; i < LISTENERS; tries++) {
            MUST(skt_world_random_point(self.world, &body, NULL, 0, 1U << SKT_SURFACE_FLOOR,
                                        &self.places[i], NULL));
            i += tries > 50000 || glms_vec3_distance(lifted(self.world, source),
                                                     lifted(self.world, self.places[i])) < radius;
        }
        seat(&self);
        MUST(sound(&self, source, radius));
        brute.bvh = self.world->scene.bvh;
        brute.source = lifted(self.world, source);
        fill(&brute);
        for (int i = 0; i < LISTENERS; i++) {
            vec3s ear = lifted(self.world, self.places[i]);
            compare(all, self.lengths[i], flooded_length(&brute, ear),
                    glms_vec3_distance(ear, brute.source), radius, 0.1);
        }
    }
    MUST(skt_world_destroy(self.world));
}

static void in_space_it_agrees_with_a_flood(void **state) {
    (void)state;
    tally all = {0};
    try_level("recast/dungeon.obj", 1, &all);
    try_level("recast/nav_test.obj", 1, &all);
    try_level("pandora/pandora.obj", 1.0F / 8, &all);
    try_level("trenchfold/level.obj", 1.0F / 32, &all);
    print_tally("3D", all);
    assert_true(all.round_corners > 100);
    assert_true(all.missed + all.too_short + all.too_long <= all.pairs / 200);
}

static void short_memory_is_reported_and_nobody_hears(void **state) {
    (void)state;
    skt_random random = skt_random_stream(1, 0);
    grid_map map = random_map(30, 0.2, 0, &random);
    skt_vec3 source = random_open_cell(&map, &random);
    float lengths[LISTENERS];
    bool was_short = true;
    for (long allowed = -1; was_short || allowed == 0; allowed++) {
        skt_level *level;
        skt_fixture door;
        MUST(level_of_map(&map, &level, NULL));
        audience self = gather(level);
        MUST(skt_obstacle_add(self.world, (skt_vec3){15, 0, 0}, (skt_vec3){15.1F, 30, 4}, &door,
                              NULL));
        MUST(skt_obstacle_set_muffle(self.world, door, 2, NULL));
        random = skt_random_stream(2, 0);
        for (int i = 0; i < LISTENERS; i++) {
            self.places[i] = random_open_cell(&map, &random);
        }
        seat(&self);
        begin_shortage(&memory, allowed < 0 ? 100000 : allowed, false);
        skt_status status = sound(&self, source, 25);
        was_short = end_shortage(&memory);
        assert_int_equal(status, was_short ? SKT_NO_MEMORY : SKT_OK);
        for (int i = 0; i < LISTENERS && was_short; i++) {
            assert_true(self.lengths[i] == INFINITY);
        }
        MUST(sound(&self, source, 25));
        if (allowed < 0) {
            memcpy(lengths, self.lengths, sizeof lengths);
        }
        assert_memory_equal(lengths, self.lengths, sizeof lengths);
        MUST(skt_world_destroy(self.world));
        assert_int_equal(memory.blocks, 0);
    }
    free(map.walls);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_memory_is_reported_and_nobody_hears),
        cmocka_unit_test(in_2d_it_goes_by_the_tangents),
        cmocka_unit_test(in_space_it_agrees_with_a_flood),
    };
    skt_set_allocator(rationed, &memory);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
