// The public calls that place an entity, or change its body or its time.
#include "skitter/entity.h"
#include "animation/animate_skeleton.h"
#include "api/check.h"
#include "entity/body.h"
#include "motion/disturbances.h"
#include "motion/orders.h"
#include "motion/placement.h"
#include "motion/turn_rate.h"
#include "scene/commit.h"
#include "sim/fliers.h"
#include "sim/skeletons.h"

skt_status skt_entity_set_position(skt_world *world, skt_entity entity, skt_vec3 position,
                                   const skt_vec3 *velocity, skt_error *error) {
    skt_parts self;
    vec3s point;
    vec3s reported = SKT_ZERO;
    SKT_TRY(skt_find_entity(world, entity, &self, error));
    SKT_TRY(skt_accept_point(world, "position", position, &point, error));
    if (velocity) {
        SKT_TRY(skt_check_vector("velocity", *velocity, error));
        reported = skt_vector_in(&world->frame, *velocity);
        SKT_TRY(skt_check_range("velocity in metres", glms_vec3_norm(reported), 0, 1e9, error));
    }

    skt_report_position(self.mover, self.actor, point, velocity ? &reported : NULL);
    if (self.actor->is_agent) {
        skt_follow_report(self.mover, self.actor, skt_scene_bvh(&world->scene));
    }
    return SKT_OK;
}

skt_status skt_entity_set_facing(skt_world *world, skt_entity entity, skt_vec3 facing,
                                 skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_entity(world, entity, &self, error));
    SKT_TRY(skt_check_vector("facing", facing, error));
    skt_actor *actor = self.actor;
    vec3s level = skt_in_plane(skt_direction_in(&world->frame, facing), actor->up);
    vec3s turned = skt_direction_or(level, SKT_ZERO);
    if (glms_vec3_eq(turned, 0)) {
        return SKT_FAIL(error, SKT_INVALID, "facing cannot be zero, or straight up or down");
    }
    skt_note_reported_facing(self.mover, actor, turned);
    bool looks_ahead = !actor->is_agent || glms_vec3_eqv(actor->gaze, actor->facing);
    actor->gaze = looks_ahead ? turned : actor->gaze;
    actor->facing = actor->previous_facing = turned;
    return SKT_OK;
}

skt_status skt_entity_teleport(skt_world *world, skt_entity entity, skt_vec3 position,
                               skt_error *error) {
    skt_parts self;
    vec3s point;
    SKT_TRY(skt_find_entity(world, entity, &self, error));
    SKT_TRY(skt_accept_point(world, "position", position, &point, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    SKT_TRY(skt_catch_up(world, error));

    self.actor->position = point;
    self.actor->previous = point;
    self.actor->previous_facing = self.actor->facing;
    self.actor->previous_up = self.actor->up;
    self.actor->velocity = SKT_ZERO;
    self.mover->reports = (skt_reports){point, world->clock.now, world->clock.now, false};
    if (self.actor->is_agent) {
        skt_end_order(self.mover, SKT_MOVE_STATUS_IDLE);
        self.mover->drive = SKT_ZERO;
        self.mover->knock = SKT_ZERO;
        self.mover->desired = SKT_ZERO;
        float reach = self.mover->body.radius + self.mover->body.climb;
        skt_forget_skeleton(world->entities.skeletons[self.slot]);
        skt_set_down(self.mover, self.actor, skt_scene_bvh(&world->scene), reach);
    }
    return SKT_OK;
}

skt_status skt_entity_get_terrain(skt_world *world, skt_entity entity, const char **name,
                                  skt_error *error) {
    SKT_REQUIRE(name, error);
    skt_parts self;
    SKT_TRY(skt_find_entity(world, entity, &self, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    vec3s up = skt_way_to_centre(self.mover, self.actor);
    *name = skt_scene_terrain_at(&world->scene, self.actor->position, up, self.actor->height);
    return SKT_OK;
}

// Whether a new body leaves it in the air or the water, or puts it there.
static bool goes_aloft(const skt_mover *mover, const skt_body *body) {
    if (body->driver == SKT_DRIVER_FIXED || !skt_uses_volume(body)) {
        return false;
    }
    return mover->is_aloft || body->swim == SKT_SWIM_ONLY ||
           (body->fly.able && !skt_body_flies(&mover->body));
}

static skt_status change_body(skt_world *world, skt_parts self, const skt_body *body,
                              skt_error *error) {
    skt_body accepted;
    const skt_navmesh *mesh;
    SKT_TRY(skt_convert_body(world, body, &accepted, error));
    if (goes_aloft(self.mover, &accepted)) {
        bool is_alike = self.mover->is_aloft && accepted.radius == self.actor->radius &&
                        accepted.fly.able == self.mover->body.fly.able;
        self.mover->body = accepted;
        skt_change_pace(self.mover, self.actor, self.mover->order.speed);
        if (!is_alike) {
            skt_take_wing(world, self.slot);
        }
        return SKT_OK;
    }
    SKT_TRY(skt_accept_body(world, body, &accepted, &mesh, error));

    const skt_platforms *platforms;
    SKT_TRY(skt_scene_platforms(&world->scene, &accepted, &platforms, error));

    if (self.mover->is_aloft) {
        self.mover->body = accepted;
        skt_fold_wings(world, self.slot, mesh, platforms, false);
    }
    skt_change_body(self.mover, self.actor, &accepted, mesh, skt_scene_bvh(&world->scene));
    skt_change_platforms(self.mover, self.actor, platforms, skt_scene_bvh(&world->scene));
    if (accepted.driver == SKT_DRIVER_FIXED) {
        world->entities.fixed_agents.is_complete = false;
    }
    return SKT_OK;
}

skt_status skt_agent_set_body(skt_world *world, skt_entity agent, const skt_body *body,
                              skt_error *error) {
    SKT_TRY(skt_check_may_change(world, "change a body", error));
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(skt_body_check(body, error));
    skt_skeleton *skeleton;
    SKT_TRY(skt_skeleton_for(world, body, &skeleton, error));
    skt_status status = change_body(world, self, body, error);
    if (status == SKT_OK) {
        skt_give_skeleton(world, self.slot, skeleton);
    } else {
        skt_skeleton_destroy(skeleton);
    }
    return status;
}

skt_status skt_agent_get_body(const skt_world *world, skt_entity agent, skt_body *body,
                              skt_error *error) {
    SKT_REQUIRE(body, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    *body = skt_body_scaled(self.mover->body, world->frame.units_per_metre);
    skt_describe_skeleton(world->entities.skeletons[self.slot], body);
    return SKT_OK;
}

skt_status skt_agent_set_time_scale(skt_world *world, skt_entity agent, double scale,
                                    skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(skt_check_range("the time scale", scale, 0, SKT_MAX_TIME_SCALE, error));
    bool was_frozen = skt_is_frozen(self.mover);
    skt_scale_clock(&self.mover->clock, scale < SKT_MIN_TIME_SCALE ? 0 : scale);
    if (skt_is_frozen(self.mover) && !was_frozen) {
        world->entities.fixed_agents.is_complete = false;
    }
    return SKT_OK;
}

skt_status skt_agent_get_time(const skt_world *world, skt_entity agent, skt_agent_time *time,
                              skt_error *error) {
    SKT_REQUIRE(time, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    const skt_clock *clock = &self.mover->clock;
    *time = (skt_agent_time){skt_exact_seconds_since(clock, 0), clock->scale};
    return SKT_OK;
}
