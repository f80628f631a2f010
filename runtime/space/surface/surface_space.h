// The surface graph as a space. Its bake is a skt_surfaces.
#ifndef SKT_SPACE_SURFACE_SURFACE_SPACE_H
#define SKT_SPACE_SURFACE_SURFACE_SPACE_H

#include "space/space.h"

extern const skt_space_ops skt_surface_space;

// A surface route takes no links, and no bridges made of obstacles. This tells whether the goal is
// on a floor that no surface joins to the start, where one of those might.
bool skt_needs_navmesh_route(const skt_space *space, const skt_route_query *query, bool leaps);

#endif
