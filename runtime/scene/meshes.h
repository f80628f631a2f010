// A world's own copies of its chunk's navmeshes, with its fixtures in them.
#ifndef SKT_SCENE_MESHES_H
#define SKT_SCENE_MESHES_H

#include "scene/scene.h"

// The mesh for a body in metres; NULL in empty space and for a fixed body.
skt_status skt_scene_mesh(skt_scene *self, const skt_body *body, const skt_navmesh **mesh,
                          skt_error *error);

// Stages the areas and links as they are now, with the given obstacles. Makes the copy if need be.
skt_status skt_stage_mesh(const skt_scene *self, skt_mesh_pair *pair, const skt_box_list *obstacles,
                          skt_error *error);

#endif
