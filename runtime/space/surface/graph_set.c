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

bool skt_is_hub_by_a_seam(const skt_graph_part *part, uint32_t hub) {
    for (uint32_t i = 0; i < part->seam_count; i++) {
        if (first_pair_from(&part->seams[i].side->marked_hubs, hub - part->first_hub)) {
            return true;
        }
    }
    return false;
}

bool skt_next_across_seams(skt_neighbours *list, uint32_t *neighbour) {
    while (!list->pair || list->pair == list->end_pair || list->pair->own != list->own) {
        if (list->seam == list->part->seam_count) {
            return false;
        }
        const skt_part_seam *seam = &list->part->seams[list->seam++];
        const skt_graph_part *beyond = &list->set->parts[seam->beyond];
        const skt_number_pairs *const joins[] = {&seam->side->nodes, &seam->side->patches,
                                                 &seam->side->hubs};
        const uint32_t firsts[] = {beyond->first_node, beyond->first_patch, beyond->first_hub};
        const skt_number_pairs *pairs = joins[list->item];
        list->pair = first_pair_from(pairs, list->own);
        list->end_pair = list->pair ? pairs->items + pairs->count : NULL;
        list->first_beyond = firsts[list->item];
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
    skt_ranked_node nodes[SKT_MOST_NODES_NEAR];
    uint32_t count, most;
} ranking;

static float rank_node(uint32_t node, float distance, void *user) {
    ranking *best = user;
    skt_ranked_node found = {node, distance};
    SKT_RANK(best->nodes, best->count, best->most, distance, found);
    return best->count == best->most ? best->nodes[best->most - 1].distance : INFINITY;
}

uint32_t skt_surface_nodes_near(const skt_graph_set *set, vec3s point, float reach, uint32_t *nodes,
                                uint32_t most) {
    ranking best;
    best.count = 0;
    best.most = most;
    skt_each_node_near(set, point, reach, rank_node, &best);
    for (uint32_t i = 0; i < best.count; i++) {
        nodes[i] = best.nodes[i].node;
    }
    return best.count;
}
