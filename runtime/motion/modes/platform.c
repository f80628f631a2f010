// In a side view: on a floor or a ladder, or for a crawler on any outline.
#include "motion/launch.h"
#include "motion/path.h"
#include "motion/placement.h"
#include "motion/side_follow.h"
#include "motion/side_footing.h"
#include "motion/side_pose.h"
#include "motion/steering.h"

// In m/s.
static const float LEAST_TOSS = 0.5F;
static const float EVICTION_SPEED = 8;
static const float SPREADING_SPEED = 1.5F;

// In metres.
static const float SHORTEST_FALL = 0.05F;
static const float WIDEST_FENCE = 100;

static void enter(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                  const skt_mode_change *change) {
    (void)env;
    if (self->mode != SKT_MODE_JUMP) {
        skt_anchor_at_feet(self, actor);
    }
    self->mode = SKT_MODE_PLATFORM;
    self->platform = (skt_platform_state){actor->up, change->takes_ladder};
    self->drive = change->velocity;
}

static void plan_again(skt_mover *self) {
    if (skt_is_on_route(self)) {
        self->order.wants_plan = true;
        skt_clear_path(self);
    }
}

static bool find_footing(skt_mover *self, skt_place *footing) {
    bool *is_on_ladder = &self->platform.is_on_ladder;
    bool may_let_go = !skt_is_moving(self) && !skt_is_game_driven(self);
    if (*is_on_ladder && !(may_let_go && skt_side_find_footing(self, false, footing)) &&
        skt_side_find_footing(self, true, footing)) {
        return true;
    }
    *is_on_ladder = false;
    return skt_side_find_footing(self, false, footing);
}

// Out of a wall, an obstacle or an area that has come over it, by no way through the level.
static void step_out(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    const skt_platforms *platforms = self->platforms;
    vec3s lift = skt_xyz(0, glm_min(platforms->body.radius, platforms->body.height / 2), 0);
    vec3s anchor = self->place.position;
    skt_place place;
    skt_bvh_hit wall;
    bool has_room =
        skt_nearest_span(platforms, anchor, skt_floor_reach(&self->body) + platforms->body.height,
                         SKT_ANY_SURFACE, &place);
    vec3s offset = has_room ? glms_vec3_sub(place.position, anchor) : SKT_ZERO;
    has_room = has_room && !skt_first_front_face(
                               skt_bvh_lowest(env->bvh), glms_vec3_add(anchor, lift),
                               skt_direction_or(offset, SKT_UP), glms_vec3_norm(offset), &wall);
    self->step_events |=
        !has_room && !self->crushed && skt_is_buried(platforms, anchor, SKT_ON_SPAN)
            ? SKT_STEP_CRUSHED
            : 0;
    self->crushed = !has_room;
    self->drive = SKT_ZERO;
    self->desired =
        has_room ? skt_limit_length(glms_vec3_scale(offset, self->clock.rate), EVICTION_SPEED)
                 : SKT_ZERO;
    if (has_room && !skt_is_game_driven(self)) {
        self->place.position = skt_approach(
            anchor, place.position, glm_max(EVICTION_SPEED * self->clock.dt, actor->radius));
        skt_pose_in_air(self, actor, actor->up);
    }
    plan_again(self);
}

static skt_mode_change lose_footing(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    const skt_platforms *platforms = self->platforms;
    vec3s anchor = self->place.position;
    if (skt_has_sunk(platforms, anchor)) {
        return skt_meet_pit(self, actor, env->bvh);
    }
    skt_body_hit ground;
    bool is_held =
        skt_cast_body(platforms, anchor, skt_along(anchor, SKT_UP, -SHORTEST_FALL), &ground) &&
        skt_is_walkable(platforms, ground.normal);
    if (is_held || skt_is_buried(platforms, anchor,
                                 skt_is_game_driven(self) ? actor->radius / 2 : SKT_ON_SPAN)) {
        step_out(self, actor, env);
        return SKT_STAY;
    }
    skt_mode_change fall = skt_change_to(SKT_MODE_JUMP, glms_vec3_add(self->drive, self->knock));
    fall.leaves_the_step = true;
    return fall;
}

