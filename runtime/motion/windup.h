// The pause before a leap, for a body with a `jump.windup`.
//
// It is no mode: the body stays in the one that it stands in, which keeps it still. Whatever would
// have it take off asks skt_wind_up first, on every step. A windup that is not asked after is
// cancelled, so nothing that ends an order or takes away a footing has to know of it.
#ifndef SKT_MOTION_WINDUP_H
#define SKT_MOTION_WINDUP_H

#include "motion/mover.h"

// A sprint-jump has its run-up instead, and a drop only steps off.
static inline bool skt_needs_windup(const skt_mover *self, skt_move move) {
    return self->body.jump.windup > 0 && (move == SKT_MOVE_JUMP || move == SKT_MOVE_LAUNCH);
}

// Begins a windup or goes on with it. Gives whether the body may now leave the ground.
bool skt_wind_up(skt_mover *self, const skt_actor *actor, skt_move move, vec3s landing);

// For a new order, whose leap, if it has one, needs a windup of its own.
void skt_break_windup(skt_mover *self);

// Before and after the body's mode moves it.
void skt_review_windup(skt_mover *self, const skt_actor *actor);
void skt_drop_unwanted_windup(skt_mover *self);

#endif
