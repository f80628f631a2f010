// Ghosts: a run recorded once, fitted with curves, and replayed at any time. They belong to no
// world, and are in the game's space.
#ifndef SKITTER_GHOST_H
#define SKITTER_GHOST_H

#include "skitter/spline.h"

// Immutable, and counts references.
typedef struct skt_ghost skt_ghost;

// Releasing NULL does nothing.
SKT_API void skt_ghost_retain(skt_ghost *ghost);
SKT_API void skt_ghost_release(skt_ghost *ghost);

// Its time runs from 0 to this.
SKT_API double skt_ghost_duration(const skt_ghost *ghost);

typedef struct skt_pose {
    skt_vec3 position, velocity;
    skt_quat rotation; // unit
    uint32_t run; // counts the teleports before this time; a loop whose ends do not meet adds one
} skt_pose;

// Time is clamped to the ghost, or wraps round it if `loop`. Takes constant time, and may be called
// on many threads at once.
SKT_API skt_pose skt_ghost_sample(const skt_ghost *ghost, double time, bool loop);

// Its stored form, which lasts as long as the ghost. A ghost decoded from that gives the same
// samples to the last bit.
SKT_API const void *skt_ghost_bytes(const skt_ghost *ghost, size_t *size);
SKT_API skt_status skt_ghost_decode(const void *bytes, size_t size, skt_ghost **ghost,
                                    skt_error *error);

#endif
