// Sectors know a link by a key, which outlasts the arrays that hold it.
#ifndef SKT_SPACE_NAVMESH_SECTORS_LINK_KEYS_H
#define SKT_SPACE_NAVMESH_SECTORS_LINK_KEYS_H

#include "space/navmesh/mesh/mesh.h"

// Leaps of one kind that join the same regions at about the same place share a key, and the first
// stands for them all. A link by hand has its own.
uint64_t skt_link_key(const skt_navmesh *mesh, const skt_link *link, bool by_hand);

// The first link from a polygon that has a key, or NULL.
const skt_link *skt_link_with_key(const skt_navmesh *mesh, skt_poly_id from, uint64_t key);

#endif
