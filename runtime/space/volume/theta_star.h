// Lazy Theta* over an octree's cells, or over its clusters. A flood from the goal keeps pace with
// it, so that a search which must fail costs only the smaller of the two spaces.
#ifndef SKT_SPACE_VOLUME_THETA_STAR_H
#define SKT_SPACE_VOLUME_THETA_STAR_H

#include "space/volume/airspace.h"

typedef enum skt_search_end {
    SKT_START_END = -1,
    SKT_NEITHER_END,
    SKT_GOAL_END,
} skt_search_end;

typedef struct skt_theta_search {
    skt_airspace *air;
    const skt_volume *volume;
    skt_octree *tree;
    vec3s start, goal;
    const skt_octant_list *starts, *goals; // the cells in view of those
    uint32_t most_expansions;
    skt_search_end smaller_end; // whose space is likely to run out; it changes no result
    bool over_clusters;
    bool is_guided;     // by the search before it, which was over clusters and the other way
    bool wants_any_way; // it only tells whether there is one
    bool may_fall_short;

    float greed;
    uint32_t expansions;
    uint32_t root;       // the node at the start
    uint32_t nearest;    // the closed node that is nearest to the goal
    bool has_arrived;    // that node is in view of the goal
    uint32_t goal_count; // of the flood's first cells
    uint32_t flooded;    // how many of the flood's cells have been spread from
    bool has_met;        // the flood has come to a cell of the search's
} skt_theta_search;

// SKT_LIMIT if it has given up, SKT_UNREACHABLE if there is no way, or SKT_NO_MEMORY.
skt_status skt_run_theta_search(skt_theta_search *self);

// Puts the way to `nearest`, and on to the goal if it has arrived, in `air->way`.
bool skt_trace_theta_way(const skt_theta_search *self);

#endif
