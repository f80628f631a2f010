#ifndef SKT_SPACE_PLATFORMS_NEIGHBOURS_H
#define SKT_SPACE_PLATFORMS_NEIGHBOURS_H

#include "space/platforms/graph.h"

// The span that a body goes on to from one end of another, round a corner or by a step; or
// SKT_NO_POLY. It depends on no span more than the body's `climb` away.
skt_span_id skt_find_neighbour(const skt_platforms *platforms, const skt_span *span, int end);

// Where a body comes on to a neighbour from the end of a span.
skt_vec2 skt_entry_from(const skt_span *neighbour, skt_vec2 end);

#endif
