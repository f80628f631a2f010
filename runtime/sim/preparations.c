#include "sim/preparations.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/system.h"
#include "scene/chunk.h"
#include "space/surface/crawl.h"

// Rough costs on a usual machine, in seconds.
static const double TILE_COST = 0.003;
static const double TRIANGLE_COST = 4e-6;
static const double SLICE = 0.003;
static const double SLOW_BAKE = 0.25;

static const double TILE_RADII = 32;
static const double MOST_STEPS = 1200;
static const double FAIR_SAMPLE = 0.05; // of the work, by which to judge its pace
static const double MOST_SLICES_AT_ONCE = 4;
static const uint32_t MOST_READY_KINDS = 4096;

typedef struct skt_bake_job {
    skt_body body;
    skt_task *task;
    skt_bake_progress progress;
    float share;  // of the present site's work that is done
    double spent; // seconds
    uint32_t site, site_count;
    skt_bake_site sites[];
} bake_job;

static bool note_share(float share, skt_bake_stage stage, void *user) {
    (void)stage;
    ((bake_job *)user)->share = share;
    return true;
}

// A failure is met again, and reported, by whoever needs the bake.
static void bake_sites(void *argument) {
    bake_job *self = argument;
    const skt_body *body = &self->body;
    for (; self->site < self->site_count && !self->progress.cancelled; self->site++) {
        const skt_bake_site *site = &self->sites[self->site];
        self->share = 0;
        self->progress = skt_bake_progress_start((skt_progress){note_share, self},
                                                 skt_body_leaps(body), body->crawl.able);
        skt_chunk chunk = skt_chunk_of(site->geometry, NULL);
        const skt_navmesh *mesh;
        const skt_surfaces *graph;
        if (skt_chunk_baked_mesh(&chunk, body, &mesh, NULL) == SKT_OK && mesh && body->crawl.able) {
            (void)skt_surfaces_for(site->geometry, body->radius, site->avoided, &graph, NULL);
        }
    }
}

// Its progress hangs from the levels only while it runs.
static bool run_job(bake_job *self, double until) {
    for (uint32_t i = 0; i < self->site_count; i++) {
        self->sites[i].geometry->bake_progress = &self->progress;
    }
    bool has_ended = skt_task_run(self->task, until);
    for (uint32_t i = 0; i < self->site_count; i++) {
        self->sites[i].geometry->bake_progress = NULL;
    }
    return has_ended;
}

static void end_job(skt_preparation *self, bool cancels) {
    bake_job *job = self->job;
    if (!job) {
        return;
    }
    job->progress.cancelled = cancels;
    run_job(job, INFINITY);
    skt_task_finish(job->task);
    for (uint32_t i = 0; i < job->site_count; i++) {
        skt_level_release(job->sites[i].level);
    }
    skt_free(job);
    self->job = NULL;
}

static bake_job *create_job(const skt_body *body, const skt_bake_site *sites, uint32_t count) {
    bake_job *job = skt_alloc(1, sizeof *job + count * sizeof *sites);
    if (!job || !(job->task = skt_task_create(bake_sites, job))) {
        skt_free(job);
        return NULL;
    }
    job->body = *body;
    for (; job->site_count < count; job->site_count++) {
        job->sites[job->site_count] = sites[job->site_count];
        skt_level_retain(sites[job->site_count].level);
    }
    return job;
}

void skt_preparations_free(skt_preparations *self) {
    for (uint32_t i = 0; i < self->count; i++) {
        end_job(&self->items[i], true);
    }
    skt_free(self->ready_kinds);
    *self = (skt_preparations){0};
}

uint64_t skt_kind_of_body(const skt_body *body) {
    skt_nav_size size = skt_nav_class_of(skt_size_of_body(body, &(skt_names){0}), false);
    const float measures[] = {
        size.radius,    size.height,       size.climb,          size.slope,
        size.crouch,    size.leaps.height, size.leaps.distance, size.leaps.sprint_distance,
        size.leaps.drop};
    uint64_t digest = body->crawl.able ? (uint64_t)body->crawl.avoid + 1 : 0;
    for (size_t i = 0; i < SKT_COUNT_OF(measures); i++) {
        digest = skt_digest_number(digest, measures[i]);
    }
    for (uint32_t i = 0; i < body->cost_count; i++) {
        digest =
            skt_digest_number(skt_digest_text(digest, body->costs[i].name), body->costs[i].cost);
    }
    return digest | 1U;
}

static double cost_of(const skt_geometry *level, const skt_body *body) {
    if (level->flat) {
        return 0;
    }
    vec3s size = glms_vec3_sub(level->bounds.max, level->bounds.min);
    double side = TILE_RADII * body->radius;
    double floor = (size.x / side + 1) * (size.z / side + 1) * TILE_COST +
                   level->triangle_count * TRIANGLE_COST;
    return floor * (1 + skt_body_leaps(body) + 4 * body->crawl.able);
}

