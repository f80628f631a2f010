// When and where the feet of a part that is on a surface step.
#ifndef SKT_ANIMATION_STEPPING_H
#define SKT_ANIMATION_STEPPING_H

#include "animation/part.h"

// How many turns of its two groups of legs a part at a speed takes in a second.
float skt_stepping_rate(const skt_rig *rig, float speed);

// Puts every foot down at once.
void skt_plant_feet(skt_body_part *self, const skt_ground *ground, const skt_cue *cue);

// Its hips have moved, and its phase has. Gives whether all its feet are down, and are to stay so.
bool skt_step_feet(skt_body_part *self, const skt_ground *ground, const skt_cue *cue);

#endif
