// Joins each hole to the outer ring by a bridge, and then clips ears.
#include "base/memory.h"
#include "space/navmesh/floor/faces.h"

static skt_baked_vertex rounded(const skt_voxels *voxels, vec3s position) {
    float border = (float)voxels->border;
    float most = (float)(voxels->tile * SKT_CELL_UNITS);
    return (skt_baked_vertex){
        (uint16_t)glm_clamp((position.x - border) * SKT_CELL_UNITS + 0.5F, 0, most),
        (uint16_t)glm_clamp((position.z - border) * SKT_CELL_UNITS + 0.5F, 0, most)};
}

// Leaves out edges that round to nothing. `face` holds the ring's number until it is bridged.
// Gives twice the ring's area, which is negative for a hole.
static int64_t add_ring(const skt_voxels *voxels, const skt_contour *contour, uint32_t ring,
                        skt_faces *faces) {
    uint32_t start = skt_ring_start(contour, ring);
    uint32_t end = contour->ring_ends[ring];
    uint32_t first = faces->count;
    int64_t area = 0;
    for (uint32_t i = start; i < end; i++) {
        const skt_contour_point *point = &contour->points[i];
        skt_baked_vertex from = rounded(voxels, point->position);
        skt_baked_vertex to =
            rounded(voxels, contour->points[i + 1 < end ? i + 1 : start].position);
        if (!skt_same_vertex(from, to)) {
            area += skt_exact_leftness((skt_baked_vertex){0, 0}, from, to);
            faces->edges[faces->count++] = (skt_half_edge){.start = from,
                                                           .twin = SKT_NO_HALF_EDGE,
                                                           .beyond = point->beyond,
                                                           .span = point->span,
                                                           .face = ring};
        }
    }
    for (uint32_t i = first; i < faces->count; i++) {
        skt_chain_edges(faces, i, i + 1 < faces->count ? i + 1 : first);
    }
    return area;
}

static int sign_of(int64_t value) {
    return (value > 0) - (value < 0);
}

// For a point that is in line with a segment.
static bool is_between(skt_baked_vertex a, skt_baked_vertex b, skt_baked_vertex point) {
    return (int64_t)(a.x - point.x) * (b.x - point.x) + (int64_t)(a.z - point.z) * (b.z - point.z) <
           0;
}

// Whether two segments meet anywhere but at ends of both.
static bool cross(skt_baked_vertex a, skt_baked_vertex b, skt_baked_vertex c, skt_baked_vertex d) {
    int c_side = sign_of(skt_exact_leftness(a, b, c));
    int d_side = sign_of(skt_exact_leftness(a, b, d));
    if (c_side * d_side > 0) {
        return false;
    }
    int a_side = sign_of(skt_exact_leftness(c, d, a));
    int b_side = sign_of(skt_exact_leftness(c, d, b));
    bool coincide = (skt_same_vertex(a, c) && skt_same_vertex(b, d)) ||
                    (skt_same_vertex(a, d) && skt_same_vertex(b, c));
    return coincide || (c_side * d_side < 0 && a_side * b_side < 0) ||
           (c_side == 0 && is_between(a, b, c)) || (d_side == 0 && is_between(a, b, d)) ||
           (a_side == 0 && is_between(c, d, a)) || (b_side == 0 && is_between(c, d, b));
}

// The first edge from `first` onwards that a segment crosses, or SKT_NO_HALF_EDGE.
static uint32_t find_crossed(const skt_faces *faces, uint32_t first, skt_baked_vertex from,
                             skt_baked_vertex to) {
    for (uint32_t i = first; i < faces->count; i++) {
        if (cross(from, to, faces->edges[i].start, skt_end_of(faces, i))) {
            return i;
        }
    }
    return SKT_NO_HALF_EDGE;
}

static int64_t length2_of(const skt_faces *faces, uint32_t edge) {
    return skt_exact_distance2(faces->edges[edge].start, skt_end_of(faces, edge));
}

static bool is_simple(skt_faces *faces) {
    for (uint32_t i = 0; i < faces->count; i++) {
        uint32_t other = find_crossed(faces, i + 1, faces->edges[i].start, skt_end_of(faces, i));
        if (other != SKT_NO_HALF_EDGE) {
            // The start of the shorter edge is sure to be near the crossing.
            uint32_t shorter = length2_of(faces, i) < length2_of(faces, other) ? i : other;
            faces->faulty_span = faces->edges[shorter].span;
            return false;
        }
    }
    return true;
}

// Whether a line from an edge's start to a point sets out over the floor.
static bool opens_towards(const skt_faces *faces, uint32_t edge, skt_baked_vertex point) {
    skt_baked_vertex before = faces->edges[faces->edges[edge].previous].start;
    skt_baked_vertex own = faces->edges[edge].start;
    skt_baked_vertex after = skt_end_of(faces, edge);
    bool left_of_in = skt_exact_leftness(before, own, point) > 0;
    bool left_of_out = skt_exact_leftness(own, after, point) > 0;
    return skt_exact_leftness(before, own, after) >= 0 ? left_of_in && left_of_out
                                                       : left_of_in || left_of_out;
}

