#include "api/check.h"

#include "entity/body.h"
#include "scene/commit.h"
#include "scene/meshes.h"
#include "space/bake_progress.h"

// Beyond this a float cannot hold a step's movement.
static const float FARTHEST_METRES = 1e6F;

static skt_status check_not_reporting(const skt_world *world, const char *action,
                                      skt_error *error) {
    return skt_bake_progress_check_idle(
        world->preparing ? world->scene.chunk.geometry->bake_progress : NULL, action, error);
}

static skt_status no_world(skt_error *error) {
    return SKT_FAIL(error, SKT_INVALID, "the world is NULL");
}

skt_status skt_check_may_change(const skt_world *world, const char *action, skt_error *error) {
    if (!world) {
        return no_world(error);
    }
    if (world->callbacks > 0) {
        return SKT_FAIL(error, SKT_BUSY, "cannot %s inside this callback", action);
    }
    return check_not_reporting(world, action, error);
}

skt_status skt_check_idle(const skt_world *world, const char *action, skt_error *error) {
    if (world && world->runs_hooks) {
        return SKT_FAIL(error, SKT_BUSY, "cannot %s inside a hook; do it between steps", action);
    }
    return skt_check_may_change(world, action, error);
}

skt_status skt_find_entity(const skt_world *world, skt_entity entity, skt_parts *found,
                           skt_error *error) {
    if (!world) {
        return no_world(error);
    }
    uint32_t slot = skt_registry_find(&world->entities.registry, entity);
    if (slot == SKT_NO_SLOT) {
        return SKT_FAIL(error, SKT_UNKNOWN_ID, "entity %u has been removed", entity);
    }
    *found = skt_parts_of(&world->entities, slot);
    return SKT_OK;
}

skt_status skt_find_agent(const skt_world *world, skt_entity agent, skt_parts *found,
                          skt_error *error) {
    SKT_TRY(skt_find_entity(world, agent, found, error));
    if (!found->actor->is_agent) {
        return SKT_FAIL(error, SKT_INVALID, "entity %u is a target, not an agent", agent);
    }
    return SKT_OK;
}

skt_status skt_check_watcher(const skt_world *world, skt_entity watcher, skt_entity agent,
                             skt_error *error) {
    if (watcher == SKT_NO_ENTITY) {
        return SKT_OK;
    }
    if (watcher == agent) {
        return SKT_FAIL(error, SKT_INVALID, "entity %u cannot keep out of its own view", agent);
    }
    skt_parts unused;
    return skt_find_entity(world, watcher, &unused, error);
}

skt_status skt_accept_point(const skt_world *world, const char *name, skt_vec3 point, vec3s *result,
                            skt_error *error) {
    SKT_TRY(skt_check_vector(name, point, error));
    *result = skt_point_in(&world->frame, point);
    if (!(glms_vec3_norm2(*result) <= FARTHEST_METRES * FARTHEST_METRES)) {
        return SKT_FAIL(error, SKT_INVALID,
                        "%s (%g, %g, %g) is past the limit of %g km from the level", name, point.x,
                        point.y, point.z, FARTHEST_METRES / 1000);
    }
    return SKT_OK;
}

// A number that is in range in the game's units may not be in metres.
static skt_status check_in_metres(skt_status status, skt_error *error) {
    if (status != SKT_OK && error) {
        skt_error cause = *error;
        skt_describe(error, status, "in metres, %.300s", cause.message);
    }
    return status;
}

skt_status skt_accept_length(const skt_world *world, const char *name, float given, float *length,
                             skt_error *error) {
    SKT_TRY(skt_check_not_negative(name, given, error));
    *length = skt_length_in(&world->frame, given);
    skt_status status = given > 0 ? skt_check_positive(name, *length, error) : SKT_OK;
    return check_in_metres(status, error);
}

skt_status skt_accept_senses(const skt_world *world, const skt_senses *given, skt_senses *senses,
                             skt_error *error) {
    SKT_TRY(skt_senses_check(given, error));
    *senses = skt_senses_scaled(*given, 1.0 / world->frame.units_per_metre);
    return check_in_metres(skt_senses_check(senses, error), error);
}

skt_status skt_convert_body(skt_world *world, const skt_body *given, skt_body *body,
                            skt_error *error) {
    SKT_TRY(check_not_reporting(world, "use a body", error));
    SKT_TRY(skt_body_check(given, error));
    uint32_t kinds = world->link_kinds.count;
    if (kinds < SKT_MAX_LINK_KINDS && given->links >> kinds) {
        return SKT_FAIL(error, SKT_INVALID, "body.links has a kind that is not this world's");
    }
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    *body = skt_body_scaled(*given, 1.0 / world->frame.units_per_metre);
    SKT_TRY(check_in_metres(skt_body_check(body, error), error));
    SKT_TRY(skt_keep_costs(&world->cost_tables, body, error));
    // An agent keeps these with its skeleton.
    body->legs = NULL;
    body->segments = NULL;
    body->crawl.able &= !skt_is_2d(&world->frame);
    return SKT_OK;
}

