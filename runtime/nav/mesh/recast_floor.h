// Fits a tile's voxel floor to a body. For the Recast shim alone.
#ifndef SKT_NAV_MESH_RECAST_FLOOR_H
#define SKT_NAV_MESH_RECAST_FLOOR_H

#include <Recast.h>

#include "nav/mesh/recast_shim.h"

namespace skt {

// What Recast's area numbers stand for in one tile. They count from 1.
struct Kinds {
    skt_floor_kind of_area[SKT_MOST_KINDS + 1];
    int count;
};

// Trims the floor to where the body fits, and gives each kind of floor an area number.
// SKT_BAD_DATA when there are too many kinds.
skt_status fit_floor(rcContext &log, const skt_tile_input &input, rcCompactHeightfield &floor,
                     Kinds &kinds);

} // namespace skt

#endif
