// Searches see a world's surface graphs as one, whose nodes, patches and hubs are numbered on from
// part to part. Nothing is copied: a node is put at its part's pose as it is read.
#ifndef SKT_SPACE_SURFACE_GRAPH_SET_H
#define SKT_SPACE_SURFACE_GRAPH_SET_H

#include "base/sorting.h"
#include "space/surface/graph.h"

static inline const skt_graph_part *skt_part_with_node(const skt_graph_set *set, uint32_t node) {
    uint32_t after = 1;
    SKT_BISECT(after, set->part_count, set->parts[after].first_node <= node);
    return &set->parts[after - 1];
}

static inline const skt_graph_part *skt_part_with_patch(const skt_graph_set *set, uint32_t patch) {
    uint32_t after = 1;
    SKT_BISECT(after, set->part_count, set->parts[after].first_patch <= patch);
    return &set->parts[after - 1];
}

static inline const skt_graph_part *skt_part_with_hub(const skt_graph_set *set, uint32_t hub) {
    uint32_t after = 1;
    SKT_BISECT(after, set->part_count, set->parts[after].first_hub <= hub);
    return &set->parts[after - 1];
}

static inline vec3s skt_point_of_part(const skt_graph_part *part, vec3s local) {
    return part->is_posed ? skt_posed(part->pose, local) : local;
}

static inline skt_surface_contact skt_contact_of_part(const skt_graph_part *part,
                                                      skt_surface_contact local) {
    if (!part->is_posed) {
        return local;
    }
    return (skt_surface_contact){skt_posed(part->pose, local.centre),
                                 skt_turned(part->pose.turn, local.normal)};
}

// These three are as the part's own graph has them, but for their numbers.
static inline const skt_surface_node *skt_node_in(const skt_graph_part *part, uint32_t node) {
    return &part->graph->nodes[node - part->first_node];
}

static inline const skt_patch *skt_patch_in(const skt_graph_part *part, uint32_t patch) {
    return &part->graph->patches[patch - part->first_patch];
}

static inline const skt_hub *skt_hub_in(const skt_graph_part *part, uint32_t hub) {
    return &part->graph->hubs[hub - part->first_hub];
}

static inline skt_surface_contact skt_node_contact(const skt_graph_set *set, uint32_t node) {
    const skt_graph_part *part = skt_part_with_node(set, node);
    return skt_contact_of_part(part, skt_node_in(part, node)->contact);
}

static inline skt_surface skt_node_surface(const skt_graph_set *set, uint32_t node) {
    return skt_node_in(skt_part_with_node(set, node), node)->surface;
}

static inline uint32_t skt_patch_with(const skt_graph_set *set, uint32_t node) {
    const skt_graph_part *part = skt_part_with_node(set, node);
    return part->first_patch + skt_node_in(part, node)->patch;
}

static inline vec3s skt_patch_centre(const skt_graph_set *set, uint32_t patch) {
    const skt_graph_part *part = skt_part_with_patch(set, patch);
    return skt_point_of_part(part, skt_patch_in(part, patch)->centre);
}

static inline uint32_t skt_hub_with(const skt_graph_set *set, uint32_t node) {
    const skt_graph_part *part = skt_part_with_node(set, node);
    return part->first_hub + skt_node_in(part, node)->hub;
}

static inline uint32_t skt_hub_node(const skt_graph_set *set, uint32_t hub) {
    const skt_graph_part *part = skt_part_with_hub(set, hub);
    return part->first_node + skt_hub_in(part, hub)->node;
}

static inline vec3s skt_hub_centre(const skt_graph_set *set, uint32_t hub) {
    const skt_graph_part *part = skt_part_with_hub(set, hub);
    return skt_point_of_part(part, skt_hub_in(part, hub)->centre);
}

// Patches that can reach one another share one. So may those that a seam has cut apart.
static inline uint32_t skt_patch_component(const skt_graph_set *set, uint32_t patch) {
    const skt_graph_part *part = skt_part_with_patch(set, patch);
    uint32_t own = part->first_component + skt_patch_in(part, patch)->component;
    return set->components ? set->components[own] : own;
}

static inline uint32_t skt_component_of(const skt_graph_set *set, uint32_t node) {
    return skt_patch_component(set, skt_patch_with(set, node));
}

typedef enum skt_seam_mark {
    SKT_UNMARKED,
    SKT_BY_A_SEAM, // its own graph's edges may be cut
    SKT_BURIED,    // another part leaves no room there
} skt_seam_mark;

skt_seam_mark skt_mark_of_node(const skt_graph_part *part, uint32_t node);

// Whether its links may pass a marked node.
bool skt_is_hub_by_a_seam(const skt_graph_part *part, uint32_t hub);

typedef enum skt_graph_item {
    SKT_OF_NODE,
    SKT_OF_PATCH,
    SKT_OF_HUB,
} skt_graph_item;

// Goes through what a node or a patch is joined to: first in its own part, then across seams.
typedef struct skt_neighbours {
    const skt_graph_set *set;
    const skt_graph_part *part;
    const uint32_t *next, *end;
    uint32_t first; // the part's first number
    uint32_t own;   // in its graph
    skt_graph_item item;
    uint32_t seam;
    const skt_number_pair *pair, *end_pair;
    uint32_t first_beyond;
} skt_neighbours;

static inline skt_neighbours skt_node_neighbours(const skt_graph_set *set, uint32_t node) {
    const skt_graph_part *part = skt_part_with_node(set, node);
    const skt_surface_node *own = skt_node_in(part, node);
    const uint32_t *all = part->graph->neighbours;
    return (skt_neighbours){set,
                            part,
                            all + own->first_neighbour,
                            all + own[1].first_neighbour,
                            part->first_node,
                            node - part->first_node};
}

static inline skt_neighbours skt_patch_neighbours(const skt_graph_set *set, uint32_t patch) {
    const skt_graph_part *part = skt_part_with_patch(set, patch);
    const skt_patch *own = skt_patch_in(part, patch);
    const uint32_t *all = part->graph->patch_neighbours;
    return (skt_neighbours){set,
                            part,
                            all + own->first_neighbour,
                            all + own[1].first_neighbour,
                            part->first_patch,
                            patch - part->first_patch,
                            SKT_OF_PATCH};
}

static inline skt_neighbours skt_hubs_across_seams(const skt_graph_set *set, uint32_t hub) {
    const skt_graph_part *part = skt_part_with_hub(set, hub);
    return (skt_neighbours){set, part, .own = hub - part->first_hub, .item = SKT_OF_HUB};
}

bool skt_next_across_seams(skt_neighbours *list, uint32_t *neighbour);

static inline bool skt_next_neighbour(skt_neighbours *list, uint32_t *neighbour) {
    if (list->next < list->end) {
        *neighbour = list->first + *list->next++;
        return true;
    }
    return list->part->seam_count > 0 && skt_next_across_seams(list, neighbour);
}

// As skt_each_item_near, for the nodes that are not buried, and for the patches.
void skt_each_node_near(const skt_graph_set *set, vec3s point, float reach, skt_item_visitor *visit,
                        void *user);
void skt_each_patch_near(const skt_graph_set *set, vec3s point, float reach,
                         skt_item_visitor *visit, void *user);

enum {
    SKT_MOST_NODES_NEAR = 64
};

// From 1 to that many: up to `most` nodes with centres within `reach` of a point, nearest first.
// Gives how many.
uint32_t skt_surface_nodes_near(const skt_graph_set *set, vec3s point, float reach, uint32_t *nodes,
                                uint32_t most);

#endif
