// A scene's pieces, and the triangles that they and its level make together.
#ifndef SKT_SCENE_PIECES_H
#define SKT_SCENE_PIECES_H

#include "base/names.h"
#include "geometry/instances/bvh_group.h"
#include "geometry/solids.h"
#include "scene/variants.h"
#include "skitter/piece.h"
#include "space/surface/graph_seams.h"

// A piece's floor for one of the scene's meshes. A variant is NULL where it has no edits.
typedef struct skt_piece_floor {
    const skt_navmesh *original;
    skt_variant *current, *staged;
} skt_piece_floor;

typedef struct skt_piece {
    skt_fixture id;
    skt_level *level;
    skt_geometry *geometry;
    char *name;

    skt_vec3 position; // as the game gave them
    float angle;
    skt_pose pose;
    skt_pose *stops;
    uint32_t stop_count;

    bool is_moving;
    bool is_mobile; // it is a lift, or has moved in play; no fixture is baked into it
    uint32_t rests_at;
    skt_pose earlier; // for its velocity
    uint32_t earlier_step, latest_step;

    bool has_leavers; // of a lift; new each step, so not saved
    skt_piece_floor *floors;
    uint32_t floor_count;
} skt_piece;

// The surface graphs for one kind of crawler.
typedef struct skt_piece_graphs {
    float radius;
    skt_layers avoided;
    bool is_current;
    skt_joined_graphs joined;
} skt_piece_graphs;

enum {
    SKT_MOST_PIECE_GRAPHS = 16
};

typedef struct skt_pieces {
    skt_piece *items; // in id order
    uint32_t count, capacity;
    uint32_t lift_count;

    // Instance 0 is the scene's own level, and the pieces follow.
    skt_geometry *level; // NULL if there is none
    skt_bvh_group *solids, *terrain;
    skt_names layers, terrains; // of all that there have been
    skt_geometry geometry;

    // The same, with the obstacles that the meshes have.
    skt_geometry carved;
    skt_solids carved_solids;
    uint64_t carved_digest;

    skt_variants variants;
    skt_piece_graphs graphs[SKT_MOST_PIECE_GRAPHS];
    uint32_t graph_count;
} skt_pieces;

// With no piece yet. `level` and `geometry` are NULL in a scene with none. NULL when memory runs
// out.
skt_pieces *skt_pieces_create(const skt_frame *frame, const skt_level *level,
                              skt_geometry *geometry);
void skt_pieces_destroy(skt_pieces *self);

// Where a piece's core space lies in the world's, for a position that is in the world's already.
skt_pose skt_pose_of_piece(const skt_geometry *geometry, vec3s position, float angle);

// Adds one at the end. It takes over the name and the stops, whatever the outcome.
skt_status skt_pieces_add(skt_pieces *self, skt_piece piece, skt_error *error);

void skt_pieces_remove(skt_pieces *self, skt_piece *piece);

// After its pose or `is_moving` has changed.
void skt_pieces_update(skt_pieces *self, const skt_piece *piece);

// `self` may be NULL. NULL if there is no such piece.
skt_piece *skt_piece_named(const skt_pieces *self, skt_fixture id);

static inline uint32_t skt_instance_of(const skt_pieces *self, const skt_piece *piece) {
    return (uint32_t)(piece - self->items) + 1;
}

static inline skt_box skt_piece_bounds(const skt_piece *piece) {
    return skt_posed_box(piece->pose, piece->geometry->bounds);
}

// The piece with the nearest triangle within `reach` of a point; none if that is the level's.
skt_fixture skt_piece_nearest(const skt_pieces *self, vec3s point, float reach);

bool skt_touches_mobile_piece(const skt_pieces *self, skt_box box);

// Of the point of a moving piece that is at `point`.
vec3s skt_piece_velocity(const skt_piece *piece, vec3s point, float rate);

// Brings `carved` up to date. False when memory runs out.
bool skt_carve_pieces(skt_pieces *self, const skt_obb *obstacles, uint32_t count);

#endif
