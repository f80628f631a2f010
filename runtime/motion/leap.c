#include "motion/leap.h"

#include "motion/landing.h"
#include "motion/orientation.h"
#include "motion/probes.h"
#include "motion/take_off.h"

// A body that the game moves has landed when it is this near to the ground and rises no faster.
static const float TOUCHDOWN_DISTANCE = 0.08F;
static const float TOUCHDOWN_RISE = 0.5F;

static const float UPRIGHT_COSINE = 0.97F;

void skt_begin_leap(skt_mover *self, const skt_leg *leg, float gravity, float seconds) {
    skt_flight *flight = &self->link.flight;
    float natural = skt_arc_seconds(flight->arc, gravity);
    flight->seconds = seconds > 0 ? seconds : natural;
    flight->sticks = leg->surface == SKT_SURFACE_WALL || leg->surface == SKT_SURFACE_CEILING;
    flight->normal = leg->normal;
    self->step_events |= leg->move == SKT_MOVE_LAUNCH ? SKT_STEP_LAUNCHED : SKT_STEP_JUMPED;
    self->jump_velocity =
        glms_vec3_scale(skt_arc_take_off(flight->arc, gravity), natural / flight->seconds);
    self->jump_move = leg->move;
    self->jump_seconds = flight->seconds;
    self->surface = SKT_SURFACE_AIR;
}

static float seconds_flown(const skt_mover *self) {
    return skt_seconds_flown(&self->link.flight, &self->clock);
}

float skt_share_flown(const skt_mover *self) {
    return glm_clamp_zo(seconds_flown(self) / self->link.flight.seconds);
}

skt_mode_change skt_check_leap(const skt_mover *self, const skt_actor *actor,
                               const skt_environment *env) {
    if (self->body.driver != SKT_DRIVER_SKITTER ||
        !skt_arc_is_obstructed(env, self->link.flight.arc, skt_share_flown(self), actor)) {
        return SKT_STAY;
    }
    vec3s velocity = skt_along(self->desired, SKT_UP, -env->gravity * self->clock.dt / 2);
    return skt_change_to(SKT_MODE_BALLISTIC, velocity);
}

static skt_mode_change arrive(skt_mover *self, const skt_surface_contact *hold) {
    self->step_events |= self->link.has_left_ground ? SKT_STEP_LANDED : 0;
    return skt_touch_down(self, hold);
}

// The game flies its own body, and may miss or not jump at all; all that shows is where it comes
// down.
static bool game_has_landed(skt_mover *self, const skt_actor *actor, const skt_environment *env) {
    bool grounded = skt_depth_below(env->bvh, actor->position, TOUCHDOWN_DISTANCE) < INFINITY;
    float flown = seconds_flown(self);
    self->link.has_left_ground |= !grounded;
    bool has_had_time =
        flown >= (self->link.has_left_ground ? 0.5F : 1) * self->link.flight.seconds;
    bool is_down = grounded && has_had_time &&
                   (actor->velocity.y <= TOUCHDOWN_RISE || flown >= self->link.flight.seconds);
    return is_down || flown > self->link.flight.seconds + SKT_OVERDUE_SECONDS;
}

static skt_mode_change watch_game_leap(skt_mover *self, const skt_actor *actor,
                                       const skt_environment *env) {
    const skt_flight *flight = &self->link.flight;
    bool has_stuck =
        flight->sticks && glms_vec3_distance(actor->position, flight->arc.to) < actor->radius / 2;
    if (seconds_flown(self) == 0 || !(has_stuck || game_has_landed(self, actor, env))) {
        return SKT_STAY;
    }
    skt_surface_contact hold = skt_contact_at(actor, flight->normal);
    skt_mode_change next = arrive(self, has_stuck ? &hold : NULL);
    self->desired = self->drive;
    return next;
}

skt_mode_change skt_fly_leap(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    const skt_flight *flight = &self->link.flight;
    float flown = seconds_flown(self);
    float share = glm_min((flown + self->clock.dt) / flight->seconds, 1);
    vec3s from = skt_arc_at(flight->arc, glm_min(flown / flight->seconds, 1));
    vec3s to = share < 1 ? skt_arc_at(flight->arc, share) : flight->arc.to;
    self->desired = glms_vec3_scale(glms_vec3_sub(to, from), self->clock.rate);
    self->drive =
        glms_vec3_divs(skt_flat_offset(flight->arc.from, flight->arc.to), flight->seconds);

    if (self->body.driver == SKT_DRIVER_GAME) {
        return watch_game_leap(self, actor, env);
    }

    // A body that turns over in the air turns about its centre, whose arc is clear too.
    vec3s normal = skt_wanted_normal(self);
    skt_arc centre = {flight->centre, skt_along(flight->arc.to, normal, actor->radius),
                      flight->arc.lift};
    bool is_turning = flight->sticks || !glms_vec3_eqv(actor->up, SKT_UP);
    // One that lands before it has turned over holds on until it has.
    bool holds_on = flight->sticks || (self->body.crawl.able && actor->up.y < UPRIGHT_COSINE);
    if (share < 1 ? is_turning : holds_on) {
        to = skt_along(skt_arc_at(centre, share), actor->up, -actor->radius);
    }
    actor->position = to;
    self->link.has_left_ground = true;
    if (share < 1) {
        return SKT_STAY;
    }
    return arrive(self, holds_on ? &(skt_surface_contact){centre.to, normal} : NULL);
}
