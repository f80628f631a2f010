// Asks the level's own triangles what stands ahead of a body, or under it. `bvh` may be NULL.
#ifndef SKT_MOTION_PROBES_H
#define SKT_MOTION_PROBES_H

#include "geometry/bvh.h"
#include "skitter/body.h"
#include "space/surface/contact.h"

// Tells a wall from a ledge, since the mesh ends alike at both: whether something that the body
// cannot walk over stands just ahead of it, along the level unit vector `way`. `body` is in metres.
bool skt_probe_wall(const skt_bvh *bvh, const skt_body *body, vec3s feet, vec3s way);

// How near a surface must be, in metres, unless the caller says otherwise.
#define SKT_GROUND_DISTANCE 0.3F

// Prefers the surface that lies against `wanted`, a unit normal. In the air, `normal` is `wanted`.
skt_surface skt_probe_ground(const skt_bvh *bvh, vec3s point, vec3s wanted, float distance,
                             vec3s *normal);

// Feet that are this far above a surface are still on it.
#define SKT_GROUND_SLACK 0.05F
#define SKT_DEEPEST_FALL 1e3F

// How far below a point the next surface is, or INFINITY.
float skt_depth_below(const skt_bvh *bvh, vec3s point, float reach);

#endif
