#include "space/platforms/hulls.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/sorting.h"
#include "geometry/flat/regions.h"
#include "space/platforms/ladders.h"

// A face that strays less than this from level or upright is so.
static const double STRAIGHT = 2e-5;

typedef struct hull_list {
    const skt_platforms *platforms;
    skt_rect strip;  // the band
    skt_rect window; // on the map: all that can reach into the band
    skt_hull *hulls;
    uint32_t count, capacity;
    bool out_of_memory;
} hull_list;

static void add(hull_list *list, skt_hull hull) {
    if (skt_rects_touch(hull.bounds, list->strip)) {
        list->out_of_memory |= !SKT_APPEND(list->hulls, list->count, list->capacity, hull);
    }
}

// Of the line from `a` to `b`, moved up to `half` to either side and `depth` down.
static skt_hull swept_hull(skt_vec2 a, skt_vec2 b, double half, double depth) {
    const skt_vec2 ends[] = {a, b};
    skt_rect bounds = skt_rect_round(ends, 2);
    double length = skt_distance_between(a, b);
    skt_hull hull = {
        .bounds = {{bounds.min.x - half, bounds.min.y - depth},
                   {bounds.max.x + half, bounds.max.y}},
        .outwards = {fabs(b.y - a.y) < STRAIGHT ? 0 : (a.y - b.y) / length,
                     fabs(b.x - a.x) < STRAIGHT ? 0 : (b.x - a.x) / length},
        .barred = SKT_ALL_MOVES,
    };
    if (hull.outwards.x != 0 && hull.outwards.y != 0) {
        hull.normal =
            hull.outwards.y > 0 ? hull.outwards : (skt_vec2){-hull.outwards.x, -hull.outwards.y};
        double middle = hull.normal.x * a.x + hull.normal.y * a.y;
        hull.high = middle + half * fabs(hull.normal.x);
        hull.low = middle - half * fabs(hull.normal.x) - depth * hull.normal.y;
    }
    return hull;
}

static void add_face(hull_list *list, skt_vec2 a, skt_vec2 b, skt_hull_kind kind, unsigned layer) {
    const skt_platform_class *body = &list->platforms->body;
    if (a.x != b.x || a.y != b.y) {
        skt_hull hull = swept_hull(a, b, body->radius - SKT_TOUCH, body->height - SKT_TOUCH);
        hull.kind = (uint8_t)kind;
        hull.layer = (uint8_t)layer;
        add(list, hull);
    }
}

static void add_faces(hull_list *list, const skt_flat_block *block) {
    for (uint32_t i = 0; i < block->triangle_count; i += 2) {
        const skt_triangle *face = &block->triangles[i];
        skt_vec2 a = skt_flat_point(face->corners[0]);
        skt_vec2 b = skt_flat_point(face->corners[1]);
        if ((a.y >= list->window.min.y || b.y >= list->window.min.y) &&
            (a.y <= list->window.max.y || b.y <= list->window.max.y)) {
            add_face(list, skt_flipped(a), skt_flipped(b),
                     face->corners[2].y > 0 ? SKT_HULL_SOLID : SKT_HULL_PIT, face->layer);
        }
    }
}

static void add_thin(hull_list *list, skt_vec2 left, skt_vec2 right) {
    skt_hull hull = swept_hull(left, right, 0, SKT_ONE_WAY_DEPTH);
    hull.kind = SKT_HULL_ONE_WAY;
    add(list, hull);
}

// Only its top counts. On a slope a box rests on its uphill corner.
static void add_one_way(skt_vec2 left, skt_vec2 right, void *user) {
    hull_list *list = user;
    double half = list->platforms->body.radius - SKT_TOUCH;
    if (fabs(right.y - left.y) < STRAIGHT) {
        add_thin(list, (skt_vec2){left.x - half, left.y}, (skt_vec2){right.x + half, left.y});
        return;
    }
    double shift = right.y > left.y ? -half : half;
    skt_vec2 top = right.y > left.y ? right : left;
    add_thin(list, (skt_vec2){left.x + shift, left.y}, (skt_vec2){right.x + shift, right.y});
    add_thin(list, (skt_vec2){top.x - half, top.y}, (skt_vec2){top.x + half, top.y});
}

static void add_barred_terrain(hull_list *list) {
    skt_region_query query = {list->window, SKT_FLAT_SCALE, 0, SKT_ALL_LAYERS};
    for (int i = 0; i < SKT_MAX_TERRAINS; i++) {
        query.kinds |= (skt_flat_kinds)(list->platforms->body.costs[i] == INFINITY) << (i + 1);
    }
    if (query.kinds == 0) {
        return;
    }
    skt_paths region = {0};
    skt_find_region(list->platforms->map, &query, &region, NULL);
    for (uint32_t i = 0; i < region.count; i++) {
        skt_path_view path = skt_path_at(&region, i);
        for (uint32_t k = 0; k < path.count; k++) {
            add_face(list, skt_flipped(path.points[k]),
                     skt_flipped(path.points[(k + 1) % path.count]), SKT_HULL_BARRED, 0);
        }
    }
    list->out_of_memory |= !skt_paths_free(&region);
}

