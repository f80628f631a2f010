#include "space/volume/octree_changes.h"

// In radii: how far from a cell a surface can move its point, or a bend between two points. Each is
// pushed up to six radii, by what is within two.
static const float INFLUENCE = 14;

enum {
    STACK_SIZE = 8 * (SKT_MOST_OCTREE_DEPTH + 2)
};

void skt_note_change(skt_octree *self, skt_box box) {
    uint32_t index = 0;
    while (index < self->change_count && !skt_boxes_touch(self->changes[index], box)) {
        index++;
    }
    if (index == self->change_count && index < SKT_MOST_OCTREE_CHANGES) {
        self->changes[self->change_count++] = box;
        return;
    }
    index = index < self->change_count ? index : index - 1;
    self->changes[index] = skt_box_join(self->changes[index], box);
}

// Has the cells and clusters that touch a cell list their neighbours again.
static void unlink_around(skt_octree *self, const skt_volume *volume, uint32_t changed) {
    skt_box around = skt_box_grown(skt_octant_box(&self->cells[changed]), self->finest / 4);
    uint32_t stack[STACK_SIZE] = {0};
    for (uint32_t depth = 1; depth > 0;) {
        skt_octant *cell = &self->cells[stack[--depth]];
        self->discarded += cell->has_neighbours;
        cell->has_neighbours = false;
        cell->neighbour_count = 0;
        if (cell->cluster) {
            self->cells[cell->cluster].has_neighbours = false;
        }
        for (uint32_t i = 0; cell->kind == SKT_OCTANT_SPLIT && i < skt_child_count(volume); i++) {
            if (skt_boxes_touch(around, skt_octant_box(&self->cells[cell->first + i]))) {
                stack[depth++] = cell->first + i;
            }
        }
    }
}

static bool is_influenced(const skt_octant *cell, const skt_volume *volume, skt_box change) {
    vec3s offset = glms_vec3_sub(skt_box_clamp(change, cell->middle), cell->middle);
    return glms_vec3_norm(skt_free_part(volume, offset)) <=
           cell->half * sqrtf(3) + INFLUENCE * volume->radius;
}

static void apply_change(skt_octree *self, const skt_volume *volume, skt_box change) {
    uint32_t stack[STACK_SIZE] = {0};
    for (uint32_t depth = 1; depth > 0;) {
        uint32_t index = stack[--depth];
        skt_octant *cell = &self->cells[index];
        if (cell->kind == SKT_OCTANT_UNKNOWN || !is_influenced(cell, volume, change)) {
            continue;
        }
        if (cell->kind == SKT_OCTANT_SPLIT && skt_is_over_block_size(self, cell) &&
            skt_measure_cell(self, volume, cell) == SKT_OCTANT_SPLIT) {
            for (uint32_t i = 0; i < skt_child_count(volume); i++) {
                stack[depth++] = cell->first + i;
            }
            continue;
        }
        unlink_around(self, volume, index);
        self->discarded++;
        *cell = (skt_octant){cell->middle, cell->half, .block = cell->block};
    }
}

void skt_apply_changes(skt_octree *self, const skt_volume *volume) {
    for (; self->change_count > 0; self->change_count--) {
        apply_change(self, volume, self->changes[self->change_count - 1]);
        self->outdated_regions = self->regions;
    }
}
