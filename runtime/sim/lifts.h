// A route takes a lift by two links that nobody crosses: one from a landing to the lift's middle,
// and one from there to another landing. An agent waits at the start of each. When the lift comes,
// its floor is joined to the landing's, and the route is planned again.
#ifndef SKT_SIM_LIFTS_H
#define SKT_SIM_LIFTS_H

#include "sim/world.h"

// Before anyone moves, on one thread: says how each is to wait, and posts "waiting".
void skt_wait_for_lifts(skt_world *world);

#endif
