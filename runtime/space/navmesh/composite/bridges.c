// The work is done in the first mesh's space. A bridge runs along one of its axes, so that bridges
// side by side share their sides.
#include "space/navmesh/composite/bridges.h"

#include <stdlib.h>

#include "base/memory.h"
#include "space/navmesh/mesh/flat.h"
#include "space/navmesh/mesh/level_triangles.h"

// In radii.
static const float SHORTEST_BRIDGE = 0.05F;
static const float NARROW_GAP = 2.6F; // no hole that matters fits in one
static const float CLEARANCE = 0.97F;
static const float UNIT = 1.0F / 128; // that places along a seam are rounded to
static const float STRIDE = 0.5F;

// Cosines. The first is not that of 45 degrees, at which many edges lie.
static const float FACES_X = 0.65F;
static const float FACES_BACK = 0.2F;

static const float HEIGHT_SLACK = 0.01F; // metres

enum {
    MOST_CLIPPED_CORNERS = 8
};

// An edge at which the floor ends.
typedef struct rim {
    skt_poly_id poly;
    uint32_t edge;
    vec3s a, b, outward;
} rim;

typedef struct interval {
    float low, high;
} interval;

typedef struct plane {
    vec3s point, inwards;
} plane;

typedef struct side {
    const skt_navmesh *mesh;
    skt_pose pose;
    skt_box zone; // where its rims may face the other's, in its own space
    rim *rims;
    uint32_t count, capacity;
    bool out_of_memory;
} side;

typedef struct finder {
    side sides[2];
    skt_pose world; // in the first mesh's space
    const skt_nav_edits *edits;
    float radius;
    skt_bridges *bridges;
    bool out_of_memory;

    // Two rims that face each other. In a *gap's axes*, x counts units along the seam, and z is the
    // distance along `way`.
    const rim *rims[2];
    vec3s way, along;
    vec3s lines[2][2]; // each rim's ends, in those axes
    interval range;    // in which they face each other
    bool is_shut;      // all along that
    plane bounds[4];
    bool low;
    int current; // the side whose triangles are being visited
    interval *blocked;
    uint32_t blocked_count, blocked_capacity;
} finder;

static void list_rims(uint32_t tile, uint32_t index, void *user) {
    side *self = user;
    skt_poly_id poly = skt_poly_id_of(tile, index);
    skt_ring ring = skt_ring_of(self->mesh, poly);
    for (uint32_t i = 0; i < ring.count && skt_island_of(self->mesh, poly) != SKT_NO_ISLAND; i++) {
        vec3s a = ring.edges[i].start;
        vec3s b = skt_edge_end(ring, i);
        if (ring.edges[i].neighbour != SKT_NO_POLY || skt_same_spot(a, b) ||
            !skt_boxes_touch(skt_box_between(a, b), self->zone)) {
            continue;
        }
        vec3s along = skt_turned(self->pose.turn, glms_vec3_normalize(skt_flat_offset(a, b)));
        rim found = {poly, i, skt_posed(self->pose, a), skt_posed(self->pose, b),
                     skt_xyz(-along.z, 0, along.x)};
        self->out_of_memory |= !SKT_APPEND(self->rims, self->count, self->capacity, found);
    }
}

static vec3s in_gap_axes(const finder *self, vec3s point) {
    return skt_xyz(skt_flat_dot(point, self->along) / (UNIT * self->radius), point.y,
                   skt_flat_dot(point, self->way));
}

static vec3s out_of_gap_axes(const finder *self, vec3s point) {
    vec3s flat =
        skt_along(glms_vec3_scale(self->way, point.z), self->along, point.x * UNIT * self->radius);
    return skt_xyz(flat.x, point.y, flat.z);
}

static float share_at(const finder *self, int end, float x) {
    const vec3s *line = self->lines[end];
    return (x - line[0].x) / (line[1].x - line[0].x);
}

static vec3s line_at(const finder *self, int end, float x) {
    const vec3s *line = self->lines[end];
    return skt_along(line[0], glms_vec3_sub(line[1], line[0]), share_at(self, end, x));
}

static float gap_at(const finder *self, float x) {
    return line_at(self, 1, x).z - line_at(self, 0, x).z;
}

