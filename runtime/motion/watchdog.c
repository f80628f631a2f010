#include "motion/watchdog.h"

#include "motion/follow.h"
#include "motion/orders.h"

// A leg may take this many times its estimate, and a little more.
static const float LENIENCY = 1.5F;
static const float GRACE_SECONDS = 0.75F;

// Long legs are also checked stride by stride, so that a pinned agent is noticed early.
static const float STRIDE = 1;

static const float STRIKES_TO_GIVE_UP = 3;
static const float STRIKE_IN_A_CROWD = 0.25F; // a queue clears by itself
static const float STRIKES_A_SECOND[] = {[SKT_BARRED_BY_TURRET] = 0.3F, [SKT_BARRED_BY_MOB] = 0.1F};
static const float STRIKES_FORGIVEN_A_SECOND = 1;
static const float PINNED_SECONDS = 2;
static const float HOPELESS_SECONDS = 8;
static const float LONGEST_RUB_SECONDS = 0.2F;

static uint32_t due_after(const skt_mover *self, float distance, const skt_clock *clock) {
    const skt_body *body = &self->body;
    float speed = skt_order_speed(self);
    if (speed <= 0) {
        return SKT_NEVER;
    }
    float seconds = LENIENCY * distance / speed + speed / body->acceleration +
                    180 / body->turn_rate + GRACE_SECONDS;
    return skt_step_after(clock, clock->now, seconds);
}

static void start_stride(skt_mover *self, const skt_figure *figure, const skt_clock *clock) {
    self->watchdog.stride_start = figure->position;
    self->watchdog.stride_due = due_after(self, STRIDE, clock);
}

static float strikes_allowed(const skt_order *order) {
    return order->kind == SKT_ORDER_ROUTE ? STRIKES_TO_GIVE_UP : 1;
}

void skt_watchdog_start(skt_mover *self, const skt_figure *figure, const skt_clock *clock) {
    const skt_watchdog before = self->watchdog;
    self->watchdog = (skt_watchdog){
        .waypoint_due = SKT_NEVER,
        .best_remaining = INFINITY,
        .frustration = before.frustration,
    };
    start_stride(self, figure, clock);

    // A pinned agent that keeps getting new orders would otherwise never be found out.
    bool is_steered = self->order.kind == SKT_ORDER_ROUTE || self->order.kind == SKT_ORDER_CURVE;
    if (is_steered && before.frustration > PINNED_SECONDS &&
        before.strikes < strikes_allowed(&self->order) &&
        before.stride_due < self->watchdog.stride_due) {
        self->watchdog.strikes = before.strikes;
        self->watchdog.stride_start = before.stride_start;
        self->watchdog.stride_due = before.stride_due;
    }
}

void skt_watchdog_resume(skt_mover *self, const skt_figure *figure, const skt_clock *clock) {
    start_stride(self, figure, clock);
    if (self->course.count > 0) {
        skt_watchdog_expect(self, glms_vec3_distance(figure->position, self->course.aim), clock);
    }
}

void skt_watchdog_expect(skt_mover *self, float distance, const skt_clock *clock) {
    self->watchdog.waypoint_due = due_after(self, distance, clock);
}

void skt_watchdog_allow_for(skt_mover *self, float distance, const skt_clock *clock) {
    skt_watchdog *watchdog = &self->watchdog;
    float speed = skt_order_speed(self);
    if (distance > 0 && speed > 0) {
        watchdog->waypoint_due =
            skt_step_after(clock, watchdog->waypoint_due, LENIENCY * distance / speed);
    }
}

void skt_watchdog_queue(skt_mover *self, const skt_clock *clock) {
    enum {
        STEPS_PER_COUNTED_STEP = 8
    };
    skt_watchdog *watchdog = &self->watchdog;
    if (clock->now % STEPS_PER_COUNTED_STEP != 0) {
        watchdog->stride_due += watchdog->stride_due != SKT_NEVER;
        watchdog->waypoint_due += watchdog->waypoint_due != SKT_NEVER;
    }
}

