#include "sound/air_grid.h"

#include <string.h>

#include "base/memory.h"
#include "geometry/instances/bvh_group.h"

// In metres. An opening narrower than a cell may be missed.
static const float CELL_IN_SPACE = 0.4F;
static const float CELL_IN_2D = 0.25F;
static const float HEIGHT_IN_2D = 0.25F;

// Keeps coordinates positive, and nodes off the round numbers where walls lie.
static const double ORIGINS[] = {0x1p24 - 0.4731, 0x1p24 - 0.5317, 0x1p24 - 0.3779};

// Beyond this, the grid starts afresh: about 25 MB.
enum {
    MOST_BLOCKS_KEPT = 4096
};

void skt_air_grid_free(skt_air_grid *grid) {
    for (uint32_t i = 0; i < grid->table_size; i++) {
        skt_free(grid->table[i]);
    }
    skt_free((void *)grid->table);
    *grid = (skt_air_grid){0};
}

void skt_open_air_grid(skt_air_grid *grid, const skt_bvh *level) {
    if (grid->block_count > MOST_BLOCKS_KEPT || grid->is_flat != skt_bvh_is_flat(level)) {
        skt_air_grid_free(grid);
    }
    const skt_flat_map *map = level ? skt_bvh_map(level) : NULL;
    bool is_side_view = map && map->is_side_view;
    grid->level = level;
    grid->is_flat = skt_bvh_is_flat(level);
    grid->axis_count = grid->is_flat ? 2 : 3;
    grid->core_axes[1] = is_side_view ? 1 : 2;
    grid->core_axes[2] = is_side_view ? 2 : 1;
    grid->bits = grid->is_flat ? 3 : 2;
    grid->cell = grid->is_flat ? CELL_IN_2D : CELL_IN_SPACE;
    grid->plane = is_side_view ? 0 : HEIGHT_IN_2D;
}

double skt_air_coordinate(const skt_air_grid *grid, int axis, vec3s point) {
    return point.raw[grid->core_axes[axis]] / (double)grid->cell + ORIGINS[axis];
}

skt_air_node skt_air_node_before(const skt_air_grid *grid, vec3s point) {
    skt_air_node node = {0};
    for (int axis = 0; axis < (grid->is_flat ? 2 : 3); axis++) {
        node.at[axis] =
            (int32_t)skt_fmin(skt_fmax(skt_air_coordinate(grid, axis, point), 1024), 0x1p25);
    }
    return node;
}

vec3s skt_node_position(const skt_air_grid *grid, skt_air_node node) {
    vec3s point;
    for (int axis = 0; axis < 3; axis++) {
        point.raw[grid->core_axes[axis]] =
            axis < grid->axis_count ? (float)((node.at[axis] - ORIGINS[axis]) * grid->cell)
                                    : grid->plane;
    }
    return point;
}

// With the edges that leave it.
static skt_box bounds_of(const skt_air_grid *grid, const skt_air_block *block) {
    skt_air_node last = block->first;
    for (int axis = 0; axis < grid->axis_count; axis++) {
        last.at[axis] += skt_block_side(grid);
    }
    return (skt_box){skt_node_position(grid, block->first), skt_node_position(grid, last)};
}

static skt_vec2 on_map(const skt_air_grid *grid, vec3s point) {
    return (skt_vec2){point.x, 0 - point.raw[grid->core_axes[1]]};
}

void skt_outdate_air(skt_air_grid *grid, skt_rect changed) {
    for (uint32_t i = 0; i < grid->table_size; i++) {
        if (grid->table[i]) {
            skt_box box = skt_box_grown(bounds_of(grid, grid->table[i]), grid->cell);
            const skt_vec2 corners[] = {on_map(grid, box.min), on_map(grid, box.max)};
            grid->table[i]->is_stale |= skt_rects_touch(skt_rect_round(corners, 2), changed);
        }
    }
}

typedef struct cutter {
    const skt_air_grid *grid;
    skt_air_block *block;
} cutter;

// Cuts the edge that holds a place on the line through a node.
static void cut(const cutter *self, int axis, skt_air_node node, double along) {
    int32_t first = self->block->first.at[axis];
    if (along >= first && along < first + skt_block_side(self->grid)) {
        node.at[axis] = (int32_t)along;
        self->block->open[skt_brick_of(self->grid, node)][axis] &= ~skt_bit_of(self->grid, node);
    }
}

