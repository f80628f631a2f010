// Holding on to any surface, and crawling over it.
#ifndef SKT_MOTION_CLING_H
#define SKT_MOTION_CLING_H

#include "motion/mover.h"

// Takes hold or lets go as the order needs, and moves a body that clings. Gives false for one that
// is to walk this step.
bool skt_cling(skt_mover *self, skt_actor *actor, const skt_terrain *terrain,
               const skt_clock *clock);

void skt_take_hold(skt_mover *self, const skt_actor *actor, skt_surface_contact contact);

// Takes hold of a wall or ceiling that a body which crawls has been put on, and stands it there.
bool skt_hold_what_is_near(skt_mover *self, skt_actor *actor, const skt_bvh *bvh, float reach);

// Turns the body's up towards the normal that it wants, and carries its facing along.
void skt_right_itself(const skt_mover *self, skt_actor *actor, const skt_clock *clock);

// The normal of what the body stands on, or means to land on.
vec3s skt_wanted_normal(const skt_mover *self);

static inline skt_crawl_space skt_space_of(const skt_body *body, const skt_bvh *bvh) {
    return (skt_crawl_space){bvh, body->radius, body->crawl.avoid};
}

#endif