// Keeps the part where a quantity that is linear along it is not negative.
static interval where_positive(interval range, float at_low, float at_high) {
    float zero = range.low + (range.high - range.low) * at_low / (at_low - at_high);
    if (at_low < 0) {
        return (interval){at_high < 0 ? range.high : ceilf(zero), range.high};
    }
    return (interval){range.low, at_high < 0 ? floorf(zero) : range.high};
}

// The room that a body needs: beyond one rim, short of the other, above its climb and below its
// crown.
static void set_bounds(finder *self, interval range) {
    const skt_nav_size *size = &self->sides[0].mesh->size;
    const vec3s near = line_at(self, 0, range.low);
    const vec3s far = line_at(self, 1, range.low);
    const vec3s slopes[] = {
        glms_vec3_divs(glms_vec3_sub(line_at(self, 0, range.high), near), range.high - range.low),
        glms_vec3_divs(glms_vec3_sub(line_at(self, 1, range.high), far), range.high - range.low)};
    // Of the two floors, the one that is higher half way along counts throughout.
    float middle = (range.low + range.high) / 2;
    bool is_far_higher = line_at(self, 1, middle).y > line_at(self, 0, middle).y;
    vec3s ground = is_far_higher ? far : near;
    float rise = slopes[is_far_higher].y;
    self->bounds[0] = (plane){near, skt_xyz(-slopes[0].z, 0, 1)};
    self->bounds[1] = (plane){far, skt_xyz(slopes[1].z, 0, -1)};
    self->bounds[2] =
        (plane){skt_along(ground, SKT_UP, size->climb + HEIGHT_SLACK), skt_xyz(-rise, 1, 0)};
    self->bounds[3] =
        (plane){skt_along(ground, SKT_UP, skt_body_height(*size, self->low) - HEIGHT_SLACK),
                skt_xyz(rise, -1, 0)};
}

static float depth_within(const finder *self, int bound, vec3s point) {
    return glms_vec3_dot(glms_vec3_sub(point, self->bounds[bound].point),
                         self->bounds[bound].inwards);
}

static uint32_t clip(const finder *self, int bound, vec3s *corners, uint32_t count) {
    vec3s kept[MOST_CLIPPED_CORNERS];
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count && kept_count + 2 <= MOST_CLIPPED_CORNERS; i++) {
        vec3s next = corners[(i + 1) % count];
        float here = depth_within(self, bound, corners[i]);
        float there = depth_within(self, bound, next);
        if (here >= 0) {
            kept[kept_count++] = corners[i];
        }
        if ((here >= 0) != (there >= 0)) {
            kept[kept_count++] = glms_vec3_lerp(corners[i], next, here / (here - there));
        }
    }
    for (uint32_t i = 0; i < kept_count; i++) {
        corners[i] = kept[i];
    }
    return kept_count;
}

static void block(finder *self, float low, float high) {
    interval range = {low - CLEARANCE / UNIT, high + CLEARANCE / UNIT};
    self->out_of_memory |=
        !SKT_APPEND(self->blocked, self->blocked_count, self->blocked_capacity, range);
}

// Blocks what is near the part of a polygon that is within the first `bounds` bounds.
static void block_by_polygon(finder *self, vec3s *corners, uint32_t count, int bounds) {
    for (int bound = 0; bound < bounds && count > 0; bound++) {
        count = clip(self, bounds - 1 - bound, corners, count);
    }
    interval range = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        range = (interval){glm_min(range.low, corners[i].x), glm_max(range.high, corners[i].x)};
    }
    if (count > 0) {
        block(self, range.low, range.high);
        self->is_shut |= range.low <= self->range.low && range.high >= self->range.high;
    }
}

static bool block_by_triangle(uint32_t index, void *user) {
    finder *self = user;
    const side *own = &self->sides[self->current];
    skt_triangle triangle = skt_bvh_triangle(own->mesh->geometry->bvh, index);
    if (!skt_is_floor(own->mesh, &triangle)) {
        vec3s corners[MOST_CLIPPED_CORNERS];
        for (int i = 0; i < 3; i++) {
            corners[i] = in_gap_axes(self, skt_posed(own->pose, triangle.corners[i]));
        }
        block_by_polygon(self, corners, 3, 4);
    }
    return !self->is_shut;
}

