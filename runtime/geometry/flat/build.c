#include "geometry/flat/build.h"

#include <string.h>

#include "base/digest.h"
#include "base/error.h"
#include "base/memory.h"
#include "geometry/flat/faces.h"

enum {
    MOST_BLOCKS = 1 << (31 - SKT_BLOCK_BITS),
    MOST_BLOCK_SHAPES = 1 << 24, // in all
};

// Of a cell.
static const double ALIGNMENT = 1e-6;

typedef struct builder {
    skt_flat_map *map;
    const skt_frame *frame;
    uint32_t shape_capacity;
    skt_paths outline;
    bool has_terrain_shapes; // after which terrain that is painted on cells would lie under them
    bool out_of_memory;
} builder;

static skt_lattice lattice_in(const skt_frame *frame, skt_lattice lattice) {
    lattice.origin = skt_flat_point_in(frame, lattice.origin);
    lattice.width /= frame->units_per_metre;
    lattice.height /= frame->units_per_metre;
    lattice.side /= frame->units_per_metre;
    return lattice;
}

static bool is_terrain(skt_flat_kind kind) {
    return kind > SKT_FLAT_FLOOR && kind < SKT_FLAT_VOID;
}

static bool may_paint(const builder *self, const skt_plan_item *item) {
    // A wide ladder that is drawn as one shape has one middle, and a thick platform one top.
    bool keeps_shape = item->form != SKT_PLAN_CELLS &&
                       (item->kind == SKT_FLAT_LADDER || item->kind == SKT_FLAT_ONE_WAY);
    return item->layer == 0 && !keeps_shape &&
           !(is_terrain(item->kind) && self->has_terrain_shapes);
}

static void paint(uint8_t *cell, skt_flat_kind kind) {
    skt_flat_kind under = *cell & SKT_CELL_KIND;
    if (kind == SKT_FLAT_FLOOR) {
        *cell |= SKT_CELL_HAS_FLOOR;
    } else {
        *cell = (*cell & SKT_CELL_HAS_FLOOR) | skt_kind_over(under, kind);
    }
}

// Whether a point is a corner of an orthogonal lattice's cells; it is then the least of `cell`.
static bool is_cell_corner(const skt_lattice *lattice, skt_vec2 point, skt_cell *cell) {
    *cell = skt_cell_at(lattice,
                        (skt_vec2){point.x + lattice->width / 2, point.y + lattice->height / 2});
    skt_vec2 corner = skt_cell_bounds(lattice, *cell).min;
    return lattice->orientation == SKT_ORTHOGONAL &&
           fabs(corner.x - point.x) <= ALIGNMENT * lattice->width &&
           fabs(corner.y - point.y) <= ALIGNMENT * lattice->height;
}

// Gives false unless the outline is a rectangle of whole cells.
static bool paint_outline(skt_flat_map *map, skt_flat_kind kind, skt_path_view outline) {
    const skt_lattice *lattice = &map->lattice;
    skt_rect bounds = skt_rect_round(outline.points, outline.count);
    double area = (bounds.max.x - bounds.min.x) * (bounds.max.y - bounds.min.y);
    double lacking = area - fabs(skt_outline_area(outline.points, outline.count));
    skt_cell first;
    skt_cell end;
    if (outline.count != 4 || lacking > ALIGNMENT * lattice->width * lattice->height ||
        !is_cell_corner(lattice, bounds.min, &first) ||
        !is_cell_corner(lattice, bounds.max, &end) || end.column == first.column ||
        end.row == first.row || !skt_lattice_has(lattice, first) ||
        !skt_lattice_has(lattice, (skt_cell){end.column - 1, end.row - 1})) {
        return false;
    }
    for (skt_cell cell = first; cell.row < end.row; cell.row++) {
        uint8_t *row = &map->cells[skt_cell_index(lattice, cell)];
        for (int32_t i = 0; i < end.column - first.column; i++) {
            paint(&row[i], kind);
        }
    }
    return true;
}

