// Flying or swimming: a sphere that steers through free space, and slides along what it meets.
#include "motion/flight_follow.h"
#include "motion/flock.h"
#include "motion/mode.h"
#include "motion/orientation.h"
#include "motion/placement.h"
#include "motion/steering.h"
#include "motion/stuck_timer.h"

static const float LONGEST_STRIDE = 0.4F; // radii, between two looks at what is near
static const float LONGEST_LOOK = 4;      // metres, at what it may have to brake for

// A straight move that meets a surface at more than 45 degrees is blocked; at less, it slides on.
static const float HEAD_ON_SINE = 0.7F;

// In radians, and the share of the way to a new lean that is made in a second.
static const float MOST_LEAN = 1;
static const float LEANING_RATE = 6;

enum {
    MOST_STRIDES = 32,
    OBSTACLE_INTERVAL = 8,
};

static void enter(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                  const skt_mode_change *change) {
    (void)env;
    self->mode = SKT_MODE_FLY;
    self->fly = (skt_fly_state){.station = skt_along(actor->position, SKT_UP, actor->radius)};
    self->place = (skt_place){actor->position, SKT_NO_POLY};
    self->placement = SKT_IN_PLACE;
    self->surface = self->body.fly.able ? SKT_SURFACE_AIR : SKT_SURFACE_WATER;
    self->drive = self->desired = change->velocity;
}

// Brings its velocity towards the wanted one, within its acceleration and turn rate.
static vec3s steer(const skt_mover *self, const skt_volume *volume, vec3s wanted) {
    float change = self->body.acceleration * self->clock.dt;
    float speed = glms_vec3_norm(self->drive);
    float least = glm_min(skt_stall_speed(self), speed + change);
    vec3s next = skt_approach(self->drive, wanted, change);
    if (speed <= change) {
        return next;
    }
    vec3s heading = glms_vec3_divs(self->drive, speed);
    vec3s axis = volume->fixed_axis == 2 ? skt_xyz(0, 0, 1) : SKT_UP;
    if (glms_vec3_norm(next) < least) {
        float most = glm_min(skt_most_turn(self), change / speed);
        vec3s way = skt_turn_towards(heading, skt_direction_or(wanted, heading), most, axis);
        return glms_vec3_scale(way, least);
    }
    vec3s way =
        skt_turn_towards(heading, skt_direction_or(next, heading), skt_most_turn(self), axis);
    return glms_vec3_scale(way, glm_max(glms_vec3_dot(next, way), least));
}

// It closes on the nearest surface no faster than it can stop.
static vec3s brake_for(const skt_mover *self, const skt_bvh_hit *nearest, vec3s wanted) {
    float gap = glm_max(nearest->distance - SKT_ROUTE_CLEARANCE * self->body.radius, 0);
    float excess =
        -glms_vec3_dot(wanted, nearest->normal) - skt_speed_to_slow_from(&self->body, gap, 0);
    return excess > 0 ? skt_along(wanted, nearest->normal, excess) : wanted;
}

// The inside of an obstacle that has come over it would pass for a room.
static void leave_obstacles(const skt_volume *volume, const skt_environment *env, vec3s *centre) {
    for (uint32_t i = 0; i < env->obstacle_count; i++) {
        skt_obb obb = env->obstacles[i];
        if (!skt_obb_holds(obb, *centre)) {
            continue;
        }
        skt_box outside = skt_box_grown(obb.box, volume->radius);
        vec3s inside = *centre;
        float least = INFINITY;
        for (int side = 0; side < 6; side++) {
            vec3s out = skt_into_obb(obb, inside);
            out.raw[side / 2] = (side % 2 ? outside.max : outside.min).raw[side / 2];
            out = skt_out_of_obb(obb, out);
            float distance = glms_vec3_distance(inside, out);
            if (side / 2 != volume->fixed_axis && distance < least &&
                !(env->level &&
                  skt_bvh_blocked(skt_bvh_lowest(env->bvh), inside, out, SKT_ALL_LAYERS))) {
                least = distance;
                *centre = out;
            }
        }
    }
}

