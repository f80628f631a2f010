// Whether two convex shapes keep a distance apart, by the method of Gilbert, Johnson and Keerthi.
#ifndef SKT_SPACE_NAVMESH_LINKS_HULL_H
#define SKT_SPACE_NAVMESH_LINKS_HULL_H

#include "base/vector.h"

// The convex hull of some points, drawn out upwards and widened by a level disc.
typedef struct skt_hull {
    const vec3s *points;
    uint32_t count;
    float height, width;
} skt_hull;

// True only when a gap of `margin` has been proved.
bool skt_hulls_apart(skt_hull a, skt_hull b, float margin);

#endif
