// What one sound has to go through.
#ifndef SKT_SOUND_MEDIUM_H
#define SKT_SOUND_MEDIUM_H

#include "geometry/box.h"
#include "geometry/bvh.h"
#include "geometry/obb.h"

// An obstacle, to sound.
typedef struct skt_baffle {
    skt_obb shape;
    float muffle; // metres that it adds to a way through it; INFINITY stops it
} skt_baffle;

typedef struct skt_medium {
    const skt_bvh *solids;  // NULL in empty space
    bool has_all_in_solids; // or else those are the level's alone
    const skt_baffle *baffles;
    uint32_t baffle_count;
} skt_medium;

// Of a straight line, with all that muffles it; INFINITY if it is stopped.
float skt_sound_length(const skt_medium *medium, vec3s from, vec3s to);

#endif
