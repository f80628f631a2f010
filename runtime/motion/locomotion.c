#include "motion/locomotion.h"

#include "motion/avoidance.h"
#include "motion/cling.h"
#include "motion/crawl_follow.h"
#include "motion/flight.h"
#include "motion/follow.h"
#include "motion/link_traffic.h"
#include "motion/obstacles.h"
#include "motion/orders.h"
#include "motion/placement.h"
#include "motion/race.h"
#include "motion/right_of_way.h"
#include "motion/steering.h"
#include "motion/stuck_timer.h"
#include "motion/wall_probe.h"

// An agent that makes less than this share of the way that it wants is held up.
static const float HELD_UP_SHARE = 0.4F;
static const float QUEUEING_SHARE = 0.12F;
static const float DITHERING_SHARE = 0.4F;
static const float MOST_FRUSTRATION_SECONDS = 10;

static const float SLOPE_SLACK = 1.002F;
enum {
    SCALING_PASSES = 3,
    SLOPE_PASSES = 8,
};

// A straight move that meets a wall at more than 30 degrees is blocked; at less, it slides on.
static const float HEAD_ON_SINE = 0.5F;

void skt_describe_mover(const skt_mover *self, const skt_actor *actor, skt_neighbour *item) {
    item->wants_room = skt_wants_room(self, actor);
    item->is_scattering = self->scattering > 0;
    item->is_clinging = self->clinging;
    item->nears_take_off = skt_nears_take_off(self, actor);
    item->is_passing = item->is_pressing = item->is_retreating = false;
    if (!actor->is_agent) {
        item->stance = SKT_STANCE_TARGET;
    } else if (self->body.driver == SKT_DRIVER_FIXED && !skt_is_on_line(self)) {
        item->stance = SKT_STANCE_FIXED;
    } else if (skt_is_moving(self) || skt_is_retreating(self)) {
        item->stance = SKT_STANCE_MOVING;
        skt_describe_way(self, actor, item);
        item->is_passing = skt_is_passing(self);
    } else if (self->order.status == SKT_MOVE_STATUS_ARRIVED &&
               self->order.kind == SKT_ORDER_ROUTE) {
        item->stance = SKT_STANCE_SETTLED;
        item->goal = self->order.goal;
    } else {
        item->stance = SKT_STANCE_RESTING;
    }
}

// Tilting and turning on the spot are one rotation, and share the turn rate.
static float turn_left_over(const skt_mover *self, vec3s up_before, vec3s up,
                            const skt_clock *clock) {
    float most = skt_most_turn(self, clock);
    if (glms_vec3_eqv(up_before, up)) {
        return most;
    }
    return sqrtf(glm_max(most * most - glm_pow2(skt_angle_between(up_before, up)), 0));
}

static void turn(skt_mover *self, skt_actor *actor, vec3s wanted, const vec3s *watched,
                 float most) {
    if (!self->turning && !skt_is_moving(self) && !watched) {
        return;
    }
    vec3s heading = skt_is_retreating(self) ? actor->facing : glms_vec3_add(wanted, self->drive);
    if (self->turning) {
        heading = glms_vec3_sub(self->turn_point, actor->position);
    } else if (!skt_is_moving(self)) {
        heading = glms_vec3_sub(*watched, actor->position);
    } else if (self->order.kind == SKT_ORDER_CURVE && !glms_vec3_eq(self->drive, 0)) {
        heading = self->drive;
    } else if (self->clinging && !skt_is_retreating(self)) {
        heading = skt_crawl_heading(self, actor, self->drive);
    }
    heading = skt_direction_or(skt_in_plane(heading, actor->up), actor->facing);
    actor->facing = skt_turn_towards(actor->facing, heading, most, actor->up);
    if (self->turning && !skt_is_moving(self) && glms_vec3_eqv(actor->facing, heading)) {
        self->turning = false;
    }
}

static vec3s without_part_into(vec3s velocity, vec3s normal) {
    return skt_along(velocity, normal, -glm_min(glms_vec3_dot(velocity, normal), 0));
}

static void meet_wall(skt_mover *self, vec3s normal) {
    self->knock = without_part_into(self->knock, normal);
    self->drive = without_part_into(self->drive, normal);
    if (skt_is_moving(self) && self->order.kind == SKT_ORDER_STRAIGHT &&
        glms_vec3_dot(self->order.direction, normal) < -HEAD_ON_SINE) {
        skt_end_order(self, SKT_MOVE_STATUS_BLOCKED);
        self->step_events |= SKT_STEP_BUMPED;
        self->bump_normal = normal;
    }
}

