#include "motion/flight.h"

#include "motion/cling.h"
#include "motion/eviction.h"
#include "motion/follow.h"
#include "motion/link_traffic.h"
#include "motion/orders.h"
#include "motion/placement.h"
#include "motion/steering.h"
#include "motion/stuck_timer.h"
#include "motion/throw.h"
#include "space/navmesh/mesh/mesh.h"

static const float RUN_UP_DISTANCE = 4;

// How near to the take-off is near enough, beyond a step's stride. A jostled agent, or one that
// the game moves, gets a share of its radius more.
static const float TAKE_OFF_TOLERANCE = 0.03F;
static const float LOOSE_TAKE_OFF_SHARE = 0.4F;

// One that others have kept from it for this long leaps from up to this many radii away.
static const float JAMMED_SECONDS = 2;
static const float JAMMED_RADII = 2.75F;

// A body that the game moves has landed when it is this near to the ground, and is given up on
// when it is this late.
static const float TOUCHDOWN_DISTANCE = 0.08F;
static const float OVERDUE_SECONDS = 3;

// A launch has arrived if it ends within this, and the body's width, of its point.
static const float LAUNCH_TOLERANCE = 0.5F;

static const float UPRIGHT_COSINE = 0.97F;
static const float LEAST_TOSS = 0.5F; // m/s
static const float DEEPEST_FALL = 1e3F;
static const float RAY_LIFT = 0.05F;

skt_arc skt_arc_ahead(const skt_mover *self) {
    const skt_path_point *landing = skt_link_ahead(self);
    return (skt_arc){landing[-1].place.position, landing->place.position, landing->leg.lift};
}

bool skt_is_running_up(const skt_mover *self) {
    const skt_path_point *landing = skt_link_ahead(self);
    return landing && landing->leg.move == SKT_MOVE_SPRINT_JUMP && landing->leg.lift > 0 &&
           self->flight.kind == SKT_ON_FOOT &&
           skt_flat_distance(self->place.position, self->path.aim) < RUN_UP_DISTANCE;
}

bool skt_awaits_launch(const skt_mover *self, const skt_clock *clock) {
    const skt_path_point *landing = skt_link_ahead(self);
    return landing && landing->leg.move == SKT_MOVE_LAUNCH && clock->now < self->launch_ready;
}

void skt_toss(skt_mover *self, float speed) {
    if (self->flight.kind == SKT_FALLING) {
        self->flight.rise += speed;
    } else if (speed >= LEAST_TOSS && self->flight.kind == SKT_ON_FOOT && self->mesh &&
               self->body.driver == SKT_DRIVER_SKITTER) {
        self->flight = (skt_flight){.kind = SKT_FALLING, .rise = speed};
    }
}

void skt_abandon_flight(skt_mover *self) {
    if (skt_is_on_link(self)) {
        self->place.poly = SKT_NO_POLY;
        self->order.wants_plan = skt_is_moving(self) && self->order.kind == SKT_ORDER_ROUTE;
    }
    if (self->clinging || self->flight.kind == SKT_THROWN) {
        self->drive = SKT_ZERO;
        self->order.wants_plan = skt_is_moving(self) && self->order.kind == SKT_ORDER_ROUTE;
        self->order.launched = false;
    }
    self->clinging = false;
    self->stranded = false;
    self->flight = (skt_flight){0};
}

// How far below a point the next surface is, or INFINITY.
static float depth_below(const skt_terrain *terrain, vec3s point, float reach) {
    skt_bvh_hit hit;
    bool found = terrain->bvh &&
                 skt_bvh_ray(terrain->bvh, skt_along(point, SKT_UP, RAY_LIFT),
                             glms_vec3_negate(SKT_UP), RAY_LIFT + reach, SKT_ALL_LAYERS, &hit);
    return found ? point.y - hit.position.y : INFINITY;
}

