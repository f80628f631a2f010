// A complete binary tree of bounds over some boxes, in their own order. So a box can be moved at
// little cost, and every search meets them in that order. It is quickest when those that are next
// to each other in the list lie near each other.
#ifndef SKT_GEOMETRY_BOX_TREE_H
#define SKT_GEOMETRY_BOX_TREE_H

#include "geometry/box.h"

// It starts as zeros, and its owner frees `nodes`.
typedef struct skt_box_tree {
    skt_box *nodes; // from 1; the children of n are 2n and 2n + 1
    uint32_t leaf_count, capacity;
} skt_box_tree;

// Leaves it with room for `count` boxes, which nothing touches until they are set. False, and no
// change, when memory runs out.
bool skt_box_tree_reset(skt_box_tree *tree, uint32_t count);

void skt_box_tree_set(skt_box_tree *tree, uint32_t item, skt_box box);

// A search starts with a cursor of 1.

// The next item that touches a box.
bool skt_box_tree_next(const skt_box_tree *tree, uint32_t *cursor, skt_box box, uint32_t *item);

// The next item within `margin` of a segment.
bool skt_box_tree_next_along(const skt_box_tree *tree, uint32_t *cursor, const vec3s ends[2],
                             float margin, uint32_t *item);

#endif
