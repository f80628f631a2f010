// The inside of a surface graph.
#ifndef SKT_SPACE_SURFACE_GRAPH_H
#define SKT_SPACE_SURFACE_GRAPH_H

#include "geometry/box_tree.h"
#include "geometry/kd_tree.h"
#include "geometry/pose.h"
#include "space/surface/crawl.h"

#define SKT_NO_SURFACE_NODE UINT32_MAX

// Nodes of one patch lie together.
typedef struct skt_surface_node {
    skt_surface_contact contact;
    uint32_t first_neighbour; // in `neighbours`; the next node's is where they end
    uint32_t patch;
    uint32_t hub;    // the nearest, by way of the graph
    uint8_t surface; // skt_surface, filtered over a body length so that trim is not a wall
} skt_surface_node;

// Connected nodes of one kind that face much the same way, within about 4 m.
typedef struct skt_patch {
    vec3s centre;
    skt_box bounds;           // of its nodes' centres
    uint32_t first_node;      // the next patch's is where they end
    uint32_t first_neighbour; // in `patch_neighbours`; likewise
    uint32_t component;       // patches that can reach one another, obstacles aside, share one
    uint8_t surface;
} skt_patch;

// In cells: how far a patch's nodes may lie from its centre.
#define SKT_PATCH_REACH 8.0F

// One node in a dozen is a hub. Routes are first found over these, along links that pass only
// through the nodes of hubs that are linked too.
typedef struct skt_hub {
    vec3s centre;
    uint32_t node;
    uint32_t first_link; // in `links`; the next hub's is where they end
} skt_hub;

typedef struct skt_hub_link {
    uint32_t hub;
    uint8_t lengths[SKT_SURFACE_CEILING]; // over floors, walls and ceilings; see skt_link_unit
} skt_hub_link;

// In cells, by way of the graph: the farthest that a node is from its hub, and the longest link.
// That joins any two hubs whose nodes are neighbours.
#define SKT_HUB_SPACING 3.5F
#define SKT_HUB_REACH 9.0F

typedef struct skt_number_pair {
    uint32_t own, other;
} skt_number_pair;

// In order.
typedef struct skt_number_pairs {
    skt_number_pair *items;
    uint32_t count, capacity;
} skt_number_pairs;

// What one graph has to do with another that it meets. Each numbers its own nodes and patches.
typedef struct skt_seam_side {
    skt_box bounds;                        // of the marked nodes
    skt_number_pairs marks;                // a node and its skt_seam_mark
    skt_number_pairs nodes, patches, hubs; // that are joined
    skt_number_pairs marked_hubs;          // whose links may pass a marked node, each with 0
} skt_seam_side;

typedef struct skt_part_seam {
    const skt_seam_side *side;
    uint32_t beyond; // a part
} skt_part_seam;

typedef struct skt_graph_part {
    const skt_surfaces *graph;
    skt_pose pose;
    skt_box bounds; // of its nodes, at that pose
    bool is_posed;
    uint32_t first_node, first_patch, first_hub, first_component;
    uint32_t seam_count;
    skt_part_seam *seams;
} skt_graph_part;

// See space/surface/graph_set.h.
struct skt_graph_set {
    skt_crawl_sphere sphere; // with no obstacles
    float cell;              // the widest of its parts'
    uint32_t node_count, patch_count, hub_count, part_count;
    const skt_graph_part *parts;
    uint32_t *components; // what each of the parts' own has become; NULL if none has changed
    skt_box_tree tree;
};

struct skt_surfaces {
    skt_crawl_sphere sphere; // the level's own
    float cell;              // the spacing of nodes

    skt_surface_node *nodes; // one more than `node_count`, to end the last one's neighbours
    uint32_t *neighbours;    // both ways; skt_can_crawl holds between each pair
    uint32_t node_count;

    skt_patch *patches; // one more than `patch_count`
    uint32_t *patch_neighbours;
    uint32_t patch_count, component_count;

    skt_hub *hubs; // one more than `hub_count`
    skt_hub_link *links;
    uint32_t hub_count;

    skt_kd_tree node_tree, patch_tree;

    skt_graph_set alone; // for a world with no pieces
    skt_graph_part only_part;
};

// In metres, such that the longest link fits in a byte.
static inline float skt_link_unit(const skt_surfaces *graph) {
    return graph->cell * (SKT_HUB_REACH / 250);
}

typedef struct skt_ranked_node {
    uint32_t node;
    float distance;
} skt_ranked_node;

void skt_surfaces_destroy(skt_surfaces *surfaces);

#endif
