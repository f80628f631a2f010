// Debug drawing: chooses which bakes to show, and calls each overlay.
#ifndef SKT_DEBUG_DRAW_H
#define SKT_DEBUG_DRAW_H

#include "debug/pen.h"
#include "sim/world.h"

// The scene's BVH must be current.
void skt_draw_world(const skt_pen *pen, skt_world *world);

// Changes when the bakes that would be shown do.
uint64_t skt_drawn_revision(const skt_world *world, skt_entity body_of);

#endif
