// How fast a body turns about its own up, whether skitter turns it or the game does.
#ifndef SKT_MOTION_TURN_RATE_H
#define SKT_MOTION_TURN_RATE_H

#include "motion/mover.h"

// To its right, in radians a second of the world's time.
float skt_turn_rate(const skt_mover *self, const skt_actor *actor);

// Before the actor takes a facing that the game has reported.
void skt_note_reported_facing(skt_mover *self, const skt_actor *actor, vec3s facing);

// Once a step, while the game turns the body.
void skt_measure_reported_turn(skt_mover *self);

#endif
