// The space of bodies that fly or swim.
#ifndef SKT_SPACE_VOLUME_VOLUME_SPACE_H
#define SKT_SPACE_VOLUME_VOLUME_SPACE_H

#include "space/space.h"
#include "space/volume/places.h"

extern const skt_space_ops skt_volume_space;

#endif
