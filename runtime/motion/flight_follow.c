#include "motion/flight_follow.h"

#include "motion/orders.h"
#include "motion/path.h"
#include "motion/steering.h"
#include "motion/stuck_timer.h"

// It uses this share of its acceleration and turn rate to circle, and corrects with the rest.
static const float CIRCLING_SHARE = 0.7F;

// In radii: how wide it may swing past a corner.
static const float SWING = 1;

enum {
    // It looks whether its waypoint is still in view on one step in this many.
    REVIEW_INTERVAL = 12
};

static float turning_radius(const skt_body *body, float speed) {
    return glm_max(speed * speed / body->acceleration, speed / glm_rad(body->turn_rate)) /
           CIRCLING_SHARE;
}

static vec3s circle(const skt_mover *self, const skt_volume *volume, vec3s centre) {
    float speed = skt_stall_speed(self);
    if (speed == 0) {
        return SKT_ZERO;
    }
    vec3s axis = volume->fixed_axis == 2 ? skt_xyz(0, 0, 1) : SKT_UP;
    float radius = glm_max(turning_radius(&self->body, speed), SKT_ARRIVAL_DISTANCE);
    vec3s offset = glms_vec3_sub(centre, self->fly.station);
    vec3s outward = skt_direction_or(skt_in_plane(offset, axis), skt_xyz(1, 0, 0));
    vec3s error = glms_vec3_sub(glms_vec3_scale(outward, radius), offset);
    vec3s way = skt_along(glms_vec3_cross(axis, outward), error, 1 / radius);
    return glms_vec3_scale(skt_direction_or(way, outward), speed);
}

static vec3s centre_at(const skt_mover *self, const skt_volume *volume, uint32_t waypoint) {
    return skt_centre_over(volume, skt_waypoint_at(self, waypoint));
}

// The speed at which it can take the corner at a waypoint without swinging wide.
static float speed_at_corner(const skt_mover *self, vec3s in, uint32_t waypoint) {
    const skt_body *body = &self->body;
    float turn = glms_vec3_distance(in, skt_leg_direction(self, waypoint + 1));
    if (turn < 0.01F) {
        return INFINITY;
    }
    float swing = 2 * SWING * body->radius / (turn * turn);
    return glm_min(sqrtf(body->acceleration * swing), glm_rad(body->turn_rate) * swing);
}

// It turns for the next leg as early as that is clear, which rounds the corner.
static void pass_waypoints(skt_mover *self, const skt_actor *actor, const skt_volume *volume,
                           vec3s centre) {
    float speed = glms_vec3_norm(self->drive);
    float stride = glm_max(speed * self->clock.dt, SKT_ARRIVAL_DISTANCE);
    float early = turning_radius(&self->body, speed) + actor->radius;
    while (!skt_is_on_last_leg(self)) {
        uint32_t next = self->path.next;
        float distance = glms_vec3_distance(centre, centre_at(self, volume, next));
        if (distance > stride &&
            (distance > early ||
             !skt_is_clear_flight(volume, centre, centre_at(self, volume, next + 1),
                                  SKT_ROUTE_CLEARANCE))) {
            return;
        }
        skt_head_for(self, actor, next + 1);
    }
}

// A swimmer that has to go ashore cannot stop short of that.
static float stop_distance_of(const skt_order *order) {
    return order->lands ? 0 : order->stop_distance;
}

static bool has_arrived(const skt_mover *self, const skt_actor *actor, float distance) {
    const skt_order *order = &self->order;
    if (!skt_is_on_last_leg(self)) {
        return false;
    }
    float near = SKT_ARRIVAL_DISTANCE + glms_vec3_norm(self->drive) * self->clock.dt;
    near += self->body.driver == SKT_DRIVER_GAME ? actor->radius / 4 : 0;
    near += turning_radius(&self->body, skt_stall_speed(self));
    return (distance <= near && !order->wants_plan) ||
           glms_vec3_distance(actor->position, order->goal) <= stop_distance_of(order);
}

