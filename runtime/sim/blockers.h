// What routes go round besides the mesh. It all follows from the world, so none of it is saved.
#ifndef SKT_SIM_BLOCKERS_H
#define SKT_SIM_BLOCKERS_H

#include "sim/world.h"

// Lists the fixed agents and the uncarved obstacles in the world's searches. False if memory runs
// out.
bool skt_gather_blockers(skt_world *world);

// Changes whenever one of them does; 0 if there are none.
uint32_t skt_blockers_digest(const skt_blockers *blockers);

#endif
