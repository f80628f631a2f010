
#include "sim/step.h"
#include "scene/commit.h"
#include "scene/rebaking.h"
#include "sim/awaited_bakes.h"
#include "sim/phases.h"
#include "sim/riders.h"
#include "sim/skeletons.h"

void skt_step_world(skt_world *world) {
    skt_population *entities = &world->entities;
    skt_profiler *profiler = &world->profiler;
    skt_begin_step(profiler);
    skt_advance_clock(&world->clock);
    skt_registry_tidy(&entities->registry);
    skt_settle_pieces(world);
    skt_advance_bakes(world);
    skt_advance_commit(&world->scene, world->clock.now);
    skt_scene_bvh(&world->scene);
    skt_end_phase(profiler, SKT_PHASE_REBUILD);

    skt_sense_phase(world);
    skt_end_phase(profiler, SKT_PHASE_SENSE);

    skt_think_phase(world);
    world->planner.first_to_query = world->first_refused;
    world->first_refused = SKT_NO_ENTITY;
    (void)skt_commit_pending(&world->scene, NULL); // that hooks have set
    skt_end_phase(profiler, SKT_PHASE_THINK);

    skt_plan_phase(world);
    skt_end_phase(profiler, SKT_PHASE_PLAN);

    skt_move_phase(world);
    skt_animate_skeletons(world);
    world->scene.changes_in_step = 0;
    skt_end_phase(profiler, SKT_PHASE_MOVE);

    skt_rebake_slice(&world->scene, world->clock.now, profiler->phase_began - profiler->step_began);
    skt_end_phase(profiler, SKT_PHASE_REBUILD);
    skt_end_step(profiler);
}
