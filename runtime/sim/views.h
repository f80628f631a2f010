// The views that a world's routes and queries keep out of.
#ifndef SKT_SIM_VIEWS_H
#define SKT_SIM_VIEWS_H

#include "sim/world.h"

// An entity's eye. The scene is up to date.
skt_eye skt_eye_in_slot(const skt_world *world, uint32_t slot);

// A body of that size, for now at the origin.
skt_figure skt_figure_of(const skt_world *world, float radius, float height);

// Has a space's routes keep out of an entity's view, for as long as `view` lasts. Nothing changes
// if there is no such entity.
void skt_avoid_view(skt_world *world, skt_entity entity, skt_space *space, skt_view *view);

// A point that moves as an entity moves or turns, and so tells when its view has changed.
vec3s skt_view_mark(const skt_actor *actor);

#endif
