#ifndef SKT_SPACE_PLATFORMS_SPANS_H
#define SKT_SPACE_PLATFORMS_SPANS_H

#include "space/platforms/graph.h"

// Fills in the spans of a band that has its hulls, with no neighbours or links. Fails with
// SKT_NO_MEMORY or SKT_LIMIT.
skt_status skt_find_spans(const skt_platforms *platforms, int32_t index, skt_band *band);

// The order of a band's spans; 0 only if they are alike in all but their neighbours and links.
int skt_compare_spans(const void *first, const void *second);

// Of a metre, for a body whose anchor is at a point; 0 inside a wall, a pit or barred terrain, and
// outside the map.
float skt_cost_at(const skt_platforms *platforms, skt_vec2 anchor);

#endif
