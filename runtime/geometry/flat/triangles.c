#include "geometry/flat/triangles.h"

#include <stdlib.h>

#include "base/memory.h"
#include "geometry/flat/convex_pieces.h"

typedef struct builder {
    skt_triangle_list *list;
    double wall_height;
    bool is_side_view;
    skt_rect floor_bounds;
    skt_paths holes; // convex; where there is no floor, under walls as well as at pits
    skt_paths floors;
    bool failed;
} builder;

static vec3s at_height(skt_vec2 point, double z) {
    return skt_xyz((float)point.x, (float)point.y, (float)z);
}

static void add_triangle(builder *self, vec3s a, vec3s b, vec3s c) {
    skt_triangle triangle = {.corners = {a, b, c}};
    skt_triangle_list *list = self->list;
    if (!self->failed && skt_triangle_has_area(&triangle)) {
        self->failed = list->count == SKT_MAX_TRIANGLES ||
                       !SKT_APPEND(list->items, list->count, list->capacity, triangle);
    }
}

static void add_face(builder *self, skt_path_view convex, double z) {
    for (uint32_t i = 2; i < convex.count; i++) {
        add_triangle(self, at_height(convex.points[0], z), at_height(convex.points[i - 1], z),
                     at_height(convex.points[i], z));
    }
}

// A wall rises and faces out; a pit's bank sinks and faces in.
static void add_side(builder *self, skt_flat_kind kind, skt_vec2 a, skt_vec2 b) {
    double z = kind == SKT_FLAT_WALL ? self->wall_height : -self->wall_height;
    add_triangle(self, at_height(a, 0), at_height(b, 0), at_height(b, z));
    add_triangle(self, at_height(a, 0), at_height(b, z), at_height(a, z));
}

static void add_line(builder *self, skt_flat_kind kind, const skt_vec2 *points, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        add_side(self, kind, points[i - 1], points[i]);
        add_side(self, kind, points[i], points[i - 1]);
    }
}

// In a side view, what is not wall is a flat face whose z tells its kind; see skitter/level.h.
static void add_panel(builder *self, skt_flat_kind kind, const skt_vec2 *corners, uint32_t count) {
    double share = kind == SKT_FLAT_PIT ? 0.75 : (kind == SKT_FLAT_LADDER ? 0.25 : 0.5);
    skt_paths pieces = {0};
    skt_add_convex_pieces(&pieces, corners, count);
    for (uint32_t i = 0; i < pieces.count; i++) {
        add_face(self, skt_path_at(&pieces, i), share * self->wall_height);
    }
    self->failed |= !skt_paths_free(&pieces);
}

static void add_polygon(builder *self, skt_flat_kind kind, const skt_vec2 *corners,
                        uint32_t count) {
    if (kind == SKT_FLAT_FLOOR) {
        skt_add_convex_pieces(&self->floors, corners, count);
        return;
    }
    if (self->failed || !skt_rects_touch(skt_rect_round(corners, count), self->floor_bounds)) {
        return;
    }
    if (self->is_side_view && kind != SKT_FLAT_WALL) {
        add_panel(self, kind, corners, count);
        return;
    }
    uint32_t first = self->holes.count;
    skt_add_convex_pieces(&self->holes, corners, count);
    if (self->holes.count == first) {
        add_line(self, kind, corners, count);
    }
    for (uint32_t i = first; i < self->holes.count; i++) {
        skt_path_view convex = skt_path_at(&self->holes, i);
        if (kind == SKT_FLAT_WALL) {
            add_face(self, convex, self->wall_height);
        }
        for (uint32_t k = 0; k < convex.count; k++) {
            add_side(self, kind, convex.points[k], convex.points[(k + 1) % convex.count]);
        }
    }
}

static void add_cell(builder *self, skt_flat_kind kind, const skt_lattice *lattice, skt_cell cell) {
    skt_vec2 corners[SKT_MOST_CELL_CORNERS];
    add_polygon(self, kind, corners, skt_cell_outline(lattice, cell, corners));
}

static int compare_cells(const void *a, const void *b) {
    const skt_cell *first = a;
    const skt_cell *second = b;
    if (first->row != second->row) {
        return first->row < second->row ? -1 : 1;
    }
    return (first->column > second->column) - (first->column < second->column);
}

typedef struct cell_set {
    skt_cell *sorted;
    bool *taken;
    uint32_t count;
} cell_set;

// Takes as many cells from `first` rightwards as there are, up to `most`, if there are `least`.
static int32_t take_run(cell_set *set, skt_cell first, int32_t least, int32_t most) {
    const skt_cell *found = bsearch(&first, set->sorted, set->count, sizeof first, compare_cells);
    uint32_t start = found ? (uint32_t)(found - set->sorted) : set->count;
    int32_t length = 0;
    for (uint32_t i = start; i < set->count && length < most && !set->taken[i] &&
                             compare_cells(&set->sorted[i], &first) == 0;
         i++) {
        first.column++;
        length++;
    }
    for (int32_t i = 0; i < length && length >= least; i++) {
        set->taken[start + (uint32_t)i] = true;
    }
    return length >= least ? length : 0;
}

