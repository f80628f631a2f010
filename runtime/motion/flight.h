// Time off the mesh: leaping along a link, walking across one, and falling.
#ifndef SKT_MOTION_FLIGHT_H
#define SKT_MOTION_FLIGHT_H

#include "motion/mover.h"

// Takes off if it is time to, and carries on any flight. Gives false for an agent that is on foot
// for the whole of this step.
bool skt_fly(skt_mover *self, skt_actor *actor, const skt_terrain *terrain, const skt_clock *clock);

// There must be a link ahead.
skt_arc skt_arc_ahead(const skt_mover *self);
bool skt_is_at_take_off(const skt_mover *self, const skt_actor *actor, const skt_clock *clock);

// Whether it is on the last stretch before a sprint-jump.
bool skt_is_running_up(const skt_mover *self);

// Whether its next link is a launch that it may not make yet.
bool skt_awaits_launch(const skt_mover *self, const skt_clock *clock);

// Throws an agent upwards, unless it is on a link.
void skt_toss(skt_mover *self, float speed);

// For an agent that is about to be put somewhere else.
void skt_abandon_flight(skt_mover *self);

// A leap follows an arc that was clear. If an obstacle has come into it, the body flies on freely,
// and so meets the obstacle.
void skt_mind_the_arc(skt_mover *self, const skt_actor *actor, const skt_terrain *terrain,
                      const skt_clock *clock);

#endif
