// The public calls that draw on a 2D level.
#include "base/error.h"
#include "level/state.h"

enum {
    MOST_CROSSINGS = 10000,                                        // of one polygon's edges
    MOST_CELLS = 16 * SKT_MAX_CELLS_ACROSS * SKT_MAX_CELLS_ACROSS, // in one call
};

static skt_status check_drawable(const skt_level *level, skt_error *error) {
    SKT_REQUIRE(level, error);
    if (!(level->def.wall_height > 0)) {
        return SKT_FAIL(error, SKT_INVALID, "the level is not 2D; give it a wall_height");
    }
    return skt_level_check_room(level, 0, error);
}

static skt_status check_point(const skt_level *level, skt_vec2 point, skt_error *error) {
    double limit = SKT_MAX_METRES * (double)level->def.units_per_metre;
    if (fabs(point.x) <= limit && fabs(point.y) <= limit) {
        return SKT_OK;
    }
    return SKT_FAIL(error, isnan(point.x + point.y) ? SKT_INVALID : SKT_LIMIT,
                    "(%g, %g) is not within %d km of the origin; check units_per_metre, or move "
                    "the level nearer",
                    point.x, point.y, SKT_MAX_METRES / 1000);
}

static skt_status check_lattice(const skt_level *level, const skt_lattice *lattice,
                                skt_error *error) {
    double metre = level->def.units_per_metre;
    SKT_TRY(skt_check_range("orientation", lattice->orientation, 0, SKT_HEXAGONAL, error));
    SKT_TRY(skt_check_range("a cell's width in metres", lattice->width / metre, 1e-3, 1e4, error));
    SKT_TRY(
        skt_check_range("a cell's height in metres", lattice->height / metre, 1e-3, 1e4, error));
    if (lattice->orientation == SKT_HEXAGONAL) {
        double most = lattice->staggers_columns ? lattice->width : lattice->height;
        SKT_TRY(skt_check_range("a hexagon's side", lattice->side, 0, most, error));
    }
    return check_point(level, lattice->origin, error);
}

skt_status skt_level_set_lattice(skt_level *level, const skt_lattice *lattice, skt_error *error) {
    SKT_REQUIRE(lattice, error);
    SKT_TRY(check_drawable(level, error));
    SKT_TRY(check_lattice(level, lattice, error));
    if (lattice->columns > SKT_MAX_CELLS_ACROSS || lattice->rows > SKT_MAX_CELLS_ACROSS) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "the map spans %d by %d tiles, and at most %d each way can be baked",
                        (int)lattice->columns, (int)lattice->rows, SKT_MAX_CELLS_ACROSS);
    }
    if (level->def.up == SKT_Y_DOWN && lattice->orientation != SKT_ORTHOGONAL) {
        return SKT_FAIL(error, SKT_INVALID, "a side view needs an orthogonal map");
    }
    SKT_TRY(skt_check_positive("columns", lattice->columns, error));
    SKT_TRY(skt_check_positive("rows", lattice->rows, error));
    SKT_TRY(check_point(level, skt_lattice_bounds(lattice).max, error));
    level->plan.lattice = *lattice;
    level->drawn.count = 0;
    return SKT_OK;
}

static skt_status add_item(skt_level *level, const char *kind, skt_plan_item item, size_t shapes,
                           skt_error *error) {
    SKT_REQUIRE(kind, error);
    if (shapes > SKT_MAX_SHAPES - level->plan.shape_count) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "the map has over %d separate walls and pits; split it up", SKT_MAX_SHAPES);
    }
    if (!skt_find_flat_kind(&level->terrains, level->def.up == SKT_Y_DOWN, kind, &item.kind)) {
        SKT_TRY(skt_level_add_terrain(level, kind, &item.kind, error));
    }
    if (item.count == 0 || (item.form == SKT_PLAN_LINE && item.kind < SKT_FLAT_VOID)) {
        return SKT_OK;
    }
    if (!skt_plan_add(&level->plan, item)) {
        return SKT_OUT_OF_MEMORY(error);
    }
    level->plan.shape_count += (uint32_t)shapes;
    level->drawn.count = 0;
    return SKT_OK;
}

