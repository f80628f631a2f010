// The outline that a BVH's triangles leave where a plane cuts them, as a 2D level shows it.
#ifndef SKT_GEOMETRY_SECTION_H
#define SKT_GEOMETRY_SECTION_H

#include "geometry/bvh.h"

// As skt_bvh_closest, within the plane through `point` that is square to an axis, from 0 to 2.
bool skt_closest_in_section(const skt_bvh *bvh, vec3s point, int axis, float reach,
                            skt_layers layers, skt_bvh_hit *contact);

#endif
