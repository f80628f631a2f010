// The public call that sets an agent racing a ghost.
#include "api/check.h"
#include "motion/disturbances.h"
#include "motion/modes/ghost.h"
#include "sim/think.h"
#include "skitter/orders.h"

skt_follow_ghost_def skt_follow_ghost_defaults(const skt_world *world) {
    return (skt_follow_ghost_def){
        .rate = 1, .width = 3 * skt_units_per_metre(world), .rubber_band.strength = 0.2F};
}

static skt_status check_race(const skt_world *world, const skt_ghost *ghost,
                             const skt_follow_ghost_def *def, skt_error *error) {
    const float widest = skt_length_out(&world->frame, 1000);
    vec3s unused;
    SKT_TRY(skt_check_range("rate", def->rate, 0, 100, error));
    SKT_TRY(skt_check_not_negative("start", def->start, error));
    SKT_TRY(skt_check_range("offset", def->offset, -widest, widest, error));
    SKT_TRY(skt_check_range("react.width", def->width, 0, widest, error));
    SKT_TRY(skt_check_range("rubber_band.strength", def->rubber_band.strength, 0, 1, error));
    return skt_accept_point(world, "the ghost",
                            skt_ghost_sample(ghost, def->start, def->loop).position, &unused,
                            error);
}

skt_status skt_agent_follow_ghost(skt_world *world, skt_entity agent, skt_ghost *ghost,
                                  const skt_follow_ghost_def *def, skt_error *error) {
    SKT_REQUIRE(ghost && def, error);
    uint32_t slot;
    SKT_TRY(skt_find_agent(world, agent, &slot, error));
    SKT_TRY(check_race(world, ghost, def, error));
    skt_race options = {
        .time = def->start,
        .rate = def->rate,
        .offset = skt_length_in(&world->frame, def->offset),
        .width = skt_length_in(&world->frame, def->width),
        .loop = def->loop,
        .reacts = def->react,
        .band_target = def->rubber_band.target,
        .band_strength = def->rubber_band.strength,
    };
    skt_population *entities = &world->entities;
    skt_mover *mover = &entities->movers[slot];
    skt_actor *actor = &entities->registry.actors[slot];
    entities->brains[slot]->move_owner = skt_ordering_node(world, agent);
    skt_interrupt(mover, actor, skt_scene_bvh(&world->scene));
    skt_start_race(mover, actor, ghost, &options, &world->frame);
    return SKT_OK;
}
