// Turns a coarse way into a chain, by short searches from node to node beside it.
#ifndef SKT_SPACE_SURFACE_REFINEMENT_H
#define SKT_SPACE_SURFACE_REFINEMENT_H

#include "space/surface/search.h"

// Fills `chain` from `stops`. False if something shuts that way.
bool skt_refine_stops(skt_crawl_search *search);

#endif
