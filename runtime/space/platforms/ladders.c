#include "space/platforms/ladders.h"

// Of a cell: how far past an edge to look for what is there.
static const double JUST_PAST = 0.01;

static bool is_ladder(skt_flat_kind kind) {
    return kind == SKT_FLAT_LADDER || kind == SKT_FLAT_CROSSED_LADDER;
}

static skt_flat_kind kind_of(const skt_flat_map *map, skt_cell cell) {
    return skt_cell_byte(map, cell) & SKT_CELL_KIND;
}

static bool has_top(const skt_flat_map *map, skt_cell cell) {
    skt_flat_kind kind = kind_of(map, cell);
    return kind == SKT_FLAT_ONE_WAY || kind == SKT_FLAT_CROSSED_LADDER ||
           (kind == SKT_FLAT_LADDER &&
            !is_ladder(kind_of(map, (skt_cell){cell.column, cell.row - 1})));
}

// Visits the parts of a line that lie on no tile that a world has set. It is cut across the rows if
// it is upright, and otherwise across the columns.
static void visit_unset_parts(const skt_flat_map *map, skt_vec2 from, skt_vec2 to,
                              skt_line_visitor *visit, void *user) {
    const skt_lattice *lattice = &map->lattice;
    bool is_upright = from.x == to.x;
    double start = is_upright ? (lattice->origin.y - from.y) / lattice->height
                              : (from.x - lattice->origin.x) / lattice->width;
    double cells =
        is_upright ? (from.y - to.y) / lattice->height : (to.x - from.x) / lattice->width;
    double run = 0;
    for (double done = 0; done < cells && cells <= SKT_MAX_CELLS_ACROSS;) {
        double next = skt_fmin(floor(start + done + JUST_PAST) + 1 - start, cells);
        skt_vec2 middle = skt_point_between(from, to, (done + next) / 2 / cells);
        middle.y += is_upright ? 0 : JUST_PAST * lattice->height;
        if (skt_cell_byte(map, skt_cell_at(lattice, middle)) & SKT_CELL_IS_SET) {
            if (run < done) {
                visit(skt_flipped(skt_point_between(from, to, run / cells)),
                      skt_flipped(skt_point_between(from, to, done / cells)), user);
            }
            run = next;
        }
        done = next;
    }
    if (run < cells) {
        visit(skt_flipped(skt_point_between(from, to, run / cells)), skt_flipped(to), user);
    }
}

static void visit_tops(const skt_flat_map *map, const skt_flat_shape *shape,
                       skt_line_visitor *visit, void *user) {
    for (uint32_t i = shape->first_path; i < shape->end_path; i++) {
        skt_path_view path = skt_path_at(&map->paths, i);
        for (uint32_t k = 0; k < path.count; k++) {
            skt_vec2 from = path.points[k];
            skt_vec2 to = path.points[(k + 1) % path.count];
            if (to.x > from.x) {
                visit_unset_parts(map, from, to, visit, user);
            }
        }
    }
}

// Ladders are often drawn as a stack of pieces.
static void visit_ladder_top(const skt_flat_map *map, skt_rect bounds, skt_line_visitor *visit,
                             void *user) {
    skt_vec2 above = {(bounds.min.x + bounds.max.x) / 2,
                      bounds.min.y - JUST_PAST * map->lattice.height};
    if (bounds.min.x < bounds.max.x && !is_ladder(skt_flat_kind_at(map, above))) {
        visit_unset_parts(map, bounds.min, (skt_vec2){bounds.max.x, bounds.min.y}, visit, user);
    }
}

static void visit_row_tops(const skt_flat_map *map, int32_t row, skt_line_visitor *visit,
                           void *user) {
    for (skt_cell cell = {0, row}; cell.column < map->lattice.columns; cell.column++) {
        skt_cell first = cell;
        while (has_top(map, cell)) {
            cell.column++;
        }
        if (cell.column > first.column) {
            skt_rect run = skt_flipped_rect(
                skt_range_bounds(&map->lattice, (skt_cell_range){first, {cell.column - 1, row}}));
            double top = (float)run.max.y; // as the walls beside it have theirs
            visit((skt_vec2){run.min.x, top}, (skt_vec2){run.max.x, top}, user);
        }
    }
}

void skt_each_one_way(const skt_flat_map *map, skt_rect strip, skt_line_visitor *visit,
                      void *user) {
    skt_rect window = skt_flipped_rect(strip);
    skt_cell_range cells = skt_cells_near(&map->lattice, window);
    for (int32_t row = cells.first.row; row <= cells.last.row; row++) {
        visit_row_tops(map, row, visit, user);
    }
    for (const skt_flat_shape *shape = map->shapes; shape < map->shapes + map->shape_count;
         shape++) {
        if (shape->kind == SKT_FLAT_ONE_WAY && skt_rects_touch(shape->bounds, window)) {
            visit_tops(map, shape, visit, user);
        } else if (shape->kind == SKT_FLAT_LADDER && skt_rects_touch(shape->bounds, window)) {
            visit_ladder_top(map, shape->bounds, visit, user);
        }
    }
}

void skt_each_ladder(const skt_flat_map *map, skt_rect strip, skt_line_visitor *visit, void *user) {
    skt_rect window = skt_flipped_rect(strip);
    skt_cell_range cells = skt_cells_near(&map->lattice, window);
    for (skt_cell cell = cells.first; cell.row <= cells.last.row; cell.row++) {
        for (cell.column = 0; cell.column < map->lattice.columns; cell.column++) {
            if (is_ladder(kind_of(map, cell))) {
                skt_rect bounds = skt_flipped_rect(skt_cell_bounds(&map->lattice, cell));
                double x = (bounds.min.x + bounds.max.x) / 2;
                visit((skt_vec2){x, bounds.min.y}, (skt_vec2){x, bounds.max.y}, user);
            }
        }
    }
    for (const skt_flat_shape *shape = map->shapes; shape < map->shapes + map->shape_count;
         shape++) {
        if (shape->kind == SKT_FLAT_LADDER && skt_rects_touch(shape->bounds, window)) {
            double x = (shape->bounds.min.x + shape->bounds.max.x) / 2;
            visit_unset_parts(map, (skt_vec2){x, shape->bounds.max.y},
                              (skt_vec2){x, shape->bounds.min.y}, visit, user);
        }
    }
}
