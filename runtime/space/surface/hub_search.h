// The coarse search, from hub to hub. It walks nowhere, so its way may prove to be shut.
#ifndef SKT_SPACE_SURFACE_HUB_SEARCH_H
#define SKT_SPACE_SURFACE_HUB_SEARCH_H

#include "space/surface/search.h"

// Fills `stops` with the way between the hubs of the search's `ends`, which stand for the route's
// own. If it `shuns_obstacles` it takes no link by one, as that may be a door that is shut, nor one
// that a seam may have buried. It gives SKT_LIMIT after `most_visits`, unless that is 0.
skt_status skt_search_hubs(skt_crawl_search *search, bool shuns_obstacles, uint32_t most_visits);

#endif
