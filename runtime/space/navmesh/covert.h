// Floor routes that keep out of view.
#ifndef SKT_SPACE_NAVMESH_COVERT_H
#define SKT_SPACE_NAVMESH_COVERT_H

#include "space/space.h"

// Scratch memory, like skt_search.
typedef struct skt_covert_search skt_covert_search;

skt_covert_search *skt_covert_search_create(void);
void skt_covert_search_destroy(skt_covert_search *search);

// If another route costs less at the space's exposure, puts that one in this one's place. It adds
// to the route's work, and fails only for want of memory.
skt_status skt_keep_out_of_view(const skt_space *space, skt_route *route);

#endif
