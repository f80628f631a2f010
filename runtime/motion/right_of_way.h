// Who goes first when two meet where there is no room to pass.
//
// The one that lacks the right of way retreats before the other. While it does, it shows its
// retreat as its way, so that those behind it retreat too, and a whole file backs out of a passage.
//
// Between walkers the right of way goes by direction. Crawlers come at a gap from all sides, so
// with them it goes by rank: the lowest, which is the one nearest to its goal, goes first. A body
// that retreats takes on the rank of the one that it makes way for.
#ifndef SKT_MOTION_RIGHT_OF_WAY_H
#define SKT_MOTION_RIGHT_OF_WAY_H

#include "motion/crowd.h"

// The direction that a moving agent would take if it were alone.
vec3s skt_way_of(const skt_mover *self, const skt_actor *actor);

// Whether it is on its way to somewhere else.
bool skt_is_passing(const skt_mover *self);

// Fills in how a moving agent's claim shows in the grid.
void skt_describe_way(const skt_mover *self, const skt_actor *actor, skt_neighbour *item);

// Begins, carries on or ends a retreat. Gives the direction in which to back away, or zero.
vec3s skt_make_way(const skt_crowd *crowd, skt_mover *self, const skt_actor *actor);

static inline bool skt_is_retreating(const skt_mover *self) {
    return !glms_vec3_eq(self->retreat.way, 0);
}

#endif
