// What an agent is made of: its body and its senses.
//
// Lengths are in game units. Defaults are given here in metres, and the defaults functions scale
// them.
#ifndef SKITTER_BODY_H
#define SKITTER_BODY_H

#include "skitter/level.h"

// An agent or a target. Ids count up from 1 and are not used twice, except that a restore takes the
// count back to the save's.
typedef uint32_t skt_entity;
#define SKT_NO_ENTITY 0

// An obstacle, an area or a link by hand. Ids count up from 1, across all three.
typedef uint32_t skt_fixture;
#define SKT_NO_FIXTURE 0

// A set of the kinds that links by hand have in one world; see skt_world_link_kind.
typedef uint64_t skt_link_kinds;

typedef enum skt_surface {
    SKT_SURFACE_AIR,
    SKT_SURFACE_FLOOR,
    SKT_SURFACE_WALL,
    SKT_SURFACE_CEILING,
    SKT_SURFACE_WATER, // only of a body that swims, or of its waypoints
} skt_surface;

// A set of kinds: bit 1 << surface for each.
typedef uint32_t skt_surface_kinds;
#define SKT_ANY_SURFACE                                                                            \
    (1U << SKT_SURFACE_FLOOR | 1U << SKT_SURFACE_WALL | 1U << SKT_SURFACE_CEILING)

// How a waypoint is reached. Saves and bakes store these values: add new ones at the end.
typedef enum skt_move {
    SKT_MOVE_WALK,
    SKT_MOVE_CROUCH,
    SKT_MOVE_JUMP,
    SKT_MOVE_SPRINT_JUMP,
    SKT_MOVE_DROP,
    SKT_MOVE_CRAWL,
    SKT_MOVE_LAUNCH,
    SKT_MOVE_CLIMB, // on a ladder, in a side view
    SKT_MOVE_FLY,
    SKT_MOVE_SWIM,
    SKT_MOVE_COUNT,
} skt_move;

// A set of moves: bit 1 << move for each.
typedef uint32_t skt_moves;
#define SKT_ALL_MOVES UINT32_MAX

typedef enum skt_move_status {
    SKT_MOVE_STATUS_IDLE,
    SKT_MOVE_STATUS_MOVING,
    SKT_MOVE_STATUS_ARRIVED,
    SKT_MOVE_STATUS_BLOCKED,     // a straight move or a curve has met something
    SKT_MOVE_STATUS_UNREACHABLE, // there is no route to the goal
    SKT_MOVE_STATUS_STUCK,       // there is a route, but planning it again and again has not helped
} skt_move_status;

typedef enum skt_driver {
    SKT_DRIVER_SKITTER,
    SKT_DRIVER_FIXED, // a turret: stands anywhere, and only turns
    SKT_DRIVER_GAME,  // the game moves it, from skt_motion_view.desired_velocity
} skt_driver;

// All 0 for a body that does not jump.
typedef struct skt_jump {
    float height;          // the highest ledge
    float distance;        // the widest level gap, edge to edge
    float sprint_distance; // likewise, with a run-up
    bool air_control;      // whether it steers in the air, in a side view
    float windup;          // seconds for which it stands first; not before a sprint-jump or a drop
} skt_jump;

// Whether and how a body holds on to walls and ceilings.
typedef struct skt_crawler {
    bool able;          // default false
    skt_layers avoid;   // those that it may not crawl on; default none
    float pull;         // how fast it is drawn to its surface, 0 or more; default 1 m/s
    float grip;         // the slowest push that knocks it off, up to INFINITY; default 4 m/s
    float launch_delay; // the least time between landing and a route's next launch; default 0.75 s
} skt_crawler;

// Whether and how a body flies. In the air it is a sphere of its radius, which rests on its feet.
typedef struct skt_flier {
    bool able;                    // default false
    float min_height, max_height; // of its feet above the ground; default 0 and INFINITY
    float min_speed;              // above 0, it cannot hover and circles instead; default 0
} skt_flier;

typedef enum skt_swim {
    SKT_SWIM_NEVER, // it keeps out of water that is deeper than it is tall
    SKT_SWIM_ALSO,
    SKT_SWIM_ONLY,
} skt_swim;

// What a terrain of the level, or an area of that name, costs a body.
typedef struct skt_terrain_cost {
    const char *name; // one that the level lacks is no error
    float cost;       // a factor on its price, 0.01 to 1e6; or INFINITY, which bars it
} skt_terrain_cost;
#define SKT_MAX_COSTS 64

#define SKT_MAX_LEGS 16
#define SKT_MAX_SEGMENTS 64

// One leg of a model, in the body's frame: from its position, with +x ahead and the level's up.
typedef struct skt_leg_def {
    skt_vec3 hip, rest; // the second is where the foot stands
    float lengths[2];   // from the hip to the knee, and from there to the foot
    skt_vec3 bend;      // the way that the knee points; zero for ahead or up, as suits the leg
} skt_leg_def;

