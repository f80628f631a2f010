// What moving a piece, or taking it away, does to the agents on it.
#ifndef SKT_SIM_RIDERS_H
#define SKT_SIM_RIDERS_H

#include "sim/world.h"

// The piece that an entity stands on or clings to, or none.
skt_fixture skt_piece_under(const skt_world *world, uint32_t slot);

// Carries them, and whatever of anyone's route lies on it.
void skt_move_with_riders(skt_world *world, skt_piece *piece, skt_pose pose);

// Those who are left with nothing under them fall.
void skt_remove_from_under_riders(skt_world *world, skt_piece *piece);

// At the start of a step: brings to rest the pieces that have stopped.
void skt_settle_pieces(skt_world *world);

#endif
