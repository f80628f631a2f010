// Where one face costs more than the next, the cheapest way bends at the crease, as light does.
#ifndef SKT_SPACE_SURFACE_REFRACTION_H
#define SKT_SPACE_SURFACE_REFRACTION_H

#include "space/surface/chain.h"

// Copies a chain on to `bent`, which holds its start, with such crossings slid along their creases.
void skt_refract_chain(skt_crawl_query *query, const skt_chain *old, skt_chain *bent);

#endif
