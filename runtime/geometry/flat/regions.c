// Paints the map's layers from the bottom up: what is wanted is added, and the rest cut away.
#include "geometry/flat/regions.h"

#include <stdlib.h>

#include "base/memory.h"

// Of a cell's size: a line along its edge is not in the cell.
static const double EDGE_TOLERANCE = 1e-4;

typedef struct painter {
    const skt_flat_map *map;
    const skt_region_query *query;
    skt_cell_range cells;
    uint32_t *shapes; // those in the window, in order
    uint32_t shape_count, shape_capacity;
    skt_paths *region;
    skt_paths stroke; // not yet joined with the region
    bool stroke_adds;
} painter;

// How far inside one of its four sides a point is.
static double depth_in(skt_rect window, int side, skt_vec2 point) {
    const double depths[] = {point.x - window.min.x, point.y - window.min.y, window.max.x - point.x,
                             window.max.y - point.y};
    return depths[side];
}

static void add_inside(skt_paths *paths, skt_path_view outline, skt_rect window, int side) {
    skt_vec2 from = outline.points[outline.count - 1];
    for (uint32_t i = 0; i < outline.count; from = outline.points[i++]) {
        double here = depth_in(window, side, from);
        double there = depth_in(window, side, outline.points[i]);
        if (here * there < 0) {
            // From the inner end, so that two outlines which share the edge agree.
            skt_paths_add_point(
                paths, here > 0
                           ? skt_point_between(from, outline.points[i], here / (here - there))
                           : skt_point_between(outline.points[i], from, there / (there - here)));
        }
        if (there >= 0) {
            skt_paths_add_point(paths, outline.points[i]);
        }
    }
    skt_paths_end(paths);
}

void skt_add_within(skt_paths *paths, skt_path_view outline, skt_rect window) {
    skt_rect bounds = skt_rect_round(outline.points, outline.count);
    if (!skt_rects_touch(bounds, window)) {
        return;
    }
    skt_paths parts[4] = {0};
    for (int side = 0; side < 4 && outline.count > 0; side++) {
        if (depth_in(window, side, side < 2 ? bounds.min : bounds.max) < 0) {
            add_inside(&parts[side], outline, window, side);
            outline = parts[side].count > 0 ? skt_path_at(&parts[side], 0) : (skt_path_view){0};
        }
    }
    skt_paths_add(paths, outline.points, outline.count);
    for (int side = 0; side < 4; side++) {
        paths->out_of_memory |= !skt_paths_free(&parts[side]);
    }
}

static void finish_stroke(painter *self) {
    if (self->stroke.count > 0) {
        skt_clip_paths(self->region, self->stroke_adds ? SKT_UNION : SKT_DIFFERENCE, &self->stroke,
                       self->query->scale);
        skt_paths_clear(&self->stroke);
    }
}

// Gives false if painting that kind would change nothing.
static bool choose_kind(painter *self, skt_flat_kind kind) {
    bool adds = skt_has_kind(self->query->kinds, kind);
    if (adds != self->stroke_adds) {
        finish_stroke(self);
        self->stroke_adds = adds;
    }
    return adds || self->region->count > 0;
}

static void add_shape(const painter *self, const skt_flat_shape *shape, skt_paths *paths) {
    for (uint32_t i = shape->first_path; i < shape->end_path && !shape->is_line; i++) {
        skt_add_within(paths, skt_path_at(&self->map->paths, i), self->query->window);
    }
}

static void add_rect(skt_paths *paths, skt_rect rect, skt_rect window) {
    skt_vec2 corners[4];
    rect = (skt_rect){{skt_fmax(rect.min.x, window.min.x), skt_fmax(rect.min.y, window.min.y)},
                      {skt_fmin(rect.max.x, window.max.x), skt_fmin(rect.max.y, window.max.y)}};
    skt_rect_corners(rect, corners);
    skt_paths_add(paths, corners, rect.min.x < rect.max.x && rect.min.y < rect.max.y ? 4 : 0);
}

// Adds the cells whose bytes have `wanted` for the bits of `mask`.
static void add_cells(const painter *self, uint8_t mask, uint8_t wanted, skt_paths *paths) {
    const skt_lattice *lattice = &self->map->lattice;
    skt_cell_range range = self->cells;
    for (skt_cell cell = range.first; cell.row <= range.last.row; cell.row++) {
        for (cell.column = range.first.column; cell.column <= range.last.column; cell.column++) {
            if ((skt_cell_byte(self->map, cell) & mask) != wanted) {
                continue;
            }
            if (lattice->orientation != SKT_ORTHOGONAL) {
                skt_vec2 corners[SKT_MOST_CELL_CORNERS];
                skt_path_view outline = {corners, skt_cell_outline(lattice, cell, corners)};
                skt_add_within(paths, outline, self->query->window);
                continue;
            }
            skt_cell first = cell;
            while (cell.column < range.last.column &&
                   (skt_cell_byte(self->map, (skt_cell){cell.column + 1, cell.row}) & mask) ==
                       wanted) {
                cell.column++;
            }
            add_rect(paths, skt_range_bounds(lattice, (skt_cell_range){first, cell}),
                     self->query->window);
        }
    }
}

