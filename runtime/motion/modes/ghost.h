// Follows a ghost by time, off the mesh and without gravity.
//
// The body is always at the ghost's position, plus an offset that it steers and an error that
// knocks give it. Both die away by themselves, so neither costs it any time.
#ifndef SKT_MOTION_MODES_GHOST_H
#define SKT_MOTION_MODES_GHOST_H

#include "motion/mover.h"

// Gives the order, and enters the mode from walking or from another race. It takes a reference to
// the ghost, so it is not for a worker thread. The options are in metres.
void skt_start_race(skt_mover *self, skt_actor *actor, skt_ghost *ghost, const skt_race *options,
                    const skt_frame *frame);

#endif