// Covers the cells with boxes, each as wide as it can be and then as tall.
static void add_boxes(builder *self, const skt_plan_item *item, cell_set *set) {
    qsort(set->sorted, item->count, sizeof *set->sorted, compare_cells);
    for (uint32_t i = 0; i < item->count; i++) {
        if (i == 0 || compare_cells(&set->sorted[i], &set->sorted[set->count - 1]) != 0) {
            set->sorted[set->count++] = set->sorted[i];
        }
    }
    for (uint32_t i = 0; i < item->count; i++) {
        skt_cell first = item->cells[i];
        int32_t width = take_run(set, first, 1, INT32_MAX);
        skt_cell last = {first.column + width - 1, first.row};
        while (width > 0 && take_run(set, (skt_cell){first.column, last.row + 1}, width, width)) {
            last.row++;
        }
        if (width > 0) {
            skt_vec2 corners[4];
            skt_rect_corners(skt_range_bounds(item->lattice, (skt_cell_range){first, last}),
                             corners);
            add_polygon(self, item->kind, corners, 4);
        }
    }
}

static void add_cells(builder *self, const skt_plan_item *item) {
    if (item->lattice->orientation != SKT_ORTHOGONAL) {
        for (uint32_t i = 0; i < item->count; i++) {
            add_cell(self, item->kind, item->lattice, item->cells[i]);
        }
        return;
    }
    cell_set set = {skt_duplicate(item->cells, item->count, sizeof *item->cells),
                    skt_alloc(item->count, sizeof(bool))};
    self->failed |= !set.sorted || !set.taken;
    if (!self->failed) {
        add_boxes(self, item, &set);
    }
    skt_free(set.sorted);
    skt_free(set.taken);
}

static void add_lattice_floor(builder *self, const skt_lattice *lattice) {
    if (lattice->orientation == SKT_ORTHOGONAL) {
        skt_vec2 corners[4];
        skt_rect_corners(self->floor_bounds, corners);
        add_polygon(self, SKT_FLAT_FLOOR, corners, 4);
        return;
    }
    for (int32_t i = 0; i < lattice->columns * lattice->rows; i++) {
        add_cell(self, SKT_FLAT_FLOOR, lattice,
                 (skt_cell){i % lattice->columns, i / lattice->columns});
    }
}

// Adds the part of a convex polygon that is on one side of a line, and gives whether it has area.
static bool add_part(skt_paths *parts, skt_path_view convex, skt_vec2 a, skt_vec2 b, double sign) {
    uint32_t start = parts->point_count;
    for (uint32_t i = 0; i < convex.count; i++) {
        skt_vec2 from = convex.points[i];
        skt_vec2 to = convex.points[(i + 1) % convex.count];
        double here = skt_side_of(a, b, from);
        double there = skt_side_of(a, b, to);
        if (sign * here >= 0) {
            skt_paths_add_point(parts, from);
        }
        if (here * there < 0) {
            skt_paths_add_point(parts, skt_point_between(from, to, here / (here - there)));
        }
    }
    if (parts->point_count == start ||
        skt_outline_area(parts->points + start, parts->point_count - start) <= SKT_HAIR) {
        parts->point_count = start;
        return false;
    }
    skt_paths_end(parts);
    return true;
}

typedef struct hole {
    skt_rect bounds;
    uint32_t index;
} hole;

typedef struct hole_list {
    hole *items;
    uint32_t count, capacity;
} hole_list;

// Those that overlap a rectangle, but for the one at `except`.
static hole_list holes_near(builder *self, hole_list holes, skt_rect rect, uint32_t except) {
    hole_list near = {0};
    for (uint32_t i = 0; i < holes.count && !self->failed; i++) {
        skt_rect own = holes.items[i].bounds;
        if (own.min.x < rect.max.x && own.max.x > rect.min.x && own.min.y < rect.max.y &&
            own.max.y > rect.min.y && i != except) {
            self->failed = !SKT_APPEND(near.items, near.count, near.capacity, holes.items[i]);
        }
    }
    return near;
}

// Pieces of floor that have yet to be laid, each with the holes near it.
typedef struct floor_stack {
    skt_paths pieces;
    hole_list *holes;
    uint32_t count, capacity;
} floor_stack;

// For the piece that has just been added to the stack.
static void push_holes(builder *self, floor_stack *stack, hole_list holes, uint32_t except) {
    self->failed |= stack->pieces.out_of_memory ||
                    !SKT_RESERVE(stack->holes, stack->capacity, stack->count + 1);
    if (!self->failed) {
        skt_path_view piece = skt_path_at(&stack->pieces, stack->count);
        stack->holes[stack->count++] =
            holes_near(self, holes, skt_rect_round(piece.points, piece.count), except);
    }
}

