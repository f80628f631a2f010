#include "motion/link_traffic.h"
#include "motion/locomotion.h"
#include "motion/orders.h"
#include "motion/race.h"
#include "sim/phases.h"

static void fetch_ahead(const skt_population *people, uint32_t i, uint32_t end) {
    if (i + 2 * SKT_FETCH_AHEAD < end) {
        const skt_mover *mover = &people->movers[people->registry.order[i + 2 * SKT_FETCH_AHEAD]];
        SKT_PREFETCH(&mover->order);
        SKT_PREFETCH(&mover->path);
        SKT_PREFETCH(&people->grid.items[people->grid.item_of[i + 2 * SKT_FETCH_AHEAD]]);
        skt_prefetch_waypoints(&people->movers[people->registry.order[i + SKT_FETCH_AHEAD]].path);
    }
}

static void sense_some(uint32_t first, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    skt_world *world = context;
    skt_population *people = &world->people;
    skt_surroundings around = {
        .clock = &world->clock,
        .registry = &people->registry,
        .grid = &people->grid,
        .bvh = world->scene.bvh,
        .look_interval = skt_look_interval(&world->clock, people->registry.living),
    };
    for (uint32_t i = first; i < end; i++) {
        uint32_t slot = people->registry.order[i];
        const skt_actor *actor = &people->registry.actors[slot];
        fetch_ahead(people, i, end);

        // Those who look about meanwhile read none of the fields that this writes.
        skt_describe_mover(&people->movers[slot], actor,
                           &people->grid.items[people->grid.item_of[i]]);
        if (actor->is_agent) {
            people->movers[slot].link_turn = SKT_LINK_TURN_NONE;
            skt_perceive(&people->perceptions[slot], actor, &around);
            skt_gaze_aim(&people->gazes[slot], actor, &people->perceptions[slot],
                         &people->registry);
            skt_track_rival(&people->movers[slot], &people->registry, &world->frame);
            skt_track_goal(&people->movers[slot], actor, &people->registry, &world->clock);
        }
    }
}

void skt_sense_phase(skt_world *world) {
    skt_population *people = &world->people;
    skt_grid_build(&people->grid, &people->registry);
    skt_jobs_run(world->jobs, people->registry.order_count, SKT_AGENTS_PER_BATCH, sense_some,
                 world);
    skt_direct_link_traffic(people->movers, &people->registry, &people->grid, &world->clock);
}
