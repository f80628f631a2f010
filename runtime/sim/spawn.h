// Adds entities to a world.
#ifndef SKT_SIM_SPAWN_H
#define SKT_SIM_SPAWN_H

#include "sim/world.h"

skt_status skt_name_team(skt_world *world, const char *text, skt_name *team, skt_error *error);

// Takes the actor's position, size, facing and kind, and fills in the rest.
skt_status skt_add_entity(skt_world *world, skt_actor actor, const char *team, skt_tree *tree,
                          uint32_t *slot, skt_error *error);

// Readies an agent that has just been added. `model` has the body and the mesh, and `hold` is
// NULL unless it clings.
void skt_start_moving(skt_world *world, uint32_t slot, const skt_mover *model, skt_place place,
                      const skt_surface_contact *hold);

#endif