// Of the cells that a world has set, or of the others.
static skt_flat_kinds kinds_of_cells(const painter *self, uint8_t is_set) {
    skt_flat_kinds kinds = 0;
    for (skt_cell cell = self->cells.first; cell.row <= self->cells.last.row; cell.row++) {
        for (cell.column = self->cells.first.column; cell.column <= self->cells.last.column;
             cell.column++) {
            uint8_t byte = skt_cell_byte(self->map, cell);
            kinds |= (byte & SKT_CELL_IS_SET) == is_set ? 1ULL << (byte & SKT_CELL_KIND) : 0;
        }
    }
    return kinds;
}

static void paint_cells(painter *self, skt_flat_kinds kinds, uint8_t is_set) {
    for (int kind = 0; kind <= SKT_FLAT_WALL; kind++) {
        bool is_seen = kind != SKT_FLAT_WALL || self->query->layers & 1;
        if (skt_has_kind(kinds, kind) && choose_kind(self, is_seen ? kind : SKT_FLAT_FLOOR)) {
            add_cells(self, SKT_CELL_IS_SET | SKT_CELL_KIND, is_set | kind, &self->stroke);
        }
    }
}

static bool is_among(const painter *self, const skt_flat_shape *shape, skt_flat_kinds kinds) {
    return skt_has_kind(kinds, shape->kind) &&
           (shape->kind != SKT_FLAT_WALL || self->query->layers >> shape->layer & 1);
}

static void paint_shapes(painter *self, skt_flat_kinds kinds) {
    for (uint32_t i = 0; i < self->shape_count; i++) {
        const skt_flat_shape *shape = &self->map->shapes[self->shapes[i]];
        if (is_among(self, shape, kinds) && choose_kind(self, shape->kind)) {
            add_shape(self, shape, &self->stroke);
        }
    }
}

static void paint_void(painter *self) {
    if (!choose_kind(self, SKT_FLAT_VOID)) {
        return;
    }
    skt_paths outside = {0};
    skt_paths floors = {0};
    add_cells(self, SKT_CELL_HAS_FLOOR, 0, &outside);
    for (uint32_t i = 0; i < self->shape_count && outside.count > 0; i++) {
        const skt_flat_shape *shape = &self->map->shapes[self->shapes[i]];
        if (shape->kind == SKT_FLAT_FLOOR) {
            add_shape(self, shape, &floors);
        }
    }
    if (floors.count > 0) {
        skt_clip_paths(&outside, SKT_DIFFERENCE, &floors, self->query->scale);
    }
    for (uint32_t i = 0; i < outside.count; i++) {
        skt_path_view path = skt_path_at(&outside, i);
        skt_paths_add(&self->stroke, path.points, path.count);
    }
    self->stroke.out_of_memory |= !skt_paths_free(&outside);
    self->stroke.out_of_memory |= !skt_paths_free(&floors);
}

// The shares of a segment between which it is more than `inset` inside a convex outline.
static bool find_span(skt_path_view convex, double inset, const skt_vec2 ends[2], double span[2]) {
    span[0] = 0;
    span[1] = 1;
    for (uint32_t i = 0; i < convex.count; i++) {
        skt_vec2 a = convex.points[i];
        skt_vec2 b = convex.points[(i + 1) % convex.count];
        double here = skt_side_of(a, b, ends[0]);
        double there = skt_side_of(a, b, ends[1]);
        if (here <= inset && there <= inset) {
            return false;
        }
        if (here < 0) {
            span[0] = skt_fmax(span[0], here / (here - there));
        } else if (there < 0) {
            span[1] = skt_fmin(span[1], here / (here - there));
        }
    }
    return span[0] < span[1];
}

