#include "motion/orders.h"

#include "entity/body.h"
#include "motion/path.h"
#include "motion/placement.h"
#include "motion/side_footing.h"
#include "motion/stuck_timer.h"
#include "motion/windup.h"

enum {
    // The nearest place to an entity that is out of reach is sought on one step in this many.
    APPROACH_INTERVAL = 6,
};

// A goal may drift this far, or this share of the way left, before the route is planned again.
static const float FREE_DRIFT = 0.25F;
static const float DRIFT_SHARE = 0.15F;

// A tracked entity that jumps, or crosses a table, is out of reach only for a moment.
static const double TRACKING_GRACE_SECONDS = 1;
static const float NOTICEABLE_MOVE = 0.02F;
static const float WAITING_DISTANCE = 1;

// An entity up to this high, in the air or on top of something, may well come down again.
static const float HIGHEST_ENTITY = 8;

typedef struct route_end {
    skt_place place;
    skt_shortfall shortfall;
} route_end;

// Whether getting to the end of its route will not count as arriving.
static bool is_out_of_reach(const skt_order *order) {
    return order->shortfall == SKT_SHORTFALL_FAR && !order->closest;
}

// Where its floor ends, it may be able to swim on.
static bool may_take_to_water(const skt_mover *self) {
    return skt_is_amphibious(&self->body) && !self->is_aloft;
}

