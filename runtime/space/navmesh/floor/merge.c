// Flips edges to a Delaunay triangulation, and then takes out the longest that faces stay convex
// without, as Hertel and Mehlhorn do.
#include <stdlib.h>

#include "base/memory.h"
#include "space/navmesh/floor/faces.h"

// Four corners on one circle must not be flipped to and fro.
static const double CIRCLE_TOLERANCE = 1e-12;

// `a`, `b` and `c` run anticlockwise.
static bool is_in_circle(skt_baked_vertex a, skt_baked_vertex b, skt_baked_vertex c,
                         skt_baked_vertex point) {
    double first = (double)skt_exact_distance2(a, point) * (double)skt_exact_leftness(point, b, c);
    double second = (double)skt_exact_distance2(b, point) * (double)skt_exact_leftness(point, c, a);
    double third = (double)skt_exact_distance2(c, point) * (double)skt_exact_leftness(point, a, b);
    return first + second + third > CIRCLE_TOLERANCE * (fabs(first) + fabs(second) + fabs(third));
}

static void chain_triangle(skt_faces *faces, uint32_t first, uint32_t second, uint32_t third) {
    skt_chain_edges(faces, first, second);
    skt_chain_edges(faces, second, third);
    skt_chain_edges(faces, third, first);
}

static bool try_flip(skt_faces *faces, uint32_t edge) {
    skt_half_edge *edges = faces->edges;
    skt_half_edge own = edges[edge];
    skt_half_edge twin = edges[own.twin];
    skt_baked_vertex near = edges[own.previous].start;
    skt_baked_vertex far = edges[twin.previous].start;
    if (!is_in_circle(own.start, twin.start, near, far)) {
        return false;
    }
    edges[edge].start = far;
    edges[own.twin].start = near;
    chain_triangle(faces, edge, own.previous, twin.next);
    chain_triangle(faces, own.twin, twin.previous, own.next);
    return true;
}

// Each inner edge counts once.
static bool is_inner(const skt_faces *faces, uint32_t edge) {
    return faces->edges[edge].twin != SKT_NO_HALF_EDGE && edge < faces->edges[edge].twin;
}

static uint32_t corner_count(const skt_faces *faces, uint32_t edge) {
    uint32_t count = 1;
    for (uint32_t i = faces->edges[edge].next; i != edge; i = faces->edges[i].next) {
        count++;
    }
    return count;
}

static bool stays_convex_at_start(const skt_faces *faces, uint32_t edge) {
    const skt_half_edge *edges = faces->edges;
    return skt_exact_leftness(edges[edges[edge].previous].start, edges[edge].start,
                              skt_end_of(faces, edges[edges[edge].twin].next)) > 0;
}

static void try_removal(skt_faces *faces, uint32_t edge) {
    skt_half_edge *own = &faces->edges[edge];
    skt_half_edge *twin = &faces->edges[own->twin];
    if (corner_count(faces, edge) + corner_count(faces, own->twin) - 2 <= SKT_MAX_CORNERS &&
        stays_convex_at_start(faces, edge) && stays_convex_at_start(faces, own->twin)) {
        skt_chain_edges(faces, own->previous, twin->next);
        skt_chain_edges(faces, twin->previous, own->next);
        own->is_gone = twin->is_gone = true;
    }
}

static int compare_falling(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first < second) - (first > second);
}

bool skt_merge_triangles(skt_faces *faces) {
    for (bool flipped = true; flipped;) {
        flipped = false;
        for (uint32_t i = 0; i < faces->count; i++) {
            flipped |= is_inner(faces, i) && try_flip(faces, i);
        }
    }

    uint64_t *keys = skt_alloc(faces->count, sizeof *keys); // the squared length, then the edge
    if (!keys) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < faces->count; i++) {
        if (is_inner(faces, i)) {
            int64_t length2 = skt_exact_distance2(faces->edges[i].start, skt_end_of(faces, i));
            keys[count++] = (uint64_t)length2 << 32 | i;
        }
    }
    qsort(keys, count, sizeof *keys, compare_falling);
    for (uint32_t i = 0; i < count; i++) {
        try_removal(faces, (uint32_t)keys[i]);
    }
    skt_free(keys);
    return true;
}
