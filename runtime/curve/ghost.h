#ifndef SKT_CURVE_GHOST_H
#define SKT_CURVE_GHOST_H

#include "curve/channel.h"
#include "skitter/ghost.h"

#define SKT_FINEST_TOLERANCE 1e-6F
#define SKT_COARSEST_TOLERANCE 1e6F

struct skt_ghost {
    uint32_t references;
    double duration;
    float tolerance;
    skt_channel position, rotation;
    skt_bytes bytes;

    // What a closed ghost must make up by its end, in order to loop with no seam.
    bool closed;
    skt_reading position_seam, rotation_seam;
};

// Finds whether the ends meet.
void skt_measure_seam(skt_ghost *ghost);

// Makes a ghost by way of its stored form, so that it is the same as one that is loaded.
skt_status skt_ghost_from_fit(double duration, float tolerance, const skt_fitted *position,
                              const skt_fitted *rotation, skt_ghost **ghost, skt_error *error);

#endif
