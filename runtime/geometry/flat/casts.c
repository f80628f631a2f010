#include "geometry/flat/casts.h"

#include "base/memory.h"
#include "geometry/bvh_tree.h"
#include "geometry/flat/faces.h"

// In metres.
static const float END_MARGIN = 1e-4F; // how much of each end of a line of sight is ignored
static const float TIE = 1e-4F;        // by which a front face beats a back face
static const float FARTHEST = 4e6F;

static const skt_triangle *map_triangle(const skt_flat_map *map, uint32_t index) {
    static const skt_triangle no_area = {0};
    if (index == SKT_LEVEL_TRIANGLE) {
        return &no_area;
    }
    return &map->blocks[index >> SKT_BLOCK_BITS].triangles[index & ((1U << SKT_BLOCK_BITS) - 1)];
}

static skt_triangle give_triangle(const skt_bvh *bvh, uint32_t index) {
    return *map_triangle(bvh->map, index);
}

static uint32_t first_triangle(const skt_flat_map *map, const skt_flat_block *block) {
    return (uint32_t)(block - map->blocks) << SKT_BLOCK_BITS;
}

static bool has_floor(const skt_flat_map *map, vec3s point) {
    return !skt_has_kind(SKT_FLAT_HOLES, skt_flat_kind_at(map, skt_flat_point(point)));
}

typedef struct search {
    const skt_flat_map *map;
    vec3s origin, direction;
    float radius, start, reach;
    skt_layers layers;
    bool takes_any;
    float score; // of `best`, or INFINITY
    skt_bvh_hit best;
} search;

static void offer(search *self, skt_bvh_hit hit) {
    float score = hit.back_face ? hit.distance + TIE : hit.distance;
    if (hit.distance >= self->start && hit.distance <= self->reach && score < self->score) {
        self->score = score;
        self->best = hit;
    }
}

static bool give_best(const search *self, skt_bvh_hit *contact) {
    if (self->score < INFINITY) {
        *contact = self->best;
    }
    return self->score < INFINITY;
}

static void cast_at_plane(search *self, float height) {
    float distance = (height - self->origin.y) / self->direction.y;
    if (!(distance >= self->start && distance <= self->reach) || !(self->layers & 1)) {
        return;
    }
    vec3s position = skt_along(self->origin, self->direction, distance);
    position.y = height;
    bool is_back = self->direction.y > 0;
    if (height == 0 ? has_floor(self->map, position)
                    : skt_flat_kind_at(self->map, skt_flat_point(position)) == SKT_FLAT_WALL) {
        offer(self, (skt_bvh_hit){position, skt_xyz(0, is_back ? -1.0F : 1.0F, 0), fabsf(distance),
                                  SKT_LEVEL_TRIANGLE, is_back});
    }
}

// Two faces that share an end put it on the same side of the ray, so none slips between them.
static void cast_at_block(search *self, const skt_flat_block *block) {
    const vec3s origin = self->origin;
    const vec3s way = self->direction;
    for (uint32_t i = 0; i < block->triangle_count; i += 2) {
        const skt_triangle *face = &block->triangles[i];
        vec3s a = face->corners[0];
        vec3s b = face->corners[1];
        float a_side = way.x * (a.z - origin.z) - way.z * (a.x - origin.x);
        float b_side = way.x * (b.z - origin.z) - way.z * (b.x - origin.x);
        if (a_side * b_side > 0 || a_side == b_side || !(self->layers >> face->layer & 1)) {
            continue;
        }
        double along_x = (double)b.x - a.x;
        double along_z = (double)b.z - a.z;
        double turn = way.x * along_z - way.z * along_x;
        float distance =
            (float)((((double)a.x - origin.x) * along_z - ((double)a.z - origin.z) * along_x) /
                    turn);
        vec3s position = skt_along(origin, way, distance);
        float height = face->corners[2].y;
        if (distance >= self->start && distance <= self->reach && distance < self->score &&
            position.y >= glm_min(height, 0) && position.y <= glm_max(height, 0)) {
            offer(self, (skt_bvh_hit){position, .distance = fabsf(distance),
                                      .triangle = first_triangle(self->map, block) + i,
                                      .back_face = (turn < 0) == (height > 0)});
        }
    }
}

