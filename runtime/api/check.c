// A world's life, and the checks that every public call shares.
#include "sim/world.h"

#include "base/memory.h"
#include "entity/body.h"
#include "space/bake_progress.h"

static const float EARTH_GRAVITY = 9.81F;
static const float LEAST_GRAVITY = 1e-3F;
static const float MOST_GRAVITY = 1e6F;

// Beyond this a float cannot hold a step's movement.
static const float FARTHEST_METRES = 1e6F;

skt_world_def skt_world_defaults(void) {
    return (skt_world_def){.rate = 60, .threads = 1};
}

static skt_status set_up(skt_world *world, const skt_world_def *def, skt_error *error) {
    world->jobs = skt_jobs_create(def->threads, def->jobs);
    world->searches = (skt_searches){
        .floor = skt_search_create(),
        .surfaces = skt_crawl_search_create(),
        .lifter = skt_lifter_create(),
        .bypass = skt_bypass_create(),
    };
    if (!world->jobs || !world->searches.floor || !world->searches.surfaces ||
        !world->searches.lifter || !world->searches.bypass || !skt_events_create(&world->events)) {
        return SKT_OUT_OF_MEMORY(error);
    }

    world->frame = (skt_frame){.up = SKT_Y_UP, .units_per_metre = 1};
    if (def->level) {
        SKT_TRY(skt_level_freeze(def->level, &world->geometry, error));
        skt_level_retain(def->level);
        world->level = def->level;
        world->scene.geometry = world->geometry;
        world->scene.jobs = world->jobs;
        world->frame = world->geometry->frame;
    }
    world->seed = def->seed;
    world->gravity = def->gravity > 0 ? skt_length_in(&world->frame, def->gravity) : EARTH_GRAVITY;
    SKT_TRY(
        skt_check_range("gravity in metres", world->gravity, LEAST_GRAVITY, MOST_GRAVITY, error));
    world->host = def->host;
    world->clock = (skt_clock){.rate = def->rate, .dt = 1 / def->rate};
    world->blend = 1;
    world->random = skt_random_stream(def->seed, SKT_NO_ENTITY);
    return SKT_OK;
}

skt_status skt_world_create(const skt_world_def *def, skt_world **world, skt_error *error) {
    SKT_REQUIRE(def && world, error);
    SKT_TRY(skt_check_range("rate", def->rate, 1, 1000, error));
    SKT_TRY(skt_check_not_negative("gravity", def->gravity, error));
    SKT_TRY(skt_check_range("threads", def->threads, 1, SKT_MAX_THREADS, error));

    skt_world *made = skt_alloc(1, sizeof *made);
    if (!made) {
        return SKT_OUT_OF_MEMORY(error);
    }
    skt_status status = set_up(made, def, error);
    if (status != SKT_OK) {
        skt_world_destroy(made);
        return status;
    }
    *world = made;
    return SKT_OK;
}

skt_status skt_world_destroy(skt_world *world) {
    if (!world) {
        return SKT_OK;
    }
    SKT_TRY(skt_check_idle(world, "destroy the world", NULL));
    skt_population_free(&world->entities);
    skt_scene_free(&world->scene);
    skt_free(world->events.ring);
    skt_free(world->path);
    skt_field_cache_free(&world->field_cache);
    skt_search_destroy(world->searches.floor);
    skt_crawl_search_destroy(world->searches.surfaces);
    skt_lifter_destroy(world->searches.lifter);
    skt_bypass_destroy(world->searches.bypass);
    skt_free(world->searches.blockers.items);
    skt_jobs_destroy(world->jobs);
    skt_level_release(world->level);
    skt_free(world);
    return SKT_OK;
}

