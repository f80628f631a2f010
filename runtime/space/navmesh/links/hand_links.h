// Links that a designer has placed. They are trusted: only the body's abilities and areas limit
// them.
#ifndef SKT_SPACE_NAVMESH_LINKS_HAND_LINKS_H
#define SKT_SPACE_NAVMESH_LINKS_HAND_LINKS_H

#include "space/navmesh/mesh/mesh.h"

// Replaces the links that come of `mesh->edits`. When memory runs out it gives false, and leaves
// none.
bool skt_place_hand_links(skt_navmesh *mesh);

#endif
