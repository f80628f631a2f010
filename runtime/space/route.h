// Places and routes, as every space gives them. They are local to a chunk.
#ifndef SKT_SPACE_ROUTE_H
#define SKT_SPACE_ROUTE_H

#include "base/vector.h"

// A tile and a polygon's index within it. Unlike a dtPolyRef it is the same in every run.
typedef uint32_t skt_poly_id;
#define SKT_NO_POLY UINT32_MAX
#define SKT_UNLOCATED (UINT32_MAX - 1) // in a route query: a bare point, for the space to locate

// Crouching goes at this share of a body's speed.
#define SKT_CROUCH_PACE 0.5F

typedef struct skt_place {
    vec3s position;
    skt_poly_id poly;
} skt_place;

// Where a sphere touches the level.
typedef struct skt_surface_contact {
    vec3s centre;
    vec3s normal; // unit, from the closest point to the centre
} skt_surface_contact;

// How a route's corner is reached from the one before.
typedef struct skt_leg {
    uint8_t move; // skt_move
    bool linked;  // by a link, off the mesh: through the air, or straight if `lift` is 0
    bool pinned; // the corner is a take-off or the start of a run-up, and may not be cut; in a side
                 // view, the flight is tight
    bool reversed; // the link is by hand, and is taken from its far end
    float lift;    // see curve/arc.h
    uint32_t link; // the skt_fixture of a link by hand, or 0

    // For crawling bodies; see space/surface/crawl.h. All zero on a plain floor route.
    bool clings;     // followed by clinging to whatever is nearest, and not on the mesh
    uint8_t surface; // the skt_surface at the corner; SKT_SURFACE_AIR stands for the mesh's floor
    vec3s normal;    // there, if `surface` is set: the body's centre is a radius along it
} skt_leg;

typedef struct skt_route {
    const skt_leg *legs;      // one for each corner; NULL when all are plain walks
    const skt_place *corners; // grounded; the start first and the goal last; until the next search
    uint32_t count;           // at least 2
    float length;
    uint32_t work;  // the cost of finding it, in units of about one polygon visited
    bool is_bypass; // see space/navmesh/bypass.h
} skt_route;

static inline skt_leg skt_leg_to(const skt_route *route, uint32_t corner) {
    return route->legs ? route->legs[corner] : (skt_leg){0};
}

#endif
