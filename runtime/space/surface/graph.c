#include "space/surface/graph.h"

#include "base/memory.h"

uint32_t skt_surfaces_node_count(const skt_surfaces *surfaces) {
    return surfaces->node_count;
}

void skt_surfaces_destroy(skt_surfaces *surfaces) {
    if (surfaces) {
        SKT_FREE_ALL(surfaces->nodes, surfaces->neighbours, surfaces->patches,
                     surfaces->patch_neighbours, surfaces->node_tree.order,
                     surfaces->patch_tree.order, surfaces);
    }
}

typedef struct ranking {
    const skt_surfaces *surfaces;
    vec3s point;
    uint32_t *nodes;
    uint32_t count, most;
} ranking;

static float distance_of(const ranking *best, uint32_t rank) {
    return glms_vec3_distance(best->point, best->surfaces->nodes[best->nodes[rank]].contact.centre);
}

static float rank_node(uint32_t node, float distance, void *user) {
    ranking *best = user;
    uint32_t rank = best->count;
    best->count += best->count < best->most;
    for (; rank > 0 && distance < distance_of(best, rank - 1); rank--) {
        if (rank < best->most) {
            best->nodes[rank] = best->nodes[rank - 1];
        }
    }
    if (rank < best->most) {
        best->nodes[rank] = node;
    }
    return best->count == best->most ? distance_of(best, best->most - 1) : INFINITY;
}

uint32_t skt_surface_nodes_near(const skt_surfaces *surfaces, vec3s point, float reach,
                                uint32_t *nodes, uint32_t most) {
    ranking best = {.surfaces = surfaces, .point = point, .most = most};
    best.nodes = nodes;
    if (most > 0) {
        skt_each_item_near(&surfaces->node_tree, point, reach, rank_node, &best);
    }
    return best.count;
}
