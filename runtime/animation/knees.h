// Two-bone inverse kinematics that keeps knees out of the level.
#ifndef SKT_ANIMATION_KNEES_H
#define SKT_ANIMATION_KNEES_H

#include "animation/part.h"

// Places each knee between its hip and its foot, in view of `core`.
void skt_bend_knees(skt_body_part *self, const skt_ground *ground, vec3s core);

#endif
