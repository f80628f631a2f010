// On the mesh: steers, keeps clear of others, and slides along walls.
#include "motion/avoidance.h"
#include "motion/crowd.h"
#include "motion/eviction.h"
#include "motion/follow.h"
#include "motion/mode.h"
#include "motion/obstacles.h"
#include "motion/orders.h"
#include "motion/orientation.h"
#include "motion/pits.h"
#include "motion/placement.h"
#include "motion/right_of_way.h"
#include "motion/steering.h"
#include "motion/stuck_timer.h"
#include "motion/take_off.h"

static const float SLOPE_SLACK = 1.002F;
enum {
    SCALING_PASSES = 3,
    SLOPE_PASSES = 8,
};

// A straight move that meets a wall at more than 30 degrees is blocked; at less, it slides on.
static const float HEAD_ON_SINE = 0.5F;

// A push that is no more upwards than this, in m/s, leaves the body on the floor.
static const float LEAST_TOSS = 0.5F;

static void enter(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                  const skt_mode_change *change) {
    (void)change;
    self->mode = SKT_MODE_WALK;
    skt_relocate(self, actor, env->bvh);
}

static vec3s without_part_into(vec3s velocity, vec3s normal) {
    return skt_along(velocity, normal, -glm_min(glms_vec3_dot(velocity, normal), 0));
}

