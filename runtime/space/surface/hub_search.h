// The coarse search, from hub to hub. Nothing shuts a link, so its way may prove to be no way.
#ifndef SKT_SPACE_SURFACE_HUB_SEARCH_H
#define SKT_SPACE_SURFACE_HUB_SEARCH_H

#include "space/surface/search.h"

// Fills `stops` with the way between the hubs of the search's `ends`, which stand for the route's own. If it `shuns_obstacles`, a link by one is dear, as that may be a door that is shut.
bool skt_search_hubs(skt_crawl_search *search, bool shuns_obstacles);

#endif