static void block_by_areas(finder *self, skt_box room) {
    static const unsigned RING[] = {0, 1, 5, 4};
    skt_move move = self->low ? SKT_MOVE_CROUCH : SKT_MOVE_WALK;
    skt_box in_world = skt_unposed_box(self->world, room);
    for (uint32_t i = 0; i < self->edits->area_count; i++) {
        const skt_nav_area *area = &self->edits->areas[i];
        if (area->moves >> move & 1U || !skt_boxes_touch(area->box, in_world)) {
            continue;
        }
        vec3s corners[MOST_CLIPPED_CORNERS];
        for (int k = 0; k < 4; k++) {
            vec3s corner = skt_box_clamp(in_world, skt_box_corner(area->box, RING[k]));
            corners[k] = in_gap_axes(self, skt_posed(self->world, corner));
        }
        block_by_polygon(self, corners, 4, 2);
    }
}

static void block_by_solids(finder *self, interval range) {
    vec3s first = out_of_gap_axes(self, line_at(self, 0, range.low));
    skt_box room = {first, first};
    for (int i = 1; i < 4; i++) {
        vec3s corner = out_of_gap_axes(self, line_at(self, i / 2, i % 2 ? range.high : range.low));
        room = skt_box_join(room, (skt_box){corner, corner});
    }
    vec3s aside = glms_vec3_scale(glms_vec3_abs(self->along), self->radius);
    room = (skt_box){glms_vec3_sub(room.min, aside), glms_vec3_add(room.max, aside)};
    room.min.y -= HEIGHT_SLACK;
    room.max.y += skt_body_height(self->sides[0].mesh->size, self->low);
    for (self->current = 0; self->current < 2 && !self->is_shut; self->current++) {
        const side *own = &self->sides[self->current];
        skt_bvh_overlap(own->mesh->geometry->bvh, skt_unposed_box(own->pose, room),
                        block_by_triangle, self);
    }
    block_by_areas(self, room);
}

// The higher floor of either mesh within `step` of some feet, unless the body may not stand there.
static float ground_near(const finder *self, vec3s feet, float step) {
    float found = -INFINITY;
    bool is_barred = false;
    for (const side *own = self->sides; own < self->sides + 2; own++) {
        const skt_geometry *level = own->mesh->geometry;
        vec3s above = skt_along(skt_unposed(own->pose, feet), SKT_UP, step);
        skt_bvh_hit hit;
        if (skt_bvh_ray_down(level->bvh, above, 2 * step, &hit) && !hit.back_face &&
            hit.position.y + own->pose.position.y > found) {
            found = hit.position.y + own->pose.position.y;
            skt_terrain terrain = skt_terrain_under(level, level->bvh, hit.position, SKT_UP);
            is_barred = skt_nav_cost(&own->mesh->size, terrain) == INFINITY;
        }
    }
    return is_barred ? -INFINITY : found;
}

// A rim's own point, on the real ground, in its own mesh's space.
static vec3s point_on_rim(const finder *self, int end, float x) {
    const skt_navmesh *mesh = self->sides[end].mesh;
    const rim *own = self->rims[end];
    skt_ring ring = skt_ring_of(mesh, own->poly);
    float share = share_at(self, end, x);
    if (share <= 0 || share >= 1) {
        return share <= 0 ? ring.edges[own->edge].start : skt_edge_end(ring, own->edge);
    }
    skt_place place = {
        skt_on_segment(ring.edges[own->edge].start, skt_edge_end(ring, own->edge), share),
        own->poly};
    skt_nav_ground(mesh, &place);
    return place.position;
}

// One stride may miss the ground, as it may have met a crack.
static bool has_ground_across(const finder *self, float x) {
    const skt_nav_size *size = &self->sides[0].mesh->size;
    vec3s from = point_on_rim(self, 0, x);
    vec3s to = skt_posed(self->sides[1].pose, point_on_rim(self, 1, x));
    float strides = ceilf(skt_flat_distance(from, to) / (STRIDE * self->radius));
    float steepest = glm_max(self->sides[0].mesh->least_floor_normal, STRIDE);
    float step =
        glm_max(size->climb, STRIDE * self->radius * sqrtf(1 - steepest * steepest) / steepest) +
        HEIGHT_SLACK;
    float height = from.y;
    bool has_missed = false;
    for (int i = 1; i < (int)strides; i++) {
        vec3s feet = skt_on_segment(from, to, (float)i / strides);
        float ground = ground_near(self, skt_xyz(feet.x, height, feet.z), step);
        if (ground == -INFINITY && has_missed) {
            return false;
        }
        has_missed = ground == -INFINITY;
        height = has_missed ? height : ground;
    }
    return fabsf(to.y - height) <= step;
}

