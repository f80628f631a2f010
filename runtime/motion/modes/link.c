// Crossing a link: straight, or on an arc.
#include "motion/ground_probe.h"
#include "motion/landing.h"
#include "motion/orientation.h"
#include "motion/path.h"
#include "motion/placement.h"
#include "motion/steering.h"
#include "motion/take_off.h"

// A body that the game moves has landed when it is this near to the ground and rises no faster,
// and is given up on when it is this late.
static const float TOUCHDOWN_DISTANCE = 0.08F;
static const float TOUCHDOWN_RISE = 0.5F;
static const float OVERDUE_SECONDS = 3;

static const float UPRIGHT_COSINE = 0.97F;

static void enter(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                  const skt_mode_change *change, const skt_clock *clock) {
    (void)change;
    const skt_path_point *landing = skt_link_ahead(self);
    skt_flight flight = {
        .arc = {actor->position, landing->place.position, landing->leg.lift},
        .centre = skt_along(actor->position, skt_way_to_centre(self, actor), actor->radius),
    };
    flight.seconds = glms_vec3_distance(flight.arc.from, flight.arc.to) / skt_order_speed(self);
    if (flight.arc.lift > 0) {
        flight.seconds = skt_arc_seconds(flight.arc, env->gravity);
        flight.sticks =
            landing->leg.surface == SKT_SURFACE_WALL || landing->leg.surface == SKT_SURFACE_CEILING;
        flight.normal = landing->leg.normal;
        self->step_events |=
            landing->leg.move == SKT_MOVE_LAUNCH ? SKT_STEP_LAUNCHED : SKT_STEP_JUMPED;
        self->jump_velocity = skt_arc_take_off(flight.arc, env->gravity);
        self->jump_move = landing->leg.move;
        self->surface = SKT_SURFACE_AIR;
    }
    self->mode = SKT_MODE_LINK;
    self->link = (skt_link_state){.flight = flight};
    self->place = landing->place;
    self->placement = SKT_IN_PLACE;
    self->knock = SKT_ZERO;
    skt_head_for(self, actor, self->path.next + 2, clock);
}

static float seconds_flown(const skt_mover *self, const skt_clock *clock) {
    return skt_seconds_flown(&self->link.flight, clock);
}

static skt_mode_change arrive(skt_mover *self, const skt_surface_contact *hold,
                              const skt_clock *clock) {
    self->step_events |= self->link.has_left_ground ? SKT_STEP_LANDED : 0;
    return skt_touch_down(self, hold, clock);
}

// A leap follows an arc that was clear. If an obstacle has come into it, the body flies on freely,
// and so meets the obstacle.
static skt_mode_change check(skt_mover *self, skt_actor *actor, const skt_environment *env,
                             const skt_clock *clock) {
    const skt_flight *flight = &self->link.flight;
    if (flight->arc.lift == 0 || self->body.driver != SKT_DRIVER_SKITTER) {
        return SKT_STAY;
    }
    float share = glm_clamp_zo(seconds_flown(self, clock) / flight->seconds);
    if (!skt_arc_is_obstructed(env, flight->arc, share, actor)) {
        return SKT_STAY;
    }
    vec3s velocity = skt_along(self->desired, SKT_UP, -env->gravity * clock->dt / 2);
    return skt_change_to(SKT_MODE_BALLISTIC, velocity);
}

// The game flies its own body, and may miss or not jump at all; all that shows is where it comes
// down.
static bool game_has_landed(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                            const skt_clock *clock) {
    bool grounded = skt_depth_below(env->bvh, actor->position, TOUCHDOWN_DISTANCE) < INFINITY;
    float flown = seconds_flown(self, clock);
    self->link.has_left_ground |= !grounded;
    bool has_had_time =
        flown >= (self->link.has_left_ground ? 0.5F : 1) * self->link.flight.seconds;
    bool is_down = grounded && has_had_time &&
                   (actor->velocity.y <= TOUCHDOWN_RISE || flown >= self->link.flight.seconds);
    return is_down || flown > self->link.flight.seconds + OVERDUE_SECONDS;
}