skt_world_info skt_world_get_info(const skt_world *world) {
    if (!world) {
        return (skt_world_info){0};
    }
    return (skt_world_info){
        .step = world->clock.now,
        .time = skt_time_of(world, world->clock.now),
        .rate = world->clock.rate,
        .gravity = skt_vector_out(&world->frame, skt_xyz(0, -world->gravity, 0)),
        .space = {world->frame.up, world->frame.units_per_metre,
                  skt_length_out(&world->frame, world->frame.wall_height)},
        .entities = world->entities.registry.living,
        .events_waiting = world->events.count,
        .dropped_events = world->events.dropped,
        .hook_agent = world->hook.agent,
    };
}

void skt_world_each_entity(const skt_world *world,
                           void (*visit)(skt_entity entity, bool is_agent, void *user),
                           void *user) {
    if (!world || !visit) {
        return;
    }
    const skt_registry *registry = &world->entities.registry;
    uint32_t *callbacks = (uint32_t *)&world->callbacks; // no world is const itself
    ++*callbacks;
    for (uint32_t i = 0; i < registry->order_count; i++) {
        const skt_actor *actor = &registry->actors[registry->order[i]];
        if (actor->id != SKT_NO_ENTITY) {
            visit(actor->id, actor->is_agent, user);
        }
    }
    --*callbacks;
}

static skt_status check_not_reporting(const skt_world *world, const char *action,
                                      skt_error *error) {
    return skt_bake_progress_check_idle(world->preparing ? world->geometry->bake_progress : NULL,
                                        action, error);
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

skt_status skt_find_entity(const skt_world *world, skt_entity entity, uint32_t *slot,
                           skt_error *error) {
    if (!world) {
        return no_world(error);
    }
    *slot = skt_registry_find(&world->entities.registry, entity);
    if (*slot == SKT_NO_SLOT) {
        return SKT_FAIL(error, SKT_UNKNOWN_ID, "entity %u has been removed", entity);
    }
    return SKT_OK;
}

skt_status skt_find_agent(const skt_world *world, skt_entity agent, uint32_t *slot,
                          skt_error *error) {
    SKT_TRY(skt_find_entity(world, agent, slot, error));
    if (!world->entities.registry.actors[*slot].is_agent) {
        return SKT_FAIL(error, SKT_INVALID, "entity %u is a target, not an agent", agent);
    }
    return SKT_OK;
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

skt_status skt_accept_body(skt_world *world, const skt_body *given, skt_body *body,
                           const skt_navmesh **mesh, skt_error *error) {
    SKT_TRY(check_not_reporting(world, "use a body", error));
    SKT_TRY(skt_body_check(given, error));
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    *body = skt_body_scaled(*given, 1.0 / world->frame.units_per_metre);
    SKT_TRY(check_in_metres(skt_body_check(body, error), error));
    return skt_scene_mesh(&world->scene, body, mesh, error);
}

skt_status skt_accept_walker(skt_world *world, const skt_body *given, skt_body *body,
                             const skt_navmesh **mesh, skt_error *error) {
    SKT_TRY(skt_body_check(given, error));
    skt_body walker = *given;
    walker.driver = SKT_DRIVER_SKITTER;
    return skt_accept_body(world, &walker, body, mesh, error);
}

skt_status skt_accept_crawl(skt_world *world, const skt_body *body, const skt_crawl *given,
                            skt_crawl *crawl, skt_crawl_view *view, skt_error *error) {
    *crawl = skt_crawl_defaults(1);
    if (given) {
        SKT_TRY(skt_crawl_check(given, error));
        if (given->mode != SKT_CRAWL_OFF && !body->crawl.able) {
            return SKT_FAIL(error, SKT_INVALID,
                            "crawl needs a body that crawls; give it crawl = true");
        }
        *crawl = skt_crawl_scaled(*given, 1.0 / world->frame.units_per_metre);
        SKT_TRY(check_in_metres(skt_crawl_check(crawl, error), error));
    }
    if (!body->crawl.able || !world->geometry || body->driver == SKT_DRIVER_FIXED) {
        crawl->mode = SKT_CRAWL_OFF;
    }
    return skt_scene_crawl_view(&world->scene, body, crawl->mode, view, error);
}
