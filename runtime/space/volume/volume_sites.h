// The sites of free space, for queries.
#ifndef SKT_SPACE_VOLUME_VOLUME_SITES_H
#define SKT_SPACE_VOLUME_VOLUME_SITES_H

#include "space/volume/places.h"

extern const skt_site_ops skt_volume_sites;

#endif
