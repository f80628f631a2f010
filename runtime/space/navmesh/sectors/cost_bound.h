// How cheap a long way can be. A patch of cheap floor lowers the price of a metre at worst, but not
// that of a way across a sector; a search that went by the first would spread over the whole mesh.
#ifndef SKT_SPACE_NAVMESH_SECTORS_COST_BOUND_H
#define SKT_SPACE_NAVMESH_SECTORS_COST_BOUND_H

#include "space/navmesh/sectors/sector.h"

static inline skt_cost_bound skt_weaker_bound(skt_cost_bound a, skt_cost_bound b) {
    return (skt_cost_bound){glm_min(a.price, b.price), glm_max(a.saving, b.saving)};
}

// The price comes from the cheapest long shortcut, and is at most 1. The saving is the most that
// any one region, link or shortcut gives on that. A route that strings many short savings together
// can beat the bound, and may then be missed for one that costs a little more.
skt_cost_bound skt_cost_bound_of(const skt_sector *sector, const skt_navmesh *mesh);

// How much dearer than a straight line the most direct long shortcut from a port is, on average.
// It is 1 on open floor, and where there are no long shortcuts.
float skt_detour_of(const skt_sector *sector, const skt_navmesh *mesh);

#endif