static skt_rect bounds_of_cells(const skt_lattice *lattice, const skt_cell *cells, size_t count) {
    skt_rect bounds = SKT_NO_RECT;
    bool is_orthogonal = lattice->orientation == SKT_ORTHOGONAL;
    for (size_t i = 0; i < count; i++) {
        skt_vec2 place = {cells[i].column, cells[i].row};
        bounds = skt_rect_join(bounds, is_orthogonal ? (skt_rect){place, place}
                                                     : skt_cell_bounds(lattice, cells[i]));
    }
    if (!is_orthogonal || count == 0) {
        return bounds;
    }
    return skt_range_bounds(lattice,
                            (skt_cell_range){{(int32_t)bounds.min.x, (int32_t)bounds.min.y},
                                             {(int32_t)bounds.max.x, (int32_t)bounds.max.y}});
}

skt_status skt_level_add_cells(skt_level *level, const char *kind, const skt_lattice *lattice,
                               const skt_cell *cells, size_t count, skt_error *error) {
    SKT_REQUIRE(cells || count == 0, error);
    SKT_TRY(check_drawable(level, error));
    if (!lattice && level->plan.lattice.columns == 0) {
        return SKT_FAIL(error, SKT_INVALID, "the level has no lattice of its own; set one first");
    }
    skt_lattice copy = lattice ? *lattice : level->plan.lattice;
    SKT_TRY(check_lattice(level, &copy, error));
    if (count > MOST_CELLS) {
        return SKT_FAIL(error, SKT_LIMIT, "at most %d cells can be added at once", MOST_CELLS);
    }
    skt_plan_item item = {SKT_PLAN_CELLS, .count = (uint32_t)count,
                          .bounds = bounds_of_cells(&copy, cells, count),
                          .cells = (skt_cell *)cells, .lattice = &copy};
    if (count > 0) {
        SKT_TRY(check_point(level, item.bounds.min, error));
        SKT_TRY(check_point(level, item.bounds.max, error));
    }
    return add_item(level, kind, item, 0, error);
}

static skt_status accept_points(const skt_level *level, const skt_vec2 *points, size_t count,
                                skt_plan_item *item, skt_error *error) {
    SKT_REQUIRE(points || count == 0, error);
    SKT_TRY(check_drawable(level, error));
    for (size_t i = 0; i < count; i++) {
        SKT_TRY(check_point(level, points[i], error));
    }
    item->points = (skt_vec2 *)points;
    item->count = count > 1 ? (uint32_t)count : 0;
    item->bounds = skt_rect_round(points, count);
    return SKT_OK;
}

static bool crosses_too_often(const skt_vec2 *corners, size_t count) {
    uint32_t crossings = 0;
    for (size_t i = 3; i < count && crossings <= MOST_CROSSINGS; i++) {
        skt_vec2 a = corners[i - 1];
        skt_vec2 b = corners[i];
        for (size_t k = 1; k + 1 < i; k++) {
            skt_vec2 c = corners[k - 1];
            skt_vec2 d = corners[k];
            crossings += skt_side_of(a, b, c) * skt_side_of(a, b, d) < 0 &&
                         skt_side_of(c, d, a) * skt_side_of(c, d, b) < 0;
        }
    }
    return crossings > MOST_CROSSINGS;
}

skt_status skt_level_add_polygon(skt_level *level, const char *kind, const skt_vec2 *corners,
                                 size_t count, skt_error *error) {
    skt_plan_item item = {SKT_PLAN_POLYGON};
    SKT_TRY(accept_points(level, corners, count, &item, error));
    if (count > SKT_MAX_SHAPE_CORNERS) {
        return SKT_FAIL(error, SKT_LIMIT, "a polygon has over %d corners; draw it as simpler ones",
                        SKT_MAX_SHAPE_CORNERS);
    }
    if (crosses_too_often(corners, count)) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "a polygon crosses itself too many times; draw it as simpler ones");
    }
    return add_item(level, kind, item, 1, error);
}

skt_status skt_level_add_line(skt_level *level, const char *kind, const skt_vec2 *points,
                              size_t count, skt_error *error) {
    skt_plan_item item = {SKT_PLAN_LINE};
    SKT_TRY(accept_points(level, points, count, &item, error));
    return add_item(level, kind, item, count > 0 ? count - 1 : 0, error);
}
