#include "motion/transitions.h"

#include "motion/landing.h"
#include "motion/launch.h"
#include "motion/probes.h"
#include "motion/stuck_timer.h"
#include "motion/take_off.h"
#include "motion/windup.h"
#include "space/navmesh/composite.h"

// Each is defined in its file of modes/.
extern const skt_mode_ops skt_walk_mode, skt_link_mode, skt_fall_mode, skt_ballistic_mode,
    skt_cling_mode, skt_ghost_mode, skt_skid_mode, skt_fallen_mode, skt_platform_mode,
    skt_jump_mode, skt_fly_mode;

static const skt_mode_ops *const MODES[SKT_MODE_COUNT] = {
    [SKT_MODE_WALK] = &skt_walk_mode,         [SKT_MODE_LINK] = &skt_link_mode,
    [SKT_MODE_FALL] = &skt_fall_mode,         [SKT_MODE_BALLISTIC] = &skt_ballistic_mode,
    [SKT_MODE_CLING] = &skt_cling_mode,       [SKT_MODE_GHOST] = &skt_ghost_mode,
    [SKT_MODE_SKID] = &skt_skid_mode,         [SKT_MODE_FALLEN] = &skt_fallen_mode,
    [SKT_MODE_PLATFORM] = &skt_platform_mode, [SKT_MODE_JUMP] = &skt_jump_mode,
    [SKT_MODE_FLY] = &skt_fly_mode,
};

const skt_mode_ops *skt_ops_of(const skt_mover *self) {
    return MODES[self->mode];
}

void skt_change_mode(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                     const skt_mode_change *change) {
    if (change->cause == SKT_STAYS) {
        return;
    }
    if (self->is_aloft && change->mode != SKT_MODE_GHOST) {
        skt_fly_mode.enter(self, actor, env, change);
        return;
    }
    if (self->platforms && (change->mode == SKT_MODE_WALK || change->mode == SKT_MODE_BALLISTIC)) {
        // A ghost or a pit hands a body on in the same way in every level.
        skt_platform_mode.enter(self, actor, env, change);
        return;
    }
    skt_flight_end landing = skt_flight_end_of(self);
    MODES[change->mode]->enter(self, actor, env, change);
    if (change->cause == SKT_LANDS) {
        skt_mode_change next = skt_finish_landing(self, actor, &landing, env->bvh);
        if (next.cause != SKT_STAYS) {
            MODES[next.mode]->enter(self, actor, env, &next);
        }
    }
}

static bool has_lost_its_footing(const skt_mover *self, const skt_actor *actor,
                                 const skt_environment *env) {
    if (!skt_is_displaced(self) || self->surface == SKT_SURFACE_FLOOR ||
        self->body.driver != SKT_DRIVER_SKITTER) {
        return false;
    }
    // A wall that it merely touches does not hold it up.
    float depth = skt_depth_below(env->bvh, actor->position, SKT_DEEPEST_FALL);
    return depth > SKT_GROUND_SLACK && depth < INFINITY;
}

static bool takes_off(skt_mover *self, const skt_actor *actor, const skt_environment *env) {
    const skt_path_point *landing = skt_link_ahead(self);
    if (!landing || !(skt_is_winding_up(self) || skt_is_at_take_off(self, actor))) {
        return false;
    }
    if (skt_awaits_launch(self) ||
        (landing->leg.link && skt_dock_near(self->mesh, landing->leg.link, actor->position))) {
        skt_stuck_timer_resume(self, actor);
        return false;
    }
    // The game is to hear of one link's end before the next begins.
    if (skt_order_speed(self) <= 0 || skt_waits_to_take_off(self) || !skt_has_its_turn(self) ||
        (self->step_events & SKT_STEP_LINK_ENDED)) {
        return false;
    }
    const skt_nav_link *link = skt_nav_hand_link(self->mesh, landing->leg.link);
    skt_arc arc = {actor->position, landing->place.position, landing->leg.lift};
    if (!(link && skt_is_acted_out(&link->traits)) && skt_arc_is_obstructed(env, arc, 0, actor)) {
        return false;
    }
    bool winds_up = skt_is_winding_up(self) || skt_winds_up_for_link(self);
    return !winds_up || skt_wind_up(self, actor, landing->leg.move, arc.to);
}

skt_mode_change skt_leave_ground(skt_mover *self, const skt_actor *actor,
                                 const skt_environment *env) {
    if (skt_is_carrying_out(self, SKT_ORDER_LAUNCH) && skt_prepare_launch(self, actor, env)) {
        return (skt_mode_change){.cause = SKT_LAUNCHES, .mode = SKT_MODE_BALLISTIC};
    }
    if (has_lost_its_footing(self, actor, env)) {
        return skt_change_to(SKT_MODE_FALL, SKT_ZERO);
    }
    if (takes_off(self, actor, env)) {
        return skt_change_to(SKT_MODE_LINK, SKT_ZERO);
    }
    if (skt_has_clinging_leg(self) && self->mesh && !skt_is_clinging(self)) {
        return skt_take_hold(skt_contact_at(actor, SKT_UP));
    }
    return SKT_STAY;
}