// Of the paths that have been added since `first_path`.
static void add_shape(builder *self, const skt_plan_item *item, uint32_t first_path, bool is_line) {
    skt_flat_map *map = self->map;
    skt_flat_shape shape = {SKT_NO_RECT, first_path,  map->paths.count,
                            item->kind,  item->layer, is_line};
    for (uint32_t i = first_path; i < shape.end_path; i++) {
        skt_path_view path = skt_path_at(&map->paths, i);
        shape.bounds = skt_rect_join(shape.bounds, skt_rect_round(path.points, path.count));
    }
    if (skt_rects_touch(shape.bounds, map->floor_bounds)) {
        self->out_of_memory |=
            !SKT_APPEND(map->shapes, map->shape_count, self->shape_capacity, shape);
        self->has_terrain_shapes |= is_terrain(item->kind);
    }
}

static void add_line(builder *self, const skt_plan_item *item, const skt_vec2 *points,
                     uint32_t count) {
    for (uint32_t i = 1; i < count && item->kind > SKT_FLAT_VOID; i++) {
        const skt_vec2 ends[] = {skt_flat_point_in(self->frame, points[i - 1]),
                                 skt_flat_point_in(self->frame, points[i])};
        uint32_t first_path = self->map->paths.count;
        bool has_length = ends[0].x != ends[1].x || ends[0].y != ends[1].y;
        skt_paths_add(&self->map->paths, ends, has_length ? 2 : 0);
        add_shape(self, item, first_path, true);
    }
}

static void add_polygon(builder *self, const skt_plan_item *item, const skt_vec2 *corners,
                        uint32_t count) {
    skt_paths *outline = &self->outline;
    skt_paths_clear(outline);
    for (uint32_t i = 0; i < count; i++) {
        skt_paths_add_point(outline, skt_flat_point_in(self->frame, corners[i]));
    }
    skt_paths_end(outline);
    if (outline->count == 0 ||
        (may_paint(self, item) && paint_outline(self->map, item->kind, skt_path_at(outline, 0)))) {
        return;
    }
    if (item->form != SKT_PLAN_CELLS) {
        skt_clip_paths(outline, SKT_EVEN_ODD_UNION, NULL, SKT_FLAT_SCALE);
    }
    if (outline->count == 0) {
        add_line(self, item, corners, count);
        return;
    }
    uint32_t first_path = self->map->paths.count;
    for (uint32_t i = 0; i < outline->count; i++) {
        skt_path_view path = skt_path_at(outline, i);
        skt_paths_add(&self->map->paths, path.points, path.count);
    }
    add_shape(self, item, first_path, false);
}

// Whether another lattice's cells are the map's own, `shift` on.
static bool lines_up(const skt_lattice *own, skt_lattice other, skt_cell *shift) {
    *shift = (skt_cell){0};
    if (own->orientation != other.orientation || own->width != other.width ||
        own->height != other.height) {
        return false;
    }
    if (own->orientation == SKT_ORTHOGONAL) {
        return is_cell_corner(own, other.origin, shift);
    }
    return own->origin.x == other.origin.x && own->origin.y == other.origin.y &&
           own->side == other.side && own->staggers_columns == other.staggers_columns &&
           own->staggers_even == other.staggers_even;
}

static void add_cells(builder *self, const skt_plan_item *item) {
    skt_flat_map *map = self->map;
    skt_cell shift;
    bool paints = lines_up(&map->lattice, lattice_in(self->frame, *item->lattice), &shift) &&
                  may_paint(self, item);
    for (uint32_t i = 0; i < item->count; i++) {
        skt_cell first = item->cells[i];
        skt_cell own = {first.column + shift.column, first.row + shift.row};
        skt_vec2 corners[SKT_MOST_CELL_CORNERS];
        if (paints && skt_lattice_has(&map->lattice, own)) {
            paint(&map->cells[skt_cell_index(&map->lattice, own)], item->kind);
        } else if (paints || item->lattice->orientation != SKT_ORTHOGONAL) {
            add_polygon(self, item, corners, skt_cell_outline(item->lattice, first, corners));
        } else {
            while (i + 1 < item->count && item->cells[i + 1].row == first.row &&
                   item->cells[i + 1].column == item->cells[i].column + 1) {
                i++;
            }
            skt_cell_range run = {first, item->cells[i]};
            skt_rect_corners(skt_range_bounds(item->lattice, run), corners);
            add_polygon(self, item, corners, 4);
        }
    }
}

