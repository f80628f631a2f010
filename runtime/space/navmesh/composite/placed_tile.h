// Makes the tiles of a composite, up to their borders. After a failure, for want of memory, a tile
// is fit only to be freed.
#ifndef SKT_SPACE_NAVMESH_COMPOSITE_PLACED_TILE_H
#define SKT_SPACE_NAVMESH_COMPOSITE_PLACED_TILE_H

#include "space/navmesh/composite/seam_floor.h"

// A copy of one of a part's tiles, at its pose, with the cuts in it. Its regions and its own
// portals keep their names, so the tiles around need not change.
bool skt_place_tile(skt_tile *tile, const skt_mesh_part *part, uint32_t source_tile,
                    const skt_cut *cuts, uint32_t cut_count);

// Each polygon is a region of its own, for the same reason.
bool skt_make_seam_tile(skt_tile *tile, const skt_seam_poly *polys, uint32_t count);

// For when the tiles have been numbered anew: `numbers` has each one's new number.
void skt_renumber_tile(skt_tile *tile, const uint32_t *numbers);

#endif
