// A space's volume, and which places in it are worth offering to a body.
#ifndef SKT_SPACE_VOLUME_PLACES_H
#define SKT_SPACE_VOLUME_PLACES_H

#include "space/space.h"
#include "space/volume/volume.h"

static inline skt_volume skt_volume_in(const skt_space *space) {
    return skt_volume_of(space->geometry, space->bvh, &space->edits, space->body);
}

// Whether the body fits at a centre that is over the level, and not inside or behind any of it.
bool skt_is_open_air(const skt_volume *volume, vec3s centre);

#endif
