// A *variant* is a level's mesh with some obstacles and areas baked in, in the level's own space.
// Copies of a piece with the same door shut share one. It never changes once it is finished.
#ifndef SKT_SCENE_VARIANTS_H
#define SKT_SCENE_VARIANTS_H

#include "space/navmesh/navmesh.h"

typedef struct skt_variant {
    skt_level *level; // held, since the mesh borrows from its bake
    const skt_navmesh *original;
    uint64_t signature; // of its edits
    skt_navmesh *mesh;
    bool is_finished;
    uint32_t last_used; // in the count of sweeps
} skt_variant;

// It starts as zeros.
typedef struct skt_variants {
    skt_variant **items;
    uint32_t count, capacity;
    uint32_t sweeps;
} skt_variants;

void skt_variants_free(skt_variants *self);

// Finds one, or stages a new one, which need not bake again the tiles that it has in common with
// `like`, unless that is NULL.
skt_status skt_variant_for(skt_variants *self, skt_level *level, const skt_navmesh *original,
                           const skt_nav_edits *edits, const skt_variant *like,
                           skt_variant **variant, skt_error *error);

// Does all the work that is left.
skt_status skt_finish_variant(skt_variant *variant, skt_error *error);

// `variant` may be NULL.
static inline void skt_keep_variant(const skt_variants *self, skt_variant *variant) {
    if (variant) {
        variant->last_used = self->sweeps;
    }
}

// Of those that have not been kept since the last sweep, frees all but the few used most lately.
void skt_sweep_variants(skt_variants *self);

#endif
