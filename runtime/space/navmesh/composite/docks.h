// Where a composite's lifts meet its floors, and the links by which routes take them.
#ifndef SKT_SPACE_NAVMESH_COMPOSITE_DOCKS_H
#define SKT_SPACE_NAVMESH_COMPOSITE_DOCKS_H

#include "space/navmesh/composite/seams.h"

// Lists the docks, once the tiles are made. This and the next are false when memory runs out.
bool skt_find_docks(skt_mesh_parts *parts, const skt_seams *seams, const skt_part_def *defs);

// Adds their links to those by hand, for the lifts where they are now.
bool skt_link_docks(skt_navmesh *mesh);

#endif
