#include "space/surface/seam_bake.h"

#include <stdlib.h>

#include "base/memory.h"
#include "geometry/instances/bvh_group.h"
#include "space/surface/graph_set.h"

static const float ROOM = 0.9F;        // radii, that a node needs from the other's triangles
static const float JOIN_REACH = 1.25F; // of a cell and a radius

enum {
    MOST_JOINS = 2, // from one node
    MOST_TRIES = 6,
};

typedef struct baker {
    const skt_surfaces *graphs[2];
    skt_pose poses[2]; // of each in the other's space
    skt_box bounds[2];
    skt_seam_side *sides;
    skt_crawl_sphere both; // in the first's space
    float cell;
    bool out_of_memory;
} baker;

static void add_pair(baker *self, skt_number_pairs *pairs, uint32_t own, uint32_t other) {
    self->out_of_memory |=
        !SKT_APPEND(pairs->items, pairs->count, pairs->capacity, (skt_number_pair){own, other});
}

static void mark_node(baker *self, int own, uint32_t node, float reach) {
    const skt_crawl_sphere *other = &self->graphs[!own]->sphere;
    vec3s centre = self->graphs[own]->nodes[node].contact.centre;
    vec3s there = skt_posed(self->poses[own], centre);
    skt_bvh_hit hit;
    if (skt_distance_to_box(self->bounds[!own], there) > reach ||
        !skt_bvh_closest(other->bvh, there, reach, SKT_ALL_LAYERS, &hit)) {
        return;
    }
    // The back of a face may also be the open air beyond the edge of a thin floor.
    bool is_inside = hit.back_face && skt_box_holds(self->bounds[!own], there);
    skt_seam_side *side = &self->sides[own];
    skt_box spot = {centre, centre};
    side->bounds = side->marks.count > 0 ? skt_box_join(side->bounds, spot) : spot;
    add_pair(self, &side->marks, node,
             is_inside || hit.distance < ROOM * other->radius ? SKT_BURIED : SKT_BY_A_SEAM);
}

static void mark_nodes(baker *self, int own) {
    const skt_surfaces *graph = self->graphs[own];
    float reach = sqrtf(glm_pow2(graph->sphere.radius) + glm_pow2(self->cell));
    for (const skt_patch *patch = graph->patches; patch < graph->patches + graph->patch_count;
         patch++) {
        vec3s centre = skt_posed(self->poses[own], patch->centre);
        if (skt_distance_to_box(self->bounds[!own], centre) >
            reach + SKT_PATCH_REACH * graph->cell) {
            continue;
        }
        for (uint32_t node = patch->first_node; node < patch[1].first_node; node++) {
            mark_node(self, own, node, reach);
        }
    }
}

static void add_join(baker *self, const uint32_t nodes[2]) {
    for (int own = 0; own < 2; own++) {
        add_pair(self, &self->sides[own].nodes, nodes[own], nodes[!own]);
        add_pair(self, &self->sides[own].patches, self->graphs[own]->nodes[nodes[own]].patch,
                 self->graphs[!own]->nodes[nodes[!own]].patch);
        add_pair(self, &self->sides[own].hubs, self->graphs[own]->nodes[nodes[own]].hub,
                 self->graphs[!own]->nodes[nodes[!own]].hub);
    }
}

static void join_node(baker *self, const skt_graph_set *second, uint32_t node) {
    skt_surface_contact own = self->graphs[0]->nodes[node].contact;
    uint32_t near[MOST_TRIES];
    uint32_t count = skt_surface_nodes_near(
        second, own.centre, JOIN_REACH * (self->cell + self->both.radius), near, MOST_TRIES);
    for (uint32_t i = 0, joins = 0; i < count && joins < MOST_JOINS; i++) {
        skt_surface_contact other = skt_node_contact(second, near[i]);
        if (!skt_bvh_blocked(self->both.bvh, own.centre, other.centre, SKT_ALL_LAYERS) &&
            skt_can_crawl(&self->both, own, other, NULL, NULL)) {
            add_join(self, (uint32_t[]){node, near[i]});
            joins++;
        }
    }
}

