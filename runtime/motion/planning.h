// Finds the route that a trip needs, for an agent or for the game.
#ifndef SKT_MOTION_PLANNING_H
#define SKT_MOTION_PLANNING_H

#include "motion/mover.h"
#include "space/navmesh/bypass.h"
#include "space/surface/crawl.h"

typedef struct skt_searches {
    skt_search *floor;
    skt_crawl_search *surfaces;
    skt_lifter *lifter;
    skt_bypass *bypass;
    skt_blockers blockers; // that floor routes go round
} skt_searches;

typedef struct skt_trip {
    const skt_body *body;
    const skt_navmesh *mesh;
    const skt_crawl *crawl;
    skt_crawl_view view; // unless the mode is SKT_CRAWL_OFF
    skt_random *random;
    skt_place from, to; // need no polygons in SKT_CRAWL_SURFACE; nor does `from` with a contact
    const skt_surface_contact *contact; // where the body clings, or NULL
} skt_trip;

// How to make a trip. A surface route takes no links and no bridges of obstacles, so one to a floor
// that no surface joins to its start becomes a floor route that is never lifted. It reads only the
// ends' positions.
skt_crawl skt_crawl_for(const skt_trip *trip);

// The whole route; or SKT_OFF_MESH, SKT_UNREACHABLE or SKT_NO_MEMORY. `route->work` is always set.
skt_status skt_find_route(const skt_searches *searches, const skt_trip *trip, skt_route *route);

// For a trip that has no whole route: one that ends as near to the query's point as it can. It sets
// `trip->to` to that end, and takes the start from the trip.
skt_status skt_find_partial_route(const skt_searches *searches, skt_trip *trip,
                                  skt_approach_query query, skt_route *route);

// Whether a mover that wants a plan can take one now, and any route over the floor will do.
bool skt_needs_floor_route(const skt_mover *self);

// The blockers have changed: has a mover plan again if one is on its route, or one was.
void skt_review_route(skt_mover *self, const skt_blockers *blockers);

// Sets off on a route to `goal`, which is where the order's goal is or lately was.
void skt_take_route(skt_mover *self, const skt_actor *actor, const skt_route *route, vec3s goal,
                    const skt_clock *clock);

// Gives a mover that needs a floor route something to walk meanwhile, if it can. Gives the work.
uint32_t skt_plan_partial_path(skt_mover *self, const skt_actor *actor, skt_search *search,
                               const skt_clock *clock);

// Finds the route that a mover's order wants, and gives the work that it took.
uint32_t skt_plan_route(skt_mover *self, const skt_actor *actor, const skt_searches *searches,
                        const skt_crawl_view *view, skt_random *random, const skt_clock *clock);

#endif
