// 1,000 agents chase one moving target: shared searches, beside a search for each agent.
#include <math.h>

#include "base/memory.h"
#include "harness.h"
#include "sim/phases.h"
#include "skitter/skitter.h"

enum {
    AGENTS = 1000,
    STOPS = 8, // of the target, at each of which everyone gets a new route
    ROUNDS = 3,
    RATE = 60,
    PURSUIT_SECONDS = 20,
};

static const skt_nav_size BODY = {0.4F, 1.8F, 0.5F, 50};
static const float TARGET_SPEED = 5;
static const double LONGEST_SHARE = 1.01;

typedef struct hunt {
    skt_level *level;
    const skt_geometry *geometry;
    const skt_navmesh *mesh;
    skt_place agents[AGENTS], stops[STOPS];
} hunt;

// Chasers of one target share their searches. Those with a target each, on the same spot, cannot.
typedef struct side {
    const hunt *scene;
    skt_world *world;
    skt_entity agents[AGENTS], targets[AGENTS];
    uint32_t target_count;
    double seconds, metres;
} side;

static skt_error error;
#define MUST(call) bench_require(call, &error)

static skt_place place_near(skt_search *search, const hunt *scene, skt_random *random,
                            skt_place near) {
    skt_place place;
    if (skt_nav_random_near(search, scene->mesh, random, near, INFINITY, &place) != SKT_OK) {
        bench_fail("there is no floor");
    }
    return place;
}

// Of a few random places, the one that most of the others lead to.
static skt_place main_floor(const skt_navmesh *mesh, skt_random *random) {
    skt_place places[32];
    for (size_t i = 0; i < SKT_COUNT_OF(places); i++) {
        if (skt_nav_random(mesh, random, &places[i]) != SKT_OK) {
            bench_fail("there is no floor");
        }
    }
    size_t best = 0;
    int most = 0;
    for (size_t i = 0; i < SKT_COUNT_OF(places); i++) {
        int count = 0;
        for (size_t k = 0; k < SKT_COUNT_OF(places); k++) {
            count += skt_nav_reachable(mesh, places[k].poly, places[i].poly);
        }
        best = count > most ? i : best;
        most = count > most ? count : most;
    }
    return places[best];
}

static void scatter(hunt *scene, skt_search *search) {
    skt_random random = skt_random_stream(1, 0);
    skt_place home = main_floor(scene->mesh, &random);
    for (int i = 0; i < AGENTS; i++) {
        scene->agents[i] = place_near(search, scene, &random, home);
    }
    for (int i = 0; i < STOPS; i++) {
        scene->stops[i] = place_near(search, scene, &random, home);
    }
}

static skt_vec3 point_of(const hunt *scene, vec3s position) {
    return skt_point_out(&scene->geometry->frame, position);
}

static void move_targets(const side *self, vec3s position) {
    skt_vec3 point = point_of(self->scene, position);
    for (uint32_t i = 0; i < self->target_count; i++) {
        MUST(skt_entity_set_position(self->world, self->targets[i], point, NULL, &error));
    }
}

static void open_side(side *self, const hunt *scene, uint32_t target_count) {
    *self = (side){.scene = scene, .target_count = target_count};
    skt_world_def def = skt_world_defaults();
    def.level = scene->level;
    MUST(skt_world_create(&def, &self->world, &error));
    skt_target_def target = skt_target_defaults(self->world);
    for (uint32_t i = 0; i < target_count; i++) {
        MUST(skt_target_add(self->world, &target, &self->targets[i], &error));
    }
    skt_agent_def agent = skt_agent_defaults(self->world);
    agent.senses.sight.range = 0;
    for (int i = 0; i < AGENTS; i++) {
        agent.position = point_of(scene, scene->agents[i].position);
        MUST(skt_agent_spawn(self->world, &agent, &self->agents[i], &error));
    }
}

static const skt_mover *mover_of(const side *self, int agent) {
    const skt_population *entities = &self->world->entities;
    return &entities->movers[skt_registry_find(&entities->registry, self->agents[agent])];
}

static void order_all(const side *self) {
    skt_go_to_def go = skt_go_to_defaults();
    for (uint32_t i = 0; i < AGENTS; i++) {
        go.entity = self->targets[i % self->target_count];
        MUST(skt_agent_go_to(self->world, self->agents[i], &go, &error));
    }
}

static bool anyone_waits(const side *self) {
    for (int i = 0; i < AGENTS; i++) {
        if (mover_of(self, i)->order.wants_plan) {
            return true;
        }
    }
    return false;
}

static void keep_best(side *self, double seconds) {
    self->seconds = self->seconds > 0 ? fmin(self->seconds, seconds) : seconds;
}

// Runs the world's plan phase alone, so that both sides plan from the same places.
static void route_everyone(side *self) {
    double seconds = 0;
    self->metres = 0;
    for (int stop = 0; stop < STOPS; stop++) {
        move_targets(self, self->scene->stops[stop].position);
        for (int i = 0; i < AGENTS; i++) {
            MUST(skt_agent_stop(self->world, self->agents[i], &error));
        }
        skt_drop_shared_searches(&self->world->planner.shared);
        order_all(self);
        while (anyone_waits(self)) {
            double start = bench_seconds();
            skt_plan_phase(self->world);
            seconds += bench_seconds() - start;
        }
        for (int i = 0; i < AGENTS; i++) {
            const skt_mover *mover = mover_of(self, i);
            if (skt_is_moving(mover) && mover->path.count < 2) {
                bench_fail("agent %d has no route", i);
            }
            self->metres += mover->order.remaining;
        }
    }
    keep_best(self, seconds);
}

