// Who may take off, and who must wait.
//
// A body in the air cannot stop, and one that has landed cannot back out. So it waits while its
// landing is jammed. It also keeps off a stopover, which is floor between two links that is too
// small to pass on, while anyone is coming the other way over that or those after it.
#ifndef SKT_MOTION_LINK_TRAFFIC_H
#define SKT_MOTION_LINK_TRAFFIC_H

#include "motion/mover.h"

bool skt_nears_take_off(const skt_mover *self, const skt_actor *actor);

// Whether it will soon take a link. It then makes way for those who have come off that.
bool skt_is_bound_for_link(const skt_mover *self);

// Sets this step's `link_turn` for each agent that the grid shows to near a take-off. It runs on
// one thread, while the registry is as the grid was built from.
void skt_direct_link_traffic(skt_mover *movers, const skt_registry *registry, const skt_grid *grid);

#endif