// The middle hole splits the top piece, and the other holes with it.
static void split_top_piece(builder *self, floor_stack *stack, skt_paths inner[2]) {
    hole_list holes = stack->holes[--stack->count];
    skt_path_view piece = skt_path_at(&stack->pieces, stack->count);
    skt_paths_clear(&inner[0]);
    skt_paths_add(&inner[0], piece.points, piece.count);
    if (holes.count == 0) {
        add_face(self, piece, 0);
    }
    stack->pieces.count--;
    stack->pieces.point_count -= piece.count;

    uint32_t middle = (holes.count - 1) / 2;
    skt_path_view cut =
        holes.count > 0 ? skt_path_at(&self->holes, holes.items[middle].index) : (skt_path_view){0};
    for (uint32_t i = 0; i < cut.count && inner[i % 2].count > 0 && !self->failed; i++) {
        skt_vec2 next = cut.points[(i + 1) % cut.count];
        piece = skt_path_at(&inner[i % 2], 0);
        if (add_part(&stack->pieces, piece, cut.points[i], next, -1)) {
            push_holes(self, stack, holes, middle);
        }
        skt_paths_clear(&inner[1 - i % 2]);
        add_part(&inner[1 - i % 2], piece, cut.points[i], next, 1);
    }
    skt_free(holes.items);
}

// Floors come in runs, such as the cells of a row, which share a shorter list of holes.
static void lay_floors(builder *self, hole_list all) {
    const uint32_t run = 256;
    floor_stack stack = {0};
    skt_paths inner[2] = {0};
    hole_list near = {0};
    const skt_paths *floors = &self->floors;
    for (uint32_t i = 0; i < floors->count && !self->failed; i++) {
        skt_path_view floor = skt_path_at(floors, i);
        if (i % run == 0) {
            uint32_t end = floors->ends[(i + run < floors->count ? i + run : floors->count) - 1];
            skt_rect bounds = skt_rect_round(floor.points, end - (floors->ends[i] - floor.count));
            skt_free(near.items);
            near = holes_near(self, all, bounds, UINT32_MAX);
        }
        skt_paths_add(&stack.pieces, floor.points, floor.count);
        push_holes(self, &stack, near, UINT32_MAX);
        while (stack.count > 0 && !self->failed) {
            split_top_piece(self, &stack, inner);
        }
    }
    while (stack.count > 0) {
        skt_free(stack.holes[--stack.count].items);
    }
    skt_free(stack.holes);
    skt_free(near.items);
    self->failed |= !skt_paths_free(&stack.pieces);
    self->failed |= !skt_paths_free(&inner[0]);
    self->failed |= !skt_paths_free(&inner[1]);
}

static bool has_triangles(const skt_plan_item *item, skt_rect floor_bounds) {
    return item->form != SKT_PLAN_BOX && skt_rects_touch(item->bounds, floor_bounds) &&
           (item->kind == SKT_FLAT_FLOOR || item->kind >= SKT_FLAT_LADDER);
}

bool skt_add_plan_triangles(const skt_plan *plan, double wall_height, bool is_side_view,
                            skt_triangle_list *list) {
    builder work = {list, wall_height, is_side_view, skt_plan_floor_bounds(plan)};
    for (uint32_t i = 0; i < plan->count; i++) {
        const skt_plan_item *item = &plan->items[i];
        if (!has_triangles(item, work.floor_bounds)) {
            continue;
        }
        if (item->form == SKT_PLAN_CELLS) {
            add_cells(&work, item);
        } else if (item->form == SKT_PLAN_LINE) {
            add_line(&work, item->kind, item->points, item->count);
        } else {
            add_polygon(&work, item->kind, item->points, item->count);
        }
    }
    if (plan->floor_count == 0) {
        add_lattice_floor(&work, &plan->lattice);
    }

    hole_list all = {skt_alloc(work.holes.count, sizeof(hole)), work.holes.count};
    work.failed |= !all.items;
    for (uint32_t i = 0; i < all.count && all.items; i++) {
        skt_path_view convex = skt_path_at(&work.holes, i);
        all.items[i] = (hole){skt_rect_round(convex.points, convex.count), i};
    }
    lay_floors(&work, all);
    skt_free(all.items);
    work.failed |= !skt_paths_free(&work.holes);
    return skt_paths_free(&work.floors) && !work.failed;
}

skt_box skt_plan_bounds(const skt_plan *plan, double wall_height) {
    const skt_rect floor = skt_plan_floor_bounds(plan);
    skt_rect bounds = floor;
    double low = 0;
    double high = 0;
    for (uint32_t i = 0; i < plan->count; i++) {
        const skt_plan_item *item = &plan->items[i];
        if (has_triangles(item, floor)) {
            bounds = skt_rect_join(bounds, item->bounds);
            low = item->kind == SKT_FLAT_PIT ? -wall_height : low;
            high = item->kind == SKT_FLAT_WALL ? wall_height : high;
        }
    }
    return (skt_box){at_height(bounds.min, low), at_height(bounds.max, high)};
}