// Joins the starts of two edges. Gives the new half-edge that leaves the start of `from`.
static uint32_t add_diagonal(skt_faces *faces, uint32_t from, uint32_t to) {
    skt_half_edge *edges = faces->edges;
    uint32_t there = faces->count++;
    uint32_t back = faces->count++;
    edges[there] = edges[from];
    edges[back] = edges[to];
    edges[there].twin = back;
    edges[back].twin = there;
    skt_chain_edges(faces, edges[there].previous, there);
    skt_chain_edges(faces, edges[back].previous, back);
    skt_chain_edges(faces, there, to);
    skt_chain_edges(faces, back, from);
    return there;
}

static bool bridge(skt_faces *faces, uint32_t hole, uint32_t outer_ring) {
    skt_half_edge *edges = faces->edges;
    skt_baked_vertex from = edges[hole].start;
    uint32_t best = SKT_NO_HALF_EDGE;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < faces->count; i++) {
        skt_baked_vertex to = edges[i].start;
        if (edges[i].face == outer_ring && skt_exact_distance2(from, to) < least &&
            opens_towards(faces, i, from) && opens_towards(faces, hole, to) &&
            find_crossed(faces, 0, from, to) == SKT_NO_HALF_EDGE) {
            least = skt_exact_distance2(from, to);
            best = i;
        }
    }
    if (best == SKT_NO_HALF_EDGE) {
        return false;
    }
    for (uint32_t i = hole; edges[i].face != outer_ring; i = edges[i].next) {
        edges[i].face = outer_ring;
    }
    add_diagonal(faces, hole, best);
    return true;
}

// The corner of least x among the holes that are left always sees the outer ring.
static bool bridge_holes(skt_faces *faces, uint32_t outer_ring) {
    const skt_half_edge *edges = faces->edges;
    for (;;) {
        uint32_t hole = SKT_NO_HALF_EDGE;
        for (uint32_t i = 0; i < faces->count; i++) {
            if (edges[i].face != outer_ring &&
                (hole == SKT_NO_HALF_EDGE || edges[i].start.x < edges[hole].start.x)) {
                hole = i;
            }
        }
        if (hole == SKT_NO_HALF_EDGE) {
            return true;
        }
        if (!bridge(faces, hole, outer_ring)) {
            faces->faulty_span = edges[hole].span;
            return false;
        }
    }
}

// Whether the triangle of an edge and the next can be cut off.
static bool is_ear(const skt_faces *faces, uint32_t edge) {
    const skt_half_edge *edges = faces->edges;
    uint32_t third = edges[edges[edge].next].next;
    skt_baked_vertex a = edges[edge].start;
    skt_baked_vertex b = skt_end_of(faces, edge);
    skt_baked_vertex c = edges[third].start;
    if (skt_exact_leftness(a, b, c) <= 0 || !opens_towards(faces, edge, c) ||
        !opens_towards(faces, third, a)) {
        return false;
    }
    for (uint32_t i = edges[third].next; i != edge; i = edges[i].next) {
        skt_baked_vertex point = edges[i].start;
        if (skt_exact_leftness(c, a, point) >= 0 && skt_exact_leftness(a, b, point) >= 0 &&
            skt_exact_leftness(b, c, point) >= 0 && !skt_same_vertex(point, a) &&
            !skt_same_vertex(point, b) && !skt_same_vertex(point, c)) {
            return false;
        }
    }
    return true;
}

static bool clip_ears(skt_faces *faces) {
    const skt_half_edge *edges = faces->edges;
    uint32_t edge = 0;
    uint32_t misses = 0;
    for (uint32_t left = faces->count; left > 3 && misses < left;) {
        if (is_ear(faces, edge)) {
            edge = add_diagonal(faces, edge, edges[edges[edge].next].next);
            left--;
            misses = 0;
        } else {
            misses++;
        }
        edge = edges[edge].next;
    }
    skt_baked_vertex before = edges[edges[edge].previous].start;
    if (misses > 0 || skt_exact_leftness(before, edges[edge].start, skt_end_of(faces, edge)) <= 0) {
        faces->faulty_span = edges[edge].span;
        return false;
    }
    return true;
}

skt_status skt_triangulate(const skt_voxels *voxels, const skt_contour *contour, skt_faces *faces) {
    faces->count = 0;
    faces->faulty_span = SKT_NO_SPAN;
    // Three for each triangle, of which a hole adds two.
    if (!SKT_RESERVE(faces->edges, faces->capacity,
                     3 * ((size_t)contour->count + 2 * (size_t)contour->ring_count))) {
        return SKT_NO_MEMORY;
    }
    uint32_t outer_ring = 0;
    uint32_t outer_count = 0;
    for (uint32_t ring = 0; ring < contour->ring_count; ring++) {
        uint32_t first = faces->count;
        int64_t area = add_ring(voxels, contour, ring, faces);
        if (area > 0) {
            outer_ring = ring;
            outer_count++;
        }
        if (faces->count > first && (area == 0 || outer_count > 1)) {
            faces->faulty_span = faces->edges[first].span;
            return SKT_BAD_DATA;
        }
    }
    bool is_sound =
        is_simple(faces) && outer_count == 1 && bridge_holes(faces, outer_ring) && clip_ears(faces);
    return is_sound ? SKT_OK : SKT_BAD_DATA;
}
