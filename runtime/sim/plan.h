// The plan phase: agents take turns at the step's budget of searching.
#ifndef SKT_SIM_PLAN_H
#define SKT_SIM_PLAN_H

#include "sim/world.h"

void skt_plan_phase(skt_world *world);

#endif
