#include "motion/stuck_timer.h"

// A leg may take this many times its estimate, and a little more.
static const float LENIENCY = 1.5F;
static const float GRACE_SECONDS = 0.75F;

// Long legs are also checked stride by stride, so that a pinned agent is noticed early.
static const float STRIDE = 1;

static const float STRIKES_TO_GIVE_UP = 3;
static const float STRIKE_IN_A_CROWD = 0.25F; // a queue clears by itself
static const float STRIKES_A_SECOND[] = {
    [SKT_BARRED_BY_FIXED_AGENT] = 0.3F, [SKT_BARRED_BY_MOB] = 0.1F};
static const float STRIKES_FORGIVEN_A_SECOND = 1;
static const float PINNED_SECONDS = 2;
static const float HOPELESS_SECONDS = 8;
static const float LONGEST_RUB_SECONDS = 0.2F;

static uint32_t due_after(const skt_mover *self, float distance) {
    const skt_body *body = &self->body;
    float speed = skt_order_speed(self);
    if (speed <= 0) {
        return SKT_NEVER;
    }
    float seconds = LENIENCY * distance / speed + speed / body->acceleration +
                    180 / body->turn_rate + GRACE_SECONDS;
    return skt_step_after(&self->clock, self->clock.now, seconds);
}

static void start_stride(skt_mover *self, const skt_actor *actor) {
    self->stuck_timer.stride_start = actor->position;
    self->stuck_timer.stride_due = due_after(self, STRIDE);
}

static float strikes_allowed(const skt_order *order) {
    return order->kind == SKT_ORDER_ROUTE ? STRIKES_TO_GIVE_UP : 1;
}

void skt_stuck_timer_start(skt_mover *self, const skt_actor *actor) {
    const skt_stuck_timer before = self->stuck_timer;
    self->stuck_timer = (skt_stuck_timer){
        .waypoint_due = SKT_NEVER,
        .best_remaining = INFINITY,
        .frustration = before.frustration,
    };
    start_stride(self, actor);

    // A pinned agent that keeps getting new orders would otherwise never be found out.
    bool is_steered = self->order.kind == SKT_ORDER_ROUTE || self->order.kind == SKT_ORDER_CURVE;
    if (is_steered && before.frustration > PINNED_SECONDS &&
        before.strikes < strikes_allowed(&self->order) &&
        before.stride_due < self->stuck_timer.stride_due) {
        self->stuck_timer.strikes = before.strikes;
        self->stuck_timer.stride_start = before.stride_start;
        self->stuck_timer.stride_due = before.stride_due;
    }
}

void skt_stuck_timer_resume(skt_mover *self, const skt_actor *actor) {
    start_stride(self, actor);
    if (self->path.count > 0) {
        skt_stuck_timer_expect(self, glms_vec3_distance(actor->position, self->path.aim));
    }
}

void skt_stuck_timer_expect(skt_mover *self, float distance) {
    self->stuck_timer.waypoint_due = due_after(self, distance);
}

void skt_stuck_timer_allow_for(skt_mover *self, float distance) {
    skt_stuck_timer *stuck_timer = &self->stuck_timer;
    float speed = skt_order_speed(self);
    if (distance > 0 && speed > 0) {
        stuck_timer->waypoint_due =
            skt_step_after(&self->clock, stuck_timer->waypoint_due, LENIENCY * distance / speed);
    }
}

void skt_stuck_timer_queue(skt_mover *self) {
    enum {
        STEPS_PER_COUNTED_STEP = 8
    };
    skt_stuck_timer *stuck_timer = &self->stuck_timer;
    uint32_t excused = self->clock.gained - skt_is_due(&self->clock, 0, STEPS_PER_COUNTED_STEP);
    stuck_timer->stride_due = skt_add_steps(stuck_timer->stride_due, excused);
    stuck_timer->waypoint_due = skt_add_steps(stuck_timer->waypoint_due, excused);
}

