// Routes round blockers: fixed agents, and obstacles that the mesh does not have as they move.
#ifndef SKT_SPACE_NAVMESH_BYPASS_H
#define SKT_SPACE_NAVMESH_BYPASS_H

#include "space/edits.h"
#include "space/navmesh/navmesh.h"

// A route among blockers. One that stands on either end does not count, as no way leads round it.
typedef struct skt_bypass_query {
    const skt_navmesh *mesh;
    const skt_blockers *blockers;
    vec3s from, to;
} skt_bypass_query;

// Whether a straight walk over the mesh runs into a blocker.
bool skt_walk_is_blocked(const skt_bypass_query *query, skt_place from, vec3s to);

// Scratch memory, like skt_search.
typedef struct skt_bypass skt_bypass;

skt_bypass *skt_bypass_create(void);
void skt_bypass_destroy(skt_bypass *bypass);

// If a floor route runs into a blocker and another does not, puts that one in its place. It adds to
// the route's work, and fails only for want of memory.
skt_status skt_nav_bypass(skt_bypass *bypass, skt_search *search, const skt_navmesh *mesh,
                          const skt_blockers *blockers, skt_route *route);

#endif
