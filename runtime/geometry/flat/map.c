#include "geometry/flat/map.h"

static int32_t clamped(int32_t value, int32_t low, int32_t high) {
    value = value < high ? value : high;
    return value > low ? value : low;
}

skt_cell_range skt_blocks_near(const skt_flat_map *map, skt_rect rect) {
    const skt_lattice *blocks = &map->block_lattice;
    skt_cell first = skt_cell_at(blocks, rect.min);
    skt_cell last = skt_cell_at(blocks, rect.max);
    return (skt_cell_range){
        {clamped(first.column, 0, blocks->columns), clamped(first.row, 0, blocks->rows)},
        {clamped(last.column, -1, blocks->columns - 1), clamped(last.row, -1, blocks->rows - 1)}};
}

bool skt_has_no_shapes(const skt_flat_map *map, skt_rect rect) {
    skt_cell_range range = skt_blocks_near(map, rect);
    for (int32_t row = range.first.row; row <= range.last.row; row++) {
        for (int32_t column = range.first.column; column <= range.last.column; column++) {
            const skt_flat_block *block = skt_block_at(map, column, row);
            for (uint32_t i = 0; i < block->shape_count; i++) {
                uint32_t shape = map->block_shapes[block->first_shape + i];
                if (skt_rects_touch(map->shapes[shape].bounds, rect)) {
                    return false;
                }
            }
        }
    }
    return true;
}

skt_flat_kinds skt_mask_cells(const skt_flat_map *map, skt_cell first, int side,
                              skt_flat_kinds kinds, skt_cell_masks *masks) {
    skt_flat_kinds found = 0;
    *masks = (skt_cell_masks){0};
    for (int row = 0; row < side; row++) {
        uint32_t bits = 0;
        for (int column = 0; column < side; column++) {
            skt_cell cell = {first.column + column, first.row + row};
            skt_flat_kind kind = skt_cell_kind(skt_cell_byte(map, cell));
            uint32_t bit = skt_has_kind(kinds, kind);
            found |= 1ULL << kind;
            bits |= bit << column;
            masks->columns[column] |= bit << row;
        }
        masks->rows[row] = bits;
    }
    return found;
}

skt_flat_kind skt_flat_kind_at(const skt_flat_map *map, skt_vec2 point) {
    uint8_t byte = skt_cell_byte(map, skt_cell_at(&map->lattice, point));
    skt_cell place = skt_cell_at(&map->block_lattice, point);
    if (byte & SKT_CELL_IS_SET || !skt_lattice_has(&map->block_lattice, place)) {
        return skt_cell_kind(byte);
    }
    const skt_flat_block *block = skt_block_at(map, place.column, place.row);
    for (uint32_t i = 0; i < block->shape_count; i++) {
        const skt_flat_shape *shape = &map->shapes[map->block_shapes[block->first_shape + i]];
        if (shape->is_line || !skt_rects_touch(shape->bounds, (skt_rect){point, point}) ||
            skt_paths_winding(&map->paths, shape->first_path, shape->end_path, point) == 0) {
            continue;
        }
        skt_flat_kind under = byte & SKT_CELL_KIND;
        if (shape->kind == SKT_FLAT_FLOOR) {
            byte |= SKT_CELL_HAS_FLOOR;
        } else {
            byte = (byte & SKT_CELL_HAS_FLOOR) | skt_kind_over(under, shape->kind);
        }
    }
    return skt_cell_kind(byte);
}
