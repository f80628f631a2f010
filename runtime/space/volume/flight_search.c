// Lazy Theta* over an octree's cells. A flood from the goal keeps pace with it, so that a search
// which must fail costs only the smaller of the two spaces.
#include "space/volume/flight_search.h"

// In radii: the smallest cells of each octree. A finer one is tried only if the last has no way.
static const float CELL_SIZES[] = {4, 2, 1};

// The distance left counts for a little more, which spares most of the cells beside the way.
static const float GREED = 1.15F;
static const uint32_t NO_CELL = UINT32_MAX;

enum {
    MOST_EXPANSIONS = 1 << 18,
    FEW_EXPANSIONS = 1 << 11,
    WORK_PER_EXPANSION = 8,
    // What a failure really costs depends on what is cached, which must change no result.
    WORK_PER_FAILURE = 2000,
};

typedef struct search {
    skt_airspace *air;
    const skt_volume *volume;
    skt_octree *tree;
    vec3s goal;
    uint32_t flooded; // how many of the flood's cells have been spread from
    bool has_met;     // the flood has come to a cell of the search's
    uint32_t nearest; // the closed node that is nearest to the goal
} search;

static bool sees(const search *self, vec3s from, vec3s to) {
    return skt_is_clear_flight(self->volume, from, to, SKT_ROUTE_CLEARANCE);
}

