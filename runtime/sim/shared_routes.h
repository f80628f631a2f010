// Gives agents their routes from the searches that their goal groups share.
#ifndef SKT_SIM_SHARED_ROUTES_H
#define SKT_SIM_SHARED_ROUTES_H

#include "sim/world.h"

typedef enum skt_share_outcome {
    SKT_SEARCH_ALONE,
    SKT_ROUTE_SHARED,
    SKT_STILL_SPREADING, // the allowance is spent; ask again first thing next step
} skt_share_outcome;

// Gives an agent its route from its goal group's search, if that pays. Takes the work from
// `allowance`, which may fall a little below 0.
skt_share_outcome skt_share_route(skt_world *world, uint32_t slot, int64_t *allowance);

// Whether the goal group of a mover that needs a floor route has a search that could serve it.
bool skt_has_shared_search(skt_world *world, const skt_mover *mover);

#endif
