// In a side view: in the air, on a route's flight or freely.
#include "motion/launch.h"
#include "motion/side_follow.h"
#include "motion/side_footing.h"
#include "motion/side_pose.h"
#include "motion/steering.h"

// For a body that the game moves. In metres: how far it has to rise or sink to have left the
// ground; how little between two reports, to have landed; and how far off its landing it has
// missed.
static const float LIFT_OFF = 0.04F;
static const float AT_REST = 0.002F;
static const float MISSED = 1;
static const float LONGEST_TAKE_OFF_SECONDS = 0.5F;
static const float MOST_SECONDS_LATE = 3;
static const float STEPPING_OFF_SPEED = 1; // m/s
static const float BOOST_FOR_A_MISS = 0.015F;
static const float FORGIVEN_BY_A_LANDING = 0.2F;

static const float LONGEST_FORECAST_SECONDS = 60;

static bool is_planned(const skt_mover *self) {
    return self->jump.arc.lift > 0;
}

static vec3s point_at(const skt_jump_state *jump, float share, float gravity, vec3s *velocity) {
    const skt_arc *arc = &jump->arc;
    float seconds = skt_arc_seconds(*arc, gravity);
    float across;
    vec3s point = skt_steered_point(*arc, &jump->steering, share, &across);
    *velocity = skt_xyz(across / seconds,
                        (arc->to.y - arc->from.y + arc->lift * (1 - 2 * share)) / seconds, 0);
    return point;
}

// Most physics takes a frame's gravity off a velocity before it moves the body by it, and so would
// jump too low. Whatever else makes it miss is met with a harder jump.
static void announce(skt_mover *self, skt_move move, float gravity) {
    self->step_events |= move == SKT_MOVE_LAUNCH ? SKT_STEP_LAUNCHED : SKT_STEP_JUMPED;
    self->jump_move = (uint8_t)move;
    self->jump_velocity = self->drive;
    if (skt_is_game_driven(self) && move != SKT_MOVE_DROP) {
        self->jump_velocity.y *= 1 + BOOST_FOR_A_MISS * self->stuck_timer.strikes;
        self->jump_velocity.y += gravity * skt_frame_seconds(self) / 2;
    }
    self->desired = self->jump_velocity;
}

static void take_link(skt_mover *self, const skt_platform_link *link, float gravity) {
    const skt_path_point *landing = &self->path.waypoints[self->path.next++];
    skt_jump_state *jump = &self->jump;
    const skt_span *span = skt_span_of(self->platforms, link->to);
    jump->arc = (skt_arc){landing[-1].place.position, landing->place.position, link->lift};
    jump->steering = link->steering;
    jump->normal = skt_span_normal(span);
    jump->takes_ladder = span->kind == SKT_SPAN_LADDER;
    jump->sticks = span->kind == SKT_SURFACE_CEILING;
    jump->steps_off = link->move == SKT_MOVE_DROP && !link->drops_through &&
                      landing[-1].leg.surface == SKT_SURFACE_FLOOR;
    point_at(jump, 0, gravity, &self->drive);
    self->drive.y = link->move == SKT_MOVE_DROP ? 0 : self->drive.y;
    jump->is_rising = self->drive.y > 0;
    announce(self, link->move, gravity);
    self->jump_seconds = skt_arc_seconds(jump->arc, gravity);
    self->step_events |= link->drops_through ? SKT_STEP_DROPPED_THROUGH : 0;
}

// Only a flight that skitter has flown as planned ends just where its route goes on.
static skt_mode_change land(skt_mover *self, bool is_on_route) {
    self->step_events |= SKT_STEP_LANDED;
    self->launch_ready =
        skt_step_after(&self->clock, self->clock.now, self->body.crawl.launch_delay);
    self->order.covered +=
        is_planned(self) ? glms_vec3_distance(self->jump.arc.from, self->jump.arc.to) : 0;
    if (skt_is_carrying_out(self, SKT_ORDER_LAUNCH) && self->order.launched) {
        skt_end_order(self, SKT_MOVE_STATUS_ARRIVED);
    }
    if (!is_on_route && skt_is_on_route(self)) {
        self->order.wants_plan = true;
        skt_clear_path(self);
    }
    bool runs_on = is_planned(self) && skt_is_on_route(self) && !self->jump.takes_ladder;
    float speed = runs_on ? glm_min(fabsf(self->drive.x), skt_order_speed(self)) : 0;
    self->stuck_timer.stride_due = SKT_NEVER - 1;
    skt_mode_change next =
        skt_change_to(SKT_MODE_PLATFORM, skt_xyz(copysignf(speed, self->drive.x), 0, 0));
    next.takes_ladder = is_planned(self) && self->jump.takes_ladder;
    self->surface = next.takes_ladder ? SKT_SURFACE_WALL : skt_surface_facing(self->jump.normal);
    self->desired = skt_is_game_driven(self) && !self->jump.sticks ? next.velocity : SKT_ZERO;
    return next;
}

