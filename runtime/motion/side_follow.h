// Follows a route through a side view, from corner to corner.
#ifndef SKT_MOTION_SIDE_FOLLOW_H
#define SKT_MOTION_SIDE_FOLLOW_H

#include "motion/mode.h"

// For one step, at a share of its speed. The change that it gives is a take-off.
skt_mode_change skt_follow_side_route(skt_mover *self, const skt_actor *actor, float pace);

// Plans again, or after too many of these gives up.
void skt_note_setback(skt_mover *self);

#endif
