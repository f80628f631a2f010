// Inserts the corners one by one, flipping edges as Lawson does, and then each constraint by
// flipping away the edges that cross it, as Sloan does.
#include "space/navmesh/outline/triangulation.h"

#include "base/memory.h"

typedef struct builder {
    skt_triangle_side *sides;
    uint32_t count;
    uint32_t *leaving; // by vertex: a side that starts there, inside the square
    uint32_t vertex_count;
    uint32_t *table; // vertices plus 1, by a hash of where they are
    uint32_t table_bits;
    uint32_t *queue; // as long as `sides` can be
    bool has_crossings;
} builder;

static skt_baked_vertex start_of(const builder *self, uint32_t side) {
    return self->sides[side].start;
}

static uint32_t next_of(const builder *self, uint32_t side) {
    return self->sides[side].next;
}

static uint32_t previous_of(const builder *self, uint32_t side) {
    return next_of(self, next_of(self, side));
}

static int64_t leftness_of(const builder *self, uint32_t side, skt_baked_vertex point) {
    return skt_exact_leftness(start_of(self, side), start_of(self, side ^ 1), point);
}

static void make_triangle(builder *self, uint32_t first, uint32_t second, uint32_t third) {
    self->sides[first].next = second;
    self->sides[second].next = third;
    self->sides[third].next = first;
}

// Gives the side that leaves `from`.
static uint32_t add_edge(builder *self, skt_triangle_side from, skt_triangle_side to) {
    self->sides[self->count++] = (skt_triangle_side){from.start, SKT_OUTSIDE, from.vertex};
    self->sides[self->count++] = (skt_triangle_side){to.start, SKT_OUTSIDE, to.vertex};
    return self->count - 2;
}

// Turns an edge to join the other two corners of its triangles.
static void flip(builder *self, uint32_t side) {
    skt_triangle_side *sides = self->sides;
    uint32_t next = next_of(self, side);
    uint32_t previous = next_of(self, next);
    uint32_t far_next = next_of(self, side ^ 1);
    uint32_t far_previous = next_of(self, far_next);
    self->leaving[sides[side].vertex] = far_next;
    self->leaving[sides[next].vertex] = next;
    sides[side] = (skt_triangle_side){sides[far_previous].start, 0, sides[far_previous].vertex};
    sides[side ^ 1] = (skt_triangle_side){sides[previous].start, 0, sides[previous].vertex};
    make_triangle(self, side, previous, far_next);
    make_triangle(self, side ^ 1, far_previous, next);
}

// Whether the far corner lies in the circle round the near triangle. No product passes 2^61.
static bool should_flip(const builder *self, uint32_t side) {
    if (self->sides[side].is_fixed || next_of(self, side ^ 1) == SKT_OUTSIDE) {
        return false;
    }
    skt_baked_vertex a = start_of(self, side);
    skt_baked_vertex b = start_of(self, side ^ 1);
    skt_baked_vertex c = start_of(self, previous_of(self, side));
    skt_baked_vertex far = start_of(self, previous_of(self, side ^ 1));
    return skt_exact_distance2(a, far) * skt_exact_leftness(far, b, c) +
               skt_exact_distance2(b, far) * skt_exact_leftness(far, c, a) +
               skt_exact_distance2(c, far) * skt_exact_leftness(far, a, b) >
           0;
}

// Gives a side of the triangle that holds a point; the one that it is on, if any.
static uint32_t locate(const builder *self, uint32_t side, skt_baked_vertex point) {
    side ^= leftness_of(self, side, point) < 0;
    for (;;) {
        uint32_t next = next_of(self, side);
        uint32_t previous = next_of(self, next);
        int64_t from_next = leftness_of(self, next, point);
        int64_t from_previous = leftness_of(self, previous, point);
        if (from_next >= 0 && from_previous >= 0) {
            return from_next == 0 ? next : (from_previous == 0 ? previous : side);
        }
        side = (from_next < from_previous ? next : previous) ^ 1;
    }
}

// A corner on an inner edge makes a triangle with no area, which the first flip takes away.
static void insert_vertex(builder *self, skt_baked_vertex point) {
    uint32_t first = locate(self, self->leaving[self->vertex_count - 1], point);
    const uint32_t around[] = {first, next_of(self, first), previous_of(self, first)};
    bool is_on_rim =
        next_of(self, first ^ 1) == SKT_OUTSIDE && leftness_of(self, first, point) == 0;
    skt_triangle_side centre = {.start = point, .vertex = self->vertex_count++};
    uint32_t spokes[3];
    for (int i = 0; i < 3; i++) {
        if (i == 0 && is_on_rim) {
            spokes[0] = first ^ 1;
            self->sides[spokes[0]] = (skt_triangle_side){point, SKT_OUTSIDE, centre.vertex};
        } else {
            spokes[i] = add_edge(self, centre, self->sides[around[i]]);
        }
    }
    self->leaving[centre.vertex] = spokes[1];

    uint32_t count = 0;
    for (int i = 2; i >= is_on_rim; i--) {
        make_triangle(self, spokes[i], around[i], spokes[(i + 1) % 3] ^ 1);
        self->queue[count++] = around[i];
    }
    while (count > 0) {
        uint32_t side = self->queue[--count];
        if (should_flip(self, side)) {
            self->queue[count++] = next_of(self, side ^ 1);
            self->queue[count++] = previous_of(self, side ^ 1);
            flip(self, side);
        }
    }
}

static uint32_t *slot_for(const builder *self, skt_baked_vertex point) {
    uint32_t slot = ((uint32_t)point.x << 16 | point.z) * 0x9e3779b1U >> (32 - self->table_bits);
    while (self->table[slot] &&
           !skt_same_vertex(start_of(self, self->leaving[self->table[slot] - 1]), point)) {
        slot = (slot + 1) & ((1U << self->table_bits) - 1);
    }
    return &self->table[slot];
}

