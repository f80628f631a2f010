#include "scene/variants.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "space/navmesh/staging.h"

enum {
    MOST_SPARE_VARIANTS = 96
};

static void destroy(skt_variant *variant) {
    skt_navmesh_destroy(variant->mesh);
    skt_level_release(variant->level);
    skt_free(variant);
}

void skt_variants_free(skt_variants *self) {
    for (uint32_t i = 0; i < self->count; i++) {
        destroy(self->items[i]);
    }
    skt_free((void *)self->items);
    *self = (skt_variants){0};
}

// The order of obstacles makes no difference to a bake.
static uint64_t signature_of(const skt_nav_edits *edits) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < edits->obstacle_count; i++) {
        digest += skt_digest_obb(1, edits->obstacles[i]);
    }
    for (uint32_t i = 0; i < edits->area_count; i++) {
        const skt_nav_area *area = &edits->areas[i];
        digest = skt_digest_obb(digest + area->moves, skt_area_shape(area));
        digest = skt_digest_number(digest, area->cost);
    }
    return digest;
}

static skt_status stage(skt_variant *variant, const skt_nav_edits *edits, const skt_variant *like,
                        skt_error *error) {
    SKT_TRY(skt_navmesh_copy(variant->original, &variant->mesh, error));
    SKT_TRY(skt_navmesh_stage(variant->mesh, edits, error));
    if (like) {
        skt_navmesh_copy_bakes(variant->mesh, like->mesh);
    }
    return SKT_OK;
}

skt_status skt_variant_for(skt_variants *self, skt_level *level, const skt_navmesh *original,
                           const skt_nav_edits *edits, const skt_variant *like,
                           skt_variant **variant, skt_error *error) {
    uint64_t signature = signature_of(edits);
    for (uint32_t i = 0; i < self->count; i++) {
        if (self->items[i]->signature == signature && self->items[i]->original == original) {
            *variant = self->items[i];
            return SKT_OK;
        }
    }
    bool has_room = SKT_RESERVE(self->items, self->capacity, self->count + 1);
    skt_variant *made = has_room ? skt_alloc(1, sizeof *made) : NULL;
    if (!made) {
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_level_retain(level);
    *made = (skt_variant){level, original, signature, .last_used = self->sweeps};
    skt_status status = stage(made, edits, like, error);
    if (status != SKT_OK) {
        destroy(made);
        return status;
    }
    *variant = self->items[self->count++] = made;
    return SKT_OK;
}

skt_status skt_finish_variant(skt_variant *variant, skt_error *error) {
    if (!variant->is_finished) {
        SKT_TRY(skt_navmesh_commit(variant->mesh, error));
        variant->is_finished = true;
    }
    return SKT_OK;
}

static int compare_latest_first(const void *a, const void *b) {
    uint32_t left = (*(skt_variant *const *)a)->last_used;
    uint32_t right = (*(skt_variant *const *)b)->last_used;
    return (left < right) - (left > right);
}

void skt_sweep_variants(skt_variants *self) {
    uint32_t room = MOST_SPARE_VARIANTS;
    for (uint32_t i = 0; i < self->count; i++) {
        room += self->items[i]->last_used == self->sweeps;
    }
    if (self->count > room) {
        qsort((void *)self->items, self->count, sizeof(void *), compare_latest_first);
    }
    while (self->count > room) {
        destroy(self->items[--self->count]);
    }
    self->sweeps++;
}
