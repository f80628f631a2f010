// A mode is how a body moves right now, and an agent is in exactly one. Each is a file in modes/,
// which includes no other: it hands the body on by returning a change of mode.
#ifndef SKT_MOTION_MODE_H
#define SKT_MOTION_MODE_H

#include "base/stream.h"
#include "motion/mover.h"

typedef enum skt_change_cause {
    SKT_STAYS,    // there is no change
    SKT_CHANGES,  // for no reason that the next mode cares about
    SKT_LAUNCHES, // to carry out a SKT_ORDER_LAUNCH
    SKT_LANDS,    // see motion/landing.h
} skt_change_cause;

typedef struct skt_mode_change {
    uint8_t cause;               // skt_change_cause
    uint8_t mode;                // skt_mode
    bool leaves_the_step;        // the body has not moved yet, and the next mode is to move it
    skt_surface_contact contact; // what it takes hold of
    vec3s velocity;              // with which it leaves the ground

    // In a side view; see skt_jump_state.
    const skt_platform_link *link; // that its route takes next
    float fence[2];
    bool is_thrown, takes_ladder;
} skt_mode_change;

#define SKT_STAY ((skt_mode_change){.cause = SKT_STAYS})

static inline skt_mode_change skt_change_to(skt_mode mode, vec3s velocity) {
    return (skt_mode_change){.cause = SKT_CHANGES, .mode = (uint8_t)mode, .velocity = velocity};
}

static inline skt_mode_change skt_take_hold(skt_surface_contact contact) {
    return (skt_mode_change){.cause = SKT_CHANGES, .mode = SKT_MODE_CLING, .contact = contact};
}

// With the feet where they are.
static inline skt_surface_contact skt_contact_at(const skt_actor *actor, vec3s normal) {
    return (skt_surface_contact){skt_along(actor->position, normal, actor->radius), normal};
}

typedef enum skt_disturbance_kind {
    SKT_PUSHED,
    SKT_MOVED,        // the game has put the body somewhere else
    SKT_MESH_CHANGED, // its polygon is no more
} skt_disturbance_kind;

typedef struct skt_disturbance {
    skt_disturbance_kind kind;
    const skt_bvh *bvh; // the level as it is now; NULL in empty space
    vec3s push;
} skt_disturbance;

typedef struct skt_mode_ops {
    // Takes over, and sets the mover's tag. Until then the mover shows the mode before.
    void (*enter)(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                  const skt_mode_change *change);

    // Before the body moves: whether the mode still holds. NULL if it always does.
    skt_mode_change (*check)(skt_mover *self, skt_actor *actor, const skt_environment *env);

    // Moves the body for one step. It writes only to `self` and `actor`.
    skt_mode_change (*step)(skt_mover *self, skt_actor *actor, const skt_environment *env);

    skt_mode_change (*disturb)(skt_mover *self, const skt_actor *actor,
                               const skt_disturbance *what);

    // Writes or reads the mode's member of the union. NULL if none of it lasts beyond a step.
    void (*stream)(skt_stream *stream, skt_mover *self);
} skt_mode_ops;

void skt_stream_flight(skt_stream *stream, skt_flight *flight);

#endif
