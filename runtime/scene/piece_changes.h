// Adds, moves and removes a scene's pieces. If memory runs out while the meshes follow, they are
// left empty until a later step can make them again.
#ifndef SKT_SCENE_PIECE_CHANGES_H
#define SKT_SCENE_PIECE_CHANGES_H

#include "base/clock.h"
#include "scene/scene.h"

// Takes over the piece's name and stops, whatever the outcome, and gives it its id.
skt_status skt_add_piece(skt_scene *scene, skt_piece piece, skt_fixture *id, skt_error *error);

void skt_remove_piece(skt_scene *scene, skt_piece *piece);

// Parts it from all that it is joined to, unless it is moving already, and puts off its rest.
void skt_set_piece_moving(skt_scene *scene, const skt_clock *clock, skt_piece *piece);

// For one that is moving. It commits nothing: the caller carries the agents.
void skt_shift_piece(skt_scene *scene, const skt_clock *clock, skt_piece *piece, skt_pose pose);

// Joins it to whatever it has come to.
void skt_set_piece_at_rest(skt_scene *scene, skt_piece *piece);

#endif
