// A sparse octree of free space, or in a 2D level a quadtree. Cells are made as searches come to
// them, and each depends only on the scene, so no result depends on which there are.
#ifndef SKT_SPACE_VOLUME_OCTREE_H
#define SKT_SPACE_VOLUME_OCTREE_H

#include "space/volume/volume.h"

typedef enum skt_octant_kind {
    SKT_OCTANT_UNKNOWN,
    SKT_OCTANT_SOLID,
    SKT_OCTANT_OPEN,
    SKT_OCTANT_SPLIT,
} skt_octant_kind;

typedef struct skt_octant {
    vec3s middle;
    float half;     // of its side
    vec3s point;    // by which routes cross an open one
    float room;     // how far the body can go from there in any direction
    uint32_t first; // of its children if it is split, or else of its neighbours
    uint32_t neighbour_count;
    uint32_t region;     // no route joins two cells whose regions differ
    uint32_t searched;   // the last search that came here, in which it is
    uint32_t node;       // this one
    uint32_t flooded;    // the last search whose flood came here
    uint8_t kind;        // skt_octant_kind
    bool has_neighbours; // they have been listed
} skt_octant;

typedef struct skt_octant_list {
    uint32_t *items;
    uint32_t count, capacity;
} skt_octant_list;

typedef struct skt_octree {
    float radius, finest; // of the body; and the side of the smallest cells
    skt_element medium;
    skt_octant *cells; // the root is first
    uint32_t count, capacity;
    skt_octant_list neighbours, nearby;
    uint32_t regions, searches;
} skt_octree;

// Empties it for a body. False when memory runs out, as for all below.
bool skt_octree_reset(skt_octree *self, const skt_volume *volume, float finest);
void skt_octree_free(skt_octree *self);

// Lists the open cells round a point to which the body can fly straight.
bool skt_cells_in_view(skt_octree *self, const skt_volume *volume, vec3s centre,
                       skt_octant_list *cells);

// Lists, if that has not been done, the open cells beside one to which the body can fly.
bool skt_list_neighbours(skt_octree *self, const skt_volume *volume, uint32_t cell);

// The point by way of which two neighbours are joined, if they are not in plain view of each other.
vec3s skt_bend_between(const skt_volume *volume, vec3s a, vec3s b);

#endif