static bool is_plain_gap(const finder *self, interval range) {
    const skt_navmesh *mesh = self->sides[0].mesh;
    return skt_poly_of(mesh, self->rims[0]->poly)->flat &&
           skt_poly_of(self->sides[1].mesh, self->rims[1]->poly)->flat &&
           glm_max(gap_at(self, range.low), gap_at(self, range.high)) <=
               NARROW_GAP * self->radius &&
           fabsf(self->rims[0]->a.y - self->rims[1]->a.y) <= mesh->size.climb + HEIGHT_SLACK;
}

static void block_by_holes(finder *self, interval range) {
    float samples = ceilf((range.high - range.low) * UNIT);
    for (int i = 0; i <= (int)samples; i++) {
        float x = roundf(glm_lerp(range.low, range.high, (float)i / samples));
        if (!has_ground_across(self, x)) {
            block(self, x, x);
        }
    }
}

static float cost_of(const finder *self, interval range) {
    float x = (range.low + range.high) / 2;
    vec3s feet = out_of_gap_axes(self, glms_vec3_center(line_at(self, 0, x), line_at(self, 1, x)));
    feet = skt_unposed(self->world, feet);
    float cost = glm_max(skt_poly_of(self->sides[0].mesh, self->rims[0]->poly)->cost,
                         skt_poly_of(self->sides[1].mesh, self->rims[1]->poly)->cost);
    vec3s crown = skt_along(feet, SKT_UP, self->sides[0].mesh->size.height);
    for (uint32_t i = self->edits->area_count; i-- > 0;) {
        if (skt_segment_meets_box(feet, crown, self->edits->areas[i].box, HEIGHT_SLACK)) {
            return glm_max(cost, self->edits->areas[i].cost);
        }
    }
    return cost;
}

static void add_bridge(finder *self, interval range) {
    skt_bridge bridge = {.beside = {SKT_NO_BRIDGE, SKT_NO_BRIDGE},
                         .way = self->way,
                         .cost = cost_of(self, range),
                         .low = self->low};
    for (int end = 0; end < 2; end++) {
        bridge.ends[end] = (skt_bridge_end){self->rims[end]->poly, self->rims[end]->edge,
                                            point_on_rim(self, end, end ? range.high : range.low),
                                            point_on_rim(self, end, end ? range.low : range.high)};
    }
    skt_bridges *all = self->bridges;
    self->out_of_memory |= !SKT_APPEND(all->items, all->count, all->capacity, bridge);
}

static int compare_intervals(const void *a, const void *b) {
    float left = ((const interval *)a)->low;
    float right = ((const interval *)b)->low;
    return (left > right) - (left < right);
}

// Calls `visit` with each part of a range that is not blocked.
static void each_opening(finder *self, interval range, void (*visit)(finder *, interval)) {
    uint32_t count = self->blocked_count;
    if (count > 1) {
        qsort(self->blocked, count, sizeof *self->blocked, compare_intervals);
    }
    for (uint32_t i = 0; i <= count && range.low < range.high; i++) {
        interval next = i < count ? self->blocked[i] : (interval){INFINITY, INFINITY};
        float end = glm_min(floorf(next.low), range.high);
        if (end > range.low) {
            visit(self, (interval){range.low, end});
        }
        range.low = glm_max(range.low, ceilf(next.high));
    }
}

