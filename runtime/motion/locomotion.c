#include "motion/locomotion.h"

#include "motion/crowd.h"
#include "motion/link_traffic.h"
#include "motion/obstacles.h"
#include "motion/orientation.h"
#include "motion/placement.h"
#include "motion/probes.h"
#include "motion/right_of_way.h"
#include "motion/side_footing.h"
#include "motion/side_pose.h"
#include "motion/stuck_timer.h"
#include "motion/transitions.h"
#include "motion/windup.h"

void skt_describe_mover(const skt_mover *self, const skt_actor *actor, skt_neighbour *item) {
    item->wants_room = skt_wants_room(self, actor);
    item->is_scattering = self->scattering > 0;
    item->has_fallen = skt_has_fallen(self);
    item->is_clinging = skt_is_clinging(self);
    item->nears_take_off = skt_nears_take_off(self, actor) && !skt_is_frozen(self);
    item->is_passing = item->is_pressing = item->is_retreating = false;
    if (!actor->is_agent) {
        item->stance = SKT_STANCE_TARGET;
    } else if (skt_is_immovable(self)) {
        item->stance = SKT_STANCE_FIXED;
    } else if (skt_is_moving(self) || skt_is_retreating(self)) {
        item->stance = SKT_STANCE_MOVING;
        if (self->is_aloft) {
            item->way = skt_direction_or(skt_flat(self->drive), SKT_ZERO);
        } else if (!self->platforms) {
            skt_describe_way(self, actor, item);
            item->is_passing = skt_is_passing(self);
        }
    } else if (self->order.status == SKT_MOVE_STATUS_ARRIVED &&
               self->order.kind == SKT_ORDER_ROUTE) {
        item->stance = SKT_STANCE_SETTLED;
        item->goal = self->order.goal;
    } else {
        item->stance = SKT_STANCE_RESTING;
    }
}

// A ledge or a blocked area ends a straight move too, but with nothing to bump into.
static void confirm_bump(skt_mover *self, const skt_actor *actor, const skt_environment *env) {
    if ((self->step_events & SKT_STEP_BUMPED) && self->bump_other == SKT_NO_ENTITY) {
        vec3s way = skt_direction_or(skt_flat(glms_vec3_negate(self->bump_normal)), actor->facing);
        if (!skt_probe_wall(env->bvh, &self->body, actor->position, way)) {
            self->step_events &= ~SKT_STEP_BUMPED;
        }
    }
}

static void choose_mode(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    const skt_mode_ops *ops = skt_ops_of(self);
    if (ops->check) {
        skt_mode_change next = ops->check(self, actor, env);
        skt_change_mode(self, actor, env, &next);
    }
    if (skt_is_side_view(env->frame) || self->is_aloft) {
        return;
    }
    if (!skt_is_racing(self) && !skt_has_fallen(self)) {
        skt_mind_obstacles(self, actor, env);
    }
    if (skt_is_grounded(self)) {
        skt_mode_change next = skt_leave_ground(self, actor, env);
        skt_change_mode(self, actor, env, &next);
        // The inside of an obstacle would do to hold on to.
        if (next.mode == SKT_MODE_CLING) {
            skt_mind_obstacles(self, actor, env);
        }
    }
}

static void count_flight_time(skt_mover *self) {
    if (self->mode == SKT_MODE_BALLISTIC) {
        self->ballistic.steps += self->clock.scale;
    } else if (skt_is_on_link(self)) {
        self->link.flight.steps += self->clock.scale;
    }
}

// Gives the mode that has moved the body.
static skt_mode step_mode(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    skt_mode mode;
    skt_mode_change next;
    do {
        mode = self->mode;
        next = skt_ops_of(self)->step(self, actor, env);
        count_flight_time(self);
        skt_change_mode(self, actor, env, &next);
    } while (next.leaves_the_step);
    return mode;
}

static void measure_velocity(skt_mover *self, skt_actor *actor, skt_mode moved_in) {
    if (self->body.driver == SKT_DRIVER_SKITTER && !skt_is_on_manual_link(self)) {
        vec3s moved = glms_vec3_sub(actor->position, actor->previous);
        vec3s velocity = glms_vec3_scale(moved, self->clock.rate);
        // From the step's own velocity rather than from positions, which are coarse far out.
        if (moved_in == SKT_MODE_WALK && !skt_is_displaced(self)) {
            velocity.x = self->desired.x;
            velocity.z = self->desired.z;
        }
        actor->velocity = skt_in_world_time(&self->clock, velocity);
    } else if (self->body.driver == SKT_DRIVER_FIXED && moved_in != SKT_MODE_WALK) {
        actor->velocity =
            skt_is_grounded(self) ? SKT_ZERO : skt_in_world_time(&self->clock, self->desired);
    } else {
        skt_expire_reports(self, actor);
    }
}

void skt_move_agent(skt_mover *self, skt_actor *actor, const skt_environment *env,
                    const vec3s *watched) {
    actor->previous = actor->position;
    vec3s up_before = actor->up;
    self->wanted = SKT_ZERO;
    skt_review_windup(self, actor);
    choose_mode(self, actor, env);
    bool was_grounded = skt_is_grounded(self);
    skt_mode moved_in = step_mode(self, actor, env);
    skt_drop_unwanted_windup(self);
    if (moved_in == SKT_MODE_GHOST) {
        return; // a ghost gives the whole pose, and is never stuck
    }

    if (skt_is_side_view(env->frame)) {
        skt_face_from_side(self, actor, up_before, watched);
        measure_velocity(self, actor, moved_in);
        self->step_events |= self->climbing != skt_is_on_ladder(self) ? SKT_STEP_LADDER : 0;
        self->climbing = skt_is_on_ladder(self);
        return;
    }
    skt_turn_facing(self, actor, up_before, watched);
    if (moved_in != SKT_MODE_FLY) {
        confirm_bump(self, actor, env);
    }
    measure_velocity(self, actor, moved_in);
    if (was_grounded && skt_is_moving(self)) {
        skt_stuck_timer_check(self, actor);
    }
}
