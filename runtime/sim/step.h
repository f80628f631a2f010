// One step: rebuild, sense, think, plan, move.
#ifndef SKT_SIM_STEP_H
#define SKT_SIM_STEP_H

#include "sim/world.h"

void skt_step_world(skt_world *world);

#endif
