// Joins the surface graphs of a world's parts into a set.
#ifndef SKT_SPACE_SURFACE_GRAPH_SEAMS_H
#define SKT_SPACE_SURFACE_GRAPH_SEAMS_H

#include "space/surface/graph.h"

typedef struct skt_graph_part_def {
    const skt_surfaces *graph;
    uint64_t digest; // of its level
    skt_box bounds;  // likewise
    skt_pose pose;
    bool is_moving; // and so joined to nothing
} skt_graph_part_def;

// It starts as zeros. A seam depends only on two graphs and on how one lies to the other, so those
// that have been made serve again wherever the same two meet in the same way.
typedef struct skt_joined_graphs {
    skt_graph_set set;
    skt_graph_part *parts;
    skt_part_seam *part_seams;
    struct skt_graph_seam **seams; // by signature
    uint32_t part_capacity, part_seam_capacity, component_capacity, seam_count, seam_capacity;
    uint32_t joinings;
} skt_joined_graphs;

void skt_joined_graphs_free(skt_joined_graphs *self);

// The graphs must be of the sphere's radius. False when memory runs out, which leaves the set unfit
// for use.
bool skt_join_graphs(skt_joined_graphs *self, skt_crawl_sphere sphere,
                     const skt_graph_part_def *defs, uint32_t count);

// For a part that was joined as moving.
void skt_move_graph_part(skt_joined_graphs *self, uint32_t index, skt_pose pose, skt_box bounds);

#endif
