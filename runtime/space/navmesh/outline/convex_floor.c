// Joins triangles by taking out the edges that they stay convex without, as Hertel and Mehlhorn do.
#include "space/navmesh/outline/convex_floor.h"

#include "base/memory.h"

enum {
    LENGTH_CLASSES = 16
};

// Beside each side of the triangulation.
typedef struct side_state {
    uint32_t previous;
    uint32_t face; // the side by which its face is known
    uint32_t link; // to the next in a list of sides
    skt_floor_kind kind;
    uint16_t poly;        // of a side by which a face is known, plus 1
    uint8_t corner_count; // likewise; 0 until its triangle is reached
    bool is_gone;
} side_state;

typedef struct builder {
    skt_triangle_side *sides;
    side_state *states;
    uint32_t count;
    bool floods; // whether triangles with no constraint between them are sure to be alike
} builder;

static void reach_triangle(builder *self, uint32_t first) {
    for (uint32_t side = first, i = 0; i < 3; i++, side = self->sides[side].next) {
        side_state *state = &self->states[self->sides[side].next];
        *state = (side_state){side, first, SKT_OUTSIDE, .corner_count = 3};
    }
}

static bool is_unreached(const builder *self, uint32_t side) {
    return self->sides[side].next != SKT_OUTSIDE && self->states[side].corner_count == 0;
}

// Samples the middle of the largest triangle, which rounding cannot have put over a constraint.
static void label_patch(builder *self, uint32_t seed, skt_floor_sampler *sample, const void *user) {
    const skt_triangle_side *sides = self->sides;
    side_state *states = self->states;
    int64_t largest = -1;
    int x = 0;
    int z = 0;
    reach_triangle(self, seed);
    for (uint32_t at = seed, last = seed; at != SKT_OUTSIDE; at = states[at].link) {
        const uint32_t own[] = {at, sides[at].next, states[at].previous};
        const skt_baked_vertex a = sides[own[0]].start;
        const skt_baked_vertex b = sides[own[1]].start;
        const skt_baked_vertex c = sides[own[2]].start;
        if (skt_exact_leftness(a, b, c) > largest) {
            largest = skt_exact_leftness(a, b, c);
            x = a.x + b.x + c.x;
            z = a.z + b.z + c.z;
        }
        for (int i = 0; i < 3 && self->floods; i++) {
            if (!sides[own[i]].is_fixed && is_unreached(self, own[i] ^ 1)) {
                reach_triangle(self, own[i] ^ 1);
                last = states[last].link = own[i] ^ 1;
            }
        }
    }
    skt_floor_kind kind = sample(x / 3.0, z / 3.0, user);
    for (uint32_t at = seed; at != SKT_OUTSIDE && kind.cost > 0; at = states[at].link) {
        states[at].kind = states[sides[at].next].kind = states[states[at].previous].kind = kind;
    }
}

static bool stays_convex_at_start(const builder *self, uint32_t side) {
    const skt_triangle_side *sides = self->sides;
    return skt_exact_leftness(sides[self->states[side].previous].start, sides[side].start,
                              sides[sides[side ^ 1].next ^ 1].start) > 0;
}

static void try_removal(builder *self, uint32_t side) {
    skt_triangle_side *sides = self->sides;
    side_state *states = self->states;
    uint32_t face = states[side].face;
    int corner_count = states[face].corner_count + states[states[side ^ 1].face].corner_count - 2;
    if (corner_count > SKT_MAX_CORNERS || !stays_convex_at_start(self, side) ||
        !stays_convex_at_start(self, side ^ 1)) {
        return;
    }
    states[face].corner_count = (uint8_t)corner_count;
    for (uint32_t i = sides[side ^ 1].next; i != (side ^ 1); i = sides[i].next) {
        states[i].face = face;
    }
    for (int i = 0; i < 2; i++, side ^= 1) {
        sides[states[side].previous].next = sides[side ^ 1].next;
        states[sides[side ^ 1].next].previous = states[side].previous;
        states[side].is_gone = true;
    }
}