static bool add_items(skt_flat_map *map, const skt_plan *plan, const skt_frame *frame) {
    builder work = {map, frame};
    for (uint32_t i = 0; i < plan->count; i++) {
        const skt_plan_item *item = &plan->items[i];
        if (item->form == SKT_PLAN_CELLS) {
            add_cells(&work, item);
        } else if (item->form == SKT_PLAN_LINE) {
            add_line(&work, item, item->points, item->count);
        } else {
            add_polygon(&work, item, item->points, item->count);
        }
    }
    return skt_paths_free(&work.outline) && !work.out_of_memory && !map->paths.out_of_memory;
}

static size_t cell_count(const skt_lattice *lattice) {
    return (size_t)lattice->columns * (size_t)lattice->rows;
}

// They cover the floor, and the cells beside it.
static bool lay_blocks(skt_flat_map *map) {
    skt_lattice *blocks = &map->block_lattice;
    *blocks = (skt_lattice){.origin = map->lattice.origin,
                            .width = SKT_BLOCK_CELLS * map->lattice.width,
                            .height = SKT_BLOCK_CELLS * map->lattice.height};
    skt_cell_range range =
        skt_cells_near(blocks, skt_rect_grown(map->floor_bounds, SKT_BLOCK_MARGIN));
    blocks->origin = skt_cell_bounds(blocks, range.first).min;
    blocks->columns = range.last.column - range.first.column + 1;
    blocks->rows = range.last.row - range.first.row + 1;
    return (double)blocks->columns * blocks->rows < MOST_BLOCKS;
}

// Counts each block's shapes, and lists them too if there is a list.
static size_t visit_shapes(skt_flat_map *map) {
    size_t total = 0;
    for (uint32_t i = 0; i < map->shape_count && total <= MOST_BLOCK_SHAPES; i++) {
        skt_cell_range range =
            skt_blocks_near(map, skt_rect_grown(map->shapes[i].bounds, SKT_BLOCK_MARGIN));
        for (int32_t row = range.first.row; row <= range.last.row; row++) {
            for (int32_t column = range.first.column; column <= range.last.column; column++) {
                skt_flat_block *block = skt_block_at(map, column, row);
                if (map->block_shapes) {
                    map->block_shapes[block->first_shape + block->shape_count] = i;
                }
                block->shape_count++;
                total++;
            }
        }
    }
    return total;
}

static skt_status fill_blocks(skt_flat_map *map) {
    size_t count = cell_count(&map->block_lattice);
    size_t total = visit_shapes(map);
    if (total > MOST_BLOCK_SHAPES) {
        return SKT_LIMIT;
    }
    map->block_shapes = skt_alloc(total, sizeof *map->block_shapes);
    if (!map->block_shapes) {
        return SKT_NO_MEMORY;
    }
    for (size_t i = count; i-- > 0;) {
        total -= map->blocks[i].shape_count;
        map->blocks[i] = (skt_flat_block){.first_shape = (uint32_t)total};
    }
    visit_shapes(map);
    skt_cell last = {map->block_lattice.columns - 1, map->block_lattice.rows - 1};
    return skt_remake_faces(map, (skt_cell_range){.last = last});
}