// Goes through the strips of blocks that lie across the ray's longer axis, nearest first.
static void cast_at_faces(search *self) {
    const skt_lattice *blocks = &self->map->block_lattice;
    const double from[] = {(self->origin.x - blocks->origin.x) / blocks->width,
                           (-self->origin.z - blocks->origin.y) / blocks->height};
    const double way[] = {self->direction.x / blocks->width, -self->direction.z / blocks->height};
    const double counts[] = {blocks->columns, blocks->rows};
    const double margin = SKT_BLOCK_MARGIN / skt_fmin(blocks->width, blocks->height);
    const int axis = fabs(way[1]) > fabs(way[0]);
    const int other = 1 - axis;
    if (way[axis] == 0) {
        return;
    }

    double to = from[axis] + way[axis] * glm_min(self->reach, FARTHEST);
    double low = (way[axis] > 0 ? from[axis] : to) - margin;
    double high = (way[axis] > 0 ? to : from[axis]) + margin;
    if (high < 0 || low >= counts[axis]) {
        return;
    }
    int first = low > 0 ? (int)low : 0;
    int last = (int)(high < counts[axis] ? high : counts[axis] - 1);
    double slope = way[other] / way[axis];
    for (int i = 0; i <= last - first; i++) {
        int strip = way[axis] > 0 ? first + i : last - i;
        double near = (strip > low ? strip : low) - from[axis] - margin;
        double far = (strip + 1 < high ? strip + 1 : high) - from[axis] + margin;
        if (self->score < INFINITY &&
            (self->takes_any || self->score < (way[axis] > 0 ? near : far) / way[axis])) {
            return;
        }
        double least = from[other] + slope * (slope > 0 ? near : far) - margin;
        double most = from[other] + slope * (slope > 0 ? far : near) + margin;
        for (int k = least > 0 ? (int)least : 0; k <= most && k < counts[other]; k++) {
            cast_at_block(self, skt_block_at(self->map, axis ? k : strip, axis ? strip : k));
        }
    }
}

static void cast(search *self) {
    if (self->direction.y != 0) {
        cast_at_plane(self, 0);
        cast_at_plane(self, self->map->wall_height);
    }
    cast_at_faces(self);
}

static bool map_ray(const skt_bvh *bvh, vec3s origin, vec3s direction, float reach,
                    skt_layers layers, skt_bvh_hit *contact) {
    search self = {bvh->map,       origin,           direction,
                   .reach = reach, .layers = layers, .score = INFINITY};
    cast(&self);
    if (self.score < INFINITY && self.best.triangle != SKT_LEVEL_TRIANGLE) {
        const skt_triangle *face = map_triangle(bvh->map, self.best.triangle);
        vec3s normal = skt_triangle_normal(face);
        self.best.normal = self.best.back_face ? glms_vec3_sub(SKT_ZERO, normal) : normal;
        self.best.position = skt_box_clamp(skt_triangle_bounds(face), self.best.position);
    }
    return give_best(&self, contact);
}

// Distances here are fractions of the line.
static bool map_blocked(const skt_bvh *bvh, vec3s from, vec3s to, skt_layers layers) {
    vec3s line = glms_vec3_sub(to, from);
    float margin = END_MARGIN / glms_vec3_norm(line);
    search self = {bvh->map, from, line, 0, margin, 1 - margin, layers, true, INFINITY};
    if (margin < 1) {
        cast(&self);
    }
    return self.score < INFINITY;
}

