// Makes a whole mesh: its floor, then its links, then its clusters.
#ifndef SKT_SPACE_NAVMESH_BAKE_BAKE_H
#define SKT_SPACE_NAVMESH_BAKE_BAKE_H

#include "space/navmesh/links/links.h"
#include "space/navmesh/mesh/clusters.h"

// `jobs` may be NULL, here and below, and makes no difference to the result.
skt_status skt_navmesh_bake(const skt_geometry *geometry, skt_nav_size size, const skt_jobs *jobs,
                            skt_navmesh **result, skt_error *error);

// The same, for a class with the floor of `other` at other costs. It bakes only the tiles of a 3D
// level whose terrain those touch.
skt_status skt_navmesh_reprice(const skt_navmesh *other, skt_nav_size size, const skt_jobs *jobs,
                               skt_navmesh **result, skt_error *error);

// Only the tiles that touch a box.
skt_status skt_navmesh_bake_part(const skt_geometry *geometry, skt_nav_size size, skt_box box,
                                 skt_navmesh **result, skt_error *error);

// A mesh with its grid laid out, and every tile empty.
skt_status skt_navmesh_create(const skt_geometry *geometry, skt_nav_size size, skt_navmesh **result,
                              skt_error *error);

// What a bake would give for `other`'s body with other leaps. Both are a level's own meshes.
skt_status skt_navmesh_relink(const skt_navmesh *other, skt_nav_leaps leaps, const skt_jobs *jobs,
                              skt_navmesh **result, skt_error *error);

// The last stage of a level's own mesh, once it has its links. False when memory runs out.
bool skt_finish_navmesh(skt_navmesh *mesh);

#endif