// Moves in short strides, each of which ends clear of everything or is not made.
static vec3s slide(const skt_volume *volume, vec3s centre, vec3s shift, float room) {
    float longest = LONGEST_STRIDE * volume->radius;
    float strides = glm_clamp(ceilf(glms_vec3_norm(shift) / longest), 1, MOST_STRIDES);
    shift = skt_limit_length(glms_vec3_divs(shift, strides), longest);
    for (int i = 0; i < (int)strides; i++) {
        vec3s moved = glms_vec3_add(centre, shift);
        float next_room = skt_push_clear(volume, &moved, 1);
        if (next_room < SKT_FLIGHT_CLEARANCE && next_room <= room) {
            break;
        }
        centre = moved;
        room = next_room;
    }
    return centre;
}

static void meet_surface(skt_mover *self, vec3s normal) {
    self->drive = skt_along(self->drive, normal, -glm_min(glms_vec3_dot(self->drive, normal), 0));
    self->knock = skt_along(self->knock, normal, -glm_min(glms_vec3_dot(self->knock, normal), 0));
    // A dive levels out along the ground.
    if (skt_is_carrying_out(self, SKT_ORDER_STRAIGHT) &&
        glms_vec3_dot(self->order.direction, normal) < -HEAD_ON_SINE) {
        skt_end_order(self, SKT_MOVE_STATUS_BLOCKED);
        self->step_events |= SKT_STEP_BUMPED;
        self->bump_normal = normal;
    }
}

static void travel(skt_mover *self, skt_actor *actor, const skt_volume *volume, vec3s centre,
                   float distance) {
    vec3s shift = glms_vec3_scale(glms_vec3_add(self->drive, self->knock), self->clock.dt);
    vec3s end = glms_vec3_add(centre, shift);
    if (distance - glms_vec3_norm(shift) < volume->radius) {
        vec3s slid = slide(volume, centre, shift, distance / volume->radius);
        if (glms_vec3_distance(slid, end) > 1e-3F * volume->radius) {
            meet_surface(self, skt_direction_or(glms_vec3_sub(slid, end), SKT_UP));
        }
        end = slid;
    }
    if (skt_is_planar(volume)) {
        end = glms_vec3_add(
            end, skt_free_part(volume, glms_vec3_sub(skt_box_clamp(volume->bounds, end), end)));
    }
    vec3s feet = skt_feet_under(volume, end);
    self->desired = glms_vec3_scale(glms_vec3_sub(feet, actor->position), self->clock.rate);
    self->order.covered += skt_is_moving(self) ? glms_vec3_distance(centre, end) : 0;
    if (self->body.driver == SKT_DRIVER_SKITTER) {
        actor->position = feet;
    }
    self->place.position = actor->position;
}

// It banks so that its wings carry the turn, and points its nose along its climb.
static void lean(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                 vec3s before) {
    vec3s acceleration = glms_vec3_scale(glms_vec3_sub(self->drive, before), self->clock.rate);
    float sideways = glms_vec3_dot(acceleration, glms_vec3_cross(actor->facing, SKT_UP));
    float onward = glm_max(glms_vec3_norm(skt_flat(self->drive)), self->body.speed / 2);
    float bank = glm_clamp((float)skt_atan2(sideways, env->gravity), -MOST_LEAN, MOST_LEAN);
    float pitch = glm_clamp((float)skt_atan2(self->drive.y, onward), -MOST_LEAN, MOST_LEAN);
    float share = glm_min(LEANING_RATE * self->clock.dt, 1);
    self->fly.bank = glm_lerp(self->fly.bank, bank, share);
    self->fly.pitch = glm_lerp(self->fly.pitch, pitch, share);
}

static vec3s wanted_velocity(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                             const skt_volume *volume) {
    vec3s wanted = skt_follow_flight(self, actor, volume);
    float limit = glm_max(skt_speed_limit(self), skt_stall_speed(self));
    skt_flock_steering steering = skt_steer_in_flock(self, actor, env->grid, wanted);
    if (steering.is_goal_taken && skt_is_on_route(self) && !self->order.lands) {
        skt_end_order(self, SKT_MOVE_STATUS_ARRIVED);
    }
    return skt_limit_length(skt_free_part(volume, steering.velocity), limit);
}

