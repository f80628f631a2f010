// Quick facts about a mesh, for choosing one to draw and noticing when it has changed.
#ifndef SKT_SPACE_NAVMESH_SUMMARY_H
#define SKT_SPACE_NAVMESH_SUMMARY_H

#include "space/navmesh/navmesh.h"

// How many things a body can do beyond walking.
int skt_ability_count(skt_nav_size size);

// Changes when its polygons or links do. Unlike skt_navmesh_digest, it visits none of them.
uint64_t skt_navmesh_revision(const skt_navmesh *mesh);

#endif
