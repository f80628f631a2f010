// Whether a launch would get to its point, or meet the level first.
#ifndef SKT_MOTION_LAUNCH_CLEARANCE_H
#define SKT_MOTION_LAUNCH_CLEARANCE_H

#include "motion/mover.h"

// For a body on a surface, and a shape for which skt_aim_launch has an arc.
bool skt_is_launch_clear(const skt_mover *self, const skt_actor *actor, const skt_environment *env,
                         vec3s point, skt_launch_shape shape);

#endif
