// Fliers' routes against Theta* on a fine grid, and whole flights along them.
#include <stdlib.h>

#include "base/heap.h"
#include "base/index_map.h"
#include "base/random.h"
#include "harness.h"
#include "sim/world.h"
#include "skitter/skitter.h"

enum {
    ROUTES = 2000,
    PEER_ROUTES = 100,
    MOST_PEER_NODES = 400000,
    MOST_STEPS = 60 * 120,
};

static const float RADIUS = 0.4F;
static const float LONGEST_TRIP = 30;

typedef struct node {
    vec3s point;
    float length;
    uint32_t parent;
    bool is_closed, is_free;
} node;

// A lattice through the start, with one point to each radius.
typedef struct peer {
    const skt_bvh *bvh;
    node *nodes;
    uint32_t count;
    skt_index_map by_place;
    skt_heap open;
} peer;

static bool is_clear(const skt_bvh *bvh, vec3s from, vec3s to) {
    vec3s way = glms_vec3_sub(to, from);
    skt_bvh_hit hit;
    return !skt_bvh_blocked(bvh, from, to, SKT_ALL_LAYERS) &&
           !skt_bvh_sweep(bvh, from, 0.99F * RADIUS, skt_direction_or(way, SKT_UP),
                          glms_vec3_norm(way), SKT_ALL_LAYERS, &hit);
}

static uint32_t node_beside(peer *self, uint32_t index, int side) {
    const int steps[] = {side % 3 - 1, side / 3 % 3 - 1, side / 9 - 1};
    vec3s step = skt_xyz((float)steps[0], (float)steps[1], (float)steps[2]);
    vec3s point = skt_along(self->nodes[index].point, step, RADIUS);
    vec3s cell = glms_vec3_divs(glms_vec3_sub(point, self->nodes[0].point), RADIUS);
    uint64_t key = skt_lattice_key((int)roundf(cell.x), (int)roundf(cell.y), (int)roundf(cell.z));
    uint32_t *found = skt_index_map_at(&self->by_place, key);
    if (!found) {
        bench_fail("out of memory");
    }
    if (*found == SKT_NO_INDEX) {
        *found = self->count++;
        self->nodes[*found] = (node){point, INFINITY, 0, false, is_clear(self->bvh, point, point)};
    }
    return *found;
}

// The lazy form: a line of sight is checked only when its end is expanded.
static bool check_parent(peer *self, uint32_t index) {
    node *own = &self->nodes[index];
    if (is_clear(self->bvh, self->nodes[own->parent].point, own->point)) {
        return true;
    }
    own->length = INFINITY;
    for (int side = 0; side < 27; side++) {
        uint32_t beside = node_beside(self, index, side);
        const node *other = &self->nodes[beside];
        float length = other->length + glms_vec3_distance(other->point, own->point);
        if (other->is_closed && length < own->length &&
            is_clear(self->bvh, other->point, own->point)) {
            own->length = length;
            own->parent = beside;
        }
    }
    return own->length < INFINITY;
}

// INFINITY if it finds no way within its limit.
static float theta_star(peer *self, vec3s from, vec3s to) {
    skt_index_map_clear(&self->by_place);
    self->nodes[0] = (node){from, .is_free = true};
    self->count = 1;
    self->open.count = 0;
    bool ok = skt_heap_push(&self->open, 0, 0);
    while (ok && self->open.count > 0 && self->count < MOST_PEER_NODES - 27) {
        uint32_t index = skt_heap_pop(&self->open);
        node *own = &self->nodes[index];
        if (own->is_closed || own->length == INFINITY || !check_parent(self, index)) {
            continue;
        }
        own->is_closed = true;
        const node *parent = &self->nodes[own->parent];
        if (glms_vec3_distance(own->point, to) < 2 * RADIUS &&
            is_clear(self->bvh, own->point, to)) {
            own = is_clear(self->bvh, parent->point, to) ? &self->nodes[own->parent] : own;
            return own->length + glms_vec3_distance(own->point, to);
        }
        for (int side = 0; side < 27; side++) {
            uint32_t beside = node_beside(self, index, side);
            node *next = &self->nodes[beside];
            float length = parent->length + glms_vec3_distance(parent->point, next->point);
            if (next->is_free && !next->is_closed && length < next->length) {
                next->length = length;
                next->parent = own->parent;
                ok &= skt_heap_push(&self->open, length + glms_vec3_distance(next->point, to),
                                    beside);
            }
        }
    }
    return INFINITY;
}