void skt_watchdog_take_heart(skt_mover *self, const skt_clock *clock) {
    self->watchdog.strikes =
        glm_max(self->watchdog.strikes - STRIKES_FORGIVEN_A_SECOND * clock->dt, 0);
}

void skt_watchdog_lose_hope(skt_mover *self, skt_barrier barrier, const skt_clock *clock) {
    const float last_chance = STRIKES_TO_GIVE_UP - STRIKE_IN_A_CROWD;
    skt_watchdog *watchdog = &self->watchdog;
    if (self->order.kind != SKT_ORDER_ROUTE || !skt_is_moving(self)) {
        return;
    }
    // One that tries either side of a turret by turns makes strides, which would clear its strikes.
    if (barrier == SKT_BARRED_BY_TURRET && watchdog->frustration > HOPELESS_SECONDS) {
        watchdog->frustration = 0;
        skt_end_order(self, SKT_MOVE_STATUS_STUCK);
    } else if (watchdog->strikes < last_chance) {
        watchdog->strikes += STRIKES_A_SECOND[barrier] * clock->dt;
    }
}

void skt_watchdog_strike(skt_mover *self, const skt_figure *figure, const skt_clock *clock) {
    skt_watchdog *watchdog = &self->watchdog;
    bool on_route = self->order.kind == SKT_ORDER_ROUTE;
    bool crowded = watchdog->frustration > 0;
    // Creeping on in a crowd, it may never make a whole stride in time.
    if (on_route && self->order.remaining < watchdog->best_remaining - STRIDE / 2) {
        watchdog->strikes = isfinite(watchdog->best_remaining) ? 0 : watchdog->strikes;
        watchdog->best_remaining = self->order.remaining;
    }
    watchdog->strikes += crowded ? STRIKE_IN_A_CROWD : 1;
    watchdog->waypoint_due = SKT_NEVER;
    start_stride(self, figure, clock);

    if (watchdog->strikes >= strikes_allowed(&self->order)) {
        skt_end_order(self, on_route ? SKT_MOVE_STATUS_STUCK : SKT_MOVE_STATUS_BLOCKED);
    } else {
        self->order.wants_plan = on_route;
    }
}

// Something has pushed the agent to where a wall hides its waypoint.
static void stop_rubbing(skt_mover *self) {
    self->watchdog.rubbing = 0;
    if (self->order.kind != SKT_ORDER_ROUTE) {
        skt_end_order(self, SKT_MOVE_STATUS_BLOCKED);
    } else if (!skt_walks_straight_to(self, self->course.waypoints[self->course.next].place)) {
        self->order.wants_plan = true;
    }
}

void skt_watchdog_check(skt_mover *self, const skt_figure *figure, const skt_clock *clock) {
    skt_watchdog *watchdog = &self->watchdog;
    const skt_order *order = &self->order;

    // Waiting for its first route is not the agent's fault.
    if ((order->kind == SKT_ORDER_ROUTE && self->course.count == 0) ||
        order->kind == SKT_ORDER_LAUNCH) {
        start_stride(self, figure, clock);
        return;
    }

    if (glms_vec3_distance2(figure->position, watchdog->stride_start) >= STRIDE * STRIDE) {
        start_stride(self, figure, clock);
        // Running after a goal that runs as fast is not being stuck.
        bool pursuing = order->tracked_at + (uint32_t)clock->rate > clock->now;
        if (pursuing || order->remaining < watchdog->best_remaining - STRIDE / 2) {
            watchdog->best_remaining = order->remaining;
            watchdog->strikes = 0;
        }
    }

    if (clock->now > watchdog->stride_due || clock->now > watchdog->waypoint_due) {
        skt_watchdog_strike(self, figure, clock);
    } else if (watchdog->rubbing > LONGEST_RUB_SECONDS) {
        stop_rubbing(self);
    }
}
