// A save's pieces. It holds their poses, and for each level only a digest and a name.
#ifndef SKT_SAVE_SAVE_PIECES_H
#define SKT_SAVE_SAVE_PIECES_H

#include "base/stream.h"
#include "sim/world.h"

// Where a restore looks for the levels, beside the world's own pieces.
typedef struct skt_piece_levels {
    const skt_world *world;
    skt_level *const *levels;
    size_t count;

    char missing[320]; // the names of those that it has not found
    uint64_t missing_digests[16];
    uint32_t missing_count;
} skt_piece_levels;

// After the fixtures. `levels` is looked at only in reading.
void skt_stream_pieces(skt_stream *stream, skt_scene *scene, skt_piece_levels *levels);

#endif
