#include "motion/steering.h"

#include "motion/take_off.h"
#include "skitter/orders.h"

// Turns and stops are planned with less than all that the body has, leaving some for corrections.
static const float PLANNED_SHARE = 0.7F;

// A body whose heading is this near to its way has no need to look out for walls.
static const float ON_HEADING_COSINE = 0.9995F;
static const float CREEPING_SPEED = 0.2F;

// On a curve, a waypoint farther away or farther aside than this is turned to and not arced to.
static const float LONGEST_ARC = 4;
static const float WIDEST_ARC_COSINE = 0.7F;

float skt_most_turn(const skt_mover *self) {
    // A hair under the rate, so that rounding never shows as turning faster.
    return 0.998F * glm_rad(self->body.turn_rate) * self->clock.dt;
}

void skt_fade_knock(skt_mover *self) {
    self->knock = skt_approach(self->knock, SKT_ZERO, SKT_FRICTION * self->clock.dt);
}

// The fastest speed at which the body can still stop short of the wall ahead, or turn along it.
static float speed_for_wall(const skt_mover *self, vec3s heading) {
    float acceleration = PLANNED_SHARE * self->body.acceleration;
    float turn_rate = PLANNED_SHARE * glm_rad(self->body.turn_rate);
    float speed = glms_vec3_norm(self->drive) + self->body.acceleration * self->clock.dt;
    float stride = speed * self->clock.dt;
    vec3s start = self->place.position;
    vec3s stop = skt_along(start, heading, speed * speed / (2 * acceleration) + stride);
    skt_walk walk = skt_nav_trace(self->mesh, self->place, stop);
    float sine = -glms_vec3_dot(heading, walk.wall_normal);
    if (!walk.hit_wall || sine < skt_most_turn(self) / 2) {
        return INFINITY;
    }

    float room = glm_max(skt_flat_distance(start, walk.end.position) - stride, 0);
    float cosine = sqrtf(glm_max(1 - sine * sine, 0));
    float radius = room * (1 + cosine) / sine;
    float to_turn = glm_min(turn_rate * radius, sqrtf(acceleration * radius));
    return glm_max(glm_max(sqrtf(2 * acceleration * room), to_turn), CREEPING_SPEED);
}

// The turn that keeps the body on the circle through its waypoint, and so on the curve. Heading
// straight for the waypoint would cut every bend, and jerk at every new waypoint.
static float turn_on_to_curve(const skt_mover *self, const skt_actor *actor, float cosine,
                              float speed) {
    float distance = glms_vec3_norm(skt_travel_offset(self, actor->position, self->path.aim));
    if (cosine < WIDEST_ARC_COSINE || distance > LONGEST_ARC || speed <= CREEPING_SPEED) {
        return INFINITY;
    }
    float sine = sqrtf(glm_max(1 - cosine * cosine, 0));
    float stride = speed * self->clock.dt;
    return 2 * sine * stride / glm_max(distance, 2 * stride);
}

// On a curve the body runs like a cart: its heading swings round, and it never slips sideways.
static vec3s steer_on_curve(const skt_mover *self, const skt_actor *actor, vec3s heading,
                            vec3s wanted) {
    float speed = glms_vec3_norm(self->drive);
    float most = self->body.acceleration * self->clock.dt;
    speed += glm_clamp(glms_vec3_norm(wanted) - speed, -most, most);

    vec3s way = skt_direction_or(wanted, heading);
    float turn = turn_on_to_curve(self, actor, glms_vec3_dot(heading, way), speed);
    turn = glm_min(turn, skt_most_turn(self));
    return glms_vec3_scale(skt_turn_towards(heading, way, turn, actor->up), speed);
}

// A body turns towards its way before it sets off along it, and its heading swings no faster.
static vec3s steer_forwards(const skt_mover *self, const skt_actor *actor, vec3s heading,
                            vec3s wanted) {
    vec3s way = skt_direction_or(skt_flat(wanted), actor->facing);
    float readiness = glm_clamp_zo(0.15F + glms_vec3_dot(way, actor->facing));
    vec3s drive = skt_approach(self->drive, glms_vec3_scale(wanted, readiness),
                               self->body.acceleration * self->clock.dt);
    if (!self->mesh) {
        return drive;
    }
    heading =
        skt_turn_towards(heading, skt_direction_or(drive, heading), skt_most_turn(self), actor->up);
    return glms_vec3_scale(heading, glm_max(glms_vec3_dot(drive, heading), 0));
}

