// Finds the route that a mover's order needs, in whichever space the order is for.
#ifndef SKT_MOTION_PLANNING_H
#define SKT_MOTION_PLANNING_H

#include "motion/mover.h"
#include "space/space.h"

// Whether a mover that wants a plan can take one now, and any route over the floor will do.
bool skt_needs_floor_route(const skt_mover *self);

// The blockers have changed: has a mover plan again if one is on its route, or one was.
void skt_review_route(skt_mover *self, const skt_space *space);

// Sets off on a route to `goal`, which is where the order's goal is or lately was.
void skt_take_route(skt_mover *self, const skt_actor *actor, const skt_route *route, vec3s goal);

// Gives a mover that needs a floor route something to walk meanwhile, if it can. Gives the work.
uint32_t skt_plan_partial_path(skt_mover *self, const skt_actor *actor, skt_search *search);

// Finds the route that a mover's order wants, and gives the work that it took.
uint32_t skt_plan_route(skt_mover *self, const skt_actor *actor, const skt_space *space,
                        skt_random *random);

#endif
