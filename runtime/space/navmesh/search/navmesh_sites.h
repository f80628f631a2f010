#ifndef SKT_SPACE_NAVMESH_SEARCH_NAVMESH_SITES_H
#define SKT_SPACE_NAVMESH_SEARCH_NAVMESH_SITES_H

#include "space/space.h"

extern const skt_site_ops skt_navmesh_sites;

#endif