static void drop_plan(skt_mover *self) {
    self->jump.arc.lift = 0;
    self->jump.sticks = self->jump.takes_ladder = false;
    self->jump.normal = SKT_UP;
}

static skt_mode_change fly_freely(skt_mover *self, const skt_actor *actor, float gravity) {
    skt_jump_state *jump = &self->jump;
    vec3s *anchor = &self->place.position;
    float dt = self->clock.dt;
    if (jump->fence[0] < jump->fence[1]) {
        float x = glm_clamp(anchor->x + self->drive.x * dt, glm_min(jump->fence[0], anchor->x),
                            glm_max(jump->fence[1], anchor->x));
        self->drive.x = x == anchor->x + self->drive.x * dt ? self->drive.x : (x - anchor->x) / dt;
    }
    // A crawler starts out touching the surface that it leaves.
    bool sticks = jump->sticks && glms_vec3_distance(*anchor, jump->start) > actor->radius / 4;
    self->drive.y -= gravity * dt / 2;
    vec3s normal;
    if (skt_fly_body(self->platforms, anchor, &self->drive, dt, sticks, &normal)) {
        jump->normal = normal;
        return land(self, false);
    }
    self->drive.y -= gravity * dt / 2;
    self->desired = self->drive;
    return SKT_STAY;
}

// It may meet something short of its point, or find nothing there, so a copy flies it first.
static float forecast_seconds(const skt_mover *self, const skt_actor *actor, float gravity) {
    skt_mover mover = skt_rehearsal_of(self);
    float seconds = mover.clock.dt / 2;
    while (seconds < LONGEST_FORECAST_SECONDS &&
           fly_freely(&mover, actor, gravity).cause == SKT_STAYS &&
           !skt_has_sunk(mover.platforms, mover.place.position)) {
        seconds += mover.clock.dt;
    }
    return seconds;
}

static void launch(skt_mover *self, const skt_actor *actor, const skt_environment *env) {
    skt_jump_state *jump = &self->jump;
    skt_flight flight =
        skt_aim_launch(self, actor, env, self->order.goal, self->order.launch_shape);
    jump->sticks = flight.sticks;
    jump->normal = flight.normal;
    self->drive = skt_arc_take_off(flight.arc, env->gravity);
    self->order.launched = true;
    self->jump_seconds = forecast_seconds(self, actor, env->gravity);
    announce(self, SKT_MOVE_LAUNCH, env->gravity);
}

static void enter(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                  const skt_mode_change *change) {
    self->mode = SKT_MODE_JUMP;
    self->surface = SKT_SURFACE_AIR;
    self->jump = (skt_jump_state){.normal = SKT_UP,
                                  .fence = {change->fence[0], change->fence[1]},
                                  .start = self->place.position,
                                  .is_thrown = change->is_thrown || change->cause == SKT_LAUNCHES};
    self->drive = self->desired = change->velocity;
    self->knock = SKT_ZERO;
    if (change->link) {
        take_link(self, change->link, env->gravity);
    } else if (change->cause == SKT_LAUNCHES) {
        launch(self, actor, env);
    } else {
        self->jump.has_left_ground = !change->is_thrown;
    }
}

static skt_mode_change fly_as_planned(skt_mover *self, const skt_actor *actor, float gravity) {
    skt_jump_state *jump = &self->jump;
    float share =
        (float)(jump->steps / self->clock.world_rate) / skt_arc_seconds(jump->arc, gravity);
    vec3s velocity;
    vec3s point = point_at(jump, glm_min(share, 1), gravity, &velocity);
    if (skt_is_buried(self->platforms, point, SKT_ON_SPAN)) {
        drop_plan(self);
        return fly_freely(self, actor, gravity);
    }
    self->drive = self->desired = velocity;
    self->place.position = share < 1 ? point : jump->arc.to;
    return share < 1 ? SKT_STAY : land(self, true);
}

