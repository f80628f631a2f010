#include "motion/side_follow.h"

#include "motion/orders.h"
#include "motion/path.h"
#include "motion/side_footing.h"
#include "motion/steering.h"
#include "motion/windup.h"

// For a body that the game moves, in metres: how near to a corner will do, how far past one is too
// far, and how far above a platform it climbs before it lets go.
static const float NEAR_ENOUGH = 0.03F;
static const float OVERSHOT = 0.2F;
static const float OVER_THE_TOP = 0.06F;
static const float ASTRAY = 1;

static const float SLOWEST_APPROACH = 0.5F; // m/s

// It is held up if it has not gone this far, in metres, in the time that this many would take.
static const float STRIDE = 0.2F;
static const float PATIENCE = 8;
static const double LEAST_PATIENCE_SECONDS = 0.75;
static const float MOST_SETBACKS = 6;

void skt_note_setback(skt_mover *self) {
    if (!skt_is_on_route(self)) {
        return;
    }
    self->stuck_timer.strikes++;
    self->order.wants_plan = true;
    skt_clear_path(self);
    if (self->stuck_timer.strikes >= MOST_SETBACKS) {
        skt_end_order(self, SKT_MOVE_STATUS_STUCK);
    }
}

static const skt_path_point *next_point(const skt_mover *self) {
    return &self->path.waypoints[self->path.next];
}

static void measure_remaining(skt_mover *self) {
    self->order.remaining =
        glms_vec3_distance(self->place.position, next_point(self)->place.position) +
        next_point(self)->remaining;
}

// Not through a floor or a wall, since the way there has to be that short too.
static bool is_near_enough(const skt_mover *self, const skt_actor *actor) {
    const skt_order *order = &self->order;
    vec3s feet = self->platforms->body.crawls ? actor->position : self->place.position;
    return order->stop_distance > 0 && order->remaining <= order->stop_distance &&
           glms_vec3_distance(feet, order->goal) <= order->stop_distance;
}

static float speed_at_end(const skt_mover *self) {
    uint32_t last = self->path.count - 1;
    return glm_max(skt_speed_at_goal(self, skt_leg_direction(self, last)), self->order.goal_speed);
}

static void arrive(skt_mover *self, const skt_actor *actor) {
    bool passes = skt_speed_at_goal(self, skt_leg_direction(self, self->path.count - 1)) > 0;
    self->step_events |= passes ? SKT_STEP_PASSED : 0;
    self->drive = passes ? self->drive : SKT_ZERO;
    self->order.remaining = 0;
    skt_arrive(self, actor);
}

// A body that turns round starts from rest.
static float next_speed(const skt_mover *self, vec3s way, float pace) {
    const skt_order *order = &self->order;
    float to_stop = order->remaining > order->stop_distance
                        ? order->remaining - order->stop_distance
                        : order->remaining;
    float limit =
        glm_max(skt_speed_to_slow_from(&self->body, to_stop, speed_at_end(self)), SLOWEST_APPROACH);
    const skt_path_point *landing = skt_link_ahead(self);
    if (landing && skt_needs_windup(self, landing->leg.move)) {
        float to_take_off = glms_vec3_distance(self->place.position, landing[-1].place.position);
        limit = glm_min(
            limit, glm_max(skt_speed_to_slow_from(&self->body, to_take_off, 0), SLOWEST_APPROACH));
    }
    float speed = glms_vec3_dot(self->drive, way) < 0 ? 0 : glms_vec3_norm(self->drive);
    return glm_min(speed + self->body.acceleration * self->clock.dt,
                   glm_min(pace * skt_order_speed(self), limit));
}

static skt_mode_change take_off(skt_mover *self, const skt_actor *actor) {
    const skt_path_point *landing = next_point(self);
    if (skt_order_speed(self) <= 0 ||
        (landing->leg.move == SKT_MOVE_LAUNCH && self->clock.now < self->launch_ready)) {
        self->drive = SKT_ZERO;
        return SKT_STAY;
    }
    const skt_platform_link *link = skt_find_platform_link(
        self->platforms, landing[-1].place.position, landing->place.position);
    if (!link) {
        self->order.wants_plan = true;
        skt_clear_path(self);
        return SKT_STAY;
    }
    if (!skt_wind_up(self, actor, link->move, landing->place.position)) {
        return SKT_STAY;
    }
    return (skt_mode_change){.cause = SKT_CHANGES, .mode = SKT_MODE_JUMP, .link = link};
}

// Getting on to a ladder from a platform takes a body through it.
static void note_ladder(skt_mover *self, vec3s way) {
    bool climbs = next_point(self)->leg.move == SKT_MOVE_CLIMB;
    if (climbs && !self->platform.is_on_ladder && way.y < 0) {
        self->step_events |= SKT_STEP_DROPPED_THROUGH;
    }
    self->platform.is_on_ladder = climbs;
}

static bool is_step(const skt_mover *self, vec3s offset) {
    skt_leg leg = next_point(self)->leg;
    return leg.surface == SKT_SURFACE_FLOOR && !self->platforms->body.crawls &&
           fabsf(offset.x) <= SKT_ON_SPAN;
}

