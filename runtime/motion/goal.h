// Where a route to an order's goal is to end.
#ifndef SKT_MOTION_GOAL_H
#define SKT_MOTION_GOAL_H

#include "motion/mover.h"

typedef struct skt_route_end {
    skt_place place;
    skt_shortfall shortfall;
} skt_route_end;

// The goal's own floor, or else the nearest place that the mover can reach and its order allows.
// SKT_OFF_MESH or SKT_UNREACHABLE if there is neither.
skt_status skt_find_route_end(const skt_mover *self, vec3s goal, skt_route_end *end);

// The farthest from its goal that an order may let a route end.
float skt_longest_shortfall(const skt_mover *self);

// Whether the order lets a route that cannot reach `goal` end at `end`; and if so, how short it is.
bool skt_accepts_shortfall(const skt_mover *self, vec3s goal, vec3s end, skt_shortfall *shortfall);

// Whether getting to the end of its route will not count as arriving.
static inline bool skt_is_out_of_reach(const skt_order *order) {
    return order->shortfall == SKT_SHORTFALL_FAR && !order->closest;
}

#endif
