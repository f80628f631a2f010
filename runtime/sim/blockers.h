// What routes go round besides the mesh. It all follows from the world, so none of it is saved.
#ifndef SKT_SIM_BLOCKERS_H
#define SKT_SIM_BLOCKERS_H

#include "skitter/world.h"
#include "space/navmesh/bypass.h"

// Saves looking through every agent for the few that are fixed.
typedef struct skt_fixed_agents {
    skt_entity *ids; // in order; some may since have gone, or got another driver
    uint32_t count, capacity;
    bool is_complete; // to be cleared when an agent becomes fixed
} skt_fixed_agents;

// Lists the fixed agents and the uncarved obstacles in the world's searches. False if memory runs
// out.
bool skt_gather_blockers(skt_world *world);

// Changes whenever one of them does; 0 if there are none.
uint32_t skt_blockers_digest(const skt_blockers *blockers);

#endif
