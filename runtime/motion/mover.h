// One agent's movement: the order that it was given, and how far it has got. In core space.
#ifndef SKT_MOTION_MOVER_H
#define SKT_MOTION_MOVER_H

#include "base/clock.h"
#include "entity/grid.h"
#include "motion/mode_state.h"
#include "space/navmesh/navmesh.h"
#include "space/surface/contact.h"

typedef enum skt_order_kind {
    SKT_ORDER_ROUTE,    // to a goal, by a planned route
    SKT_ORDER_STRAIGHT, // along a direction
    SKT_ORDER_CURVE,    // through given waypoints
    SKT_ORDER_LAUNCH,   // through the air at a point
    SKT_ORDER_GHOST,    // along a recording, by time
} skt_order_kind;

// How a route ends when the goal's own floor cannot be reached.
typedef enum skt_shortfall {
    SKT_SHORTFALL_NONE,
    SKT_SHORTFALL_NEAR, // within the stop distance of the goal
    SKT_SHORTFALL_FAR,
} skt_shortfall;

// The arc that a launch is to take. With both at 0, skitter chooses.
typedef struct skt_launch_shape {
    float speed;  // at take-off
    float height; // of its top, above the higher end
} skt_launch_shape;

typedef struct skt_order {
    uint8_t kind;   // skt_order_kind
    uint8_t status; // skt_move_status
    bool wants_plan;
    float speed; // below 0: the body's
    float stop_distance;
    skt_crawl crawl; // in metres; SKT_CRAWL_OFF unless the body crawls and is on a route
    skt_launch_shape launch_shape;
    bool launched;
    bool lands;    // at the end of its route; a swimmer then goes on to its goal
    float spacing; // that a flier keeps from others, whose pace it then matches

    bool closest;      // as near as it can get will do
    uint8_t shortfall; // skt_shortfall
    bool is_settled;   // it has got as near as it can, and the mesh has not changed since

    bool is_bypassing;      // its route goes round blockers; see space/navmesh/bypass.h
    uint32_t blockers_seen; // their digest, when the route was last held against them

    vec3s direction;     // of a straight move
    vec3s measured_from; // where a straight move last counted `covered`, or a route settled

    vec3s goal;
    skt_place goal_place; // the floor nearest to the goal, of what it can reach
    vec3s planned_goal;   // where the goal was when the route was last known to be good
    skt_entity avoided;   // whose view its route keeps out of
    skt_entity tracked;
    uint32_t tracked_at; // the last step on which the tracked entity could be reached
    float goal_speed;    // how fast the tracked entity draws away; new each step, so not saved

    vec3s onward; // the way that its next order will take, times the most speed that this allows

    float covered;   // metres so far
    float remaining; // INFINITY for a straight move with no end
} skt_order;

typedef struct skt_path_point {
    skt_place place;
    skt_leg leg;     // how it is reached
    float remaining; // from here to the end; see skt_is_on_partial_path
} skt_path_point;

// The array only grows, so an agent that has made a few trips allocates no more.
typedef struct skt_agent_path {
    skt_path_point *waypoints;
    uint32_t count, capacity;
    uint32_t next;
    vec3s aim; // a little wide of the next waypoint, when that is a corner
} skt_agent_path;

// Notices when an order is getting nowhere.
typedef struct skt_stuck_timer {
    uint32_t waypoint_due; // the step by which the next waypoint should be reached
    uint32_t stride_due;   // the step by which the agent should be a stride from `stride_start`
    vec3s stride_start;
    float best_remaining;
    float strikes;
    float rubbing;     // seconds held up by a wall
    float frustration; // seconds held up by other agents
} skt_stuck_timer;

// Backing away from another agent; see motion/right_of_way.h.
typedef struct skt_retreat {
    vec3s way; // zero when it is not
    float rank;
} skt_retreat;

// What is worked out from the game's reports is dropped when none has come for this long.
#define SKT_REPORT_LIFETIME_SECONDS 0.25

// For a body that the game turns; see motion/turn_rate.h.
typedef struct skt_facing_reports {
    bool holds;           // the latest report had a facing, which skitter leaves alone
    bool is_new;          // one has come since `measured_at`
    uint32_t measured_at; // a step of the world's
    float turned;         // radians to the right, since then
    float turn_rate;
} skt_facing_reports;