// A line on the border of two triangles meets both. The corners are from the block's first node.
static void cut_across(const cutter *self, int axis, double corners[3][3]) {
    const double slack = 1e-9;
    const int others[] = {(axis + 1) % 3, (axis + 2) % 3};
    skt_vec2 flat[3];
    for (int i = 0; i < 3; i++) {
        flat[i] = (skt_vec2){corners[i][others[0]], corners[i][others[1]]};
    }
    double area = skt_side_of(flat[0], flat[1], flat[2]);
    skt_rect rect = skt_rect_round(flat, 3);
    double last = skt_block_side(self->grid) - 1;
    if (fabs(area) < slack || !skt_rects_touch(rect, (skt_rect){{0, 0}, {last, last}})) {
        return;
    }
    int32_t last_u = (int32_t)skt_fmin(rect.max.x, last);
    int32_t last_v = (int32_t)skt_fmin(rect.max.y, last);
    for (int32_t u = (int32_t)ceil(skt_fmax(rect.min.x, 0)); u <= last_u; u++) {
        for (int32_t v = (int32_t)ceil(skt_fmax(rect.min.y, 0)); v <= last_v; v++) {
            double along = self->block->first.at[axis];
            bool is_inside = true;
            for (int i = 0; i < 3; i++) {
                double weight =
                    skt_side_of(flat[(i + 1) % 3], flat[(i + 2) % 3], (skt_vec2){u, v}) / area;
                is_inside &= weight >= -slack;
                along += weight * corners[i][axis];
            }
            if (is_inside) {
                skt_air_node node = self->block->first;
                node.at[others[0]] += u;
                node.at[others[1]] += v;
                cut(self, axis, node, along);
            }
        }
    }
}

static bool cut_by_triangle(uint32_t index, void *user) {
    const cutter *self = user;
    skt_triangle triangle = skt_bvh_triangle(self->grid->level, index);
    double corners[3][3];
    for (int i = 0; i < 3; i++) {
        for (int axis = 0; axis < 3; axis++) {
            corners[i][axis] = skt_air_coordinate(self->grid, axis, triangle.corners[i]) -
                               self->block->first.at[axis];
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        cut_across(self, axis, corners);
    }
    return true;
}

// By a ray from each wall to the next.
static void cut_line_of_map(const cutter *self, int axis, skt_air_node node) {
    const skt_air_grid *grid = self->grid;
    const float past = grid->cell / 64;
    vec3s from = skt_node_position(grid, node);
    vec3s way = SKT_ZERO;
    way.raw[grid->core_axes[axis]] = 1;
    float length = grid->cell * (float)skt_block_side(grid);
    float covered = 0;
    skt_bvh_hit wall;
    while (covered < length && skt_bvh_ray(grid->level, skt_along(from, way, covered), way,
                                           length - covered, SKT_ALL_LAYERS, &wall)) {
        cut(self, axis, node, node.at[axis] + (double)(covered + wall.distance) / grid->cell);
        covered += wall.distance + past;
    }
}

// Nothing lies outside a map, so a wall from one of its edges to another is sealed.
static void cut_map(const cutter *self) {
    const skt_air_grid *grid = self->grid;
    int32_t side = skt_block_side(grid);
    for (int32_t i = 0; i < 2 * side; i++) {
        skt_air_node node = self->block->first;
        node.at[1 - i / side] += i % side;
        cut_line_of_map(self, i / side, node);
    }
    for (int32_t i = 0; i < side * side; i++) {
        skt_air_node node = {
            {self->block->first.at[0] + i % side, self->block->first.at[1] + i / side}};
        vec3s spot = skt_core_point(on_map(grid, skt_node_position(grid, node)), 0);
        if (skt_bvh_kind_at(grid->level, spot) == SKT_FLAT_VOID) {
            // It may be come into from behind, but leads nowhere.
            cut(self, 0, node, node.at[0]);
            cut(self, 1, node, node.at[1]);
        }
    }
}

static uint32_t place_of(const skt_air_grid *grid, skt_air_node first) {
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        hash = (hash + (uint32_t)first.at[axis]) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    uint32_t place = (uint32_t)hash & (grid->table_size - 1);
    while (grid->table[place] && memcmp(&grid->table[place]->first, &first, sizeof first) != 0) {
        place = (place + 1) & (grid->table_size - 1);
    }
    return place;
}

static bool make_room(skt_air_grid *grid) {
    if (2 * grid->block_count < grid->table_size) {
        return true;
    }
    skt_air_grid larger = *grid;
    larger.table_size = grid->table_size > 0 ? 2 * grid->table_size : 64;
    larger.table = skt_alloc(larger.table_size, sizeof(void *));
    if (!larger.table) {
        return false;
    }
    for (uint32_t i = 0; i < grid->table_size; i++) {
        if (grid->table[i]) {
            larger.table[place_of(&larger, grid->table[i]->first)] = grid->table[i];
        }
    }
    skt_free((void *)grid->table);
    *grid = larger;
    return true;
}

skt_air_block *skt_air_block_at(skt_air_grid *grid, skt_air_node node) {
    if (!make_room(grid)) {
        return NULL;
    }
    for (int axis = 0; axis < 3; axis++) {
        node.at[axis] &= -skt_block_side(grid);
    }
    skt_air_block **place = &grid->table[place_of(grid, node)];
    if (!*place) {
        *place = skt_alloc(1, sizeof **place);
        if (!*place) {
            return NULL;
        }
        (*place)->first = node;
        (*place)->is_stale = true;
        grid->block_count++;
    }
    cutter work = {grid, *place};
    if (work.block->is_stale) {
        work.block->is_stale = false;
        memset(work.block->open, UINT8_MAX, sizeof work.block->open);
        if (grid->is_flat) {
            cut_map(&work);
        } else if (grid->level) {
            skt_bvh_overlap(grid->level, skt_box_grown(bounds_of(grid, work.block), grid->cell / 8),
                            cut_by_triangle, &work);
        }
    }
    return work.block;
}
