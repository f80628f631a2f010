// What the public calls ask of a side view alone.
#ifndef SKT_API_SIDE_PATHS_H
#define SKT_API_SIDE_PATHS_H

#include "motion/orders.h"
#include "space/space.h"

// Refuses a goal that an agent on the ground cannot get to, as its route is planned only later.
skt_status skt_check_side_goal(const skt_space *space, const skt_mover *mover,
                               const skt_actor *actor, const skt_goal *goal);

#endif
