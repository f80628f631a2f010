#include "space/volume/theta_star.h"

#include "base/error.h"
#include "space/volume/clusters.h"

// The distance left counts for more than it is: three times, where any way will do. Otherwise only
// on a long trip, given in radii, which would spread over every cell beside the way.
static const float GREED_FOR_ANY_WAY = 3;
static const float MOST_GREED = 1.15F;
static const float SHORT_TRIP = 100;
static const float LONG_TRIP = 500;

static const uint32_t NO_CELL = UINT32_MAX;

typedef skt_theta_search search;

static bool sees(const search *self, vec3s from, vec3s to) {
    return skt_is_clear_flight(self->volume, from, to, SKT_ROUTE_CLEARANCE);
}

static bool list_neighbours(const search *self, uint32_t cell) {
    return self->over_clusters ? skt_link_cluster(self->tree, self->volume, cell)
                               : skt_list_neighbours(self->tree, self->volume, cell);
}

// The node that the guiding search made for a cell's cluster, or NULL.
static const skt_flight_node *guide_for(const search *self, const skt_octant *cell) {
    const skt_octant *cluster = &self->tree->cells[cell->cluster];
    return cell->cluster && cluster->searched == self->tree->searches
               ? &self->air->nodes[cluster->node]
               : NULL;
}

// INFINITY where a guided search need not go.
static float estimate_rest(const search *self, const skt_octant *cell) {
    if (!self->is_guided) {
        return glms_vec3_distance(cell->point, self->goal);
    }
    const skt_flight_node *guide = guide_for(self, cell);
    if (!guide) {
        return INFINITY;
    }
    const skt_flight_node *corner =
        &self->air->nodes[guide->is_closed ? guide->parent : guide->via];
    return corner->length + glms_vec3_distance(cell->point, corner->point);
}

// SKT_NO_MEMORY is told by NO_CELL.
static uint32_t node_of(search *self, uint32_t index) {
    skt_airspace *air = self->air;
    skt_octant *cell = &self->tree->cells[index];
    if (cell->searched != self->tree->searches) {
        skt_flight_node node = {cell->point, INFINITY, estimate_rest(self, cell), index};
        if (!SKT_APPEND(air->nodes, air->node_count, air->node_capacity, node)) {
            return NO_CELL;
        }
        cell->searched = self->tree->searches;
        cell->node = air->node_count - 1;
        self->has_met |= cell->flooded == self->tree->searches;
    }
    return cell->node;
}

// Takes it on trust that the cell can be seen from the corner before `via`.
static bool offer(search *self, uint32_t cell, uint32_t via) {
    uint32_t index = node_of(self, cell);
    if (index == NO_CELL) {
        return false;
    }
    skt_flight_node *node = &self->air->nodes[index];
    uint32_t parent = self->air->nodes[via].parent;
    const skt_flight_node *corner = &self->air->nodes[parent];
    float length = corner->length + glms_vec3_distance(corner->point, node->point);
    if (node->is_closed || length >= node->length || node->rest == INFINITY) {
        return true;
    }
    node->length = length;
    node->parent = parent;
    node->via = via;
    return skt_heap_push(&self->air->open, length + self->greed * node->rest, index);
}

// If that trust was misplaced, the way comes from the best of its neighbours.
static void settle(search *self, skt_flight_node *node) {
    const skt_flight_node *nodes = self->air->nodes;
    const skt_octree *tree = self->tree;
    node->is_closed = true;
    if (node->via == self->root || self->wants_any_way ||
        sees(self, nodes[node->parent].point, node->point)) {
        return;
    }
    node->length = INFINITY;
    node->is_bent = true;
    const skt_octant *cell = &tree->cells[node->cell];
    for (uint32_t i = 0; i < cell->neighbour_count; i++) {
        const skt_octant *other = &tree->cells[tree->neighbours.items[cell->first + i]];
        if (other->searched != tree->searches || !nodes[other->node].is_closed) {
            continue;
        }
        float length = nodes[other->node].length + glms_vec3_distance(other->point, node->point);
        if (length < node->length) {
            node->length = length;
            node->parent = other->node;
        }
    }
}

static bool flood_cell(search *self, uint32_t index) {
    skt_octant *cell = &self->tree->cells[index];
    skt_octant_list *flood = &self->air->flood;
    if (cell->flooded == self->tree->searches) {
        return true;
    }
    cell->flooded = self->tree->searches;
    self->has_met |= cell->searched == self->tree->searches;
    return SKT_APPEND(flood->items, flood->count, flood->capacity, index);
}

static skt_status spread_flood(search *self) {
    skt_octree *tree = self->tree;
    const skt_octant_list *flood = &self->air->flood;
    if (self->flooded == flood->count) {
        tree->regions++;
        for (uint32_t i = 0; i < flood->count; i++) {
            tree->cells[flood->items[i]].region = tree->regions;
        }
        return SKT_UNREACHABLE;
    }
    uint32_t cell = flood->items[self->flooded++];
    bool ok = list_neighbours(self, cell);
    for (uint32_t i = 0; ok && i < tree->cells[cell].neighbour_count; i++) {
        ok = flood_cell(self, tree->neighbours.items[tree->cells[cell].first + i]);
    }
    return ok ? SKT_OK : SKT_NO_MEMORY;
}

