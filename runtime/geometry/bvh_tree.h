// The BVH's layout, and the parts of a traversal that its queries share.
#ifndef SKT_GEOMETRY_BVH_TREE_H
#define SKT_GEOMETRY_BVH_TREE_H

#include "base/prefetch.h"
#include "geometry/bvh.h"
#include "geometry/simd.h"

enum {
    SKT_BVH_MAX_DEPTH = 64,
    SKT_BVH_STACK_SIZE = (SKT_LANES - 1) * SKT_BVH_MAX_DEPTH + 1,
};

// Nodes and leaves lie in one array, depth first, each starting on a cache line. A child is an
// index into it, with this bit set for a leaf. The root is the node at 0.
#define SKT_BVH_LEAF 1U

// Unused lanes of nodes and leaves are on no layer, so no query sees them.
typedef struct skt_bvh_node {
    float planes[6][SKT_LANES]; // min x, y, z, then max x, y, z
    uint32_t children[SKT_LANES];
    skt_layers layers[SKT_LANES];
} skt_bvh_node;

typedef struct skt_bvh_leaf {
    float corners[3][3][SKT_LANES]; // by corner, then by axis
    uint32_t triangles[SKT_LANES];
    skt_layers layers[SKT_LANES];
} skt_bvh_leaf;

// The floor and the tops of a 2D map's walls count as one triangle, with no area, which no overlap
// visits. It is the last of a map's, or a group's.
#define SKT_LEVEL_TRIANGLE ((1U << 31) - 1)

// The queries of bvh.h, as a 2D map or a group answers them.
typedef struct skt_bvh_queries {
    skt_triangle (*triangle)(const skt_bvh *bvh, uint32_t index);
    bool (*ray)(const skt_bvh *bvh, vec3s origin, vec3s direction, float reach, skt_layers layers,
                skt_bvh_hit *contact);
    bool (*blocked)(const skt_bvh *bvh, vec3s from, vec3s to, skt_layers layers);
    bool (*closest)(const skt_bvh *bvh, vec3s point, float reach, skt_layers layers,
                    skt_bvh_hit *contact);
    bool (*sweep)(const skt_bvh *bvh, vec3s centre, float radius, vec3s direction, float reach,
                  skt_layers layers, skt_bvh_hit *contact);
    bool (*touches)(const skt_bvh *bvh, vec3s from, vec3s to, float radius);

    // Gives false if `visit` has called a halt.
    bool (*overlap)(const skt_bvh *bvh, skt_box box, bool (*visit)(uint32_t triangle, void *user),
                    void *user);
} skt_bvh_queries;

struct skt_bvh {
    const uint64_t *tree; // within `block`
    void *block;
    float magnitude; // of the largest coordinate, which bounds rounding errors

    const struct skt_flat_map *map;    // which answers in place of a tree, or NULL
    const struct skt_bvh_group *group; // likewise
    const skt_bvh_queries *queries;    // for either
    const skt_bvh *beneath;            // or NULL
    const skt_triangle *triangles;
    uint32_t first, count; // `first` is the count beneath
};

// As the queries of bvh.h, over this tree's own triangles alone. Contacts number them from 0.
bool skt_bvh_own_ray(const skt_bvh *bvh, vec3s origin, vec3s direction, float reach,
                     skt_layers layers, skt_bvh_hit *contact);
bool skt_bvh_own_blocked(const skt_bvh *bvh, vec3s from, vec3s to, skt_layers layers);
bool skt_bvh_own_closest(const skt_bvh *bvh, vec3s point, float reach, skt_layers layers,
                         skt_bvh_hit *contact);
bool skt_bvh_own_sweep(const skt_bvh *bvh, vec3s centre, float radius, vec3s direction, float reach,
                       skt_layers layers, skt_bvh_hit *contact);
bool skt_bvh_own_touches(const skt_bvh *bvh, vec3s from, vec3s to, float radius);

// Gives false if `visit` has called a halt.
bool skt_bvh_own_overlap(const skt_bvh *bvh, skt_box box,
                         bool (*visit)(uint32_t triangle, void *user), void *user);

SKT_INLINE const skt_bvh_leaf *skt_bvh_leaf_of(const skt_bvh *bvh, uint32_t child) {
    return (const skt_bvh_leaf *)(bvh->tree + (child - SKT_BVH_LEAF));
}