void skt_stuck_timer_forgive(skt_mover *self) {
    self->stuck_timer.strikes =
        glm_max(self->stuck_timer.strikes - STRIKES_FORGIVEN_A_SECOND * self->clock.dt, 0);
}

void skt_stuck_timer_note_barred(skt_mover *self, skt_barrier barrier) {
    const float last_chance = STRIKES_TO_GIVE_UP - STRIKE_IN_A_CROWD;
    skt_stuck_timer *stuck_timer = &self->stuck_timer;
    if (self->order.kind != SKT_ORDER_ROUTE || !skt_is_moving(self)) {
        return;
    }
    // One that tries either side of a fixed agent by turns makes strides, which would clear its
    // strikes.
    if (barrier == SKT_BARRED_BY_FIXED_AGENT && stuck_timer->frustration > HOPELESS_SECONDS) {
        stuck_timer->frustration = 0;
        skt_end_order(self, SKT_MOVE_STATUS_STUCK);
    } else if (stuck_timer->strikes < last_chance) {
        stuck_timer->strikes += STRIKES_A_SECOND[barrier] * self->clock.dt;
    }
}

void skt_stuck_timer_strike(skt_mover *self, const skt_actor *actor) {
    skt_stuck_timer *stuck_timer = &self->stuck_timer;
    bool on_route = self->order.kind == SKT_ORDER_ROUTE;
    bool crowded = stuck_timer->frustration > 0;
    // Creeping on in a crowd, it may never make a whole stride in time.
    if (on_route && self->order.remaining < stuck_timer->best_remaining - STRIDE / 2) {
        stuck_timer->strikes = isfinite(stuck_timer->best_remaining) ? 0 : stuck_timer->strikes;
        stuck_timer->best_remaining = self->order.remaining;
    }
    stuck_timer->strikes += crowded ? STRIKE_IN_A_CROWD : 1;
    stuck_timer->waypoint_due = SKT_NEVER;
    start_stride(self, actor);

    if (stuck_timer->strikes >= strikes_allowed(&self->order)) {
        skt_end_order(self, on_route ? SKT_MOVE_STATUS_STUCK : SKT_MOVE_STATUS_BLOCKED);
    } else {
        self->order.wants_plan = on_route;
    }
}

// Something has pushed the agent to where a wall hides its waypoint.
static void stop_rubbing(skt_mover *self) {
    self->stuck_timer.rubbing = 0;
    if (self->order.kind != SKT_ORDER_ROUTE) {
        skt_end_order(self, SKT_MOVE_STATUS_BLOCKED);
    } else if (!skt_walks_straight_to(self, self->path.waypoints[self->path.next].place)) {
        self->order.wants_plan = true;
    }
}

void skt_stuck_timer_check(skt_mover *self, const skt_actor *actor) {
    skt_stuck_timer *stuck_timer = &self->stuck_timer;
    const skt_order *order = &self->order;

    // Waiting for its first route is not the agent's fault.
    if ((order->kind == SKT_ORDER_ROUTE && self->path.count == 0) ||
        order->kind == SKT_ORDER_LAUNCH) {
        start_stride(self, actor);
        return;
    }

    if (glms_vec3_distance2(actor->position, stuck_timer->stride_start) >= STRIDE * STRIDE) {
        start_stride(self, actor);
        // Running after a goal that runs as fast is not being stuck.
        bool pursuing = order->tracked_at + (uint32_t)self->clock.world_rate > self->clock.now;
        if (pursuing || order->remaining < stuck_timer->best_remaining - STRIDE / 2) {
            stuck_timer->best_remaining = order->remaining;
            stuck_timer->strikes = 0;
        }
    }

    if (self->clock.now > stuck_timer->stride_due || self->clock.now > stuck_timer->waypoint_due) {
        skt_stuck_timer_strike(self, actor);
    } else if (stuck_timer->rubbing > LONGEST_RUB_SECONDS) {
        stop_rubbing(self);
    }
}
