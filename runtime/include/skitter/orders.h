// Telling an agent where to go and where to look.
//
// A new move replaces the last, and so does a new gaze. One that is given in a leaf's hook ends
// when that leaf does.
#ifndef SKITTER_ORDERS_H
#define SKITTER_ORDERS_H

#include "skitter/ghost.h"
#include "skitter/query.h"

#define SKT_MAX_ONWARD 16

// The points that an agent will be sent to after this move, in order. It then arrives without
// braking, as far as the bends and walls ahead allow. It does not go to them by itself.
typedef struct skt_onward {
    const skt_vec3 *points;
    uint32_t count; // at most SKT_MAX_ONWARD; default 0
} skt_onward;

typedef struct skt_go_to_def {
    skt_vec3 point;
    skt_entity entity;      // if not none, followed as it moves, instead of `point`
    float speed;            // default: the body's
    float stop_distance;    // default: 0 for a point; just short of touching for an entity
    const skt_crawl *crawl; // for a body that crawls; default NULL: skt_crawl_defaults
    bool closest;           // whether as near as it can get will do; default false
    skt_onward onward;
    skt_entity avoid_view; // whose view the route keeps out of, as far as it can; default none
    float spacing; // that a flier keeps from its team, whose pace it then matches; default 0
} skt_go_to_def;

SKT_API skt_go_to_def skt_go_to_defaults(void);

// Takes a route to the goal; or if there is none, to the nearest place that it can reach, if that
// is within `stop_distance` or `closest` is set. Otherwise it gives SKT_OFF_MESH or
// SKT_UNREACHABLE, and the move's status is SKT_MOVE_STATUS_UNREACHABLE.
SKT_API skt_status skt_agent_go_to(skt_world *world, skt_entity agent, const skt_go_to_def *def,
                                   skt_error *error);

// Straight, with no route and no dodging. SKT_DEFAULT is the body's `speed`, and a `distance` that
// lasts until it is blocked.
SKT_API skt_status skt_agent_move(skt_world *world, skt_entity agent, skt_vec3 direction,
                                  float speed, float distance, skt_error *error);

typedef struct skt_follow_spline_def {
    float speed;   // default: the body's
    float spacing; // default 0.5 m
    float from;    // a distance along the curve; default 0
    float to;      // likewise, and less than `from` to go backwards; default: its length
    skt_onward onward;
} skt_follow_spline_def;

SKT_API skt_follow_spline_def skt_follow_spline_defaults(void);

// Steers through evenly spaced waypoints along a curve. The agent keeps no reference to it.
SKT_API skt_status skt_agent_follow_spline(skt_world *world, skt_entity agent,
                                           const skt_spline *spline,
                                           const skt_follow_spline_def *def, skt_error *error);

typedef struct skt_rubber_band {
    skt_entity target; // whom a racer slows down or speeds up for; default none
    float strength;    // by at most this share of its rate, 0 to 1; default 0.2
} skt_rubber_band;

typedef struct skt_follow_ghost_def {
    float rate;   // ghost seconds to a second, 0 to 100; default 1
    double start; // a time in the ghost; default 0
    bool loop;    // default false
    float offset; // to the right of the line; default 0

    bool react;  // whether it steers round whoever is in its way, or else brakes; default false
    float width; // how far to either side it may steer; default 3 m

    skt_rubber_band rubber_band;
} skt_follow_ghost_def;

SKT_API skt_follow_ghost_def skt_follow_ghost_defaults(const skt_world *world);

// Plays a ghost by time, with no floor and no gravity; a fixed body can too, and needs no bake.
SKT_API skt_status skt_agent_follow_ghost(skt_world *world, skt_entity agent, skt_ghost *ghost,
                                          const skt_follow_ghost_def *def, skt_error *error);

// Whether the whole curve lies on the agent's floor, clear of walls.
SKT_API skt_status skt_agent_can_follow(skt_world *world, skt_entity agent,
                                        const skt_spline *spline, bool *clear, skt_error *error);

// Changes the speed of the move under way; SKT_DEFAULT is the body's, or on a ghost its `rate`.
SKT_API skt_status skt_agent_set_speed(skt_world *world, skt_entity agent, float speed,
                                       skt_error *error);

// A ballistic leap at a point. A body that crawls sticks if that is on a wall or a ceiling.
SKT_API skt_status skt_agent_launch(skt_world *world, skt_entity agent, skt_vec3 point,
                                    skt_error *error);

