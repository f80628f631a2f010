#include "motion/goal.h"

#include "motion/placement.h"

// An entity up to this high, in the air or on top of something, may well come down again.
static const float HIGHEST_ENTITY = 8;

float skt_longest_shortfall(const skt_mover *self) {
    const skt_order *order = &self->order;
    if (order->closest) {
        return INFINITY;
    }
    return order->stop_distance + (order->tracked != SKT_NO_ENTITY ? HIGHEST_ENTITY : 0);
}

bool skt_accepts_shortfall(const skt_mover *self, vec3s goal, vec3s end, skt_shortfall *shortfall) {
    const skt_order *order = &self->order;
    bool is_near = glms_vec3_distance(end, goal) <= order->stop_distance;
    bool is_overhead =
        order->tracked != SKT_NO_ENTITY && goal.y - end.y > self->body.climb &&
        skt_flat_distance(end, goal) <= order->stop_distance + skt_floor_reach(&self->body);
    *shortfall = is_near ? SKT_SHORTFALL_NEAR : SKT_SHORTFALL_FAR;
    return is_near || is_overhead || order->closest;
}

// A mover that is off the mesh just now goes by where it was last bound. Failing that, it is judged
// when its route is planned.
static skt_place start_of(const skt_mover *self) {
    bool was_short = self->order.shortfall != SKT_SHORTFALL_NONE;
    return self->place.poly == SKT_NO_POLY && was_short ? self->order.goal_place : self->place;
}

skt_status skt_find_route_end(const skt_mover *self, vec3s goal, skt_route_end *end) {
    const skt_order *order = &self->order;
    if (self->body.driver == SKT_DRIVER_FIXED) {
        return SKT_UNREACHABLE;
    }
    // A place on any surface is found when the route is planned.
    if (!self->mesh || skt_is_crawling_route(self)) {
        *end = (skt_route_end){{goal, SKT_NO_POLY}, order->shortfall};
        return SKT_OK;
    }

    skt_place from = start_of(self);
    bool has_floor = skt_find_floor(self->mesh, &self->body, order->goal_place, goal, &end->place);
    if (has_floor &&
        (from.poly == SKT_NO_POLY || skt_nav_reachable(self->mesh, from.poly, end->place.poly))) {
        // The floor on every side of a pillar is as near to its top, so the mover takes its own.
        if (skt_flat_distance(end->place.position, goal) > self->body.radius) {
            skt_approach_query query = {from, goal, skt_floor_reach(&self->body),
                                        order->stop_distance};
            (void)skt_nav_nearest_reachable(self->mesh, &query, &end->place);
        }
        end->shortfall = SKT_SHORTFALL_NONE;
        return SKT_OK;
    }

    skt_approach_query query = {from, goal, skt_longest_shortfall(self), order->stop_distance};
    if (query.reach > 0 && skt_nav_nearest_reachable(self->mesh, &query, &end->place) &&
        skt_accepts_shortfall(self, goal, end->place.position, &end->shortfall)) {
        return SKT_OK;
    }
    return has_floor ? SKT_UNREACHABLE : SKT_OFF_MESH;
}
