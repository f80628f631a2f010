#include "space/bake_progress.h"

#include <math.h>

#include "base/error.h"
#include "base/maths.h"

// Roughly how long each stage takes, against the floor.
static const float LINKS_WEIGHT = 0.8F;
static const float SURFACES_WEIGHT = 3;

static const float LEAST_ADVANCE = 0.01F;

const char *skt_bake_stage_name(skt_bake_stage stage) {
    static const char *const names[SKT_BAKE_STAGE_COUNT] = {"floor", "links", "surfaces"};
    return (unsigned)stage < SKT_BAKE_STAGE_COUNT ? names[stage] : "unknown";
}

skt_bake_progress skt_bake_progress_start(skt_progress progress, bool leaps, bool crawls) {
    float links = leaps ? LINKS_WEIGHT : 0;
    float total = 1 + links + (crawls ? SURFACES_WEIGHT : 0);
    return (skt_bake_progress){
        .progress = progress, .starts = {0, 1 / total, (1 + links) / total, 1}, .told = -1};
}

void skt_bake_progress_begin(skt_bake_progress *self, skt_bake_stage stage, float from, float to) {
    if (self && !self->telling) {
        float start = self->starts[stage];
        float span = self->starts[stage + 1] - start;
        self->stage = stage;
        self->from = start + from * span;
        self->to = start + to * span;
    }
}

static void report(skt_bake_progress *self, float share) {
    self->told = share;
    self->telling = true;
    self->cancelled = !self->progress.report(share, self->stage, self->progress.user);
    self->telling = false;
}

bool skt_bake_progress_tell(skt_bake_progress *self, double done, double total) {
    // Inside the callback, the work is that of another world on the level.
    if (!self || self->telling) {
        return true;
    }
    float share = self->from + (self->to - self->from) * (float)skt_fmin(done / total, 1);
    if (!self->cancelled && share >= self->told + LEAST_ADVANCE && share < 1) {
        report(self, share);
    }
    return !self->cancelled;
}

void skt_bake_progress_finish(skt_bake_progress *self) {
    if (self && self->told >= 0) {
        report(self, 1);
    }
}

skt_status skt_bake_progress_check_idle(const skt_bake_progress *self, const char *action,
                                        skt_error *error) {
    if (self && self->telling) {
        return SKT_FAIL(error, SKT_BUSY, "cannot %s inside a progress callback", action);
    }
    return SKT_OK;
}