static void join_nodes(baker *self) {
    // A set of the second graph alone, less its buried nodes.
    skt_box everywhere = skt_box_grown((skt_box){0}, INFINITY);
    skt_graph_part part = {self->graphs[1],
                           self->poses[1],
                           everywhere,
                           true,
                           .seams = &(skt_part_seam){&self->sides[1]},
                           .seam_count = 1};
    skt_graph_set second = {
        .parts = &part, .part_count = 1, .tree = {(skt_box[]){everywhere, everywhere}, 1}};
    const skt_number_pairs *marks = &self->sides[0].marks;
    for (uint32_t i = 0; i < marks->count; i++) {
        if (marks->items[i].other == SKT_BY_A_SEAM) {
            join_node(self, &second, marks->items[i].own);
        }
    }
}

static int compare_pairs(const void *first, const void *second) {
    const skt_number_pair *a = first;
    const skt_number_pair *b = second;
    return a->own != b->own ? skt_compare_u32(&a->own, &b->own)
                            : skt_compare_u32(&a->other, &b->other);
}

static void sort_without_repeats(skt_number_pairs *pairs) {
    if (pairs->count == 0) {
        return;
    }
    qsort(pairs->items, pairs->count, sizeof *pairs->items, compare_pairs);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < pairs->count; i++) {
        if (compare_pairs(&pairs->items[i], &pairs->items[kept - 1]) != 0) {
            pairs->items[kept++] = pairs->items[i];
        }
    }
    pairs->count = kept;
}

// Those of the marked nodes, those of the nodes that are joined, and all that are linked to either.
static void mark_hubs(baker *self, int own) {
    const skt_surfaces *graph = self->graphs[own];
    skt_seam_side *side = &self->sides[own];
    bool *is_marked = skt_alloc(graph->hub_count, sizeof *is_marked);
    if (!is_marked) {
        self->out_of_memory = true;
        return;
    }
    for (uint32_t i = 0; i < side->marks.count + side->nodes.count; i++) {
        uint32_t node = i < side->marks.count ? side->marks.items[i].own
                                              : side->nodes.items[i - side->marks.count].own;
        const skt_hub *hub = &graph->hubs[graph->nodes[node].hub];
        is_marked[graph->nodes[node].hub] = true;
        for (uint32_t k = hub->first_link; k < hub[1].first_link; k++) {
            is_marked[graph->links[k].hub] = true;
        }
    }
    for (uint32_t hub = 0; hub < graph->hub_count; hub++) {
        if (is_marked[hub]) {
            add_pair(self, &side->marked_hubs, hub, 0);
        }
    }
    skt_free(is_marked);
}

// In the group, layer 1 is all that either graph avoids.
static bool add_instance(skt_bvh_group *group, const skt_surfaces *graph, skt_box bounds,
                         skt_pose pose) {
    skt_instance instance = {graph->sphere.bvh, bounds, pose, .layers.count = SKT_MAX_LAYERS};
    for (unsigned layer = 0; layer < SKT_MAX_LAYERS; layer++) {
        instance.layers.to[layer] = graph->sphere.avoided >> layer & 1U;
    }
    return skt_bvh_group_add(group, &instance) == SKT_OK;
}

bool skt_bake_seam(const skt_surfaces *const graphs[2], const skt_box bounds[2], skt_pose pose,
                   skt_seam_side sides[2]) {
    skt_bvh_group *group = skt_bvh_group_create();
    if (!group || !add_instance(group, graphs[0], bounds[0], (skt_pose){0}) ||
        !add_instance(group, graphs[1], bounds[1], pose)) {
        skt_bvh_group_destroy(group);
        return false;
    }
    baker self = {{graphs[0], graphs[1]},
                  {skt_inverse_pose(pose), pose},
                  {bounds[0], bounds[1]},
                  sides,
                  {skt_bvh_of_group(group), graphs[0]->sphere.radius, 1U << 1U},
                  glm_max(graphs[0]->cell, graphs[1]->cell)};
    mark_nodes(&self, 0);
    mark_nodes(&self, 1);
    join_nodes(&self);
    for (int own = 0; own < 2; own++) {
        sort_without_repeats(&sides[own].nodes);
        sort_without_repeats(&sides[own].patches);
        sort_without_repeats(&sides[own].hubs);
        mark_hubs(&self, own);
    }
    skt_bvh_group_destroy(group);
    return !self.out_of_memory;
}

void skt_free_seam_sides(skt_seam_side sides[2]) {
    for (int own = 0; own < 2; own++) {
        SKT_FREE_ALL(sides[own].marks.items, sides[own].nodes.items, sides[own].patches.items,
                     sides[own].hubs.items, sides[own].marked_hubs.items);
    }
}