// Links know nothing yet of an obstacle that has only just come, or is still moving.
static bool is_barred(const skt_terrain *terrain, skt_arc arc, float share_flown,
                      const skt_actor *actor) {
    if (terrain->loose_count == 0) {
        return false;
    }
    const float most_checks = 4096;
    float length = glms_vec3_distance(arc.from, arc.to) + arc.lift;
    int checks = 1 + (int)glm_min(length / actor->radius, most_checks);
    for (int i = 1 + (int)(share_flown * (float)checks); i <= checks; i++) {
        vec3s waist =
            skt_along(skt_arc_at(arc, (float)i / (float)checks), SKT_UP, actor->height / 2);
        for (uint32_t k = 0; k < terrain->loose_count; k++) {
            if (glms_vec3_distance(skt_box_clamp(terrain->loose[k], waist), waist) <
                0.75F * actor->radius) {
                return true;
            }
        }
    }
    return false;
}

// Whoever stands on the very spot may have nowhere else to go.
static bool leaps_from_beside(const skt_mover *self, const skt_actor *actor) {
    const skt_path_point *landing = skt_link_ahead(self);
    if (self->stuck_timer.frustration < JAMMED_SECONDS || landing->leg.lift == 0 ||
        glms_vec3_distance(actor->position, self->path.aim) > JAMMED_RADII * actor->radius ||
        !skt_walks_straight_to(self, landing[-1].place)) {
        return false;
    }
    return skt_nav_arc_is_clear(self->mesh, actor->position, landing->place.position,
                                landing->leg.lift);
}

bool skt_is_at_take_off(const skt_mover *self, const skt_actor *actor, const skt_clock *clock) {
    float tolerance = TAKE_OFF_TOLERANCE + glms_vec3_norm(self->drive) * clock->dt / 2;
    if (self->body.driver == SKT_DRIVER_GAME || self->stuck_timer.frustration > 0 ||
        self->stuck_timer.rubbing > 0) {
        tolerance += LOOSE_TAKE_OFF_SHARE * actor->radius;
    }
    vec3s take_off = self->path.aim;
    if (self->clinging) {
        return glms_vec3_distance(actor->position, take_off) <= tolerance + actor->radius / 4;
    }
    bool is_there = skt_flat_distance(actor->position, take_off) <= tolerance &&
                    fabsf(actor->position.y - take_off.y) < actor->height / 2;
    return is_there || leaps_from_beside(self, actor);
}

static void take_off(skt_mover *self, const skt_actor *actor, const skt_terrain *terrain,
                     const skt_clock *clock) {
    const skt_path_point *landing = skt_link_ahead(self);
    skt_arc arc = {actor->position, landing->place.position, landing->leg.lift};
    float speed = skt_order_speed(self);
    if (skt_awaits_launch(self, clock)) {
        skt_stuck_timer_resume(self, actor, clock);
        return;
    }
    if (speed <= 0 || skt_waits_to_take_off(self) || is_barred(terrain, arc, 0, actor)) {
        return;
    }

    vec3s upwards = skt_way_to_centre(self, actor);
    self->contact.centre = skt_along(actor->position, upwards, actor->radius);
    self->flight = (skt_flight){.kind = SKT_CROSSING, .arc = arc, .began = clock->now};
    self->flight.seconds = glms_vec3_distance(arc.from, arc.to) / speed;
    if (arc.lift > 0) {
        self->flight.kind = SKT_LEAPING;
        self->flight.seconds = skt_arc_seconds(arc, terrain->gravity);
        self->flight.sticks =
            landing->leg.surface == SKT_SURFACE_WALL || landing->leg.surface == SKT_SURFACE_CEILING;
        self->flight.normal = landing->leg.normal;
        self->step_events |=
            landing->leg.move == SKT_MOVE_LAUNCH ? SKT_STEP_LAUNCHED : SKT_STEP_JUMPED;
        self->jump_velocity = skt_arc_take_off(arc, terrain->gravity);
        self->jump_move = landing->leg.move;
        self->surface = SKT_SURFACE_AIR;
    }
    self->place = landing->place;
    self->clinging = false;
    self->adrift = false;
    self->knock = SKT_ZERO;
    skt_head_for(self, actor, self->path.next + 2, clock);
}

