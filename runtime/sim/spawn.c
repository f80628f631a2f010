#include "sim/spawn.h"

#include "motion/transitions.h"

skt_status skt_name_team(skt_world *world, const char *text, skt_name *team, skt_error *error) {
    if (!text || !*text) {
        return SKT_FAIL(error, SKT_INVALID, "team must have a name");
    }
    *team = skt_names_add(&world->entities.names, text, SKT_MAX_NAMES);
    if (*team == SKT_NO_NAME && world->entities.names.count == SKT_MAX_NAMES) {
        return SKT_FAIL(error, SKT_LIMIT, "a world holds at most %d names", SKT_MAX_NAMES);
    }
    return *team == SKT_NO_NAME ? SKT_OUT_OF_MEMORY(error) : SKT_OK;
}

skt_status skt_add_entity(skt_world *world, skt_actor actor, const char *team, skt_tree *tree,
                          uint32_t *slot, skt_error *error) {
    skt_population *entities = &world->entities;
    if (entities->registry.living >= SKT_MAX_ENTITIES || entities->last_id == INT32_MAX) {
        return SKT_FAIL(error, SKT_LIMIT, "a world holds at most %d entities at once, and %d ever",
                        SKT_MAX_ENTITIES, INT32_MAX);
    }
    SKT_TRY(skt_name_team(world, team, &actor.team, error));
    if (!world->runs_hooks && entities->registry.order_count == entities->registry.capacity) {
        skt_registry_tidy(&entities->registry);
    }
    skt_brain *brain = skt_brain_create(tree);
    if (!brain || !skt_population_make_room(entities)) {
        skt_brain_destroy(brain);
        return SKT_OUT_OF_MEMORY(error);
    }

    actor.id = ++entities->last_id;
    actor.visibility = 1;
    actor.previous = actor.position;
    actor.gaze = actor.previous_facing = actor.facing;
    actor.previous_up = actor.up;
    brain->next_think = world->clock.now + 1;
    brain->random = skt_random_stream(world->seed, actor.id);

    *slot = skt_population_add(entities, actor.id);
    entities->registry.actors[*slot] = actor;
    entities->movers[*slot] = (skt_mover){
        .place = {actor.position, SKT_NO_POLY},
        .clock = world->clock,
        .order = {.goal_place.poly = SKT_NO_POLY, .crawl.mode = SKT_CRAWL_OFF},
        .reports = {actor.position, world->clock.now, world->clock.now, false},
    };
    entities->brains[*slot] = brain;
    return SKT_OK;
}

void skt_start_moving(skt_world *world, uint32_t slot, const skt_mover *model, skt_place place,
                      const skt_surface_contact *hold) {
    const skt_actor *actor = &world->entities.registry.actors[slot];
    skt_mover *mover = &world->entities.movers[slot];
    mover->body = model->body;
    mover->mesh = model->mesh;
    mover->place = place;
    skt_mode_change start = hold ? skt_take_hold(*hold) : skt_change_to(SKT_MODE_WALK, SKT_ZERO);
    skt_environment env = {.bvh = skt_scene_bvh(&world->scene)};
    skt_change_mode(mover, actor, &env, &start);

    // Each starts part of the way through its delay, so that a pack does not leap as one.
    skt_random phase = skt_random_stream(~world->seed, actor->id);
    double delay = skt_random_unit(&phase) * mover->body.crawl.launch_delay;
    mover->launch_ready = skt_step_after(&mover->clock, mover->clock.now, delay);
}
