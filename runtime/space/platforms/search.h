// A* over spans. Each is come into by one point, the best that has been found.
#ifndef SKT_SPACE_PLATFORMS_SEARCH_H
#define SKT_SPACE_PLATFORMS_SEARCH_H

#include "base/heap.h"
#include "space/exposure.h"
#include "space/platforms/graph.h"

typedef struct skt_span_visit {
    float cost;
    vec2s entry;
    skt_span_id parent;
    uint16_t way_in; // the parent's link, or one of its ends; see search.c
    bool is_closed;
    float estimate;
    uint32_t search; // the latest to have reached it
} skt_span_visit;

// Scratch memory, which starts as zeros.
typedef struct skt_span_search {
    uint32_t number, work;
    skt_span_visit *visits;
    skt_heap open;
    skt_span_id *reached; // in the order that they were closed, or from the goal back
    skt_place *corners;
    skt_leg *legs;
    uint32_t reached_count, corner_count;
    uint32_t visit_capacity, reached_capacity, corner_capacity, leg_capacity;
} skt_span_search;

typedef struct skt_span_trip {
    skt_place from, to; // with no span to go to, all is searched that lies within `range` of `from`
    float range;
    float costs[4];         // by kind of span; INFINITY for a kind that it only ever leaves
    float launch_reach;     // how far overhead it may launch itself
    skt_exposure *exposure; // may be NULL
} skt_span_trip;

void skt_span_search_free(skt_span_search *search);

// SKT_UNREACHABLE leaves in `reached` all that it could get to.
skt_status skt_search_spans(skt_span_search *search, const skt_platforms *platforms,
                            const skt_span_trip *trip);

// The last search's way to a place on a span that it has reached. Corners are anchors. False when
// memory runs out.
bool skt_trace_spans(skt_span_search *search, const skt_platforms *platforms, skt_place end,
                     skt_route *route);

// How a body goes along a span.
skt_leg skt_leg_on(const skt_span *span);

#endif
