// Reads a map's ladders and one-way platforms. Rectangles and results are in core space.
#ifndef SKT_SPACE_PLATFORMS_LADDERS_H
#define SKT_SPACE_PLATFORMS_LADDERS_H

#include "space/platforms/graph.h"

typedef void skt_line_visitor(skt_vec2 from, skt_vec2 to, void *user);

// The tops, from left to right, that lie in a strip, and perhaps more. A ladder's top is one.
void skt_each_one_way(const skt_flat_map *map, skt_rect strip, skt_line_visitor *visit, void *user);

// The middles of the pieces of ladder there, upwards.
void skt_each_ladder(const skt_flat_map *map, skt_rect strip, skt_line_visitor *visit, void *user);

#endif
