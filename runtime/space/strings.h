// Strings pulled tight from one point; see space/navmesh/mesh/string_tree.h.
#ifndef SKT_SPACE_STRINGS_H
#define SKT_SPACE_STRINGS_H

#include "base/vector.h"

typedef struct skt_string_node {
    vec3s position;
    float length;    // from the root
    uint32_t parent; // always an earlier node
} skt_string_node;

typedef struct skt_string_tree {
    skt_string_node *nodes;
    uint32_t count, capacity;
} skt_string_tree;

// The strings to the two ends of a portal, and the node where they part.
typedef struct skt_string_funnel {
    uint32_t right, left, apex;
} skt_string_funnel;

#endif
