// A coarser graph over an octree. A cluster is a set of open cells in one block that are joined
// inside it; its point is that of its most central cell.
#ifndef SKT_SPACE_VOLUME_CLUSTERS_H
#define SKT_SPACE_VOLUME_CLUSTERS_H

#include "space/volume/octree.h"

// Gives an open cell its cluster, if it has none. False when memory runs out, as below.
bool skt_find_cluster(skt_octree *self, const skt_volume *volume, uint32_t cell);

// Lists, if that has not been done, the clusters that one is joined to.
bool skt_link_cluster(skt_octree *self, const skt_volume *volume, uint32_t cluster);

#endif
