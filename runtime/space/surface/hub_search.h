// The coarse search, from hub to hub. It takes no more notice of obstacles than of their price.
#ifndef SKT_SPACE_SURFACE_HUB_SEARCH_H
#define SKT_SPACE_SURFACE_HUB_SEARCH_H

#include "space/surface/search.h"

// Fills `stops` with the way between the hubs of two nodes. Its ends stand for the route's own.
bool skt_search_hubs(skt_crawl_search *search, uint32_t start, uint32_t goal);

#endif
