// Moves one part of a skeleton on by a step.
#ifndef SKT_ANIMATION_ANIMATE_PART_H
#define SKT_ANIMATION_ANIMATE_PART_H

#include "animation/part.h"
#include "motion/carrying.h"

// Puts it at its cue, at rest, as if it had always been there.
void skt_reset_part(skt_body_part *self, const skt_ground *ground, const skt_cue *cue);

// It is drawn as it now is until it next moves.
void skt_hold_part(skt_body_part *self);

// With `phase` its legs keep that time; below 0, their own.
void skt_animate_part(skt_body_part *self, const skt_ground *ground, const skt_cue *cue, float phase);

// A piece has moved. The whole part goes with it if it `rides`, and otherwise the feet that are on it.
void skt_carry_part(skt_body_part *self, const skt_carriage *carriage, bool rides);

#endif
