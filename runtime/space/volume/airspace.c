#include "space/volume/airspace.h"

#include "space/volume/octree_changes.h"

enum {
    // An octree that has grown to this many cells is started again, as is one that is mostly waste.
    MOST_CELLS = 1 << 21,
    FEW_CELLS = 1 << 14,
};

void skt_airspace_free(skt_airspace *self) {
    for (uint32_t i = 0; i < SKT_MOST_OCTREES; i++) {
        skt_octree_free(&self->trees[i]);
    }
    SKT_FREE_ALL(self->nodes, self->open.keys, self->starts.items, self->goals.items,
                 self->flood.items, self->way.points, self->spare.points, self->corners,
                 self->legs);
}

void skt_airspace_forget(skt_airspace *self) {
    for (uint32_t i = 0; i < SKT_MOST_OCTREES; i++) {
        self->trees[i].count = 0;
    }
    self->next_tree = 0;
}

void skt_airspace_outdate(skt_airspace *self, skt_box box) {
    for (uint32_t i = 0; i < SKT_MOST_OCTREES; i++) {
        if (self->trees[i].count > 0) {
            skt_note_change(&self->trees[i], box);
        }
    }
}

static bool is_worth_keeping(const skt_octree *tree, const skt_volume *volume) {
    return tree->count < MOST_CELLS && tree->searches < INT32_MAX &&
           tree->discarded < tree->count / 2 + FEW_CELLS &&
           glms_vec3_eqv(tree->bounds.min, volume->bounds.min) &&
           glms_vec3_eqv(tree->bounds.max, volume->bounds.max);
}

skt_octree *skt_octree_for(skt_airspace *self, const skt_volume *volume, float radii) {
    float finest = radii * volume->radius;
    skt_octree *tree = NULL;
    for (skt_octree *each = self->trees; each < self->trees + SKT_MOST_OCTREES; each++) {
        if (each->count > 0 && each->radius == volume->radius && each->finest == finest &&
            each->medium == volume->medium) {
            tree = each;
        }
    }
    if (tree && is_worth_keeping(tree, volume)) {
        skt_apply_changes(tree, volume);
        return tree;
    }
    tree = tree ? tree : &self->trees[self->next_tree++ % SKT_MOST_OCTREES];
    return skt_octree_reset(tree, volume, finest) ? tree : NULL;
}

float skt_polyline_length(const skt_polyline *line) {
    float length = 0;
    for (uint32_t i = 1; i < line->count; i++) {
        length += glms_vec3_distance(line->points[i - 1], line->points[i]);
    }
    return length;
}
