// An agent whose bake is not ready has no mesh. It stands, senses and thinks, and keeps its order.
#ifndef SKT_SIM_AWAITED_BAKES_H
#define SKT_SIM_AWAITED_BAKES_H

#include "sim/world.h"

// Begins to bake the world's level and pieces, or another level if one is given, for a body in
// metres.
skt_status skt_prepare_in_background(skt_world *world, const skt_body *body, skt_level *level,
                                     uint32_t *id, skt_error *error);

// Whether a new agent is to wait. It is if its kind is being baked, or would hold up a game that is
// under way.
bool skt_must_await_bake(skt_world *world, const skt_body *body);

// Once such an agent is sure to be added: has its bake begun, unless it has been.
skt_status skt_await_bake(skt_world *world, const skt_body *body, skt_error *error);

// For one that does not wait. False when memory runs out.
bool skt_note_body_ready(skt_world *world, const skt_body *body);

// At the start of a step: works on the bakes, and starts the agents whose bake is due.
void skt_advance_bakes(skt_world *world);

// After a restore: takes up again the bakes that agents wait for.
void skt_resume_bakes(skt_world *world);

#endif