static void add_fixtures(hull_list *list) {
    const skt_platforms *platforms = list->platforms;
    const skt_nav_edits *edits = &platforms->edits;
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        skt_rect bounds =
            skt_grown_by_body(&platforms->body, skt_side_rect(edits->obstacles[i].box));
        add(list, (skt_hull){bounds, .barred = SKT_ALL_MOVES, .kind = SKT_HULL_SOLID});
    }
    for (uint32_t i = 0; i < edits->area_count; i++) {
        const skt_nav_area *area = &edits->areas[i];
        if (area->moves != SKT_ALL_MOVES) {
            skt_rect bounds = skt_grown_by_body(&platforms->body, skt_side_rect(area->box));
            add(list, (skt_hull){bounds, .barred = ~area->moves, .kind = SKT_HULL_BARRED});
        }
    }
}

static int compare_hulls(const void *first, const void *second) {
    const skt_hull *a = first;
    const skt_hull *b = second;
    const double differences[] = {a->bounds.min.x - b->bounds.min.x,
                                  a->bounds.max.x - b->bounds.max.x,
                                  a->bounds.min.y - b->bounds.min.y,
                                  a->bounds.max.y - b->bounds.max.y,
                                  a->outwards.x - b->outwards.x,
                                  a->outwards.y - b->outwards.y,
                                  a->kind - b->kind,
                                  a->layer - b->layer,
                                  (double)a->barred - b->barred};
    return skt_first_sign(differences, SKT_COUNT_OF(differences));
}

bool skt_find_hulls(const skt_platforms *platforms, int32_t index, skt_band *band) {
    const double spare = 0.1;
    const skt_flat_map *map = platforms->map;
    hull_list list = {platforms, platforms->bounds};
    list.strip.min.y = skt_band_bottom(platforms, index);
    list.strip.max.y = skt_band_bottom(platforms, index + 1);
    skt_rect reach = skt_rect_grown(list.strip, spare);
    reach.min.x -= platforms->body.radius;
    reach.max.x += platforms->body.radius;
    reach.max.y += platforms->body.height;
    list.window = skt_flipped_rect(reach);

    skt_cell_range blocks = skt_blocks_near(map, list.window);
    for (int32_t row = blocks.first.row; row <= blocks.last.row; row++) {
        for (int32_t column = blocks.first.column; column <= blocks.last.column; column++) {
            add_faces(&list, skt_block_at(map, column, row));
        }
    }
    skt_each_one_way(map, skt_rect_grown(list.strip, spare), add_one_way, &list);
    add_barred_terrain(&list);
    add_fixtures(&list);

    if (list.count > 0) {
        qsort(list.hulls, list.count, sizeof *list.hulls, compare_hulls);
    }
    double right = -INFINITY;
    for (uint32_t i = 0; i < list.count; i++) {
        right = list.hulls[i].right_so_far = skt_fmax(right, list.hulls[i].bounds.max.x);
    }
    band->hulls = list.hulls;
    band->hull_count = list.count;
    return !list.out_of_memory;
}

// Narrows a crossing to where the line is between two bounds along an axis.
static bool cross_slab(skt_vec2 axis, double low, double high, const skt_vec2 line[2],
                       skt_hull_crossing *crossing) {
    double start = axis.x * line[0].x + axis.y * line[0].y;
    double change = axis.x * line[1].x + axis.y * line[1].y - start;
    if (change == 0 || low >= high) {
        return start > low && start < high;
    }
    double enters = ((change > 0 ? low : high) - start) / change;
    if (enters > crossing->enters) {
        crossing->enters = enters;
        crossing->normal = change > 0 ? (skt_vec2){0 - axis.x, 0 - axis.y} : axis;
    }
    crossing->leaves = skt_fmin(crossing->leaves, ((change > 0 ? high : low) - start) / change);
    return crossing->enters < crossing->leaves;
}

bool skt_cross_hull(const skt_hull *hull, skt_vec2 from, skt_vec2 to, double depth,
                    skt_hull_crossing *crossing) {
    const skt_vec2 line[] = {from, to};
    skt_rect bounds = skt_rect_grown(hull->bounds, -depth);
    *crossing = (skt_hull_crossing){-INFINITY, INFINITY};
    return cross_slab((skt_vec2){0, 1}, bounds.min.y, bounds.max.y, line, crossing) &&
           cross_slab((skt_vec2){1, 0}, bounds.min.x, bounds.max.x, line, crossing) &&
           (!skt_is_slanted(hull) ||
            cross_slab(hull->normal, hull->low + depth, hull->high - depth, line, crossing));
}