static skt_mode_change watch_game_leap(skt_mover *self, const skt_actor *actor,
                                       const skt_environment *env, const skt_clock *clock) {
    const skt_flight *flight = &self->link.flight;
    bool has_stuck =
        flight->sticks && glms_vec3_distance(actor->position, flight->arc.to) < actor->radius / 2;
    if (seconds_flown(self, clock) == 0 ||
        !(has_stuck || game_has_landed(self, actor, env, clock))) {
        return SKT_STAY;
    }
    skt_surface_contact hold = skt_contact_at(actor, flight->normal);
    skt_mode_change next = arrive(self, has_stuck ? &hold : NULL, clock);
    self->desired = self->drive;
    return next;
}

static skt_mode_change leap(skt_mover *self, skt_actor *actor, const skt_environment *env,
                            const skt_clock *clock) {
    const skt_flight *flight = &self->link.flight;
    float flown = seconds_flown(self, clock);
    float share = glm_min((flown + clock->dt) / flight->seconds, 1);
    vec3s from = skt_arc_at(flight->arc, glm_min(flown / flight->seconds, 1));
    vec3s to = share < 1 ? skt_arc_at(flight->arc, share) : flight->arc.to;
    self->desired = glms_vec3_scale(glms_vec3_sub(to, from), clock->rate);
    self->drive =
        glms_vec3_divs(skt_flat_offset(flight->arc.from, flight->arc.to), flight->seconds);

    if (self->body.driver == SKT_DRIVER_GAME) {
        return watch_game_leap(self, actor, env, clock);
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
    return arrive(self, holds_on ? &(skt_surface_contact){centre.to, normal} : NULL, clock);
}

static skt_mode_change cross(skt_mover *self, skt_actor *actor, const skt_clock *clock) {
    float speed = skt_order_speed(self) > 0 ? skt_order_speed(self) : self->body.speed;
    vec3s end = self->link.flight.arc.to;
    vec3s next = skt_approach(actor->position, end, speed * clock->dt);
    self->desired = glms_vec3_scale(glms_vec3_sub(next, actor->position), clock->rate);
    self->drive = skt_flat(self->desired);

    bool is_over = glms_vec3_eqv(next, end);
    if (self->body.driver == SKT_DRIVER_GAME) {
        is_over = glms_vec3_distance(actor->position, end) < actor->radius ||
                  seconds_flown(self, clock) > 2 * self->link.flight.seconds + OVERDUE_SECONDS;
    } else {
        actor->position = next;
    }
    return is_over ? arrive(self, NULL, clock) : SKT_STAY;
}

static skt_mode_change step(skt_mover *self, skt_actor *actor, const skt_environment *env,
                            const skt_clock *clock) {
    skt_turn_upright(self, actor, 1, clock);
    return self->link.flight.arc.lift > 0 ? leap(self, actor, env, clock)
                                          : cross(self, actor, clock);
}

static skt_mode_change disturb(skt_mover *self, const skt_actor *actor,
                               const skt_disturbance *what) {
    (void)actor;
    const skt_flight *flight = &self->link.flight;
    switch (what->kind) {
    case SKT_PUSHED:
        self->knock = skt_add_push(self->knock, skt_flat(what->push));
        break;
    case SKT_MOVED:
        self->place.poly = SKT_NO_POLY;
        self->order.wants_plan = skt_is_on_route(self);
        return skt_change_to(SKT_MODE_WALK, SKT_ZERO);
    case SKT_MESH_CHANGED:
        if (self->mesh && !flight->sticks) {
            (void)skt_find_floor(self->mesh, &self->body, self->place, flight->arc.to,
                                 &self->place);
        }
        break;
    }
    return SKT_STAY;
}

static void stream_state(skt_stream *stream, skt_mover *self) {
    skt_link_state *link = &self->link;
    skt_stream_flight(stream, &link->flight);
    skt_stream_bool(stream, &link->has_left_ground);
    skt_stream_expect(stream, link->flight.arc.lift == 0 || link->flight.seconds > 0,
                      "a leap takes no time");
}

const skt_mode_ops skt_link_mode = {
    .enter = enter, .check = check, .step = step, .disturb = disturb, .stream = stream_state};