static skt_mode_change follow_exactly(skt_mover *self, const skt_actor *actor, float pace) {
    float stride = -1;
    while (!next_point(self)->leg.linked) {
        vec3s offset = glms_vec3_sub(next_point(self)->place.position, self->place.position);
        float length = is_step(self, offset) ? 0 : glms_vec3_norm(offset);
        if (length > SKT_ON_SPAN) {
            vec3s way = glms_vec3_divs(offset, length);
            float speed = stride < 0 ? next_speed(self, way, pace) : glms_vec3_norm(self->drive);
            stride = stride < 0 ? speed * self->clock.dt : stride;
            self->drive = glms_vec3_scale(way, speed);
            self->wanted = way;
            note_ladder(self, way);
            if (length > stride) {
                self->place.position = skt_along(self->place.position, way, stride);
                self->order.covered += stride;
                return SKT_STAY;
            }
            stride -= length;
        }
        self->place.position = next_point(self)->place.position;
        self->order.covered += length;
        if (skt_is_on_last_leg(self)) {
            arrive(self, actor);
            return SKT_STAY;
        }
        self->path.next++;
    }
    return take_off(self, actor);
}

// Whether the body has to be all but on its next corner, and not just past it.
static bool must_touch(const skt_mover *self, vec3s way) {
    if (skt_is_on_last_leg(self)) {
        return speed_at_end(self) == 0;
    }
    const skt_path_point *corner = next_point(self);
    skt_leg after = corner[1].leg;
    if (after.linked) {
        return after.pinned || skt_needs_windup(self, after.move) ||
               glms_vec3_dot(glms_vec3_sub(corner[1].place.position, corner->place.position), way) <
                   self->body.radius;
    }
    return after.move != corner->leg.move || after.move == SKT_MOVE_CRAWL;
}

// A running body takes off in the frame that brings it nearest, and never after it has left a
// ledge.
static float reach_of_corner(const skt_mover *self, bool is_exact) {
    if (is_exact || skt_is_on_last_leg(self) || !next_point(self)[1].leg.linked) {
        return NEAR_ENOUGH;
    }
    float frames = next_point(self)[1].leg.move == SKT_MOVE_DROP ? 1 : 0.6F;
    return glm_max(NEAR_ENOUGH, frames * glms_vec3_norm(self->drive) * skt_frame_seconds(self));
}

// Gives false once the next corner is reached.
static bool steer_to_corner(skt_mover *self, float pace) {
    const skt_path_point *corner = next_point(self);
    vec3s way = skt_leg_direction(self, self->path.next);
    bool is_on_floor = corner->leg.surface == SKT_SURFACE_FLOOR;
    vec3s offset = glms_vec3_sub(corner->place.position, self->place.position);
    if (glms_vec3_distance(corner[-1].place.position, corner->place.position) <= SKT_ON_SPAN ||
        (is_on_floor && way.x == 0)) {
        return false;
    }
    bool tops_out = corner->leg.move == SKT_MOVE_CLIMB && way.y > 0 &&
                    (skt_is_on_last_leg(self) || !corner[1].leg.linked);
    offset.y += tops_out ? OVER_THE_TOP : 0;
    float along = is_on_floor ? offset.x / way.x : glms_vec3_dot(offset, way);
    bool is_exact = must_touch(self, way);
    if (along <= reach_of_corner(self, is_exact) && (!is_exact || along > -OVERSHOT)) {
        return false;
    }
    note_ladder(self, way);
    vec3s aside = skt_along(offset, way, -along);
    way = along < 0 ? glms_vec3_negate(way) : way;
    float speed = next_speed(self, way, pace);
    speed =
        is_exact ? glm_min(speed, glm_max(SKT_SIDE_GAIN * fabsf(along), SLOWEST_APPROACH)) : speed;
    self->drive = glms_vec3_scale(way, speed);
    self->wanted = way;
    self->desired = self->drive;
    if (!is_on_floor) {
        // A little off a wall, so as not to catch on its corners.
        aside = skt_along(aside, corner->leg.normal,
                          corner->leg.move == SKT_MOVE_CRAWL ? NEAR_ENOUGH : 0);
        self->desired = skt_along(self->drive, aside, SKT_SIDE_GAIN);
    } else if (glms_vec3_norm(aside) > ASTRAY ||
               along >
                   glms_vec3_distance(corner[-1].place.position, corner->place.position) + ASTRAY) {
        self->order.wants_plan = true;
    }
    return true;
}

static void mind_progress(skt_mover *self) {
    skt_stuck_timer *timer = &self->stuck_timer;
    float speed = skt_order_speed(self);
    bool has_moved = glms_vec3_distance(self->place.position, timer->stride_start) >= STRIDE;
    if (!has_moved && speed > 0 && self->clock.now < timer->stride_due) {
        return;
    }
    if (!has_moved && speed > 0) {
        skt_note_setback(self);
    }
    timer->stride_start = self->place.position;
    timer->stride_due =
        skt_step_after(&self->clock, self->clock.now,
                       LEAST_PATIENCE_SECONDS + (speed > 0 ? PATIENCE * STRIDE / speed : 0));
}

static skt_mode_change follow_loosely(skt_mover *self, const skt_actor *actor, float pace) {
    self->desired = SKT_ZERO;
    while (!next_point(self)->leg.linked) {
        if (steer_to_corner(self, pace)) {
            self->order.covered += glms_vec3_norm(self->drive) * self->clock.dt;
            mind_progress(self);
            return SKT_STAY;
        }
        if (skt_is_on_last_leg(self)) {
            arrive(self, actor);
            return SKT_STAY;
        }
        self->path.next++;
    }
    return take_off(self, actor);
}

skt_mode_change skt_follow_side_route(skt_mover *self, const skt_actor *actor, float pace) {
    measure_remaining(self);
    if (is_near_enough(self, actor)) {
        self->desired = SKT_ZERO;
        arrive(self, actor);
        return SKT_STAY;
    }
    if (skt_is_game_driven(self)) {
        return follow_loosely(self, actor, pace);
    }
    skt_mode_change next = follow_exactly(self, actor, pace);
    self->desired = self->drive;
    return next;
}