// See skitter/legs.h. Each number that is 0 takes a default that suits the body.
typedef struct skt_legs {
    uint32_t count;            // 2 to SKT_MAX_LEGS
    const skt_leg_def *layout; // of `count` legs; NULL lays them out evenly
    float reach;               // the length of each, if there is no layout
    float step_height;
    float step_time; // the longest that a foot is in the air for one step, in seconds
    bool events;     // whether to post SKT_EVENT_FOOTSTEP
} skt_legs;

// A tail that trails over the way that the body has come.
typedef struct skt_segments {
    uint32_t count;       // 1 to SKT_MAX_SEGMENTS
    float spacing;        // 0 is one and a half radii
    const skt_legs *legs; // of each; may be NULL
} skt_segments;

typedef struct skt_body {
    float radius;       // above 0; default 0.4 m
    float height;       // above 0; default 1.8 m
    float speed;        // 0 or more; default 3 m/s
    float acceleration; // above 0; default 20 m/s^2
    float turn_rate;    // above 0; default 360 degrees a second
    float climb;        // the highest step, 0 or more; default 0.5 m
    float slope;        // the steepest floor, 0 to 89; default 50 degrees
    skt_driver driver;  // default SKT_DRIVER_SKITTER

    // What it can do beyond walking. All are 0 or more, and by default 0: it cannot.
    skt_jump jump;
    float drop;   // the deepest ledge that it steps off
    float crouch; // its crouched height, below `height`
    skt_crawler crawl;
    skt_link_kinds links; // the kinds of link that it uses; default none

    // Each name at most once; default none. A world copies them, and gives back its own copy, in
    // the order of the names, which lasts as long as it does.
    const skt_terrain_cost *costs;
    uint32_t cost_count;

    bool falls; // whether a push can knock it into a pit or over a ledge; default false
    skt_flier fly;
    skt_swim swim; // default SKT_SWIM_NEVER

    // For show; default none. An agent copies them, and gives back its own copies, which last until
    // its body is set again, it is removed, or the world is restored.
    const skt_legs *legs;
    const skt_segments *segments;
} skt_body;

typedef enum skt_crawl_mode {
    SKT_CRAWL_SURFACE, // the cheapest route over all surfaces
    SKT_CRAWL_LIFT,    // a floor route, lifted on to what is near
    SKT_CRAWL_OFF,     // the floor alone
} skt_crawl_mode;

// How a body that crawls uses walls and ceilings on one trip.
typedef struct skt_crawl {
    skt_crawl_mode mode; // default SKT_CRAWL_SURFACE

    // For SKT_CRAWL_SURFACE: the cost of a length of each kind, 0.01 to 1e6; default 1.
    float floor, wall, ceiling;

    // For SKT_CRAWL_LIFT.
    float chance;    // the share of paths that leave the floor, 0 to 1; default 0.1
    float allowance; // how far a ray's length may differ from the first, as a share; default 0.25
    float reach;     // of the rays, above 0; default 6 m
    float spacing;   // between waypoints, above 0; default 1 m
} skt_crawl;

typedef struct skt_sight {
    float range;       // 0 is blind; default 15 m
    float keep_range;  // for what is already seen; default 0, which is `range` and a fifth
    float fov;         // the full cone, 0 to 360; default 90 degrees
    float eye_height;  // SKT_DEFAULT, as by default, is nine tenths of the body's height
    float awareness;   // seconds in view before something is seen; default 0
    skt_layers layers; // the geometry that blocks sight; default all
    float neck;        // how far the gaze turns to either side, 0 to 180; default 90 degrees

    // The seconds at full range, where `awareness` is those at none; default SKT_DEFAULT, the same.
    float far_awareness;

    // A second cone, in which noticing takes three times as long, and at least a second; default
    // none.
    struct {
        float fov, range;
    } peripheral;
} skt_sight;

typedef struct skt_hearing {
    float range; // 0 is deaf; default 30 m
} skt_hearing;

typedef struct skt_senses {
    skt_sight sight;
    skt_hearing hearing;
    float forget;        // seconds unseen before a target is dropped, up to INFINITY; default 5
    bool chooses_target; // by SKT_HOOK_CHOOSE_TARGET, and not the nearest; default false
} skt_senses;

SKT_API skt_body skt_body_defaults(float units_per_metre);
SKT_API skt_senses skt_senses_defaults(float units_per_metre);
SKT_API skt_crawl skt_crawl_defaults(float units_per_metre);

// These name the first field that is out of range. Calls that take the structs check them too.
SKT_API skt_status skt_crawl_check(const skt_crawl *crawl, skt_error *error);
SKT_API skt_status skt_body_check(const skt_body *body, skt_error *error);
SKT_API skt_status skt_senses_check(const skt_senses *senses, skt_error *error);

#endif
