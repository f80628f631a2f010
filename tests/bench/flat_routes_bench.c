// Routes on 2D maps through find_path: their lengths beside the true shortest for the body, and
// their time beside a plain A* over the map's cells.
#include <stdio.h>

#include "../core/tangent_graph.h"
#include "harness.h"

enum {
    ROUNDS = 5,
    TRIPS = 200, // in each round, which has its own
    CHECKED = ROUNDS * TRIPS,
};

static skt_error error;
#define MUST(call) bench_require(call, &error)

typedef struct grid_node {
    float cost;
    uint32_t search; // the latest to have reached it
    uint32_t parent;
    bool closed;
} grid_node;

// Eight ways, never across a wall's corner, with the octile heuristic and a binary heap. Nothing is
// cleared or allocated between searches.
typedef struct grid_search {
    const grid_map *map;
    grid_node *nodes;
    uint32_t *path, search;
    skt_heap open;
} grid_search;

static const float DIAGONAL = 1.41421356F;

static float octile(int x, int y) {
    x = abs(x);
    y = abs(y);
    return x > y ? (float)x + (DIAGONAL - 1) * (float)y : (float)y + (DIAGONAL - 1) * (float)x;
}

static void expand_cell(grid_search *self, int cell, int goal_x, int goal_y) {
    static const int STEPS[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                    {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    int side = self->map->side;
    const uint8_t *walls = self->map->walls;
    int x = cell % side - goal_x;
    int y = cell / side - goal_y;
    for (int i = 0; i < 8; i++) {
        int next = cell + STEPS[i][0] + STEPS[i][1] * side;
        if (walls[next] || (i >= 4 && (walls[cell + STEPS[i][0]] || walls[next - STEPS[i][0]]))) {
            continue;
        }
        grid_node *node = &self->nodes[next];
        float cost = self->nodes[cell].cost + (i >= 4 ? DIAGONAL : 1);
        if (node->search != self->search || (!node->closed && cost < node->cost)) {
            *node = (grid_node){cost, self->search, (uint32_t)cell, false};
            float estimate = cost + octile(x + STEPS[i][0], y + STEPS[i][1]);
            if (!skt_heap_push(&self->open, estimate, (uint32_t)next)) {
                bench_fail("out of memory");
            }
        }
    }
}

static float grid_route(grid_search *self, skt_vec3 from, skt_vec3 to) {
    int start = (int)from.y * self->map->side + (int)from.x;
    int goal = (int)to.y * self->map->side + (int)to.x;
    self->open.count = 0;
    self->nodes[start] = (grid_node){0, ++self->search, (uint32_t)start, false};
    for (int cell = start; cell != goal; cell = (int)skt_heap_pop(&self->open)) {
        if (!self->nodes[cell].closed) {
            self->nodes[cell].closed = true;
            expand_cell(self, cell, (int)to.x, (int)to.y);
        }
        if (self->open.count == 0) {
            bench_fail("the grid has no way where skitter has one");
        }
    }
    uint32_t count = 0;
    for (uint32_t cell = (uint32_t)goal; cell != (uint32_t)start; cell = self->nodes[cell].parent) {
        self->path[count++] = cell;
    }
    return self->nodes[goal].cost;
}

typedef struct contest {
    skt_world *world;
    skt_body body;
    grid_search grid;
    skt_vec3 ends[CHECKED][2];
    float lengths[CHECKED], grid_lengths[CHECKED];
    int asked, grid_asked;
} contest;

static void run_skitter(void *user) {
    contest *self = user;
    for (int i = 0; i < TRIPS; i++, self->asked++) {
        const skt_vec3 *ends = self->ends[self->asked];
        skt_path path;
        MUST(skt_world_find_path(self->world, ends[0], ends[1], &self->body, NULL, &path, &error));
        self->lengths[self->asked] = path.length;
    }
}

static void run_grid(void *user) {
    contest *self = user;
    for (int i = 0; i < TRIPS; i++, self->grid_asked++) {
        const skt_vec3 *ends = self->ends[self->grid_asked];
        self->grid_lengths[self->grid_asked] = grid_route(&self->grid, ends[0], ends[1]);
    }
}

// Marks the cells that one leads to, and gives their number.
static int flood_cells(const grid_map *map, int seed, int *marks, uint32_t *stack) {
    int count = 0;
    marks[seed] = seed;
    stack[0] = (uint32_t)seed;
    for (int depth = 1; depth > 0; count++) {
        int cell = (int)stack[--depth];
        const int around[] = {cell - 1, cell + 1, cell - map->side, cell + map->side};
        for (int i = 0; i < 4; i++) {
            if (!map->walls[around[i]] && marks[around[i]] == 0) {
                marks[around[i]] = seed;
                stack[depth++] = (uint32_t)around[i];
            }
        }
    }
    return count;
}

// Only pairs with a way between them, since the grid's search for any other floods the whole map.
static void choose_ends(contest *self, const grid_map *map, skt_random *random) {
    int *marks = calloc((size_t)map->side * (size_t)map->side, sizeof *marks);
    for (int i = 0; i < CHECKED;) {
        int cells[2];
        for (int k = 0; k < 2; k++) {
            self->ends[i][k] = random_open_cell(map, random);
            cells[k] = (int)self->ends[i][k].y * map->side + (int)self->ends[i][k].x;
        }
        if (marks[cells[0]] == 0) {
            flood_cells(map, cells[0], marks, self->grid.path);
        }
        i += cells[0] != cells[1] && marks[cells[0]] == marks[cells[1]];
    }
    free(marks);
}

static void compare(bench_table *table, const char *name, const grid_map *map, skt_world *world,
                    skt_random *random) {
    size_t cells = (size_t)map->side * (size_t)map->side;
    static contest self;
    self = (contest){.world = world, .body = skt_body_defaults(1)};
    self.grid = (grid_search){.map = map,
                              .nodes = calloc(cells, sizeof(grid_node)),
                              .path = calloc(cells, sizeof(uint32_t))};
    choose_ends(&self, map, random);
    bench_entry entries[] = {{run_skitter, &self, 0}, {run_grid, &self, 0}};
    bench_race(entries, 2, ROUNDS);

    tangent_graph graph = tangent_graph_of(map, self.body.radius);
    double sum = 0;
    double worst = 0;
    double grid_sum = 0;
    int over = 0;
    for (int i = 0; i < CHECKED; i++) {
        double shortest = shortest_length(&graph, self.ends[i][0], self.ends[i][1]);
        double excess = 100 * (self.lengths[i] / shortest - 1);
        if (excess < -0.05) {
            bench_fail("a route of %g m beats the shortest, of %g m", self.lengths[i], shortest);
        }
        sum += excess;
        worst = fmax(worst, excess);
        over += excess > 0.5;
        grid_sum += 100 * (self.grid_lengths[i] / shortest - 1);
    }
    bench_table_row(table, "%s\t%.1f\t%.0f\t%.1f\t%.2f%%\t%.2f%%\t%d\t%.1f%%", name,
                    entries[0].seconds / TRIPS * 1e6, entries[1].seconds / TRIPS * 1e6,
                    entries[1].seconds / entries[0].seconds, sum / CHECKED, worst, over,
                    grid_sum / CHECKED);
    free_tangent_graph(&graph);
    free(self.grid.nodes);
    free(self.grid.path);
    skt_free(self.grid.open.keys);
}

static void measure(bench_table *table, const char *name, int side, double walls, int rounds) {
    skt_random random = skt_random_stream(1, (uint64_t)side);
    grid_map map = random_map(side, walls, rounds, &random);
    skt_world_def def = skt_world_defaults();
    skt_world *world;
    MUST(level_of_map(&map, &def.level, &error));
    MUST(skt_world_create(&def, &world, &error));
    skt_body body = skt_body_defaults(1);
    MUST(skt_world_prepare(world, &body, NULL, NULL, &error));
    compare(table, name, &map, world, &random);
    MUST(skt_world_destroy(world));
    skt_level_release(def.level);
    free(map.walls);
}

int main(void) {
    bench_table *table = bench_table_create(
        "Routes on 2D maps, and how much longer they are than the shortest",
        "map\tskitter, us\tgrid A*, us\ttimes faster\tmean\tworst\tover 0.5%\tgrid's mean");
    measure(table, "512 x 512 cave", 512, 0.45, 5);
    measure(table, "100 x 100 cave", 100, 0.45, 5);
    measure(table, "100 x 100, 2% pillars", 100, 0.02, 0);
    measure(table, "100 x 100, 15% pillars", 100, 0.15, 0);
    bench_table_print(table);
    return 0;
}