static bool visit_triangles(const skt_flat_map *map, skt_box box, uint32_t stride,
                            bool (*visit)(uint32_t triangle, void *user), void *user) {
    skt_cell_range range =
        skt_blocks_near(map, skt_rect_grown(skt_flat_rect(box), SKT_BLOCK_MARGIN));
    for (int32_t row = range.first.row; row <= range.last.row; row++) {
        for (int32_t column = range.first.column; column <= range.last.column; column++) {
            const skt_flat_block *block = skt_block_at(map, column, row);
            for (uint32_t i = 0; i < block->triangle_count; i += stride) {
                const vec3s *corners = block->triangles[i & ~1U].corners;
                if (skt_boxes_touch(skt_box_between(corners[0], corners[2]), box) &&
                    !visit(first_triangle(map, block) + i, user)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static bool map_overlap(const skt_bvh *bvh, skt_box box,
                        bool (*visit)(uint32_t triangle, void *user), void *user) {
    return visit_triangles(bvh->map, box, 1, visit, user);
}

// A tree of one face, so that spheres meet it just as they meet any triangle.
typedef struct face_tree {
    _Alignas(SKT_CACHE_LINE) skt_bvh_node root;
    skt_bvh_leaf leaf;
} face_tree;

static bool try_face(uint32_t index, void *user) {
    search *self = user;
    const skt_triangle *face = map_triangle(self->map, index);
    if (self->map->is_side_view && face->corners[2].y < 0) {
        return true;
    }
    float top = self->origin.y + self->radius + glm_min(self->reach, self->map->wall_height);
    face_tree tree = {.root = {.children = {sizeof tree.root / sizeof(uint64_t) + SKT_BVH_LEAF},
                               .layers = {1U << face->layer}}};
    for (int axis = 0; axis < 3; axis++) {
        tree.root.planes[axis][0] = -FARTHEST;
        tree.root.planes[axis + 3][0] = FARTHEST;
    }
    for (int lane = 0; lane < 2; lane++) {
        tree.leaf.layers[lane] = 1U << face->layer;
        for (int i = 0; i < 3; i++) {
            vec3s corner = face[lane].corners[i];
            corner.y = corner.y > 0 ? glm_max(corner.y, top) : corner.y;
            for (int axis = 0; axis < 3; axis++) {
                tree.leaf.corners[i][axis][lane] = corner.raw[axis];
            }
        }
    }

    const skt_bvh bvh = {.tree = (const uint64_t *)&tree, .magnitude = self->map->wall_height};
    skt_bvh_hit hit;
    if (self->radius > 0
            ? skt_bvh_own_sweep(&bvh, self->origin, self->radius, self->direction, self->reach,
                                self->layers, &hit)
            : skt_bvh_own_closest(&bvh, self->origin, self->reach, self->layers, &hit)) {
        hit.triangle = index;
        offer(self, hit);
    }
    return true;
}

static void try_faces_in(search *self, skt_box box) {
    box.min.y = glm_min(box.min.y, self->map->wall_height);
    visit_triangles(self->map, box, 2, try_face, self);
}

// A sphere touches the floor once it has gone `distance`, if there is floor under it there.
static void try_floor(search *self, vec3s centre, float distance) {
    bool is_back = self->origin.y < 0;
    centre.y = 0;
    if (!self->map->is_side_view && self->layers & 1 && distance <= self->reach &&
        has_floor(self->map, centre)) {
        offer(self, (skt_bvh_hit){centre, skt_xyz(0, is_back ? -1.0F : 1.0F, 0), distance,
                                  SKT_LEVEL_TRIANGLE, is_back});
    }
}

static bool map_closest(const skt_bvh *bvh, vec3s point, float reach, skt_layers layers,
                        skt_bvh_hit *contact) {
    search self = {bvh->map, point, .reach = reach, .layers = layers, .score = INFINITY};
    try_floor(&self, point, fabsf(point.y));
    try_faces_in(&self, skt_box_grown((skt_box){point, point}, glm_min(reach, self.score)));
    return give_best(&self, contact);
}

static bool map_sweep(const skt_bvh *bvh, vec3s centre, float radius, vec3s direction, float reach,
                      skt_layers layers, skt_bvh_hit *contact) {
    if (radius <= 0) {
        return map_ray(bvh, centre, direction, reach, layers, contact);
    }
    if (map_closest(bvh, centre, radius, layers, contact) && contact->distance < radius) {
        contact->distance = 0;
        return true;
    }
    search self = {bvh->map, centre, direction, radius, 0, reach, layers, .score = INFINITY};
    if (centre.y >= radius && direction.y < 0) {
        float distance = (radius - centre.y) / direction.y;
        try_floor(&self, skt_along(centre, direction, distance), fabsf(distance));
    }
    vec3s end = skt_along(centre, direction, glm_min(glm_min(reach, self.score), FARTHEST));
    try_faces_in(&self, skt_box_grown(skt_box_between(centre, end), radius));
    return give_best(&self, contact);
}

// A side view is its map stood on edge, and every query keeps half way up the map's walls.
static vec3s lain(vec3s vector, float height) {
    return skt_xyz(vector.x, height, vector.y);
}

static bool stood(bool found, skt_bvh_hit *contact) {
    if (found) {
        contact->position = skt_xyz(contact->position.x, contact->position.z, 0);
        contact->normal = skt_xyz(contact->normal.x, contact->normal.z, 0);
    }
    return found;
}

static bool side_ray(const skt_bvh *bvh, vec3s origin, vec3s direction, float reach,
                     skt_layers layers, skt_bvh_hit *contact) {
    return stood(map_ray(bvh, lain(origin, bvh->map->wall_height / 2), lain(direction, 0), reach,
                         layers, contact),
                 contact);
}

static bool side_blocked(const skt_bvh *bvh, vec3s from, vec3s to, skt_layers layers) {
    return map_blocked(bvh, lain(from, bvh->map->wall_height / 2),
                       lain(to, bvh->map->wall_height / 2), layers);
}

static bool side_closest(const skt_bvh *bvh, vec3s point, float reach, skt_layers layers,
                         skt_bvh_hit *contact) {
    return stood(map_closest(bvh, lain(point, bvh->map->wall_height / 2), reach, layers, contact),
                 contact);
}

static bool side_sweep(const skt_bvh *bvh, vec3s centre, float radius, vec3s direction, float reach,
                       skt_layers layers, skt_bvh_hit *contact) {
    return stood(map_sweep(bvh, lain(centre, bvh->map->wall_height / 2), radius, lain(direction, 0),
                           reach, layers, contact),
                 contact);
}

// Its triangles are not in core space, so none is given out.
static bool side_overlap(const skt_bvh *bvh, skt_box box,
                         bool (*visit)(uint32_t triangle, void *user), void *user) {
    (void)bvh;
    (void)box;
    (void)visit;
    (void)user;
    return true;
}

static bool touches(const skt_bvh *bvh, vec3s from, vec3s to, float radius) {
    vec3s way = glms_vec3_sub(to, from);
    skt_bvh_hit unused;
    // A ray is far cheaper than a sphere, and settles most ways that are not clear.
    return bvh->queries->blocked(bvh, from, to, SKT_ALL_LAYERS) ||
           bvh->queries->sweep(bvh, from, radius, skt_direction_or(way, skt_xyz(1, 0, 0)),
                               glms_vec3_norm(way), SKT_ALL_LAYERS, &unused);
}

skt_bvh *skt_bvh_of_map(const skt_flat_map *map) {
    static const skt_bvh_queries FROM_ABOVE = {give_triangle, map_ray, map_blocked, map_closest,
                                               map_sweep,     touches, map_overlap};
    static const skt_bvh_queries FROM_THE_SIDE = {
        give_triangle, side_ray, side_blocked, side_closest, side_sweep, touches, side_overlap};
    skt_bvh bvh = {.map = map,
                   .queries = map->is_side_view ? &FROM_THE_SIDE : &FROM_ABOVE,
                   .count = SKT_LEVEL_TRIANGLE + 1};
    return skt_duplicate(&bvh, 1, sizeof bvh);
}
