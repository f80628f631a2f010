#include "motion/link_traffic.h"
#include "motion/locomotion.h"
#include "motion/orders.h"
#include "motion/rivalry.h"
#include "sense/looking.h"
#include "sim/lifts.h"
#include "sim/phases.h"

static void fetch_ahead(const skt_population *entities, uint32_t i, uint32_t end) {
    if (i + 2 * SKT_FETCH_AHEAD < end) {
        const skt_mover *mover =
            &entities->movers[entities->registry.order[i + 2 * SKT_FETCH_AHEAD]];
        SKT_PREFETCH(&mover->clock);
        SKT_PREFETCH(&mover->order);
        SKT_PREFETCH(&mover->path);
        SKT_PREFETCH(&entities->grid.items[entities->grid.item_of[i + 2 * SKT_FETCH_AHEAD]]);
        skt_prefetch_waypoints(
            &entities->movers[entities->registry.order[i + SKT_FETCH_AHEAD]].path);
    }
}

static void sense_some(uint32_t first, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    skt_world *world = context;
    skt_population *entities = &world->entities;
    skt_surroundings around = {
        .registry = &entities->registry,
        .grid = &entities->grid,
        .bvh = world->scene.bvh,
        .areas = &world->scene.sight_areas,
        .attitudes = &entities->attitudes,
        .look_interval = skt_look_interval(&world->clock, entities->registry.living),
    };
    for (uint32_t i = first; i < end; i++) {
        uint32_t slot = entities->registry.order[i];
        const skt_actor *actor = &entities->registry.actors[slot];
        skt_mover *mover = &entities->movers[slot];
        fetch_ahead(entities, i, end);
        skt_advance_clock(&mover->clock);

        // Those who look about meanwhile read none of the fields that this writes.
        skt_describe_mover(mover, actor, &entities->grid.items[entities->grid.item_of[i]]);
        if (actor->is_agent) {
            mover->link_turn = SKT_LINK_TURN_NONE;
            skt_perceive(&entities->perceptions[slot], actor, &around, &mover->clock);
        }
        if (actor->is_agent && !skt_is_frozen(mover)) {
            skt_gaze_aim(&entities->gazes[slot], actor, &entities->perceptions[slot],
                         &entities->registry);
            skt_track_rival(mover, &entities->registry, &world->frame);
            skt_track_goal(mover, actor, &entities->registry, world->gravity);
        }
    }
}

void skt_sense_phase(skt_world *world) {
    skt_population *entities = &world->entities;
    skt_grid_build(&entities->grid, &entities->registry);
    skt_jobs_run(world->jobs, entities->registry.order_count, SKT_AGENTS_PER_BATCH, sense_some,
                 world);
    if (world->scene.has_queues) {
        skt_run_link_queues(&world->link_queues, entities->movers, &entities->registry);
    }
    if (world->scene.pieces && world->scene.pieces->lift_count > 0) {
        skt_wait_for_lifts(world);
    }
    if (!skt_is_side_view(&world->frame)) {
        skt_direct_link_traffic(entities->movers, &entities->registry, &entities->grid);
    }
}
