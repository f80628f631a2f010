#include "space/navmesh/composite/seam_floor.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/sorting.h"
#include "geometry/kd_tree.h"
#include "space/navmesh/mesh/flat.h"

// In radii. Whatever stood in a hole no wider than this would have blocked the bridges round it.
static const float WIDEST_HOLE = 4;
static const float LONGEST_RIM = 2.8F; // of a hole, between two bridges

static const float OVERLAP_SLACK = 1e-4F; // of an edge
static const uint32_t NONE = UINT32_MAX;

enum {
    MOST_HOLE_SIDES = SKT_MOST_SEAM_CORNERS / 2,
    MOST_CUTS = 256, // in one polygon
};

// Where a corner of a bridge lies.
typedef struct anchor {
    const skt_bridge_end *end;
    uint32_t part;
    vec3s local;
} anchor;

// A side of a bridge with nothing beyond it, as a hole there would have it.
typedef struct open_side {
    vec3s from, to;
    anchor anchors[2];
    uint32_t poly, edge; // in the floor's list, and that polygon's ring
    bool is_filled;
} open_side;

typedef struct layer {
    const skt_navmesh *mesh;
    skt_seam_floor *floor;
    uint32_t *counts; // of each part's seam polygons
    open_side *sides;
    uint32_t side_count, side_capacity;
    skt_kd_tree side_tree;
    bool out_of_memory;
} layer;

static skt_portal_id portal_of(skt_poly_id poly, uint32_t edge) {
    return skt_poly_id_of(poly >> SKT_POLY_BITS, skt_index_of(poly) * SKT_MOST_SEAM_CORNERS + edge);
}

static uint64_t kind_of(float cost, bool low) {
    return skt_digest_number(low, cost);
}

static vec3s point_of(const layer *self, anchor at) {
    return skt_posed(self->mesh->parts->items[at.part].pose, at.local);
}

static skt_edge wall_from(vec3s start) {
    return (skt_edge){start, SKT_NO_POLY, SKT_NO_PORTAL, SKT_NO_EDGE};
}

// Opens an edge of a seam polygon on to the part's edge that it lies along, the other way.
static void open_on_to_part(layer *self, skt_seam_poly *poly, uint32_t edge, anchor from,
                            anchor to) {
    const skt_mesh_part *part = &self->mesh->parts->items[from.part];
    skt_ring ring = skt_ring_of(part->source, from.end->poly);
    vec3s a = ring.edges[from.end->edge].start;
    vec3s b = skt_edge_end(ring, from.end->edge);
    skt_cut cut = {.poly = from.end->poly + skt_poly_id_of(part->first_tile, 0),
                   .edge = from.end->edge,
                   .shares = {skt_share_along(a, b, to.local), skt_share_along(a, b, from.local)},
                   .from = point_of(self, to),
                   .to = point_of(self, from),
                   .neighbour = poly->id,
                   .portal = portal_of(poly->id, edge),
                   .kind = kind_of(poly->cost, poly->low)};
    if (cut.shares[0] >= cut.shares[1] || skt_same_spot(cut.from, cut.to)) {
        return;
    }
    const skt_poly *beyond = skt_poly_of(part->source, from.end->poly);
    poly->kind =
        skt_digest_integer(poly->kind + beyond->region, kind_of(beyond->cost, beyond->low));
    poly->edges[edge].neighbour = cut.poly;
    poly->edges[edge].portal = cut.portal;
    skt_seam_floor *floor = self->floor;
    self->out_of_memory |= !SKT_APPEND(floor->cuts, floor->cut_count, floor->cut_capacity, cut);
}

static void add_poly(layer *self, const skt_seam_poly *poly) {
    skt_seam_floor *floor = self->floor;
    self->out_of_memory |=
        !SKT_APPEND(floor->polys, floor->poly_count, floor->poly_capacity, *poly);
}

