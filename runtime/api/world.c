// The public calls that make, destroy and describe a world.
#include "api/check.h"
#include "base/memory.h"
#include "sim/replan.h"
#include "space/navmesh/covert.h"
#include "space/platforms/platform_space.h"
#include "space/surface/crawl.h"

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
        .covert = skt_covert_search_create(),
        .spans = skt_span_search_create(),
    };
    if (!world->jobs || !world->searches.floor || !world->searches.surfaces ||
        !world->searches.spans || !world->searches.lifter || !world->searches.bypass ||
        !world->searches.covert || !skt_events_enlarge(&world->events)) {
        return SKT_OUT_OF_MEMORY(error);
    }

    skt_geometry *geometry = NULL;
    if (def->level) {
        SKT_TRY(skt_level_freeze(def->level, &geometry, error));
        skt_level_retain(def->level);
        world->level = def->level;
    }
    world->scene.chunk = skt_chunk_of(geometry, world->jobs);
    world->scene.listener =
        (skt_commit_listener){skt_replan_after_commit, skt_has_leapers_in_crowd, world};
    world->scene.link_kinds = &world->link_kinds;
    world->seed = def->seed;
    world->given_gravity = def->gravity;
    SKT_TRY(skt_set_frame(world, world->scene.chunk.pose, error));
    world->host = def->host;
    world->posts_state_events = def->state_events;
    world->clock = skt_new_clock(def->rate, 0);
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
    skt_preparations_free(&world->preparations);
    skt_population_free(&world->entities);
    skt_scene_free(&world->scene);
    skt_names_free(&world->link_kinds);
    skt_cost_tables_free(&world->cost_tables);
    SKT_FREE_ALL(world->link_queues.members, world->events.ring, world->path,
                 world->searches.blockers.items, world->view_prices.slots, world->query_points,
                 world->spots);
    skt_choice_free(&world->choice);
    skt_covert_search_destroy(world->searches.covert);
    skt_field_cache_free(&world->field_cache);
    skt_search_destroy(world->searches.floor);
    skt_crawl_search_destroy(world->searches.surfaces);
    skt_span_search_destroy(world->searches.spans);
    skt_lifter_destroy(world->searches.lifter);
    skt_bypass_destroy(world->searches.bypass);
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