static uint32_t vertex_at(builder *self, skt_baked_vertex point) {
    uint32_t *slot = slot_for(self, point);
    if (*slot == 0) {
        insert_vertex(self, point);
        *slot = self->vertex_count;
    }
    return *slot - 1;
}

static void add_square(builder *self) {
    const skt_triangle_side corners[] = {{{0, 0}, .vertex = 0},
                                         {{0, SKT_TILE_UNITS}, .vertex = 1},
                                         {{SKT_TILE_UNITS, SKT_TILE_UNITS}, .vertex = 2},
                                         {{SKT_TILE_UNITS, 0}, .vertex = 3}};
    uint32_t *rim = self->leaving;
    for (uint32_t i = 0; i < 4; i++) {
        rim[i] = add_edge(self, corners[i], corners[(i + 1) % 4]);
        *slot_for(self, corners[i].start) = ++self->vertex_count;
    }
    uint32_t diagonal = add_edge(self, corners[2], corners[0]);
    make_triangle(self, rim[0], rim[1], diagonal);
    make_triangle(self, rim[2], rim[3], diagonal ^ 1);
}

// Gives the side that leaves a vertex with the way to a point on it, or in the triangle on its
// left. On the rim that side may be outside the square.
static uint32_t side_towards(const builder *self, uint32_t vertex, skt_baked_vertex point) {
    uint32_t side = self->leaving[vertex];
    while (leftness_of(self, side, point) < 0) {
        side = next_of(self, side ^ 1);
    }
    while (next_of(self, side) != SKT_OUTSIDE &&
           leftness_of(self, previous_of(self, side) ^ 1, point) >= 0) {
        side = previous_of(self, side) ^ 1;
    }
    return side;
}

static bool parts(skt_baked_vertex a, skt_baked_vertex b, skt_baked_vertex c, skt_baked_vertex d) {
    int64_t first = skt_exact_leftness(a, b, c);
    int64_t second = skt_exact_leftness(a, b, d);
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

// Flips the first `count` edges of the queue until none crosses a line. They all stay in it.
static void flip_away(builder *self, uint32_t count, skt_baked_vertex from, skt_baked_vertex to) {
    for (bool any_crosses = true; any_crosses;) {
        any_crosses = false;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t side = self->queue[i];
            skt_baked_vertex a = start_of(self, side);
            skt_baked_vertex b = start_of(self, side ^ 1);
            if (!parts(from, to, a, b)) {
                continue;
            }
            any_crosses = true;
            if (parts(start_of(self, previous_of(self, side)),
                      start_of(self, previous_of(self, side ^ 1)), a, b)) {
                self->has_crossings |= self->sides[side].is_fixed;
                flip(self, side);
            }
        }
    }
}

static void restore_delaunay(builder *self, uint32_t count) {
    for (bool any_flipped = true; any_flipped;) {
        any_flipped = false;
        for (uint32_t i = 0; i < count; i++) {
            if (should_flip(self, self->queue[i])) {
                flip(self, self->queue[i]);
                any_flipped = true;
            }
        }
    }
}

// Fixes an edge from a vertex to the next one that lies on the way to a point, and gives that one.
static uint32_t constrain_from(builder *self, uint32_t vertex, skt_baked_vertex to) {
    uint32_t side = side_towards(self, vertex, to);
    uint32_t count = 0;
    if (leftness_of(self, side, to) != 0) {
        skt_baked_vertex from = start_of(self, side);
        skt_baked_vertex beyond;
        int64_t leftness;
        uint32_t crossed = next_of(self, side);
        do {
            self->queue[count++] = crossed;
            beyond = start_of(self, previous_of(self, crossed ^ 1));
            leftness = skt_exact_leftness(from, to, beyond);
            crossed = leftness > 0 ? next_of(self, crossed ^ 1) : previous_of(self, crossed ^ 1);
        } while (leftness != 0);
        flip_away(self, count, from, beyond);
        side = side_towards(self, vertex, to);
    }
    self->sides[side].is_fixed = self->sides[side ^ 1].is_fixed = true;
    restore_delaunay(self, count);
    return self->sides[side ^ 1].vertex;
}

bool skt_triangulate_tile(const skt_constraints *constraints, skt_triangulation *result) {
    size_t most_vertices = 2 * (size_t)constraints->count + 4;
    builder self = {.table_bits = 4};
    while (((size_t)1 << self.table_bits) < 2 * most_vertices) {
        self.table_bits++;
    }
    self.sides = skt_resize(NULL, 6 * most_vertices, sizeof *self.sides);
    self.table = skt_alloc((size_t)1 << self.table_bits, sizeof *self.table);
    self.leaving = skt_resize(NULL, 7 * most_vertices, sizeof *self.leaving);
    bool ok = self.sides && self.table && self.leaving;
    if (ok) {
        self.queue = self.leaving + most_vertices;
        add_square(&self);
        for (uint32_t i = 0; i < 2 * constraints->count; i++) {
            vertex_at(&self, constraints->items[i / 2].ends[i % 2]);
        }
        for (uint32_t i = 0; i < constraints->count; i++) {
            const skt_baked_vertex *ends = constraints->items[i].ends;
            uint32_t last = vertex_at(&self, ends[1]);
            for (uint32_t vertex = vertex_at(&self, ends[0]); vertex != last;) {
                vertex = constrain_from(&self, vertex, ends[1]);
            }
        }
    }
    SKT_FREE_ALL(self.table, self.leaving);
    *result = (skt_triangulation){self.sides, self.count, self.has_crossings};
    return ok;
}
