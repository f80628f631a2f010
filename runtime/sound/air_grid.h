// A level's open space as a lattice. Two neighbouring nodes are joined unless a triangle lies
// between them, so no way along it passes through a wall. It is made a block at a time, as sound
// first comes there.
//
// A *brick* is 64 nodes, one for each bit of a word, and a block is 64 bricks: 4 by 4 by 4 in
// space, and 8 by 8 in a 2D level.
#ifndef SKT_SOUND_AIR_GRID_H
#define SKT_SOUND_AIR_GRID_H

#include "geometry/bvh.h"
#include "geometry/flat/map.h"

enum {
    SKT_BRICKS = 64,
    SKT_WAYS = 6, // twice the axis, plus one for backwards
};

// By the lattice's own axes, of which the last is upright in space, and 0 in a 2D level.
typedef struct skt_air_node {
    int32_t at[3];
} skt_air_node;

// What one flood has made of a brick; see wavefront.c.
typedef struct skt_flooded_brick {
    uint64_t open[3]; // as the block's, less what obstacles cut
    uint64_t reached, front, fresh;
    uint64_t ways[3]; // the bits of the way by which each node was reached
} skt_flooded_brick;

typedef struct skt_air_block {
    skt_air_node first;
    bool is_stale;
    uint64_t open[SKT_BRICKS][3]; // whether each node is joined to the next along an axis

    uint32_t flood;                       // the latest to have come here, to which the rest belongs
    uint64_t wanted;                      // those of its bricks that lie in the flood's bounds
    struct skt_air_block *next[SKT_WAYS]; // NULL until asked for
    skt_flooded_brick bricks[SKT_BRICKS];
} skt_air_block;

typedef struct skt_air_grid {
    const skt_bvh *level; // NULL in empty space
    bool is_flat;         // a 2D map, or a group of them
    int axis_count;
    int core_axes[3];
    int bits;    // of a brick's side
    float cell;  // in metres
    float plane; // where a 2D level's lattice lies, on its third axis

    skt_air_block **table; // hashed; its size is a power of two
    uint32_t table_size, block_count;
} skt_air_grid;

// Before each use. The level may be a changed copy of the last; after any other, free the grid.
void skt_open_air_grid(skt_air_grid *grid, const skt_bvh *level);
void skt_air_grid_free(skt_air_grid *grid);

// For a part of the level that has changed.
void skt_outdate_air(skt_air_grid *grid, skt_rect changed);

// The block that holds a node; NULL when memory runs out.
skt_air_block *skt_air_block_at(skt_air_grid *grid, skt_air_node node);

// In cells, so that a node's are whole numbers.
double skt_air_coordinate(const skt_air_grid *grid, int axis, vec3s point);
skt_air_node skt_air_node_before(const skt_air_grid *grid, vec3s point);
vec3s skt_node_position(const skt_air_grid *grid, skt_air_node node);

static inline int32_t skt_block_side(const skt_air_grid *grid) {
    return 1 << 2 * grid->bits;
}

static inline uint32_t skt_pack_node(const skt_air_grid *grid, skt_air_node node, int shift) {
    uint32_t mask = (1U << grid->bits) - 1;
    return (node.at[0] >> shift & mask) | (node.at[1] >> shift & mask) << grid->bits |
           (node.at[2] >> shift & mask) << 2 * grid->bits;
}

static inline uint32_t skt_brick_of(const skt_air_grid *grid, skt_air_node node) {
    return skt_pack_node(grid, node, grid->bits);
}

static inline uint64_t skt_bit_of(const skt_air_grid *grid, skt_air_node node) {
    return 1ULL << skt_pack_node(grid, node, 0);
}

#endif