// On a curve, or coming to rest, a body's heading never jumps, unless it is jostled or knocked.
static bool holds_its_heading(const skt_mover *self) {
    bool slides = skt_is_moving(self) && self->order.kind != SKT_ORDER_CURVE;
    return !slides && self->body.driver == SKT_DRIVER_SKITTER &&
           glms_vec3_eqv(self->desired, self->drive);
}

static bool is_too_sharp(const skt_mover *self, const skt_actor *actor, vec3s velocity,
                         const skt_clock *clock) {
    vec3s heading = skt_direction_or(velocity, SKT_ZERO);
    vec3s before = skt_direction_or(skt_flat(actor->velocity), heading);
    return glms_vec3_distance(before, heading) > skt_most_turn(self, clock);
}

// A stride is measured along the ground. A step up or down is taken at once, and does not count.
static skt_place shorten_on_slope(skt_mover *self, skt_place end, const skt_clock *clock) {
    vec3s start = self->place.position;
    float stride = glms_vec3_norm(self->desired) * clock->dt;
    for (int i = 0; i < SLOPE_PASSES && end.position.y != start.y; i++) {
        float length = glms_vec3_distance(start, end.position);
        float rise = fabsf(end.position.y - start.y);
        if (length <= SLOPE_SLACK * stride ||
            rise > SLOPE_SLACK * length * skt_sinf(glm_rad(self->body.slope))) {
            break;
        }
        // Over the brow of a steep slope the rise comes first, and scaling hardly lessens it.
        float share = i < SCALING_PASSES ? stride / length : 0.5F;
        self->desired = glms_vec3_scale(self->desired, share);
        end =
            skt_nav_slide(self->mesh, self->place, skt_along(start, self->desired, clock->dt)).end;
        skt_nav_ground(self->mesh, &end);
    }
    return end;
}

// Carries out `self->desired` as far as the floor allows. Gives whether a wall was met.
static bool travel(skt_mover *self, skt_actor *actor, const skt_crowd *crowd,
                   const skt_clock *clock) {
    bool own_legs = self->body.driver == SKT_DRIVER_SKITTER;
    if (!self->mesh || self->place.poly == SKT_NO_POLY) {
        if (own_legs && !self->mesh) {
            actor->position = skt_along(actor->position, self->desired, clock->dt);
            self->place.position = actor->position;
        }
        return false;
    }

    vec3s start = self->place.position;
    skt_walk walk =
        skt_nav_slide(self->mesh, self->place, skt_along(start, self->desired, clock->dt));
    if (walk.hit_wall) {
        vec3s slide = glms_vec3_scale(skt_flat_offset(start, walk.end.position), clock->rate);
        // The wall may have turned the body towards a neighbour.
        float share = skt_safe_share(crowd, self, actor, slide, clock);
        if (share < 1) {
            slide = glms_vec3_scale(slide, share);
            walk.end =
                skt_nav_slide(self->mesh, self->place, skt_along(start, slide, clock->dt)).end;
        }
        if (!holds_its_heading(self)) {
            meet_wall(self, walk.wall_normal);
        } else if (is_too_sharp(self, actor, slide, clock)) {
            self->drive = slide = SKT_ZERO;
            walk.end = self->place;
        } else {
            self->drive = slide;
        }
        self->desired = slide;
    }
    if (own_legs) {
        skt_nav_ground(self->mesh, &walk.end);
        self->place = shorten_on_slope(self, walk.end, clock);
        actor->position = self->place.position;
        self->surface = SKT_SURFACE_FLOOR;
    }
    return walk.hit_wall;
}

static void clamber_towards_floor(skt_mover *self, skt_actor *actor, float most) {
    vec3s floor = self->place.position;
    vec3s corner = skt_corner_on_way_back(actor->position, floor);
    float left_over = most - glms_vec3_distance(actor->position, corner);
    actor->position = left_over > 0 ? skt_approach(corner, floor, left_over)
                                    : skt_approach(actor->position, corner, most);
    // On its way up it has nothing under it, and must not take that for a fall.
    if (floor.y > actor->previous.y) {
        self->surface = SKT_SURFACE_FLOOR;
    }
    // From an obstacle that it has stepped off, it falls.
    if (self->stranded && left_over > 0 && floor.y < actor->position.y) {
        self->surface = SKT_SURFACE_AIR;
        self->stranded = false;
    }
}

// An agent that the game has put beside the mesh steps back on to it before anything else.
static void regain_floor(skt_mover *self, skt_actor *actor, const skt_bvh *bvh,
                         const skt_clock *clock) {
    if (self->place.poly == SKT_NO_POLY) {
        return;
    }
    float most = skt_speed_limit(self) * clock->dt;
    if (!bvh || !skt_walk_towards_floor(self, bvh, most, &actor->position)) {
        clamber_towards_floor(self, actor, most);
    }
    self->adrift = !glms_vec3_eqv(actor->position, self->place.position);
    self->evicted &= self->adrift;
}

