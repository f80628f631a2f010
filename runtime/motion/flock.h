// How fliers keep clear of others, and keep up with them, in three dimensions.
#ifndef SKT_MOTION_FLOCK_H
#define SKT_MOTION_FLOCK_H

#include "motion/mover.h"

typedef struct skt_flock_steering {
    vec3s velocity;     // the wanted one, with the others taken into account
    bool is_goal_taken; // it touches one who has come to rest at the same goal
} skt_flock_steering;

skt_flock_steering skt_steer_in_flock(const skt_mover *self, const skt_actor *actor,
                                      const skt_grid *grid, vec3s wanted);

#endif