skt_status skt_catch_up(skt_world *world, skt_error *error) {
    return world->runs_hooks ? skt_commit_pending(&world->scene, error)
                             : skt_commit_due(&world->scene, world->clock.now, error);
}

skt_status skt_accept_body(skt_world *world, const skt_body *given, skt_body *body,
                           const skt_navmesh **mesh, skt_error *error) {
    SKT_TRY(skt_convert_body(world, given, body, error));
    SKT_TRY(skt_catch_up(world, error));
    return skt_scene_mesh(&world->scene, body, mesh, error);
}

skt_status skt_accept_query_body(skt_world *world, const skt_body *given, skt_body *body,
                                 const skt_navmesh **mesh, skt_error *error) {
    SKT_TRY(skt_convert_body(world, given, body, error));
    uint32_t slot = skt_registry_find(&world->entities.registry, world->hook.agent);
    if (slot != SKT_NO_SLOT && world->entities.movers[slot].awaits_bake) {
        return SKT_FAIL(error, SKT_OFF_MESH, "the agent's bake is not ready yet");
    }
    SKT_TRY(skt_commit_batch(&world->scene, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    bool sees_staged = !world->runs_hooks && skt_is_commit_due(&world->scene, world->clock.now);
    return skt_scene_latest_mesh(&world->scene, body, sees_staged, mesh, error);
}

skt_status skt_accept_walker(skt_world *world, const skt_body *given, skt_body *body,
                             const skt_navmesh **mesh, skt_error *error) {
    SKT_TRY(skt_body_check(given, error));
    skt_body walker = *given;
    walker.driver = SKT_DRIVER_SKITTER;
    if (skt_uses_volume(&walker)) {
        *mesh = NULL;
        return skt_convert_body(world, &walker, body, error);
    }
    return skt_accept_query_body(world, &walker, body, mesh, error);
}

skt_status skt_accept_space(skt_world *world, const skt_body *given, skt_surface_kinds kinds,
                            skt_body *body, skt_space *space, skt_error *error) {
    const skt_navmesh *mesh;
    SKT_TRY(skt_body_check(given, error));
    // A flier that asks about surfaces is asking where it could land.
    skt_body asker = kinds == 0 ? *given : skt_body_on_foot(*given);
    SKT_TRY(skt_accept_walker(world, &asker, body, &mesh, error));
    if (!skt_scene_geometry(&world->scene)) {
        return SKT_FAIL(error, SKT_OFF_MESH, "the world has no level, and so no floor");
    }
    if (skt_uses_volume(body)) {
        return skt_world_airspace(world, body, space, error);
    }
    bool is_2d = skt_is_2d(&world->frame);
    if (is_2d && kinds != 0 && !(kinds >> SKT_SURFACE_FLOOR & 1)) {
        return SKT_FAIL(error, SKT_OFF_MESH, "a 2D level has no surface but its floor");
    }
    bool walks = is_2d || kinds == 0 || (!body->crawl.able && kinds == 1U << SKT_SURFACE_FLOOR);
    return skt_world_space(world, body, mesh, walks ? SKT_CRAWL_OFF : SKT_CRAWL_SURFACE, space,
                           error);
}

skt_status skt_accept_crawl(skt_world *world, const skt_body *body, const skt_crawl *given,
                            skt_crawl *crawl, skt_error *error) {
    *crawl = skt_crawl_defaults(1);
    if (given) {
        SKT_TRY(skt_crawl_check(given, error));
        if (given->mode != SKT_CRAWL_OFF && !body->crawl.able && !skt_is_2d(&world->frame)) {
            return SKT_FAIL(error, SKT_INVALID,
                            "crawl needs a body that crawls; give it crawl = true");
        }
        *crawl = skt_crawl_scaled(*given, 1.0 / world->frame.units_per_metre);
        SKT_TRY(check_in_metres(skt_crawl_check(crawl, error), error));
    }
    if (!body->crawl.able || !skt_scene_geometry(&world->scene) ||
        body->driver == SKT_DRIVER_FIXED) {
        crawl->mode = SKT_CRAWL_OFF;
    }
    return SKT_OK;
}

skt_random *skt_query_random(skt_world *world) {
    uint32_t slot = skt_registry_find(&world->entities.registry, world->hook.agent);
    return slot == SKT_NO_SLOT ? &world->random : &world->entities.brains[slot]->random;
}