// The longest edges go first, near enough, which leaves the plumpest polygons.
static void merge_triangles(builder *self) {
    side_state *states = self->states;
    uint32_t lists[LENGTH_CLASSES];
    for (int i = 0; i < LENGTH_CLASSES; i++) {
        lists[i] = SKT_OUTSIDE;
    }
    for (uint32_t side = 0; side < self->count; side += 2) {
        skt_floor_kind kind = states[side].kind;
        if (kind.cost > 0 && kind.cost == states[side + 1].kind.cost &&
            kind.low == states[side + 1].kind.low) {
            int64_t length2 =
                skt_exact_distance2(self->sides[side].start, self->sides[side + 1].start);
            int order = 0;
            for (length2 >>= 16; length2 > 1; length2 >>= 1) {
                order++;
            }
            states[side].link = lists[order];
            lists[order] = side;
        }
    }
    for (int i = LENGTH_CLASSES; i-- > 0;) {
        for (uint32_t side = lists[i]; side != SKT_OUTSIDE; side = states[side].link) {
            try_removal(self, side);
        }
    }
}

static uint16_t neighbour_across(const builder *self, uint32_t side) {
    const side_state *beyond = &self->states[side ^ 1];
    if (self->sides[side ^ 1].next != SKT_OUTSIDE) {
        return beyond->kind.cost > 0 ? self->states[beyond->face].poly - 1 : SKT_BAKED_NONE;
    }
    skt_baked_vertex start = self->sides[side].start;
    if (start.x == self->sides[side ^ 1].start.x) {
        return SKT_BAKED_SEAM + (start.x == 0 ? 0 : 2);
    }
    return SKT_BAKED_SEAM + (start.z == 0 ? 3 : 1);
}

static skt_status write_polys(builder *self, skt_baked_tile *baked) {
    side_state *states = self->states;
    uint32_t count = 0;
    uint32_t last = SKT_OUTSIDE;
    for (uint32_t side = 0; side < self->count; side++) {
        side_state *face = &states[states[side].face];
        if (states[side].kind.cost > 0 && !states[side].is_gone && face->poly == 0) {
            if (count == SKT_MOST_TILE_POLYS) {
                return SKT_LIMIT;
            }
            face->poly = (uint16_t)++count;
            states[side].link = last;
            last = side;
        }
    }
    if (count == 0) {
        return SKT_OK;
    }

    // The floor is at a height of 0, which one sample says.
    *baked = (skt_baked_tile){
        skt_alloc(count, sizeof *baked->polys),
        skt_duplicate(&(skt_height_map){.columns = 1, .rows = 1}, 1, sizeof *baked->height_maps),
        skt_alloc(1, sizeof *baked->samples),
        count,
        1,
        1};
    if (!baked->polys || !baked->height_maps || !baked->samples) {
        return SKT_NO_MEMORY;
    }
    for (uint32_t first = last; first != SKT_OUTSIDE; first = states[first].link) {
        skt_baked_poly *poly = &baked->polys[--count];
        poly->kind = states[first].kind;
        poly->corner_count = states[states[first].face].corner_count;
        for (uint32_t i = 0, side = first; i < poly->corner_count; i++) {
            poly->corners[i] = self->sides[side].start;
            poly->neighbours[i] = neighbour_across(self, side);
            side = self->sides[side].next;
        }
    }
    return SKT_OK;
}

skt_status skt_make_convex_floor(const skt_constraints *constraints, skt_floor_sampler *sample,
                                 const void *user, skt_baked_tile *baked) {
    skt_triangulation triangles = {0};
    bool ok = !constraints->out_of_memory && skt_triangulate_tile(constraints, &triangles);
    builder self = {triangles.sides, ok ? skt_alloc(triangles.count, sizeof(side_state)) : NULL,
                    triangles.count, !triangles.has_crossings};
    skt_status status = SKT_NO_MEMORY;
    if (self.states) {
        for (uint32_t side = 0; side < self.count; side++) {
            if (is_unreached(&self, side)) {
                label_patch(&self, side, sample, user);
            }
        }
        merge_triangles(&self);
        status = write_polys(&self, baked);
    }
    SKT_FREE_ALL(self.sides, self.states);
    return status;
}
