// A frozen 2D level: a byte for each cell, and the shapes that are not whole cells. It is in metres
// from the frame's origin, with the game's x and y, so its y is -z in core space.
#ifndef SKT_GEOMETRY_FLAT_MAP_H
#define SKT_GEOMETRY_FLAT_MAP_H

#include "geometry/flat/lattice.h"
#include "geometry/flat/paths.h"
#include "geometry/triangle.h"

enum {
    SKT_CELL_KIND = 0x3f,      // what is drawn on the cell
    SKT_CELL_HAS_FLOOR = 0x40, // without which, and a shape of floor, it is outside the map
    SKT_CELL_IS_SET = 0x80,    // by a world, over any shapes

    SKT_BLOCK_CELLS = 8, // along a side
    SKT_BLOCK_BITS = 14, // the low part of a triangle's number, which counts within its block
};

// In metres: how far the walls and obstacles of a side view reach towards the viewer, and away.
#define SKT_SIDE_VIEW_DEPTH 2.0F

// Lines to a metre, of the grid that shapes are rounded to.
#define SKT_FLAT_SCALE 262144.0

typedef struct skt_flat_shape {
    skt_rect bounds;
    uint32_t first_path, end_path; // a line has one, of two points
    skt_flat_kind kind;
    uint8_t layer;
    bool is_line;
} skt_flat_shape;

// A square of the map, with the upright faces of its walls and pits.
typedef struct skt_flat_block {
    skt_triangle *triangles; // in core space, two for each face; the first starts along the floor
    uint32_t triangle_count;
    uint32_t first_shape, shape_count; // in `block_shapes`
    bool is_borrowed;                  // from the original
} skt_flat_block;

typedef struct skt_flat_map {
    const struct skt_flat_map *original; // of a world's copy, which shares its shapes
    bool is_side_view; // its y is then -y in core space, though its faces stand as they do from
                       // above
    float wall_height;
    skt_rect floor_bounds;
    skt_lattice lattice; // with no columns if the level has no tiles
    uint8_t *cells;

    skt_flat_shape *shapes; // from the lowest to the topmost
    skt_paths paths;
    uint32_t shape_count;

    skt_lattice block_lattice; // orthogonal
    skt_flat_block *blocks;
    uint32_t *block_shapes; // for each block, those that come near it, in order
} skt_flat_map;

static inline skt_vec2 skt_flat_point(vec3s point) {
    return (skt_vec2){point.x, -point.z};
}

static inline vec3s skt_core_point(skt_vec2 point, float height) {
    return skt_xyz((float)point.x, height, 0 - (float)point.y);
}

static inline skt_rect skt_flat_rect(skt_box box) {
    return (skt_rect){{box.min.x, -box.max.z}, {box.max.x, -box.min.z}};
}

static inline skt_box skt_core_box(skt_rect rect, float low, float high) {
    return skt_box_between(skt_core_point(rect.min, low), skt_core_point(rect.max, high));
}

static inline uint32_t skt_cell_index(const skt_lattice *lattice, skt_cell cell) {
    return (uint32_t)(cell.row * lattice->columns + cell.column);
}

static inline skt_cell skt_cell_of_index(const skt_lattice *lattice, uint32_t index) {
    return (skt_cell){(int32_t)index % lattice->columns, (int32_t)index / lattice->columns};
}

static inline uint8_t skt_cell_byte(const skt_flat_map *map, skt_cell cell) {
    return skt_lattice_has(&map->lattice, cell) ? map->cells[skt_cell_index(&map->lattice, cell)]
                                                : 0;
}

// In core space, as high as a wall.
static inline skt_box skt_cell_box(const skt_flat_map *map, uint32_t index) {
    skt_rect bounds = skt_cell_bounds(&map->lattice, skt_cell_of_index(&map->lattice, index));
    return skt_core_box(bounds, 0, map->wall_height);
}

// Of a cell that no shape comes near.
static inline skt_flat_kind skt_cell_kind(uint8_t byte) {
    skt_flat_kind kind = byte & SKT_CELL_KIND;
    return byte & SKT_CELL_HAS_FLOOR || kind > SKT_FLAT_VOID ? kind : SKT_FLAT_VOID;
}

// Those of the map's blocks that touch a rectangle; the range may be empty.
skt_cell_range skt_blocks_near(const skt_flat_map *map, skt_rect rect);

static inline skt_flat_block *skt_block_at(const skt_flat_map *map, int32_t column, int32_t row) {
    return &map->blocks[skt_cell_index(&map->block_lattice, (skt_cell){column, row})];
}

bool skt_has_no_shapes(const skt_flat_map *map, skt_rect rect);

// Which cells of a square of up to 32 by 32 are of some kinds. Bit `c` of `rows[r]`, and bit `r` of
// `columns[c]`, are for the cell that is `c` columns and `r` rows on from the first.
typedef struct skt_cell_masks {
    uint32_t rows[32], columns[32];
} skt_cell_masks;

// Gives all the kinds that are in the square.
skt_flat_kinds skt_mask_cells(const skt_flat_map *map, skt_cell first, int side,
                              skt_flat_kinds kinds, skt_cell_masks *masks);

// Clears the lowest run of set bits, and gives where it starts and ends. False if there is none.
static inline bool skt_take_bit_run(uint32_t *bits, int *first, int *end) {
    if (*bits == 0) {
        return false;
    }
    for (*first = 0; !(*bits >> *first & 1);) {
        ++*first;
    }
    for (*end = *first; *bits >> *end & 1; ++*end) {
        *bits ^= 1U << *end;
    }
    return true;
}

skt_flat_kind skt_flat_kind_at(const skt_flat_map *map, skt_vec2 point);

#endif