// Bodies that stand on one spot move apart, until they are side by side.
static float spreading_speed(const skt_mover *self, const skt_actor *actor, const skt_grid *grid,
                             vec3s along) {
    float push = 0;
    skt_grid_scan scan =
        skt_grid_scan_near(grid, actor->position, actor->radius + grid->largest_radius);
    while (skt_grid_next_run(grid, &scan)) {
        for (const skt_neighbour *other = scan.first; other < scan.end; other++) {
            vec3s offset = glms_vec3_sub(actor->position, other->position);
            float apart = glms_vec3_dot(offset, along);
            float overlap = 1 - fabsf(apart) / (actor->radius + other->radius);
            bool stands =
                other->stance == SKT_STANCE_RESTING || other->stance == SKT_STANCE_SETTLED;
            if (stands && other->id != actor->id && !other->has_fallen && overlap > 0.02F &&
                glms_vec3_norm(skt_in_plane(offset, along)) < actor->radius) {
                bool goes_back = fabsf(apart) > SKT_ON_SPAN ? apart < 0 : actor->id < other->id;
                push += goes_back ? -overlap : overlap;
            }
        }
    }
    return glm_min(self->body.speed, SPREADING_SPEED) * glm_clamp(4 * push, -1, 1);
}

// The speed along its span that a straight move or a curve asks for. It may end the order.
static float ordered_speed(skt_mover *self, vec3s along) {
    skt_order *order = &self->order;
    float speed = skt_order_speed(self);
    if (order->kind == SKT_ORDER_STRAIGHT) {
        float onward = glms_vec3_dot(order->direction, along);
        if (fabsf(onward) < 0.01F) {
            skt_end_order(self, SKT_MOVE_STATUS_BLOCKED);
        }
        return copysignf(glm_min(speed, order->remaining * self->clock.rate), onward);
    }
    float near = glm_max(speed * self->clock.dt, SKT_ARRIVAL_DISTANCE);
    for (;; self->path.next++) {
        const skt_path_point *point = &self->path.waypoints[self->path.next];
        float onward =
            glms_vec3_dot(glms_vec3_sub(point->place.position, self->place.position), along);
        order->remaining = fabsf(onward) + point->remaining;
        if (fabsf(onward) > near) {
            return copysignf(speed, onward);
        }
        if (skt_is_on_last_leg(self)) {
            skt_end_order(self, SKT_MOVE_STATUS_ARRIVED);
            return 0;
        }
    }
}

static void count_stride(skt_mover *self, skt_span_walk walk, vec3s way) {
    skt_order *order = &self->order;
    order->covered += walk.covered;
    order->remaining =
        order->kind == SKT_ORDER_STRAIGHT ? order->remaining - walk.covered : order->remaining;
    if (order->kind == SKT_ORDER_STRAIGHT && order->remaining <= SKT_ON_SPAN) {
        skt_end_order(self, SKT_MOVE_STATUS_ARRIVED);
    } else if (walk.stop != SKT_NOT_STOPPED) {
        self->step_events |= walk.stop == SKT_STOPPED_AT_WALL ? SKT_STEP_BUMPED : 0;
        self->bump_normal = glms_vec3_sub(SKT_ZERO, way);
        skt_end_order(self, SKT_MOVE_STATUS_BLOCKED);
    }
}

// A game's physics overshoots, so it is slowed before a ledge, and stopped a little before
// anything.
static float speed_that_stops(const skt_mover *self, skt_place footing, float speed,
                              skt_span_stop *stop) {
    const float near_enough = 0.04F;
    skt_span_walk ahead = skt_walk_platform(self->platforms, footing,
                                            speed / SKT_SIDE_GAIN + copysignf(near_enough, speed));
    *stop = ahead.covered < near_enough ? ahead.stop : SKT_NOT_STOPPED;
    return ahead.stop == SKT_STOPPED_AT_LEDGE
               ? copysignf(glm_min(fabsf(speed), SKT_SIDE_GAIN * ahead.covered), speed)
               : speed;
}

