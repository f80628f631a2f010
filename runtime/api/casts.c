// The public calls that sweep spheres, meet entities, and aim.
#include "skitter/casts.h"
#include "api/check.h"
#include "curve/intercept.h"
#include "entity/body_cast.h"

// In metres. A cast along the floor of a 2D level keeps this far above it.
static const float SKIMMING_HEIGHT = 0.01F;

static skt_sweep sweep_between(vec3s from, vec3s to, float radius) {
    return (skt_sweep){from, skt_direction_or(glms_vec3_sub(to, from), SKT_ZERO), radius,
                       glms_vec3_distance(from, to)};
}

static bool meets_level(const skt_world *world, const skt_sweep *sweep, skt_layers layers,
                        skt_bvh_hit *hit) {
    const skt_bvh *bvh = world->scene.bvh;
    if (!bvh || glms_vec3_eq(sweep->direction, 0)) {
        return false;
    }
    return sweep->radius > 0
               ? skt_bvh_sweep(bvh, sweep->origin, sweep->radius, sweep->direction, sweep->reach,
                               layers, hit)
               : skt_bvh_ray(bvh, sweep->origin, sweep->direction, sweep->reach, layers, hit);
}

// The first of those that it does not start in. With a team, only that team's friends count.
static skt_entity first_entity(const skt_world *world, skt_sweep sweep, skt_name team,
                               skt_entity ignored, skt_bvh_hit *hit) {
    const skt_registry *registry = &world->entities.registry;
    skt_entity first = SKT_NO_ENTITY;
    for (uint32_t i = 0; i < registry->order_count; i++) {
        const skt_actor *body = &registry->actors[registry->order[i]];
        skt_bvh_hit own;
        if (body->id == SKT_NO_ENTITY || body->id == ignored ||
            !skt_cast_at_body(&world->frame, &sweep, body, &own)) {
            continue;
        }
        bool counts = team == SKT_NO_NAME ||
                      skt_attitude_of(&world->entities.attitudes, team, body->team) == SKT_FRIENDLY;
        if (counts && own.distance > 0 && own.distance < sweep.reach) {
            *hit = own;
            first = body->id;
            sweep.reach = own.distance;
        }
    }
    return first;
}

skt_cast_def skt_cast_defaults(void) {
    return (skt_cast_def){.layers = SKT_ALL_LAYERS};
}

skt_status skt_world_cast(skt_world *world, const skt_cast_def *def, skt_ray_hit *hit,
                          skt_entity *entity, skt_error *error) {
    SKT_REQUIRE(world && def && hit, error);
    vec3s start;
    vec3s end;
    float radius;
    SKT_TRY(skt_accept_point(world, "from", def->from, &start, error));
    SKT_TRY(skt_accept_point(world, "to", def->to, &end, error));
    SKT_TRY(skt_accept_length(world, "radius", def->radius, &radius, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));

    float lowest = radius + SKIMMING_HEIGHT;
    bool skims = skt_is_2d(&world->frame) && fabsf(start.y) < lowest && fabsf(end.y) < lowest;
    if (skims) {
        start.y = end.y = lowest;
    }
    skt_sweep sweep = sweep_between(start, end, radius);
    skt_bvh_hit contact;
    bool found = meets_level(world, &sweep, def->layers, &contact);
    sweep.reach = found ? contact.distance : sweep.reach;
    skt_entity first = def->entities
                           ? first_entity(world, sweep, SKT_NO_NAME, SKT_NO_ENTITY, &contact)
                           : SKT_NO_ENTITY;

    *hit = (skt_ray_hit){0};
    if (found || first != SKT_NO_ENTITY) {
        contact.position.y = skims ? 0 : contact.position.y;
        *hit = (skt_ray_hit){true, skt_point_out(&world->frame, contact.position),
                             skt_direction_out(&world->frame, contact.normal),
                             skt_length_out(&world->frame, contact.distance)};
    }
    if (entity) {
        *entity = first;
    }
    return SKT_OK;
}

skt_status skt_world_raycast(skt_world *world, skt_vec3 from, skt_vec3 to, skt_layers layers,
                             skt_ray_hit *hit, skt_error *error) {
    return skt_world_cast(world, &(skt_cast_def){from, to, .layers = layers}, hit, NULL, error);
}

typedef struct line_of_fire {
    skt_parts shooter, other;
    vec3s from, to;
} line_of_fire;

// From above, shots are level.
static skt_status find_line(const skt_world *world, skt_entity agent, skt_entity other,
                            line_of_fire *line, skt_error *error) {
    SKT_TRY(skt_find_agent(world, agent, &line->shooter, error));
    SKT_TRY(skt_find_entity(world, other, &line->other, error));
    if (agent == other) {
        return SKT_FAIL(error, SKT_INVALID, "agent %u cannot aim at itself", agent);
    }
    const skt_actor *body = line->other.actor;
    line->from = skt_eye_position(line->shooter.actor, &line->shooter.perception->senses.sight);
    line->to = skt_along(body->position, body->up, body->height / 2);
    line->to.y = skt_is_2d(&world->frame) ? line->from.y : line->to.y;
    return SKT_OK;
}

skt_status skt_agent_can_shoot(skt_world *world, skt_entity agent, skt_entity other, float radius,
                               bool *clear, skt_error *error) {
    SKT_REQUIRE(clear, error);
    line_of_fire line;
    SKT_TRY(find_line(world, agent, other, &line, error));
    SKT_TRY(skt_accept_length(world, "radius", radius, &radius, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    if (skt_is_2d(&world->frame)) {
        line.from.y = line.to.y = glm_max(line.from.y, radius + SKIMMING_HEIGHT);
    }
    skt_sweep sweep = sweep_between(line.from, line.to, radius);
    skt_bvh_hit hit;

    // The very middle has to be in the clear too, or a body could be shot where it pokes through a
    // wall.
    skt_sweep centre_line = sweep_between(line.from, line.to, 0);
    sweep.reach = skt_cast_at_body(&world->frame, &sweep, line.other.actor, &hit) ? hit.distance
                                                                                  : sweep.reach;
    *clear = !meets_level(world, &centre_line, SKT_ALL_LAYERS, &hit) &&
             !(radius > 0 && meets_level(world, &sweep, SKT_ALL_LAYERS, &hit)) &&
             first_entity(world, sweep, line.shooter.actor->team, other, &hit) == SKT_NO_ENTITY;
    return SKT_OK;
}

skt_status skt_agent_aim(const skt_world *world, skt_entity agent, skt_entity other, float speed,
                         float gravity, skt_vec3 *velocity, skt_error *error) {
    SKT_REQUIRE(velocity, error);
    line_of_fire line;
    SKT_TRY(find_line(world, agent, other, &line, error));
    SKT_TRY(skt_check_positive("speed", speed, error));
    SKT_TRY(skt_accept_length(world, "speed", speed, &speed, error));
    SKT_TRY(skt_accept_length(world, "gravity", gravity, &gravity, error));
    vec3s take_off;
    if (!skt_intercept(glms_vec3_sub(line.to, line.from), line.other.actor->velocity, speed,
                       gravity, &take_off)) {
        return SKT_FAIL(error, SKT_UNREACHABLE, "no shot of that speed meets it");
    }
    *velocity = skt_vector_out(&world->frame, take_off);
    return SKT_OK;
}
