// Keeps agents apart, in three layers. Dodging bends an agent's heading round those that it would
// meet soon. Spacing keeps a cushion between bodies, which one that is held up may lean into to
// push others away. Under the cushion is a hard limit, so that the bodies themselves do not
// overlap.
#ifndef SKT_MOTION_AVOIDANCE_H
#define SKT_MOTION_AVOIDANCE_H

#include "motion/crowd.h"

// In metres. Less overlap than this is left alone, so that crowds come to rest.
#define SKT_OVERLAP_SLACK 0.01F

// Goals that are nearer to each other than this are one goal.
#define SKT_SAME_GOAL 0.3F

// Each of two agents may close less than half of the gap in a step.
static inline float skt_fastest_closing(float gap, const skt_clock *clock) {
    return glm_max(gap, 0) * clock->rate / 3;
}

vec3s skt_dodge(const skt_crowd *crowd, const skt_mover *self, const skt_actor *actor,
                vec3s preferred);

// `velocity`, less whatever would carry the agent into another.
vec3s skt_keep_spacing(const skt_crowd *crowd, const skt_mover *self, const skt_actor *actor,
                       vec3s velocity);

// The same for the bodies themselves, whoever leans. It may turn `velocity` aside.
vec3s skt_keep_apart(const skt_crowd *crowd, const skt_mover *self, const skt_actor *actor,
                     vec3s velocity);

// How much of `velocity`, from 0 to 1, keeps the bodies apart.
float skt_safe_share(const skt_crowd *crowd, const skt_mover *self, const skt_actor *actor,
                     vec3s velocity);

// The velocity that restores the cushion.
vec3s skt_shove(const skt_crowd *crowd, const skt_mover *self, const skt_actor *actor);

bool skt_touches_anyone(const skt_crowd *crowd);
bool skt_touches_a_fixed_agent(const skt_crowd *crowd);
bool skt_is_beside_a_fixed_agent(const skt_crowd *crowd);

// An agent that is not passing through: it stands, charges, or has all but arrived.
bool skt_touches_an_idle_agent(const skt_crowd *crowd);

// Whether it is behind others who are passing through, and not at the edge of a mob.
bool skt_is_in_a_queue(const skt_crowd *crowd, vec3s way);

// Whether anyone nearby is making headway.
bool skt_crowd_is_flowing(const skt_crowd *crowd);

// Whether others stand on the goal, and this is as near as it is polite to come.
bool skt_goal_is_taken(const skt_crowd *crowd, const skt_mover *self, const skt_actor *actor);

#endif