static void note_hold_ups(skt_mover *self, vec3s preferred, bool hit_wall, const skt_crowd *crowd,
                          const skt_clock *clock) {
    skt_stuck_timer *stuck_timer = &self->stuck_timer;
    if (stuck_timer->strikes > 0 && skt_is_in_a_queue(crowd, preferred) &&
        skt_crowd_is_flowing(crowd)) {
        skt_stuck_timer_forgive(self, clock);
    }
    if (skt_is_retreating(self)) {
        stuck_timer->best_remaining = INFINITY; // the ground that it gives up has to be made again
        skt_stuck_timer_queue(self, clock);
        skt_stuck_timer_forgive(self, clock);
        stuck_timer->rubbing = 0;
        return;
    }
    bool held_up =
        glms_vec3_dot(self->desired, preferred) < HELD_UP_SHARE * glms_vec3_norm2(preferred);
    float change = -glm_max(stuck_timer->frustration, 1) * clock->dt;
    if (held_up && skt_touches_anyone(crowd)) {
        bool is_barred = skt_touches_a_fixed_agent(crowd);
        bool is_waiting = !is_barred && stuck_timer->frustration > 1;
        bool is_in_line = is_waiting && skt_is_in_a_queue(crowd, preferred);
        bool queueing = is_in_line || (is_waiting && skt_crowd_is_flowing(crowd));
        change = queueing ? QUEUEING_SHARE * clock->dt : clock->dt;
        if (is_barred) {
            skt_stuck_timer_note_barred(self, SKT_BARRED_BY_FIXED_AGENT, clock);
        } else if (is_waiting && !is_in_line && skt_touches_an_idle_agent(crowd)) {
            skt_stuck_timer_note_barred(self, SKT_BARRED_BY_MOB, clock);
        } else if (queueing) {
            skt_stuck_timer_queue(self, clock);
        }
    } else if (stuck_timer->frustration > 0 && skt_is_moving(self) &&
               skt_is_beside_a_fixed_agent(crowd)) {
        // Going to and fro in front of a fixed agent is no relief.
        change = DITHERING_SHARE * clock->dt;
    }
    stuck_timer->frustration =
        glm_clamp(stuck_timer->frustration + change, 0, MOST_FRUSTRATION_SECONDS);
    stuck_timer->rubbing = hit_wall && (held_up || self->order.kind == SKT_ORDER_ROUTE)
                               ? stuck_timer->rubbing + clock->dt
                               : 0;
}

static bool is_left_in_peace(const skt_mover *self, const skt_crowd *crowd,
                             const skt_terrain *terrain) {
    return !skt_is_moving(self) && crowd->count == 0 && self->scattering == 0 &&
           terrain->loose_count == 0 && !self->evicted && glms_vec3_eq(self->drive, 0) &&
           glms_vec3_eq(self->knock, 0);
}

static vec3s walk(skt_mover *self, skt_actor *actor, const skt_terrain *terrain,
                  const skt_clock *clock) {
    skt_crowd crowd;
    skt_gather_crowd(&crowd, self, actor, terrain->grid, clock);
    if (is_left_in_peace(self, &crowd, terrain)) {
        self->desired = self->retreat.way = SKT_ZERO;
        note_hold_ups(self, SKT_ZERO, false, &crowd, clock);
        return SKT_ZERO;
    }
    if (skt_is_moving(self) && self->order.kind == SKT_ORDER_ROUTE && !skt_link_ahead(self) &&
        skt_goal_is_taken(&crowd, self, actor)) {
        skt_arrive(self, actor);
    }

    vec3s preferred = skt_preferred_velocity(self, actor, terrain->gravity, clock);
    bool dodges =
        skt_is_moving(self) && self->order.kind != SKT_ORDER_STRAIGHT && !skt_is_running_up(self);
    vec3s wanted = dodges ? skt_dodge(&crowd, self, actor, preferred) : preferred;
    vec3s retreat = skt_make_way(&crowd, self, actor, clock);
    if (skt_is_retreating(self)) {
        // It backs off without turning round. One at rest may never have been given a speed.
        float speed = skt_is_moving(self) ? skt_order_speed(self) : self->body.speed;
        retreat = glms_vec3_scale(retreat, speed);
        self->drive = skt_approach(self->drive, retreat, self->body.acceleration * clock->dt);
    } else {
        self->drive = skt_steer(self, actor, wanted, clock);
    }

    vec3s spaced = skt_keep_spacing(&crowd, self, actor, self->drive, clock);
    if (self->order.kind != SKT_ORDER_CURVE) {
        self->drive = spaced;
    }
    self->knock = skt_keep_spacing(&crowd, self, actor, self->knock, clock);
    vec3s shove = skt_shove(&crowd, self, actor, clock);
    if (!glms_vec3_eq(shove, 0)) {
        spaced = skt_limit_length(glms_vec3_add(spaced, shove), skt_speed_limit(self));
    }
    self->desired = glms_vec3_add(spaced, self->knock);
    self->desired = skt_keep_apart(&crowd, self, actor, self->desired, clock);
    skt_fade_knock(self, clock);

    bool hit_wall = false;
    for (uint32_t i = 0; i < terrain->loose_count; i++) {
        vec3s normal;
        if (skt_yield_to_obstacle(self, actor, terrain, i, &normal, clock)) {
            meet_wall(self, normal);
            hit_wall = true;
        }
    }
    // An obstacle that is on the move may well move on.
    if (hit_wall && self->order.kind == SKT_ORDER_ROUTE) {
        skt_stuck_timer_queue(self, clock);
    }
    bool stirs = !glms_vec3_eq(self->desired, 0);
    if (self->adrift && self->body.driver == SKT_DRIVER_SKITTER) {
        if (stirs || self->evicted || skt_is_moving(self)) {
            regain_floor(self, actor, terrain->bvh, clock);
        }
    } else if (stirs) {
        hit_wall |= travel(self, actor, &crowd, clock);
    }
    note_hold_ups(self, preferred, hit_wall, &crowd, clock);
    return wanted;
}

