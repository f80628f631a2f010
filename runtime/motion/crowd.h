// The few neighbours that an agent takes notice of in a step.
#ifndef SKT_MOTION_CROWD_H
#define SKT_MOTION_CROWD_H

#include "motion/mover.h"

enum {
    SKT_MAX_NEIGHBOURS = 8
};

// An agent has been held up once its frustration is above this.
#define SKT_PATIENCE_SECONDS 0.05F

// In metres. A retreat goes on until the other is this far off.
#define SKT_RETREAT_GAP 0.5F

typedef struct skt_bystander {
    const skt_neighbour *item;
    vec3s offset;  // to it: flat, or for a body that clings, between the centres
    float gap;     // between the bodies, less the cushion
    float cushion; // 0 unless one of the two wants room
} skt_bystander;

// The nearest neighbours, nearest first.
typedef struct skt_crowd {
    uint32_t count;
    skt_bystander members[SKT_MAX_NEIGHBOURS];
    const skt_clock *clock; // the agent's, by which it judges their speeds
    vec3s right_of_way;     // set only for an agent that is held up
} skt_crowd;

// Of two walkers who meet, the one heading more along this direction goes first. Unlike an order of
// ids, that favours a whole crowd at once. It swings slowly round, so that each side gets its turn.
vec3s skt_right_of_way(const skt_clock *clock);

bool skt_wants_room(const skt_mover *self, const skt_actor *actor);

// An agent that is inside many others, as on a spawn point, lists none and starts to scatter. That
// keeps the cost of a pile in proportion to its size.
void skt_gather_crowd(skt_crowd *crowd, skt_mover *self, const skt_actor *actor,
                      const skt_grid *grid);

// The velocity with which an agent leaves a pile, along its surface.
vec3s skt_scatter(const skt_mover *self, const skt_actor *actor);

#endif
