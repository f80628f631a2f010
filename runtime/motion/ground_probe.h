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

#endif
