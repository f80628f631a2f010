// The stages that give a mesh its links.
#ifndef SKT_SPACE_NAVMESH_LINKS_LINKS_H
#define SKT_SPACE_NAVMESH_LINKS_LINKS_H

#include "space/navmesh/floor/floor.h"

// Replaces a tile's generated links. When memory runs out it gives false, and leaves none.
bool skt_link_tile(skt_navmesh *mesh, uint32_t tile);

// Adds to the links of a composite's tile, which has floor, those that lead to other parts. False
// when memory runs out.
bool skt_link_across_parts(skt_navmesh *mesh, uint32_t index);

// How far from a tile, as seen from above, its links can land.
float skt_leap_reach(const skt_navmesh *mesh);

// Tells each polygon which of its tile's links leave it.
void skt_index_links(skt_tile *tile);

// How far from a tile, as seen from above, a change can alter its links; 0 with no leaps.
float skt_link_reach(const skt_navmesh *mesh);

// Generated links and those by hand, for the whole mesh. `jobs` may be NULL.
bool skt_link_mesh(skt_navmesh *mesh, const skt_jobs *jobs);

#endif