// Takes a cell's part out of the lines from `first` on.
static void cut_lines(const skt_lattice *lattice, skt_cell cell, skt_paths *lines, uint32_t first) {
    skt_vec2 corners[SKT_MOST_CELL_CORNERS];
    skt_path_view outline = {corners, skt_cell_outline(lattice, cell, corners)};
    double inset = EDGE_TOLERANCE * lattice->width * lattice->height;
    for (uint32_t i = lines->count; i-- > first && !lines->out_of_memory;) {
        skt_vec2 *kept = &lines->points[lines->ends[i] - 2];
        const skt_vec2 ends[] = {kept[0], kept[1]};
        double span[2];
        if (!find_span(outline, inset, ends, span)) {
            continue;
        }
        lines->count--;
        lines->point_count -= 2;
        kept[0] = lines->points[lines->point_count];
        kept[1] = lines->points[lines->point_count + 1];
        for (int end = 0; end < 2; end++) {
            const skt_vec2 rest[] = {ends[end], skt_point_between(ends[0], ends[1], span[end])};
            double length = fabs(rest[1].x - rest[0].x) + fabs(rest[1].y - rest[0].y);
            skt_paths_add(lines, rest, length > 4 * EDGE_TOLERANCE * lattice->width ? 2 : 0);
        }
    }
}

static void add_lines(const painter *self, skt_paths *lines) {
    uint32_t first = lines->count;
    skt_vec2 window[4];
    skt_rect_corners(self->query->window, window);
    for (uint32_t i = 0; i < self->shape_count; i++) {
        const skt_flat_shape *shape = &self->map->shapes[self->shapes[i]];
        const skt_vec2 *ends = skt_path_at(&self->map->paths, shape->first_path).points;
        double span[2];
        if (shape->is_line && is_among(self, shape, self->query->kinds) &&
            find_span((skt_path_view){window, 4}, 0, ends, span)) {
            const skt_vec2 part[] = {skt_point_between(ends[0], ends[1], span[0]),
                                     skt_point_between(ends[0], ends[1], span[1])};
            skt_paths_add(lines, part, 2);
        }
    }
    skt_cell_range range = self->cells;
    for (skt_cell cell = range.first; cell.row <= range.last.row && lines->count > first;
         cell.row++) {
        for (cell.column = range.first.column; cell.column <= range.last.column; cell.column++) {
            if (skt_cell_byte(self->map, cell) & SKT_CELL_IS_SET) {
                cut_lines(&self->map->lattice, cell, lines, first);
            }
        }
    }
}

static int compare_indices(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a;
    uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static bool list_shapes(painter *self) {
    const skt_flat_map *map = self->map;
    skt_cell_range range = skt_blocks_near(map, self->query->window);
    uint32_t count = 0;
    for (int32_t row = range.first.row; row <= range.last.row; row++) {
        for (int32_t column = range.first.column; column <= range.last.column; column++) {
            const skt_flat_block *block = skt_block_at(map, column, row);
            for (uint32_t i = 0; i < block->shape_count; i++) {
                uint32_t shape = map->block_shapes[block->first_shape + i];
                if (skt_rects_touch(map->shapes[shape].bounds, self->query->window) &&
                    !SKT_APPEND(self->shapes, count, self->shape_capacity, shape)) {
                    return false;
                }
            }
        }
    }
    if (count > 0) {
        qsort(self->shapes, count, sizeof *self->shapes, compare_indices);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || self->shapes[i] != self->shapes[i - 1]) {
            self->shapes[self->shape_count++] = self->shapes[i];
        }
    }
    return true;
}

void skt_find_region(const skt_flat_map *map, const skt_region_query *query, skt_paths *region,
                     skt_paths *lines) {
    const skt_flat_kinds terrains = (1ULL << SKT_FLAT_VOID) - 2;
    const skt_flat_kinds on_top[] = {1ULL << SKT_FLAT_PIT, SKT_FLAT_WALLS};
    painter self = {map, query, skt_cells_near(&map->lattice, query->window), .region = region};
    region->out_of_memory |= !list_shapes(&self);
    skt_flat_kinds drawn = kinds_of_cells(&self, 0);

    if (choose_kind(&self, SKT_FLAT_FLOOR)) {
        add_rect(&self.stroke, query->window, query->window);
    }
    paint_cells(&self, drawn & terrains, 0);
    paint_shapes(&self, terrains);
    paint_void(&self);
    for (int i = 0; i < 2; i++) {
        paint_cells(&self, drawn & on_top[i], 0);
        paint_shapes(&self, on_top[i]);
    }
    paint_cells(&self, kinds_of_cells(&self, SKT_CELL_IS_SET), SKT_CELL_IS_SET);
    finish_stroke(&self);
    if (lines) {
        add_lines(&self, lines);
    }
    region->out_of_memory |= !skt_paths_free(&self.stroke);
    skt_free(self.shapes);
}
