// A change of fixtures is prepared aside, in pending meshes, and then committed to all of them at
// once. For obstacles the work is spread over steps, and the step of the commit is saved.
#ifndef SKT_SCENE_COMMIT_H
#define SKT_SCENE_COMMIT_H

#include "scene/scene.h"

// Stages the obstacles that have come to rest, or commits them when due; see scene/rebaking.h.
void skt_advance_commit(skt_scene *scene, uint32_t now);

// All of that work, now.
skt_status skt_commit_obstacles(skt_scene *scene, uint32_t now, skt_error *error);

// After an area or a link has been added or removed within `changed`.
skt_status skt_commit_areas_and_links(skt_scene *scene, skt_box changed, skt_error *error);

// After a piece has come or gone, or has begun or ceased to move, within `changed`.
skt_status skt_commit_pieces(skt_scene *scene, skt_box changed, skt_error *error);

// For want of memory: leaves a scene with pieces with no floor, until a step can make it again.
void skt_clear_meshes(skt_scene *scene);

// Brings the meshes up to date with a batch of changes, if there is one.
skt_status skt_commit_batch(skt_scene *scene, skt_error *error);

// The same, and with the tiles that have been set.
skt_status skt_commit_pending(skt_scene *scene, skt_error *error);

// The same, and with the obstacles if they are due, for a call of the game's own.
skt_status skt_commit_due(skt_scene *scene, uint32_t now, skt_error *error);

typedef bool skt_box_test(skt_box box, const void *user);
bool skt_any_changed_box(const skt_scene_change *what, skt_box_test *test, const void *user);

#endif
