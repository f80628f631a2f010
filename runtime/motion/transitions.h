// The table of modes, and taking a body from one to the next.
#ifndef SKT_MOTION_TRANSITIONS_H
#define SKT_MOTION_TRANSITIONS_H

#include "motion/mode.h"

const skt_mode_ops *skt_ops_of(const skt_mover *self);

// Does nothing for SKT_STAY.
void skt_change_mode(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                     const skt_mode_change *change);

// For a body that is grounded: the mode that its order or its footing now calls for.
skt_mode_change skt_leave_ground(skt_mover *self, const skt_actor *actor,
                                 const skt_environment *env);

#endif