static float speed_along_path(const skt_mover *self, vec3s way, float distance) {
    const skt_order *order = &self->order;
    const skt_body *body = &self->body;
    float run = glm_max(order->remaining - stop_distance_of(order), 0);
    float last =
        order->kind == SKT_ORDER_CURVE ? skt_order_speed(self) : skt_speed_at_goal(self, way);
    float speed = skt_speed_to_slow_from(body, run, last) + order->goal_speed;
    if (!skt_is_on_last_leg(self)) {
        float corner = speed_at_corner(self, way, self->path.next);
        speed = glm_min(speed, skt_speed_to_slow_from(body, distance, corner));
    }
    // Any faster, and it would go round a point that is off to one side.
    float astray = glms_vec3_distance(way, skt_direction_or(self->drive, way));
    if (astray > 0.01F) {
        float bend = distance / (2 * astray);
        speed = glm_min(speed,
                        glm_min(sqrtf(body->acceleration * bend), glm_rad(body->turn_rate) * bend));
    }
    return glm_min(speed, skt_order_speed(self));
}

static vec3s follow_path(skt_mover *self, const skt_actor *actor, const skt_volume *volume,
                         vec3s centre) {
    skt_order *order = &self->order;
    pass_waypoints(self, actor, volume, centre);
    vec3s aim = centre_at(self, volume, self->path.next);
    float distance = glms_vec3_distance(centre, aim);
    order->remaining = distance + self->path.waypoints[self->path.next].remaining;
    if (has_arrived(self, actor, distance)) {
        bool goes_on = order->kind == SKT_ORDER_CURVE || !glms_vec3_eq(order->onward, 0);
        self->fly.station = aim;
        self->step_events |= order->lands ? SKT_STEP_ALIGHTED : 0;
        self->step_events |= goes_on ? SKT_STEP_PASSED : 0;
        if (order->lands && !self->body.fly.able) {
            skt_clear_path(self); // it has come to the shore, and its order goes on from there
        } else {
            skt_arrive(self, actor);
        }
        return goes_on ? self->drive : SKT_ZERO;
    }
    if (order->kind == SKT_ORDER_ROUTE && skt_is_due(&self->clock, actor->id, REVIEW_INTERVAL)) {
        order->wants_plan |= !skt_is_clear_flight(volume, centre, aim, SKT_FLIGHT_CLEARANCE);
    }
    vec3s way = skt_direction_or(glms_vec3_sub(aim, centre), SKT_ZERO);
    return glms_vec3_scale(way, speed_along_path(self, way, distance));
}

static vec3s fly_straight(skt_mover *self, const skt_actor *actor, const skt_volume *volume) {
    skt_order *order = &self->order;
    if (order->kind == SKT_ORDER_LAUNCH) {
        vec3s offset = glms_vec3_sub(order->goal, actor->position);
        skt_order_straight(self, actor, offset, order->speed, glms_vec3_norm(offset));
    }
    vec3s way = skt_direction_or(skt_free_part(volume, order->direction), SKT_ZERO);
    order->remaining -= glms_vec3_dot(glms_vec3_sub(actor->position, order->measured_from), way);
    order->measured_from = actor->position;
    if (order->remaining <= SKT_ARRIVAL_DISTANCE || glms_vec3_eq(way, 0)) {
        skt_end_order(self,
                      glms_vec3_eq(way, 0) ? SKT_MOVE_STATUS_BLOCKED : SKT_MOVE_STATUS_ARRIVED);
        return self->drive;
    }
    return glms_vec3_scale(way, skt_order_speed(self));
}

vec3s skt_follow_flight(skt_mover *self, const skt_actor *actor, const skt_volume *volume) {
    vec3s centre = skt_centre_over(volume, actor->position);
    if (!skt_is_moving(self)) {
        return circle(self, volume, centre);
    }
    self->fly.station = centre;
    if (self->order.kind == SKT_ORDER_STRAIGHT || self->order.kind == SKT_ORDER_LAUNCH) {
        return fly_straight(self, actor, volume);
    }
    return self->path.count > 0 ? follow_path(self, actor, volume, centre) : SKT_ZERO;
}
