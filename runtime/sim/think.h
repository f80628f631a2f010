// Joins the tree walker to agents and to the host's hooks.
#ifndef SKT_SIM_THINK_H
#define SKT_SIM_THINK_H

#include "sim/world.h"

// A frozen agent ticks only when a message comes.
void skt_think(skt_world *world, uint32_t slot);
void skt_halt_brain(skt_world *world, uint32_t slot, const char *cause);

// The state or task whose hook is giving this agent an order, or SKT_NO_NODE. An action is over
// before its order has begun, so that belongs to nobody.
uint32_t skt_ordering_node(const skt_world *world, skt_entity agent);

// The first step after this one on which an agent is due to tick.
uint32_t skt_next_think(const skt_world *world, uint32_t slot);

// Not inside a hook. Runs the exits of the states that the match does not carry over.
skt_status skt_change_tree(skt_world *world, uint32_t slot, const skt_tree_match *match,
                           skt_error *error);

// Runs the entity's exits and removes it: at once, or inside a hook when that has returned.
void skt_remove_entity(skt_world *world, uint32_t slot);

// Removes the entities whose removal was asked for inside a hook.
void skt_finish_removals(skt_world *world);

#endif