// A launch that fell short is tried again from the same spot, if that is in plain reach.
static void recover_from_miss(skt_mover *self, const skt_actor *actor, const skt_clock *clock) {
    skt_stuck_timer_strike(self, actor, clock);
    const skt_agent_path *path = &self->path;
    const skt_path_point *landing = path->next > 2 ? &path->waypoints[path->next - 1] : NULL;
    if (landing && landing->leg.move == SKT_MOVE_LAUNCH &&
        skt_walks_straight_to(self, landing[-1].place)) {
        self->order.wants_plan = false;
        skt_head_for(self, actor, path->next - 2, clock);
    } else if (landing && landing->leg.move == SKT_MOVE_LAUNCH) {
        self->path.count = self->path.next = 0;
    }
}

static void go_on_after(skt_mover *self, const skt_actor *actor, const skt_flight *flown,
                        skt_place intended, const skt_clock *clock) {
    skt_order *order = &self->order;
    if (order->kind == SKT_ORDER_LAUNCH && order->launched) {
        bool is_there =
            glms_vec3_distance(actor->position, order->goal) < 2 * actor->radius + LAUNCH_TOLERANCE;
        skt_end_order(self, is_there && self->clinging == flown->sticks ? SKT_MOVE_STATUS_ARRIVED
                                                                        : SKT_MOVE_STATUS_BLOCKED);
    } else if (order->kind != SKT_ORDER_ROUTE) {
        return;
    } else if (flown->kind == SKT_FALLING || flown->kind == SKT_THROWN) {
        order->wants_plan = true;
        if (flown->kind == SKT_THROWN) {
            self->path.count = self->path.next = 0;
        }
    } else if (flown->sticks ? !self->clinging
                             : !self->clinging && intended.poly != SKT_NO_POLY &&
                                   !skt_walks_straight_to(self, intended)) {
        recover_from_miss(self, actor, clock);
    }
}

static void land(skt_mover *self, const skt_actor *actor, const skt_terrain *terrain,
                 const skt_clock *clock) {
    skt_place intended = self->place;
    skt_flight flown = self->flight;
    self->step_events |= flown.has_left_ground ? SKT_STEP_LANDED : 0;
    self->flight = (skt_flight){0};
    self->launch_ready = skt_step_after(clock, clock->now, self->body.crawl.launch_delay);
    self->drive = skt_limit_length(skt_flat(self->drive), skt_order_speed(self));
    if (self->clinging || flown.kind == SKT_THROWN) {
        self->drive = SKT_ZERO;
    }
    if (!self->clinging) {
        bool was_evicted = self->evicted;
        skt_relocate(self, actor, terrain->bvh);
        self->evicted = self->adrift && flown.kind == SKT_THROWN;
        // A link ends on the mesh, unless that has changed on the way.
        bool was_on_link = flown.kind == SKT_LEAPING || flown.kind == SKT_CROSSING;
        if (self->body.driver == SKT_DRIVER_SKITTER &&
            (was_evicted || was_on_link || self->stranded)) {
            skt_evict(self, actor, terrain->bvh);
        }
    }
    skt_stuck_timer_resume(self, actor, clock);
    if (skt_is_moving(self)) {
        go_on_after(self, actor, &flown, intended, clock);
    }
    // A crawler can stay where it has come down, however far off the mesh that is.
    if (self->evicted && flown.kind == SKT_THROWN && self->body.crawl.able &&
        self->body.driver == SKT_DRIVER_SKITTER) {
        vec3s centre = skt_along(actor->position, SKT_UP, actor->radius);
        skt_take_hold(self, actor, (skt_surface_contact){centre, SKT_UP});
    }
}

static void stick(skt_mover *self, const skt_actor *actor) {
    vec3s normal = self->flight.normal;
    skt_take_hold(self, actor,
                  (skt_surface_contact){skt_along(actor->position, normal, actor->radius), normal});
}

