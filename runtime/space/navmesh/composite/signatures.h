// Digests of all that a composite's tile is made from. They name a polygon by its part's id, so
// they do not change when the tiles are numbered anew.
#ifndef SKT_SPACE_NAVMESH_COMPOSITE_SIGNATURES_H
#define SKT_SPACE_NAVMESH_COMPOSITE_SIGNATURES_H

#include "space/navmesh/composite/seam_floor.h"

// Of a tile of a part's source, wherever it lies.
uint64_t skt_source_signature(const skt_navmesh *source, uint32_t index);

uint64_t skt_cuts_signature(const skt_navmesh *mesh, const skt_cut *cuts, uint32_t count);

uint64_t skt_seam_signature(const skt_navmesh *mesh, const skt_seam_poly *polys, uint32_t count);

// Of what the leaps from a tile of a part to other parts depend on; 0 if no other part is within a
// leap of it.
uint64_t skt_leaps_signature(const skt_navmesh *mesh, uint32_t index, uint32_t source_tile);

#endif
