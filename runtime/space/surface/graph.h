// The inside of a surface graph.
#ifndef SKT_SPACE_SURFACE_GRAPH_H
#define SKT_SPACE_SURFACE_GRAPH_H

#include "geometry/kd_tree.h"
#include "space/surface/crawl.h"

#define SKT_NO_SURFACE_NODE UINT32_MAX

// Nodes of one patch lie together.
typedef struct skt_surface_node {
    skt_surface_contact contact;
    uint32_t first_neighbour; // in `neighbours`; the next node's is where they end
    uint32_t patch;
    uint8_t surface; // skt_surface, filtered over a body length so that trim is not a wall
} skt_surface_node;

// Connected nodes of one kind that face much the same way, within about 4 m.
typedef struct skt_patch {
    vec3s centre;
    uint32_t first_node;      // the next patch's is where they end
    uint32_t first_neighbour; // in `patch_neighbours`; likewise
    uint32_t component;       // patches that can reach one another, obstacles aside, share one
    uint8_t surface;
} skt_patch;

struct skt_surfaces {
    skt_crawl_sphere sphere; // the level's own
    float cell;              // the spacing of nodes

    skt_surface_node *nodes; // one more than `node_count`, to end the last one's neighbours
    uint32_t *neighbours;    // both ways; skt_can_crawl holds between each pair
    uint32_t node_count;

    skt_patch *patches; // one more than `patch_count`
    uint32_t *patch_neighbours;
    uint32_t patch_count;

    skt_kd_tree node_tree, patch_tree;
};

typedef struct skt_ranked_node {
    uint32_t node;
    float distance;
} skt_ranked_node;

void skt_surfaces_destroy(skt_surfaces *surfaces);

static inline uint32_t skt_component_of(const skt_surfaces *surfaces, uint32_t node) {
    return surfaces->patches[surfaces->nodes[node].patch].component;
}

// Up to `most` nodes with centres within `reach` of a point, nearest first. Gives how many.
uint32_t skt_surface_nodes_near(const skt_surfaces *surfaces, vec3s point, float reach,
                                uint32_t *nodes, uint32_t most);

#endif
