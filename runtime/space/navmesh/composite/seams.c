#include "space/navmesh/composite/seams.h"

#include <stdlib.h>

#include "base/memory.h"

typedef struct update {
    const skt_navmesh *mesh;
    skt_seams old; // by signature
    skt_seams *seams;
} update;

void skt_seams_free(skt_seams *seams) {
    for (uint32_t i = 0; i < seams->count; i++) {
        skt_free(seams->items[i].bridges.items);
    }
    skt_free(seams->items);
    *seams = (skt_seams){0};
}

uint64_t skt_digest_edits_in(uint64_t digest, const skt_nav_edits *edits, skt_box box) {
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        if (skt_boxes_touch(skt_obb_bounds(edits->obstacles[i]), box)) {
            digest = skt_digest_obb(digest, edits->obstacles[i]);
        }
    }
    for (const skt_nav_area *area = edits->areas; area < edits->areas + edits->area_count; area++) {
        if (skt_boxes_touch(area->box, box)) {
            digest = skt_digest_obb(digest + area->moves, skt_area_shape(area));
            digest = skt_digest_number(digest, area->cost);
        }
    }
    return digest;
}

static int compare_signatures(const void *a, const void *b) {
    uint64_t left = ((const skt_seam *)a)->signature;
    uint64_t right = ((const skt_seam *)b)->signature;
    return (left > right) - (left < right);
}

static bool add_seam(update *self, skt_seam seam, skt_pose pose) {
    const skt_navmesh *mesh = self->mesh;
    const skt_mesh_part *own = &mesh->parts->items[seam.parts[0]];
    const skt_mesh_part *other = &mesh->parts->items[seam.parts[1]];
    skt_box reach = skt_reach_of_part(own, pose);
    skt_box zone = {glms_vec3_maxv(reach.min, other->bounds.min),
                    glms_vec3_minv(reach.max, other->bounds.max)};
    // Obstacles count in the parts' revisions.
    skt_nav_edits areas = {.areas = mesh->edits.areas, .area_count = mesh->edits.area_count};
    uint64_t digest = skt_digest_integer(skt_digest_pose(own->revision, pose), seam.stop);
    digest = skt_digest_pose(skt_digest_integer(digest, other->revision), other->pose);
    seam.signature = skt_digest_edits_in(digest, &areas, zone);

    skt_seam *known = self->old.count > 0 ? bsearch(&seam, self->old.items, self->old.count,
                                                    sizeof seam, compare_signatures)
                                          : NULL;
    skt_seams *seams = self->seams;
    if (!SKT_APPEND(seams->items, seams->count, seams->capacity, seam)) {
        return false;
    }
    skt_bridges *bridges = &seams->items[seams->count - 1].bridges;
    if (known) {
        *bridges = known->bridges;
        known->bridges = (skt_bridges){0};
        return true;
    }
    return skt_find_bridges((const skt_navmesh *[]){own->source, other->source},
                            (skt_pose[]){pose, other->pose}, &areas, bridges);
}

static bool add_seams_at(update *self, uint32_t part, uint32_t stop, skt_pose pose) {
    const skt_mesh_parts *parts = self->mesh->parts;
    skt_box floor = skt_posed_box(pose, skt_floor_bounds(parts->items[part].source));
    bool ok = true;
    for (uint32_t cursor = 1, i; ok && skt_box_tree_next(&parts->tree, &cursor, floor, &i);) {
        const skt_mesh_part *other = &parts->items[i];
        if (!other->is_moving && (stop == SKT_NO_STOP ? i < part : !other->is_lift)) {
            ok = add_seam(self, (skt_seam){.parts = {part, i}, .stop = stop}, pose);
        }
    }
    return ok;
}

bool skt_update_seams(skt_seams *seams, const skt_navmesh *mesh, const skt_part_def *defs) {
    update self = {mesh, *seams, seams};
    *seams = (skt_seams){0};
    if (self.old.count > 0) {
        qsort(self.old.items, self.old.count, sizeof *self.old.items, compare_signatures);
    }
    bool ok = true;
    for (uint32_t i = 0; i < mesh->parts->count && ok; i++) {
        ok = defs[i].is_moving || add_seams_at(&self, i, SKT_NO_STOP, defs[i].pose);
        for (uint32_t stop = 0; stop < defs[i].stop_count && ok; stop++) {
            ok = add_seams_at(&self, i, stop, defs[i].stops[stop]);
        }
    }
    skt_seams_free(&self.old);
    return ok;
}
