#include "scene/tiles.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sorting.h"
#include "geometry/flat/build.h"
#include "geometry/flat/casts.h"
#include "geometry/flat/faces.h"

// Gives where a cell is in a list, or would go.
static bool find_cell(const skt_cell_list *list, uint32_t index, uint32_t *place) {
    *place = 0;
    SKT_BISECT(*place, list->count, list->items[*place].index < index);
    return *place < list->count && list->items[*place].index == index;
}

// The list must have room.
static void list_cell(skt_cell_list *list, skt_cell_change change, bool is_listed) {
    uint32_t place;
    uint32_t was_listed = find_cell(list, change.index, &place);
    memmove(&list->items[place + is_listed], &list->items[place + was_listed],
            (list->count - place - was_listed) * sizeof change);
    list->count += is_listed - was_listed;
    if (is_listed) {
        list->items[place] = change;
    }
}

static skt_cell_range blocks_round(const skt_flat_map *map, uint32_t index) {
    skt_rect bounds = skt_flat_rect(skt_cell_box(map, index));
    return skt_blocks_near(map, skt_rect_grown(bounds, 2 * SKT_BLOCK_MARGIN));
}

// The new faces are all made before any block takes its own.
static skt_status put_byte(skt_tiles *tiles, uint32_t index, uint8_t byte) {
    skt_flat_map *map = tiles->map;
    skt_cell_list *changed = &tiles->changed;
    if (!SKT_RESERVE(changed->items, changed->capacity, changed->count + 1)) {
        return SKT_NO_MEMORY;
    }
    uint8_t before = map->cells[index];
    map->cells[index] = byte;
    skt_status status = skt_remake_faces(map, blocks_round(map, index));
    if (status == SKT_OK) {
        list_cell(changed, (skt_cell_change){index, byte}, byte != map->original->cells[index]);
    } else {
        map->cells[index] = before;
    }
    return status;
}

// Makes the faces of those that are still the level's.
static skt_status take_over_blocks(skt_flat_map *map, skt_cell_range range) {
    for (skt_cell block = range.first; block.row <= range.last.row; block.row++) {
        for (block.column = range.first.column; block.column <= range.last.column; block.column++) {
            if (skt_block_at(map, block.column, block.row)->is_borrowed) {
                SKT_TRY(skt_remake_faces(map, (skt_cell_range){block, block}));
            }
        }
    }
    return SKT_OK;
}

skt_status skt_make_tiles_map(skt_tiles *tiles, const skt_flat_map *level) {
    skt_flat_map *map = skt_flat_map_copy(level);
    tiles->bvh = map ? skt_bvh_of_map(map) : NULL;
    if (!tiles->bvh) {
        skt_flat_map_destroy(map);
        return SKT_NO_MEMORY;
    }
    tiles->map = map;
    for (uint32_t i = 0; i < tiles->changed.count; i++) {
        map->cells[tiles->changed.items[i].index] = (uint8_t)tiles->changed.items[i].byte;
    }
    for (uint32_t i = 0; i < tiles->changed.count; i++) {
        SKT_TRY(take_over_blocks(map, blocks_round(map, tiles->changed.items[i].index)));
    }
    return SKT_OK;
}

skt_status skt_toggle_pending_cells(skt_tiles *tiles) {
    for (uint32_t i = 0; i < tiles->pending.count; i++) {
        skt_cell_change *each = &tiles->pending.items[i];
        uint8_t other = tiles->map->cells[each->index];
        SKT_TRY(put_byte(tiles, each->index, (uint8_t)each->byte));
        each->byte = other;
        tiles->is_unsettled = true;
    }
    return SKT_OK;
}

skt_status skt_set_cell(skt_tiles *tiles, const skt_flat_map *level, skt_cell cell,
                        skt_flat_kind kind) {
    skt_cell_list *pending = &tiles->pending;
    if (!SKT_RESERVE(pending->items, pending->capacity, pending->count + 1)) {
        return SKT_NO_MEMORY;
    }
    uint32_t index = skt_cell_index(&level->lattice, cell);
    bool is_as_drawn = skt_cell_kind(level->cells[index]) == kind &&
                       skt_has_no_shapes(level, skt_cell_bounds(&level->lattice, cell));
    uint8_t byte = is_as_drawn ? level->cells[index] : SKT_CELL_IS_SET | SKT_CELL_HAS_FLOOR | kind;
    uint32_t before = (tiles->map ? tiles->map : level)->cells[index];
    if (byte == before) {
        return SKT_OK;
    }
    if (!tiles->map) {
        SKT_TRY(skt_make_tiles_map(tiles, level));
    }
    SKT_TRY(put_byte(tiles, index, byte));

    uint32_t place;
    uint32_t committed = find_cell(pending, index, &place) ? pending->items[place].byte : before;
    list_cell(pending, (skt_cell_change){index, committed}, byte != committed);
    tiles->is_unsettled = true;
    return SKT_OK;
}

skt_status skt_carry_tiles(skt_tiles *tiles, const skt_geometry *level, const skt_tiles *old,
                           const skt_names *old_terrains) {
    const skt_flat_map *map = level->flat;
    for (uint32_t i = 0; i < old->changed.count && map; i++) {
        skt_cell_change change = old->changed.items[i];
        skt_box box = skt_cell_box(old->map, change.index);
        skt_vec2 middle = skt_flat_point(glms_vec3_center(box.min, box.max));
        skt_cell cell = skt_cell_at(&map->lattice, middle);
        const char *name = skt_flat_kind_name(old_terrains, skt_cell_kind((uint8_t)change.byte));
        skt_flat_kind kind;
        if (skt_lattice_has(&map->lattice, cell) &&
            skt_flat_kind_at(map, middle) != SKT_FLAT_VOID &&
            skt_find_flat_kind(level->terrains, map->is_side_view, name, &kind)) {
            SKT_TRY(skt_set_cell(tiles, map, cell, kind));
        }
    }
    // No mesh has been made yet, and each will be made with these.
    tiles->pending.count = 0;
    tiles->is_unsettled = false;
    return SKT_OK;
}

void skt_tiles_free(skt_tiles *tiles) {
    skt_bvh_destroy(tiles->bvh);
    skt_flat_map_destroy(tiles->map);
    SKT_FREE_ALL(tiles->changed.items, tiles->pending.items);
}
