// What each mode keeps. A mover holds one of these at a time; see motion/mode.h.
#ifndef SKT_MOTION_MODE_STATE_H
#define SKT_MOTION_MODE_STATE_H

#include "base/clock.h"
#include "curve/arc.h"
#include "skitter/entity.h"
#include "skitter/ghost.h"
#include "space/platforms/graph.h"

typedef enum skt_mode {
    SKT_MODE_WALK,      // on the mesh, or beside it; also standing still, and in empty space
    SKT_MODE_LINK,      // crossing a link, straight or on an arc
    SKT_MODE_FALL,      // in the air over its own floor, after a knock or a loss of footing
    SKT_MODE_BALLISTIC, // flying freely, until it meets something
    SKT_MODE_CLING,     // holding on to any surface
    SKT_MODE_GHOST,     // racing a recording
    SKT_MODE_SKID,      // carried off the mesh by a knock, towards a pit or a ledge
    SKT_MODE_FALLEN,    // in a pit, until the game takes it out
    SKT_MODE_PLATFORM,  // in a side view, on a floor, a ladder or an outline
    SKT_MODE_JUMP,      // in a side view, in the air
    SKT_MODE_FLY,       // flying or swimming under its own power
    SKT_MODE_COUNT,
} skt_mode;

// An aimed flight. Its arc has no lift on a link that is crossed straight.
typedef struct skt_flight {
    skt_arc arc;
    vec3s centre;  // of the body: at take-off on a link, and otherwise now
    double steps;  // flown so far, in the agent's own time
    float seconds; // that it should take
    bool sticks;   // it means to land on a wall or a ceiling, whose normal is
    vec3s normal;
    bool is_dropped; // its piece has been taken from under it
} skt_flight;

static inline float skt_seconds_flown(const skt_flight *flight, const skt_clock *clock) {
    return (float)(flight->steps / clock->world_rate);
}

// The mover's place is already the far end, so that new routes start from there.
typedef struct skt_link_state {
    skt_flight flight;
    bool has_left_ground;

    bool is_acted_out, is_timed, is_manual; // see skt_link_traits
    bool turns_corner; // it has yet to pass the corner of a way that goes up and then over
    float length;      // of the way, on a link with no arc
} skt_link_state;

// The link by hand that an agent is on. It outlasts the mode until the game has been told.
typedef struct skt_link_visit {
    skt_fixture link;
    bool reversed, crossed;
    const char *kind;
    vec3s from, to; // as the game gave them, in the order that it takes them
} skt_link_visit;

// A place in the queue for a link by hand.
typedef struct skt_link_ticket {
    skt_fixture link;
    bool reversed;
    bool is_called; // its turn has come
    uint32_t number;
    float nearest, stalled; // since it was called: its least way left, and the seconds since that

    // How it waits; new each step, so not saved.
    float top_speed;
    vec3s step_aside;
} skt_link_ticket;

// The moving piece that carries an agent, and how fast, in the world's time.
typedef struct skt_ride {
    skt_fixture piece;
    vec3s velocity;
} skt_ride;

// The lift that the game has been told that an agent waits for, and the stop, from 1.
typedef struct skt_lift_call {
    skt_fixture piece;
    uint32_t stop;
} skt_lift_call;

enum {
    SKT_MAX_REFUSALS = 8
};

// The manual links that the game has turned an agent back from, on this trip.
typedef struct skt_refusals {
    skt_fixture links[SKT_MAX_REFUSALS];
    uint32_t count;
} skt_refusals;

typedef struct skt_fall_state {
    float rise; // m/s upwards
} skt_fall_state;

typedef struct skt_platform_state {
    vec3s normal; // of its span
    bool is_on_ladder;
} skt_platform_state;

// Its velocity is the mover's `drive`.
typedef struct skt_jump_state {
    double steps; // flown so far, in the agent's own time
    skt_arc arc;  // between anchors; it has no lift unless the flight is a route's
    skt_air_steering steering;
    vec3s start;
    vec3s normal;   // of what it means to land on
    float fence[2]; // the x that it keeps between, if those differ
    bool is_thrown; // by a push or a launch, and not by the game's physics
    bool sticks, takes_ladder, steps_off;
    bool has_left_ground, is_rising; // as far as the game has reported
} skt_jump_state;

// Its velocity is the mover's `drive`. Its facing stays level, and these only turn its model.
typedef struct skt_fly_state {
    float pitch, bank; // in radians; nose up, and right wing down
    vec3s station;     // the centre that one which cannot hover circles round
} skt_fly_state;

typedef struct skt_race {
    const skt_ghost *ghost; // the mover's `held_ghost`
    double time;            // in the ghost; it runs on through the laps
    double band_time;       // where in the ghost the band's target is
    float rate, offset, width;
    bool loop, reacts;
    skt_entity band_target;
    float band_strength;

    float pace;               // the share of `rate` that braking leaves
    float steer, steer_speed; // the offset as it is now
    vec3s error, error_velocity;
    vec3s placed; // where the last step put the body
    skt_entity touching;
} skt_race;

#endif
