// A world's own copy of a mesh, with its obstacles, areas and links by hand.
//
// An edited mesh depends only on the edits that were last committed, and not on how it came to
// them. That is what lets a save hold the edits alone.
#ifndef SKT_SPACE_NAVMESH_STAGING_H
#define SKT_SPACE_NAVMESH_STAGING_H

#include "space/edits.h"
#include "space/navmesh/navmesh.h"

// `original` is a level's own mesh, and must outlive the copy.
skt_status skt_navmesh_copy(const skt_navmesh *original, skt_navmesh **copy, skt_error *error);
void skt_navmesh_destroy(skt_navmesh *mesh);

// Takes a copy of the edits that the next commit is to bring in, in place of any staged before.
// Queries go on seeing the old mesh.
skt_status skt_navmesh_stage(skt_navmesh *mesh, const skt_nav_edits *edits, skt_error *error);

// Spares the mesh the baking of staged tiles that another copy, with the same floor, has as
// they are wanted. If memory runs out, they are baked after all.
void skt_navmesh_copy_bakes(skt_navmesh *mesh, const skt_navmesh *like);

// Does up to `count` tiles' worth of work ahead of the commit: baking those that differ, then
// joining and linking them. How much is left depends only on the two sets of edits and on how much
// has been done since staging.
uint32_t skt_navmesh_tiles_to_bake(const skt_navmesh *mesh);
skt_status skt_navmesh_bake_staged(skt_navmesh *mesh, uint32_t count, skt_error *error);

// The same, until a moment of skt_system_seconds, which may come in the middle of a tile.
void skt_navmesh_bake_until(skt_navmesh *mesh, double until);

// Does all that is left, after which the commit cannot fail.
skt_status skt_navmesh_finish_staged(skt_navmesh *mesh, skt_error *error);

// Bakes what is left and swaps it all in. After a failure the mesh is as it was, and
// committing again may succeed.
skt_status skt_navmesh_commit(skt_navmesh *mesh, skt_error *error);

// Whether the last commit replaced a polygon's tile, so that its id now means nothing.
bool skt_navmesh_replaced(const skt_navmesh *mesh, skt_poly_id poly);

// The mesh as a commit would make it, once its staged edits are finished. It lasts until others are
// staged or committed.
const skt_navmesh *skt_navmesh_pending(const skt_navmesh *mesh);

#endif
