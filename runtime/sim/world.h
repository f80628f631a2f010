// All that a world holds.
#ifndef SKT_SIM_WORLD_H
#define SKT_SIM_WORLD_H

#include "base/error.h"
#include "base/jobs.h"
#include "entity/cost_tables.h"
#include "motion/modes/link.h"
#include "motion/placement.h"
#include "scene/scene.h"
#include "sim/events.h"
#include "sim/population.h"
#include "sim/preparations.h"
#include "sim/profiler.h"
#include "sim/shared_searches.h"
#include "skitter/query.h"
#include "space/volume/volume_space.h"
#include "tactics/query.h"

// Agents take turns at the step's planning budget.
typedef struct skt_planner {
    skt_entity last_served;
    skt_entity first_to_query; // see skt_world_can_query
    uint32_t debt; // work beyond the last step's budget, since a search is never cut short
    skt_shared_searches shared;
} skt_planner;

struct skt_world {
    skt_level *level; // NULL in empty space
    skt_frame frame;  // of core space, which is that of its level or its first piece
    uint64_t seed;
    float gravity;       // m/s^2
    float given_gravity; // in the game's units; 0 for the Earth's
    skt_host host;
    bool posts_state_events;

    skt_clock clock;
    double owed_steps; // the part of a step that updates have covered but not run
    float blend;       // how far smoothed positions are from the previous step to the last
    skt_random random; // for the game's own queries
    skt_population entities;
    skt_scene scene;
    skt_names link_kinds; // see scene/link_kinds.h
    skt_cost_tables cost_tables;
    skt_planner planner;
    skt_preparations preparations;
    skt_events events;
    skt_profiler profiler;

    skt_hook_call hook; // its agent is none unless a hook is running
    bool runs_hooks;    // inside a step, or another call that may run hooks
    bool preparing;     // inside a bake that reports its progress
    uint32_t callbacks; // how many of the other callbacks are running
    bool removing;
    skt_entity first_removal, last_removal;

    // Scratch.
    skt_jobs *jobs;
    skt_searches searches;
    skt_field_cache field_cache;
    skt_link_queues link_queues;
    skt_index_map view_prices;
    skt_choice choice;
    vec3s *query_points;
    skt_spot *spots;
    skt_waypoint *path;
    uint32_t query_point_capacity, spot_capacity, path_capacity;
    uint32_t query_work; // by this step's hooks
    skt_entity first_refused;
};

// Changes nothing if it fails.
static inline skt_status skt_set_frame(skt_world *world, skt_frame frame, skt_error *error) {
    const float earth = 9.81F;
    float gravity = world->given_gravity > 0 ? skt_length_in(&frame, world->given_gravity) : earth;
    SKT_TRY(skt_check_range("gravity in metres", gravity, 1e-3F, 1e6F, error));
    world->frame = frame;
    world->gravity = gravity;
    return SKT_OK;
}

// NULL past the last.
static inline const char *skt_layer_name_in(const skt_world *world, unsigned layer) {
    if (world->scene.pieces) {
        const skt_names *layers = &world->scene.pieces->layers;
        return layer < layers->count ? layers->texts[layer] : NULL;
    }
    if (!world->level) {
        return layer == 0 ? "default" : NULL;
    }
    return skt_level_layer_name(world->level, layer);
}

static inline double skt_time_of(const skt_world *world, uint32_t step) {
    return step / (double)world->clock.rate;
}

// Stamps the event with the time.
static inline void skt_post_event(skt_world *world, skt_event event) {
    event.time = skt_time_of(world, world->clock.now);
    skt_events_push(&world->events, event, world->entities.registry.living);
}

// Posts an event that the agent's own tree hears of too.
static inline void skt_post_message(skt_world *world, uint32_t slot, skt_event event) {
    event.agent = world->entities.registry.actors[slot].id;
    event.time = skt_time_of(world, world->clock.now);
    skt_post_event(world, event);
    if (world->host.message && world->entities.brains[slot]->tree) {
        world->callbacks++;
        world->host.message(&event, world->host.user);
        world->callbacks--;
    }
}

// The space in which a body in metres flies or swims.
static inline skt_status skt_world_airspace(skt_world *world, const skt_body *body,
                                            skt_space *space, skt_error *error) {
    SKT_TRY(skt_scene_refresh(&world->scene, error));
    *space = (skt_space){
        .ops = &skt_volume_space,
        .body = body,
        .reach = skt_floor_reach(body),
        .searches = &world->searches,
        .geometry = skt_scene_geometry(&world->scene),
        .bvh = world->scene.bvh,
        .edits = skt_scene_areas(&world->scene),
        .air = &world->scene.airspace,
    };
    return SKT_OK;
}

// The space in which a body in metres, whose mesh that is, goes in a mode.
static inline skt_status skt_world_space(skt_world *world, const skt_body *body,
                                         const skt_navmesh *mesh, skt_crawl_mode mode,
                                         skt_space *space, skt_error *error) {
    *space = (skt_space){
        .body = body, .reach = skt_floor_reach(body), .searches = &world->searches, .mesh = mesh};
    return skt_scene_space(&world->scene, mode, space, error);
}

#endif