static float seconds_flown(const skt_mover *self, const skt_clock *clock) {
    return (float)skt_seconds_since(clock, self->flight.began);
}

void skt_mind_the_arc(skt_mover *self, const skt_actor *actor, const skt_terrain *terrain,
                      const skt_clock *clock) {
    if (self->flight.kind != SKT_LEAPING || self->body.driver != SKT_DRIVER_SKITTER) {
        return;
    }
    float share = glm_clamp_zo(seconds_flown(self, clock) / self->flight.seconds);
    if (is_barred(terrain, self->flight.arc, share, actor)) {
        vec3s velocity = skt_along(self->desired, SKT_UP, -terrain->gravity * clock->dt / 2);
        skt_let_go(self, actor, velocity, clock);
    }
}

// The game flies its own body, and may miss or not jump at all; all that shows is where it comes
// down.
static bool game_has_landed(skt_mover *self, const skt_actor *actor, const skt_terrain *terrain,
                            const skt_clock *clock) {
    bool grounded = depth_below(terrain, actor->position, TOUCHDOWN_DISTANCE) < INFINITY;
    float flown = seconds_flown(self, clock);
    self->flight.has_left_ground |= !grounded;
    bool has_had_time = flown >= (self->flight.has_left_ground ? 0.5F : 1) * self->flight.seconds;
    bool is_down = grounded && has_had_time &&
                   (actor->velocity.y <= LEAST_TOSS || flown >= self->flight.seconds);
    return is_down || flown > self->flight.seconds + OVERDUE_SECONDS;
}

static void leap(skt_mover *self, skt_actor *actor, const skt_terrain *terrain,
                 const skt_clock *clock) {
    skt_flight *flight = &self->flight;
    float flown = seconds_flown(self, clock);
    float share = glm_min((flown + clock->dt) / flight->seconds, 1);
    vec3s from = skt_arc_at(flight->arc, glm_min(flown / flight->seconds, 1));
    vec3s to = share < 1 ? skt_arc_at(flight->arc, share) : flight->arc.to;
    self->desired = glms_vec3_scale(glms_vec3_sub(to, from), clock->rate);
    self->drive =
        glms_vec3_divs(skt_flat_offset(flight->arc.from, flight->arc.to), flight->seconds);

    if (self->body.driver == SKT_DRIVER_GAME) {
        bool has_stuck = flight->sticks && flown > 0 &&
                         glms_vec3_distance(actor->position, flight->arc.to) < actor->radius / 2;
        if (has_stuck) {
            stick(self, actor);
        }
        if (has_stuck || (flown > 0 && game_has_landed(self, actor, terrain, clock))) {
            land(self, actor, terrain, clock);
            self->desired = self->drive;
        }
        return;
    }

    // A body that turns over in the air turns about its centre, whose arc is clear too.
    vec3s normal = skt_wanted_normal(self);
    skt_arc centre = {self->contact.centre, skt_along(flight->arc.to, normal, actor->radius),
                      flight->arc.lift};
    bool is_turning = flight->sticks || !glms_vec3_eqv(actor->up, SKT_UP);
    // One that lands before it has turned over holds on until it has.
    bool holds_on = flight->sticks || (self->body.crawl.able && actor->up.y < UPRIGHT_COSINE);
    if (share < 1 ? is_turning : holds_on) {
        to = skt_along(skt_arc_at(centre, share), actor->up, -actor->radius);
    }
    actor->position = to;
    flight->has_left_ground = true;

    if (share >= 1) {
        if (holds_on) {
            skt_take_hold(self, actor, (skt_surface_contact){centre.to, normal});
        }
        land(self, actor, terrain, clock);
    }
}

