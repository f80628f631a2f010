// Short walks, found without looking beyond their own length.
#ifndef SKT_NAV_LINKS_STROLL_H
#define SKT_NAV_LINKS_STROLL_H

#include "nav/mesh/mesh.h"

// The length from above of a walk between two places, or INFINITY if none within `budget` is found.
// Crouching and costly floor count for more than their length.
float skt_stroll(const skt_navmesh *mesh, skt_place from, skt_place to, float budget);

#endif
