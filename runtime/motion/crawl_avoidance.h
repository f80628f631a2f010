// Keeps clinging bodies apart. They are spheres, and step aside within the surface that they hold.
#ifndef SKT_MOTION_CRAWL_AVOIDANCE_H
#define SKT_MOTION_CRAWL_AVOIDANCE_H

#include "motion/crowd.h"

// The mover's drive, bent round the others. Ends its order if they have taken its goal.
vec3s skt_avoid_while_clinging(skt_mover *self, const skt_actor *actor, const skt_crowd *crowd);

// `made` is the velocity that its centre has had in this step.
void skt_note_crawl_hold_ups(skt_mover *self, const skt_crowd *crowd, vec3s made);

#endif
