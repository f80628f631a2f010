#include "space/bake_progress.h"

#include <math.h>

#include "base/error.h"
#include "base/maths.h"

// Roughly how long each stage takes, against the floor.
static const float LINKS_WEIGHT = 0.8F;
static const float SURFACES_WEIGHT = 3;

static const float LEAST_NEWS = 0.01F;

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

void skt_bake_progress_begin(skt_bake_progress *bake_progress, skt_bake_stage stage, float from,
                             float to) {
    if (bake_progress && !bake_progress->telling) {
        float start = bake_progress->starts[stage];
        float span = bake_progress->starts[stage + 1] - start;
        bake_progress->stage = stage;
        bake_progress->from = start + from * span;
        bake_progress->to = start + to * span;
    }
}

static void report(skt_bake_progress *bake_progress, float share) {
    bake_progress->told = share;
    bake_progress->telling = true;
    bake_progress->cancelled =
        !bake_progress->progress.report(share, bake_progress->stage, bake_progress->progress.user);
    bake_progress->telling = false;
}

bool skt_bake_progress_tell(skt_bake_progress *bake_progress, double done, double total) {
    // Inside the callback, the work is that of another world on the level.
    if (!bake_progress || bake_progress->telling) {
        return true;
    }
    float share = bake_progress->from +
                  (bake_progress->to - bake_progress->from) * (float)skt_fmin(done / total, 1);
    if (!bake_progress->cancelled && share >= bake_progress->told + LEAST_NEWS && share < 1) {
        report(bake_progress, share);
    }
    return !bake_progress->cancelled;
}

void skt_bake_progress_finish(skt_bake_progress *bake_progress) {
    if (bake_progress && bake_progress->told >= 0) {
        report(bake_progress, 1);
    }
}

skt_status skt_bake_progress_check_idle(const skt_bake_progress *bake_progress, const char *action,
                                        skt_error *error) {
    if (bake_progress && bake_progress->telling) {
        return SKT_FAIL(error, SKT_BUSY, "cannot %s inside a progress callback", action);
    }
    return SKT_OK;
}