// Lets a velocity be worked out for an entity whose position the game reports.
typedef struct skt_reports {
    vec3s earlier_position;
    uint32_t earlier_step, latest_step; // the world's
    float interval;                     // in seconds, a running mean; 0 before the second
    bool estimated;
    skt_facing_reports facing;
} skt_reports;

// See motion/link_traffic.h.
typedef enum skt_link_turn {
    SKT_LINK_TURN_NONE,
    SKT_LINK_TURN_GRANTED,
    SKT_LINK_TURN_QUEUEING, // for its landing
    SKT_LINK_TURN_YIELDING, // to those coming the other way
    SKT_LINK_TURN_IN_LINE,  // with a ticket; see motion/modes/link.h
} skt_link_turn;

typedef enum skt_windup_stage {
    SKT_WINDUP_NONE,
    SKT_WINDUP_UNDER_WAY,
    SKT_WINDUP_BROKEN, // and the game has yet to be told
} skt_windup_stage;

// See motion/windup.h.
typedef struct skt_windup {
    uint8_t stage;   // skt_windup_stage
    bool is_renewed; // new each step, so not saved
    float steps;     // so far, in the agent's own time
    vec3s position;  // where it began
} skt_windup;

// What an agent moves through, apart from its mesh.
typedef struct skt_environment {
    const skt_grid *grid;
    const skt_bvh *bvh;      // NULL in empty space
    const skt_obb *uncarved; // obstacles that the meshes do not have yet
    uint32_t uncarved_count;
    uint32_t moved_count; // the first of the uncarved ones, which were moved there and not added
    const skt_obb *obstacles; // all of them
    uint32_t obstacle_count;
    skt_nav_edits areas;       // for those who fly or swim
    const skt_geometry *level; // NULL in empty space
    bool is_whole;             // false while memory is too short to bring the scene up to date
    float gravity;
    const skt_frame *frame; // ghosts are in the game's space
} skt_environment;

enum {
    SKT_STEP_STUCK = 1,
    SKT_STEP_BUMPED = 2,
    SKT_STEP_JUMPED = 4,
    SKT_STEP_LANDED = 8,
    SKT_STEP_CROUCHED = 16,
    SKT_STEP_STOOD = 32,
    SKT_STEP_LAUNCHED = 64,
    SKT_STEP_CRUSHED = 128,
    SKT_STEP_PASSED = 256, // it has arrived at speed, and needs its next order at once
    SKT_STEP_LINK_BEGAN = 512,
    SKT_STEP_LINK_ENDED = 1024, // the only one that may wait from between steps
    SKT_STEP_FELL = 2048,
    SKT_STEP_DROPPED_THROUGH = 4096,
    SKT_STEP_ALIGHTED = 16384, // a flier has come to where it is to land
    SKT_STEP_LADDER = 8192,    // it has got on to one in a side view, or off it
    SKT_STEP_WINDUP_BEGAN = 32768,
    SKT_STEP_WINDUP_CANCELLED = 65536,
};

// Where a body is, against its place on the mesh.
typedef enum skt_placement {
    SKT_IN_PLACE,
    SKT_DISPLACED, // the game has put it elsewhere, and it returns when it next moves
    SKT_EVICTED,   // its floor has changed, and it returns unasked
} skt_placement;

