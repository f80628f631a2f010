// Flies a body along the arc of a link, or watches the game fly it. For the link mode.
#ifndef SKT_MOTION_LEAP_H
#define SKT_MOTION_LEAP_H

#include "motion/mode.h"

// A body that the game moves is given up on when it is this many seconds late.
#define SKT_OVERDUE_SECONDS 3.0F

// Fills in the rest of a flight that has its arc. `seconds` is 0 for as long as gravity makes it.
void skt_begin_leap(skt_mover *self, const skt_leg *leg, float gravity, float seconds);

float skt_share_flown(const skt_mover *self);

// The arc was clear. If an obstacle has come into it, the body flies on freely, and so meets that.
skt_mode_change skt_check_leap(const skt_mover *self, const skt_actor *actor,
                               const skt_environment *env);

skt_mode_change skt_fly_leap(skt_mover *self, skt_actor *actor, const skt_environment *env);

#endif
