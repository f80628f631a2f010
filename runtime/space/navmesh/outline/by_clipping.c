// Widens all that bars the body by its radius, and takes that from the tile's square.
#include <stdlib.h>

#include "base/sorting.h"
#include "geometry/flat/regions.h"
#include "space/navmesh/outline/tile_site.h"

enum {
    MOST_CONSTRAINTS = 1 << 16
};

// The sine of the least turn that is given a side of its own.
static const double LEAST_TURN = 0.02;
static const float FLUSH = 0.01F; // metres: an area that ends this far under the floor is on it

typedef struct clipped_tile {
    const skt_tile_site *site;
    skt_paths open;             // where the body has room
    skt_paths low;              // where it must crouch
    skt_paths upright;          // where it may not
    const skt_nav_area **areas; // those that reach the tile, in order
    uint32_t area_count, area_capacity;
    skt_constraints constraints;
} clipped_tile;

static double turn_between(skt_vec2 from, skt_vec2 to) {
    return from.x * to.y - from.y * to.x;
}

static skt_vec2 outward_normal(skt_vec2 from, skt_vec2 to) {
    skt_vec2 way = {to.x - from.x, to.y - from.y};
    double length = sqrt(way.x * way.x + way.y * way.y);
    return length > 0 ? (skt_vec2){way.y / length, -way.x / length} : (skt_vec2){0, 0};
}

static skt_vec2 body_normal(int index) {
    skt_vec2 normal = SKT_QUARTER_NORMALS[index % SKT_QUARTER_SIDES];
    for (int i = 0; i < index / SKT_QUARTER_SIDES; i++) {
        normal = (skt_vec2){-normal.y, normal.x};
    }
    return normal;
}

static void add_moved(skt_paths *paths, skt_vec2 point, skt_vec2 way, double length) {
    skt_paths_add_point(paths, (skt_vec2){point.x + way.x * length, point.y + way.y * length});
}

// Goes round a corner that juts out, from one edge's normal to the next one's.
static void add_arc(skt_paths *paths, skt_vec2 corner, skt_vec2 from, skt_vec2 to, double radius) {
    int index = 0;
    while (turn_between(from, body_normal(index)) > LEAST_TURN) {
        index++;
    }
    while (turn_between(from, body_normal(index)) <= LEAST_TURN) {
        index++;
    }
    for (; turn_between(body_normal(index), to) > LEAST_TURN; from = body_normal(index++)) {
        add_moved(paths, corner, skt_corner_between(from, body_normal(index), radius), 1);
    }
    add_moved(paths, corner, skt_corner_between(from, to, radius), 1);
}

// The result crosses itself, and winds round just what is within the radius of the outline's area.
static void add_widened(skt_paths *paths, skt_path_view outline, double radius) {
    skt_vec2 before = {0, 0};
    for (uint32_t i = outline.count; i-- > 0 && before.x == 0 && before.y == 0;) {
        before = outward_normal(outline.points[i], outline.points[(i + 1) % outline.count]);
    }
    for (uint32_t i = 0; i < outline.count; i++) {
        skt_vec2 corner = outline.points[i];
        skt_vec2 after = outward_normal(corner, outline.points[(i + 1) % outline.count]);
        if (after.x == 0 && after.y == 0) {
            continue;
        }
        if (turn_between(before, after) >= 0 || outline.count == 2) {
            add_arc(paths, corner, before, after, radius);
        } else {
            add_moved(paths, corner, before, radius);
            skt_paths_add_point(paths, corner);
            add_moved(paths, corner, after, radius);
        }
        before = after;
    }
    skt_paths_end(paths);
}

// Replaces outlines with the part of the square that is not within the radius of them.
static void find_clear_part(const skt_tile_site *site, skt_paths *outlines) {
    skt_paths widened = {0};
    for (uint32_t i = 0; i < outlines->count; i++) {
        add_widened(&widened, skt_path_at(outlines, i), site->radius / site->scale);
    }
    skt_vec2 corners[4];
    skt_rect_corners(site->square, corners);
    skt_paths_clear(outlines);
    skt_paths_add(outlines, corners, 4);
    if (widened.count > 0) {
        skt_clip_paths(outlines, SKT_DIFFERENCE, &widened, site->scale);
    }
    outlines->out_of_memory |= !skt_paths_free(&widened);
}

static void add_box(skt_paths *paths, skt_obb obb, skt_rect window) {
    skt_vec2 corners[4];
    skt_rect_corners(skt_flat_rect(obb.box), corners);
    for (int i = 0; i < 4; i++) {
        corners[i] = skt_flat_point(skt_out_of_obb(obb, skt_core_point(corners[i], 0)));
    }
    skt_add_within(paths, (skt_path_view){corners, 4}, window);
}

