#include "space/surface/graph.h"

#include "base/memory.h"

uint32_t skt_surfaces_node_count(const skt_surfaces *surfaces) {
    return surfaces->node_count;
}

void skt_surfaces_destroy(skt_surfaces *surfaces) {
    if (surfaces) {
        skt_free(surfaces->nodes);
        skt_free(surfaces->neighbours);
        skt_free(surfaces->patches);
        skt_free(surfaces->patch_neighbours);
        skt_free(surfaces->tree);
        skt_free(surfaces);
    }
}
