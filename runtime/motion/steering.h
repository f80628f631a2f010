// Brings a body's own velocity towards the one that it wants, as fast as it can speed up and turn;
// and how fast it may come up to a stop, a corner, or a goal from which it is to go on.
#ifndef SKT_MOTION_STEERING_H
#define SKT_MOTION_STEERING_H

#include "motion/mover.h"

// In radians, for one step.
float skt_most_turn(const skt_mover *self);

// How fast a push dies away, in m/s^2.
#define SKT_FRICTION 10.0F

// Lets what is left of pushes die away for one step.
void skt_fade_knock(skt_mover *self);

// Adds a push to those, or to another velocity, within a limit that keeps all later sums finite.
static inline vec3s skt_add_push(vec3s velocity, vec3s push) {
    const float fastest = 1e4F; // m/s
    return skt_limit_length(glms_vec3_add(velocity, push), fastest);
}

// The drive for this step.
vec3s skt_steer(const skt_mover *self, const skt_actor *actor, vec3s wanted);

// Braking is planned with less than the whole acceleration, leaving some to steer with.
#define SKT_BRAKING_SHARE 0.8F

// The fastest speed from which the body can slow to `final` within `distance`.
static inline float skt_speed_to_slow_from(const skt_body *body, float distance, float final) {
    return sqrtf(final * final + 2 * SKT_BRAKING_SHARE * body->acceleration * distance);
}

// At a corner between two unit directions.
float skt_speed_at_corner(const skt_body *body, vec3s in, vec3s out);

// Tells the order under way which points the mover will be sent to after it.
void skt_plan_onward(skt_mover *self, const vec3s *points, uint32_t count);

// The speed at which it may pass its goal, having come by a unit direction. 0 if it is to stop.
float skt_speed_at_goal(const skt_mover *self, vec3s in);

#endif