// SKT_NO_MEMORY is told by NO_CELL.
static uint32_t node_of(search *self, uint32_t index) {
    skt_airspace *air = self->air;
    skt_octant *cell = &self->tree->cells[index];
    if (cell->searched != self->tree->searches) {
        if (!SKT_APPEND(air->nodes, air->node_count, air->node_capacity,
                        (skt_flight_node){cell->point, INFINITY, index})) {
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
    if (node->is_closed || length >= node->length) {
        return true;
    }
    node->length = length;
    node->parent = parent;
    node->via = via;
    float rest = GREED * glms_vec3_distance(node->point, self->goal);
    return skt_heap_push(&self->air->open, length + rest, index);
}

// If that trust was misplaced, the way comes from the best of its neighbours.
static void settle(search *self, skt_flight_node *node) {
    const skt_flight_node *nodes = self->air->nodes;
    const skt_octree *tree = self->tree;
    node->is_closed = true;
    if (node->via == 0 || sees(self, nodes[node->parent].point, node->point)) {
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
    bool ok = skt_list_neighbours(tree, self->volume, cell);
    for (uint32_t i = 0; ok && i < tree->cells[cell].neighbour_count; i++) {
        ok = flood_cell(self, tree->neighbours.items[tree->cells[cell].first + i]);
    }
    return ok ? SKT_OK : SKT_NO_MEMORY;
}

static bool may_be_joined(const search *self) {
    const skt_airspace *air = self->air;
    const skt_octant *cells = self->tree->cells;
    for (uint32_t i = 0; i < air->starts.count; i++) {
        for (uint32_t k = 0; k < air->goals.count; k++) {
            if (cells[air->starts.items[i]].region == cells[air->goals.items[k]].region) {
                return true;
            }
        }
    }
    return false;
}

static bool begin(search *self, vec3s from) {
    skt_airspace *air = self->air;
    air->node_count = air->open.count = air->flood.count = 0;
    self->tree->searches++;
    bool ok = skt_cells_in_view(self->tree, self->volume, from, &air->starts) &&
              skt_cells_in_view(self->tree, self->volume, self->goal, &air->goals) &&
              SKT_APPEND(air->nodes, air->node_count, air->node_capacity,
                         (skt_flight_node){from, 0, NO_CELL, .is_closed = true});
    for (uint32_t i = 0; ok && i < air->starts.count; i++) {
        ok = offer(self, air->starts.items[i], 0);
    }
    for (uint32_t i = 0; ok && i < air->goals.count; i++) {
        ok = flood_cell(self, air->goals.items[i]);
    }
    return ok;
}

static bool is_by_the_goal(const search *self, uint32_t cell) {
    const skt_octant_list *goals = &self->air->goals;
    // The flood begins with these.
    for (uint32_t i = 0;
         self->tree->cells[cell].flooded == self->tree->searches && i < goals->count; i++) {
        if (goals->items[i] == cell) {
            return true;
        }
    }
    return false;
}

static bool expand(search *self, uint32_t index) {
    skt_octree *tree = self->tree;
    skt_flight_node *node = &self->air->nodes[index];
    uint32_t cell = node->cell;
    if (!skt_list_neighbours(tree, self->volume, cell)) {
        return false;
    }
    settle(self, node);
    node->sees_goal = is_by_the_goal(self, cell);
    vec3s nearest = self->air->nodes[self->nearest].point;
    if (node->sees_goal ||
        glms_vec3_distance2(node->point, self->goal) < glms_vec3_distance2(nearest, self->goal)) {
        self->nearest = index;
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < tree->cells[cell].neighbour_count; i++) {
        ok = offer(self, tree->neighbours.items[tree->cells[cell].first + i], index);
    }
    return ok;
}

static skt_status run(search *self, uint32_t most, uint32_t *expansions) {
    skt_airspace *air = self->air;
    while (air->open.count > 0) {
        uint32_t index = skt_heap_pop(&air->open);
        if (air->nodes[index].is_closed) {
            continue;
        }
        if (!expand(self, index)) {
            return SKT_NO_MEMORY;
        }
        if (air->nodes[index].sees_goal) {
            return SKT_OK;
        }
        skt_status status = self->has_met ? SKT_OK : spread_flood(self);
        if (status != SKT_OK || ++*expansions == most) {
            return status != SKT_OK ? status : SKT_UNREACHABLE;
        }
    }
    self->tree->regions++;
    for (uint32_t i = 1; i < air->node_count; i++) {
        self->tree->cells[air->nodes[i].cell].region = self->tree->regions;
    }
    return SKT_UNREACHABLE;
}

static bool trace_way(const search *self) {
    const skt_flight_node *nodes = self->air->nodes;
    skt_polyline *way = &self->air->way;
    const skt_flight_node *node = &nodes[self->nearest];
    way->count = 0;
    bool ok = skt_extend_polyline(way, node->sees_goal ? self->goal : node->point);
    for (; ok && node != nodes; node = &nodes[node->parent]) {
        vec3s before = nodes[node->parent].point;
        ok = skt_extend_polyline(way, node->point);
        if (ok && node->is_bent && !sees(self, before, node->point)) {
            ok = skt_extend_polyline(way, skt_bend_between(self->volume, before, node->point));
        }
    }
    ok = ok && skt_extend_polyline(way, nodes[0].point);
    for (uint32_t i = 0; ok && i < way->count / 2; i++) {
        vec3s point = way->points[i];
        way->points[i] = way->points[way->count - 1 - i];
        way->points[way->count - 1 - i] = point;
    }
    return ok;
}

static skt_status search_tree(search *self, vec3s from, skt_flight_effort effort) {
    if (!self->tree || !begin(self, from)) {
        return SKT_NO_MEMORY;
    }
    bool must_arrive = effort != SKT_SEARCH_TOWARDS;
    self->has_met |= !must_arrive;
    uint32_t most = effort == SKT_SEARCH_ALL_WAYS ? MOST_EXPANSIONS : FEW_EXPANSIONS;
    uint32_t expansions = 0;
    skt_status status =
        !must_arrive || may_be_joined(self) ? run(self, most, &expansions) : SKT_UNREACHABLE;
    if (status == SKT_NO_MEMORY || (status != SKT_OK && must_arrive)) {
        self->air->work += WORK_PER_FAILURE;
        return status;
    }
    self->air->work += WORK_PER_EXPANSION * expansions;
    return trace_way(self) ? SKT_OK : SKT_NO_MEMORY;
}

skt_status skt_search_flight(skt_airspace *self, const skt_volume *volume, vec3s from, vec3s to,
                             skt_flight_effort effort) {
    self->work = WORK_PER_EXPANSION;
    self->way.count = 0;
    if (skt_is_clear_flight(volume, from, to, SKT_ROUTE_CLEARANCE)) {
        bool ok = skt_extend_polyline(&self->way, from) && skt_extend_polyline(&self->way, to);
        return ok ? SKT_OK : SKT_NO_MEMORY;
    }
    // A plane has so few cells that it can do without the coarsest.
    size_t first = skt_is_planar(volume) ? 1 : 0;
    size_t end = effort == SKT_SEARCH_ALL_WAYS ? SKT_COUNT_OF(CELL_SIZES) : first + 1;
    skt_status status = SKT_UNREACHABLE;
    for (size_t i = first; i < end && status == SKT_UNREACHABLE; i++) {
        search attempt = {self, volume, skt_octree_for(self, volume, CELL_SIZES[i]), to};
        status = search_tree(&attempt, from, effort);
    }
    return status;
}
