// Has the agents that a commit touches find their places again, and plan again.
#ifndef SKT_SIM_REPLAN_H
#define SKT_SIM_REPLAN_H

#include "sim/world.h"

// The scene's listener; `user` is the world.
void skt_replan_after_commit(const skt_scene_change *what, void *user);
bool skt_has_leapers_in_crowd(void *user);

// After a change of the scene, what a branch failed at may have become possible.
void skt_end_all_back_offs(skt_population *entities);

#endif
