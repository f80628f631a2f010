// Adds and removes entities.
#include "base/maths.h"
#include "base/memory.h"
#include "entity/body.h"
#include "motion/cling.h"
#include "motion/placement.h"
#include "motion/race.h"
#include "sim/world.h"
#include "skitter/entity.h"

bool skt_population_make_room(skt_population *entities) {
    uint32_t capacity = skt_registry_capacity_needed(&entities->registry);
    if (capacity == entities->registry.capacity) {
        return true;
    }
    // The registry goes last, since its capacity speaks for all of them.
    return SKT_RESIZE(entities->movers, capacity) && SKT_RESIZE(entities->perceptions, capacity) &&
           SKT_RESIZE(entities->gazes, capacity) && SKT_RESIZE(entities->brains, capacity) &&
           skt_grid_reserve(&entities->grid, capacity) &&
           skt_registry_reserve(&entities->registry, capacity);
}

uint32_t skt_population_add(skt_population *entities, skt_entity id) {
    uint32_t slot = skt_registry_add(&entities->registry, id);
    entities->movers[slot] = (skt_mover){0};
    entities->perceptions[slot] = (skt_perception){0};
    entities->gazes[slot] = (skt_gaze){0};
    entities->brains[slot] = NULL;
    return slot;
}

static void free_slot(skt_population *entities, uint32_t slot) {
    skt_free(entities->movers[slot].path.waypoints);
    skt_free_race(&entities->movers[slot]);
    skt_brain_destroy(entities->brains[slot]);
    entities->movers[slot] = (skt_mover){0};
    entities->brains[slot] = NULL;
}

void skt_population_free(skt_population *entities) {
    for (uint32_t slot = 0; slot < entities->registry.slot_count; slot++) {
        free_slot(entities, slot);
    }
    skt_free(entities->movers);
    skt_free(entities->perceptions);
    skt_free(entities->gazes);
    skt_free(entities->brains);
    skt_free(entities->fixed_agents.ids);
    skt_grid_free(&entities->grid);
    skt_registry_free(&entities->registry);
    skt_names_free(&entities->names);
    *entities = (skt_population){0};
}

static skt_status accept_team(skt_world *world, const char *text, skt_name *team,
                              skt_error *error) {
    if (!text || !*text) {
        return SKT_FAIL(error, SKT_INVALID, "team must have a name");
    }
    *team = skt_names_add(&world->entities.names, text, SKT_MAX_NAMES);
    if (*team == SKT_NO_NAME && world->entities.names.count == SKT_MAX_NAMES) {
        return SKT_FAIL(error, SKT_LIMIT, "a world holds at most %d names", SKT_MAX_NAMES);
    }
    return *team == SKT_NO_NAME ? SKT_OUT_OF_MEMORY(error) : SKT_OK;
}

skt_status skt_entity_set_team(skt_world *world, skt_entity entity, const char *team,
                               skt_error *error) {
    uint32_t slot;
    skt_name name;
    SKT_TRY(skt_find_entity(world, entity, &slot, error));
    SKT_TRY(accept_team(world, team, &name, error));
    world->entities.registry.actors[slot].team = name;
    return SKT_OK;
}

