// The octagon round a blocker, seen from above, that the middle of a body must keep out of.
#ifndef SKT_SPACE_NAVMESH_SEARCH_OCTAGON_H
#define SKT_SPACE_NAVMESH_SEARCH_OCTAGON_H

#include "space/navmesh/bypass.h"

enum {
    SKT_OCTAGON_SIDES = 8
};

typedef struct skt_octagon {
    vec3s centre;
    float sides[SKT_OCTAGON_SIDES]; // how far each is from the centre
    float lowest, highest;          // it stops a body whose feet are between these heights
    float slack;                    // for rounding: a line may cut this far into it
} skt_octagon;

// The octagon of a query's blocker. False if that is clear of `area` from above, or does not count.
bool skt_octagon_near(const skt_bypass_query *query, uint32_t blocker, skt_box area,
                      skt_octagon *octagon);

// Its height is the centre's.
vec3s skt_octagon_corner(const skt_octagon *octagon, uint32_t corner);

// The shares of the way from `a` to `b` between which it is inside; false if it never is.
bool skt_octagon_clip(const skt_octagon *octagon, vec3s a, vec3s b, float shares[2]);

// Whether it stops a straight walk over the mesh, which may be of no length.
bool skt_octagon_blocks(const skt_octagon *octagon, const skt_navmesh *mesh, skt_place from,
                        vec3s to);

#endif
