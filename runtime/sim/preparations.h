// Bakes that are spread over steps. Each is ready at a step that is reckoned from the level's size,
// whatever the machine's speed and whatever has been baked already, so a replay finds it ready at
// the same one.
#ifndef SKT_SIM_PREPARATIONS_H
#define SKT_SIM_PREPARATIONS_H

#include "base/stream.h"
#include "base/task.h"
#include "entity/body.h"
#include "level/level.h"
#include "space/bake_progress.h"

enum {
    SKT_MOST_PREPARATIONS = 64
};

typedef struct skt_preparation {
    uint32_t id, ready_at;
    uint64_t kind;            // of body, see skt_kind_of_body; 0 if no agent is to wait for it
    struct skt_bake_job *job; // not saved; NULL once the work is done
} skt_preparation;

// It starts as zeros.
typedef struct skt_preparations {
    skt_preparation items[SKT_MOST_PREPARATIONS];
    uint32_t count, last_id;
    uint64_t *ready_kinds; // that agents need not wait for
    uint32_t ready_count, ready_capacity;
} skt_preparations;

void skt_preparations_free(skt_preparations *self);

// A digest of what a body in metres needs baked. Never 0.
uint64_t skt_kind_of_body(const skt_body *body);

// Whether a first bake of a level is long enough to be worth spreading unasked.
bool skt_is_slow_to_bake(const skt_geometry *level, const skt_body *body);

bool skt_is_kind_ready(const skt_preparations *self, uint64_t kind);

// False when memory runs out.
bool skt_note_kind_ready(skt_preparations *self, uint64_t kind);

// NULL if there is none.
skt_preparation *skt_preparation_for(skt_preparations *self, uint64_t kind);

// A level to bake, and the layers of it that the body keeps off.
typedef struct skt_bake_site {
    skt_level *level;
    skt_geometry *geometry;
    skt_layers avoided;
} skt_bake_site;

// The body's costs must last as long as the work does. Gives the new one's id.
skt_status skt_begin_preparation(skt_preparations *self, const skt_body *body, uint64_t kind,
                                 const skt_bake_site *sites, uint32_t site_count, uint32_t now,
                                 uint32_t *id, skt_error *error);

// For one that has come from a save, and has no work. It does nothing if memory runs out.
void skt_resume_preparation(skt_preparation *self, const skt_body *body, skt_bake_site site);

// Does a step's share of the work.
void skt_work_on_preparations(skt_preparations *self, uint32_t now);

// Finishes the work of the first that is due and takes it out, if any is.
bool skt_take_due_preparation(skt_preparations *self, uint32_t now, skt_preparation *due);

void skt_stream_preparations(skt_stream *stream, skt_preparations *self);

#endif
