// All of a mesh's sectors. They depend only on the mesh, whichever of them have been kept.
#ifndef SKT_SPACE_NAVMESH_SECTORS_SECTOR_GRAPH_H
#define SKT_SPACE_NAVMESH_SECTORS_SECTOR_GRAPH_H

#include "space/navmesh/sectors/sector.h"

typedef struct skt_sector_graph {
    skt_sector **sectors; // by name; NULL for other tiles, and where there is no floor
    bool *borrowed;       // likewise: whether it is a level's, which other threads may be reading
    uint32_t name_count;
    bool is_crowded;      // any of its sectors
    skt_cost_bound bound; // the weakest of theirs
    float detour;         // the mean of theirs
} skt_sector_graph;

// Gives a mesh its graph, if it has gates, once its links are in place. What has not changed is
// borrowed from `level`, a level's own mesh, or shared with `previous`; either may be NULL, and the
// second may be the graph that is replaced. False when memory runs out.
bool skt_make_sectors(skt_navmesh *mesh, const skt_navmesh *level,
                      const skt_sector_graph *previous);

void skt_sector_graph_destroy(skt_sector_graph *graph);

#endif
