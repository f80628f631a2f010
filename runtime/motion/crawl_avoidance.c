#include "motion/crawl_avoidance.h"

#include "motion/avoidance.h"
#include "motion/orders.h"

// These mean what they do in avoidance.c, and have values of their own for bodies that cling.
static const float FORESIGHT = 1.5F;
static const float PASSING_GAP = 0.1F;
static const float SOONEST_SECONDS = 0.15F;
static const float SHOVE_RATE = 12;

// On a beam there is no way round, so a body that has been held up this long climbs over.
static const float PATIENCE_SECONDS = 0.7F;
static const float MOST_FRUSTRATION_SECONDS = 2;

typedef struct encounter {
    const skt_neighbour *item;
    vec3s offset; // between the centres
    float both, gap;
} encounter;

static vec3s sidestep(const encounter *other, const skt_mover *self, vec3s normal) {
    vec3s closing = glms_vec3_sub(self->drive, other->item->velocity);
    float approach = glms_vec3_dot(other->offset, closing);
    bool is_beyond_goal = other->gap > self->order.remaining - self->order.stop_distance;
    if (approach <= 1e-4F || is_beyond_goal || other->item->id == self->order.tracked) {
        return SKT_ZERO;
    }
    float seconds = approach / glms_vec3_norm2(closing);
    vec3s miss = skt_along(other->offset, closing, -seconds);
    float shortfall = other->both + PASSING_GAP - glms_vec3_norm(miss);
    if (shortfall <= 0) {
        return SKT_ZERO;
    }

    // Head on, everyone keeps right.
    vec3s right = skt_direction_or(glms_vec3_cross(closing, normal), SKT_ZERO);
    float side = glms_vec3_dot(miss, right) > PASSING_GAP / 2 ? -1 : 1;
    return glms_vec3_scale(right, side * shortfall / glm_max(seconds, SOONEST_SECONDS));
}

static bool has_taken_the_goal(const encounter *other, const skt_mover *self) {
    bool is_close = self->order.remaining - self->order.stop_distance < 2 * other->both ||
                    self->watchdog.frustration > PATIENCE_SECONDS / 2;
    return is_close && other->gap < PASSING_GAP && other->item->stance == SKT_STANCE_SETTLED &&
           glms_vec3_distance(other->item->goal, self->order.goal) < SKT_SAME_GOAL;
}

typedef struct steering {
    vec3s aside, shove;
    encounter nearest;
    bool goal_is_taken;
} steering;

static void meet(steering *result, const skt_mover *self, const skt_figure *figure,
                 const skt_neighbour *item) {
    vec3s normal = self->perch.normal;
    vec3s offset =
        glms_vec3_sub(skt_along(item->position, item->up, item->radius), self->perch.centre);
    float both = figure->radius + item->radius;
    encounter other = {item, offset, both, glms_vec3_norm(offset) - both};
    if (other.gap > FORESIGHT || item->id == figure->id || item->stance == SKT_STANCE_TARGET) {
        return;
    }
    if (skt_is_moving(self)) {
        result->aside = glms_vec3_add(result->aside, sidestep(&other, self, normal));
        result->goal_is_taken |= has_taken_the_goal(&other, self);
    }
    if (other.gap < -SKT_OVERLAP_SLACK) {
        vec3s apart = glms_vec3_scale(glms_vec3_ortho(normal), item->id > figure->id ? 1 : -1);
        vec3s towards = skt_direction_or(skt_in_plane(offset, normal), glms_vec3_normalize(apart));
        result->shove = skt_along(result->shove, towards, SHOVE_RATE * other.gap);
    }
    if (other.gap < result->nearest.gap) {
        result->nearest = other;
    }
}

vec3s skt_avoid_while_clinging(skt_mover *self, const skt_figure *figure,
                               const skt_terrain *terrain, const skt_clock *clock) {
    const skt_grid *grid = terrain->grid;
    steering result = {.nearest.gap = INFINITY};
    float reach = 2 * (figure->radius + grid->largest_radius) + FORESIGHT;
    skt_grid_scan scan = skt_grid_scan_near(grid, figure->position, reach);
    while (skt_grid_next_run(grid, &scan)) {
        for (const skt_neighbour *item = scan.first; item < scan.end; item++) {
            meet(&result, self, figure, item);
        }
    }
    if (result.goal_is_taken && self->order.kind == SKT_ORDER_ROUTE) {
        skt_end_order(self, SKT_MOVE_STATUS_ARRIVED);
        return SKT_ZERO;
    }

    float speed = glms_vec3_norm(self->drive);
    vec3s velocity =
        skt_limit_length(glms_vec3_add(self->drive, skt_limit_length(result.aside, speed)), speed);
    if (result.nearest.item) {
        vec3s towards = skt_direction_or(result.nearest.offset, SKT_ZERO);
        float excess =
            glms_vec3_dot(velocity, towards) - glm_max(result.nearest.gap, 0) * clock->rate / 3;
        velocity = skt_along(velocity, towards, -glm_max(excess, 0));
    }
    velocity =
        glms_vec3_add(velocity, skt_limit_length(result.shove, glm_max(self->body.speed, 1)));

    // What it would make with everyone kept clear is what frustrates it, also while it climbs over.
    skt_watchdog *watchdog = &self->watchdog;
    bool held_up = glms_vec3_dot(velocity, self->drive) < 0.3F * speed * speed;
    float change = held_up ? clock->dt : -clock->dt;
    watchdog->frustration = glm_clamp(watchdog->frustration + change, 0, MOST_FRUSTRATION_SECONDS);
    return watchdog->frustration > PATIENCE_SECONDS && speed > 0 ? self->drive : velocity;
}
