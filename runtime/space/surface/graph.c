#include "space/surface/graph.h"

#include "base/memory.h"

uint32_t skt_surfaces_node_count(const skt_surfaces *surfaces) {
    return surfaces->node_count;
}

void skt_surfaces_destroy(skt_surfaces *surfaces) {
    if (surfaces) {
        SKT_FREE_ALL(surfaces->nodes, surfaces->neighbours, surfaces->patches,
                     surfaces->patch_neighbours, surfaces->tree, surfaces);
    }
}
