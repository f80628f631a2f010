// The exact length of a disc's shortest route on a grid map: A* over the lines that are tangent to
// circles round the corners of walls, and the arcs between them. It shares no geometry with
// skitter. The radius must be at most 0.45 cells.
#ifndef SKT_TESTS_TANGENT_GRAPH_H
#define SKT_TESTS_TANGENT_GRAPH_H

#include <math.h>

#include "base/heap.h"
#include "grid_map.h"

#define TANGENT_ROUNDING 1e-9

typedef struct circle {
    double x, y;
    double radius;    // negative if a route goes round it clockwise, and 0 for a route's end
    int out_x, out_y; // the quarter that faces away from its wall
    bool is_listed;
    uint32_t first_tangent, end_tangent;
} circle;

typedef struct tangent {
    uint32_t to;
    double x, y; // its direction
    double length;
    uint32_t query; // the latest to have reached it
    double cost;    // of the way to its end
} tangent;

typedef struct tangent_graph {
    const grid_map *map;
    double radius;
    circle *circles;
    uint32_t *circle_ends; // by corner: where its two circles end, or 0
    bool *reached;         // by column
    tangent *tangents;
    uint32_t circle_count, circle_capacity, tangent_count, tangent_capacity, query;
    skt_heap open;
} tangent_graph;

static inline int walls_at_corner(const grid_map *map, int x, int y) {
    return is_wall_at(map, x - 1, y - 1) + is_wall_at(map, x, y - 1) + is_wall_at(map, x - 1, y) +
           is_wall_at(map, x, y);
}

static inline tangent_graph tangent_graph_of(const grid_map *map, double radius) {
    tangent_graph graph = {.map = map, .radius = radius};
    graph.circle_ends = skt_alloc((size_t)map->side * (size_t)map->side, sizeof(uint32_t));
    graph.reached = skt_alloc((size_t)map->side, sizeof(bool));
    for (int i = 0; i < 2 * map->side * map->side; i++) {
        int x = i / 2 % map->side;
        int y = i / 2 / map->side;
        circle round = {.x = x, .y = y, .radius = i % 2 ? radius : -radius};
        round.out_x = is_wall_at(map, x, y) || is_wall_at(map, x, y - 1) ? -1 : 1;
        round.out_y = is_wall_at(map, x, y) || is_wall_at(map, x - 1, y) ? -1 : 1;
        if (walls_at_corner(map, x, y) == 1 &&
            !SKT_APPEND(graph.circles, graph.circle_count, graph.circle_capacity, round)) {
            abort();
        }
        graph.circle_ends[i / 2] = walls_at_corner(map, x, y) == 1 ? graph.circle_count : 0;
    }
    return graph;
}

static inline void free_tangent_graph(tangent_graph *graph) {
    SKT_FREE_ALL(graph->circles, graph->circle_ends, graph->reached, graph->tangents,
                 graph->open.keys);
}

// A line between two clear points is clear if it enters no wall and passes no corner too near.
static inline bool is_line_clear(const tangent_graph *graph, double x, double y,
                                 const tangent *line) {
    int samples = (int)(4 * line->length) + 1;
    for (int i = 0; i <= samples; i++) {
        double at_x = x + line->x * line->length * i / samples;
        double at_y = y + line->y * line->length * i / samples;
        int corner_x = (int)(at_x + 0.5);
        int corner_y = (int)(at_y + 0.5);
        double along = (corner_x - x) * line->x + (corner_y - y) * line->y;
        double aside = (corner_x - x) * line->y - (corner_y - y) * line->x;
        if (is_wall_at(graph->map, (int)at_x, (int)at_y) ||
            (along > 0 && along < line->length && fabs(aside) < graph->radius - TANGENT_ROUNDING &&
             walls_at_corner(graph->map, corner_x, corner_y) > 0)) {
            return false;
        }
    }
    return true;
}

// Whether a direction, of any length, touches a circle in its open quarter.
static inline bool touches_open_quarter(const circle *round, double x, double y) {
    return round->radius * y * round->out_x > -TANGENT_ROUNDING &&
           -round->radius * x * round->out_y > -TANGENT_ROUNDING;
}

static inline bool find_tangent(const tangent_graph *graph, const circle *from, const circle *to,
                                tangent *line) {
    double x = to->x - from->x;
    double y = to->y - from->y;
    double shift = to->radius - from->radius;
    double square = x * x + y * y;
    if (square <= shift * shift) {
        return false;
    }
    double length = sqrt(square - shift * shift);
    double along_x = length * x + shift * y;
    double along_y = length * y - shift * x;
    if (!touches_open_quarter(from, along_x, along_y) ||
        !touches_open_quarter(to, along_x, along_y)) {
        return false;
    }
    *line = (tangent){.x = along_x / square, .y = along_y / square, .length = length};
    return is_line_clear(graph, from->x + from->radius * line->y, from->y - from->radius * line->x,
                         line);
}

