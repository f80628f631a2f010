// Moves a skeleton's body and segments along with its agent.
#ifndef SKT_ANIMATION_ANIMATE_SKELETON_H
#define SKT_ANIMATION_ANIMATE_SKELETON_H

#include "animation/skeleton.h"

// Has it start afresh, as after a teleport. `self` may be NULL.
void skt_forget_skeleton(skt_skeleton *self);

// Sets its parts, unless it is awake already and where the body is.
void skt_wake_skeleton(skt_skeleton *self, const skt_ground *ground, const skt_cue *cue);

// One step. A skeleton that is not awake only keeps its trail. With a `dt` of 0 it holds still.
void skt_animate_skeleton(skt_skeleton *self, const skt_ground *ground, const skt_cue *cue);

void skt_carry_skeleton(skt_skeleton *self, const skt_carriage *carriage, bool rides);

#endif
