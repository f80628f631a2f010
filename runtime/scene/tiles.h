// The tiles of a 2D level that a world has changed. Its copy of the map changes at once, and its
// meshes at the next commit.
#ifndef SKT_SCENE_TILES_H
#define SKT_SCENE_TILES_H

#include "geometry/flat/map.h"
#include "level/level.h"
#include "space/edits.h"

// In the order of their indices.
typedef struct skt_cell_list {
    skt_cell_change *items;
    uint32_t count, capacity;
} skt_cell_list;

typedef struct skt_tiles {
    skt_flat_map *map;     // NULL until a tile is set
    skt_bvh *bvh;          // of the map
    skt_cell_list changed; // those that differ from the level's
    skt_cell_list pending; // those that differ from the meshes', with the bytes that those have
    bool is_unsettled;     // whether any has been set since the last commit, even back again
} skt_tiles;

// A failure, with SKT_NO_MEMORY or SKT_LIMIT, changes nothing.
skt_status skt_set_cell(skt_tiles *tiles, const skt_flat_map *level, skt_cell cell,
                        skt_flat_kind kind);

// These two serve a restore, and may leave the map half changed if they fail. The first makes the
// map from `changed`. The second takes the pending changes back, or else makes them again.
skt_status skt_make_tiles_map(skt_tiles *tiles, const skt_flat_map *level);
skt_status skt_toggle_pending_cells(skt_tiles *tiles);

// Sets `tiles`, which start empty, to those of `old` that another level has a place and a kind for.
skt_status skt_carry_tiles(skt_tiles *tiles, const skt_geometry *level, const skt_tiles *old,
                           const skt_names *old_terrains);

void skt_tiles_free(skt_tiles *tiles);

#endif