static void meet_wall(skt_mover *self, vec3s normal) {
    self->knock = without_part_into(self->knock, normal);
    self->drive = without_part_into(self->drive, normal);
    if (skt_is_carrying_out(self, SKT_ORDER_STRAIGHT) &&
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

static bool is_too_sharp(const skt_mover *self, const skt_actor *actor, vec3s velocity) {
    vec3s heading = skt_direction_or(velocity, SKT_ZERO);
    vec3s before = skt_direction_or(skt_flat(actor->velocity), heading);
    return glms_vec3_distance(before, heading) > skt_most_turn(self);
}

// A stride is measured along the ground. A step up or down is taken at once, and does not count.
static skt_place shorten_on_slope(skt_mover *self, skt_place end) {
    vec3s start = self->place.position;
    float stride = glms_vec3_norm(self->desired) * self->clock.dt;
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
            skt_nav_slide(self->mesh, self->place, skt_along(start, self->desired, self->clock.dt))
                .end;
        skt_nav_ground(self->mesh, &end);
    }
    return end;
}

// Carries out `self->desired` as far as the floor allows. Gives whether a wall was met.
static bool travel(skt_mover *self, skt_actor *actor, const skt_crowd *crowd) {
    bool own_legs = self->body.driver == SKT_DRIVER_SKITTER;
    if (!self->mesh || self->place.poly == SKT_NO_POLY) {
        if (own_legs && !self->mesh) {
            actor->position = skt_along(actor->position, self->desired, self->clock.dt);
            self->place.position = actor->position;
        }
        return false;
    }

    vec3s start = self->place.position;
    skt_walk walk =
        skt_nav_slide(self->mesh, self->place, skt_along(start, self->desired, self->clock.dt));
    if (walk.hit_wall) {
        vec3s slide = glms_vec3_scale(skt_flat_offset(start, walk.end.position), self->clock.rate);
        // The wall may have turned the body towards a neighbour.
        float share = skt_safe_share(crowd, self, actor, slide);
        if (share < 1) {
            slide = glms_vec3_scale(slide, share);
            walk.end =
                skt_nav_slide(self->mesh, self->place, skt_along(start, slide, self->clock.dt)).end;
        }
        if (!holds_its_heading(self)) {
            meet_wall(self, walk.wall_normal);
        } else if (is_too_sharp(self, actor, slide)) {
            self->drive = slide = SKT_ZERO;
            walk.end = self->place;
        } else {
            self->drive = slide;
        }
        self->desired = slide;
    }
    if (own_legs) {
        skt_nav_ground(self->mesh, &walk.end);
        self->place = shorten_on_slope(self, walk.end);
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
static void regain_floor(skt_mover *self, skt_actor *actor, const skt_bvh *bvh) {
    if (self->place.poly == SKT_NO_POLY) {
        return;
    }
    float most = skt_speed_limit(self) * self->clock.dt;
    if (!bvh || !skt_walk_towards_floor(self, bvh, most, &actor->position)) {
        clamber_towards_floor(self, actor, most);
    }
    skt_set_displaced(self, !glms_vec3_eqv(actor->position, self->place.position));
}

// An agent that makes less than this share of the way that it wants is held up.
static const float HELD_UP_SHARE = 0.4F;
static const float QUEUEING_SHARE = 0.12F;
static const float DITHERING_SHARE = 0.4F;
static const float MOST_FRUSTRATION_SECONDS = 10;

// Tells the stuck timer what has held the walker up in this step: a wall, a queue or a barrier.
static void note_hold_ups(skt_mover *self, vec3s preferred, bool hit_wall, const skt_crowd *crowd) {
    skt_stuck_timer *stuck_timer = &self->stuck_timer;
    bool has_no_floor = self->mesh && self->place.poly == SKT_NO_POLY;
    if (self->link_turn == SKT_LINK_TURN_IN_LINE || has_no_floor) {
        // Waiting its turn, it presses on nobody. With no floor, it is no crowd that holds it up.
        stuck_timer->frustration = stuck_timer->rubbing = 0;
        return;
    }
    if (stuck_timer->strikes > 0 && skt_is_in_a_queue(crowd, preferred) &&
        skt_crowd_is_flowing(crowd)) {
        skt_stuck_timer_forgive(self);
    }
    if (skt_is_retreating(self)) {
        stuck_timer->best_remaining = INFINITY; // the ground that it gives up has to be made again
        skt_stuck_timer_queue(self);
        skt_stuck_timer_forgive(self);
        stuck_timer->rubbing = 0;
        return;
    }
    bool held_up =
        glms_vec3_dot(self->desired, preferred) < HELD_UP_SHARE * glms_vec3_norm2(preferred);
    float change = -glm_max(stuck_timer->frustration, 1) * self->clock.dt;
    if (held_up && skt_touches_anyone(crowd)) {
        bool is_barred = skt_touches_a_fixed_agent(crowd);
        bool is_waiting = !is_barred && stuck_timer->frustration > 1;
        bool is_in_line = is_waiting && skt_is_in_a_queue(crowd, preferred);
        bool queueing = is_in_line || (is_waiting && skt_crowd_is_flowing(crowd));
        change = queueing ? QUEUEING_SHARE * self->clock.dt : self->clock.dt;
        if (is_barred) {
            skt_stuck_timer_note_barred(self, SKT_BARRED_BY_FIXED_AGENT);
        } else if (is_waiting && !is_in_line && skt_touches_an_idle_agent(crowd)) {
            skt_stuck_timer_note_barred(self, SKT_BARRED_BY_MOB);
        } else if (queueing) {
            skt_stuck_timer_queue(self);
        }
    } else if (stuck_timer->frustration > 0 && skt_is_moving(self) &&
               skt_is_beside_a_fixed_agent(crowd)) {
        // Going to and fro in front of a fixed agent is no relief.
        change = DITHERING_SHARE * self->clock.dt;
    }
    stuck_timer->frustration =
        glm_clamp(stuck_timer->frustration + change, 0, MOST_FRUSTRATION_SECONDS);
    stuck_timer->rubbing = hit_wall && (held_up || self->order.kind == SKT_ORDER_ROUTE)
                               ? stuck_timer->rubbing + self->clock.dt
                               : 0;
}

static bool is_left_in_peace(const skt_mover *self, const skt_crowd *crowd,
                             const skt_environment *env) {
    return !skt_is_moving(self) && crowd->count == 0 && self->scattering == 0 &&
           env->uncarved_count == 0 && !skt_is_evicted(self) && glms_vec3_eq(self->drive, 0) &&
           glms_vec3_eq(self->knock, 0);
}

// Sets `desired`, by way of the crowd. Gives the velocity that it steered for.
static vec3s steer(skt_mover *self, const skt_actor *actor, skt_crowd *crowd, vec3s preferred) {
    bool dodges =
        skt_is_moving(self) && self->order.kind != SKT_ORDER_STRAIGHT && !skt_is_running_up(self);
    vec3s wanted = dodges ? skt_dodge(crowd, self, actor, preferred) : preferred;
    vec3s retreat = skt_make_way(crowd, self, actor);
    if (skt_is_retreating(self)) {
        // It backs off without turning round. One at rest may never have been given a speed.
        float speed = skt_is_moving(self) ? skt_order_speed(self) : self->body.speed;
        retreat = glms_vec3_scale(retreat, speed);
        self->drive = skt_approach(self->drive, retreat, self->body.acceleration * self->clock.dt);
    } else {
        self->drive = skt_steer(self, actor, wanted);
    }

    vec3s spaced = skt_keep_spacing(crowd, self, actor, self->drive);
    if (self->order.kind != SKT_ORDER_CURVE) {
        self->drive = spaced;
    }
    self->knock = skt_keep_spacing(crowd, self, actor, self->knock);
    vec3s shove = skt_shove(crowd, self, actor);
    if (!glms_vec3_eq(shove, 0)) {
        spaced = skt_limit_length(glms_vec3_add(spaced, shove), skt_speed_limit(self));
    }
    self->desired = glms_vec3_add(spaced, self->knock);
    self->desired = skt_keep_apart(crowd, self, actor, self->desired);
    skt_fade_knock(self);
    return wanted;
}

// Gives the velocity that it steered for.
static vec3s walk(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    skt_crowd crowd;
    skt_gather_crowd(&crowd, self, actor, env->grid);
    if (is_left_in_peace(self, &crowd, env)) {
        self->desired = self->retreat.way = SKT_ZERO;
        note_hold_ups(self, SKT_ZERO, false, &crowd);
        return SKT_ZERO;
    }
    if (skt_is_on_route(self) && !skt_link_ahead(self) && skt_goal_is_taken(&crowd, self, actor)) {
        skt_arrive(self, actor);
    }

    // One that is winding up gives way to nothing but obstacles.
    vec3s preferred = SKT_ZERO;
    vec3s wanted = self->wanted;
    if (!skt_is_winding_up(self)) {
        preferred = skt_preferred_velocity(self, actor, env->gravity);
        wanted = steer(self, actor, &crowd, preferred);
    } else {
        self->desired = SKT_ZERO;
    }

    bool hit_wall = false;
    for (uint32_t i = 0; i < env->uncarved_count; i++) {
        vec3s normal;
        if (skt_yield_to_obstacle(self, actor, env, i, &normal)) {
            meet_wall(self, normal);
            hit_wall = true;
        }
    }
    // An obstacle that is on the move may well move on.
    if (hit_wall && self->order.kind == SKT_ORDER_ROUTE) {
        skt_stuck_timer_queue(self);
    }
    bool stirs = !glms_vec3_eq(self->desired, 0);
    if (skt_is_displaced(self) && self->body.driver == SKT_DRIVER_SKITTER) {
        if (stirs || skt_is_evicted(self) || skt_is_moving(self)) {
            regain_floor(self, actor, env->bvh);
        }
    } else if (stirs) {
        hit_wall |= travel(self, actor, &crowd);
    }
    note_hold_ups(self, preferred, hit_wall, &crowd);
    return wanted;
}

static skt_mode_change check(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    if (!self->body.falls) {
        return SKT_STAY;
    }
    bool is_off_mesh = skt_is_displaced(self) || !self->mesh;
    if (is_off_mesh && skt_is_in_pit(env, &self->body, actor->position)) {
        return skt_change_to(SKT_MODE_FALLEN, SKT_ZERO);
    }
    return skt_is_knocked_over(self, env, actor->position) ? skt_change_to(SKT_MODE_SKID, SKT_ZERO)
                                                           : SKT_STAY;
}

static skt_mode_change step(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    skt_turn_upright(self, actor, 1);
    if (self->body.driver != SKT_DRIVER_FIXED) {
        self->wanted = walk(self, actor, env);
        skt_keep_posture(self, actor);
    }
    return SKT_STAY;
}

static skt_mode_change take_push(skt_mover *self, vec3s push) {
    if (self->body.driver == SKT_DRIVER_FIXED) {
        return SKT_STAY;
    }
    self->knock = skt_add_push(self->knock, skt_travel_offset(self, SKT_ZERO, push));
    bool is_tossed = push.y >= LEAST_TOSS && self->mesh && self->body.driver == SKT_DRIVER_SKITTER;
    return is_tossed ? skt_change_to(SKT_MODE_FALL, push) : SKT_STAY;
}

static skt_mode_change disturb(skt_mover *self, const skt_actor *actor,
                               const skt_disturbance *what) {
    switch (what->kind) {
    case SKT_PUSHED:
        return take_push(self, what->push);
    case SKT_MOVED:
        skt_relocate(self, actor, what->bvh);
        break;
    case SKT_MESH_CHANGED:
        skt_find_new_floor(self, actor, what->bvh);
        break;
    }
    return SKT_STAY;
}

const skt_mode_ops skt_walk_mode = {
    .enter = enter, .check = check, .step = step, .disturb = disturb};