// Takes the actor's position, size, facing and kind, and fills in the rest.
static skt_status add_entity(skt_world *world, skt_actor actor, const char *team, skt_tree *tree,
                             uint32_t *slot, skt_error *error) {
    skt_population *entities = &world->entities;
    if (entities->registry.living >= SKT_MAX_ENTITIES || entities->last_id == INT32_MAX) {
        return SKT_FAIL(error, SKT_LIMIT, "a world holds at most %d entities at once, and %d ever",
                        SKT_MAX_ENTITIES, INT32_MAX);
    }
    SKT_TRY(accept_team(world, team, &actor.team, error));
    if (!world->runs_hooks && entities->registry.order_count == entities->registry.capacity) {
        skt_registry_tidy(&entities->registry);
    }
    skt_brain *brain = skt_brain_create(tree);
    if (!brain || !skt_population_make_room(entities)) {
        skt_brain_destroy(brain);
        return SKT_OUT_OF_MEMORY(error);
    }

    actor.id = ++entities->last_id;
    actor.previous = actor.position;
    actor.gaze = actor.previous_facing = actor.facing;
    actor.previous_up = actor.up;
    brain->next_think = world->clock.now + 1;
    brain->random = skt_random_stream(world->seed, actor.id);

    *slot = skt_population_add(entities, actor.id);
    entities->registry.actors[*slot] = actor;
    entities->movers[*slot] = (skt_mover){
        .place = {actor.position, SKT_NO_POLY},
        .order = {.goal_place.poly = SKT_NO_POLY, .crawl.mode = SKT_CRAWL_OFF},
        .reports = {actor.position, world->clock.now, world->clock.now, false},
    };
    entities->brains[*slot] = brain;
    return SKT_OK;
}

skt_agent_def skt_agent_defaults(const skt_world *world) {
    return (skt_agent_def){
        .facing = {1, 0, 0},
        .body = skt_body_defaults(skt_units_per_metre(world)),
        .senses = skt_senses_defaults(skt_units_per_metre(world)),
        .team = "enemy",
    };
}

// `model` has the body and the mesh, and its contact if it clings.
static void start_moving(skt_world *world, uint32_t slot, const skt_mover *model, skt_place place) {
    const skt_actor *actor = &world->entities.registry.actors[slot];
    skt_mover *mover = &world->entities.movers[slot];
    mover->body = model->body;
    mover->mesh = model->mesh;
    mover->place = place;
    if (model->clinging) {
        skt_take_hold(mover, actor, model->contact);
    } else {
        skt_relocate(mover, actor, skt_scene_bvh(&world->scene));
    }

    // Each starts part of the way through its delay, so that a goal group does not leap as one.
    skt_random phase = skt_random_stream(~world->seed, actor->id);
    double delay = skt_random_unit(&phase) * mover->body.crawl.launch_delay;
    mover->launch_ready = skt_step_after(&world->clock, world->clock.now, delay);
}

skt_status skt_agent_spawn(skt_world *world, const skt_agent_def *def, skt_entity *agent,
                           skt_error *error) {
    SKT_REQUIRE(def && agent, error);
    SKT_TRY(skt_check_may_change(world, "add an entity", error));
    skt_place place = {.poly = SKT_NO_POLY};
    SKT_TRY(skt_accept_point(world, "position", def->position, &place.position, error));
    SKT_TRY(skt_check_vector("facing", def->facing, error));
    vec3s facing = skt_direction_or(skt_direction_in(&world->frame, def->facing), SKT_ZERO);
    if (glms_vec3_eq(facing, 0)) {
        return SKT_FAIL(error, SKT_INVALID, "facing is a direction, and cannot be zero");
    }
    skt_senses senses;
    SKT_TRY(skt_accept_senses(world, &def->senses, &senses, error));

    skt_body body;
    const skt_navmesh *mesh;
    SKT_TRY(skt_accept_body(world, &def->body, &body, &mesh, error));
    skt_mover mover = {.body = body, .mesh = mesh};
    skt_actor actor = {
        .is_agent = true,
        .radius = body.radius,
        .height = body.height,
        .position = place.position,
        .facing = facing,
        .up = SKT_UP,
    };
    bool clings =
        skt_hold_what_is_near(&mover, &actor, skt_scene_bvh(&world->scene), skt_floor_reach(&body));
    if (mesh && !clings) {
        SKT_TRY(skt_require_floor(world, mesh, "position", place.position, skt_floor_reach(&body),
                                  &place, error));
    }

    if (!clings) {
        actor.position = place.position;
        actor.facing = skt_direction_or(skt_flat(facing), skt_xyz(1, 0, 0));
    }
    uint32_t slot;
    SKT_TRY(add_entity(world, actor, def->team, def->tree, &slot, error));

    skt_population *entities = &world->entities;
    skt_actor *added = &entities->registry.actors[slot];
    start_moving(world, slot, &mover, place);
    entities->perceptions[slot].senses = senses;
    if (body.driver == SKT_DRIVER_FIXED) {
        entities->fixed_agents.is_complete = false;
        entities->gazes[slot].pitch = (float)skt_asin(glm_clamp(facing.y, -1, 1));
        added->gaze = skt_resting_gaze(&entities->gazes[slot], added);
    }
    *agent = added->id;
    return SKT_OK;
}

