#include "motion/crawl_avoidance.h"

#include "motion/avoidance.h"
#include "motion/orders.h"
#include "motion/right_of_way.h"
#include "motion/stuck_timer.h"

// These mean what they do in avoidance.c, and have values of their own for bodies that cling.
static const float FORESIGHT = 1.5F;
static const float PASSING_GAP = 0.1F;
static const float SOONEST_SECONDS = 0.15F;
static const float JOSTLING_SECONDS = 0.35F;

static const float HELD_UP_SHARE = 0.3F;
static const float MOST_FRUSTRATION_SECONDS = 6;

// In metres: the gap at which bodies slide past each other.
static const float CLEARANCE = 0.03F;
enum {
    SLIDING_PASSES = 2
};

static vec3s sidestep(const skt_bystander *other, const skt_mover *self) {
    const skt_neighbour *item = other->item;
    vec3s closing = glms_vec3_sub(self->drive, skt_in_own_time(&self->clock, item->velocity));
    float approach = glms_vec3_dot(other->offset, closing);
    float run = self->order.remaining - self->order.stop_distance;
    if (approach <= 1e-4F || other->gap > glm_min(run, FORESIGHT) ||
        item->id == self->order.tracked || item->stance == SKT_STANCE_TARGET) {
        return SKT_ZERO;
    }
    float seconds = approach / glms_vec3_norm2(closing);
    vec3s miss = skt_along(other->offset, closing, -seconds);
    float shortfall = self->body.radius + item->radius + PASSING_GAP - glms_vec3_norm(miss);
    if (shortfall <= 0) {
        return SKT_ZERO;
    }

    // Head on, everyone keeps right.
    vec3s right = skt_direction_or(glms_vec3_cross(closing, self->cling.normal), SKT_ZERO);
    float side = glms_vec3_dot(miss, right) > PASSING_GAP / 2 ? -1 : 1;
    return glms_vec3_scale(right, side * shortfall / glm_max(seconds, SOONEST_SECONDS));
}

static vec3s dodge(const skt_crowd *crowd, const skt_mover *self) {
    vec3s aside = SKT_ZERO;
    for (uint32_t i = 0; i < crowd->count && skt_is_moving(self); i++) {
        aside = glms_vec3_add(aside, sidestep(&crowd->members[i], self));
    }
    float speed = glms_vec3_norm(self->drive);
    return skt_limit_length(glms_vec3_add(self->drive, skt_limit_length(aside, speed)), speed);
}

static bool is_goal_taken(const skt_crowd *crowd, const skt_mover *self) {
    const skt_order *order = &self->order;
    for (uint32_t i = 0; i < crowd->count && crowd->members[i].gap < PASSING_GAP; i++) {
        const skt_neighbour *item = crowd->members[i].item;
        float both = self->body.radius + item->radius;
        bool is_close = order->remaining - order->stop_distance < 2 * both;
        bool got_there_first = item->stance == SKT_STANCE_SETTLED &&
                               glms_vec3_distance(item->goal, order->goal) < SKT_SAME_GOAL;
        bool stands_on_it = item->stance == SKT_STANCE_FIXED &&
                            glms_vec3_distance(item->position, order->goal) < both;
        if ((got_there_first && (is_close || self->stuck_timer.frustration > JOSTLING_SECONDS)) ||
            (stands_on_it && is_close)) {
            return true;
        }
    }
    return false;
}

void skt_note_crawl_hold_ups(skt_mover *self, const skt_crowd *crowd, vec3s made) {
    skt_stuck_timer *stuck_timer = &self->stuck_timer;
    if (crowd->count == 0 && stuck_timer->frustration == 0) {
        return;
    }
    bool retreats = skt_is_retreating(self);
    vec3s wanted =
        retreats ? glms_vec3_scale(self->retreat.way, skt_speed_limit(self)) : self->drive;
    bool held_up = skt_touches_anyone(crowd) &&
                   glms_vec3_dot(made, wanted) < HELD_UP_SHARE * glms_vec3_norm2(wanted);
    float change =
        held_up ? self->clock.dt : -glm_max(stuck_timer->frustration, 1) * self->clock.dt;
    if (retreats) {
        // A rank that has been lost stays lost while it backs out, unless it cannot.
        change = held_up ? -self->clock.dt : 0;
        stuck_timer->best_remaining = INFINITY; // the ground that it gives up has to be made again
    }
    stuck_timer->frustration =
        glm_clamp(stuck_timer->frustration + change, 0, MOST_FRUSTRATION_SECONDS);

    bool is_in_line = skt_is_in_a_queue(crowd, self->drive);
    if (retreats || (held_up && is_in_line)) {
        skt_stuck_timer_queue(self);
    }
    if (retreats || (is_in_line && skt_crowd_is_flowing(crowd))) {
        skt_stuck_timer_forgive(self);
    }
}

// `velocity`, turned within the surface so that it slides past those that it would run into.
static vec3s slide_past(const skt_crowd *crowd, const skt_mover *self, vec3s velocity) {
    float speed = glms_vec3_norm(velocity);
    for (int pass = 0; pass < SLIDING_PASSES; pass++) {
        for (uint32_t i = crowd->count; i-- > 0;) {
            const skt_bystander *other = &crowd->members[i];
            // It aims at half of what is allowed, since the surface will bend its heading.
            float fastest = skt_fastest_closing(other->gap - CLEARANCE, &self->clock) / 2;
            if (fastest >= speed || other->item->stance == SKT_STANCE_TARGET) {
                continue;
            }
            vec3s towards = skt_direction_or(other->offset, SKT_ZERO);
            if (glms_vec3_dot(velocity, towards) > fastest) {
                vec3s along = skt_in_plane(towards, self->cling.normal);
                velocity = skt_in_plane(velocity, self->cling.normal);
                float excess = glm_max(glms_vec3_dot(velocity, along) - fastest, 0);
                velocity =
                    skt_along(velocity, along, -excess / glm_max(glms_vec3_norm2(along), 1e-6F));
            }
        }
    }
    return velocity;
}

vec3s skt_avoid_while_clinging(skt_mover *self, const skt_actor *actor, const skt_crowd *crowd) {
    if (crowd->count == 0 && self->scattering == 0 && !skt_is_retreating(self)) {
        return self->drive;
    }
    bool on_route = skt_is_on_route(self);
    if (on_route && is_goal_taken(crowd, self)) {
        skt_arrive(self, actor);
        return SKT_ZERO;
    }

    bool was_retreating = skt_is_retreating(self);
    vec3s retreat = skt_make_way(crowd, self, actor);
    vec3s velocity = dodge(crowd, self);
    if (skt_is_retreating(self)) {
        velocity = glms_vec3_scale(retreat, skt_speed_limit(self));
        self->stuck_timer.best_remaining = INFINITY;
    } else if (was_retreating && on_route) {
        // It may have backed round a corner, and out of sight of its waypoint.
        self->order.wants_plan = true;
    }

    vec3s shove = skt_in_plane(skt_shove(crowd, self, actor), self->cling.normal);
    velocity = skt_limit_length(glms_vec3_add(velocity, shove), skt_speed_limit(self));
    return slide_past(crowd, self, velocity);
}
