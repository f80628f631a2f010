// The clearance of a link's arc: the room that a standing body needs, at every share of its
// stretches.
//
// The body is an upright capsule, as in most games' physics.
#ifndef SKT_SPACE_NAVMESH_LINKS_ARC_CLEARANCE_H
#define SKT_SPACE_NAVMESH_LINKS_ARC_CLEARANCE_H

#include "curve/arc.h"
#include "space/navmesh/mesh/mesh.h"

#define SKT_NO_TRIANGLE UINT32_MAX

static inline skt_arc skt_link_arc(const skt_link *link, float share) {
    return (skt_arc){glms_vec3_lerp(link->from[0], link->from[1], share),
                     glms_vec3_lerp(link->to[0], link->to[1], share), link->lift};
}

// Whether the body touches no triangle. `suspect` is tried first, and is set to the one that is
// in the way; it only saves time.
bool skt_link_arc_is_clear(const skt_navmesh *mesh, const skt_link *link, uint32_t *suspect);

// Whether every area that the body passes through allows the link's move.
bool skt_link_arc_is_allowed(const skt_navmesh *mesh, const skt_link *link);

// The mean cost of a metre, half way along the stretches.
float skt_link_arc_cost(const skt_navmesh *mesh, const skt_link *link);

#endif