skt_target_def skt_target_defaults(const skt_world *world) {
    skt_body body = skt_body_defaults(skt_units_per_metre(world));
    return (skt_target_def){.radius = body.radius, .height = body.height, .team = "player"};
}

skt_status skt_target_add(skt_world *world, const skt_target_def *def, skt_entity *target,
                          skt_error *error) {
    SKT_REQUIRE(def && target, error);
    SKT_TRY(skt_check_may_change(world, "add an entity", error));
    skt_actor actor = {
        .facing = skt_xyz(1, 0, 0),
        .up = SKT_UP,
    };
    SKT_TRY(skt_accept_point(world, "position", def->position, &actor.position, error));
    SKT_TRY(skt_check_positive("radius", def->radius, error));
    SKT_TRY(skt_check_positive("height", def->height, error));
    SKT_TRY(skt_accept_length(world, "radius", def->radius, &actor.radius, error));
    SKT_TRY(skt_accept_length(world, "height", def->height, &actor.height, error));

    uint32_t slot;
    SKT_TRY(add_entity(world, actor, def->team, NULL, &slot, error));
    *target = world->entities.registry.actors[slot].id;
    return SKT_OK;
}

bool skt_entity_alive(const skt_world *world, skt_entity entity) {
    return world && skt_registry_actor(&world->entities.registry, entity) != NULL;
}

void skt_queue_removal(skt_world *world, uint32_t slot) {
    skt_population *entities = &world->entities;
    skt_entity entity = entities->registry.actors[slot].id;
    if (world->first_removal == SKT_NO_ENTITY) {
        world->first_removal = entity;
    } else {
        entities->brains[skt_registry_find(&entities->registry, world->last_removal)]
            ->next_removal = entity;
    }
    world->last_removal = entity;
}

void skt_finish_removals(skt_world *world) {
    // An exit may remove others; they join this loop instead of nesting another.
    if (world->removing) {
        return;
    }
    skt_population *entities = &world->entities;
    world->removing = true;
    while (world->first_removal != SKT_NO_ENTITY) {
        skt_entity entity = world->first_removal;
        uint32_t slot = skt_registry_find(&entities->registry, entity);
        skt_halt_brain(world, slot, "removed");

        world->first_removal = entities->brains[slot]->next_removal;
        free_slot(entities, slot);
        skt_registry_remove(&entities->registry, slot);
        if (world->host.removed) {
            world->host.removed(entity, world->host.user);
        }
    }
    world->removing = false;
}

skt_status skt_entity_remove(skt_world *world, skt_entity entity, skt_error *error) {
    SKT_TRY(skt_check_may_change(world, "remove an entity", error));
    uint32_t slot;
    SKT_TRY(skt_find_entity(world, entity, &slot, error));
    skt_brain *brain = world->entities.brains[slot];
    if (brain->is_leaving) {
        return SKT_OK;
    }
    brain->is_leaving = true;
    if (brain->walker) {
        brain->walker->abandoned = true;
    } else {
        skt_queue_removal(world, slot);
    }

    if (!world->runs_hooks) {
        world->runs_hooks = true;
        skt_finish_removals(world);
        world->runs_hooks = false;
    }
    return SKT_OK;
}
