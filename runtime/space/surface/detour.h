// The search for when obstacles, areas or seams have shut the plain way. It misses none.
#ifndef SKT_SPACE_SURFACE_DETOUR_H
#define SKT_SPACE_SURFACE_DETOUR_H

#include "space/surface/search.h"

// Fills `chain`. If there is no way, it leaves in `nearest` a place that is near to the goal.
bool skt_find_detour(skt_crawl_search *search);

#endif
