// One entity's part of a save.
#ifndef SKT_SAVE_SAVE_ENTITY_H
#define SKT_SAVE_SAVE_ENTITY_H

#include "base/stream.h"
#include "sim/world.h"

typedef struct skt_saver {
    skt_stream stream;
    skt_world *world;
    skt_population *entities; // when reading, a new one
    skt_scene *scene;         // likewise
    skt_clock clock;

    // A mesh is slow to digest, and agents that follow one another mostly share theirs.
    const skt_navmesh *digested;
    uint64_t mesh_digest;

    // Each tree is stored once, where an agent first has it.
    skt_tree **trees;
    uint32_t tree_count, tree_capacity;

    // A ghost is stored again only where it differs from the one before, which an agent holds.
    skt_ghost *last_ghost;
} skt_saver;

// When reading, the slot has its id and is otherwise zero.
void skt_stream_attitudes(skt_saver *saver);
void skt_stream_tokens(skt_saver *saver);
void skt_stream_entity(skt_saver *saver, uint32_t slot);

#endif
