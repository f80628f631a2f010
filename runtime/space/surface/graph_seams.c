#include "space/surface/graph_seams.h"

#include <string.h>

#include "base/memory.h"
#include "base/sorting.h"
#include "space/surface/seam_bake.h"

enum {
    MOST_SPARE_SEAMS = 256
};

typedef struct skt_graph_seam {
    uint64_t signature;
    uint32_t last_used; // in the count of joinings
    skt_seam_side sides[2];
} graph_seam;

// Two parts that meet.
typedef struct meeting {
    uint32_t parts[2];
    const graph_seam *seam;
} meeting;

typedef struct meetings {
    meeting *items;
    uint32_t count, capacity;
} meetings;

static void destroy_seam(graph_seam *seam) {
    skt_free_seam_sides(seam->sides);
    skt_free(seam);
}

void skt_joined_graphs_free(skt_joined_graphs *self) {
    for (uint32_t i = 0; i < self->seam_count; i++) {
        destroy_seam(self->seams[i]);
    }
    SKT_FREE_ALL((void *)self->seams, self->parts, self->part_seams, self->set.components,
                 self->set.tree.nodes);
    *self = (skt_joined_graphs){0};
}

// NULL when memory runs out.
static const graph_seam *find_seam(skt_joined_graphs *self, const skt_graph_part_def *own,
                                   const skt_graph_part_def *other) {
    skt_pose pose = skt_pose_within(own->pose, other->pose);
    uint64_t signature =
        skt_digest_integer(own->digest + own->graph->sphere.avoided, other->digest);
    signature = skt_digest_pose(signature + other->graph->sphere.avoided, pose);
    uint32_t index = 0;
    SKT_BISECT(index, self->seam_count, self->seams[index]->signature < signature);
    if (index == self->seam_count || self->seams[index]->signature != signature) {
        graph_seam *seam = skt_alloc(1, sizeof *seam);
        if (!seam) {
            return NULL;
        }
        seam->signature = signature;
        if (!skt_bake_seam((const skt_surfaces *[]){own->graph, other->graph},
                           (skt_box[]){own->bounds, other->bounds}, pose, seam->sides) ||
            !SKT_RESERVE(self->seams, self->seam_capacity, self->seam_count + 1)) {
            destroy_seam(seam);
            return NULL;
        }
        memmove((void *)&self->seams[index + 1], (void *)&self->seams[index],
                (self->seam_count++ - index) * sizeof(void *));
        self->seams[index] = seam;
    }
    self->seams[index]->last_used = self->joinings;
    return self->seams[index];
}

static void drop_spare_seams(skt_joined_graphs *self, uint32_t in_use) {
    if (self->seam_count <= in_use + MOST_SPARE_SEAMS) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->seam_count; i++) {
        if (self->seams[i]->last_used == self->joinings) {
            self->seams[kept++] = self->seams[i];
        } else {
            destroy_seam(self->seams[i]);
        }
    }
    self->seam_count = kept;
}

void skt_move_graph_part(skt_joined_graphs *self, uint32_t index, skt_pose pose, skt_box bounds) {
    skt_graph_part *part = &self->parts[index];
    part->pose = pose;
    part->is_posed = true;
    part->bounds = skt_box_grown(skt_posed_box(pose, bounds), 2 * part->graph->sphere.radius);
    skt_box_tree_set(&self->set.tree, index, part->bounds);
}

// Gives the number of components.
static uint32_t number_parts(skt_joined_graphs *self, const skt_graph_part_def *defs) {
    skt_graph_set *set = &self->set;
    uint32_t components = 0;
    set->node_count = set->patch_count = set->hub_count = 0;
    set->cell = 0;
    for (uint32_t i = 0; i < set->part_count; i++) {
        const skt_surfaces *graph = defs[i].graph;
        self->parts[i] =
            (skt_graph_part){graph, .first_node = set->node_count, .first_patch = set->patch_count,
                             .first_hub = set->hub_count, .first_component = components};
        skt_move_graph_part(self, i, defs[i].pose, defs[i].bounds);
        set->node_count += graph->node_count;
        set->patch_count += graph->patch_count;
        set->hub_count += graph->hub_count;
        set->cell = glm_max(set->cell, graph->cell);
        components += graph->component_count;
    }
    return components;
}

static bool list_meetings(skt_joined_graphs *self, const skt_graph_part_def *defs, meetings *list) {
    for (uint32_t own = 0; own < self->set.part_count; own++) {
        uint32_t cursor = 1;
        for (uint32_t other;
             !defs[own].is_moving &&
             skt_box_tree_next(&self->set.tree, &cursor, self->parts[own].bounds, &other) &&
             other < own;) {
            if (defs[other].is_moving) {
                continue;
            }
            meeting found = {{own, other}, find_seam(self, &defs[own], &defs[other])};
            if (!found.seam || !SKT_APPEND(list->items, list->count, list->capacity, found)) {
                return false;
            }
            self->parts[own].seam_count++;
            self->parts[other].seam_count++;
        }
    }
    return true;
}

static void hand_out_seams(skt_joined_graphs *self, const meetings *list) {
    uint32_t first = 0;
    for (skt_graph_part *part = self->parts; part < self->parts + self->set.part_count; part++) {
        part->seams = &self->part_seams[first];
        first += part->seam_count;
        part->seam_count = 0;
    }
    for (uint32_t i = 0; i < 2 * list->count; i++) {
        const meeting *each = &list->items[i / 2];
        skt_graph_part *part = &self->parts[each->parts[i % 2]];
        part->seams[part->seam_count++] =
            (skt_part_seam){&each->seam->sides[i % 2], each->parts[1 - i % 2]};
    }
}

static uint32_t root_of(const uint32_t *parents, uint32_t member) {
    while (parents[member] != member) {
        member = parents[member];
    }
    return member;
}

static void unite_components(skt_joined_graphs *self, const meetings *list, uint32_t count) {
    uint32_t *parents = self->set.components;
    for (uint32_t i = 0; i < count; i++) {
        parents[i] = i;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        const skt_graph_part *own = &self->parts[list->items[i].parts[0]];
        const skt_graph_part *other = &self->parts[list->items[i].parts[1]];
        const skt_number_pairs *pairs = &list->items[i].seam->sides[0].patches;
        for (uint32_t k = 0; k < pairs->count; k++) {
            skt_number_pair pair = pairs->items[k];
            uint32_t a =
                root_of(parents, own->first_component + own->graph->patches[pair.own].component);
            uint32_t b = root_of(parents, other->first_component +
                                              other->graph->patches[pair.other].component);
            parents[a > b ? a : b] = a > b ? b : a;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        parents[i] = parents[parents[i]];
    }
}

bool skt_join_graphs(skt_joined_graphs *self, skt_crawl_sphere sphere,
                     const skt_graph_part_def *defs, uint32_t count) {
    skt_graph_set *set = &self->set;
    if (!SKT_RESERVE(self->parts, self->part_capacity, count + 1) ||
        !skt_box_tree_reset(&set->tree, count)) {
        return false;
    }
    set->sphere = sphere;
    set->parts = self->parts;
    set->part_count = count;
    self->joinings++;
    uint32_t components = number_parts(self, defs);
    meetings list = {0};
    bool ok = SKT_RESERVE(set->components, self->component_capacity, components + 1) &&
              list_meetings(self, defs, &list) &&
              SKT_RESERVE(self->part_seams, self->part_seam_capacity, 2 * list.count + 1);
    if (ok) {
        hand_out_seams(self, &list);
        unite_components(self, &list, components);
        drop_spare_seams(self, list.count);
    }
    skt_free(list.items);
    return ok;
}