vec3s skt_steer(const skt_mover *self, const skt_actor *actor, vec3s wanted) {
    bool on_curve = self->order.kind == SKT_ORDER_CURVE;
    bool is_straight = self->order.kind == SKT_ORDER_STRAIGHT;
    // A body that faces as it is told goes sideways if need be, and does not wait to turn.
    bool strafes = self->turning || skt_is_turned_by_game(self);
    if (!skt_is_moving(self) || (strafes && !on_curve)) {
        return skt_approach(self->drive, wanted, self->body.acceleration * self->clock.dt);
    }

    vec3s heading = skt_direction_or(self->drive, actor->facing);
    bool is_veering = glms_vec3_dot(heading, wanted) < ON_HEADING_COSINE * glms_vec3_norm(wanted);
    // The edge ahead of a run-up is the one to leap from.
    bool brakes = is_veering && !is_straight && !skt_is_running_up(self);
    if (brakes && self->mesh && self->place.poly != SKT_NO_POLY) {
        wanted = skt_limit_length(wanted, speed_for_wall(self, heading));
    }
    return on_curve ? steer_on_curve(self, actor, heading, wanted)
                    : steer_forwards(self, actor, heading, wanted);
}

// How far a body may swing out at a corner, in metres.
static const float LARGEST_SWING = 0.5F;

float skt_speed_at_corner(const skt_body *body, vec3s in, vec3s out) {
    float bend = glms_vec3_distance(in, out);
    float to_swerve = skt_speed_to_slow_from(body, LARGEST_SWING, 0) / glm_max(bend, 0.01F);
    float to_turn = 2 * LARGEST_SWING * glm_rad(body->turn_rate) / glm_max(bend * bend, 1e-4F);
    return glm_min(to_swerve, to_turn);
}

// A goal has to be touched, where a corner can be cut. So at a right angle or more the body stops.
static float speed_through(const skt_body *body, vec3s in, vec3s out) {
    return glm_max(glms_vec3_dot(in, out), 0) * skt_speed_at_corner(body, in, out);
}

static vec3s leg_between(const skt_mover *self, vec3s from, vec3s to) {
    return skt_is_crawling_route(self) ? glms_vec3_sub(to, from)
                                       : skt_travel_offset(self, from, to);
}

// Gives the number of legs, which end at a wall or once they are long enough to stop in.
static uint32_t measure_legs(const skt_mover *self, const vec3s *points, uint32_t count,
                             vec3s *legs) {
    float speed = self->order.speed >= 0 ? self->order.speed : self->body.speed;
    skt_place from = {self->order.goal, self->order.goal_place.poly};
    if (from.poly != SKT_NO_POLY) {
        from = self->order.goal_place;
    }
    uint32_t leg_count = 0;
    float length = 0;
    for (uint32_t i = 0; i < count && skt_speed_to_slow_from(&self->body, length, 0) < speed; i++) {
        skt_walk walk = {.end = {points[i], SKT_NO_POLY}};
        if (from.poly != SKT_NO_POLY) {
            walk = skt_nav_trace(self->mesh, from, points[i]);
        }
        legs[leg_count] = leg_between(self, from.position, walk.end.position);
        length += glms_vec3_norm(legs[leg_count]);
        leg_count += !glms_vec3_eq(skt_direction_or(legs[leg_count], SKT_ZERO), 0);
        from = walk.end;
        if (walk.hit_wall) {
            break;
        }
    }
    return leg_count;
}

void skt_plan_onward(skt_mover *self, const vec3s *points, uint32_t count) {
    vec3s legs[SKT_MAX_ONWARD];
    vec3s way = SKT_ZERO;
    float speed = 0;
    for (uint32_t i = measure_legs(self, points, count, legs); i-- > 0;) {
        vec3s in = glms_vec3_normalize(legs[i]);
        speed = glm_min(speed, speed_through(&self->body, in, way));
        speed = skt_speed_to_slow_from(&self->body, glms_vec3_norm(legs[i]), speed);
        way = in;
    }
    self->order.onward = glms_vec3_scale(way, speed);
}

float skt_speed_at_goal(const skt_mover *self, vec3s in) {
    const skt_order *order = &self->order;
    if (order->stop_distance > 0 || order->tracked != SKT_NO_ENTITY ||
        order->shortfall != SKT_SHORTFALL_NONE) {
        return 0;
    }
    vec3s out = skt_direction_or(order->onward, SKT_ZERO);
    return glm_min(glms_vec3_norm(order->onward), speed_through(&self->body, in, out));
}
