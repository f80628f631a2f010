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
    SKT_OCTANT_CLUSTER, // kept with the cells, but not in the tree: see clusters.h
} skt_octant_kind;

enum {
    SKT_OCTREE_BLOCK = 4, // the side of a block, in smallest cells
    SKT_MOST_OCTREE_DEPTH = 24,
    SKT_MOST_OCTREE_CHANGES = 8,
};

typedef struct skt_octant {
    vec3s middle;
    float half;     // of its side
    vec3s point;    // by which routes cross an open one
    float room;     // how far the body can go from there in any direction
    uint32_t first; // of its children if it is split, or else of its neighbours
    uint32_t neighbour_count;
    uint32_t block;      // the octant of a block's size that holds it, or else itself
    uint32_t cluster;    // 0 until its block has been grouped
    uint32_t region;     // see skt_octant_region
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

static inline bool skt_lists_octant(const skt_octant_list *list, uint32_t octant) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i] == octant) {
            return true;
        }
    }
    return false;
}

typedef struct skt_octree {
    float radius, finest; // of the body; and the side of the smallest cells
    skt_element medium;
    skt_octant *cells; // the root is first
    uint32_t count, capacity;
    skt_octant_list neighbours, nearby, linked;
    uint32_t regions, searches;

    skt_box bounds;                           // of the level that it was made for
    skt_box changes[SKT_MOST_OCTREE_CHANGES]; // to the scene, which it does not show yet
    uint32_t change_count;
    uint32_t outdated_regions;
    uint32_t discarded; // about how many cells it has dropped
} skt_octree;

// No route joins two cells, or two clusters, whose regions differ.
static inline uint32_t skt_octant_region(const skt_octree *self, uint32_t cell) {
    uint32_t region = self->cells[cell].region;
    return region > self->outdated_regions ? region : 0;
}

static inline skt_box skt_octant_box(const skt_octant *cell) {
    return skt_box_grown((skt_box){cell->middle, cell->middle}, cell->half);
}

static inline uint32_t skt_child_count(const skt_volume *volume) {
    return skt_is_planar(volume) ? 4 : 8;
}

static inline bool skt_is_over_block_size(const skt_octree *self, const skt_octant *cell) {
    return cell->half > self->finest * SKT_OCTREE_BLOCK / 2;
}

// Empties it for a body. False when memory runs out, as for all below.
bool skt_octree_reset(skt_octree *self, const skt_volume *volume, float finest);
void skt_octree_free(skt_octree *self);

// What a cell is in the scene as it is now. It sets the point and the room, and makes no children.
skt_octant_kind skt_measure_cell(const skt_octree *self, const skt_volume *volume,
                                 skt_octant *cell);

// Lists in `nearby` the open cells that touch a box, in an order that depends only on where they
// are.
bool skt_gather_open_cells(skt_octree *self, const skt_volume *volume, skt_box box);

// Lists the open cells round a point to which the body can fly straight.
bool skt_cells_in_view(skt_octree *self, const skt_volume *volume, vec3s centre,
                       skt_octant_list *cells);

// Lists, if that has not been done, the open cells beside one to which the body can fly.
bool skt_list_neighbours(skt_octree *self, const skt_volume *volume, uint32_t cell);

// Makes all the cells and lists their neighbours, unless there prove to be more than `most`.
bool skt_fill_octree(skt_octree *self, const skt_volume *volume, uint32_t most);

// The point by way of which two neighbours are joined, if they are not in plain view of each other.
vec3s skt_bend_between(const skt_volume *volume, vec3s a, vec3s b);

#endif