// Those that end in one cell.
static inline void add_tangents(tangent_graph *graph, const circle *from, int x, int y) {
    for (int i = 0; i < 8; i++) {
        uint32_t end = graph->circle_ends[(y + i / 4) * graph->map->side + x + i / 2 % 2];
        const circle *to = end > 0 ? &graph->circles[end - 1 - i % 2] : NULL;
        tangent line;
        if (to && (to->out_x < 0) == i / 2 % 2 && (to->out_y < 0) == i / 4 &&
            find_tangent(graph, from, to, &line)) {
            line.to = (uint32_t)(to - graph->circles);
            if (!SKT_APPEND(graph->tangents, graph->tangent_count, graph->tangent_capacity, line)) {
                abort();
            }
        }
    }
}

// A line passes only through cells that steps in its two directions lead to.
static inline void sweep_quadrant(tangent_graph *graph, const circle *from, int step_x,
                                  int step_y) {
    int first_x = (int)(from->x + 0.5 * from->out_x);
    int first_y = (int)(from->y + 0.5 * from->out_y);
    memset(graph->reached, 0, (size_t)graph->map->side * sizeof *graph->reached);
    graph->reached[first_x] = true;
    for (int y = first_y, farthest = 0; farthest >= 0; y += step_y) {
        int limit = farthest;
        farthest = -1;
        for (int i = 0, x = first_x; i <= limit || farthest == i - 1; i++, x += step_x) {
            bool is_led_to = graph->reached[x] || (i > 0 && farthest == i - 1);
            graph->reached[x] = is_led_to && !is_wall_at(graph->map, x, y);
            if (graph->reached[x]) {
                farthest = i;
                add_tangents(graph, from, x, y);
            }
        }
    }
}

static inline void list_tangents(tangent_graph *graph, circle *from) {
    from->first_tangent = graph->tangent_count;
    for (int i = 0; i < 4; i++) {
        if (touches_open_quarter(from, i % 2 ? 1 : -1, i < 2 ? -1 : 1)) {
            sweep_quadrant(graph, from, i % 2 ? 1 : -1, i < 2 ? -1 : 1);
        }
    }
    from->end_tangent = graph->tangent_count;
    from->is_listed = true;
}

// INFINITY if a route would have to go round the circle the wrong way.
static inline double arc_between(const circle *round, const tangent *in, const tangent *out) {
    double arc =
        round->radius * atan2(in->x * out->y - in->y * out->x, in->x * out->x + in->y * out->y);
    return arc > -TANGENT_ROUNDING ? arc : INFINITY;
}

// Offers every way on from the end of a tangent, and gives the cost of going straight to the goal.
static inline double leave_circle(tangent_graph *graph, circle *round, tangent in,
                                  const circle *goal) {
    if (!round->is_listed) {
        list_tangents(graph, round);
    }
    for (uint32_t i = round->first_tangent; i < round->end_tangent; i++) {
        tangent *out = &graph->tangents[i];
        const circle *next = &graph->circles[out->to];
        double cost = in.cost + arc_between(round, &in, out) + out->length;
        if (cost < (out->query == graph->query ? out->cost - TANGENT_ROUNDING : INFINITY)) {
            out->query = graph->query;
            out->cost = cost;
            double rest = hypot(goal->x - next->x - next->radius * out->y,
                                goal->y - next->y + next->radius * out->x);
            if (!skt_heap_push(&graph->open, (float)(cost + rest), i)) {
                abort();
            }
        }
    }
    tangent last;
    return find_tangent(graph, round, goal, &last)
               ? in.cost + arc_between(round, &in, &last) + last.length
               : INFINITY;
}

// Between two points that are clear of the walls; INFINITY if there is no way.
static inline double shortest_length(tangent_graph *graph, skt_vec3 from, skt_vec3 to) {
    circle start = {.x = from.x, .y = from.y};
    circle goal = {.x = to.x, .y = to.y};
    graph->query++;
    graph->open.count = 0;
    double best = from.x == to.x && from.y == to.y
                      ? 0
                      : leave_circle(graph, &start, (tangent){.x = 1}, &goal);
    while (graph->open.count > 0 && skt_heap_least(&graph->open) < best) {
        tangent in = graph->tangents[skt_heap_pop(&graph->open)];
        best = fmin(best, leave_circle(graph, &graph->circles[in.to], in, &goal));
    }
    return best;
}

#endif
