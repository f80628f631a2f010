// The public calls that add and remove entities.
#include "api/check.h"
#include "motion/placement.h"
#include "motion/side_footing.h"
#include "sim/awaited_bakes.h"
#include "sim/fliers.h"
#include "sim/spawn.h"
#include "sim/swimmers.h"
#include "sim/think.h"
#include "skitter/entity.h"
#include "space/navmesh/navmesh_space.h"
#include "space/navmesh/staging.h"
#include "space/store/classes.h"
#include "sim/skeletons.h"

skt_status skt_entity_set_team(skt_world *world, skt_entity entity, const char *team,
                               skt_error *error) {
    skt_parts self;
    skt_name name;
    SKT_TRY(skt_find_entity(world, entity, &self, error));
    SKT_TRY(skt_name_team(world, team, &name, error));
    self.actor->team = name;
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

// On a wall or a ceiling near it, which it then `clings` to, or else on the floor.
static skt_status find_footing(skt_world *world, skt_mover *mover, skt_actor *actor,
                               skt_place *place, bool *clings, skt_surface_contact *hold,
                               skt_error *error) {
    *clings = skt_stand_on_wall_near(mover, actor, skt_scene_bvh(&world->scene),
                                     skt_floor_reach(&mover->body), hold);
    if (!mover->mesh || *clings) {
        return SKT_OK;
    }
    skt_space floor;
    SKT_TRY(skt_world_space(world, &mover->body, mover->mesh, SKT_CRAWL_OFF, &floor, error));
    return skt_require_floor(&floor, "position", place->position, floor.reach, place, error);
}

// The same from a bake of just the tiles around it, which is then thrown away.
static skt_status stand_before_bake(skt_world *world, skt_mover mover, skt_actor *actor,
                                    skt_place *place, bool *clings, skt_error *error) {
    const skt_geometry *level = world->scene.chunk.geometry;
    skt_box near =
        skt_box_grown((skt_box){place->position, place->position}, skt_floor_reach(&mover.body));
    skt_navmesh *tiles;
    SKT_TRY(skt_navmesh_bake_near(level, skt_size_of_body(&mover.body, level->terrains), near,
                                  &tiles, error));
    mover.mesh = tiles;
    skt_surface_contact hold;
    skt_status status = find_footing(world, &mover, actor, place, clings, &hold, error);
    world->searches.diagnosed = NULL;
    skt_navmesh_destroy(tiles);
    *place = (skt_place){*clings ? actor->position : place->position, SKT_NO_POLY};
    return status;
}

static bool starts_aloft(skt_world *world, const skt_body *body, vec3s feet) {
    if (skt_is_amphibious(body)) {
        return skt_is_out_of_depth(world, body, feet);
    }
    return skt_uses_volume(body) && body->driver != SKT_DRIVER_FIXED;
}

static skt_status spawn_flier(skt_world *world, const skt_agent_def *def, const skt_body *body,
                              skt_actor actor, uint32_t *slot, skt_error *error) {
    skt_space space;
    SKT_TRY(skt_world_airspace(world, body, &space, error));
    skt_volume volume = skt_volume_in(&space);
    vec3s centre = skt_centre_over(&volume, actor.position);
    if (!skt_find_room(&volume, &centre, space.reach)) {
        return SKT_FAIL(error, SKT_OFF_MESH, "the body has no room to %s near (%g, %g, %g)",
                        skt_move_name(skt_move_in(&volume)), def->position.x, def->position.y,
                        def->position.z);
    }
    actor.position = skt_feet_under(&volume, centre);
    actor.facing = skt_direction_or(skt_flat(actor.facing), skt_xyz(1, 0, 0));
    SKT_TRY(skt_add_entity(world, actor, def->team, def->tree, slot, error));
    world->entities.movers[*slot].body = *body;
    skt_take_wing(world, *slot);
    return SKT_OK;
}

static skt_status spawn_walker(skt_world *world, const skt_agent_def *def, skt_body body,
                               skt_actor actor, uint32_t *slot, skt_error *error) {
    skt_place place = {actor.position, SKT_NO_POLY};
    const skt_navmesh *mesh = NULL;
    bool awaits_bake = skt_must_await_bake(world, &body);
    if (!awaits_bake) {
        SKT_TRY(skt_accept_body(world, &def->body, &body, &mesh, error));
    }

    skt_mover mover = {.body = body, .mesh = mesh};
    skt_surface_contact hold;
    bool clings = false;
    if (awaits_bake) {
        SKT_TRY(stand_before_bake(world, mover, &actor, &place, &clings, error));
    } else {
        SKT_TRY(find_footing(world, &mover, &actor, &place, &clings, &hold, error));
    }
    SKT_TRY(skt_scene_platforms(&world->scene, &body, &mover.platforms, error));
    skt_place span;
    if (mover.platforms && !skt_span_for_feet(mover.platforms, place.position,
                                              skt_floor_reach(&body), SKT_ALL_SPANS, &span)) {
        return SKT_FAIL(error, SKT_OFF_MESH,
                        "position (%g, %g) is not near or over any place where the body fits; a "
                        "position is the middle of the feet",
                        def->position.x, def->position.y);
    }

    if (!clings) {
        actor.position = place.position;
        actor.facing = skt_direction_or(skt_flat(actor.facing), skt_xyz(1, 0, 0));
    }
    if (awaits_bake) {
        SKT_TRY(skt_await_bake(world, &body, error));
    }
    SKT_TRY(skt_add_entity(world, actor, def->team, def->tree, slot, error));
    if (!awaits_bake) {
        (void)skt_note_body_ready(world, &body);
    }

    skt_population *entities = &world->entities;
    skt_actor *added = &entities->registry.actors[*slot];
    skt_start_moving(world, *slot, &mover, place, clings && !awaits_bake ? &hold : NULL);
    entities->movers[*slot].awaits_bake = awaits_bake;
    if (mover.platforms) {
        entities->movers[*slot].platforms = mover.platforms;
        skt_stand_at(&entities->movers[*slot], added, skt_scene_bvh(&world->scene),
                     skt_step_back_from_ledge(mover.platforms, span));
    }
    return SKT_OK;
}

skt_status skt_agent_spawn(skt_world *world, const skt_agent_def *def, skt_entity *agent,
                           skt_error *error) {
    SKT_REQUIRE(def && agent, error);
    SKT_TRY(skt_check_may_change(world, "add an entity", error));
    vec3s position;
    SKT_TRY(skt_accept_point(world, "position", def->position, &position, error));
    SKT_TRY(skt_check_vector("facing", def->facing, error));
    vec3s facing = skt_direction_or(skt_direction_in(&world->frame, def->facing), SKT_ZERO);
    if (glms_vec3_eq(facing, 0)) {
        return SKT_FAIL(error, SKT_INVALID, "facing is a direction, and cannot be zero");
    }
    skt_senses senses;
    SKT_TRY(skt_accept_senses(world, &def->senses, &senses, error));

    skt_body body;
    SKT_TRY(skt_convert_body(world, &def->body, &body, error));
    skt_actor actor = {
        .is_agent = true,
        .radius = body.radius,
        .height = body.height,
        .position = position,
        .facing = facing,
        .up = SKT_UP,
    };
    uint32_t slot;
    skt_skeleton *skeleton;
    SKT_TRY(skt_skeleton_for(world, &def->body, &skeleton, error));
    skt_status status = starts_aloft(world, &body, actor.position)
                            ? spawn_flier(world, def, &body, actor, &slot, error)
                            : spawn_walker(world, def, body, actor, &slot, error);
    if (status != SKT_OK) {
        skt_skeleton_destroy(skeleton);
        return status;
    }
    skt_give_skeleton(world, slot, skeleton);
    skt_population *entities = &world->entities;
    skt_actor *added = &entities->registry.actors[slot];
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
    SKT_TRY(skt_add_entity(world, actor, def->team, NULL, &slot, error));
    *target = world->entities.registry.actors[slot].id;
    return SKT_OK;
}

bool skt_entity_alive(const skt_world *world, skt_entity entity) {
    return world && skt_registry_actor(&world->entities.registry, entity) != NULL;
}

skt_status skt_entity_remove(skt_world *world, skt_entity entity, skt_error *error) {
    SKT_TRY(skt_check_may_change(world, "remove an entity", error));
    skt_parts self;
    SKT_TRY(skt_find_entity(world, entity, &self, error));
    skt_remove_entity(world, self.slot);
    return SKT_OK;
}
