#include "motion/take_off.h"

#include "motion/windup.h"

static const float RUN_UP_DISTANCE = 4;

// How near to the take-off is near enough, beyond a step's stride. A jostled agent, or one that
// the game moves, gets a share of its radius more.
static const float TAKE_OFF_TOLERANCE = 0.03F;
static const float LOOSE_TAKE_OFF_SHARE = 0.4F;

// One that others have kept from it for this long leaps from up to this many radii away.
static const float JAMMED_SECONDS = 2;
static const float JAMMED_SECONDS_AT_A_LADDER = 0.3F;
static const float JAMMED_RADII = 2.75F;

skt_arc skt_arc_ahead(const skt_mover *self) {
    const skt_path_point *landing = skt_link_ahead(self);
    return (skt_arc){landing[-1].place.position, landing->place.position, landing->leg.lift};
}

bool skt_is_running_up(const skt_mover *self) {
    const skt_path_point *landing = skt_link_ahead(self);
    return landing && landing->leg.move == SKT_MOVE_SPRINT_JUMP && landing->leg.lift > 0 &&
           skt_is_grounded(self) &&
           skt_flat_distance(self->place.position, self->path.aim) < RUN_UP_DISTANCE;
}

bool skt_awaits_launch(const skt_mover *self) {
    const skt_path_point *landing = skt_link_ahead(self);
    return landing && landing->leg.move == SKT_MOVE_LAUNCH && self->clock.now < self->launch_ready;
}

bool skt_winds_up_for_link(const skt_mover *self) {
    const skt_path_point *landing = skt_link_ahead(self);
    if (!landing || landing->leg.lift <= 0 || !skt_needs_windup(self, landing->leg.move)) {
        return false;
    }
    // The game acts out the whole of a manual link.
    const skt_nav_link *link = skt_nav_hand_link(self->mesh, landing->leg.link);
    return !link || !link->traits.is_manual;
}

bool skt_has_its_turn(const skt_mover *self) {
    const skt_leg *leg = &skt_link_ahead(self)->leg;
    const skt_nav_link *link = skt_nav_hand_link(self->mesh, leg->link);
    const skt_link_ticket *ticket = &self->ticket;
    return !link || !skt_has_queue(&link->traits) ||
           (ticket->is_called && ticket->link == leg->link && ticket->reversed == leg->reversed);
}

bool skt_arc_is_obstructed(const skt_environment *env, skt_arc arc, float share_flown,
                           const skt_actor *actor) {
    if (env->uncarved_count == 0) {
        return false;
    }
    const float most_checks = 4096;
    float length = glms_vec3_distance(arc.from, arc.to) + arc.lift;
    int checks = 1 + (int)glm_min(length / actor->radius, most_checks);
    for (int i = 1 + (int)(share_flown * (float)checks); i <= checks; i++) {
        vec3s waist =
            skt_along(skt_arc_at(arc, (float)i / (float)checks), SKT_UP, actor->height / 2);
        for (uint32_t k = 0; k < env->uncarved_count; k++) {
            if (skt_distance_to_obb(env->uncarved[k], waist) < 0.75F * actor->radius) {
                return true;
            }
        }
    }
    return false;
}

// Whoever stands on the very spot may have nowhere else to go.
static bool leaps_from_beside(const skt_mover *self, const skt_actor *actor) {
    const skt_path_point *landing = skt_link_ahead(self);
    const skt_nav_link *link = skt_nav_hand_link(self->mesh, landing->leg.link);
    bool is_acted_out = link && skt_is_acted_out(&link->traits);
    float patience = is_acted_out ? JAMMED_SECONDS_AT_A_LADDER : JAMMED_SECONDS;
    if (self->stuck_timer.frustration < patience ||
        glms_vec3_distance(actor->position, self->path.aim) > JAMMED_RADII * actor->radius ||
        !skt_walks_straight_to(self, landing[-1].place)) {
        return false;
    }
    return is_acted_out || (landing->leg.lift > 0 &&
                            skt_nav_arc_is_clear(self->mesh, actor->position,
                                                 landing->place.position, landing->leg.lift));
}

bool skt_is_at_take_off(const skt_mover *self, const skt_actor *actor) {
    float tolerance = TAKE_OFF_TOLERANCE + glms_vec3_norm(self->drive) * self->clock.dt / 2;
    if (self->body.driver == SKT_DRIVER_GAME || self->stuck_timer.frustration > 0 ||
        self->stuck_timer.rubbing > 0) {
        tolerance += LOOSE_TAKE_OFF_SHARE * actor->radius;
    }
    vec3s take_off = self->path.aim;
    if (skt_is_clinging(self)) {
        return glms_vec3_distance(actor->position, take_off) <= tolerance + actor->radius / 4;
    }
    bool is_there = skt_flat_distance(actor->position, take_off) <= tolerance &&
                    fabsf(actor->position.y - take_off.y) < actor->height / 2;
    return is_there || leaps_from_beside(self, actor);
}
