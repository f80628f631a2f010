// Grows what bars a body by its box, and meets the result with lines.
#ifndef SKT_SPACE_PLATFORMS_HULLS_H
#define SKT_SPACE_PLATFORMS_HULLS_H

#include "space/platforms/graph.h"

// Fills in a band's hulls, which start as none. False when memory runs out.
bool skt_find_hulls(const skt_platforms *platforms, int32_t index, skt_band *band);

static inline bool skt_is_slanted(const skt_hull *hull) {
    return hull->normal.y > 0;
}

// As a body finds it that is so much shorter.
static inline skt_hull skt_hull_raised(skt_hull hull, double rise) {
    hull.bounds.min.y += rise;
    hull.low += rise * hull.normal.y;
    return hull;
}

// Where a line goes into a hull and out again, as shares of the line, and the side that it enters
// by.
typedef struct skt_hull_crossing {
    double enters, leaves;
    skt_vec2 normal;
} skt_hull_crossing;

// Whether the endless line through two points gets more than `depth` inside.
bool skt_cross_hull(const skt_hull *hull, skt_vec2 from, skt_vec2 to, double depth,
                    skt_hull_crossing *crossing);

#endif