static void lay_bridge(layer *self, const skt_seam *seam, uint32_t index, skt_poly_id first) {
    const skt_bridge *bridge = &seam->bridges.items[index];
    skt_seam_poly poly = {.id = first + index,
                          .edge_count = 4,
                          bridge->cost,
                          bridge->low,
                          kind_of(bridge->cost, bridge->low)};
    anchor corners[4];
    for (uint32_t i = 0; i < 4; i++) {
        const skt_bridge_end *end = &bridge->ends[i / 2];
        corners[i] = (anchor){end, seam->parts[i / 2], i % 2 ? end->from : end->to};
        poly.edges[i] = wall_from(point_of(self, corners[i]));
    }
    for (uint32_t edge = 1; edge < 4; edge += 2) {
        open_on_to_part(self, &poly, edge - 1, corners[edge - 1], corners[edge]);
        uint32_t beside = bridge->beside[edge / 2];
        uint32_t next = (edge + 1) % 4;
        if (beside != SKT_NO_BRIDGE) {
            poly.edges[edge].neighbour = first + beside;
            poly.edges[edge].portal = portal_of(edge == 1 ? poly.id : first + beside, 1);
            continue;
        }
        open_side side = {poly.edges[next].start,
                          poly.edges[edge].start,
                          {corners[next], corners[edge]},
                          self->floor->poly_count,
                          edge};
        self->out_of_memory |=
            !SKT_APPEND(self->sides, self->side_count, self->side_capacity, side);
    }
    add_poly(self, &poly);
}

// Gives the id of the first of some polygons in a part's seam tile, unless that is full.
static skt_poly_id take_ids(layer *self, uint32_t part, uint32_t count) {
    if (self->counts[part] + count > SKT_MOST_SEAM_POLYS) {
        return SKT_NO_POLY;
    }
    self->counts[part] += count;
    return skt_poly_id_of(self->mesh->parts->items[part].seam_tile, self->counts[part] - count);
}

static void lay_seam(layer *self, const skt_seam *seam) {
    skt_poly_id first = take_ids(self, seam->parts[0], seam->bridges.count);
    for (uint32_t i = 0; i < seam->bridges.count && first != SKT_NO_POLY; i++) {
        lay_bridge(self, seam, i, first);
    }
}

typedef struct side_hunt {
    const layer *owner;
    const open_side *after;
    uint32_t best;
    float distance;
} side_hunt;

static float consider_side(uint32_t index, float distance, void *user) {
    side_hunt *hunt = user;
    const open_side *side = &hunt->owner->sides[index];
    bool turns_in = skt_leftness(hunt->after->from, hunt->after->to, side->to) > 0;
    if (!side->is_filled && side->poly != hunt->after->poly && turns_in &&
        side->anchors[0].part == hunt->after->anchors[1].part &&
        (distance < hunt->distance || (distance == hunt->distance && index < hunt->best))) {
        hunt->best = index;
        hunt->distance = distance;
    }
    return INFINITY;
}

// Goes round from a side, and gives the number of sides if that comes back to it soon.
static uint32_t trace_hole(const layer *self, uint32_t first, uint32_t *ring) {
    ring[0] = first;
    for (uint32_t count = 1; count <= MOST_HOLE_SIDES; count++) {
        side_hunt hunt = {self, &self->sides[ring[count - 1]], NONE, INFINITY};
        skt_each_item_near(&self->side_tree, hunt.after->to, LONGEST_RIM * self->mesh->size.radius,
                           consider_side, &hunt);
        if (hunt.best == first) {
            return count > 2 ? count : 0;
        }
        if (hunt.best == NONE || count == MOST_HOLE_SIDES) {
            return 0;
        }
        ring[count] = hunt.best;
    }
    return 0;
}

static bool is_small_and_convex(const layer *self, skt_ring ring) {
    skt_box bounds = skt_ring_bounds(ring);
    float radius = self->mesh->size.radius;
    bool fits = skt_flat_distance(bounds.min, bounds.max) <= GLM_SQRT2f * WIDEST_HOLE * radius;
    for (uint32_t i = 0; i < ring.count && fits; i++) {
        vec3s a = ring.edges[i].start;
        vec3s b = skt_edge_end(ring, i);
        float slack = self->mesh->epsilon * skt_flat_distance(a, b);
        fits = skt_leftness(a, b, skt_edge_end(ring, skt_next_edge(ring, i))) >= -slack;
    }
    return fits;
}

static bool is_on_one_edge(anchor a, anchor b) {
    return a.end->poly == b.end->poly && a.end->edge == b.end->edge;
}

