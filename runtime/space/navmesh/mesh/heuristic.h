// What the landmarks tell of the walk to a goal.
#ifndef SKT_SPACE_NAVMESH_MESH_HEURISTIC_H
#define SKT_SPACE_NAVMESH_MESH_HEURISTIC_H

#include "space/navmesh/mesh/funnel.h"

typedef struct skt_guide {
    skt_bearings goal;
    float scale, slack;
    bool is_long; // whether the route is long enough for landmarks to be of use
} skt_guide;

skt_guide skt_guide_to(const skt_navmesh *mesh, skt_place from, skt_place goal);

// Whether a link leaves its island, or gains more on the landmarks than their slack allows for.
bool skt_is_shortcut(const skt_navmesh *mesh, const skt_link *link);

static inline float skt_bearings_apart(const skt_bearings *a, const skt_bearings *b) {
    int16_t most = 0;
#pragma GCC unroll 1 // or GCC unrolls the loop instead of vectorising it
    for (int i = 0; i < SKT_LANDMARKS; i++) {
        int16_t ahead = (int16_t)(a->distances[i] - b->distances[i]);
        int16_t behind = (int16_t)(b->distances[i] - a->distances[i]);
        int16_t apart = (int16_t)(ahead > behind ? ahead : behind);
        most = (int16_t)(apart > most ? apart : most);
    }
    return most;
}

// From the middle of a portal on the goal's island.
static inline float skt_guided_length(const skt_navmesh *mesh, const skt_guide *guide,
                                      uint32_t portal) {
    return skt_bearings_apart(&mesh->bearings[portal], &guide->goal) * guide->scale - guide->slack;
}

#endif
