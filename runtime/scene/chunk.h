// A chunk is a level as a world uses it: triangles and bakes that never change, and the world's own
// meshes. A body's spaces are reached through it.
#ifndef SKT_SCENE_CHUNK_H
#define SKT_SCENE_CHUNK_H

#include "scene/side_view.h"
#include "space/navmesh/staging.h"
#include "space/space.h"

typedef struct skt_mesh_pair {
    const skt_navmesh *shared;     // the level's; NULL if there is none
    skt_navmesh *own;              // NULL until there is something to add to it
    skt_link_kinds links;          // those that its bodies use
    const skt_terrain_cost *costs; // theirs, as the world keeps them
    uint32_t cost_count;
    skt_body body;                   // the first of them
    struct skt_composite *composite; // of that and the pieces' meshes, once the scene has any
    bool has_tiles_staged;  // whether `own` has the latest tiles staged, and no other change
    double unit_seconds;    // that a unit of baking has lately taken; 0 before the first
    double seconds_in_unit; // that have gone into the one that is half done
} skt_mesh_pair;

// Whether a body makes the same of the fixtures as the pair's bodies do.
static inline bool skt_pair_suits(const skt_mesh_pair *pair, const skt_body *body) {
    return pair->links == body->links && pair->costs == body->costs;
}

typedef struct skt_chunk {
    skt_geometry *geometry; // with its bakes, shared by the level's worlds; NULL in empty space
    skt_frame pose;         // where its own coordinates lie in the game's
    const skt_jobs *jobs;   // for bakes

    skt_mesh_pair *meshes; // those that the world has used
    uint32_t mesh_count, mesh_capacity;
    skt_side_view side_view; // which takes their place
} skt_chunk;

skt_chunk skt_chunk_of(skt_geometry *geometry, const skt_jobs *jobs);
void skt_chunk_free(skt_chunk *self);

// What a level with those terrains has to bake for a body in metres.
skt_nav_size skt_size_of_body(const skt_body *body, const skt_names *terrains);

// Whether a level has all that a body in metres needs baked.
bool skt_is_baked_for(const skt_geometry *geometry, const skt_body *body);

// The mesh that a pair's bodies use.
const skt_navmesh *skt_mesh_of_pair(const skt_mesh_pair *pair);

// The mesh for a body in metres, with no fixtures in it; NULL in empty space, in a side view and
// for a fixed body.
skt_status skt_chunk_baked_mesh(const skt_chunk *self, const skt_body *body,
                                const skt_navmesh **mesh, skt_error *error);

const skt_space_ops *skt_ops_for(skt_crawl_mode mode);

// Picks the space in which `space->body` goes in a mode, and bakes it if need be.
skt_status skt_chunk_space(const skt_chunk *self, skt_crawl_mode mode, skt_space *space,
                           skt_error *error);

#endif
