#include "geometry/box_tree.h"

#include "base/memory.h"

bool skt_box_tree_reset(skt_box_tree *tree, uint32_t count) {
    uint32_t leaves = 1;
    while (leaves < count) {
        leaves *= 2;
    }
    if (!SKT_RESERVE(tree->nodes, tree->capacity, 2 * (size_t)leaves)) {
        return false;
    }
    tree->leaf_count = leaves;
    for (uint32_t i = 0; i < 2 * leaves; i++) {
        tree->nodes[i] = skt_box_grown((skt_box){0}, -INFINITY);
    }
    return true;
}

void skt_box_tree_set(skt_box_tree *tree, uint32_t item, skt_box box) {
    size_t node = (size_t)tree->leaf_count + item;
    tree->nodes[node] = box;
    for (node /= 2; node > 0; node /= 2) {
        tree->nodes[node] = skt_box_join(tree->nodes[2 * node], tree->nodes[2 * node + 1]);
    }
}

// Moves the cursor into a node that has passed a test, or else past it. True at such a leaf.
static bool advance(const skt_box_tree *tree, uint32_t *cursor, bool passes, uint32_t *item) {
    uint32_t node = *cursor;
    if (passes && node < tree->leaf_count) {
        *cursor = 2 * node;
        return false;
    }
    *item = node - tree->leaf_count;
    while (node % 2 == 1) {
        node /= 2;
    }
    *cursor = node > 0 ? node + 1 : 0;
    return passes;
}

static bool is_set(skt_box bounds) {
    return bounds.min.x <= bounds.max.x;
}

bool skt_box_tree_next(const skt_box_tree *tree, uint32_t *cursor, skt_box box, uint32_t *item) {
    while (*cursor > 0 && tree->leaf_count > 0) {
        skt_box bounds = tree->nodes[*cursor];
        if (advance(tree, cursor, is_set(bounds) && skt_boxes_touch(bounds, box), item)) {
            return true;
        }
    }
    return false;
}

bool skt_box_tree_next_along(const skt_box_tree *tree, uint32_t *cursor, const vec3s ends[2],
                             float margin, uint32_t *item) {
    skt_box box = skt_box_grown(skt_box_between(ends[0], ends[1]), margin);
    while (*cursor > 0 && tree->leaf_count > 0) {
        skt_box bounds = tree->nodes[*cursor];
        bool passes = is_set(bounds) && skt_boxes_touch(bounds, box) &&
                      skt_segment_meets_box(ends[0], ends[1], bounds, margin);
        if (advance(tree, cursor, passes, item)) {
            return true;
        }
    }
    return false;
}
