// Notices an order that is getting nowhere: it plans again, and in the end gives up.
#ifndef SKT_MOTION_STUCK_TIMER_H
#define SKT_MOTION_STUCK_TIMER_H

#include "motion/mover.h"

void skt_stuck_timer_start(skt_mover *self, const skt_actor *actor);

// A waypoint lies this far ahead.
void skt_stuck_timer_expect(skt_mover *self, float distance);

// The goal has moved this far.
void skt_stuck_timer_allow_for(skt_mover *self, float distance);

// The agent has spent this step in a queue that is moving, which counts for little against it.
void skt_stuck_timer_queue(skt_mover *self);

// The queue that it is in has been seen to move, so its strikes were no fault of its route.
void skt_stuck_timer_forgive(skt_mover *self);

typedef enum skt_barrier {
    SKT_BARRED_BY_FIXED_AGENT,
    SKT_BARRED_BY_MOB, // agents that may be busy, but are not going away
} skt_barrier;

// For a step spent held up by something that no wait will clear away.
void skt_stuck_timer_note_barred(skt_mover *self, skt_barrier barrier);

// Sets the deadlines afresh, after time in the air or a change of gait.
void skt_stuck_timer_resume(skt_mover *self, const skt_actor *actor);

// Something has gone wrong: plans again, or gives up if that keeps happening.
void skt_stuck_timer_strike(skt_mover *self, const skt_actor *actor);

void skt_stuck_timer_check(skt_mover *self, const skt_actor *actor);

#endif