static void cross(skt_mover *self, skt_actor *actor, const skt_terrain *terrain,
                  const skt_clock *clock) {
    float speed = skt_order_speed(self) > 0 ? skt_order_speed(self) : self->body.speed;
    vec3s end = self->flight.arc.to;
    vec3s next = skt_approach(actor->position, end, speed * clock->dt);
    self->desired = glms_vec3_scale(glms_vec3_sub(next, actor->position), clock->rate);
    self->drive = skt_flat(self->desired);

    bool is_over = glms_vec3_eqv(next, end);
    if (self->body.driver == SKT_DRIVER_GAME) {
        is_over = glms_vec3_distance(actor->position, end) < actor->radius ||
                  seconds_flown(self, clock) > 2 * self->flight.seconds + OVERDUE_SECONDS;
    } else {
        actor->position = next;
    }
    if (is_over) {
        land(self, actor, terrain, clock);
    }
}

// The mesh knows nothing of what hangs above the floor.
static bool is_well_off_the_floor(const skt_mover *self, const skt_actor *actor) {
    return actor->position.y - self->place.position.y > self->body.climb;
}

static bool meets_overhang(const skt_actor *actor, const skt_bvh *bvh, vec3s shift) {
    vec3s ahead = skt_along(shift, skt_direction_or(shift, SKT_ZERO), actor->radius / 2);
    vec3s feet = skt_along(actor->position, SKT_UP, RAY_LIFT);
    vec3s next_feet = glms_vec3_add(feet, ahead);
    vec3s next_crown = skt_along(next_feet, SKT_UP, actor->height - 2 * RAY_LIFT);
    return skt_bvh_blocked(bvh, feet, next_feet, SKT_ALL_LAYERS) ||
           skt_bvh_blocked(bvh, next_feet, next_crown, SKT_ALL_LAYERS);
}

// Over its floor a falling agent drifts as it would slide, so no push throws it out of the level.
static void drift(skt_mover *self, skt_actor *actor, const skt_bvh *bvh, const skt_clock *clock) {
    self->desired = glms_vec3_add(self->drive, self->knock);
    vec3s to = skt_along(self->place.position, self->desired, clock->dt);
    skt_place next = skt_nav_slide(self->mesh, self->place, to).end;
    if (bvh && is_well_off_the_floor(self, actor) &&
        meets_overhang(actor, bvh, skt_flat_offset(actor->position, next.position))) {
        self->desired = self->drive = self->knock = SKT_ZERO;
        return;
    }
    self->place = next;
    skt_nav_ground(self->mesh, &self->place);
    actor->position.x = self->place.position.x;
    actor->position.z = self->place.position.z;
}

static void fall(skt_mover *self, skt_actor *actor, const skt_terrain *terrain,
                 const skt_clock *clock) {
    skt_flight *flight = &self->flight;
    bool over_floor = self->mesh && self->place.poly != SKT_NO_POLY && !self->adrift;
    if (over_floor) {
        drift(self, actor, terrain->bvh, clock);
    } else if (self->evicted && self->place.poly != SKT_NO_POLY) {
        // An obstacle has come down on it, and it need not land before it gets out.
        vec3s floor = self->place.position;
        vec3s over = skt_xyz(floor.x, actor->position.y, floor.z);
        if (floor.y <= actor->position.y) {
            actor->position = skt_approach(actor->position, over, self->body.speed * clock->dt);
        }
    }
    float change = (flight->rise - terrain->gravity * clock->dt / 2) * clock->dt;
    flight->rise -= terrain->gravity * clock->dt;
    flight->has_left_ground = true;
    self->surface = SKT_SURFACE_AIR;

    vec3s feet = actor->position;
    vec3s waist = skt_along(feet, SKT_UP, actor->height / 2);
    if (change > 0 && terrain->bvh &&
        skt_bvh_blocked(terrain->bvh, waist, skt_along(feet, SKT_UP, actor->height + change),
                        SKT_ALL_LAYERS)) {
        change = flight->rise = 0;
    }
    float depth =
        over_floor ? feet.y - self->place.position.y : depth_below(terrain, feet, DEEPEST_FALL);
    if (over_floor && is_well_off_the_floor(self, actor)) {
        // It may have drifted over a beam or a balcony.
        float nearer = depth_below(terrain, feet, depth - self->body.climb);
        depth = nearer < depth - self->body.climb ? nearer : depth;
    }
    if (depth == INFINITY) {
        self->flight = (skt_flight){0};
    } else if (change <= -depth) {
        actor->position.y -= depth;
        flight->rise = glm_max(flight->rise, 0);
        if (flight->rise == 0) {
            land(self, actor, terrain, clock);
        }
    } else {
        actor->position.y += change;
    }
}

