// A scene's navmeshes: one for each combination of a body's size, links and costs.
#ifndef SKT_SCENE_MESHES_H
#define SKT_SCENE_MESHES_H

#include "scene/scene.h"

// The mesh for a body in metres; NULL in empty space, in a side view and for a fixed body.
skt_status skt_scene_mesh(skt_scene *self, const skt_body *body, const skt_navmesh **mesh,
                          skt_error *error);

// The same for a query, which sees the tiles that have been set since the last commit, unless there
// are pieces, and the staged obstacles if it is asked to. It commits nothing, so whether the game
// asks changes nothing for the agents.
skt_status skt_scene_latest_mesh(skt_scene *self, const skt_body *body, bool sees_staged,
                                 const skt_navmesh **mesh, skt_error *error);

// Stages the tiles, areas, links and pieces as they are now, with the given obstacles, in one of
// the chunk's meshes. Makes the world's own copy if need be.
skt_status skt_stage_mesh(const skt_scene *self, uint32_t index, const skt_box_list *obstacles,
                          skt_error *error);

// Does all the work that is left before its commit.
skt_status skt_finish_mesh(const skt_scene *self, uint32_t index, skt_error *error);

// Swaps in what was staged with those obstacles.
skt_status skt_commit_mesh(const skt_scene *self, uint32_t index, const skt_box_list *obstacles,
                           skt_error *error);

// Makes the scene ready for its first piece. After a failure, call skt_scene_end_pieces.
skt_status skt_scene_begin_pieces(skt_scene *self, const skt_frame *frame, const skt_level *level,
                                  skt_error *error);

// Takes that back, while no agent has a mesh from it.
void skt_scene_end_pieces(skt_scene *self);

#endif
