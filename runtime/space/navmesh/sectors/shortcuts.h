// Finds the cheapest way through a sector from each of its ports to every other.
#ifndef SKT_SPACE_NAVMESH_SECTORS_SHORTCUTS_H
#define SKT_SPACE_NAVMESH_SECTORS_SHORTCUTS_H

#include "space/navmesh/sectors/block_search.h"

// The sector's regions have their costs. It is left without shortcuts if they would take long to
// find. They are copied from `old`, which may be NULL, if that is the same inside. False when
// memory runs out.
bool skt_find_shortcuts(skt_sector *sector, const skt_sector *old, const skt_navmesh *mesh,
                        skt_block_search *search);

#endif
