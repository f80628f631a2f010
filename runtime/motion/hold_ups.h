// Tells the stuck timer what has held a walker up in this step: a wall, a queue or a barrier.
#ifndef SKT_MOTION_HOLD_UPS_H
#define SKT_MOTION_HOLD_UPS_H

#include "motion/crowd.h"

void skt_note_hold_ups(skt_mover *self, vec3s preferred, bool hit_wall, const skt_crowd *crowd);

#endif
