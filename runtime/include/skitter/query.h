// Questions about the level. They change nothing for any agent, and take none of the step's budget.
//
// The first question about a body's size bakes the level for it.
#ifndef SKITTER_QUERY_H
#define SKITTER_QUERY_H

#include "skitter/world.h"

typedef struct skt_bake_counts {
    uint32_t polygons, islands, clusters, links;
    uint32_t surface_nodes; // for a body that crawls
} skt_bake_counts;

typedef enum skt_bake_stage {
    SKT_BAKE_FLOOR,
    SKT_BAKE_LINKS,    // for a body that jumps or drops
    SKT_BAKE_SURFACES, // for a body that crawls
    SKT_BAKE_STAGE_COUNT,
} skt_bake_stage;

// `report` is called on the caller's thread, about a hundred times at most, with the share of the
// whole bake that is done. That only rises, and ends at 1; with nothing to bake there is no call.
// It gives false to cancel, and must return: no longjmp and no exception. It must not call this
// world: steps, saves and whatever may bake give SKT_BUSY.
typedef struct skt_progress {
    bool (*report)(float share, skt_bake_stage stage, void *user);
    void *user;
} skt_progress;

// Returns at once. The work is spread over the steps that follow, and SKT_EVENT_READY then has `id`
// as its tag. It bakes the world's level and pieces; or `level`, unless that is NULL, for a piece
// that is yet to be added.
SKT_API skt_status skt_world_prepare_in_background(skt_world *world, const skt_body *body,
                                                   skt_level *level, uint32_t *id,
                                                   skt_error *error);

// Bakes now. `progress` and `counts` may be NULL.
SKT_API skt_status skt_world_prepare(skt_world *world, const skt_body *body,
                                     const skt_progress *progress, skt_bake_counts *counts,
                                     skt_error *error);

typedef struct skt_waypoint {
    skt_vec3 position, normal;
    skt_surface surface;
    skt_move move;  // how it is reached from the one before
    float duration; // of that move, in seconds
    bool airborne;
    skt_vec3 velocity; // if it is: at take-off, under the world's gravity
    skt_fixture link;  // the link by hand by which it is reached, if any
} skt_waypoint;

// The waypoints belong to the world, and last until it makes another path.
typedef struct skt_path {
    const skt_waypoint *waypoints; // the start first
    uint32_t count;
    float length;
    bool partial; // it ends short of the goal, as near as it can
} skt_path;

// The whole path, or SKT_OFF_MESH or SKT_UNREACHABLE; never a part of one. `crawl` is for a body
// that crawls, and may be NULL.
SKT_API skt_status skt_world_find_path(skt_world *world, skt_vec3 from, skt_vec3 to,
                                       const skt_body *body, const skt_crawl *crawl, skt_path *path,
                                       skt_error *error);

typedef struct skt_path_def {
    skt_vec3 from, to;
    const skt_body *body;
    const skt_crawl *crawl; // as above
    bool closest;           // whether one that ends as near to `to` as it can will do
    skt_entity avoid_view;  // whose view it keeps out of, as far as it can
} skt_path_def;

// The same, with more choices. Start `def` from zero.
SKT_API skt_status skt_world_plan_path(skt_world *world, const skt_path_def *def, skt_path *path,
                                       skt_error *error);

// The closest place to stand, within a distance that may be INFINITY. Here and below, `kinds` of 0
// is the floor that the body walks on; any other are places where it could cling.
SKT_API skt_status skt_world_nearest(skt_world *world, skt_vec3 point, const skt_body *body,
                                     float within, skt_surface_kinds kinds, skt_vec3 *place,
                                     skt_error *error);

// The same for an agent's body. For a point on no floor, it prefers the agent's side of the gap.
SKT_API skt_status skt_agent_nearest(skt_world *world, skt_entity agent, skt_vec3 point,
                                     float within, skt_surface_kinds kinds, skt_vec3 *place,
                                     skt_error *error);

// A place to stand, drawn evenly. Unless `near` is NULL it is reachable from there and within
// `radius`, which may be INFINITY. Inside a hook it draws on that agent's random numbers.
SKT_API skt_status skt_world_random_point(skt_world *world, const skt_body *body,
                                          const skt_vec3 *near, float radius,
                                          skt_surface_kinds kinds, skt_vec3 *place,
                                          skt_error *error);

typedef struct skt_ray_hit {
    bool found;
    skt_vec3 position, normal;
    float distance;
} skt_ray_hit;

// The first thing that the segment meets, among the level's `layers` and the obstacles.
SKT_API skt_status skt_world_raycast(skt_world *world, skt_vec3 from, skt_vec3 to,
                                     skt_layers layers, skt_ray_hit *hit, skt_error *error);

// The surface within `distance` of a point (SKT_DEFAULT is 0.3 m), preferring the one that lies
// against `normal`, which becomes that surface's own. A zero `normal` is up.
SKT_API skt_status skt_world_ground(skt_world *world, skt_vec3 point, float distance,
                                    skt_vec3 *normal, skt_surface *surface, skt_error *error);

typedef struct skt_polygon {
    const skt_vec3 *corners;
    const bool *walls; // whether the edge from each corner to the next has no neighbour
    uint32_t count;
    uint32_t island;
    uint32_t cluster; // connected floor that is all crouched on, or all not
    bool crouch;      // whether the body must
    float cost;       // of a metre, by the areas that it lies in
} skt_polygon;

// Visits the floor that a body can walk on, for drawing.
SKT_API skt_status skt_world_each_polygon(skt_world *world, const skt_body *body,
                                          void (*visit)(const skt_polygon *polygon, void *user),
                                          void *user, skt_error *error);

// A body that takes off some share of the way along `from` lands the same share along `to`.
typedef struct skt_link_view {
    skt_vec3 from[2], to[2];
    skt_move move;
    float rise;       // of the arc's middle above the straight line; 0 for a link that is walked
    skt_fixture link; // if it is by hand
} skt_link_view;

// Visits the links that a body can use, found and by hand.
SKT_API skt_status skt_world_each_link(skt_world *world, const skt_body *body,
                                       void (*visit)(const skt_link_view *link, void *user),
                                       void *user, skt_error *error);

SKT_API const char *skt_bake_stage_name(skt_bake_stage stage);
SKT_API const char *skt_surface_name(skt_surface surface);
SKT_API const char *skt_move_name(skt_move move);

#endif
