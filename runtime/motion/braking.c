#include "motion/braking.h"

#include "skitter/orders.h"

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
