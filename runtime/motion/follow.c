#include "motion/follow.h"

#include "motion/orders.h"
#include "motion/path.h"
#include "motion/steering.h"
#include "motion/take_off.h"

// An agent starts to turn for the waypoint after next this long before it reaches a corner.
static const float ANTICIPATION_SECONDS = 0.2F;

// Whether a far waypoint can be skipped is asked only on one step in this many.
enum {
    SKIP_INTERVAL = 8
};

// How near to the start of a run-up is near enough, in radii.
static const float RUN_UP_TOLERANCE = 0.75F;

static const float LEAST_LOOK_AHEAD = 0.3F;

// For a waypoint that lies this far aside, the body all but turns on the spot.
static const float PIVOT_COSINE = 0.4F;
static const float PIVOT_RADIUS = 0.05F;

static bool is_nearer_the_following(const skt_mover *self, const skt_actor *actor) {
    uint32_t next = self->path.next;
    return glms_vec3_distance2(actor->position, skt_waypoint_at(self, next + 1)) <
           glms_vec3_distance2(actor->position, skt_waypoint_at(self, next));
}

// The mesh does not show a blocker that lies inside the bend, so the body must not cut across.
static bool is_outside_next_leg(const skt_mover *self, vec3s past) {
    vec3s in = skt_leg_direction(self, self->path.next);
    vec3s out = skt_leg_direction(self, self->path.next + 1);
    return skt_flat_cross(in, out) * skt_flat_cross(out, past) <= 0;
}

static bool is_done_with_corner(const skt_mover *self, const skt_actor *actor) {
    uint32_t next = self->path.next;
    vec3s past = skt_travel_offset(self, skt_waypoint_at(self, next), actor->position);
    float distance = glms_vec3_norm(past);
    // A take-off is left only by taking off.
    if (self->path.waypoints[next].leg.pinned) {
        return !skt_link_ahead(self) && distance < RUN_UP_TOLERANCE * actor->radius;
    }
    if (distance < actor->radius) {
        vec3s onward =
            glms_vec3_add(skt_leg_direction(self, next), skt_leg_direction(self, next + 1));
        if (glms_vec3_dot(past, onward) >= 0) {
            return true;
        }
    }

    bool close = distance < actor->radius + ANTICIPATION_SECONDS * glms_vec3_norm(self->drive);
    bool may_skip = self->order.avoided == SKT_NO_ENTITY &&
                    skt_is_due(&self->clock, actor->id, SKIP_INTERVAL) &&
                    is_nearer_the_following(self, actor);
    return (close || may_skip) && (!self->order.is_bypassing || is_outside_next_leg(self, past)) &&
           skt_walks_straight_to(self, self->path.waypoints[next + 1].place);
}

static bool is_done_with_waypoint(const skt_mover *self, const skt_actor *actor) {
    if (self->order.kind == SKT_ORDER_ROUTE) {
        return is_done_with_corner(self, actor);
    }
    float look_ahead = LEAST_LOOK_AHEAD + ANTICIPATION_SECONDS * glms_vec3_norm(self->drive);
    return skt_travel_distance(self, actor, self->path.aim) < look_ahead ||
           is_nearer_the_following(self, actor);
}

static float speed_to_stop_from(const skt_mover *self, float distance) {
    distance = glm_max(distance, SKT_ARRIVAL_DISTANCE);
    return glm_min(skt_speed_to_slow_from(&self->body, distance, 0),
                   distance * self->clock.rate / 2);
}

static float speed_for_corner(const skt_mover *self, float distance) {
    uint32_t next = self->path.next;
    float at_corner = skt_speed_at_corner(&self->body, skt_leg_direction(self, next),
                                          skt_leg_direction(self, next + 1));
    return skt_speed_to_slow_from(&self->body, distance, at_corner);
}

// Its path's last waypoints are then left where they lie, out of the cache.
static bool is_too_far_to_brake(const skt_mover *self) {
    float run = self->path.waypoints[self->path.next].remaining - self->order.stop_distance;
    return !skt_is_on_last_leg(self) && speed_to_stop_from(self, run) > skt_order_speed(self);
}

// 0 unless it knows where it goes next.
static float speed_at_goal(const skt_mover *self) {
    bool goes_on = !glms_vec3_eq(self->order.onward, 0) && !is_too_far_to_brake(self) &&
                   !skt_is_on_partial_path(self);
    return goes_on ? skt_speed_at_goal(self, skt_leg_direction(self, self->path.count - 1)) : 0;
}

// Slow enough to turn on to a point `distance` away, or a fast agent would circle it for ever.
static float speed_for_curve(const skt_mover *self, const skt_actor *actor, vec3s direction,
                             float distance) {
    float cosine = glms_vec3_dot(direction, skt_direction_or(self->drive, actor->facing));
    float sine = sqrtf(glm_max(1 - cosine * cosine, 1e-6F));
    float radius =
        cosine > PIVOT_COSINE ? distance / (2 * sine) : glm_min(distance / 2, PIVOT_RADIUS);
    return SKT_BRAKING_SHARE * glm_rad(self->body.turn_rate) * radius;
}

static bool has_arrived(const skt_mover *self, const skt_actor *actor, vec3s offset) {
    if (!skt_is_on_last_leg(self)) {
        // No way leads to such a goal, so it is as good from here as from the end of the route.
        return self->order.shortfall == SKT_SHORTFALL_NEAR && !skt_is_running_up(self) &&
               glms_vec3_distance(actor->position, self->order.goal) <= self->order.stop_distance;
    }
    if (self->order.kind == SKT_ORDER_ROUTE) {
        return skt_is_at_goal(self, actor);
    }
    float distance = glms_vec3_norm(offset);
    bool passed = distance < LEAST_LOOK_AHEAD && glms_vec3_dot(offset, self->drive) < 0;
    return distance <= SKT_ARRIVAL_DISTANCE || passed;
}

