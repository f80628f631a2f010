// One step: rebuild, sense, think, plan, move.
#include "base/maths.h"
#include "base/memory.h"
#include "sim/phases.h"
#include "sim/plan.h"
#include "sim/replan.h"

// A longer update drops the rest, so that a slow frame does not make the next one slower still.
static const double LONGEST_UPDATE_SECONDS = 0.25;

static void step(skt_world *world) {
    skt_population *entities = &world->entities;
    skt_profiler *profiler = &world->profiler;
    skt_begin_step(profiler);
    world->clock.now++;
    skt_registry_tidy(&entities->registry);
    skt_rebuild_meshes(world);
    skt_scene_bvh(&world->scene);
    skt_end_phase(profiler, SKT_PHASE_REBUILD);

    skt_sense_phase(world);
    skt_end_phase(profiler, SKT_PHASE_SENSE);

    skt_think_phase(world);
    skt_end_phase(profiler, SKT_PHASE_THINK);

    skt_plan_phase(world);
    skt_end_phase(profiler, SKT_PHASE_PLAN);

    skt_move_phase(world);
    skt_end_phase(profiler, SKT_PHASE_MOVE);
    skt_end_step(profiler);
}

skt_status skt_world_step(skt_world *world, uint32_t count, skt_error *error) {
    SKT_TRY(skt_check_idle(world, "step", error));
    if (count >= SKT_NEVER / 2 - world->clock.now) {
        return SKT_FAIL(error, SKT_LIMIT, "a world runs for at most %u steps", SKT_NEVER / 2 - 1);
    }
    unsigned refused = skt_refused_requests();
    world->runs_hooks = true;
    world->blend = 1;
    for (uint32_t i = 0; i < count; i++) {
        step(world);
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
