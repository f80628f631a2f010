// Short walks, found without looking beyond their own length.
#ifndef SKT_SPACE_NAVMESH_LINKS_SHORT_WALK_H
#define SKT_SPACE_NAVMESH_LINKS_SHORT_WALK_H

#include "space/navmesh/mesh/mesh.h"

// The length from above of a walk between two places, or INFINITY if none within `budget` is found.
// Crouching and costly floor count for more than their length.
float skt_short_walk(const skt_navmesh *mesh, skt_place from, skt_place to, float budget);

#endif