static void keep_posture(skt_mover *self, skt_actor *actor, const skt_clock *clock) {
    bool is_low = self->body.crouch > 0 && self->mesh && self->place.poly != SKT_NO_POLY &&
                  skt_nav_is_low(self->mesh, self->place.poly);
    if (is_low != self->crouching) {
        self->crouching = is_low;
        self->step_events |= is_low ? SKT_STEP_CROUCHED : SKT_STEP_STOOD;
        skt_stuck_timer_resume(self, actor, clock);
    }
    actor->crouched = is_low;
    actor->height = is_low ? self->body.crouch : self->body.height;
}

// A ledge or a blocked area ends a straight move too, but with nothing to bump into.
static void confirm_bump(skt_mover *self, const skt_actor *actor, const skt_terrain *terrain) {
    if ((self->step_events & SKT_STEP_BUMPED) && self->bump_other == SKT_NO_ENTITY) {
        vec3s way = skt_direction_or(skt_flat(glms_vec3_negate(self->bump_normal)), actor->facing);
        if (!skt_probe_wall(terrain->bvh, &self->body, actor->position, way)) {
            self->step_events &= ~SKT_STEP_BUMPED;
        }
    }
}

void skt_move_agent(skt_mover *self, skt_actor *actor, const skt_terrain *terrain,
                    const vec3s *watched, const skt_clock *clock) {
    actor->previous = actor->position;
    if (skt_run_race(self, actor, terrain, clock)) {
        return;
    }

    vec3s wanted = SKT_ZERO;
    vec3s up_before = actor->up;
    skt_mind_the_arc(self, actor, terrain, clock);
    skt_mind_obstacles(self, actor, terrain);
    bool in_flight = skt_fly(self, actor, terrain, clock);
    bool has_clung = !in_flight && skt_cling(self, actor, terrain, clock);
    if (!has_clung && !in_flight) {
        skt_right_itself(self, actor, clock);
    }
    if (!in_flight && self->body.driver != SKT_DRIVER_FIXED) {
        wanted = has_clung ? SKT_ZERO : walk(self, actor, terrain, clock);
        keep_posture(self, actor, clock);
    }
    turn(self, actor, wanted, watched, turn_left_over(self, up_before, actor->up, clock));
    confirm_bump(self, actor, terrain);

    if (self->body.driver == SKT_DRIVER_SKITTER) {
        vec3s moved = glms_vec3_sub(actor->position, actor->previous);
        actor->velocity = glms_vec3_scale(moved, clock->rate);
        // From the step's own velocity rather than from positions, which are coarse far out.
        if (!self->adrift && !in_flight && !has_clung) {
            actor->velocity.x = self->desired.x;
            actor->velocity.z = self->desired.z;
        }
    } else if (self->body.driver == SKT_DRIVER_FIXED && in_flight) {
        actor->velocity = self->flight.kind == SKT_ON_FOOT ? SKT_ZERO : self->desired;
    } else {
        skt_expire_reports(self, actor, clock);
    }
    if (skt_is_moving(self) && !in_flight) {
        skt_stuck_timer_check(self, actor, clock);
    }
}
