// Lets only a few agents at once run a branch against one target.
//
// A request belongs to the node that tests for the token, and holds it for as long as that node
// runs. So no token has to be given back, however its branch ends.
#ifndef SKT_SIM_TOKENS_H
#define SKT_SIM_TOKENS_H

#include "sim/world.h"

// From that node's test. False when memory runs out.
bool skt_ask_for_token(skt_world *world, uint32_t slot, uint32_t node, skt_name name,
                       uint32_t count, bool *granted);

#endif
