#ifndef SKT_SPACE_SURFACE_SMOOTH_H
#define SKT_SPACE_SURFACE_SMOOTH_H

#include "space/surface/search.h"

// Takes the shortcuts of `chain` that cost less. False when memory runs out.
bool skt_smooth_chain(skt_crawl_search *search);

#endif