vec3s skt_finish_path(skt_mover *self, const skt_actor *actor, float passing_speed) {
    skt_arrive(self, actor);
    if (passing_speed <= 0) {
        return SKT_ZERO;
    }
    self->step_events |= SKT_STEP_PASSED;
    return skt_limit_length(self->drive, passing_speed);
}

void skt_note_remaining(skt_order *order, float remaining) {
    order->covered += glm_max(order->remaining - remaining, 0);
    order->remaining = remaining;
}

// As fast as the leap will be, once the run-up has begun; and never so fast as to miss the spot.
static float speed_for_take_off(const skt_mover *self, const skt_actor *actor, vec3s direction,
                                float distance, float gravity) {
    float speed = glm_min(skt_order_speed(self), speed_for_corner(self, distance));
    if (skt_is_running_up(self)) {
        speed = glm_max(speed,
                        glms_vec3_norm(skt_flat(skt_arc_take_off(skt_arc_ahead(self), gravity))));
    }
    if (skt_winds_up_for_link(self)) {
        speed = glm_min(speed, speed_to_stop_from(self, distance));
    }
    return glm_min(speed, speed_for_curve(self, actor, direction, distance + actor->radius / 4));
}

static vec3s follow_path(skt_mover *self, const skt_actor *actor, float gravity) {
    skt_agent_path *path = &self->path;
    skt_order *order = &self->order;
    while (!skt_is_on_last_leg(self) && is_done_with_waypoint(self, actor)) {
        skt_head_for(self, actor, path->next + 1);
    }

    vec3s offset = skt_travel_offset(self, actor->position, path->aim);
    float distance = glms_vec3_norm(offset);
    float passing_speed = speed_at_goal(self);
    bool is_passing =
        passing_speed > 0 && skt_is_on_last_leg(self) && distance <= skt_passing_distance(self);
    if (is_passing || has_arrived(self, actor, offset)) {
        return skt_finish_path(self, actor, passing_speed);
    }
    if (skt_is_on_last_leg(self) && distance < actor->radius && skt_is_on_partial_path(self)) {
        path->count = path->next = 0;
        return SKT_ZERO;
    }
    vec3s direction = skt_direction_or(offset, SKT_ZERO);
    skt_note_remaining(order, distance + path->waypoints[path->next].remaining);

    if (skt_waits_to_take_off(self) || skt_awaits_launch(self)) {
        float speed = glm_min(skt_order_speed(self), speed_to_stop_from(self, distance));
        return distance > SKT_ARRIVAL_DISTANCE / 2 ? glms_vec3_scale(direction, speed) : SKT_ZERO;
    }
    if (skt_link_ahead(self)) {
        return glms_vec3_scale(direction,
                               speed_for_take_off(self, actor, direction, distance, gravity));
    }

    // Stopping short counts only on the last leg: before it, a wall is in between.
    float run = order->remaining - order->stop_distance;
    if (order->stop_distance > 0) {
        run = skt_is_on_last_leg(self)
                  ? glms_vec3_distance(actor->position, order->goal) - order->stop_distance
                  : glm_max(run, distance + actor->radius);
        run = glm_min(run, order->remaining);
    }
    // Braking to a standstill behind a goal that runs on would never close the last of the gap.
    float final =
        order->tracked != SKT_NO_ENTITY && skt_is_on_last_leg(self) ? order->goal_speed : 0;
    float speed = passing_speed > 0 ? skt_speed_to_slow_from(&self->body, run, passing_speed)
                                    : final + speed_to_stop_from(self, run);
    speed = glm_min(speed, skt_order_speed(self));
    // A goal inside the turning circle is reached only by slowing down.
    float turning_circle = 2 * speed / glm_rad(self->body.turn_rate);
    bool is_exact = skt_is_on_last_leg(self) || path->waypoints[path->next].leg.pinned;
    bool homing = is_exact && distance < turning_circle && self->mesh && !self->turning;
    if (order->kind == SKT_ORDER_CURVE || homing) {
        speed = glm_min(speed, speed_for_curve(self, actor, direction, distance));
    } else if (!skt_is_on_last_leg(self) &&
               speed > skt_speed_to_slow_from(&self->body, distance, 0)) {
        speed = glm_min(speed, speed_for_corner(self, distance));
    }
    return glms_vec3_scale(direction, speed);
}

static vec3s go_straight(skt_mover *self, const skt_actor *actor) {
    skt_order *order = &self->order;
    float travelled =
        glms_vec3_dot(glms_vec3_sub(actor->position, order->measured_from), order->direction);
    order->measured_from = actor->position;
    order->covered = glm_max(order->covered + travelled, 0);
    order->remaining -= travelled;
    if (order->remaining <= SKT_ARRIVAL_DISTANCE) {
        skt_end_order(self, SKT_MOVE_STATUS_ARRIVED);
        return SKT_ZERO;
    }
    float speed = glm_min(skt_order_speed(self), speed_to_stop_from(self, order->remaining));
    return glms_vec3_scale(order->direction, speed);
}

vec3s skt_preferred_velocity(skt_mover *self, const skt_actor *actor, float gravity) {
    if (!skt_is_moving(self)) {
        return SKT_ZERO;
    }
    if (self->order.kind == SKT_ORDER_STRAIGHT) {
        return go_straight(self, actor);
    }
    vec3s velocity = self->path.count > 0 ? follow_path(self, actor, gravity) : SKT_ZERO;
    if (self->link_turn == SKT_LINK_TURN_IN_LINE) {
        return glms_vec3_add(skt_limit_length(velocity, self->ticket.top_speed),
                             self->ticket.step_aside);
    }
    return velocity;
}