static void add_obstacles(clipped_tile *self) {
    const skt_navmesh *mesh = self->site->mesh;
    for (uint32_t i = 0; i < mesh->edits.obstacle_count; i++) {
        skt_box box = mesh->edits.obstacles[i].box;
        if (box.max.y > mesh->size.climb && box.min.y < mesh->size.height) {
            bool is_overhead = box.min.y >= skt_body_height(mesh->size, true);
            add_box(is_overhead ? &self->low : &self->open, mesh->edits.obstacles[i],
                    self->site->window);
        }
    }
}

static void add_areas(clipped_tile *self) {
    const skt_navmesh *mesh = self->site->mesh;
    for (uint32_t i = 0; i < mesh->edits.area_count; i++) {
        const skt_nav_area *area = &mesh->edits.areas[i];
        if (area->box.max.y < -FLUSH || area->box.min.y >= mesh->size.height ||
            !skt_rects_touch(skt_flat_rect(skt_obb_bounds(skt_area_shape(area))),
                             self->site->window)) {
            continue;
        }
        self->constraints.out_of_memory |=
            !SKT_APPEND(self->areas, self->area_count, self->area_capacity, area);
        bool can_crouch = mesh->size.crouch > 0;
        bool may_crouch = area->moves >> SKT_MOVE_CROUCH & 1;
        if (!(area->moves >> SKT_MOVE_WALK & 1)) {
            add_box(can_crouch && may_crouch ? &self->low : &self->open, skt_area_shape(area),
                    self->site->window);
        } else if (can_crouch && !may_crouch) {
            add_box(&self->upright, skt_area_shape(area), self->site->window);
        }
    }
}

static skt_baked_vertex vertex_of(const skt_tile_site *site, skt_vec2 point) {
    return skt_site_vertex((int)floor((point.x - site->square.min.x) * site->scale + 0.5),
                           (int)floor((point.y - site->square.min.y) * site->scale + 0.5));
}

static void constrain(clipped_tile *self, const skt_paths *outlines) {
    for (uint32_t i = 0; i < outlines->count; i++) {
        skt_path_view path = skt_path_at(outlines, i);
        for (uint32_t k = 0; k < path.count; k++) {
            skt_add_constraint(&self->constraints, vertex_of(self->site, path.points[k]),
                               vertex_of(self->site, path.points[(k + 1) % path.count]));
        }
    }
    self->constraints.out_of_memory |= outlines->out_of_memory;
}

static void constrain_by_costs(clipped_tile *self) {
    const skt_tile_site *site = self->site;
    skt_paths outlines = {0};
    skt_flat_kinds done = 0;
    for (skt_flat_kind kind = 1; kind <= SKT_MAX_TERRAINS; kind++) {
        float cost = skt_site_cost(site, kind);
        if (cost == 1 || skt_has_kind(done, kind)) {
            continue;
        }
        skt_region_query query = {site->square, site->scale, 0, SKT_ALL_LAYERS};
        for (skt_flat_kind other = kind; other <= SKT_MAX_TERRAINS; other++) {
            query.kinds |= (skt_flat_kinds)(skt_site_cost(site, other) == cost) << other;
        }
        done |= query.kinds;
        skt_find_region(site->map, &query, &outlines, NULL);
        constrain(self, &outlines);
        skt_paths_clear(&outlines);
    }
    for (uint32_t i = 0; i < self->area_count; i++) {
        add_box(&outlines, skt_area_shape(self->areas[i]), site->square);
    }
    constrain(self, &outlines);
    skt_paths_free(&outlines);
}

// Where another constraint crosses one.
typedef struct cut {
    uint32_t constraint;
    uint32_t distance2; // from its start
    skt_baked_vertex point;
} cut;

static int compare_cuts(const void *a, const void *b) {
    const cut *cuts[] = {a, b};
    uint32_t keys[2][3];
    for (int i = 0; i < 2; i++) {
        keys[i][0] = cuts[i]->constraint;
        keys[i][1] = cuts[i]->distance2;
        keys[i][2] = (uint32_t)cuts[i]->point.x << 16 | cuts[i]->point.z;
    }
    int key = 0;
    while (key < 2 && keys[0][key] == keys[1][key]) {
        key++;
    }
    return skt_compare_u32(&keys[0][key], &keys[1][key]);
}

