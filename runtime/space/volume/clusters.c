#include "space/volume/clusters.h"

#include "base/memory.h"

enum {
    MOST_MEMBERS = SKT_OCTREE_BLOCK * SKT_OCTREE_BLOCK * SKT_OCTREE_BLOCK
};

typedef struct cell_set {
    uint32_t items[MOST_MEMBERS];
    uint32_t count;
} cell_set;

static bool list_block(skt_octree *self, const skt_volume *volume, uint32_t block,
                       cell_set *cells) {
    skt_box inside = skt_box_grown(skt_octant_box(&self->cells[block]), -self->finest / 4);
    cells->count = 0;
    if (!skt_gather_open_cells(self, volume, inside)) {
        return false;
    }
    for (uint32_t i = 0; i < self->nearby.count; i++) {
        if (self->cells[self->nearby.items[i]].block == block) {
            cells->items[cells->count++] = self->nearby.items[i];
        }
    }
    return true;
}

static vec3s central_point(const skt_octree *self, const cell_set *members) {
    vec3s mean = SKT_ZERO;
    for (uint32_t i = 0; i < members->count; i++) {
        mean = skt_along(mean, self->cells[members->items[i]].point, 1 / (float)members->count);
    }
    vec3s nearest = self->cells[members->items[0]].point;
    for (uint32_t i = 1; i < members->count; i++) {
        vec3s point = self->cells[members->items[i]].point;
        if (glms_vec3_distance2(point, mean) < glms_vec3_distance2(nearest, mean)) {
            nearest = point;
        }
    }
    return nearest;
}

// There is room for the cluster, and the block's cells have their neighbours.
static void grow_cluster(skt_octree *self, uint32_t seed) {
    skt_octant *cells = self->cells;
    uint32_t cluster = self->count++;
    uint32_t block = cells[seed].block;
    cell_set members = {{seed}, 1};
    cells[seed].cluster = cluster;
    for (uint32_t i = 0; i < members.count; i++) {
        const skt_octant *cell = &cells[members.items[i]];
        for (uint32_t k = 0; k < cell->neighbour_count; k++) {
            uint32_t other = self->neighbours.items[cell->first + k];
            if (cells[other].block == block && !cells[other].cluster) {
                cells[other].cluster = cluster;
                members.items[members.count++] = other;
            }
        }
    }
    cells[cluster] = (skt_octant){
        .point = central_point(self, &members), .block = block, .kind = SKT_OCTANT_CLUSTER};
}

static bool list_all_neighbours(skt_octree *self, const skt_volume *volume, const cell_set *cells) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < cells->count; i++) {
        ok = skt_list_neighbours(self, volume, cells->items[i]);
    }
    return ok;
}

// A whole block is grouped at once, so that no cluster depends on which cell was asked about.
bool skt_find_cluster(skt_octree *self, const skt_volume *volume, uint32_t cell) {
    if (self->cells[cell].cluster) {
        return true;
    }
    cell_set cells;
    if (!list_block(self, volume, self->cells[cell].block, &cells) ||
        (cells.count > 1 && !list_all_neighbours(self, volume, &cells)) ||
        !SKT_RESERVE(self->cells, self->capacity, self->count + cells.count)) {
        return false;
    }
    for (uint32_t i = 0; i < cells.count; i++) {
        if (!self->cells[cells.items[i]].cluster) {
            grow_cluster(self, cells.items[i]);
        }
    }
    return true;
}

// Adds to `linked` the other clusters beside a cell.
static bool link_through(skt_octree *self, const skt_volume *volume, uint32_t cell) {
    skt_octant_list *linked = &self->linked;
    bool ok = skt_list_neighbours(self, volume, cell);
    for (uint32_t i = 0; ok && i < self->cells[cell].neighbour_count; i++) {
        uint32_t other = self->neighbours.items[self->cells[cell].first + i];
        ok = skt_find_cluster(self, volume, other);
        uint32_t cluster = self->cells[other].cluster;
        if (ok && cluster != self->cells[cell].cluster && !skt_lists_octant(linked, cluster)) {
            ok = SKT_APPEND(linked->items, linked->count, linked->capacity, cluster);
        }
    }
    return ok;
}

bool skt_link_cluster(skt_octree *self, const skt_volume *volume, uint32_t cluster) {
    if (self->cells[cluster].has_neighbours) {
        return true;
    }
    cell_set cells;
    skt_octant_list *all = &self->neighbours;
    self->linked.count = 0;
    bool ok = list_block(self, volume, self->cells[cluster].block, &cells);
    for (uint32_t i = 0; ok && i < cells.count; i++) {
        ok = self->cells[cells.items[i]].cluster != cluster ||
             link_through(self, volume, cells.items[i]);
    }
    if (!ok || !SKT_RESERVE(all->items, all->capacity, all->count + self->linked.count)) {
        return false;
    }
    skt_octant *own = &self->cells[cluster];
    own->first = all->count;
    own->neighbour_count = self->linked.count;
    own->has_neighbours = true;
    for (uint32_t i = 0; i < self->linked.count; i++) {
        all->items[all->count++] = self->linked.items[i];
    }
    return true;
}
