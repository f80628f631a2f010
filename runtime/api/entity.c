// The public calls that place an entity, or change its body or its time.
#include "skitter/entity.h"
#include "api/check.h"
#include "entity/body.h"
#include "motion/disturbances.h"
#include "motion/placement.h"

skt_status skt_entity_set_position(skt_world *world, skt_entity entity, skt_vec3 position,
                                   const skt_vec3 *velocity, skt_error *error) {
    uint32_t slot;
    vec3s point;
    vec3s reported = SKT_ZERO;
    SKT_TRY(skt_find_entity(world, entity, &slot, error));
    SKT_TRY(skt_accept_point(world, "position", position, &point, error));
    if (velocity) {
        SKT_TRY(skt_check_vector("velocity", *velocity, error));
        reported = skt_vector_in(&world->frame, *velocity);
        SKT_TRY(skt_check_range("velocity in metres", glms_vec3_norm(reported), 0, 1e9, error));
    }

    skt_actor *actor = &world->entities.registry.actors[slot];
    skt_mover *mover = &world->entities.movers[slot];
    skt_report_position(mover, actor, point, velocity ? &reported : NULL);
    if (actor->is_agent) {
        skt_follow_report(mover, actor, skt_scene_bvh(&world->scene));
    }
    return SKT_OK;
}

skt_status skt_entity_teleport(skt_world *world, skt_entity entity, skt_vec3 position,
                               skt_error *error) {
    uint32_t slot;
    vec3s point;
    SKT_TRY(skt_find_entity(world, entity, &slot, error));
    SKT_TRY(skt_accept_point(world, "position", position, &point, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));

    skt_actor *actor = &world->entities.registry.actors[slot];
    skt_mover *mover = &world->entities.movers[slot];
    actor->position = point;
    actor->previous = point;
    actor->previous_facing = actor->facing;
    actor->previous_up = actor->up;
    actor->velocity = SKT_ZERO;
    mover->reports = (skt_reports){point, world->clock.now, world->clock.now, false};
    if (actor->is_agent) {
        skt_end_order(mover, SKT_MOVE_STATUS_IDLE);
        mover->drive = SKT_ZERO;
        mover->knock = SKT_ZERO;
        mover->desired = SKT_ZERO;
        float reach = mover->body.radius + mover->body.climb;
        skt_set_down(mover, actor, skt_scene_bvh(&world->scene), reach);
    }
    return SKT_OK;
}

skt_status skt_agent_set_body(skt_world *world, skt_entity agent, const skt_body *body,
                              skt_error *error) {
    SKT_TRY(skt_check_may_change(world, "change a body", error));
    uint32_t slot;
    skt_body accepted;
    const skt_navmesh *mesh;
    SKT_TRY(skt_find_agent(world, agent, &slot, error));
    SKT_TRY(skt_accept_body(world, body, &accepted, &mesh, error));

    skt_actor *actor = &world->entities.registry.actors[slot];
    skt_mover *mover = &world->entities.movers[slot];
    skt_change_body(mover, actor, &accepted, mesh, skt_scene_bvh(&world->scene));
    if (accepted.driver == SKT_DRIVER_FIXED) {
        world->entities.fixed_agents.is_complete = false;
    }
    return SKT_OK;
}

skt_status skt_agent_get_body(const skt_world *world, skt_entity agent, skt_body *body,
                              skt_error *error) {
    SKT_REQUIRE(body, error);
    uint32_t slot;
    SKT_TRY(skt_find_agent(world, agent, &slot, error));
    *body = skt_body_scaled(world->entities.movers[slot].body, world->frame.units_per_metre);
    return SKT_OK;
}

skt_status skt_agent_set_time_scale(skt_world *world, skt_entity agent, double scale,
                                    skt_error *error) {
    uint32_t slot;
    SKT_TRY(skt_find_agent(world, agent, &slot, error));
    SKT_TRY(skt_check_range("the time scale", scale, 0, SKT_MAX_TIME_SCALE, error));
    skt_mover *mover = &world->entities.movers[slot];
    bool was_frozen = skt_is_frozen(mover);
    skt_scale_clock(&mover->clock, scale < SKT_MIN_TIME_SCALE ? 0 : scale);
    if (skt_is_frozen(mover) && !was_frozen) {
        world->entities.fixed_agents.is_complete = false;
    }
    return SKT_OK;
}

skt_status skt_agent_get_time(const skt_world *world, skt_entity agent, skt_agent_time *time,
                              skt_error *error) {
    SKT_REQUIRE(time, error);
    uint32_t slot;
    SKT_TRY(skt_find_agent(world, agent, &slot, error));
    const skt_clock *clock = &world->entities.movers[slot].clock;
    *time = (skt_agent_time){skt_exact_seconds_since(clock, 0), clock->scale};
    return SKT_OK;
}
