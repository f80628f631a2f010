// Storing a level's bakes, so that a game need not make them again each time that it starts.
#ifndef SKITTER_BAKES_H
#define SKITTER_BAKES_H

#include "skitter/level.h"

// Everything baked so far for the level, by any of its worlds. Freezes the level.
SKT_API skt_status skt_level_store_bakes(skt_level *level, skt_bytes *bytes, skt_error *error);

// Adds the stored bakes that the level does not have yet, and freezes it. Bytes that are damaged,
// or stale because the level or skitter's way of baking has changed, give SKT_BAD_DATA and add
// nothing; bodies are then baked on first use as usual.
SKT_API skt_status skt_level_load_bakes(skt_level *level, const void *bytes, size_t size,
                                        skt_error *error);

#endif
