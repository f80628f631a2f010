// Saving a running world, and putting it back.
#ifndef SKITTER_SAVE_H
#define SKITTER_SAVE_H

#include "skitter/world.h"

// Everything, with the events waiting. `extra` is the host's own state, which is kept under the
// same checksum; it may be NULL. Not inside a hook.
SKT_API skt_status skt_world_save(skt_world *world, const void *extra, size_t extra_size,
                                  skt_bytes *bytes, skt_error *error);

// For a rewind's frequent saves, whose events the game is about to read anyway.
SKT_API skt_status skt_world_save_without_events(skt_world *world, const void *extra,
                                                 size_t extra_size, skt_bytes *bytes,
                                                 skt_error *error);

// Checks that a save is whole and is for this world's level and rate, and points at its `extra`.
SKT_API skt_status skt_save_extra(const skt_world *world, const void *bytes, size_t size,
                                  const void **extra, size_t *extra_size, skt_error *error);

// Calls no hooks, replaces the events waiting by the save's, and on failure changes nothing. Agents
// come back on copies of the trees that they were saved with; skt_agent_change_tree moves them to
// today's. Tasks start again, but for skt_agent_resume_tasks. Not inside a hook.
SKT_API skt_status skt_world_restore(skt_world *world, const void *bytes, size_t size,
                                     skt_error *error);

// The same, but first lets the host check its `extra` against the entities that the save holds.
// `accepts` may only read entities from the world that it is given, and must return.
SKT_API skt_status skt_world_restore_if(skt_world *world, const void *bytes, size_t size,
                                        bool (*accepts)(const skt_world *restored, void *user),
                                        void *user, skt_error *error);

typedef struct skt_restore_def {
    // Where to look for the levels of the save's pieces, if the world has no piece of them now. One
    // that is not there gives SKT_BAD_DATA, and is named.
    skt_level *const *levels;
    size_t level_count;

    bool (*accepts)(const skt_world *restored, void *user); // as above; may be NULL
    void *user;
} skt_restore_def;

SKT_API skt_status skt_world_restore_with(skt_world *world, const void *bytes, size_t size,
                                          const skt_restore_def *def, skt_error *error);

// A digest of all that decides what the agents do next.
SKT_API uint64_t skt_world_hash(skt_world *world);

#endif
