// Stands faces on the outlines of walls, and hangs them from those of pits and of the map's edge.
#include "geometry/flat/faces.h"

#include "base/memory.h"
#include "geometry/flat/regions.h"

typedef struct face_list {
    skt_triangle *triangles;
    uint32_t count, capacity;
    float height; // of the faces to come; below 0 for banks
    uint16_t layer;
    bool out_of_memory;
} face_list;

static void add_face(face_list *list, skt_vec2 from, skt_vec2 to) {
    if (!SKT_RESERVE(list->triangles, list->capacity, list->count + 2)) {
        list->out_of_memory = true;
        return;
    }
    vec3s start = skt_core_point(from, 0);
    vec3s far = skt_core_point(to, list->height);
    list->triangles[list->count++] =
        (skt_triangle){{start, skt_core_point(to, 0), far}, list->layer};
    list->triangles[list->count++] =
        (skt_triangle){{start, far, skt_core_point(from, list->height)}, list->layer};
}

// A side view has nothing but air outside it.
static skt_flat_kinds holes_of(const skt_flat_map *map) {
    return map->is_side_view ? 1ULL << SKT_FLAT_PIT : SKT_FLAT_HOLES;
}

// Sides are numbered as the edges of skt_rect_corners.
static void add_cell_faces(const skt_flat_map *map, skt_cell first, const skt_cell_masks *masks,
                           face_list *list) {
    const uint32_t own = ((1U << SKT_BLOCK_CELLS) - 1) << 1;
    for (int side = 0; side < 4; side++) {
        const uint32_t *lines = side % 2 ? masks->columns : masks->rows;
        int outwards = side == 0 || side == 3 ? -1 : 1;
        for (int line = 1; line <= SKT_BLOCK_CELLS; line++) {
            uint32_t bare = lines[line] & ~lines[line + outwards] & own;
            for (int start, end; skt_take_bit_run(&bare, &start, &end);) {
                skt_cell_range run = side % 2 ? (skt_cell_range){{line, start}, {line, end - 1}}
                                              : (skt_cell_range){{start, line}, {end - 1, line}};
                run = (skt_cell_range){{first.column + run.first.column, first.row + run.first.row},
                                       {first.column + run.last.column, first.row + run.last.row}};
                skt_vec2 corners[4];
                skt_rect_corners(skt_range_bounds(&map->lattice, run), corners);
                add_face(list, corners[side], corners[(side + 1) % 4]);
            }
        }
    }
}

static void add_faces_of_cells(const skt_flat_map *map, skt_rect bounds, face_list *list) {
    skt_vec2 before = {bounds.min.x - map->lattice.width / 2,
                       bounds.min.y - map->lattice.height / 2};
    skt_cell first = skt_cell_at(&map->lattice, before);
    skt_cell_masks masks;
    skt_flat_kinds found = skt_mask_cells(map, first, SKT_BLOCK_CELLS + 2, SKT_FLAT_WALLS, &masks);
    list->height = map->wall_height;
    add_cell_faces(map, first, &masks, list);
    if (found & holes_of(map)) {
        skt_mask_cells(map, first, SKT_BLOCK_CELLS + 2, holes_of(map), &masks);
        list->height = -map->wall_height;
        add_cell_faces(map, first, &masks, list);
    }
}

// Edges that stay away from the block, such as those along the window's sides, are left out.
static void add_faces_of_region(const skt_flat_map *map, skt_rect bounds, skt_flat_kinds kinds,
                                face_list *list) {
    skt_region_query query = {skt_rect_grown(bounds, SKT_BLOCK_MARGIN), SKT_FLAT_SCALE, kinds,
                              kinds == SKT_FLAT_WALLS ? 1U << list->layer : SKT_ALL_LAYERS};
    skt_rect near = skt_rect_grown(bounds, SKT_BLOCK_MARGIN / 2);
    skt_paths paths[2] = {0};
    skt_find_region(map, &query, &paths[0], &paths[1]);
    for (int i = 0; i < 2; i++) {
        for (uint32_t k = 0; k < paths[i].count; k++) {
            skt_path_view path = skt_path_at(&paths[i], k);
            for (uint32_t corner = 0; corner < path.count; corner++) {
                const skt_vec2 ends[] = {path.points[corner],
                                         path.points[(corner + 1) % path.count]};
                if (skt_rects_touch(skt_rect_round(ends, 2), near)) {
                    add_face(list, ends[0], ends[1]);
                }
            }
        }
        list->out_of_memory |= !skt_paths_free(&paths[i]);
    }
}

static void add_faces_of_shapes(const skt_flat_map *map, const skt_flat_block *block,
                                skt_rect bounds, face_list *list) {
    skt_layers layers = 1;
    for (uint32_t i = 0; i < block->shape_count; i++) {
        layers |= 1U << map->shapes[map->block_shapes[block->first_shape + i]].layer;
    }
    list->height = -map->wall_height;
    add_faces_of_region(map, bounds, holes_of(map), list);
    list->height = map->wall_height;
    for (list->layer = 0; list->layer < SKT_MAX_LAYERS; list->layer++) {
        if (layers >> list->layer & 1) {
            add_faces_of_region(map, bounds, SKT_FLAT_WALLS, list);
        }
    }
}

static skt_status make_faces(const skt_flat_map *map, skt_cell place, face_list *list) {
    const skt_flat_block *block = skt_block_at(map, place.column, place.row);
    skt_rect bounds = skt_cell_bounds(&map->block_lattice, place);
    if (block->shape_count == 0 && map->lattice.orientation == SKT_ORTHOGONAL) {
        add_faces_of_cells(map, bounds, list);
    } else {
        add_faces_of_shapes(map, block, bounds, list);
    }
    if (list->out_of_memory) {
        return SKT_NO_MEMORY;
    }
    return list->count < 1U << SKT_BLOCK_BITS ? SKT_OK : SKT_LIMIT;
}

skt_status skt_remake_faces(skt_flat_map *map, skt_cell_range blocks) {
    int32_t columns = blocks.last.column + 1 - blocks.first.column;
    int32_t count = columns * (blocks.last.row + 1 - blocks.first.row);
    face_list *lists = skt_alloc((size_t)count, sizeof *lists);
    skt_status status = lists ? SKT_OK : SKT_NO_MEMORY;
    for (int32_t i = 0; i < count && status == SKT_OK; i++) {
        skt_cell place = {blocks.first.column + i % columns, blocks.first.row + i / columns};
        status = make_faces(map, place, &lists[i]);
    }
    for (int32_t i = 0; i < count && lists; i++) {
        skt_flat_block *block =
            skt_block_at(map, blocks.first.column + i % columns, blocks.first.row + i / columns);
        if (status != SKT_OK) {
            skt_free(lists[i].triangles);
            continue;
        }
        skt_free(block->is_borrowed ? NULL : block->triangles);
        block->triangles = lists[i].triangles;
        block->triangle_count = lists[i].count;
        block->is_borrowed = false;
    }
    skt_free(lists);
    return status;
}
