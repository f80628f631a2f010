// How far a sound has to go to each of some ears, by the shortest way through open space.
#ifndef SKT_SOUND_PROPAGATION_H
#define SKT_SOUND_PROPAGATION_H

#include "sound/wavefront.h"

typedef struct skt_ear {
    uint32_t owner; // the caller's
    vec3s feet, up;
    float reach; // the longest way that is of interest

    float length;  // of the way; INFINITY if there is none within reach
    vec3s opening; // its last bend, or else the source, at the height of the feet

    // Scratch.
    vec3s point;
    skt_air_node node;
    skt_brick_ref brick;
} skt_ear;

// It starts as zeros. The caller fills in the ears, and the obstacles that lie within their reach.
typedef struct skt_acoustics {
    skt_air_grid grid;
    skt_wavefront wave;
    skt_ear *ears;
    skt_baffle *baffles;
    vec3s *points;
    uint32_t ear_count, baffle_count;
    uint32_t ear_capacity, baffle_capacity, point_capacity;
} skt_acoustics;

void skt_acoustics_free(skt_acoustics *self);

typedef struct skt_sound_space {
    const skt_bvh *level, *solids; // without the obstacles, and with them
    skt_box bounds;                // of the level
} skt_sound_space;

// False when memory runs out.
bool skt_propagate(skt_acoustics *self, const skt_sound_space *space, vec3s source);

#endif
