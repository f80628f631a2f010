// How a knock takes a body that `falls` past the edge of its mesh, to a pit or a ledge. There it is
// a ball on the level's own ground.
#ifndef SKT_MOTION_PITS_H
#define SKT_MOTION_PITS_H

#include "motion/mover.h"

// Whether feet are over a pit of a 2D level, or below all of a 3D one.
bool skt_is_in_pit(const skt_environment *env, const skt_body *body, vec3s feet);

// Whether the body's knock is about to be stopped by the edge of the mesh, and would otherwise take
// its middle over a drop.
bool skt_is_knocked_over(const skt_mover *self, const skt_environment *env, vec3s feet);

typedef struct skt_skid {
    vec3s feet, knock;
    bool is_over_drop; // and once it is, it stays so
} skt_skid;

// Goes on for some time, sliding along walls. It stops at barred ground, and at a pit's far side.
void skt_advance_skid(skt_skid *skid, const skt_mover *self, const skt_environment *env,
                      float seconds);

#endif