// Its cell, or its cluster, as the search needs. NO_CELL when memory runs out.
static uint32_t vertex_for(const search *self, uint32_t cell) {
    if (!self->over_clusters) {
        return cell;
    }
    return skt_find_cluster(self->tree, self->volume, cell) ? self->tree->cells[cell].cluster
                                                            : NO_CELL;
}

static float greed_for(const search *self) {
    float radii = glms_vec3_distance(self->start, self->goal) / self->volume->radius;
    float share = glm_clamp_zo((radii - SHORT_TRIP) / (LONG_TRIP - SHORT_TRIP));
    return self->wants_any_way ? GREED_FOR_ANY_WAY : glm_lerp(1, MOST_GREED, share);
}

static bool begin(search *self) {
    skt_airspace *air = self->air;
    self->greed = greed_for(self);
    air->open.count = air->flood.count = 0;
    if (!self->is_guided) {
        air->node_count = 0;
        self->tree->searches++;
    }
    self->nearest = self->root = air->node_count;
    self->has_met = self->is_guided || self->may_fall_short;
    skt_flight_node root = {self->start, .cell = NO_CELL, .parent = self->root, .is_closed = true};
    bool ok = SKT_APPEND(air->nodes, air->node_count, air->node_capacity, root);
    for (uint32_t i = 0; ok && i < self->starts->count; i++) {
        uint32_t vertex = vertex_for(self, self->starts->items[i]);
        ok = vertex != NO_CELL && offer(self, vertex, self->root);
    }
    for (uint32_t i = 0; ok && i < self->goals->count; i++) {
        uint32_t vertex = vertex_for(self, self->goals->items[i]);
        ok = vertex != NO_CELL && flood_cell(self, vertex);
    }
    self->goal_count = air->flood.count;
    return ok;
}

// The flood begins with these.
static bool is_by_the_goal(const search *self, uint32_t cell) {
    return self->tree->cells[cell].flooded == self->tree->searches &&
           skt_lists_octant(&(skt_octant_list){self->air->flood.items, self->goal_count}, cell);
}

static bool expand(search *self, uint32_t index) {
    skt_octree *tree = self->tree;
    skt_flight_node *node = &self->air->nodes[index];
    uint32_t cell = node->cell;
    if (!list_neighbours(self, cell)) {
        return false;
    }
    settle(self, node);
    self->has_arrived = is_by_the_goal(self, cell);
    vec3s nearest = self->air->nodes[self->nearest].point;
    if (self->has_arrived ||
        glms_vec3_distance2(node->point, self->goal) < glms_vec3_distance2(nearest, self->goal)) {
        self->nearest = index;
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < tree->cells[cell].neighbour_count; i++) {
        ok = offer(self, tree->neighbours.items[tree->cells[cell].first + i], index);
    }
    return ok;
}

// How many cells the flood spreads from after this expansion.
static uint32_t flood_turns(const search *self) {
    const uint32_t lead = 16;
    if (self->smaller_end == SKT_START_END) {
        return self->expansions % lead == 0;
    }
    return self->smaller_end == SKT_GOAL_END ? lead : 1;
}

skt_status skt_run_theta_search(search *self) {
    skt_airspace *air = self->air;
    if (!begin(self)) {
        return SKT_NO_MEMORY;
    }
    while (air->open.count > 0) {
        uint32_t index = skt_heap_pop(&air->open);
        if (air->nodes[index].is_closed) {
            continue;
        }
        if (!expand(self, index)) {
            return SKT_NO_MEMORY;
        }
        if (self->has_arrived) {
            return SKT_OK;
        }
        for (uint32_t turns = flood_turns(self); turns > 0 && !self->has_met; turns--) {
            SKT_TRY(spread_flood(self));
        }
        if (++self->expansions == self->most_expansions) {
            return SKT_LIMIT;
        }
    }
    self->tree->regions++;
    for (uint32_t i = self->root + 1; i < air->node_count; i++) {
        self->tree->cells[air->nodes[i].cell].region = self->tree->regions;
    }
    return SKT_UNREACHABLE;
}

bool skt_trace_theta_way(const search *self) {
    const skt_flight_node *nodes = self->air->nodes;
    skt_polyline *way = &self->air->way;
    const skt_flight_node *node = &nodes[self->nearest];
    way->count = 0;
    bool ok = skt_extend_polyline(way, self->has_arrived ? self->goal : node->point);
    for (; ok && node != &nodes[self->root]; node = &nodes[node->parent]) {
        vec3s before = nodes[node->parent].point;
        ok = skt_extend_polyline(way, node->point);
        if (ok && node->is_bent && !sees(self, before, node->point)) {
            ok = skt_extend_polyline(way, skt_bend_between(self->volume, before, node->point));
        }
    }
    ok = ok && skt_extend_polyline(way, self->start);
    for (uint32_t i = 0; ok && i < way->count / 2; i++) {
        vec3s point = way->points[i];
        way->points[i] = way->points[way->count - 1 - i];
        way->points[way->count - 1 - i] = point;
    }
    return ok;
}
