#include "motion/landing.h"

#include "motion/eviction.h"
#include "motion/path.h"
#include "motion/stuck_timer.h"

// A launch has arrived if it ends within this, and the body's width, of its point.
static const float LAUNCH_TOLERANCE = 0.5F;

skt_mode_change skt_touch_down(skt_mover *self, const skt_surface_contact *hold) {
    self->launch_ready =
        skt_step_after(&self->clock, self->clock.now, self->body.crawl.launch_delay);
    bool stops = hold || self->mode == SKT_MODE_BALLISTIC;
    self->drive = stops ? SKT_ZERO : skt_limit_length(skt_flat(self->drive), skt_order_speed(self));
    skt_mode_change next = hold ? skt_take_hold(*hold) : skt_change_to(SKT_MODE_WALK, SKT_ZERO);
    next.cause = SKT_LANDS;
    return next;
}

skt_flight_end skt_flight_end_of(const skt_mover *self) {
    const skt_flight *flight = skt_flight_of(self);
    return (skt_flight_end){self->mode, self->place, flight && flight->sticks,
                            skt_is_evicted(self)};
}

// A launch that fell short is tried again from the same spot, if that is in plain reach.
static void recover_from_miss(skt_mover *self, const skt_actor *actor) {
    skt_stuck_timer_strike(self, actor);
    const skt_agent_path *path = &self->path;
    const skt_path_point *landing = path->next > 2 ? &path->waypoints[path->next - 1] : NULL;
    if (landing && landing->leg.move == SKT_MOVE_LAUNCH &&
        skt_walks_straight_to(self, landing[-1].place)) {
        self->order.wants_plan = false;
        skt_head_for(self, actor, path->next - 2);
    } else if (landing && landing->leg.move == SKT_MOVE_LAUNCH) {
        skt_clear_path(self);
    }
}

static bool has_missed(const skt_mover *self, const skt_flight_end *landing) {
    if (skt_is_clinging(self)) {
        return false;
    }
    return landing->meant_to_stick || (landing->intended.poly != SKT_NO_POLY &&
                                       !skt_walks_straight_to(self, landing->intended));
}

static void resume_order(skt_mover *self, const skt_actor *actor, const skt_flight_end *landing) {
    skt_order *order = &self->order;
    if (order->kind == SKT_ORDER_LAUNCH && order->launched) {
        float miss = glms_vec3_distance(actor->position, order->goal);
        bool has_arrived = miss < 2 * actor->radius + LAUNCH_TOLERANCE &&
                           skt_is_clinging(self) == landing->meant_to_stick;
        skt_end_order(self, has_arrived ? SKT_MOVE_STATUS_ARRIVED : SKT_MOVE_STATUS_BLOCKED);
    } else if (order->kind != SKT_ORDER_ROUTE) {
        return;
    } else if (landing->from != SKT_MODE_LINK) {
        order->wants_plan = true;
        if (landing->from == SKT_MODE_BALLISTIC) {
            skt_clear_path(self);
        }
    } else if (has_missed(self, landing)) {
        recover_from_miss(self, actor);
    }
}

skt_mode_change skt_finish_landing(skt_mover *self, const skt_actor *actor,
                                   const skt_flight_end *landing, const skt_bvh *bvh) {
    bool flew_freely = landing->from == SKT_MODE_BALLISTIC;
    bool own_legs = self->body.driver == SKT_DRIVER_SKITTER;
    if (!skt_is_clinging(self)) {
        if (skt_is_displaced(self)) {
            self->placement = flew_freely ? SKT_EVICTED : SKT_DISPLACED;
        }
        // A link ends on the mesh, unless that has changed on the way.
        if (own_legs &&
            (landing->was_evicted || landing->from == SKT_MODE_LINK || self->stranded)) {
            skt_evict(self, actor, bvh);
        }
    }
    skt_stuck_timer_resume(self, actor);
    if (skt_is_moving(self)) {
        resume_order(self, actor, landing);
    }
    // A crawler can stay where it has come down, however far off the mesh that is.
    if (skt_is_evicted(self) && flew_freely && self->body.crawl.able && own_legs) {
        return skt_take_hold(skt_contact_at(actor, SKT_UP));
    }
    return SKT_STAY;
}
