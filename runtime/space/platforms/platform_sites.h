#ifndef SKT_SPACE_PLATFORMS_PLATFORM_SITES_H
#define SKT_SPACE_PLATFORMS_PLATFORM_SITES_H

#include "space/space.h"

extern const skt_site_ops skt_platform_sites;

#endif