static int compare(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

typedef struct trial {
    skt_world *world;
    skt_body body;
    skt_vec3 ends[ROUTES][2];
    float lengths[ROUTES]; // INFINITY where there is no route
    double seconds[ROUTES];
} trial;

static vec3s centre_of(const trial *self, skt_vec3 feet) {
    return skt_along(skt_point_in(&self->world->frame, feet), SKT_UP, RADIUS);
}

// Both ends are over the floor, a metre up, and at most a trip apart.
static void choose_ends(trial *self) {
    skt_error error;
    skt_body walker = skt_body_defaults(1);
    for (int i = 0; i < ROUTES; i++) {
        skt_vec3 *ends = self->ends[i];
        bench_require(skt_world_random_point(self->world, &walker, NULL, INFINITY, 0, ends, &error),
                      &error);
        do {
            bench_require(
                skt_world_random_point(self->world, &walker, NULL, INFINITY, 0, ends + 1, &error),
                &error);
        } while (glms_vec3_distance(skt_vec_load(ends[0]), skt_vec_load(ends[1])) > LONGEST_TRIP);
        for (int k = 0; k < 2; k++) {
            ends[k].y += 0.8F;
            bench_require(
                skt_world_nearest(self->world, ends[k], &self->body, INFINITY, 0, ends + k, &error),
                &error);
        }
    }
}

// Gives the seconds that all have taken.
static double time_routes(trial *self) {
    double total = 0;
    for (int i = 0; i < ROUTES; i++) {
        skt_path path;
        double start = bench_seconds();
        skt_status status = skt_world_find_path(self->world, self->ends[i][0], self->ends[i][1],
                                                &self->body, NULL, &path, NULL);
        self->seconds[i] = bench_seconds() - start;
        self->lengths[i] = status == SKT_OK ? path.length : INFINITY;
        total += self->seconds[i];
    }
    qsort(self->seconds, ROUTES, sizeof *self->seconds, compare);
    return total;
}

// Gives whether it has arrived, and lowers `least` to the room that it had, in radii.
static bool fly(trial *self, int index, float *least) {
    skt_error error;
    skt_agent_def def = skt_agent_defaults(self->world);
    skt_go_to_def order = skt_go_to_defaults();
    skt_entity agent;
    skt_motion_view motion = {.status = SKT_MOVE_STATUS_MOVING};
    def.body = self->body;
    def.position = self->ends[index][0];
    order.point = self->ends[index][1];
    bench_require(skt_agent_spawn(self->world, &def, &agent, &error), &error);
    bench_require(skt_agent_go_to(self->world, agent, &order, &error), &error);
    for (int step = 0; step < MOST_STEPS && motion.status == SKT_MOVE_STATUS_MOVING; step++) {
        skt_entity_view view;
        skt_bvh_hit hit;
        bench_require(skt_world_step(self->world, 1, &error), &error);
        bench_require(skt_agent_get_motion(self->world, agent, &motion, &error), &error);
        bench_require(skt_entity_get(self->world, agent, &view, &error), &error);
        if (skt_bvh_closest(self->world->scene.bvh, centre_of(self, view.position), RADIUS,
                            SKT_ALL_LAYERS, &hit)) {
            *least = glm_min(*least, hit.distance / RADIUS);
        }
    }
    bench_require(skt_entity_remove(self->world, agent, &error), &error);
    return motion.status == SKT_MOVE_STATUS_ARRIVED;
}

typedef struct comparison {
    int count, close, missed; // the second is of those within 3%
    float mean, worst;
} comparison;

// The first routes that are not straight, and any that were not found.
static comparison compare_with_peer(const trial *self) {
    peer grid = {self->world->scene.bvh, skt_alloc(MOST_PEER_NODES, sizeof(node))};
    comparison result = {0};
    for (int i = 0, tried = 0; grid.nodes && i < ROUTES; i++) {
        vec3s from = centre_of(self, self->ends[i][0]);
        vec3s to = centre_of(self, self->ends[i][1]);
        bool is_found = self->lengths[i] < INFINITY;
        if (is_clear(grid.bvh, from, to) || (tried++ >= PEER_ROUTES && is_found)) {
            continue;
        }
        float best = theta_star(&grid, from, to);
        result.missed += best < INFINITY && !is_found;
        if (best < INFINITY && is_found) {
            result.count++;
            result.close += self->lengths[i] <= 1.03F * best;
            result.mean += (self->lengths[i] / best - result.mean) / (float)result.count;
            result.worst = glm_max(result.worst, self->lengths[i] / best);
        }
    }
    SKT_FREE_ALL(grid.nodes, grid.by_place.slots, grid.open.keys);
    return result;
}

static void measure(const char *name, skt_level *level, void *table) {
    static trial self;
    skt_error error;
    skt_world_def def = skt_world_defaults();
    def.level = level;
    bench_require(skt_world_create(&def, &self.world, &error), &error);
    self.body = skt_body_defaults(1);
    self.body.fly.able = true;
    self.body.speed = 6;
    choose_ends(&self);
    double cold = time_routes(&self);
    // Other trips, through the octrees that those have made.
    static trial warm;
    warm = self;
    choose_ends(&warm);
    time_routes(&warm);
    comparison lengths = compare_with_peer(&self);

    int found = 0;
    int arrived = 0;
    float least = 1;
    for (int i = 0; i < ROUTES; i++) {
        found += self.lengths[i] < INFINITY;
        arrived += self.lengths[i] < INFINITY && fly(&self, i, &least);
    }
    bench_table_row(table, "%s\t%.2f\t%.3f\t%.2f\t%.3f\t%.2f\t%d of %d\t%d\t%d of %d\t%.3f", name,
                    1e3 * cold / ROUTES, 1e3 * warm.seconds[ROUTES / 2],
                    1e3 * warm.seconds[ROUTES * 99 / 100], lengths.mean, lengths.worst,
                    lengths.close, lengths.count, lengths.missed, arrived, found, least);
    bench_require(skt_world_destroy(self.world), &error);
}

int main(void) {
    bench_table *table =
        bench_table_create("Flights of up to 30 m, with times in ms and lengths against Theta*",
                           "level\tfirst use\tmedian\t99th\tmean "
                           "length\tworst\twithin 3%\tmissed\tarrived\tleast room");
    bench_each_level(measure, table);
    bench_table_print(table);
    return 0;
}
