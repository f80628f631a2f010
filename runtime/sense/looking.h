// One agent's look at those around it, by which it becomes aware of them.
#ifndef SKT_SENSE_LOOKING_H
#define SKT_SENSE_LOOKING_H

#include "entity/grid.h"
#include "sense/perception.h"

typedef struct skt_surroundings {
    const skt_registry *registry;
    const skt_grid *grid;
    const skt_bvh *bvh;
    const skt_sight_areas *areas;
    const skt_attitudes *attitudes;
    uint32_t look_interval; // in world steps
} skt_surroundings;

// A few agents look on every step; a crowd takes turns, ten times a second at the least.
uint32_t skt_look_interval(const skt_clock *clock, uint32_t agent_count);

// Writes only to `self`. By a stopped clock it notices nothing, and forgets nothing.
void skt_perceive(skt_perception *self, const skt_actor *actor, const skt_surroundings *around,
                  const skt_clock *clock);

#endif
