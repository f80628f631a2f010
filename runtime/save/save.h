// Saves, restores and hashes, as skitter/save.h describes. The format is in docs/saves.md.
#ifndef SKT_SAVE_SAVE_H
#define SKT_SAVE_SAVE_H

#include "sim/world.h"
#include "skitter/save.h"

skt_status skt_write_save(skt_world *world, bool with_events, const void *extra, size_t extra_size,
                          skt_bytes *bytes, skt_error *error);
skt_status skt_read_extra(const skt_world *world, const void *bytes, size_t size,
                          const void **extra, size_t *extra_size, skt_error *error);

// `accepts` may be NULL.
skt_status skt_read_save(skt_world *world, const void *bytes, size_t size,
                         const skt_restore_def *def, skt_error *error);
uint64_t skt_hash_state(skt_world *world);

#endif
