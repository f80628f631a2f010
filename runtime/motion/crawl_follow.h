// Turns a route's clinging legs into the velocity that the body's centre would take if it were
// alone.
#ifndef SKT_MOTION_CRAWL_FOLLOW_H
#define SKT_MOTION_CRAWL_FOLLOW_H

#include "motion/mover.h"

// Also moves on through the waypoints, and ends the order on arrival.
vec3s skt_follow_legs(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh);

// The facing with which a clinging body goes along a way, however far it has turned to its surface.
// It is as long as the way's part along the surface.
vec3s skt_crawl_heading(const skt_mover *self, const skt_actor *actor, vec3s way);

// The share of its speed at which a body goes while it has yet to turn to its surface.
float skt_pace_for_lean(const skt_mover *self, const skt_actor *actor);

#endif
