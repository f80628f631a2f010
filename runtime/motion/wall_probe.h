// Tells a wall from a ledge, since the mesh ends alike at both.
#ifndef SKT_MOTION_WALL_PROBE_H
#define SKT_MOTION_WALL_PROBE_H

#include "geometry/bvh.h"
#include "skitter/body.h"

// Whether something that the body cannot walk over stands just ahead of it, along the level unit
// vector `way`. `body` is in metres, and `bvh` may be NULL.
bool skt_probe_wall(const skt_bvh *bvh, const skt_body *body, vec3s feet, vec3s way);

#endif