static skt_status fill_map(skt_flat_map *map, const skt_plan *plan, const skt_frame *frame) {
    skt_rect floor = skt_plan_floor_bounds(plan);
    floor = (skt_rect){skt_flat_point_in(frame, floor.min), skt_flat_point_in(frame, floor.max)};
    map->floor_bounds = floor;
    map->is_side_view = skt_is_side_view(frame);
    map->wall_height = map->is_side_view ? SKT_SIDE_VIEW_DEPTH : frame->wall_height;
    map->lattice = lattice_in(frame, plan->lattice);
    if (map->lattice.columns == 0) {
        double extent = skt_fmax(floor.max.x - floor.min.x, floor.max.y - floor.min.y);
        map->lattice.width = map->lattice.height = skt_fmax(1, ceil(extent / SKT_MAX_CELLS_ACROSS));
    }
    if (!lay_blocks(map)) {
        return SKT_LIMIT;
    }
    map->cells = skt_alloc(cell_count(&map->lattice), 1);
    map->blocks = skt_alloc(cell_count(&map->block_lattice), sizeof *map->blocks);
    if (!map->cells || !map->blocks) {
        return SKT_NO_MEMORY;
    }
    memset(map->cells, plan->floor_count > 0 ? 0 : SKT_CELL_HAS_FLOOR, cell_count(&map->lattice));
    return add_items(map, plan, frame) ? fill_blocks(map) : SKT_NO_MEMORY;
}

skt_status skt_flat_map_build(const skt_plan *plan, const skt_frame *frame, skt_flat_map **map,
                              skt_error *error) {
    *map = skt_alloc(1, sizeof **map);
    skt_status status = *map ? fill_map(*map, plan, frame) : SKT_NO_MEMORY;
    if (status == SKT_OK) {
        return SKT_OK;
    }
    skt_flat_map_destroy(*map);
    *map = NULL;
    if (status == SKT_LIMIT) {
        return SKT_FAIL(error, status,
                        "the map is too large or too detailed: it may span %d tiles each way, with "
                        "at most %d edges of walls and pits in any %d by %d; split it up",
                        SKT_MAX_CELLS_ACROSS, 1 << (SKT_BLOCK_BITS - 1), SKT_BLOCK_CELLS,
                        SKT_BLOCK_CELLS);
    }
    return SKT_OUT_OF_MEMORY(error);
}

skt_flat_map *skt_flat_map_copy(const skt_flat_map *original) {
    size_t count = cell_count(&original->block_lattice);
    skt_flat_map *map = skt_duplicate(original, 1, sizeof *map);
    if (!map) {
        return NULL;
    }
    map->original = original;
    map->cells = skt_duplicate(original->cells, cell_count(&map->lattice), 1);
    map->blocks = skt_duplicate(original->blocks, count, sizeof *map->blocks);
    for (size_t i = 0; i < count && map->blocks; i++) {
        map->blocks[i].is_borrowed = true;
    }
    if (!map->cells || !map->blocks) {
        skt_flat_map_destroy(map);
        return NULL;
    }
    return map;
}

void skt_flat_map_destroy(skt_flat_map *map) {
    if (!map) {
        return;
    }
    for (size_t i = 0; map->blocks && i < cell_count(&map->block_lattice); i++) {
        skt_free(map->blocks[i].is_borrowed ? NULL : map->blocks[i].triangles);
    }
    if (!map->original) {
        skt_free(map->shapes);
        skt_free(map->block_shapes);
        skt_paths_free(&map->paths);
    }
    skt_free(map->blocks);
    skt_free(map->cells);
    skt_free(map);
}

uint64_t skt_digest_flat_map(uint64_t digest, const skt_flat_map *map) {
    const skt_lattice *lattice = &map->lattice;
    const double fields[] = {lattice->orientation,   lattice->origin.x, lattice->origin.y,
                             lattice->width,         lattice->height,   lattice->columns,
                             lattice->staggers_even, lattice->side,     lattice->staggers_columns};
    for (size_t i = 0; i < SKT_COUNT_OF(fields); i++) {
        digest = skt_digest_number(digest, fields[i]);
    }
    digest = skt_digest_bytes(digest, map->cells, cell_count(lattice));
    for (uint32_t i = 0; i < map->shape_count; i++) {
        const skt_flat_shape *shape = &map->shapes[i];
        digest = skt_digest_integer(digest, (uint64_t)shape->kind << 8 | shape->layer);
        for (uint32_t k = shape->first_path; k < shape->end_path; k++) {
            skt_path_view path = skt_path_at(&map->paths, k);
            for (uint32_t corner = 0; corner < path.count; corner++) {
                digest = skt_digest_number(digest, path.points[corner].x);
                digest = skt_digest_number(digest, path.points[corner].y);
            }
        }
    }
    return digest;
}