// Also starts to fetch the node's children: on a large level, queries mostly wait for memory.
SKT_INLINE const skt_bvh_node *skt_bvh_open_node(const skt_bvh *bvh, uint32_t child) {
    const skt_bvh_node *node = (const skt_bvh_node *)(bvh->tree + child);
    for (int lane = 0; lane < SKT_LANES; lane++) {
        const char *start = (const char *)(bvh->tree + node->children[lane]);
        SKT_PREFETCH_LINE(start);
        SKT_PREFETCH_LINE(start + SKT_CACHE_LINE);
    }
    return node;
}

SKT_INLINE vec3s skt_bvh_corner_in(const skt_bvh_leaf *leaf, unsigned lane, int corner) {
    const float(*axes)[SKT_LANES] = leaf->corners[corner];
    return skt_xyz(axes[0][lane], axes[1][lane], axes[2][lane]);
}

SKT_INLINE skt_triangle skt_bvh_triangle_in(const skt_bvh_leaf *leaf, unsigned lane) {
    return (skt_triangle){.corners = {skt_bvh_corner_in(leaf, lane, 0),
                                      skt_bvh_corner_in(leaf, lane, 1),
                                      skt_bvh_corner_in(leaf, lane, 2)}};
}

// The best triangle so far. Its score is its distance, plus a little for a back face; equal scores
// go to the lower index, so that the answer does not depend on the shape of the tree.
typedef struct skt_bvh_best {
    float score;
    float limit; // nothing farther can win
    float distance;
    uint32_t triangle;
    bool back_face;
    const skt_bvh_leaf *leaf; // NULL until a triangle is found
    unsigned lane;
} skt_bvh_best;

static inline skt_bvh_best skt_bvh_no_best(float reach) {
    return (skt_bvh_best){.score = INFINITY, .limit = reach};
}

// Gives whether the triangle is the new best.
SKT_INLINE bool skt_bvh_offer(skt_bvh_best *best, const skt_bvh_leaf *leaf, unsigned lane,
                              float distance, bool back_face) {
    const float tie = 1e-4F;
    uint32_t triangle = leaf->triangles[lane];
    float score = back_face ? distance + tie : distance;
    bool wins = score < best->score || (score == best->score && triangle < best->triangle);
    if (!wins || distance > best->limit) {
        return false;
    }
    float limit = glm_min(score, best->limit);
    *best = (skt_bvh_best){score, limit, distance, triangle, back_face, leaf, lane};
    return true;
}

// Children still to be visited, each with a lower bound on the distance of what it holds.
typedef struct skt_bvh_entry {
    uint32_t child;
    float distance;
} skt_bvh_entry;

typedef struct skt_bvh_stack {
    skt_bvh_entry entries[SKT_BVH_STACK_SIZE];
    uint32_t count;
} skt_bvh_stack;

// Takes the next child that is no farther than `limit`, if there is one.
SKT_INLINE bool skt_bvh_pop(skt_bvh_stack *stack, float limit, uint32_t *child) {
    while (stack->count > 0) {
        skt_bvh_entry entry = stack->entries[--stack->count];
        if (entry.distance <= limit) {
            *child = entry.child;
            return true;
        }
    }
    return false;
}

// Gives the nearest of a node's children in `lanes`, and stacks the rest with the nearer on top.
SKT_INLINE uint32_t skt_bvh_descend(skt_bvh_stack *stack, const skt_bvh_node *node, unsigned lanes,
                                    skt_f4 lane_distances) {
    unsigned lane = skt_take_lane(&lanes);
    if (!lanes) {
        return node->children[lane];
    }
    float distances[SKT_LANES];
    f4_store(distances, lane_distances);
    skt_bvh_entry nearest = {node->children[lane], distances[lane]};
    uint32_t bottom = stack->count;
    while (lanes) {
        lane = skt_take_lane(&lanes);
        skt_bvh_entry entry = {node->children[lane], distances[lane]};
        uint32_t slot = stack->count++;
        if (entry.distance < nearest.distance) {
            stack->entries[slot] = nearest;
            nearest = entry;
            continue;
        }
        for (; slot > bottom && stack->entries[slot - 1].distance < entry.distance; slot--) {
            stack->entries[slot] = stack->entries[slot - 1];
        }
        stack->entries[slot] = entry;
    }
    return nearest.child;
}

