// Pieces are levels that are placed in a running world, where they join whatever they meet.
#ifndef SKITTER_PIECE_H
#define SKITTER_PIECE_H

#include "skitter/fixture.h"

#define SKT_MAX_PIECES 4096
#define SKT_MAX_STOPS 64

typedef struct skt_piece_def {
    skt_level *level;      // which the world holds on to while the piece is there
    skt_vec3 position;     // of the level's origin
    float angle;           // in degrees, by the right hand about the up axis
    const skt_vec3 *stops; // the positions at which a lift rests; may be NULL
    uint32_t stop_count;
    const char *name; // by which a save asks for the level; may be NULL
} skt_piece_def;

// The level must have the world's up axis and units, and be 2D only if the world is. A world with
// no level and nothing in it takes all that from its first piece. Not in a side view.
// skt_fixture_remove takes it out.
SKT_API skt_status skt_piece_add(skt_world *world, const skt_piece_def *def, skt_fixture *piece,
                                 skt_error *error);

// Carries the agents that are on it. It is joined to nothing until it has come to rest.
SKT_API skt_status skt_piece_set_pose(skt_world *world, skt_fixture piece, skt_vec3 position,
                                      float angle, skt_error *error);

typedef struct skt_piece_view {
    skt_level *level;
    skt_vec3 position;
    float angle;
    bool is_moving;
    uint32_t stop; // the one that it rests at, from 1; or 0
} skt_piece_view;

SKT_API skt_status skt_piece_get(const skt_world *world, skt_fixture piece, skt_piece_view *view,
                                 skt_error *error);

// The piece that an entity stands on or clings to, or SKT_NO_FIXTURE.
SKT_API skt_status skt_entity_get_piece(skt_world *world, skt_entity entity, skt_fixture *piece,
                                        skt_error *error);

// A world's layers are its level's, and then the others of its pieces. NULL past the last.
SKT_API const char *skt_world_layer_name(const skt_world *world, unsigned layer);

#endif