typedef struct skt_mover {
    skt_body body;                  // in metres
    const skt_navmesh *mesh;        // NULL in empty space and for a fixed body
    const skt_platforms *platforms; // in a side view, which has no mesh; NULL for a fixed body
    skt_place place;   // where it is on the mesh; its poly is SKT_NO_POLY if that is far off
    uint8_t placement; // skt_placement
    bool stranded;     // on an obstacle that has come under it, which it is to get off
    bool crushed;      // an obstacle leaves it no room, and the game has been told
    uint8_t surface;   // skt_surface
    bool awaits_bake;  // and has no mesh until then; see sim/awaited_bakes.h
    bool is_aloft;     // it flies or swims, and so has no mesh and no platforms
    bool crouching;
    bool wants_to_crouch; // wherever it is
    bool climbing;        // in a side view, as the game has been told
    uint8_t link_turn;    // skt_link_turn; new each step, so not saved
    float link_wait;      // seconds spent at a take-off, waiting for others who do not move

    uint8_t mode; // skt_mode, which tells the member in use
    union {
        skt_link_state link;
        skt_fall_state fall;
        skt_flight ballistic;      // its velocity is `drive`
        skt_surface_contact cling; // its place has no polygon
        skt_race race;
        skt_platform_state platform;
        skt_jump_state jump;
        skt_fly_state fly;
    };
    uint32_t launch_ready; // the step from which a route may launch it
    skt_windup windup;

    vec3s wanted;  // the way that its mode would have it face; new each step, so not saved
    vec3s drive;   // the velocity that is its own doing
    vec3s knock;   // what is left of pushes
    vec3s desired; // the two together, kept clear of walls and other agents

    skt_retreat retreat;
    float scattering; // seconds for which it has yet to move away from a pile; see motion/crowd.h

    bool turning; // towards `turn_point`, whichever way it moves
    vec3s turn_point;

    // An agent moves, senses and thinks by this. Its mover's velocities are in its own time, and
    // its actor's in the world's.
    skt_clock clock;

    skt_order order;
    skt_agent_path path;
    skt_ghost *held_ghost; // until the next one, as a worker thread may not release it
    skt_stuck_timer stuck_timer;
    skt_reports reports;

    // From this step, for the world to turn into events.
    uint32_t step_events;
    vec3s bump_normal;
    skt_entity bump_other; // none for a wall
    float bump_speed;      // what the other is owed
    uint8_t jump_move;     // skt_move
    vec3s jump_velocity;
    float jump_seconds; // in its own time

    // Seldom used, and so kept apart from what each step fetches.
    skt_link_visit visit;
    skt_link_ticket ticket;
    skt_refusals refusals;
    skt_ride ride;
    skt_lift_call call;
    vec3s avoided_view; // see sim/views.h: as it was when the route was planned
} skt_mover;

static inline bool skt_is_moving(const skt_mover *self) {
    return self->order.status == SKT_MOVE_STATUS_MOVING;
}

static inline bool skt_is_frozen(const skt_mover *self) {
    return skt_is_stopped(&self->clock);
}

// Whether others have to go round it, as it cannot make way.
static inline bool skt_is_immovable(const skt_mover *self) {
    return self->mode != SKT_MODE_FALLEN &&
           (skt_is_frozen(self) ||
            (self->body.driver == SKT_DRIVER_FIXED && self->mode != SKT_MODE_GHOST));
}

static inline bool skt_is_turned_by_game(const skt_mover *self) {
    return self->body.driver == SKT_DRIVER_GAME && self->reports.facing.holds;
}

static inline bool skt_is_displaced(const skt_mover *self) {
    return self->placement != SKT_IN_PLACE;
}

static inline bool skt_is_evicted(const skt_mover *self) {
    return self->placement == SKT_EVICTED;
}

// One that has been evicted stays so until it is in place.
static inline void skt_set_displaced(skt_mover *self, bool is_displaced) {
    if (is_displaced != skt_is_displaced(self)) {
        self->placement = is_displaced ? SKT_DISPLACED : SKT_IN_PLACE;
    }
}

static inline bool skt_is_winding_up(const skt_mover *self) {
    return self->windup.stage == SKT_WINDUP_UNDER_WAY;
}

static inline bool skt_is_racing(const skt_mover *self) {
    return self->mode == SKT_MODE_GHOST;
}

static inline bool skt_is_clinging(const skt_mover *self) {
    return self->mode == SKT_MODE_CLING;
}

static inline bool skt_has_fallen(const skt_mover *self) {
    return self->mode == SKT_MODE_FALLEN;
}

// Whether it has a surface to push against, and so can take a new way at once.
static inline bool skt_is_grounded(const skt_mover *self) {
    return self->mode == SKT_MODE_WALK || self->mode == SKT_MODE_CLING ||
           self->mode == SKT_MODE_PLATFORM;
}

