// Picks a graph's hubs, and links each to those round it by a short Dijkstra search.
#include "base/heap.h"
#include "base/task.h"
#include "space/surface/bake.h"
#include "space/surface/development.h"

// A way from node to node is at most this many times as long as the line that it follows.
static const float MOST_ZIGZAG = 1.083F;

typedef struct visit {
    uint32_t stamp, parent;
    float distance;
    uint32_t place; // among those reached, once it is closed
} visit;

typedef struct reached_node {
    uint32_t node;
    bool is_developed;
    skt_developed developed;
    float lengths[SKT_SURFACE_CEILING]; // of the way there, over each kind of surface
} reached_node;

typedef struct linker {
    skt_surfaces *graph;
    visit *visits;
    float *hub_distances; // from each node to its hub
    uint32_t stamp;
    skt_heap open;
    reached_node *reached; // nearest first
    uint32_t reached_count, reached_capacity;
    uint32_t hub_capacity, link_count, link_capacity;
} linker;

static const uint32_t STILL_OPEN = UINT32_MAX;

static bool offer_neighbours(linker *self, uint32_t index, float reach, bool keeps_to_kind) {
    const skt_surface_node *nodes = self->graph->nodes;
    const skt_surface_node *node = &nodes[index];
    for (uint32_t i = node->first_neighbour; i < node[1].first_neighbour; i++) {
        uint32_t next = self->graph->neighbours[i];
        visit *known = &self->visits[next];
        float distance = self->visits[index].distance +
                         glms_vec3_distance(node->contact.centre, nodes[next].contact.centre);
        if (distance >= (known->stamp == self->stamp ? known->distance : reach) ||
            (keeps_to_kind && nodes[next].surface != node->surface)) {
            continue;
        }
        *known = (visit){self->stamp, index, distance, STILL_OPEN};
        if (!skt_heap_push(&self->open, distance, next)) {
            return false;
        }
    }
    return true;
}

// Lists the nodes within so many cells of one.
static bool spread(linker *self, uint32_t start, float cells, bool keeps_to_kind) {
    skt_task_pause();
    self->visits[start] = (visit){++self->stamp, start, 0, STILL_OPEN};
    self->reached_count = 0;
    bool ok = skt_heap_push(&self->open, 0, start);
    while (ok && self->open.count > 0) {
        uint32_t node = skt_heap_pop(&self->open);
        if (self->visits[node].place == STILL_OPEN) {
            self->visits[node].place = self->reached_count;
            ok = SKT_APPEND(self->reached, self->reached_count, self->reached_capacity,
                            (reached_node){node}) &&
                 offer_neighbours(self, node, cells * self->graph->cell, keeps_to_kind);
        }
    }
    return ok;
}

static void take_nearest_nodes(linker *self, uint32_t hub) {
    for (uint32_t i = 0; i < self->reached_count; i++) {
        uint32_t node = self->reached[i].node;
        if (self->visits[node].distance < self->hub_distances[node]) {
            self->hub_distances[node] = self->visits[node].distance;
            self->graph->nodes[node].hub = hub;
        }
    }
}

// Each kind of surface gets its own, so that a route can keep to the cheapest.
static bool pick_hubs(linker *self) {
    skt_surfaces *graph = self->graph;
    for (uint32_t node = 0; node < graph->node_count; node++) {
        self->hub_distances[node] = INFINITY;
    }
    for (uint32_t node = 0; node < graph->node_count; node++) {
        if (self->hub_distances[node] < INFINITY) {
            continue;
        }
        skt_hub hub = {graph->nodes[node].contact.centre, node};
        if (!SKT_APPEND(graph->hubs, graph->hub_count, self->hub_capacity, hub) ||
            !spread(self, node, SKT_HUB_SPACING, true)) {
            return false;
        }
        take_nearest_nodes(self, graph->hub_count - 1);
    }
    return SKT_RESIZE(graph->hubs, (size_t)graph->hub_count + 1);
}

// Only the ways to hubs are worth the work.
static const reached_node *develop_way_to(linker *self, uint32_t node) {
    reached_node *own = &self->reached[self->visits[node].place];
    while (!own->is_developed) {
        uint32_t next = node;
        while (!self->reached[self->visits[self->visits[next].parent].place].is_developed) {
            next = self->visits[next].parent;
        }
        const visit *step = &self->visits[next];
        const visit *before = &self->visits[step->parent];
        const skt_surface_node *from = &self->graph->nodes[step->parent];
        const skt_surface_node *to = &self->graph->nodes[next];
        reached_node *entry = &self->reached[step->place];
        *entry = self->reached[before->place];
        entry->node = next;
        entry->developed = skt_develop(&entry->developed, from->contact, to->contact);
        entry->lengths[from->surface - 1] += (step->distance - before->distance) / 2;
        entry->lengths[to->surface - 1] += (step->distance - before->distance) / 2;
    }
    return own;
}

// Its lengths are those that smoothing will leave: straight, unless that is too good to be true.
static skt_hub_link link_to(linker *self, uint32_t node) {
    const reached_node *way = develop_way_to(self, node);
    float straight = glms_vec3_norm(way->developed.position) / self->visits[node].distance;
    float scale = glm_clamp(straight, 1 / MOST_ZIGZAG, 1) / skt_link_unit(self->graph);
    skt_hub_link link = {self->graph->nodes[node].hub};
    for (int kind = 0; kind < SKT_SURFACE_CEILING; kind++) {
        link.lengths[kind] = (uint8_t)(scale * way->lengths[kind] + 0.5F);
    }
    return link;
}

static bool link_hub(linker *self, uint32_t index) {
    skt_surfaces *graph = self->graph;
    uint32_t start = graph->hubs[index].node;
    if (!spread(self, start, SKT_HUB_REACH, false)) {
        return false;
    }
    take_nearest_nodes(self, index);
    self->reached[0] =
        (reached_node){start, true, skt_begin_development(graph->nodes[start].contact)};
    for (uint32_t i = 1; i < self->reached_count; i++) {
        uint32_t node = self->reached[i].node;
        if (graph->hubs[graph->nodes[node].hub].node == node && self->visits[node].distance > 0 &&
            !SKT_APPEND(graph->links, self->link_count, self->link_capacity, link_to(self, node))) {
            return false;
        }
    }
    graph->hubs[index + 1].first_link = self->link_count;
    return true;
}

bool skt_link_hubs(skt_surfaces *surfaces) {
    linker self = {.graph = surfaces,
                   .visits = skt_alloc(surfaces->node_count, sizeof *self.visits),
                   .hub_distances = skt_alloc(surfaces->node_count, sizeof *self.hub_distances)};
    bool ok = self.visits && self.hub_distances && pick_hubs(&self);
    if (ok) {
        surfaces->hubs[surfaces->hub_count] = (skt_hub){0};
    }
    for (uint32_t hub = 0; ok && hub < surfaces->hub_count; hub++) {
        ok = link_hub(&self, hub);
    }
    SKT_FREE_ALL(self.visits, self.hub_distances, self.open.keys, self.reached);
    return ok && SKT_RESIZE(surfaces->links, (size_t)self.link_count + 1);
}
