#ifndef SKT_SIM_WORLD_H
#define SKT_SIM_WORLD_H

#include "base/error.h"
#include "base/jobs.h"
#include "motion/planning.h"
#include "scene/scene.h"
#include "sense/gaze.h"
#include "sim/blockers.h"
#include "sim/brain.h"
#include "sim/events.h"
#include "sim/profiler.h"
#include "sim/shared_searches.h"
#include "skitter/query.h"

// The entities, and everything else that changes as the world runs.
typedef struct skt_population {
    skt_registry registry;
    skt_grid grid;
    skt_names names;
    skt_entity last_id;
    skt_fixed_agents fixed_agents;

    // By slot.
    skt_mover *movers;
    skt_perception *perceptions;
    skt_gaze *gazes;
    skt_brain **brains;
} skt_population;

// Agents take turns at the step's planning budget.
typedef struct skt_planner {
    skt_entity last_served;
    uint32_t debt; // work beyond the last step's budget, since a search is never cut short
    skt_shared_searches shared;
} skt_planner;

struct skt_world {
    skt_level *level; // NULL in empty space, as is the next
    skt_geometry *geometry;
    skt_frame frame;
    uint64_t seed;
    float gravity; // m/s^2
    skt_host host;

    skt_clock clock;
    double owed_steps; // the part of a step that updates have covered but not run
    float blend;       // how far smoothed positions are from the previous step to the last
    skt_random random; // for the game's own queries
    skt_population entities;
    skt_scene scene;
    skt_planner planner;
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
    skt_waypoint *path;
    uint32_t path_capacity;
    const skt_navmesh *diagnosed; // the mesh that `diagnosis` is of
    skt_error diagnosis;
};

static inline double skt_time_of(const skt_world *world, uint32_t step) {
    return step / (double)world->clock.rate;
}

static inline float skt_units_per_metre(const skt_world *world) {
    return world ? world->frame.units_per_metre : 1;
}

// Refuses `action` inside any callback but a hook. This and the next three also refuse no world.
skt_status skt_check_may_change(const skt_world *world, const char *action, skt_error *error);

// Refuses `action` inside any callback.
skt_status skt_check_idle(const skt_world *world, const char *action, skt_error *error);

skt_status skt_find_entity(const skt_world *world, skt_entity entity, uint32_t *slot,
                           skt_error *error);
skt_status skt_find_agent(const skt_world *world, skt_entity agent, uint32_t *slot,
                          skt_error *error);

// Checks a point from the game and brings it into core space.
skt_status skt_accept_point(const skt_world *world, const char *name, skt_vec3 point, vec3s *result,
                            skt_error *error);

// These check a length or a speed of 0 or more, or senses, and give them in metres.
skt_status skt_accept_length(const skt_world *world, const char *name, float given, float *length,
                             skt_error *error);
skt_status skt_accept_senses(const skt_world *world, const skt_senses *given, skt_senses *senses,
                             skt_error *error);

// Checks a body from the game, and gives it in metres with its mesh, which is NULL in empty space.
skt_status skt_accept_body(skt_world *world, const skt_body *given, skt_body *body,
                           const skt_navmesh **mesh, skt_error *error);

// The same, for a question that needs a floor whatever drives the body.
skt_status skt_accept_walker(skt_world *world, const skt_body *given, skt_body *body,
                             const skt_navmesh **mesh, skt_error *error);

// Checks how a body in metres is to crawl, where NULL is the default, and gives that in metres with
// what it needs. The mode becomes SKT_CRAWL_OFF for a body that does not crawl, and in empty space.
skt_status skt_accept_crawl(skt_world *world, const skt_body *body, const skt_crawl *given,
                            skt_crawl *crawl, skt_crawl_view *view, skt_error *error);

// The floor near a point, or SKT_OFF_MESH with a message that says how far off it is and why.
skt_status skt_require_floor(skt_world *world, const skt_navmesh *mesh, const char *name,
                             vec3s point, float reach, skt_place *place, skt_error *error);

// The stream that a question draws on: inside a hook that agent's, and otherwise the world's.
skt_random *skt_query_random(skt_world *world);

// Makes room for one more entity.
bool skt_population_make_room(skt_population *entities);

// There must be room. Gives a slot that is zero but for the id.
uint32_t skt_population_add(skt_population *entities, skt_entity id);
void skt_population_free(skt_population *entities);

// Removes the entities whose removal was asked for inside a hook.
void skt_finish_removals(skt_world *world);

// Queues a leaving entity whose tree is not being walked.
void skt_queue_removal(skt_world *world, uint32_t slot);

// Whether a body that stands at `end` does not even touch `goal`.
bool skt_ends_short(const skt_body *body, vec3s end, vec3s goal);

// Builds a path for the game in the world's scratch: begin with room for `count`, then add each.
skt_status skt_begin_path(skt_world *world, uint32_t count, skt_path *path, skt_error *error);
void skt_extend_path(skt_world *world, skt_path *path, vec3s position, skt_leg leg, float speed);

#endif