float skt_longest_shortfall(const skt_mover *self) {
    const skt_order *order = &self->order;
    if (order->closest || may_take_to_water(self)) {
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
    return is_near || is_overhead || order->closest || may_take_to_water(self);
}

// A mover that is off the mesh just now goes by where it was last bound. Failing that, it is judged
// when its route is planned.
static skt_place start_of(const skt_mover *self) {
    bool was_short = self->order.shortfall != SKT_SHORTFALL_NONE;
    return self->place.poly == SKT_NO_POLY && was_short ? self->order.goal_place : self->place;
}

// The goal's own floor, or else the nearest place that the mover can reach and its order allows.
// SKT_OFF_MESH or SKT_UNREACHABLE if there is neither.
static skt_status find_route_end(const skt_mover *self, vec3s goal, route_end *end) {
    const skt_order *order = &self->order;
    if (self->body.driver == SKT_DRIVER_FIXED) {
        return SKT_UNREACHABLE;
    }
    // A place on any surface is found when the route is planned.
    if (!self->mesh || skt_is_crawling_route(self)) {
        *end = (route_end){{goal, SKT_NO_POLY}, order->shortfall};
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

void skt_change_pace(skt_mover *self, const skt_actor *actor, float speed) {
    self->order.speed = speed;
    skt_stuck_timer_start(self, actor);
}

void skt_begin_order(skt_mover *self, const skt_actor *actor, skt_order_kind kind, float speed) {
    // A launch that is given again only takes new aim.
    if (kind != SKT_ORDER_LAUNCH || !skt_is_carrying_out(self, SKT_ORDER_LAUNCH)) {
        skt_break_windup(self);
    }
    self->order = (skt_order){
        .kind = (uint8_t)kind,
        .status = SKT_MOVE_STATUS_MOVING,
        .speed = speed,
        .crawl.mode = SKT_CRAWL_OFF,
        .goal_place.poly = SKT_NO_POLY,
    };
    skt_clear_path(self);
    self->turning = false;
    self->refusals.count = 0;
    skt_stuck_timer_start(self, actor);
}

void skt_arrive(skt_mover *self, const skt_actor *actor) {
    skt_order *order = &self->order;
    if (is_out_of_reach(order) ||
        (order->shortfall == SKT_SHORTFALL_FAR && may_take_to_water(self))) {
        // It stands and waits, until skt_track_goal gives up or sim/swimmers.c sees to it.
        skt_clear_path(self);
        return;
    }
    skt_end_order(self, SKT_MOVE_STATUS_ARRIVED);
    if (order->shortfall == SKT_SHORTFALL_FAR) {
        order->is_settled = true;
        order->measured_from = actor->position;
    }
}

static bool route_still_serves(skt_mover *self) {
    skt_order *order = &self->order;
    float drift = glms_vec3_distance(order->planned_goal, order->goal_place.position);
    if (drift <= FREE_DRIFT) {
        return true;
    }
    if (self->path.next + 1 < self->path.count || skt_has_bare_goal(self) ||
        order->avoided != SKT_NO_ENTITY) {
        return drift <= DRIFT_SHARE * order->remaining;
    }
    if (!skt_walks_straight_to(self, order->goal_place)) {
        return false;
    }
    order->planned_goal = order->goal_place.position;
    order->blockers_seen = 0;
    return true;
}

static void move_goal(skt_mover *self, const skt_actor *actor, vec3s point, route_end end) {
    skt_order *order = &self->order;
    skt_place place = end.place;
    float moved = glms_vec3_distance(order->goal_place.position, place.position);
    order->goal = point;
    order->goal_place = place;
    order->shortfall = (uint8_t)end.shortfall;
    if (self->path.count == 0 || order->wants_plan || !route_still_serves(self)) {
        order->wants_plan = true;
    } else if (!skt_has_bare_goal(self)) {
        self->path.waypoints[self->path.count - 1].place = place;
        skt_aim_at_next(self, actor);
    }
    skt_stuck_timer_allow_for(self, moved);
}

static bool is_same_crawl(const skt_crawl *a, const skt_crawl *b) {
    return a->mode == b->mode && a->floor == b->floor && a->wall == b->wall &&
           a->ceiling == b->ceiling;
}

static bool is_there_already(const skt_mover *self, const skt_actor *actor) {
    if (skt_is_airborne(self)) {
        return false;
    }
    if (skt_has_bare_goal(self)) {
        return glms_vec3_distance(actor->position, self->order.goal) <= NOTICEABLE_MOVE;
    }
    return skt_is_at_goal(self, actor) && (self->order.shortfall == SKT_SHORTFALL_NEAR ||
                                           skt_walks_straight_to(self, self->order.goal_place));
}

// Asking again would find the same place, and set a crowd that waits there jostling for it.
static bool stays_settled(const skt_mover *self, const skt_actor *actor, const skt_goal *goal,
                          const skt_crawl *crawl) {
    const skt_order *order = &self->order;
    return order->is_settled && order->status == SKT_MOVE_STATUS_ARRIVED && goal->closest &&
           goal->stop_distance == order->stop_distance && is_same_crawl(&order->crawl, crawl) &&
           glms_vec3_distance(goal->point, order->goal) <= NOTICEABLE_MOVE &&
           glms_vec3_distance(actor->position, order->measured_from) <= 2 * actor->radius;
}

skt_status skt_order_route(skt_mover *self, const skt_actor *actor, const skt_goal *goal) {
    skt_crawl crawl = goal->crawl;
    if (!self->body.crawl.able || !(self->mesh || self->platforms || self->awaits_bake)) {
        crawl.mode = SKT_CRAWL_OFF;
    }
    if (stays_settled(self, actor, goal, &crawl)) {
        // It comes back after a knock, but not after making room for others.
        if (glms_vec3_eq(self->knock, 0)) {
            self->order.measured_from = actor->position;
        }
        return SKT_OK;
    }
    bool under_way = skt_is_on_route(self) && is_same_crawl(&self->order.crawl, &crawl) &&
                     self->order.avoided == goal->avoided;
    if (!under_way) {
        skt_begin_order(self, actor, SKT_ORDER_ROUTE, goal->speed);
    }
    skt_order *order = &self->order;
    if (order->speed != goal->speed) {
        skt_change_pace(self, actor, goal->speed);
    }
    // In a side view it is on its way to where a tracked entity will land.
    bool keeps_goal = self->platforms && under_way && goal->tracked != SKT_NO_ENTITY &&
                      goal->tracked == order->tracked;
    order->stop_distance = goal->stop_distance;
    order->tracked = goal->tracked;
    order->tracked_at = self->clock.now;
    order->crawl = crawl;
    order->closest = goal->closest;
    order->avoided = goal->avoided;
    if (keeps_goal && self->path.count > 0) {
        return SKT_OK;
    }

    route_end end;
    skt_status status = find_route_end(self, goal->point, &end);
    if (status != SKT_OK) {
        skt_end_order(self, SKT_MOVE_STATUS_UNREACHABLE);
        return status;
    }
    // A goal far from the last is a new trip, and its progress starts from nothing.
    if (!under_way || glms_vec3_distance(order->goal, goal->point) > skt_floor_reach(&self->body)) {
        order->covered = 0;
        skt_break_windup(self);
        self->refusals.count = 0;
        order->remaining = glms_vec3_distance(actor->position, end.place.position);
    }
    move_goal(self, actor, goal->point, end);
    if (is_there_already(self, actor)) {
        skt_arrive(self, actor);
    }
    return SKT_OK;
}

void skt_order_straight(skt_mover *self, const skt_actor *actor, vec3s direction, float speed,
                        float distance) {
    skt_begin_order(self, actor, SKT_ORDER_STRAIGHT, speed);
    self->order.measured_from = actor->position;
    self->order.direction =
        skt_direction_or(skt_travel_offset(self, SKT_ZERO, direction), actor->facing);
    self->order.remaining = distance;
    if (self->body.driver == SKT_DRIVER_FIXED) {
        skt_end_order(self, SKT_MOVE_STATUS_BLOCKED);
    }
}

void skt_order_launch(skt_mover *self, const skt_actor *actor, vec3s point,
                      skt_launch_shape shape) {
    // A flier goes straight at the point, at the order's speed.
    float speed = self->is_aloft && shape.speed > 0 ? shape.speed : -1;
    skt_begin_order(self, actor, SKT_ORDER_LAUNCH, speed);
    self->order.launch_shape = shape;
    self->order.goal = point;
    self->order.remaining = glms_vec3_distance(actor->position, point);
    if (self->body.driver == SKT_DRIVER_FIXED) {
        skt_end_order(self, SKT_MOVE_STATUS_BLOCKED);
    }
}

void skt_order_curve(skt_mover *self, const skt_actor *actor, uint32_t count, float speed) {
    skt_begin_order(self, actor, SKT_ORDER_CURVE, speed);
    self->order.goal = self->path.waypoints[count - 1].place.position;
    skt_start_path(self, actor, count);
    if (self->body.driver == SKT_DRIVER_FIXED) {
        skt_end_order(self, SKT_MOVE_STATUS_BLOCKED);
    }
}

// False if the order allows no route towards where the tracked entity now is.
static bool keep_up_with(skt_mover *self, const skt_actor *actor, vec3s point) {
    skt_order *order = &self->order;
    if (glms_vec3_distance(point, order->goal) < NOTICEABLE_MOVE) {
        // Drift that was small from afar matters as the agent closes in.
        order->wants_plan |= self->path.count > 0 && !route_still_serves(self);
        return true;
    }
    if (order->shortfall != SKT_SHORTFALL_NONE &&
        !skt_is_due(&self->clock, actor->id, APPROACH_INTERVAL)) {
        return order->tracked_at + self->clock.gained >= self->clock.now;
    }
    route_end end;
    if (find_route_end(self, point, &end) != SKT_OK) {
        return false;
    }
    move_goal(self, actor, point, end);
    return true;
}

// Where a jump will end is worked out only now and then, and followed only if it has clearly
// changed.
static vec3s side_goal(const skt_mover *self, const skt_actor *actor, const skt_actor *other,
                       float gravity) {
    const float clearly = 1;
    if (other->velocity.y == 0) {
        return other->position;
    }
    if (!skt_is_due(&self->clock, actor->id, APPROACH_INTERVAL)) {
        return self->order.goal;
    }
    vec3s expected = skt_expected_footing(self->platforms, other, gravity);
    bool is_forecast = !glms_vec3_eqv(expected, other->position);
    return is_forecast && glms_vec3_distance(expected, self->order.goal) < clearly
               ? self->order.goal
               : expected;
}

void skt_track_goal(skt_mover *self, const skt_actor *actor, const skt_registry *registry,
                    float gravity) {
    skt_order *order = &self->order;
    order->goal_speed = 0;
    if (order->tracked == SKT_NO_ENTITY) {
        return;
    }
    const skt_actor *other = skt_registry_actor(registry, order->tracked);
    if (other && order->shortfall == SKT_SHORTFALL_NONE) {
        vec3s away = skt_travel_offset(self, actor->position, other->position);
        float speed = glms_vec3_dot(other->velocity, skt_direction_or(away, SKT_ZERO));
        order->goal_speed = glm_max(speed, 0) / (float)self->clock.scale;
    }
    bool is_in_reach =
        other &&
        keep_up_with(self, actor,
                     self->platforms ? side_goal(self, actor, other, gravity) : other->position);
    bool is_waiting = is_out_of_reach(order) && order->remaining <= WAITING_DISTANCE;
    if (is_in_reach && !is_waiting) {
        order->tracked_at = self->clock.now;
    } else if (!other ||
               skt_seconds_since(&self->clock, order->tracked_at) > TRACKING_GRACE_SECONDS) {
        skt_end_order(self, SKT_MOVE_STATUS_UNREACHABLE);
    }
}

void skt_refresh_order(skt_mover *self, const skt_actor *actor) {
    skt_order *order = &self->order;
    order->goal_place.poly = SKT_NO_POLY;
    order->is_settled = false;
    if (!skt_is_moving(self)) {
        return;
    }
    if (order->kind == SKT_ORDER_ROUTE) {
        skt_goal goal = {order->goal,  order->tracked, order->speed,  order->stop_distance,
                         order->crawl, order->closest, order->avoided};
        skt_clear_path(self);
        (void)skt_order_route(self, actor, &goal);
    } else if (self->body.driver == SKT_DRIVER_FIXED && order->kind != SKT_ORDER_GHOST) {
        skt_end_order(self, SKT_MOVE_STATUS_BLOCKED);
    }
}

float skt_order_progress(const skt_mover *self) {
    const skt_order *order = &self->order;
    if (order->status == SKT_MOVE_STATUS_ARRIVED) {
        return 1;
    }
    float whole = order->covered + glm_max(order->remaining - order->stop_distance, 0);
    return order->status != SKT_MOVE_STATUS_IDLE && whole > 0 ? order->covered / whole : 0;
}