// More than rounding can move anything in a query made from `point`.
static inline float skt_bvh_slack(const skt_bvh *bvh, vec3s point) {
    return 5e-7F * (1 + bvh->magnitude + fabsf(point.x) + fabsf(point.y) + fabsf(point.z));
}

// A thick ray, made ready for testing against boxes along one axis.
typedef struct skt_bvh_slab {
    skt_f4 entry_origin, exit_origin, inverse;
    unsigned entry_plane, exit_plane;
} skt_bvh_slab;

typedef struct skt_bvh_beam {
    skt_bvh_slab x, y, z;
} skt_bvh_beam;

SKT_INLINE skt_bvh_slab skt_bvh_make_slab(unsigned axis, float origin, float direction,
                                          float radius) {
    // A finite inverse keeps NaN out of the test for rays that are parallel to an axis.
    const float least = 1e-20F;
    float inverse = 1 / (direction + copysignf(least, direction));
    float shift = copysignf(radius, direction);
    unsigned flip = (unsigned)(signbit(direction) != 0) * 3;
    return (skt_bvh_slab){f4_all(origin + shift), f4_all(origin - shift), f4_all(inverse),
                          axis + flip, axis + 3 - flip};
}

// Even a plain ray gets some thickness, so that one in the plane of a box's face enters the box.
SKT_INLINE skt_bvh_beam skt_bvh_make_beam(const skt_bvh *bvh, vec3s origin, vec3s direction,
                                          float radius) {
    radius += skt_bvh_slack(bvh, origin);
    return (skt_bvh_beam){skt_bvh_make_slab(0, origin.x, direction.x, radius),
                          skt_bvh_make_slab(1, origin.y, direction.y, radius),
                          skt_bvh_make_slab(2, origin.z, direction.z, radius)};
}

SKT_INLINE skt_f4 skt_bvh_slab_entry(const skt_bvh_slab *slab, const skt_bvh_node *node) {
    skt_f4 planes = f4_load(node->planes[slab->entry_plane]);
    return f4_mul(f4_sub(planes, slab->entry_origin), slab->inverse);
}

SKT_INLINE skt_f4 skt_bvh_slab_exit(const skt_bvh_slab *slab, const skt_bvh_node *node) {
    skt_f4 planes = f4_load(node->planes[slab->exit_plane]);
    return f4_mul(f4_sub(planes, slab->exit_origin), slab->inverse);
}

// The children that the beam enters within `reach`, and how far along it enters each.
SKT_INLINE unsigned skt_bvh_beam_enters(const skt_bvh_beam *beam, const skt_bvh_node *node,
                                        float reach, skt_layers layers, skt_f4 *distances) {
    skt_f4 enter_xy =
        f4_max(skt_bvh_slab_entry(&beam->x, node), skt_bvh_slab_entry(&beam->y, node));
    skt_f4 leave_xy = f4_min(skt_bvh_slab_exit(&beam->x, node), skt_bvh_slab_exit(&beam->y, node));
    skt_f4 enter = f4_max(enter_xy, f4_max(skt_bvh_slab_entry(&beam->z, node), f4_all(0)));
    skt_f4 leave = f4_min(leave_xy, f4_min(skt_bvh_slab_exit(&beam->z, node), f4_all(reach)));
    *distances = enter;
    return m4_lanes(m4_and_shares(f4_at_most(enter, leave), node->layers, layers));
}

// Moves `child` on to the next leaf that the beam enters within `reach`, nearest first.
SKT_INLINE bool skt_bvh_beam_to_leaf(const skt_bvh *bvh, const skt_bvh_beam *beam, float reach,
                                     skt_layers layers, skt_bvh_stack *stack, uint32_t *child) {
    while (!(*child & SKT_BVH_LEAF)) {
        const skt_bvh_node *node = skt_bvh_open_node(bvh, *child);
        skt_f4 distances;
        unsigned lanes = skt_bvh_beam_enters(beam, node, reach, layers, &distances);
        if (lanes) {
            *child = skt_bvh_descend(stack, node, lanes, distances);
        } else if (!skt_bvh_pop(stack, reach, child)) {
            return false;
        }
    }
    return true;
}

#endif
