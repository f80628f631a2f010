#ifndef SKT_GEOMETRY_FLAT_FACES_H
#define SKT_GEOMETRY_FLAT_FACES_H

#include "geometry/flat/map.h"

// In metres. A block's faces lie within this of it, and depend on nothing farther but cells beside.
#define SKT_BLOCK_MARGIN (1.0 / 256)

// Makes some blocks' faces anew. If it fails, with SKT_NO_MEMORY or SKT_LIMIT, all stay as they
// were.
skt_status skt_remake_faces(skt_flat_map *map, skt_cell_range blocks);

#endif
