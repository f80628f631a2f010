// What kind of surface a point stands on.
#ifndef SKT_MOTION_GROUND_PROBE_H
#define SKT_MOTION_GROUND_PROBE_H

#include "space/surface/contact.h"

// How near a surface must be, in metres, unless the caller says otherwise.
#define SKT_GROUND_DISTANCE 0.3F

// Prefers the surface that lies against `wanted`, a unit normal. In the air, `normal` is `wanted`.
// `bvh` may be NULL.
skt_surface skt_probe_ground(const skt_bvh *bvh, vec3s point, vec3s wanted, float distance,
                             vec3s *normal);

// Feet that are this far above a surface are still on it.
#define SKT_GROUND_SLACK 0.05F
#define SKT_DEEPEST_FALL 1e3F

// How far below a point the next surface is, or INFINITY. `bvh` may be NULL.
float skt_depth_below(const skt_bvh *bvh, vec3s point, float reach);

#endif
