// Aims a SKT_ORDER_LAUNCH, in any kind of level. The ballistic and jump modes fly it.
#ifndef SKT_MOTION_LAUNCH_H
#define SKT_MOTION_LAUNCH_H

#include "motion/mover.h"

// In radii: how far the centre of a flying body is from its feet, and the size of the ball that is
// swept. The ball is the smaller, so that it starts clear of what it leaves.
#define SKT_CENTRE_HEIGHT 0.7F
#define SKT_BALL 0.65F

#define SKT_LONGEST_FLIGHT_SECONDS 15.0F

static inline bool skt_is_shaped(skt_launch_shape shape) {
    return shape.speed > 0 || shape.height > 0;
}

// Where that ball starts, outside a side view.
vec3s skt_flight_centre(const skt_mover *self, const skt_actor *actor);

// The arc is the ball's, or in a side view the anchor's. It has no lift if none has that shape.
skt_flight skt_aim_launch(const skt_mover *self, const skt_actor *actor, const skt_environment *env,
                          vec3s point, skt_launch_shape shape);

// For a body on a surface, once a step: whether it is to take off now. It may first have to wind
// up, and its order ends if it has been moved to where no arc of that shape will do.
bool skt_prepare_launch(skt_mover *self, const skt_actor *actor, const skt_environment *env);

// A copy to fly ahead with, as skitter would fly it. It shares the path, which it must not write.
skt_mover skt_rehearsal_of(const skt_mover *self);

#endif
