// Finds a way through free space between two centres at which the body fits.
#ifndef SKT_SPACE_VOLUME_FLIGHT_SEARCH_H
#define SKT_SPACE_VOLUME_FLIGHT_SEARCH_H

#include "space/volume/airspace.h"

typedef enum skt_flight_effort {
    SKT_SEARCH_WIDE_WAYS, // coarse cells alone, and not far
    SKT_SEARCH_ALL_WAYS,
    SKT_SEARCH_ANY_WAY,      // as the last, but it only tells whether there is one
    SKT_SEARCH_ANY_NEAR_WAY, // as the last, over coarse cells alone, and not far
    SKT_SEARCH_TOWARDS,      // as the first, but it ends as near as it has come
} skt_flight_effort;

// Leaves it in `self->way`. SKT_UNREACHABLE or SKT_NO_MEMORY if there is none.
skt_status skt_search_flight(skt_airspace *self, const skt_volume *volume, vec3s from, vec3s to,
                             skt_flight_effort effort);

// Makes now what most searches would make as they go. False when memory runs out.
bool skt_prepare_flight(skt_airspace *self, const skt_volume *volume);

#endif
