// The public calls about seeing, hearing and the gaze.
#include "api/check.h"
#include "entity/body.h"
#include "sim/think.h"
#include "skitter/entity.h"
#include "skitter/orders.h"

skt_status skt_agent_set_senses(skt_world *world, skt_entity agent, const skt_senses *senses,
                                skt_error *error) {
    uint32_t slot;
    SKT_TRY(skt_find_agent(world, agent, &slot, error));
    skt_senses accepted;
    SKT_TRY(skt_accept_senses(world, senses, &accepted, error));
    world->entities.perceptions[slot].senses = accepted;
    return SKT_OK;
}

skt_status skt_agent_get_senses(const skt_world *world, skt_entity agent, skt_senses *senses,
                                skt_error *error) {
    SKT_REQUIRE(senses, error);
    uint32_t slot;
    SKT_TRY(skt_find_agent(world, agent, &slot, error));
    *senses =
        skt_senses_scaled(world->entities.perceptions[slot].senses, world->frame.units_per_metre);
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
    uint32_t slot;
    SKT_TRY(skt_find_agent(world, agent, &slot, error));
    const skt_perception *perception = &world->entities.perceptions[slot];
    const skt_clock *clock = &world->entities.movers[slot].clock;
    vec3s eye = skt_eye_position(&world->entities.registry.actors[slot], &perception->senses.sight);
    *view = (skt_perception_view){
        .awareness = skt_awareness(perception),
        .last_heard = last_known_of(world, clock, &perception->last_heard),
        .eye = skt_point_out(&world->frame, eye),
    };
    if (skt_entity_alive(world, perception->target)) {
        view->target = perception->target;
        view->sees_target = perception->sees_target;
        view->last_seen = last_known_of(world, clock, &perception->last_seen);
    }
    return SKT_OK;
}

skt_status skt_agent_can_see(skt_world *world, skt_entity agent, skt_entity other, float range,
                             float fov, bool *seen, skt_error *error) {
    SKT_REQUIRE(seen, error);
    uint32_t slot;
    uint32_t other_slot;
    SKT_TRY(skt_find_agent(world, agent, &slot, error));
    SKT_TRY(skt_find_entity(world, other, &other_slot, error));
    SKT_TRY(skt_check_range("range", range, SKT_DEFAULT, INFINITY, error));
    SKT_TRY(skt_check_range("fov", fov, SKT_DEFAULT, 360, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));

    skt_sight sight = world->entities.perceptions[slot].senses.sight;
    sight.range = range < 0 ? sight.range : skt_length_in(&world->frame, range);
    sight.fov = fov < 0 ? sight.fov : fov;
    const skt_actor *actors = world->entities.registry.actors;
    const skt_actor *target = &actors[other_slot];
    skt_eye eye = skt_eye_of(&actors[slot], &sight, skt_scene_bvh(&world->scene));
    *seen = skt_eye_sees(&eye, sight.range, target->position, target->up, target->height);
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
    uint32_t slot;
    SKT_TRY(skt_find_entity(world, other, &slot, error));
    *actor = &world->entities.registry.actors[slot];
    return SKT_OK;
}

skt_status skt_agent_set_target(skt_world *world, skt_entity agent, skt_entity target,
                                skt_error *error) {
    uint32_t slot;
    const skt_actor *actor;
    SKT_TRY(skt_find_agent(world, agent, &slot, error));
    SKT_TRY(find_other(world, agent, target, &actor, error));
    skt_assign_target(&world->entities.perceptions[slot], actor,
                      &world->entities.movers[slot].clock);
    return SKT_OK;
}

skt_status skt_world_noise(skt_world *world, skt_vec3 position, float radius, skt_entity source,
                           void (*heard_by)(skt_entity, void *user), void *user, skt_error *error) {
    SKT_REQUIRE(world, error);
    vec3s point;
    SKT_TRY(skt_accept_point(world, "position", position, &point, error));
    SKT_TRY(skt_check_range("radius", radius, 0, INFINITY, error));
    radius = skt_length_in(&world->frame, radius);

    skt_population *entities = &world->entities;
    for (uint32_t i = 0; i < entities->registry.order_count; i++) {
        uint32_t slot = entities->registry.order[i];
        const skt_actor *actor = &entities->registry.actors[slot];
        if (!actor->is_agent || actor->id == source ||
            !skt_hear(&entities->perceptions[slot], actor, point, radius,
                      &entities->movers[slot].clock)) {
            continue;
        }
        skt_post_event(world, (skt_event){.type = SKT_EVENT_HEARD,
                                          .agent = actor->id,
                                          .other = source,
                                          .vector = position});
        if (heard_by) {
            world->callbacks++;
            heard_by(actor->id, user);
            world->callbacks--;
        }
    }
    return SKT_OK;
}

static void order_gaze(skt_world *world, uint32_t slot, skt_gaze order) {
    skt_population *entities = &world->entities;
    const skt_actor *actor = &entities->registry.actors[slot];
    order.pitch = entities->gazes[slot].pitch;
    entities->gazes[slot] = order;
    entities->brains[slot]->gaze_owner = skt_ordering_node(world, actor->id);
    skt_gaze_aim(&entities->gazes[slot], actor, &entities->perceptions[slot], &entities->registry);
}

skt_status skt_agent_watch(skt_world *world, skt_entity agent, skt_entity entity, skt_vec3 point,
                           skt_error *error) {
    uint32_t slot;
    const skt_actor *other;
    SKT_TRY(skt_find_agent(world, agent, &slot, error));
    SKT_TRY(find_other(world, agent, entity, &other, error));
    bool is_point = entity == SKT_NO_ENTITY;
    skt_gaze order = {.mode = is_point ? SKT_GAZE_POINT : SKT_GAZE_ENTITY, .entity = entity};
    if (is_point) {
        // A point is where feet would be, so look at whoever might stand there, not at the floor.
        const skt_actor *actor = &world->entities.registry.actors[slot];
        vec3s eye = skt_eye_position(actor, &world->entities.perceptions[slot].senses.sight);
        SKT_TRY(skt_accept_point(world, "point", point, &order.point, error));
        order.point = skt_point_to_watch(eye, order.point, actor->up, actor->height);
    }
    order_gaze(world, slot, order);
    return SKT_OK;
}

skt_status skt_agent_sweep_gaze(skt_world *world, skt_entity agent, float sweep, float period,
                                skt_error *error) {
    uint32_t slot;
    SKT_TRY(skt_find_agent(world, agent, &slot, error));
    SKT_TRY(skt_check_range("sweep", sweep, 0, 360, error));
    SKT_TRY(skt_check_positive("period", period, error));

    const skt_gaze *gaze = &world->entities.gazes[slot];
    skt_gaze order = {.mode = SKT_GAZE_SWEEP, .since = world->entities.movers[slot].clock.now};
    if (gaze->mode == SKT_GAZE_SWEEP) {
        order = *gaze;
    }
    order.sweep = glm_rad(sweep);
    order.period = period;
    order_gaze(world, slot, order);
    return SKT_OK;
}

skt_status skt_agent_look_ahead(skt_world *world, skt_entity agent, skt_error *error) {
    uint32_t slot;
    SKT_TRY(skt_find_agent(world, agent, &slot, error));
    order_gaze(world, slot, (skt_gaze){.mode = SKT_GAZE_RETURNING});
    return SKT_OK;
}