// With no route to follow: coasts, makes room, or carries out a straight move or a curve.
static void move_freely(skt_mover *self, const skt_actor *actor, const skt_grid *grid,
                        skt_place *footing) {
    vec3s along = skt_span_direction(skt_span_of(self->platforms, footing->poly));
    bool is_ordered =
        skt_is_carrying_out(self, SKT_ORDER_STRAIGHT) || skt_is_carrying_out(self, SKT_ORDER_CURVE);
    float wanted = is_ordered ? ordered_speed(self, along) : 0;
    is_ordered &= skt_is_moving(self);
    float speed = skt_is_on_ladder(self) ? wanted : glms_vec3_dot(self->drive, along);
    float change = self->body.acceleration * self->clock.dt;
    speed = is_ordered && speed * wanted < 0 ? 0 : speed;
    speed = is_ordered && fabsf(wanted) < fabsf(speed)
                ? wanted
                : speed + glm_clamp(wanted - speed, -change, change);
    float spreading = skt_is_moving(self) ? 0 : spreading_speed(self, actor, grid, along);

    float total = speed + spreading;
    skt_span_stop early_stop = SKT_NOT_STOPPED;
    if (skt_is_game_driven(self) && total != 0) {
        total = speed_that_stops(self, *footing, total, &early_stop);
    }
    skt_span_walk walk = {*footing};
    if (total != 0) {
        walk = skt_walk_platform(self->platforms, *footing, total * self->clock.dt);
    }
    walk.stop = early_stop != SKT_NOT_STOPPED ? early_stop : walk.stop;
    self->drive = walk.stop == SKT_NOT_STOPPED ? glms_vec3_scale(along, speed) : SKT_ZERO;
    self->desired = walk.stop == SKT_NOT_STOPPED ? glms_vec3_scale(along, total) : SKT_ZERO;
    if (is_ordered) {
        self->wanted = glms_vec3_scale(along, copysignf(1, wanted));
        count_stride(self, walk, self->wanted);
    }
    if (!skt_is_game_driven(self) && total != 0) {
        *footing = walk.end;
        self->place.position = walk.end.position;
    }
}

// Gives whether the knock takes it over a ledge.
static bool stagger(skt_mover *self, skt_place *footing) {
    const skt_platforms *platforms = self->platforms;
    const skt_span *span = skt_span_of(platforms, footing->poly);
    vec3s along = skt_span_direction(span);
    float distance = glms_vec3_dot(self->knock, along) * self->clock.dt;
    skt_span_walk walk = self->body.falls
                             ? skt_walk_spans(platforms, *footing, distance, 1U << span->kind)
                             : skt_walk_platform(platforms, *footing, distance);
    bool goes_over = self->body.falls && span->kind == SKT_SURFACE_FLOOR &&
                     walk.stop != SKT_NOT_STOPPED && walk.stop != SKT_STOPPED_AT_WALL;
    self->drive = SKT_ZERO;
    self->desired = walk.stop == SKT_NOT_STOPPED || goes_over
                        ? glms_vec3_scale(along, distance * self->clock.rate)
                        : SKT_ZERO;
    if (!skt_is_game_driven(self)) {
        *footing = walk.end;
        self->place.position = skt_along(walk.end.position, along,
                                         goes_over ? copysignf(2 * SKT_ON_SPAN, distance) : 0);
    }
    self->knock = walk.stop == SKT_NOT_STOPPED || goes_over ? self->knock : SKT_ZERO;
    skt_fade_knock(self);
    plan_again(self);
    return goes_over && !skt_is_game_driven(self);
}

// The level may have changed under the route, by an obstacle that is still on the move.
static skt_mode_change follow_route(skt_mover *self, const skt_actor *actor,
                                    const skt_environment *env, skt_place *footing) {
    vec3s before = self->place.position;
    bool was_on_ladder = self->platform.is_on_ladder;
    skt_mode_change next =
        skt_follow_side_route(self, actor, skt_cornering_pace(self, actor, env->bvh, *footing));
    bool *is_on_ladder = &self->platform.is_on_ladder;
    if (next.cause == SKT_STAYS && !skt_is_game_driven(self) &&
        !skt_side_find_footing(self, *is_on_ladder, footing)) {
        *is_on_ladder = !*is_on_ladder;
        if (!skt_side_find_footing(self, *is_on_ladder, footing)) {
            *is_on_ladder = was_on_ladder;
            self->place.position = before;
            self->drive = self->desired = SKT_ZERO;
            plan_again(self);
        }
    }
    return next;
}

// It ducks a little before low floor, and stands once it is clear.
static void keep_posture(skt_mover *self, skt_actor *actor, skt_place footing) {
    const skt_platforms *platforms = self->platforms;
    float early = skt_is_game_driven(self) ? actor->radius / 2 : SKT_ON_SPAN;
    bool is_low = self->wants_to_crouch && platforms->body.crouch > 0;
    for (int way = -1; way <= 1 && platforms->body.crouch > 0; way++) {
        is_low |=
            skt_span_of(platforms,
                        skt_walk_spans(platforms, footing, (float)way * early, SKT_FLOORS).end.poly)
                ->is_low;
    }
    if (is_low != self->crouching) {
        self->step_events |= is_low ? SKT_STEP_CROUCHED : SKT_STEP_STOOD;
    }
    self->crouching = actor->crouched = is_low;
    actor->height = is_low ? self->body.crouch : self->body.height;
}

