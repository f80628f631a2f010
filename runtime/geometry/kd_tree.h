// Finds items by position, with a k-d tree that is only an ordering of them: the middle entry of
// any range splits the rest.
#ifndef SKT_GEOMETRY_KD_TREE_H
#define SKT_GEOMETRY_KD_TREE_H

#include "base/vector.h"

typedef struct skt_kd_tree {
    const void *items; // each begins with its position
    size_t item_size;
    uint32_t count;
    uint32_t *order; // for the owner to free
} skt_kd_tree;

// False when memory runs out.
bool skt_build_kd_tree(skt_kd_tree *tree, const void *items, size_t item_size, uint32_t length);

// Calls `visit` with each item within `reach` of a point, near ones early. It gives the reach that
// is still of interest.
typedef float skt_item_visitor(uint32_t item, float distance, void *user);
void skt_each_item_near(const skt_kd_tree *tree, vec3s point, float reach, skt_item_visitor *visit,
                        void *user);

#endif