// As after hanging from a ceiling. From the side it has to turn in the plane.
static void right_itself(const skt_mover *self, skt_actor *actor, const skt_volume *volume) {
    if (volume->fixed_axis == 2) {
        actor->up = skt_turn_towards(actor->up, SKT_UP, skt_most_turn(self), skt_xyz(0, 0, 1));
    } else {
        skt_turn_upright(self, actor, 1);
    }
}

// False if it swims, and its water has gone.
static bool mind_medium(skt_mover *self, const skt_volume *volume, vec3s centre) {
    vec3s inward;
    float depth = skt_depth_in_water(volume, centre, &inward);
    bool swims = volume->medium == SKT_IN_WATER;
    bool is_wet = swims ? depth >= -skt_floor_reach(&self->body)
                        : depth > 0 && self->body.swim != SKT_SWIM_NEVER;
    self->surface = is_wet ? SKT_SURFACE_WATER : SKT_SURFACE_AIR;
    if (is_wet || !swims) {
        return true;
    }
    self->drive = self->desired = SKT_ZERO;
    if (skt_is_moving(self) && self->body.swim == SKT_SWIM_ONLY) {
        skt_end_order(self, SKT_MOVE_STATUS_UNREACHABLE);
    }
    return false;
}

static skt_mode_change step(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    skt_volume volume = skt_volume_of(env->level, env->bvh, &env->areas, &self->body);
    right_itself(self, actor, &volume);
    self->knock = skt_free_part(&volume, self->knock);
    vec3s centre = skt_centre_over(&volume, actor->position);
    if (env->uncarved_count > 0 || skt_is_due(&self->clock, actor->id, OBSTACLE_INTERVAL)) {
        leave_obstacles(&volume, env, &centre);
    }

    if (!mind_medium(self, &volume, centre)) {
        return SKT_STAY;
    }

    vec3s wanted = wanted_velocity(self, actor, env, &volume);
    float speed = glms_vec3_norm(self->drive);
    float stride =
        (speed + glms_vec3_norm(self->knock) + self->body.acceleration * self->clock.dt) *
        self->clock.dt;
    float braking = glm_min(speed * speed / self->body.acceleration, LONGEST_LOOK);
    skt_bvh_hit nearest = skt_nearest_solid(&volume, centre, actor->radius + 2 * stride + braking);
    if (!skt_is_carrying_out(self, SKT_ORDER_STRAIGHT)) {
        wanted = brake_for(self, &nearest, wanted);
    }

    vec3s before = self->drive;
    self->wanted = skt_is_moving(self) ? wanted : SKT_ZERO;
    self->drive = skt_free_part(&volume, steer(self, &volume, wanted));
    travel(self, actor, &volume, centre, nearest.distance);
    skt_fade_knock(self);
    lean(self, actor, env, before);
    if (skt_is_moving(self)) {
        skt_stuck_timer_check(self, actor);
    } else if (skt_stall_speed(self) > 0) {
        self->turning = true;
        self->turn_point = glms_vec3_add(actor->position, self->drive);
    }
    return SKT_STAY;
}

static skt_mode_change disturb(skt_mover *self, const skt_actor *actor,
                               const skt_disturbance *what) {
    if (what->kind == SKT_PUSHED) {
        self->knock = skt_add_push(self->knock, what->push);
    } else if (what->kind == SKT_MOVED) {
        self->place.position = actor->position;
        self->fly.station = skt_along(actor->position, SKT_UP, actor->radius);
        self->order.wants_plan = skt_is_on_route(self);
    }
    return SKT_STAY;
}

static void stream_state(skt_stream *stream, skt_mover *self) {
    SKT_STREAM(stream, &self->fly.pitch, &self->fly.bank, &self->fly.station);
}

const skt_mode_ops skt_fly_mode = {
    .enter = enter, .step = step, .disturb = disturb, .stream = stream_state};
