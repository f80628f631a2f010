// Makes the way that a search has found into a route. Both are false when memory runs out.
#ifndef SKT_SPACE_VOLUME_TIGHTEN_H
#define SKT_SPACE_VOLUME_TIGHTEN_H

#include "space/volume/airspace.h"

// Shortens `self->way`, which stays clear.
bool skt_tighten_flight(skt_airspace *self, const skt_volume *volume);

// Raises and lowers it to within a flier's heights, wherever there is room.
bool skt_follow_ground(skt_airspace *self, const skt_volume *volume, const skt_flier *flier);

#endif
