// What the landmarks tell of the walk to a goal.
#ifndef SKT_SPACE_NAVMESH_MESH_HEURISTIC_H
#define SKT_SPACE_NAVMESH_MESH_HEURISTIC_H

#include "space/navmesh/mesh/funnel.h"

typedef struct skt_heuristic {
    skt_landmark_distances goal;
    float scale, slack;
    bool is_long; // whether the route is long enough for landmarks to be of use
} skt_heuristic;

skt_heuristic skt_heuristic_to(const skt_navmesh *mesh, skt_place from, skt_place goal);

// Whether a link leaves its island, or gains more on the landmarks than their slack allows for.
bool skt_is_shortcut(const skt_navmesh *mesh, const skt_link *link);

static inline float skt_landmark_bound(const skt_landmark_distances *a,
                                       const skt_landmark_distances *b) {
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
static inline float skt_heuristic_length(const skt_navmesh *mesh, const skt_heuristic *heuristic,
                                         uint32_t portal) {
    return skt_landmark_bound(&mesh->landmarks[portal], &heuristic->goal) * heuristic->scale -
           heuristic->slack;
}

#endif
