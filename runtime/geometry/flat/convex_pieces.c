// Sweeps down an outline, and fills between every other pair of edges with trapezoids.
#include "geometry/flat/convex_pieces.h"

#include <stdlib.h>

#include "base/memory.h"
#include "geometry/flat/plane.h"

enum {
    MOST_SLABS = 100000
};

typedef struct edge {
    skt_vec2 upper, lower;
    uint32_t right; // the edge across the last piece that this one is the left of
    uint32_t piece; // plus 1, or 0
} edge;

typedef struct spanning_edge {
    double x;
    uint32_t edge;
} spanning_edge;

typedef struct sweep {
    edge *edges;
    spanning_edge *across;
    double *stops; // falling
    skt_paths trapezoids;
    uint32_t edge_count, across_count, stop_count, stop_capacity;
} sweep;

// Leaves out repeated corners, and makes the area positive. Gives how many are kept.
static uint32_t tidy(const skt_vec2 *corners, uint32_t count, skt_vec2 *kept) {
    bool backwards = skt_outline_area(corners, count) < 0;
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = (i + 1) % count;
        skt_vec2 a = corners[backwards ? count - 1 - i : i];
        skt_vec2 b = corners[backwards ? count - 1 - next : next];
        if (fabs(a.x - b.x) + fabs(a.y - b.y) > SKT_HAIR) {
            kept[kept_count++] = a;
        }
    }
    return kept_count;
}

// Testing against the first corner as well tells a star from a convex polygon.
static bool is_convex(const skt_vec2 *corners, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        skt_vec2 a = corners[i];
        skt_vec2 b = corners[(i + 1) % count];
        if (skt_side_of(a, b, corners[(i + 2) % count]) < -SKT_HAIR ||
            skt_side_of(a, b, corners[0]) < -SKT_HAIR) {
            return false;
        }
    }
    return true;
}

static double x_at(const edge *line, double y) {
    skt_vec2 a = line->upper;
    skt_vec2 b = line->lower;
    return a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
}

static int compare_spanning(const void *a, const void *b) {
    const spanning_edge *first = a;
    const spanning_edge *second = b;
    if (first->x != second->x) {
        return first->x < second->x ? -1 : 1;
    }
    return (first->edge > second->edge) - (first->edge < second->edge);
}

static int compare_falling(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first < second) - (first > second);
}

static void find_edges_across(sweep *self, double top, double bottom) {
    double middle = (top + bottom) / 2;
    self->across_count = 0;
    for (uint32_t i = 0; i < self->edge_count && bottom - top > SKT_HAIR; i++) {
        const edge *each = &self->edges[i];
        if (each->upper.y < middle && middle < each->lower.y) {
            self->across[self->across_count++] = (spanning_edge){x_at(each, middle), i};
        }
    }
    qsort(self->across, self->across_count, sizeof *self->across, compare_spanning);
}

static bool find_crossing(const sweep *self, double top, double bottom, double *y) {
    for (uint32_t i = 1; i < self->across_count; i++) {
        const edge *left = &self->edges[self->across[i - 1].edge];
        const edge *right = &self->edges[self->across[i].edge];
        double above = x_at(right, top) - x_at(left, top);
        double below = x_at(right, bottom) - x_at(left, bottom);
        *y = above * below < 0 ? top + (bottom - top) * above / (above - below) : top;
        if (*y > top + SKT_HAIR && *y < bottom - SKT_HAIR) {
            return true;
        }
    }
    return false;
}

// A piece between the same two edges as the one above it lengthens that.
static void fill_slab(sweep *self, double top, double bottom) {
    skt_paths *pieces = &self->trapezoids;
    for (uint32_t i = 1; i < self->across_count && !pieces->out_of_memory; i += 2) {
        edge *left = &self->edges[self->across[i - 1].edge];
        const edge *right = &self->edges[self->across[i].edge];
        const skt_vec2 corners[] = {{x_at(left, top), top},
                                    {x_at(right, top), top},
                                    {x_at(right, bottom), bottom},
                                    {x_at(left, bottom), bottom}};
        skt_vec2 *above = left->piece ? &pieces->points[4 * (size_t)(left->piece - 1)] : NULL;
        if (above && left->right == self->across[i].edge && top - above[2].y <= SKT_HAIR) {
            above[2] = corners[2];
            above[3] = corners[3];
        } else {
            skt_paths_add(pieces, corners, 4);
            left->right = self->across[i].edge;
            left->piece = pieces->count;
        }
    }
}

static bool run_sweep(sweep *self, const skt_vec2 *corners, uint32_t count) {
    self->edges = skt_alloc(count, sizeof *self->edges);
    self->across = skt_alloc(count, sizeof *self->across);
    if (!self->edges || !self->across || !SKT_RESERVE(self->stops, self->stop_capacity, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        skt_vec2 a = corners[i];
        skt_vec2 b = corners[(i + 1) % count];
        self->edges[self->edge_count++] = a.y < b.y ? (edge){a, b} : (edge){b, a};
        self->stops[self->stop_count++] = a.y;
    }
    qsort(self->stops, count, sizeof *self->stops, compare_falling);

    double top = self->stops[--self->stop_count];
    for (int slabs = 0; self->stop_count > 0 && slabs < MOST_SLABS; slabs++) {
        double bottom = self->stops[self->stop_count - 1];
        double crossing;
        find_edges_across(self, top, bottom);
        if (!find_crossing(self, top, bottom, &crossing)) {
            fill_slab(self, top, bottom);
            top = self->stops[--self->stop_count];
        } else if (!SKT_APPEND(self->stops, self->stop_count, self->stop_capacity, crossing)) {
            return false;
        }
    }
    return true;
}

static void add_piece(skt_paths *pieces, const skt_vec2 *corners, uint32_t count, skt_vec2 *room) {
    if (skt_outline_area(corners, count) > SKT_HAIR) {
        skt_paths_add(pieces, room, tidy(corners, count, room));
    }
}

void skt_add_convex_pieces(skt_paths *pieces, const skt_vec2 *corners, uint32_t count) {
    skt_vec2 *outline = skt_alloc(2 * (size_t)count + 4, sizeof *outline);
    if (!outline) {
        pieces->out_of_memory = true;
        return;
    }
    count = tidy(corners, count, outline);
    if (is_convex(outline, count)) {
        add_piece(pieces, outline, count, outline + count);
    } else {
        sweep work = {0};
        pieces->out_of_memory |= !run_sweep(&work, outline, count);
        for (uint32_t i = 0; i < work.trapezoids.count; i++) {
            add_piece(pieces, skt_path_at(&work.trapezoids, i).points, 4, outline);
        }
        pieces->out_of_memory |= !skt_paths_free(&work.trapezoids);
        skt_free(work.edges);
        skt_free(work.across);
        skt_free(work.stops);
    }
    skt_free(outline);
}
