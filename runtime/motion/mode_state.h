// What each mode keeps. A mover holds one of these at a time; see motion/mode.h.
#ifndef SKT_MOTION_MODE_STATE_H
#define SKT_MOTION_MODE_STATE_H

#include "base/clock.h"
#include "curve/arc.h"
#include "skitter/entity.h"
#include "skitter/ghost.h"

typedef enum skt_mode {
    SKT_MODE_WALK,      // on the mesh, or beside it; also standing still, and in empty space
    SKT_MODE_LINK,      // crossing a link, straight or on an arc
    SKT_MODE_FALL,      // in the air over its own floor, after a knock or a loss of footing
    SKT_MODE_BALLISTIC, // flying freely, until it meets something
    SKT_MODE_CLING,     // holding on to any surface
    SKT_MODE_GHOST,     // racing a recording
    SKT_MODE_COUNT,
} skt_mode;

typedef struct skt_walk_state {
    vec3s wanted; // the velocity that it steers for; new each step, so not saved
} skt_walk_state;

// An aimed flight. Its arc has no lift on a link that is crossed straight.
typedef struct skt_flight {
    skt_arc arc;
    vec3s centre;  // of the body: at take-off on a link, and otherwise now
    double steps;  // flown so far, in the agent's own time
    float seconds; // that it should take
    bool sticks;   // it means to land on a wall or a ceiling, whose normal is
    vec3s normal;
} skt_flight;

static inline float skt_seconds_flown(const skt_flight *flight, const skt_clock *clock) {
    return (float)(flight->steps / clock->world_rate);
}

// The mover's place is already the far end, so that new routes start from there.
typedef struct skt_link_state {
    skt_flight flight;
    bool has_left_ground;
} skt_link_state;

typedef struct skt_fall_state {
    float rise; // m/s upwards
} skt_fall_state;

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
