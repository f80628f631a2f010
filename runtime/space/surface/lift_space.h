// Lift mode as a space: the navmesh, with a stretch of each route moved on to a wall or a ceiling.
#ifndef SKT_SPACE_SURFACE_LIFT_SPACE_H
#define SKT_SPACE_SURFACE_LIFT_SPACE_H

#include "space/space.h"

extern const skt_space_ops skt_lift_space;

// The ground under a contact, or failing that its own centre.
vec3s skt_ground_under(const skt_space *space, skt_surface_contact contact);

#endif
