// Gives and ends orders, and finds where a route to a goal is to end.
#ifndef SKT_MOTION_ORDERS_H
#define SKT_MOTION_ORDERS_H

#include "motion/mover.h"

typedef struct skt_goal {
    vec3s point;
    skt_entity tracked;
    float speed; // below 0: the body's
    float stop_distance;
    skt_crawl crawl; // in metres
    bool closest;
    skt_entity avoided;
} skt_goal;

// SKT_OFF_MESH or SKT_UNREACHABLE when it is plain at once that there is no way. An agent that is
// already on a route keeps going while the new one is planned.
skt_status skt_order_route(skt_mover *self, const skt_actor *actor, const skt_goal *goal);

void skt_order_straight(skt_mover *self, const skt_actor *actor, vec3s direction, float speed,
                        float distance);

void skt_order_launch(skt_mover *self, const skt_actor *actor, vec3s point, skt_launch_shape shape);

// Follows the first `count` waypoints of the path, whose positions the caller has filled in.
void skt_order_curve(skt_mover *self, const skt_actor *actor, uint32_t count, float speed);

// A `speed` below 0 is the body's.
void skt_change_pace(skt_mover *self, const skt_actor *actor, float speed);

void skt_begin_order(skt_mover *self, const skt_actor *actor, skt_order_kind kind, float speed);

// The mover has come to the end of its path.
void skt_arrive(skt_mover *self, const skt_actor *actor);

// Follows a tracked entity. Runs while nobody moves, and writes only to `self`.
void skt_track_goal(skt_mover *self, const skt_actor *actor, const skt_registry *registry,
                    float gravity);

// Finds the goal again on another mesh, and asks for a new route.
void skt_refresh_order(skt_mover *self, const skt_actor *actor);

// From 0 to 1.
float skt_order_progress(const skt_mover *self);

// The farthest from its goal that an order may let a route end.
float skt_longest_shortfall(const skt_mover *self);

// Whether the order lets a route that cannot reach `goal` end at `end`; and if so, how short it is.
bool skt_accepts_shortfall(const skt_mover *self, vec3s goal, vec3s end, skt_shortfall *shortfall);

#endif
