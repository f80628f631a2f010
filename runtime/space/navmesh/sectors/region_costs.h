// The costs of crossing a region, between its gates, the ends of its links and any other place.
#ifndef SKT_SPACE_NAVMESH_SECTORS_REGION_COSTS_H
#define SKT_SPACE_NAVMESH_SECTORS_REGION_COSTS_H

#include "space/navmesh/mesh/region_flood.h"
#include "space/navmesh/sectors/sector.h"

// All of these are false when memory runs out.

// Fills in the tables of a sector's regions.
bool skt_price_regions(skt_sector *sector, const skt_navmesh *mesh, skt_region_flood *flood);

// Floods a block's region from a place, and fills in a row of costs to its exits.
bool skt_price_exits(const skt_sector *sector, const skt_block *block, const skt_navmesh *mesh,
                     skt_place from, skt_region_flood *flood, float *costs);

// Likewise, the cost from each of its entries to a place.
bool skt_price_entries(const skt_sector *sector, const skt_block *block, const skt_navmesh *mesh,
                       skt_place to, skt_region_flood *flood, float *costs);

#endif
