// The space of bodies that fly or swim.
#ifndef SKT_SPACE_VOLUME_VOLUME_SPACE_H
#define SKT_SPACE_VOLUME_VOLUME_SPACE_H

#include "space/space.h"
#include "space/volume/places.h"

extern const skt_space_ops skt_volume_space;

// Whether the body has room at both points, and no way between them. It costs less than a route.
bool skt_is_sealed_off(const skt_space *space, vec3s from, vec3s to);

// Spares routes the first use of most of the level. False when memory runs out.
bool skt_prepare_volume(const skt_space *space);

#endif