// A game's flight is higher or lower than the plan, and early or late. It is steered by the plan
// for the height that it is at, as that decides what is beside it.
static float share_for_height(const skt_jump_state *jump, float height, bool is_rising) {
    const skt_arc *arc = &jump->arc;
    float summit = (arc->to.y - arc->from.y + arc->lift) / (2 * arc->lift);
    float from_summit = sqrtf(glm_max(summit * summit - (height - arc->from.y) / arc->lift, 0));
    return glm_clamp_zo(is_rising ? summit - from_summit : summit + from_summit);
}

static void steer(skt_mover *self, float gravity) {
    skt_jump_state *jump = &self->jump;
    vec3s anchor = self->place.position;
    float seconds = skt_arc_seconds(jump->arc, gravity);
    float since_report = (float)(self->clock.world_step - 1 -
                                 glm_min(self->reports.latest_step, self->clock.world_step - 1)) *
                         self->clock.dt;
    float share = jump->has_left_ground || jump->is_rising
                      ? share_for_height(jump, anchor.y, jump->is_rising)
                      : 0;
    vec3s velocity;
    vec3s point = point_at(jump, share, gravity, &velocity);

    // By the next report, the plan has gone on.
    float frame = skt_frame_seconds(self);
    vec3s later_velocity;
    vec3s later = point_at(jump, glm_min(share + (frame + since_report) / seconds, 1), gravity,
                           &later_velocity);
    self->drive = skt_xyz((later.x - point.x) / (frame + since_report), velocity.y, 0);
    float error = point.x - anchor.x;
    self->desired = skt_xyz(self->drive.x + error * glm_min(2 * SKT_SIDE_GAIN, 0.7F / frame),
                            later_velocity.y + gravity * frame / 2, 0);
    if (jump->steps_off && !jump->has_left_ground) {
        float outwards = jump->arc.from.x - jump->start.x;
        point_at(jump, 0, gravity, &velocity);
        outwards = fabsf(velocity.x) > 0.01F ? velocity.x : outwards;
        self->desired.x = copysignf(glm_max(fabsf(velocity.x), STEPPING_OFF_SPEED), outwards);
    }
}

static bool has_caught_hold(const skt_mover *self) {
    const skt_jump_state *jump = &self->jump;
    float above = self->place.position.y - jump->arc.to.y;
    skt_place unused;
    if (jump->takes_ladder) {
        return !jump->is_rising && above <= LIFT_OFF && skt_side_find_footing(self, true, &unused);
    }
    return jump->sticks && (!is_planned(self) || above >= -2 * LIFT_OFF) &&
           skt_side_find_footing(self, false, &unused);
}

static bool has_come_to_rest(const skt_mover *self, vec3s moved) {
    skt_place footing;
    if (!skt_side_find_footing(self, false, &footing)) {
        return false;
    }
    const skt_span *span = skt_span_of(self->platforms, footing.poly);
    return span->kind == SKT_SURFACE_FLOOR &&
           fabsf(glms_vec3_dot(moved, skt_span_normal(span))) <=
               AT_REST + (skt_is_level_span(span) ? 0 : 0.2F * fabsf(moved.x));
}

static skt_mode_change judge_landing(skt_mover *self) {
    if (is_planned(self) && glms_vec3_distance(self->place.position, self->jump.arc.to) > MISSED) {
        self->jump.takes_ladder = false;
        skt_note_setback(self);
    } else {
        self->stuck_timer.strikes = glm_max(self->stuck_timer.strikes - FORGIVEN_BY_A_LANDING, 0);
    }
    return land(self, false);
}