static skt_mode_change step(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    skt_place footing;
    if (self->platforms->span_count == 0 && !env->is_whole) {
        return SKT_STAY;
    }
    if (!find_footing(self, &footing)) {
        return lose_footing(self, actor, env);
    }
    self->crushed = false;
    skt_mode_change next = SKT_STAY;
    if (skt_is_carrying_out(self, SKT_ORDER_LAUNCH) && skt_prepare_launch(self, actor, env)) {
        return (skt_mode_change){
            .cause = SKT_LAUNCHES, .mode = SKT_MODE_JUMP, .leaves_the_step = true};
    }
    if (!glms_vec3_eq(self->knock, 0)) {
        next = stagger(self, &footing) ? skt_change_to(SKT_MODE_JUMP, self->knock) : SKT_STAY;
    } else if (skt_is_on_route(self) && self->path.count > 0) {
        next = follow_route(self, actor, env, &footing);
    } else {
        move_freely(self, actor, env->grid, &footing);
    }
    const skt_span *span = skt_span_of(self->platforms, footing.poly);
    self->platform.normal = skt_span_normal(span);
    self->surface =
        skt_is_on_ladder(self) || span->kind == SKT_SPAN_LADDER ? SKT_SURFACE_WALL : span->kind;
    if (skt_is_game_driven(self) && self->surface != SKT_SURFACE_FLOOR && self->path.count == 0) {
        self->desired =
            skt_along(self->desired,
                      skt_in_plane(glms_vec3_sub(footing.position, self->place.position),
                                   skt_span_direction(span)),
                      SKT_SIDE_GAIN);
    }
    if (next.cause != SKT_STAYS && !skt_is_game_driven(self)) {
        (void)skt_side_find_footing(self, skt_is_on_ladder(self), &footing);
    }
    keep_posture(self, actor, footing);
    skt_pose_on_span(self, actor, env->bvh, footing);
    return next;
}

// A body that does not fall is tossed only over its own platform.
static skt_mode_change answer_push(skt_mover *self, vec3s push) {
    float strength = glms_vec3_norm(push);
    bool is_torn_off = skt_is_on_ladder(self) ? self->body.falls && strength >= LEAST_TOSS
                                              : strength >= self->body.crawl.grip;
    bool is_on_floor = self->surface == SKT_SURFACE_FLOOR || self->surface == SKT_SURFACE_AIR;
    if (is_on_floor ? push.y < LEAST_TOSS : !is_torn_off) {
        self->knock = skt_is_on_ladder(self)
                          ? SKT_ZERO
                          : skt_add_push(self->knock, is_on_floor ? skt_flat(push) : push);
        return SKT_STAY;
    }
    skt_mode_change toss = skt_change_to(SKT_MODE_JUMP, skt_add_push(self->knock, push));
    toss.is_thrown = true;
    skt_place footing;
    if (is_on_floor && !self->body.falls && skt_side_find_footing(self, false, &footing)) {
        toss.fence[0] = skt_walk_platform(self->platforms, footing, -WIDEST_FENCE).end.position.x;
        toss.fence[1] = skt_walk_platform(self->platforms, footing, WIDEST_FENCE).end.position.x;
    }
    return toss;
}

static skt_mode_change disturb(skt_mover *self, const skt_actor *actor,
                               const skt_disturbance *what) {
    if (what->kind == SKT_PUSHED) {
        return answer_push(self, what->push);
    }
    if (what->kind == SKT_MOVED) {
        skt_anchor_at_feet(self, actor);
    }
    if (what->kind != SKT_MOVED || !skt_is_game_driven(self)) {
        plan_again(self);
    }
    return SKT_STAY;
}

static void stream_state(skt_stream *stream, skt_mover *self) {
    SKT_STREAM(stream, &self->platform.normal, &self->platform.is_on_ladder);
}

const skt_mode_ops skt_platform_mode = {
    .enter = enter, .step = step, .disturb = disturb, .stream = stream_state};
