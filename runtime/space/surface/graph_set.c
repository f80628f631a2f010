#include "space/surface/graph_set.h"

static const skt_number_pair *first_pair_from(const skt_number_pairs *pairs, uint32_t own) {
    uint32_t index = 0;
    SKT_BISECT(index, pairs->count, pairs->items[index].own < own);
    return index < pairs->count && pairs->items[index].own == own ? &pairs->items[index] : NULL;
}

skt_seam_mark skt_mark_of_node(const skt_graph_part *part, uint32_t node) {
    uint32_t mark = SKT_UNMARKED;
    vec3s centre = skt_node_in(part, node)->contact.centre;
    for (uint32_t i = 0; i < part->seam_count; i++) {
        const skt_seam_side *side = part->seams[i].side;
        const skt_number_pair *found = skt_box_holds(side->bounds, centre)
                                           ? first_pair_from(&side->marks, node - part->first_node)
                                           : NULL;
        mark = found && found->other > mark ? found->other : mark;
    }
    return (skt_seam_mark)mark;
}

bool skt_next_across_seams(skt_neighbours *list, uint32_t *neighbour) {
    while (!list->pair || list->pair == list->end_pair || list->pair->own != list->own) {
        if (list->seam == list->part->seam_count) {
            return false;
        }
        const skt_part_seam *seam = &list->part->seams[list->seam++];
        const skt_graph_part *beyond = &list->set->parts[seam->beyond];
        const skt_number_pairs *pairs = list->of_patch ? &seam->side->patches : &seam->side->nodes;
        list->pair = first_pair_from(pairs, list->own);
        list->end_pair = list->pair ? pairs->items + pairs->count : NULL;
        list->first_beyond = list->of_patch ? beyond->first_patch : beyond->first_node;
    }
    *neighbour = list->first_beyond + list->pair++->other;
    return true;
}

typedef struct relay {
    skt_item_visitor *visit;
    void *user;
    float reach;
    bool of_patches;
    const skt_graph_part *part;
} relay;

static float pass_on(uint32_t item, float distance, void *user) {
    relay *self = user;
    item += self->of_patches ? self->part->first_patch : self->part->first_node;
    if (self->of_patches || skt_mark_of_node(self->part, item) != SKT_BURIED) {
        self->reach = glm_min(self->reach, self->visit(item, distance, self->user));
    }
    return self->reach;
}

static void visit_part(relay *self, const skt_graph_part *part, vec3s point) {
    self->part = part;
    skt_each_item_near(self->of_patches ? &part->graph->patch_tree : &part->graph->node_tree,
                       skt_unposed(part->pose, point), self->reach, pass_on, self);
}

// The parts that hold the point come first, as they soon bring the reach down.
static void each_near(const skt_graph_set *set, vec3s point, relay self) {
    const skt_box spot = {point, point};
    for (uint32_t cursor = 1, i; skt_box_tree_next(&set->tree, &cursor, spot, &i);) {
        visit_part(&self, &set->parts[i], point);
    }
    uint32_t cursor = 1;
    for (uint32_t i; skt_box_tree_next(&set->tree, &cursor, skt_box_grown(spot, self.reach), &i);) {
        if (!skt_box_holds(set->parts[i].bounds, point)) {
            visit_part(&self, &set->parts[i], point);
        }
    }
}

static bool is_alone(const skt_graph_set *set) {
    return set->part_count == 1 && set == &set->parts->graph->alone;
}

void skt_each_node_near(const skt_graph_set *set, vec3s point, float reach, skt_item_visitor *visit,
                        void *user) {
    if (is_alone(set)) {
        skt_each_item_near(&set->parts->graph->node_tree, point, reach, visit, user);
    } else {
        each_near(set, point, (relay){visit, user, reach, false});
    }
}

void skt_each_patch_near(const skt_graph_set *set, vec3s point, float reach,
                         skt_item_visitor *visit, void *user) {
    if (is_alone(set)) {
        skt_each_item_near(&set->parts->graph->patch_tree, point, reach, visit, user);
    } else {
        each_near(set, point, (relay){visit, user, reach, true});
    }
}

typedef struct ranking {
    const skt_graph_set *set;
    vec3s point;
    uint32_t *nodes;
    uint32_t count, most;
} ranking;

static float distance_of(const ranking *best, uint32_t rank) {
    return glms_vec3_distance(best->point, skt_node_contact(best->set, best->nodes[rank]).centre);
}

static float rank_node(uint32_t node, float distance, void *user) {
    ranking *best = user;
    uint32_t rank = best->count;
    best->count += best->count < best->most;
    for (; rank > 0 && distance < distance_of(best, rank - 1); rank--) {
        if (rank < best->most) {
            best->nodes[rank] = best->nodes[rank - 1];
        }
    }
    if (rank < best->most) {
        best->nodes[rank] = node;
    }
    return best->count == best->most ? distance_of(best, best->most - 1) : INFINITY;
}

uint32_t skt_surface_nodes_near(const skt_graph_set *set, vec3s point, float reach, uint32_t *nodes,
                                uint32_t most) {
    ranking best = {.set = set, .point = point, .most = most};
    best.nodes = nodes;
    if (most > 0) {
        skt_each_node_near(set, point, reach, rank_node, &best);
    }
    return best.count;
}