static skt_mode_change watch_game(skt_mover *self, const skt_actor *actor, float gravity) {
    skt_jump_state *jump = &self->jump;
    bool is_fresh = self->reports.latest_step + 1 >= self->clock.world_step;
    vec3s moved = glms_vec3_sub(actor->position, self->place.position);
    self->place.position = actor->position;
    float seconds = (float)(jump->steps / self->clock.world_rate);
    if (!jump->has_left_ground) {
        jump->has_left_ground = fabsf(actor->position.y - jump->start.y) > LIFT_OFF;
    } else if (is_fresh) {
        // At the top of a low hop it is near a floor, and all but still.
        bool was_rising = jump->is_rising;
        jump->is_rising &= moved.y > 0;
        if (has_caught_hold(self)) {
            return judge_landing(self);
        }
        if (!was_rising && has_come_to_rest(self, moved)) {
            jump->takes_ladder = jump->sticks = false;
            return judge_landing(self);
        }
    }
    if (!jump->has_left_ground && seconds > LONGEST_TAKE_OFF_SECONDS) {
        drop_plan(self);
        skt_note_setback(self);
        skt_mode_change back = land(self, false);
        self->step_events &= ~SKT_STEP_LANDED;
        return back;
    }
    if (is_planned(self) && seconds > skt_arc_seconds(jump->arc, gravity) + MOST_SECONDS_LATE) {
        drop_plan(self);
        skt_note_setback(self);
    }
    if (is_planned(self)) {
        steer(self, gravity);
    } else {
        self->drive.y -= gravity * self->clock.dt;
        self->drive = self->desired =
            jump->is_thrown ? self->drive : skt_in_own_time(&self->clock, actor->velocity);
    }
    return SKT_STAY;
}

// One that has to wind up, or has been given its arc, waits until it has landed.
static bool launches_in_mid_air(const skt_mover *self) {
    return skt_is_carrying_out(self, SKT_ORDER_LAUNCH) && !self->order.launched &&
           !is_planned(self) && self->body.jump.windup == 0 &&
           !skt_is_shaped(self->order.launch_shape);
}

static skt_mode_change step(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    skt_jump_state *jump = &self->jump;
    if (launches_in_mid_air(self)) {
        jump->is_thrown = true;
        launch(self, actor, env);
    }
    jump->steps += self->clock.scale;
    skt_mode_change next;
    if (skt_is_game_driven(self)) {
        next = watch_game(self, actor, env->gravity);
    } else {
        next = is_planned(self) ? fly_as_planned(self, actor, env->gravity)
                                : fly_freely(self, actor, env->gravity);
    }
    const float least_turning_speed = 0.3F;
    bool leads = (is_planned(self) || jump->is_thrown) && !self->platforms->body.crawls &&
                 skt_is_moving(self);
    self->wanted =
        leads && fabsf(self->drive.x) > least_turning_speed ? skt_flat(self->drive) : SKT_ZERO;
    skt_pose_in_air(self, actor, jump->normal);
    if (!is_planned(self) || skt_is_game_driven(self)) {
        return skt_has_sunk(self->platforms, self->place.position)
                   ? skt_meet_pit(self, actor, env->bvh)
                   : next;
    }
    return next;
}

static skt_mode_change disturb(skt_mover *self, const skt_actor *actor,
                               const skt_disturbance *what) {
    if (what->kind == SKT_PUSHED) {
        drop_plan(self);
        self->jump.is_thrown = true;
        self->drive = skt_add_push(self->drive, what->push);
    } else if (what->kind == SKT_MOVED) {
        skt_anchor_at_feet(self, actor);
        skt_clear_path(self);
        self->order.wants_plan = skt_is_on_route(self);
        return skt_change_to(SKT_MODE_PLATFORM, SKT_ZERO);
    }
    return SKT_STAY;
}

static void stream_state(skt_stream *stream, skt_mover *self) {
    skt_jump_state *jump = &self->jump;
    SKT_STREAM(stream, &jump->arc.from, &jump->arc.to, &jump->arc.lift, &jump->steps, &jump->start);
    skt_stream_direction(stream, &jump->normal);
    SKT_STREAM(stream, &jump->fence[0], &jump->fence[1], &jump->is_thrown, &jump->sticks,
               &jump->takes_ladder);
    SKT_STREAM(stream, &jump->steps_off, &jump->has_left_ground, &jump->is_rising);
    skt_stream_count(stream, &jump->steering.count, SKT_MOST_AIR_TURNS);
    for (uint32_t i = 0; i < jump->steering.count; i++) {
        SKT_STREAM(stream, &jump->steering.turns[i].share, &jump->steering.turns[i].shift);
    }
    skt_stream_expect(stream, jump->arc.lift >= 0 && jump->steps >= 0 && jump->steps < UINT32_MAX,
                      "a jump is impossible");
}

const skt_mode_ops skt_jump_mode = {
    .enter = enter, .step = step, .disturb = disturb, .stream = stream_state};