static void fill_hole(layer *self, const uint32_t *ring, uint32_t count) {
    skt_seam_poly filler = {0};
    uint32_t edges[MOST_HOLE_SIDES];
    uint32_t owner = 0;
    for (uint32_t i = 0; i < count; i++) {
        const open_side *side = &self->sides[ring[i]];
        const skt_seam_poly *bridge = &self->floor->polys[side->poly];
        owner = side->anchors[0].part > owner ? side->anchors[0].part : owner;
        filler.cost = glm_max(filler.cost, bridge->cost);
        filler.low |= bridge->low;
        edges[i] = filler.edge_count;
        filler.edges[filler.edge_count++] = wall_from(side->from);
        if (!skt_same_spot(side->to, self->sides[ring[(i + 1) % count]].from)) {
            filler.edges[filler.edge_count++] = wall_from(side->to);
        }
    }
    bool fits = is_small_and_convex(self, (skt_ring){filler.edges, filler.edge_count});
    filler.id = fits ? take_ids(self, owner, 1) : SKT_NO_POLY;
    for (uint32_t i = 0; i < count && filler.id != SKT_NO_POLY; i++) {
        open_side *side = &self->sides[ring[i]];
        const open_side *next = &self->sides[ring[(i + 1) % count]];
        skt_seam_poly *bridge = &self->floor->polys[side->poly];
        side->is_filled = true;
        filler.kind = skt_digest_integer(filler.kind, kind_of(bridge->cost, bridge->low));
        bridge->kind = skt_digest_integer(bridge->kind, kind_of(filler.cost, filler.low));
        filler.edges[edges[i]].neighbour = bridge->id;
        bridge->edges[side->edge].neighbour = filler.id;
        filler.edges[edges[i]].portal = portal_of(filler.id, edges[i]);
        bridge->edges[side->edge].portal = portal_of(filler.id, edges[i]);
        if (!skt_same_spot(side->to, next->from) &&
            is_on_one_edge(side->anchors[1], next->anchors[0])) {
            open_on_to_part(self, &filler, edges[i] + 1, side->anchors[1], next->anchors[0]);
        }
    }
    if (filler.id != SKT_NO_POLY) {
        add_poly(self, &filler);
    }
}

static void fill_holes(layer *self) {
    self->out_of_memory |=
        !skt_build_kd_tree(&self->side_tree, self->sides, sizeof *self->sides, self->side_count);
    for (uint32_t i = 0; i < self->side_count && !self->out_of_memory; i++) {
        uint32_t ring[MOST_HOLE_SIDES];
        uint32_t count = self->sides[i].is_filled ? 0 : trace_hole(self, i, ring);
        if (count > 0) {
            fill_hole(self, ring, count);
        }
    }
}

static int compare_cuts(const void *first, const void *second) {
    const skt_cut *a = first;
    const skt_cut *b = second;
    if (a->poly != b->poly || a->edge != b->edge) {
        return a->poly < b->poly || (a->poly == b->poly && a->edge < b->edge) ? -1 : 1;
    }
    if (a->shares[0] != b->shares[0]) {
        return a->shares[0] < b->shares[0] ? -1 : 1;
    }
    return (a->portal > b->portal) - (a->portal < b->portal);
}

// Two parts may both face one stretch of an edge, as two storeys of a stair do. The first has it.
static void drop_overlapping_cuts(skt_seam_floor *floor) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < floor->cut_count; i++) {
        skt_cut cut = floor->cuts[i];
        const skt_cut *last = kept > 0 ? &floor->cuts[kept - 1] : NULL;
        bool overlaps = last && last->poly == cut.poly && last->edge == cut.edge &&
                        cut.shares[0] < last->shares[1] - OVERLAP_SLACK;
        if (!overlaps && (kept < MOST_CUTS || floor->cuts[kept - MOST_CUTS].poly != cut.poly)) {
            floor->cuts[kept++] = cut;
            continue;
        }
        uint32_t index = 0;
        SKT_BISECT(index, floor->poly_count, floor->polys[index].id < cut.neighbour);
        skt_edge *edge = &floor->polys[index].edges[cut.portal % SKT_MOST_SEAM_CORNERS];
        *edge = wall_from(edge->start);
    }
    floor->cut_count = kept;
}

bool skt_lay_seam_floor(skt_seam_floor *floor, const skt_navmesh *mesh, const skt_seams *seams) {
    layer self = {mesh, floor, skt_alloc(mesh->parts->count, sizeof *self.counts)};
    self.out_of_memory = !self.counts;
    for (uint32_t i = 0; i < seams->count && !self.out_of_memory; i++) {
        if (seams->items[i].stop == SKT_NO_STOP) {
            lay_seam(&self, &seams->items[i]);
        }
    }
    if (!self.out_of_memory && floor->cut_count > 0) {
        fill_holes(&self);
    }
    if (!self.out_of_memory && floor->cut_count > 0) {
        qsort(floor->polys, floor->poly_count, sizeof *floor->polys, skt_compare_u32);
        qsort(floor->cuts, floor->cut_count, sizeof *floor->cuts, compare_cuts);
        drop_overlapping_cuts(floor);
    }
    SKT_FREE_ALL(self.counts, self.sides, self.side_tree.order);
    return !self.out_of_memory;
}
