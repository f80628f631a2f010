// How a part leans and bobs on its feet.
#ifndef SKT_ANIMATION_POSTURE_H
#define SKT_ANIMATION_POSTURE_H

#include "animation/part.h"

// Eases its rise and tilt by `share` towards those that its feet give it.
void skt_lean_on_feet(skt_body_part *self, const skt_cue *cue, float share);

// Sets its pose and its hips from those, and from its lag.
void skt_pose_part(skt_body_part *self, bool is_planar);

// Draws it back towards planted feet that it would otherwise tear loose.
void skt_hold_back(skt_body_part *self, bool is_planar);

#endif
