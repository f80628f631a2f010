// Strings pulled tight from one point to the vertices around it, which make a tree. Walks are
// measured exactly by them, however many corners they go round.
#ifndef SKT_SPACE_NAVMESH_MESH_STRING_TREE_H
#define SKT_SPACE_NAVMESH_MESH_STRING_TREE_H

#include "base/index_map.h"
#include "base/memory.h"
#include "space/navmesh/mesh/funnel.h"
#include "space/strings.h"

// Starts afresh from a point, which a funnel of zeros then stands for. False when memory runs out.
static inline bool skt_plant_strings(skt_string_tree *tree, vec3s root) {
    tree->count = 0;
    return SKT_APPEND(tree->nodes, tree->count, tree->capacity, ((skt_string_node){root, 0, 0}));
}

// The node that holds back the string to a point, on the side that `outward` names: 1 for the left
// and -1 for the right. The apex if there is none.
static inline uint32_t skt_holding_node(const skt_string_node *nodes, uint32_t end, uint32_t apex,
                                        float outward, vec3s point) {
    for (uint32_t k = end; k > apex; k = nodes[k].parent) {
        if (skt_leftness(nodes[nodes[k].parent].position, nodes[k].position, point) * outward > 0) {
            return k;
        }
    }
    return apex;
}

// The last node of the string to a point on or beyond a funnel's portal.
static inline uint32_t skt_last_node(const skt_string_node *nodes, skt_string_funnel funnel,
                                     vec3s point) {
    uint32_t left = skt_holding_node(nodes, funnel.left, funnel.apex, 1, point);
    return left != funnel.apex ? left
                               : skt_holding_node(nodes, funnel.right, funnel.apex, -1, point);
}

static inline float skt_string_length(const skt_string_node *nodes, skt_string_funnel funnel,
                                      vec3s point) {
    const skt_string_node *last = &nodes[skt_last_node(nodes, funnel, point)];
    return last->length + glms_vec3_distance(last->position, point);
}

// Moves one end of a funnel to a vertex. The tree must have room for a node.
static inline void skt_move_funnel_end(skt_string_tree *tree, skt_string_funnel *funnel,
                                       float outward, vec3s vertex) {
    skt_string_node *nodes = tree->nodes;
    uint32_t *end = outward > 0 ? &funnel->left : &funnel->right;
    if (skt_same_spot(nodes[*end].position, vertex)) {
        return;
    }
    uint32_t parent = skt_holding_node(nodes, *end, funnel->apex, outward, vertex);
    if (parent == funnel->apex) {
        uint32_t other = outward > 0 ? funnel->right : funnel->left;
        parent = skt_holding_node(nodes, other, funnel->apex, -outward, vertex);
        funnel->apex = parent;
    }
    float length = nodes[parent].length + glms_vec3_distance(nodes[parent].position, vertex);
    *end = tree->count++;
    nodes[*end] = (skt_string_node){vertex, length, parent};
}

// Takes a funnel on to the next crossing. The tree must have room for two nodes.
static inline skt_string_funnel skt_advance_funnel(skt_string_tree *tree, skt_string_funnel funnel,
                                                   skt_crossing next) {
    skt_move_funnel_end(tree, &funnel, -1, next.right->start);
    skt_move_funnel_end(tree, &funnel, 1, *next.left);
    return funnel;
}

// Whether one way to a portal is as short as another at both ends and in the middle. Which way is
// best for the rest of a route depends on where it crosses, so only then is the other of no use.
static inline bool skt_funnel_outdoes(const skt_string_node *nodes, skt_string_funnel rival,
                                      skt_string_funnel funnel, skt_crossing crossing) {
    vec3s middle = skt_middle_of(crossing);
    bool opposed = !skt_same_spot(nodes[rival.right].position, crossing.right->start);
    return nodes[opposed ? rival.left : rival.right].length <= nodes[funnel.right].length &&
           nodes[opposed ? rival.right : rival.left].length <= nodes[funnel.left].length &&
           skt_string_length(nodes, rival, middle) <= skt_string_length(nodes, funnel, middle);
}

#endif
