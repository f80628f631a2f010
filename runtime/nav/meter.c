#include "nav/meter.h"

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

skt_meter skt_meter_start(skt_progress progress, bool leaps, bool crawls) {
    float links = leaps ? LINKS_WEIGHT : 0;
    float total = 1 + links + (crawls ? SURFACES_WEIGHT : 0);
    return (skt_meter){
        .progress = progress, .starts = {0, 1 / total, (1 + links) / total, 1}, .told = -1};
}

void skt_meter_begin(skt_meter *meter, skt_bake_stage stage, float from, float to) {
    if (meter && !meter->telling) {
        float start = meter->starts[stage];
        float span = meter->starts[stage + 1] - start;
        meter->stage = stage;
        meter->from = start + from * span;
        meter->to = start + to * span;
    }
}

static void report(skt_meter *meter, float share) {
    meter->told = share;
    meter->telling = true;
    meter->cancelled = !meter->progress.report(share, meter->stage, meter->progress.user);
    meter->telling = false;
}

bool skt_meter_tell(skt_meter *meter, double done, double total) {
    // Inside the callback, the work is that of another world on the level.
    if (!meter || meter->telling) {
        return true;
    }
    float share = meter->from + (meter->to - meter->from) * (float)skt_fmin(done / total, 1);
    if (!meter->cancelled && share >= meter->told + LEAST_NEWS && share < 1) {
        report(meter, share);
    }
    return !meter->cancelled;
}

void skt_meter_finish(skt_meter *meter) {
    if (meter && meter->told >= 0) {
        report(meter, 1);
    }
}

skt_status skt_meter_check_idle(const skt_meter *meter, const char *action, skt_error *error) {
    if (meter && meter->telling) {
        return SKT_FAIL(error, SKT_BUSY, "cannot %s inside a progress callback", action);
    }
    return SKT_OK;
}
