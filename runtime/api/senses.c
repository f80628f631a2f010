// The public calls about seeing, the target and the gaze.
#include "api/check.h"
#include "entity/body.h"
#include "sim/think.h"
#include "skitter/entity.h"
#include "skitter/orders.h"

skt_status skt_agent_set_senses(skt_world *world, skt_entity agent, const skt_senses *senses,
                                skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    skt_senses accepted;
    SKT_TRY(skt_accept_senses(world, senses, &accepted, error));
    self.perception->senses = accepted;
    return SKT_OK;
}

skt_status skt_agent_get_senses(const skt_world *world, skt_entity agent, skt_senses *senses,
                                skt_error *error) {
    SKT_REQUIRE(senses, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    *senses = skt_senses_scaled(self.perception->senses, world->frame.units_per_metre);
    return SKT_OK;
}

static skt_last_known last_known_of(const skt_world *world, const skt_clock *clock,
                                    const skt_recollection *recollection) {
    if (!recollection->known) {
        return (skt_last_known){0};
    }
    return (skt_last_known){true, skt_point_out(&world->frame, recollection->position),
                            skt_seconds_since(clock, recollection->step)};
}

skt_status skt_agent_get_perception(const skt_world *world, skt_entity agent,
                                    skt_perception_view *view, skt_error *error) {
    SKT_REQUIRE(view, error);
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    const skt_clock *clock = &self.mover->clock;
    vec3s eye = skt_eye_position(self.actor, &self.perception->senses.sight);
    *view = (skt_perception_view){
        .awareness = skt_awareness(self.perception, self.actor, &world->entities.registry,
                                   &world->entities.attitudes),
        .last_heard = last_known_of(world, clock, &self.perception->last_heard),
        .eye = skt_point_out(&world->frame, eye),
    };
    if (skt_entity_alive(world, self.perception->target)) {
        view->target = self.perception->target;
        view->sees_target = self.perception->sees_target;
        view->last_seen = last_known_of(world, clock, &self.perception->last_seen);
    }
    return SKT_OK;
}

skt_status skt_agent_can_see(skt_world *world, skt_entity agent, skt_entity other, float range,
                             float fov, bool *seen, skt_error *error) {
    SKT_REQUIRE(seen, error);
    skt_parts self;
    skt_parts target;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(skt_find_entity(world, other, &target, error));
    SKT_TRY(skt_check_range("range", range, SKT_DEFAULT, INFINITY, error));
    SKT_TRY(skt_check_range("fov", fov, SKT_DEFAULT, 360, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));

    skt_sight sight = self.perception->senses.sight;
    sight.range = range < 0 ? sight.range : skt_length_in(&world->frame, range);
    sight.fov = fov < 0 ? sight.fov : fov;
    const skt_sight_areas *areas = &world->scene.sight_areas;
    const skt_actor *seen_one = target.actor;
    float visibility = skt_visibility_in_place(areas, seen_one);
    skt_eye eye = skt_eye_of(self.actor, &sight, skt_scene_bvh(&world->scene), areas);
    *seen = skt_eye_sees(&eye, visibility * sight.range, seen_one->position, seen_one->up,
                         seen_one->height);
    if (!*seen && range < 0 && fov < 0 && sight.peripheral.fov > 0) {
        eye = skt_wide_eye(eye, &sight);
        *seen = skt_eye_sees(&eye, visibility * sight.peripheral.range, seen_one->position,
                             seen_one->up, seen_one->height);
    }
    return SKT_OK;
}

// As skt_find_entity, but none is allowed, and an agent may not name itself.
static skt_status find_other(const skt_world *world, skt_entity agent, skt_entity other,
                             const skt_actor **actor, skt_error *error) {
    *actor = NULL;
    if (other == SKT_NO_ENTITY) {
        return SKT_OK;
    }
    if (other == agent) {
        return SKT_FAIL(error, SKT_INVALID, "agent %u cannot aim at itself", agent);
    }
    skt_parts found;
    SKT_TRY(skt_find_entity(world, other, &found, error));
    *actor = found.actor;
    return SKT_OK;
}

skt_status skt_agent_set_target(skt_world *world, skt_entity agent, skt_entity target,
                                skt_error *error) {
    skt_parts self;
    const skt_actor *actor;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(find_other(world, agent, target, &actor, error));
    skt_assign_target(self.perception, actor, &self.mover->clock);
    return SKT_OK;
}

static void order_gaze(const skt_world *world, const skt_parts *self, skt_gaze order) {
    order.pitch = self->gaze->pitch;
    *self->gaze = order;
    self->brain->owners[SKT_OWNED_GAZE] = skt_ordering_node(world, self->actor->id);
    skt_gaze_aim(self->gaze, self->actor, self->perception, &world->entities.registry);
}

skt_status skt_agent_watch(skt_world *world, skt_entity agent, skt_entity entity, skt_vec3 point,
                           skt_error *error) {
    skt_parts self;
    const skt_actor *other;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(find_other(world, agent, entity, &other, error));
    bool is_point = entity == SKT_NO_ENTITY;
    skt_gaze order = {.mode = is_point ? SKT_GAZE_POINT : SKT_GAZE_ENTITY, .entity = entity};
    if (is_point) {
        // A point is where feet would be, so look at whoever might stand there, not at the floor.
        vec3s eye = skt_eye_position(self.actor, &self.perception->senses.sight);
        SKT_TRY(skt_accept_point(world, "point", point, &order.point, error));
        order.point = skt_point_to_watch(eye, order.point, self.actor->up, self.actor->height);
    }
    order_gaze(world, &self, order);
    return SKT_OK;
}

skt_status skt_agent_sweep_gaze(skt_world *world, skt_entity agent, float sweep, float period,
                                skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    SKT_TRY(skt_check_range("sweep", sweep, 0, 360, error));
    SKT_TRY(skt_check_positive("period", period, error));

    skt_gaze order = {.mode = SKT_GAZE_SWEEP, .since = self.mover->clock.now};
    if (self.gaze->mode == SKT_GAZE_SWEEP) {
        order = *self.gaze;
    }
    order.sweep = glm_rad(sweep);
    order.period = period;
    order_gaze(world, &self, order);
    return SKT_OK;
}

skt_status skt_agent_look_ahead(skt_world *world, skt_entity agent, skt_error *error) {
    skt_parts self;
    SKT_TRY(skt_find_agent(world, agent, &self, error));
    order_gaze(world, &self, (skt_gaze){.mode = SKT_GAZE_RETURNING});
    return SKT_OK;
}
