// The space of bodies that fly or swim.
#ifndef SKT_SPACE_VOLUME_VOLUME_SPACE_H
#define SKT_SPACE_VOLUME_VOLUME_SPACE_H

#include "space/space.h"
#include "space/volume/volume.h"

extern const skt_space_ops skt_volume_space;
extern const skt_site_ops skt_volume_sites;

static inline skt_volume skt_volume_in(const skt_space *space) {
    return skt_volume_of(space->geometry, space->bvh, &space->edits, space->body);
}

#endif
