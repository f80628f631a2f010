// Which places in free space are worth offering to a flier.
#ifndef SKT_SPACE_VOLUME_PLACES_H
#define SKT_SPACE_VOLUME_PLACES_H

#include "space/volume/volume.h"

// Whether the body fits at a centre that is over the level, and not inside or behind any of it.
bool skt_is_open_air(const skt_volume *volume, vec3s centre);

#endif
