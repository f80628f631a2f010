// Turns a body's up towards its surface, and its facing towards where it is going.
#ifndef SKT_MOTION_ORIENTATION_H
#define SKT_MOTION_ORIENTATION_H

#include "motion/mover.h"

// The normal of what the body stands on, or means to land on.
vec3s skt_wanted_normal(const skt_mover *self);

// Turns its up towards that by a share of what a step allows, and carries its facing along.
void skt_turn_upright(const skt_mover *self, skt_actor *actor, float share);

// Turns its facing by what is left of the step's turn, since its up was `up_before`. An agent at
// rest turns towards `watched`, unless that is NULL.
void skt_turn_facing(skt_mover *self, skt_actor *actor, vec3s up_before, const vec3s *watched);

#endif
