// Crouches a body on low floor, and stands it up anywhere else.
#ifndef SKT_MOTION_POSTURE_H
#define SKT_MOTION_POSTURE_H

#include "motion/mover.h"

void skt_keep_posture(skt_mover *self, skt_actor *actor);

#endif