// The bare searches, with none of a world's work round them.
static void search_for_everyone(side *self, skt_search *search) {
    const hunt *scene = self->scene;
    double start = bench_seconds();
    self->metres = 0;
    for (int stop = 0; stop < STOPS; stop++) {
        for (int i = 0; i < AGENTS; i++) {
            skt_route route;
            if (skt_nav_route(search, scene->mesh, scene->agents[i], scene->stops[stop], &route) !=
                SKT_OK) {
                bench_fail("agent %d has no route of its own", i);
            }
            for (uint32_t k = 1; k < route.count; k++) {
                self->metres +=
                    skt_flat_distance(route.corners[k - 1].position, route.corners[k].position);
            }
        }
    }
    keep_best(self, bench_seconds() - start);
}

// That far along a route, or its end.
static vec3s along(const skt_route *route, float distance) {
    for (uint32_t i = 1; i < route->count; i++) {
        vec3s from = route->corners[i - 1].position;
        float length = glms_vec3_distance(from, route->corners[i].position);
        if (distance < length) {
            return glms_vec3_lerp(from, route->corners[i].position, distance / length);
        }
        distance -= length;
    }
    return route->corners[route->count - 1].position;
}

// Whole steps, with the target on the run. Counts the plan phase, and how near the agents get.
static void pursue(side *sides, const skt_route *flight) {
    for (side *self = sides; self < sides + 2; self++) {
        open_side(self, self->scene, self->target_count);
        move_targets(self, along(flight, 0));
        order_all(self);
        for (int step = 0; step < PURSUIT_SECONDS * RATE; step++) {
            move_targets(self, along(flight, TARGET_SPEED * (float)step / RATE));
            MUST(skt_world_step(self->world, 1, &error));
        }
        skt_stats stats;
        MUST(skt_world_take_stats(self->world, &stats, &error));
        self->seconds = stats.phases[SKT_PHASE_PLAN];
        order_all(self);
        for (int i = 0; i < AGENTS; i++) {
            self->metres += mover_of(self, i)->order.remaining;
        }
        skt_world_destroy(self->world);
    }
}

static skt_route longest_flight(const hunt *scene, skt_search *search) {
    const skt_place *stops = scene->stops;
    int farthest = 1;
    for (int i = 2; i < STOPS; i++) {
        if (glms_vec3_distance(stops[0].position, stops[i].position) >
            glms_vec3_distance(stops[0].position, stops[farthest].position)) {
            farthest = i;
        }
    }
    skt_route flight;
    if (skt_nav_route(search, scene->mesh, stops[0], stops[farthest], &flight) != SKT_OK) {
        bench_fail("the target has no route");
    }
    return flight;
}

static void add_row(bench_table *table, const char *name, const side *sides, int repeats,
                    int routes) {
    bench_table_row(table, "%s\t%.2f\t%.2f\t%.1f\t%.2f\t%.2f", name,
                    1e3 * sides[0].seconds / repeats, 1e3 * sides[1].seconds / repeats,
                    sides[1].seconds / sides[0].seconds, sides[0].metres / routes,
                    sides[1].metres / routes);
}

static void measure(const char *name, skt_level *level, void *user) {
    bench_table **tables = user;
    static hunt scene;
    static side sides[2];
    skt_geometry *geometry;
    MUST(skt_level_freeze(level, &geometry, &error));
    scene = (hunt){.level = level, .geometry = geometry};
    MUST(skt_navmesh_for(geometry, BODY, NULL, &scene.mesh, &error));
    skt_search *search = skt_search_create();
    scatter(&scene, search);

    open_side(&sides[0], &scene, 1);
    sides[1] = (side){.scene = &scene, .target_count = AGENTS};
    for (int round = 0; round < ROUNDS; round++) {
        route_everyone(&sides[0]);
        search_for_everyone(&sides[1], search);
    }
    add_row(tables[0], name, sides, STOPS, STOPS * AGENTS);
    if (sides[0].metres > LONGEST_SHARE * sides[1].metres) {
        bench_fail("shared routes are over 1%% longer on %s", name);
    }
    skt_world_destroy(sides[0].world);

    // On the small levels the target has nowhere to run, and 1,000 bodies are one jam.
    skt_route flight = longest_flight(&scene, search);
    if (flight.length > 2 * TARGET_SPEED * PURSUIT_SECONDS) {
        pursue(sides, &flight);
        add_row(tables[1], name, sides, PURSUIT_SECONDS, AGENTS);
    }
    skt_search_destroy(search);
}

int main(void) {
    bench_table *tables[] = {
        bench_table_create("Routes for 1,000 chasers, each time that their target has moved",
                           "level\tshared ms\tseparate ms\ttimes cheaper\tshared m\tseparate m"),
        bench_table_create("Planning in each second of a chase, where only stale routes are redone",
                           "level\tshared ms\tseparate ms\ttimes cheaper\tshared m left\t"
                           "separate m left"),
    };
    bench_each_level(measure, tables);
    bench_table_print(tables[0]);
    bench_table_print(tables[1]);
    return 0;
}
