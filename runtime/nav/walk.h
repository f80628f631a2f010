#ifndef SKT_NAV_WALK_H
#define SKT_NAV_WALK_H

#include "nav/mesh.h"

// More polygons than ever meet at one vertex.
enum {
    SKT_MOST_AROUND_VERTEX = 64
};

// As skt_nav_straight, and adds the number of polygons crossed to `work`.
bool skt_walks_straight(const skt_navmesh *mesh, skt_place from, skt_place to, uint32_t *work);

#endif
