// The public calls that run a world, and read its events and its timings.
#include "sim/step.h"
#include "api/check.h"
#include "base/maths.h"
#include "base/memory.h"

// A longer update drops the rest, so that a slow frame does not make the next one slower still.
static const double LONGEST_UPDATE_SECONDS = 0.25;

skt_status skt_world_step(skt_world *world, uint32_t count, skt_error *error) {
    SKT_TRY(skt_check_idle(world, "step", error));
    if (count >= SKT_NEVER / 2 - world->clock.now) {
        return SKT_FAIL(error, SKT_LIMIT, "a world runs for at most %u steps", SKT_NEVER / 2 - 1);
    }
    unsigned refused = skt_refused_requests();
    world->runs_hooks = true;
    world->blend = 1;
    for (uint32_t i = 0; i < count; i++) {
        skt_step_world(world);
    }
    world->runs_hooks = false;
    return refused == skt_refused_requests() ? SKT_OK : SKT_OUT_OF_MEMORY(error);
}

skt_status skt_world_update(skt_world *world, double seconds, uint32_t *steps, skt_error *error) {
    SKT_TRY(skt_check_idle(world, "update", error));
    SKT_TRY(skt_check_not_negative("dt", seconds, error));

    // The allowance lets a dt of exactly one step, give or take rounding, run exactly one.
    const double allowance = 1e-4;
    double longest = skt_fmax(LONGEST_UPDATE_SECONDS, 1.0 / world->clock.rate);
    double owed = world->owed_steps + skt_fmin(seconds, longest) * world->clock.rate;
    uint32_t count = (uint32_t)(owed + allowance);
    skt_status status = skt_world_step(world, count, error);
    if (status != SKT_OK && status != SKT_NO_MEMORY) {
        return status;
    }

    world->owed_steps = skt_fmax(owed - count, 0);
    world->blend = (float)world->owed_steps;
    if (steps) {
        *steps = count;
    }
    return status;
}

bool skt_world_next_event(skt_world *world, skt_event *event) {
    return world && event && skt_events_pop(&world->events, event);
}

void skt_world_emit(skt_world *world, skt_entity agent, uint64_t tag) {
    if (!world) {
        return;
    }
    skt_post_event(world, (skt_event){.type = SKT_EVENT_CUSTOM, .agent = agent, .tag = tag});
}

skt_status skt_world_take_stats(skt_world *world, skt_stats *stats, skt_error *error) {
    SKT_REQUIRE(stats, error);
    SKT_TRY(skt_check_idle(world, "take the stats", error));
    *stats = world->profiler.stats;
    world->profiler.stats = (skt_stats){0};
    return SKT_OK;
}

const char *skt_phase_name(skt_phase phase) {
    static const char *const NAMES[SKT_PHASE_COUNT] = {"rebuild", "sense", "think", "plan", "move"};
    return (unsigned)phase < SKT_PHASE_COUNT ? NAMES[phase] : "unknown";
}
