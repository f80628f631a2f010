#include "space/surface/graph.h"

#include "base/memory.h"

const skt_graph_set *skt_set_of_graph(const skt_surfaces *surfaces) {
    return &surfaces->alone;
}

uint32_t skt_surfaces_node_count(const skt_graph_set *set) {
    return set->node_count;
}

void skt_surfaces_destroy(skt_surfaces *surfaces) {
    if (surfaces) {
        SKT_FREE_ALL(surfaces->nodes, surfaces->neighbours, surfaces->patches,
                     surfaces->patch_neighbours, surfaces->hubs, surfaces->links,
                     surfaces->node_tree.order, surfaces->patch_tree.order, surfaces);
    }
}
