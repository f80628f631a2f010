#ifndef SKT_DEBUG_DRAW_LEGS_H
#define SKT_DEBUG_DRAW_LEGS_H

#include "debug/pen.h"
#include "sim/world.h"

// An agent's legs and segments, if it has any. They are read, and so kept moving, while in view.
void skt_draw_legs(const skt_pen *pen, skt_world *world, uint32_t slot);

#endif