static bool find_crossing(const skt_baked_vertex own[2], const skt_baked_vertex other[2],
                          skt_baked_vertex *point) {
    int64_t here = skt_exact_leftness(other[0], other[1], own[0]);
    int64_t there = skt_exact_leftness(other[0], other[1], own[1]);
    if (here * there >= 0 || skt_exact_leftness(own[0], own[1], other[0]) *
                                     skt_exact_leftness(own[0], own[1], other[1]) >=
                                 0) {
        return false;
    }
    double share = (double)here / (double)(here - there);
    *point = (skt_baked_vertex){(uint16_t)(own[0].x + share * (own[1].x - own[0].x) + 0.5),
                                (uint16_t)(own[0].z + share * (own[1].z - own[0].z) + 0.5)};
    return true;
}

// Gives a corner to each place where a constraint from `first` on crosses an earlier one.
static void split_crossings(skt_constraints *list, uint32_t first) {
    cut *cuts = NULL;
    uint32_t count = 0;
    uint32_t capacity = 0;
    for (uint32_t i = first; i < list->count && count < MOST_CONSTRAINTS; i++) {
        for (uint32_t k = 0; k < i; k++) {
            skt_baked_vertex point;
            if (!find_crossing(list->items[i].ends, list->items[k].ends, &point)) {
                continue;
            }
            for (int j = 0; j < 2; j++) {
                uint32_t index = j ? k : i;
                int64_t distance2 = skt_exact_distance2(list->items[index].ends[0], point);
                list->out_of_memory |=
                    !SKT_APPEND(cuts, count, capacity, (cut){index, (uint32_t)distance2, point});
            }
        }
    }
    if (count > 0) {
        qsort(cuts, count, sizeof *cuts, compare_cuts);
    }
    for (uint32_t i = 0; i < count; i++) {
        skt_add_constraint(list, list->items[cuts[i].constraint].ends[0], cuts[i].point);
        list->items[cuts[i].constraint].ends[0] = cuts[i].point;
    }
    skt_free(cuts);
}

static bool is_within(const skt_paths *outlines, skt_vec2 point) {
    return skt_paths_winding(outlines, 0, outlines->count, point) != 0;
}

// `low` and `upright` now hold the rest of the square.
static skt_floor_kind sample_outlines(double x, double z, const void *user) {
    const clipped_tile *self = user;
    const skt_tile_site *site = self->site;
    skt_vec2 point = {site->square.min.x + x / site->scale, site->square.max.y - z / site->scale};
    bool is_low = !is_within(&self->low, point);
    if (!is_within(&self->open, point) || (is_low && !is_within(&self->upright, point))) {
        return (skt_floor_kind){0};
    }
    float cost = skt_site_cost(site, skt_flat_kind_at(site->map, point));
    for (uint32_t i = self->area_count; i-- > 0;) {
        skt_obb shape = skt_area_shape(self->areas[i]);
        skt_vec2 local = skt_is_turned(shape.turn)
                             ? skt_flat_point(skt_into_obb(shape, skt_core_point(point, 0)))
                             : point;
        if (skt_rects_touch(skt_flat_rect(shape.box), (skt_rect){local, local})) {
            return (skt_floor_kind){skt_combined_cost(cost, self->areas[i]->cost), is_low};
        }
    }
    return (skt_floor_kind){cost, is_low};
}

skt_status skt_bake_by_clipping(const skt_tile_site *site, skt_baked_tile *baked) {
    clipped_tile self = {site};
    skt_paths lines = {0};
    skt_region_query query = {site->window, site->scale, site->barred, SKT_ALL_LAYERS};
    skt_find_region(site->map, &query, &self.open, &lines);
    for (uint32_t i = 0; i < lines.count; i++) {
        skt_paths_add(&self.open, skt_path_at(&lines, i).points, 2);
    }
    self.constraints.out_of_memory = !skt_paths_free(&lines);
    add_obstacles(&self);
    add_areas(&self);
    if (self.low.count == 0) {
        skt_paths_clear(&self.upright);
    }
    find_clear_part(site, &self.open);
    find_clear_part(site, &self.low);
    find_clear_part(site, &self.upright);

    constrain(&self, &self.open);
    uint32_t wall_count = self.constraints.count;
    if (wall_count > 0) {
        constrain(&self, &self.low);
        constrain(&self, &self.upright);
        constrain_by_costs(&self);
        split_crossings(&self.constraints, wall_count);
    }
    skt_status status =
        self.constraints.count < MOST_CONSTRAINTS
            ? skt_make_convex_floor(&self.constraints, sample_outlines, &self, baked)
            : SKT_LIMIT;
    skt_paths_free(&self.open);
    skt_paths_free(&self.low);
    skt_paths_free(&self.upright);
    SKT_FREE_ALL(self.areas, self.constraints.items);
    return status;
}