// At most one of `speed` and `arc`. With neither, the arc is that of skt_agent_launch.
typedef struct skt_launch_def {
    skt_vec3 point;
    float speed; // at take-off, on the flatter of the two arcs that have it; above 0
    float arc;   // the height of its top above the higher of its two ends; above 0
} skt_launch_def;

SKT_API skt_launch_def skt_launch_defaults(void);

// A launch on a chosen arc. It gives SKT_UNREACHABLE, and the move under way goes on, if there is
// no such arc, if that is not clear of the level, or if the body has no surface to leap from. One
// that is flying or swimming goes straight, at `speed`, and takes no `arc`.
SKT_API skt_status skt_agent_try_launch(skt_world *world, skt_entity agent,
                                        const skt_launch_def *def, skt_error *error);

// A flier flies to the floor near a point, or to a wall or a ceiling if it crawls, and settles
// there. SKT_OFF_MESH if there is none. It then moves as any other body, until it takes off.
SKT_API skt_status skt_agent_land(skt_world *world, skt_entity agent, skt_vec3 point,
                                  skt_error *error);
SKT_API skt_status skt_agent_take_off(skt_world *world, skt_entity agent, skt_error *error);

// Ends the move.
SKT_API skt_status skt_agent_stop(skt_world *world, skt_entity agent, skt_error *error);

// Turns the body to a point. A move under way goes on, sideways if need be; the next one ends it.
SKT_API skt_status skt_agent_face(skt_world *world, skt_entity agent, skt_vec3 point,
                                  skt_error *error);

// Has a body that can crouch do so wherever it is, or again only where it must. Like a move, one
// that is ordered in a leaf's hook ends with the leaf.
SKT_API skt_status skt_agent_crouch(skt_world *world, skt_entity agent, bool crouches,
                                    skt_error *error);

// Adds a velocity that dies away. An upward one tosses the agent, which stays over its floor.
// One as fast as a crawler's grip knocks it off its wall or ceiling.
SKT_API skt_status skt_agent_push(skt_world *world, skt_entity agent, skt_vec3 velocity,
                                  skt_error *error);

// The gaze follows `entity`, or `point` if that is none. A body at rest turns with it.
SKT_API skt_status skt_agent_watch(skt_world *world, skt_entity agent, skt_entity entity,
                                   skt_vec3 point, skt_error *error);

// The gaze swings through `sweep` degrees about the facing, there and back in `period` seconds.
SKT_API skt_status skt_agent_sweep_gaze(skt_world *world, skt_entity agent, float sweep,
                                        float period, skt_error *error);

// Returns the gaze to the facing.
SKT_API skt_status skt_agent_look_ahead(skt_world *world, skt_entity agent, skt_error *error);

typedef struct skt_motion_view {
    skt_move_status status;
    float progress; // 0 to 1
    skt_surface surface;
    skt_vec3 desired_velocity; // what the game should give a body that it drives
    float gravity_scale;       // 0 on a wall, a ceiling or a ladder, or else its time scale squared
    skt_vec3 normal;           // of what it stands on; in the air, as the next
    skt_vec3 wanted_normal;    // of what it means to stand on next
    bool crouching;
    bool climbing;      // a ladder of a side view
    bool steers_height; // in a side view's air, whether `desired_velocity` has its own way up or
                        // down
    bool on_spline;
    bool falls_short;  // no way leads within `stop_distance` of the last route's goal
    double ghost_time; // how far into a ghost it is, counting all laps; below 0 if it follows none
    bool flying;       // or swimming
} skt_motion_view;

SKT_API skt_status skt_agent_get_motion(const skt_world *world, skt_entity agent,
                                        skt_motion_view *view, skt_error *error);

// What is left of the agent's route or curve, from where it stands; no waypoints if it has none.
SKT_API skt_status skt_agent_get_path(skt_world *world, skt_entity agent, skt_path *path,
                                      skt_error *error);

// In a side view, the platform that it is on or over, from left to right. For a crawler that is the
// outline for some way round, and a loop if it closes.
SKT_API skt_status skt_agent_get_platform(skt_world *world, skt_entity agent, skt_path *path,
                                          bool *is_loop, skt_error *error);

SKT_API const char *skt_move_status_name(skt_move_status status);

#endif
