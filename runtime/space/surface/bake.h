// The stages of baking a surface graph.
#ifndef SKT_SPACE_SURFACE_BAKE_H
#define SKT_SPACE_SURFACE_BAKE_H

#include "space/bake_progress.h"
#include "space/surface/graph.h"

#define SKT_LEAST_CRAWL_RADIUS 1e-3
#define SKT_MOST_CRAWL_RADIUS 1e3
#define SKT_COARSEST_CELL 12.0F // radii

enum {
    SKT_MOST_SURFACE_NODES = 2000000,
    SKT_MOST_NEIGHBOURS = 20,
};

typedef struct skt_pending_node {
    skt_surface_contact contact;
    uint32_t next_in_slot;
    uint32_t count;
    uint32_t neighbours[SKT_MOST_NEIGHBOURS];
} skt_pending_node;

// A graph while it grows.
typedef struct skt_flood {
    skt_crawl_sphere sphere;
    float cell;
    skt_status status; // the first failure: SKT_NO_MEMORY, SKT_LIMIT or SKT_CANCELLED
    skt_bake_progress *bake_progress;
    double expected; // a guess at the final count

    skt_pending_node *nodes;
    uint32_t count, capacity;
    uint32_t spread; // how many nodes have been spread from

    uint32_t *slots; // a sparse grid: the last node added to the blocks that hash to each
    uint32_t slot_count;
} skt_flood;

// Covers all of the surface that can be crawled to from a contact, unless it is covered already.
void skt_flood_from(skt_flood *flood, skt_surface_contact seed);
void skt_flood_free(skt_flood *flood);

// These give false when memory runs out, and leave the graph fit to destroy.

// Fills in the nodes and their neighbours, patch by patch.
bool skt_group_nodes(skt_surfaces *surfaces, const skt_flood *flood);

// Picks the hubs among the nodes, and links them.
bool skt_link_hubs(skt_surfaces *surfaces);

// Works out the rest from the nodes.
bool skt_join_patches(skt_surfaces *surfaces);

#endif