bool skt_is_slow_to_bake(const skt_geometry *level, const skt_body *body) {
    return cost_of(level, body) > SLOW_BAKE * (body->crawl.able ? 3 : 1);
}

bool skt_is_kind_ready(const skt_preparations *self, uint64_t kind) {
    for (uint32_t i = 0; i < self->ready_count; i++) {
        if (self->ready_kinds[i] == kind) {
            return true;
        }
    }
    return false;
}

bool skt_note_kind_ready(skt_preparations *self, uint64_t kind) {
    return skt_is_kind_ready(self, kind) || self->ready_count == MOST_READY_KINDS ||
           SKT_APPEND(self->ready_kinds, self->ready_count, self->ready_capacity, kind);
}

skt_preparation *skt_preparation_for(skt_preparations *self, uint64_t kind) {
    for (uint32_t i = 0; i < self->count; i++) {
        if (self->items[i].kind == kind) {
            return &self->items[i];
        }
    }
    return NULL;
}

skt_status skt_begin_preparation(skt_preparations *self, const skt_body *body, uint64_t kind,
                                 const skt_bake_site *sites, uint32_t site_count, uint32_t now,
                                 uint32_t *id, skt_error *error) {
    if (self->count == SKT_MOST_PREPARATIONS || self->last_id == INT32_MAX) {
        return SKT_FAIL(error, SKT_LIMIT,
                        "a world bakes for at most %d bodies in the background at once",
                        SKT_MOST_PREPARATIONS);
    }
    double cost = 0;
    for (uint32_t i = 0; i < site_count; i++) {
        cost += cost_of(sites[i].geometry, body);
    }
    // They are worked on in turn.
    uint32_t start = self->count > 0 ? self->items[self->count - 1].ready_at : now;
    bake_job *job = create_job(body, sites, site_count);
    if (!job) {
        return SKT_OUT_OF_MEMORY(error);
    }
    *id = ++self->last_id;
    self->items[self->count++] =
        (skt_preparation){*id, start + 1 + (uint32_t)skt_fmin(cost / SLICE, MOST_STEPS), kind, job};
    return SKT_OK;
}

void skt_resume_preparation(skt_preparation *self, const skt_body *body, skt_bake_site site) {
    self->job = self->job ? self->job : create_job(body, &site, 1);
}

// A slice is longer if, at the pace so far, the work would not be done in time.
void skt_work_on_preparations(skt_preparations *self, uint32_t now) {
    skt_preparation *first = self->items;
    while (first < self->items + self->count && !first->job) {
        first++;
    }
    if (first == self->items + self->count || first->ready_at <= now) {
        return;
    }
    bake_job *job = first->job;
    double done = ((double)job->site + job->share + 1e-3) / (job->site_count + 1e-3);
    double left = done > FAIR_SAMPLE ? job->spent / done - job->spent : 0;
    double slice = skt_fmax(SLICE, 1.5 * left / (first->ready_at - now));
    double start = skt_system_seconds();
    bool has_ended = run_job(job, start + skt_fmin(slice, MOST_SLICES_AT_ONCE * SLICE));
    job->spent += skt_system_seconds() - start;
    if (has_ended) {
        end_job(first, false);
    }
}

bool skt_take_due_preparation(skt_preparations *self, uint32_t now, skt_preparation *due) {
    if (self->count == 0 || self->items[0].ready_at > now) {
        return false;
    }
    end_job(&self->items[0], false);
    *due = self->items[0];
    memmove(self->items, self->items + 1, --self->count * sizeof *self->items);
    return true;
}

void skt_stream_preparations(skt_stream *stream, skt_preparations *self) {
    skt_stream_u32(stream, &self->last_id);
    skt_stream_count(stream, &self->count, SKT_MOST_PREPARATIONS);
    for (uint32_t i = 0; i < self->count; i++) {
        SKT_STREAM(stream, &self->items[i].id, &self->items[i].ready_at, &self->items[i].kind);
        skt_stream_expect(stream, self->items[i].id <= self->last_id && self->last_id <= INT32_MAX,
                          "its bakes are out of order");
    }
    skt_stream_count(stream, &self->ready_count, MOST_READY_KINDS);
    SKT_STREAM_ROOM(stream, self->ready_kinds, self->ready_count);
    self->ready_capacity = skt_is_reading(stream) ? self->ready_count : self->ready_capacity;
    for (uint32_t i = 0; i < self->ready_count && skt_stream_ok(stream); i++) {
        skt_stream_u64(stream, &self->ready_kinds[i]);
    }
}
