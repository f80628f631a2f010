// The triangles whose bounds touch a box.
#include "geometry/bvh_tree.h"

static skt_m4 touches_on_axis(const skt_box *box, int axis, skt_f4 min, skt_f4 max) {
    return m4_and(f4_at_most(min, f4_all(box->max.raw[axis])),
                  f4_at_most(f4_all(box->min.raw[axis]), max));
}

static unsigned touching_children(const skt_bvh_node *node, const skt_box *box) {
    unsigned lanes = ~0U;
    for (int axis = 0; axis < 3; axis++) {
        skt_m4 touches = touches_on_axis(box, axis, f4_load(node->planes[axis]),
                                         f4_load(node->planes[axis + 3]));
        lanes &= m4_lanes(m4_and_shares(touches, node->layers, SKT_ALL_LAYERS));
    }
    return lanes;
}

static unsigned touching_triangles(const skt_bvh_leaf *leaf, const skt_box *box) {
    unsigned lanes = ~0U;
    for (int axis = 0; axis < 3; axis++) {
        skt_f4 a = f4_load(leaf->corners[0][axis]);
        skt_f4 b = f4_load(leaf->corners[1][axis]);
        skt_f4 c = f4_load(leaf->corners[2][axis]);
        skt_m4 touches =
            touches_on_axis(box, axis, f4_min(f4_min(a, b), c), f4_max(f4_max(a, b), c));
        lanes &= m4_lanes(m4_and_shares(touches, leaf->layers, SKT_ALL_LAYERS));
    }
    return lanes;
}

bool skt_bvh_own_overlap(const skt_bvh *bvh, skt_box box,
                         bool (*visit)(uint32_t triangle, void *user), void *user) {
    uint32_t stack[SKT_BVH_STACK_SIZE];
    uint32_t count = 0;
    stack[count++] = 0;
    while (count > 0) {
        uint32_t child = stack[--count];
        if (child & SKT_BVH_LEAF) {
            const skt_bvh_leaf *leaf = skt_bvh_leaf_of(bvh, child);
            for (unsigned lanes = touching_triangles(leaf, &box); lanes;) {
                if (!visit(bvh->first + leaf->triangles[skt_take_lane(&lanes)], user)) {
                    return false;
                }
            }
        } else {
            const skt_bvh_node *node = skt_bvh_open_node(bvh, child);
            for (unsigned lanes = touching_children(node, &box); lanes;) {
                stack[count++] = node->children[skt_take_lane(&lanes)];
            }
        }
    }
    return true;
}