static bool has_lost_its_footing(const skt_mover *self, const skt_actor *actor,
                                 const skt_terrain *terrain) {
    if (!self->adrift || self->surface == SKT_SURFACE_FLOOR ||
        self->body.driver != SKT_DRIVER_SKITTER) {
        return false;
    }
    // A wall that it merely touches does not hold it up.
    float depth = depth_below(terrain, actor->position, DEEPEST_FALL);
    return depth > RAY_LIFT && depth < INFINITY;
}

// From above the level it will come down again, but not from beside it or below.
static bool has_left_the_level(const skt_mover *self, const skt_actor *actor) {
    skt_box near = skt_box_grown(self->mesh->geometry->bounds, actor->height);
    near.max.y = INFINITY;
    return !glms_vec3_eqv(skt_box_clamp(near, actor->position), actor->position);
}

// The back of a ceiling is outside the level too: no route starts there.
static bool rests_on_a_back_face(const skt_mover *self, const skt_actor *actor,
                                 const skt_bvh *bvh) {
    skt_bvh_hit ground;
    return bvh &&
           skt_bvh_ray(bvh, self->contact.centre, glms_vec3_negate(SKT_UP), 2 * actor->radius,
                       SKT_ALL_LAYERS, &ground) &&
           ground.back_face;
}

// A body that has flown out of the level is put back near where it left, and reported.
static bool rescue(skt_mover *self, skt_actor *actor, const skt_bvh *bvh, bool is_down) {
    if (!self->mesh || self->body.driver != SKT_DRIVER_SKITTER) {
        return false;
    }
    bool is_lost =
        has_left_the_level(self, actor) || (is_down && rests_on_a_back_face(self, actor, bvh));
    skt_place place;
    if (!is_lost || !skt_nav_nearest(self->mesh, self->flight.arc.from, INFINITY, &place)) {
        return false;
    }
    actor->position = place.position;
    actor->previous = place.position;
    skt_end_order(self, SKT_MOVE_STATUS_STUCK);
    return true;
}

static void fly_thrown(skt_mover *self, skt_actor *actor, const skt_terrain *terrain,
                       const skt_clock *clock) {
    bool is_down = skt_fly_free(self, actor, terrain, clock);
    bool is_put_back = !self->clinging && rescue(self, actor, terrain->bvh, is_down);
    if (is_down || is_put_back) {
        land(self, actor, terrain, clock);
    }
}

bool skt_fly(skt_mover *self, skt_actor *actor, const skt_terrain *terrain,
             const skt_clock *clock) {
    if (self->flight.kind == SKT_ON_FOOT) {
        if (skt_is_moving(self) && self->order.kind == SKT_ORDER_LAUNCH) {
            skt_launch(self, actor, terrain, clock);
        } else if (has_lost_its_footing(self, actor, terrain)) {
            self->flight.kind = SKT_FALLING;
        } else if (skt_link_ahead(self) && skt_is_at_take_off(self, actor, clock)) {
            take_off(self, actor, terrain, clock);
        }
    }

    if (self->flight.kind != SKT_ON_FOOT) {
        skt_right_itself(self, actor, clock);
    }
    switch (self->flight.kind) {
    case SKT_LEAPING:
        leap(self, actor, terrain, clock);
        return true;
    case SKT_CROSSING:
        cross(self, actor, terrain, clock);
        return true;
    case SKT_FALLING:
        fall(self, actor, terrain, clock);
        return true;
    case SKT_THROWN:
        fly_thrown(self, actor, terrain, clock);
        return true;
    default:
        return false;
    }
}