static inline bool skt_is_airborne(const skt_mover *self) {
    return !skt_is_grounded(self) && !skt_is_racing(self);
}

static inline float skt_order_speed(const skt_mover *self) {
    float speed = self->order.speed >= 0 ? self->order.speed : self->body.speed;
    return self->crouching ? SKT_CROUCH_PACE * speed : speed;
}

// The most that it goes at by itself, stepping aside for others included.
static inline float skt_speed_limit(const skt_mover *self) {
    const float least_when_nudged = 1;
    float speed = skt_is_moving(self) ? skt_order_speed(self) : 0;
    if (speed <= 0) {
        speed = self->body.speed > 0 ? self->body.speed : least_when_nudged;
    }
    return glm_max(speed, glms_vec3_norm(self->drive));
}

static inline bool skt_is_crawling_route(const skt_mover *self) {
    return self->order.kind == SKT_ORDER_ROUTE && self->order.crawl.mode == SKT_CRAWL_SURFACE;
}

// Whether its goal stays a bare point, for which a place is found when the route is planned.
static inline bool skt_has_bare_goal(const skt_mover *self) {
    return self->platforms || self->is_aloft || skt_is_crawling_route(self);
}

// Whether its path stops short of the goal, and is only for walking until a route is planned.
static inline bool skt_is_on_partial_path(const skt_mover *self) {
    return self->path.count > 0 && self->path.waypoints[self->path.count - 1].remaining > 0;
}

static inline bool skt_is_on_link(const skt_mover *self) {
    return self->mode == SKT_MODE_LINK;
}

static inline bool skt_is_on_manual_link(const skt_mover *self) {
    return skt_is_on_link(self) && self->link.is_manual;
}

static inline bool skt_is_carrying_out(const skt_mover *self, skt_order_kind kind) {
    return skt_is_moving(self) && self->order.kind == kind;
}

static inline bool skt_is_on_route(const skt_mover *self) {
    return skt_is_carrying_out(self, SKT_ORDER_ROUTE);
}

static inline void skt_clear_path(skt_mover *self) {
    self->path.count = 0;
    self->path.next = 0;
}

// NULL unless it is on a link or flying freely.
static inline const skt_flight *skt_flight_of(const skt_mover *self) {
    if (self->mode == SKT_MODE_BALLISTIC) {
        return &self->ballistic;
    }
    return skt_is_on_link(self) ? &self->link.flight : NULL;
}

// From a body's feet towards its centre. One that has landed askew is still above its floor.
static inline vec3s skt_way_to_centre(const skt_mover *self, const skt_actor *actor) {
    return self->mode == SKT_MODE_WALK || self->mode == SKT_MODE_FALL ? SKT_UP : actor->up;
}

// The far end of the link whose take-off is the next waypoint, or NULL.
static inline const skt_path_point *skt_link_ahead(const skt_mover *self) {
    uint32_t after = self->path.next + 1;
    bool linked = after < self->path.count && self->path.waypoints[after].leg.linked;
    return linked ? &self->path.waypoints[after] : NULL;
}

// On a mesh the floor decides the height; in empty space an agent flies.
static inline vec3s skt_travel_offset(const skt_mover *self, vec3s from, vec3s to) {
    return self->mesh ? skt_flat_offset(from, to) : glms_vec3_sub(to, from);
}

static inline bool skt_has_clinging_leg(const skt_mover *self) {
    return self->path.count > 0 && self->path.waypoints[self->path.next].leg.clings;
}

static inline skt_crawl_sphere skt_sphere_of(const skt_body *body, const skt_bvh *bvh) {
    return (skt_crawl_sphere){bvh, body->radius, body->crawl.avoid};
}

// With that of any piece that carries it. The actor's own is against what it stands on.
static inline vec3s skt_velocity_of(const skt_mover *self, const skt_actor *actor) {
    return self->ride.piece ? glms_vec3_add(actor->velocity, self->ride.velocity) : actor->velocity;
}

void skt_end_order(skt_mover *self, skt_move_status status);

bool skt_walks_straight_to(const skt_mover *self, skt_place place);

#endif