// Where the two rims are across from each other, at a fit distance.
static interval facing_range(finder *self) {
    for (int end = 0; end < 2; end++) {
        for (int i = 0; i < 2; i++) {
            self->lines[end][i] = in_gap_axes(self, i ? self->rims[end]->b : self->rims[end]->a);
            self->lines[end][i].x = roundf(self->lines[end][i].x);
        }
    }
    interval range = {glm_max(self->lines[0][0].x, self->lines[1][1].x),
                      glm_min(self->lines[0][1].x, self->lines[1][0].x)};
    float least = SHORTEST_BRIDGE * self->radius;
    float most = SKT_LONGEST_BRIDGE * self->radius;
    if (range.low < range.high) {
        range = where_positive(range, gap_at(self, range.low) - least,
                               gap_at(self, range.high) - least);
    }
    if (range.low < range.high) {
        range =
            where_positive(range, most - gap_at(self, range.low), most - gap_at(self, range.high));
    }
    return range;
}

static void bridge_rims(finder *self) {
    interval range = facing_range(self);
    if (range.low >= range.high) {
        return;
    }
    float x = (range.low + range.high) / 2;
    float rise = fabsf(line_at(self, 0, x).y - line_at(self, 1, x).y);
    if (rise > self->sides[0].mesh->size.climb + 2 * gap_at(self, x)) {
        return;
    }
    self->low = skt_nav_is_low(self->sides[0].mesh, self->rims[0]->poly) ||
                skt_nav_is_low(self->sides[1].mesh, self->rims[1]->poly);
    self->blocked_count = 0;
    self->range = range;
    self->is_shut = false;
    set_bounds(self, range);
    block_by_solids(self, range);
    if (!is_plain_gap(self, range)) {
        each_opening(self, range, block_by_holes);
    }
    each_opening(self, range, add_bridge);
}

static void bridge_from(finder *self, const rim *own) {
    vec3s out = own->outward;
    self->rims[0] = own;
    self->way =
        fabsf(out.x) >= FACES_X ? skt_xyz(glm_signf(out.x), 0, 0) : skt_xyz(0, 0, glm_signf(out.z));
    self->along = skt_xyz(self->way.z, 0, -self->way.x);
    for (uint32_t i = 0; i < self->sides[1].count; i++) {
        self->rims[1] = &self->sides[1].rims[i];
        if (skt_flat_dot(self->rims[1]->outward, self->way) < -FACES_BACK) {
            bridge_rims(self);
        }
    }
}

static bool is_same_corner(vec3s a, vec3s b, float step) {
    return skt_same_spot(a, b) && fabsf(a.y - b.y) <= step;
}

static void join_sides(skt_bridges *all, float step) {
    for (uint32_t i = 0; i < all->count; i++) {
        skt_bridge *own = &all->items[i];
        for (uint32_t k = 0; k < all->count && own->beside[0] == SKT_NO_BRIDGE; k++) {
            skt_bridge *other = &all->items[k];
            if (k != i && other->beside[1] == SKT_NO_BRIDGE &&
                is_same_corner(own->ends[0].from, other->ends[0].to, step) &&
                is_same_corner(own->ends[1].to, other->ends[1].from, step)) {
                own->beside[0] = k;
                other->beside[1] = i;
            }
        }
    }
}

bool skt_find_bridges(const skt_navmesh *const meshes[2], const skt_pose poses[2],
                      const skt_nav_edits *edits, skt_bridges *bridges) {
    finder self = {.sides = {{meshes[0]}, {meshes[1], skt_pose_within(poses[0], poses[1])}},
                   .world = skt_inverse_pose(poses[0]),
                   .edits = edits,
                   .radius = meshes[0]->size.radius,
                   .bridges = bridges};
    float reach = SKT_LONGEST_BRIDGE * self.radius;
    self.sides[0].zone =
        skt_box_grown(skt_posed_box(self.sides[1].pose, skt_floor_bounds(meshes[1])), reach);
    self.sides[1].zone =
        skt_box_grown(skt_unposed_box(self.sides[1].pose, skt_floor_bounds(meshes[0])), reach);
    for (side *own = self.sides; own < self.sides + 2; own++) {
        skt_polys_touching(own->mesh, own->zone, list_rims, own);
        self.out_of_memory |= own->out_of_memory;
    }
    for (uint32_t i = 0; i < self.sides[0].count; i++) {
        bridge_from(&self, &self.sides[0].rims[i]);
    }
    join_sides(bridges, skt_storey_margin(meshes[0]));
    SKT_FREE_ALL(self.sides[0].rims, self.sides[1].rims, self.blocked);
    return !self.out_of_memory;
}
