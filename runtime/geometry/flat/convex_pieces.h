#ifndef SKT_GEOMETRY_FLAT_CONVEX_PIECES_H
#define SKT_GEOMETRY_FLAT_CONVEX_PIECES_H

#include "geometry/flat/paths.h"

// In the game's units: lengths and areas up to this are nothing.
#define SKT_HAIR 1e-6

// Adds convex polygons of positive area that cover an outline, even one that crosses itself.
void skt_add_convex_pieces(skt_paths *pieces, const skt_vec2 *corners, uint32_t count);

#endif
