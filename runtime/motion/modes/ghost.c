#include "motion/modes/ghost.h"

#include "motion/eviction.h"
#include "motion/ghost_line.h"
#include "motion/mode.h"
#include "motion/orders.h"
#include "motion/placement.h"
#include "motion/probes.h"
#include "motion/rivalry.h"
#include "motion/steering.h"

// How fast the error and the steering settle, as critically damped springs, and the pace likewise.
static const float RECOVERY_RATE = 3.5F;
static const float STEERING_RATE = 6;
static const float PACE_RATE = 8;

// An agent farther than this from its place on the line is put there, instead of easing in.
static const float FARTHEST_EASE_IN = 3;

// After a bump it must get this far clear of everyone before there is another, unless someone else
// hits it at this speed.
static const float CLEAR_GAP = 0.2F;
static const float HARD_IMPACT = 2;

// Bodies that overlap are parted as fast as they met, or at this speed.
static const float PARTING_SPEED = 6;

// How far ahead it looks for walls beside the line, and at how many places.
static const double WALL_SECONDS = 0.9;
enum {
    WALL_PROBES = 6
};

// A set speed is kept by measuring the line in pieces of at most this long, and no more of them
// than the highest rate would cover.
static const double MEASURING_SECONDS = 1.0 / 60;
static const double HIGHEST_RATE = 100;

void skt_start_race(skt_mover *self, skt_actor *actor, skt_ghost *ghost, const skt_race *options,
                    const skt_frame *frame) {
    skt_race race = *options;
    race.ghost = ghost;
    race.pace = 1;
    race.band_time = race.time;

    skt_line_pose line = skt_line_at(&race, frame, race.time);
    float lane = skt_is_racing(self) ? self->race.steer : race.offset;
    vec3s place = skt_along(line.position, line.right, lane);
    if (glms_vec3_distance(actor->position, place) > FARTHEST_EASE_IN &&
        self->body.driver != SKT_DRIVER_GAME) {
        actor->position = actor->previous = place;
    }
    // It steers to its lane from where it is, and so minds whoever is between.
    vec3s aside = glms_vec3_sub(actor->position, line.position);
    race.steer = glms_vec3_dot(aside, line.right);
    race.error = skt_along(aside, line.right, -race.steer);
    race.placed = actor->position;

    skt_ghost_retain(ghost);
    skt_ghost_release(self->held_ghost);
    self->held_ghost = ghost;
    self->mode = SKT_MODE_GHOST;
    self->race = race;
    skt_begin_order(self, actor, SKT_ORDER_GHOST, -1);
}

// The exact motion of a critically damped spring, so that it is the same at any step rate.
static void settle(vec3s *offset, vec3s *velocity, float rate, float dt) {
    vec3s drift = skt_along(*velocity, *offset, rate);
    float decay = (float)skt_exp(-rate * dt);
    *offset = glms_vec3_scale(skt_along(*offset, drift, dt), decay);
    *velocity = glms_vec3_scale(skt_along(*velocity, drift, -rate * dt), decay);
}

static void steer_towards(skt_race *race, skt_reaction wanted, float dt) {
    vec3s offset = skt_xyz(race->steer - wanted.offset, 0, 0);
    vec3s speed = skt_xyz(race->steer_speed, 0, 0);
    settle(&offset, &speed, STEERING_RATE, dt);
    race->steer = wanted.offset + offset.x;
    race->steer_speed = speed.x;
    race->pace = wanted.pace + (race->pace - wanted.pace) * (float)skt_exp(-PACE_RATE * dt);
}

// Where the road narrows, it moves in beforehand.
static float lane_that_fits(const skt_race *race, const skt_actor *actor, float lane, float rate,
                            const skt_environment *env) {
    for (int i = 0; i <= WALL_PROBES && env->bvh && lane != 0; i++) {
        double time = race->time + rate * WALL_SECONDS * i / WALL_PROBES;
        skt_line_pose ahead = skt_line_at(race, env->frame, time);
        lane = skt_lane_within_walls(&ahead, lane, actor, env->bvh);
    }
    return lane;
}

// Bodies are balls here, and may close by more than their width in a step.
static bool collide(skt_mover *self, const skt_actor *actor, const skt_neighbour *other) {
    float dt = self->clock.dt;
    vec3s apart = glms_vec3_sub(skt_along(actor->position, actor->up, actor->radius),
                                skt_along(other->position, other->up, other->radius));
    vec3s closing = skt_in_own_time(&self->clock, glms_vec3_sub(actor->velocity, other->velocity));
    float seconds =
        glm_clamp(-glms_vec3_dot(apart, closing) / glm_max(glms_vec3_norm2(closing), 1e-6F), 0, dt);
    vec3s closest = skt_along(apart, closing, seconds);
    float overlap = actor->radius + other->radius - glms_vec3_norm(closest);
    if (overlap <= 0) {
        return overlap > -CLEAR_GAP;
    }

    // Square on, it still has to come off to one side.
    vec3s right =
        glms_vec3_scale(glms_vec3_cross(actor->facing, actor->up), actor->id < other->id ? 1 : -1);
    vec3s normal = skt_direction_or(skt_along(closest, right, 0.1F * actor->radius), right);
    normal = skt_direction_or(skt_in_plane(normal, actor->up), right);
    bool gives = other->stance != SKT_STANCE_TARGET && other->stance != SKT_STANCE_FIXED;
    float share = gives ? 0.5F : 1;
    float impact = glm_max(-glms_vec3_dot(closing, normal), 0);
    float parting = glm_min(overlap, glm_max(glms_vec3_norm(closing), PARTING_SPEED) * dt);
    self->race.error = skt_along(self->race.error, normal, share * parting);
    self->race.error_velocity = skt_along(self->race.error_velocity, normal, share * impact);

    if (self->race.touching == SKT_NO_ENTITY ||
        (self->race.touching != other->id && impact > HARD_IMPACT)) {
        self->race.touching = other->id;
        self->step_events |= SKT_STEP_BUMPED;
        self->bump_normal = normal;
        self->bump_other = other->id;
        self->bump_speed = share * impact;
    }
    return true;
}

static void meet_others(skt_mover *self, const skt_actor *actor, const skt_grid *grid) {
    const float slack = 1; // for targets, and for how far others go in a step
    float stride = self->clock.dt * glms_vec3_norm(skt_in_own_time(&self->clock, actor->velocity));
    float reach = 2 * (actor->radius + grid->largest_radius + stride) + slack;
    bool touches = false;
    skt_grid_scan scan = skt_grid_scan_near(grid, actor->position, reach);
    while (skt_grid_next_run(grid, &scan)) {
        for (const skt_neighbour *item = scan.first; item < scan.end; item++) {
            touches |= item->id != actor->id && collide(self, actor, item);
        }
    }
    self->race.touching = touches ? self->race.touching : SKT_NO_ENTITY;
}

// The line itself is trusted, but nothing may take the body from it through a wall.
static vec3s keep_off_walls(skt_race *race, const skt_actor *actor, const skt_line_pose *line,
                            const skt_bvh *bvh) {
    vec3s aside = skt_along(race->error, line->right, race->steer);
    float length = glms_vec3_norm(aside);
    vec3s direction = skt_direction_or(aside, SKT_ZERO);
    vec3s centre = skt_along(line->position, line->up, actor->radius);
    skt_bvh_hit wall;
    if (!bvh || length < 1e-3F ||
        !skt_bvh_ray(bvh, centre, direction, length + actor->radius, SKT_ALL_LAYERS, &wall)) {
        return aside;
    }
    float into = glm_min(glms_vec3_dot(race->error_velocity, wall.normal), 0);
    race->error_velocity = skt_along(race->error_velocity, wall.normal, -into);
    aside = glms_vec3_scale(direction, glm_clamp(wall.distance - actor->radius, 0, length));
    race->error = skt_along(aside, line->right, -race->steer);
    return aside;
}

// The rate at which the next step covers as much of the line as `speed` asks.
static float rate_for_speed(const skt_race *race, float speed, const skt_frame *frame,
                            const skt_clock *clock) {
    double left = (double)speed * clock->dt;
    double seconds = 0;
    skt_line_pose from = skt_line_at(race, frame, race->time);
    while (left > 0 && seconds < HIGHEST_RATE * clock->dt) {
        skt_line_pose to = skt_line_at(race, frame, race->time + seconds + MEASURING_SECONDS);
        double length = to.run == from.run ? glms_vec3_distance(from.position, to.position) : 0;
        seconds += length > left ? MEASURING_SECONDS * left / length : MEASURING_SECONDS;
        left -= length;
        from = to;
    }
    return (float)skt_fmin(seconds * clock->rate, HIGHEST_RATE);
}

// The track may be over or beside its feet, and then does not hold it up.
static bool is_unsupported(const skt_actor *actor, const skt_bvh *bvh) {
    vec3s normal;
    return skt_surface_facing(actor->up) != SKT_SURFACE_FLOOR ||
           skt_probe_ground(bvh, actor->position, SKT_UP, SKT_GROUND_DISTANCE, &normal) !=
               SKT_SURFACE_FLOOR;
}

// A fixed body has no mesh to be put back on, so it stays up if there is nothing to land on.
static bool can_fall(const skt_mover *self, vec3s centre, const skt_bvh *bvh) {
    skt_bvh_hit ground;
    return self->mesh || (self->body.driver == SKT_DRIVER_FIXED && bvh &&
                          skt_bvh_ray_down(bvh, centre, INFINITY, &ground));
}

// The race lasts as long as its order.
static skt_mode_change check(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    if (skt_is_carrying_out(self, SKT_ORDER_GHOST)) {
        return SKT_STAY;
    }
    self->drive = self->knock = self->desired = actor->velocity = SKT_ZERO;
    self->place.poly = SKT_NO_POLY;
    self->order.wants_plan = skt_is_on_route(self);

    bool was_moved =
        self->body.driver != SKT_DRIVER_GAME && !glms_vec3_eqv(actor->position, self->race.placed);
    bool leaps = skt_is_carrying_out(self, SKT_ORDER_LAUNCH);
    vec3s centre = skt_along(actor->position, actor->up, actor->radius);
    bool falls =
        !was_moved && !leaps && can_fall(self, centre, env->bvh) && is_unsupported(actor, env->bvh);
    return skt_change_to(falls ? SKT_MODE_BALLISTIC : SKT_MODE_WALK, SKT_ZERO);
}

static void note_progress(skt_mover *self) {
    const skt_race *race = &self->race;
    double duration = skt_ghost_duration(race->ghost);
    double time = race->loop && duration > 0 ? fmod(race->time, duration) : race->time;
    self->order.covered = (float)skt_fmin(time, duration);
    self->order.remaining = (float)skt_fmax(duration - time, 0);
    if (!race->loop && race->time >= duration - 1e-9) {
        skt_end_order(self, SKT_MOVE_STATUS_ARRIVED);
    }
}

static skt_mode_change step(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    skt_race *race = &self->race;

    // Pushes, and wherever the game has put the body, are so much error.
    race->error = glms_vec3_add(race->error, glms_vec3_sub(actor->position, race->placed));
    vec3s unshoved = race->error;
    meet_others(self, actor, env->grid);
    vec3s shove = glms_vec3_sub(race->error, unshoved);
    settle(&race->error, &race->error_velocity, RECOVERY_RATE, self->clock.dt);
    float own_rate = self->order.speed < 0
                         ? race->rate
                         : rate_for_speed(race, self->order.speed, env->frame, &self->clock);
    skt_reaction wanted = race->reacts ? skt_react(race, own_rate, actor, env, &self->clock)
                                       : (skt_reaction){race->offset, 1};
    wanted.offset = lane_that_fits(race, actor, wanted.offset, own_rate, env);
    steer_towards(race, wanted, self->clock.dt);

    skt_line_pose before = skt_line_at(race, env->frame, race->time);
    double rate = (double)own_rate * race->pace * skt_band_pace(race);
    race->time += rate / self->clock.rate;
    skt_line_pose line = skt_line_at(race, env->frame, race->time);
    race->placed = glms_vec3_add(line.position, keep_off_walls(race, actor, &line, env->bvh));

    self->desired = glms_vec3_scale(glms_vec3_sub(race->placed, actor->position), self->clock.rate);
    self->place = (skt_place){race->placed, SKT_NO_POLY};
    self->surface = SKT_SURFACE_AIR;
    actor->facing = skt_is_turned_by_game(self)
                        ? skt_direction_or(skt_in_plane(actor->facing, line.up), line.facing)
                        : line.facing;
    actor->up = line.up;
    if (self->body.driver != SKT_DRIVER_GAME) {
        bool has_teleported = line.run != before.run;
        actor->previous = has_teleported ? race->placed : actor->position;
        if (has_teleported) {
            actor->previous_facing = actor->facing;
            actor->previous_up = actor->up;
        }
        // A shove is no part of the velocity, or the next step would take it for another impact.
        vec3s velocity = has_teleported ? glms_vec3_scale(line.velocity, (float)rate)
                                        : skt_along(self->desired, shove, -self->clock.rate);
        actor->velocity = skt_in_world_time(&self->clock, velocity);
        actor->position = race->placed;
    }
    note_progress(self);
    return SKT_STAY;
}

static skt_mode_change disturb(skt_mover *self, const skt_actor *actor,
                               const skt_disturbance *what) {
    // The race goes on whatever happens, but an order that ends it starts from the mover's place.
    switch (what->kind) {
    case SKT_PUSHED:
        self->race.error_velocity = skt_add_push(self->race.error_velocity, what->push);
        break;
    case SKT_MOVED:
        skt_relocate(self, actor, what->bvh);
        break;
    case SKT_MESH_CHANGED:
        skt_find_new_floor(self, actor, what->bvh);
        break;
    }
    return SKT_STAY;
}

// The ghost itself is left to the save, which holds it once for a run of rivals.
static void stream_state(skt_stream *stream, skt_mover *self) {
    skt_race *race = &self->race;
    SKT_STREAM(stream, &race->rate, &race->offset, &race->width, &race->band_strength, &race->pace);
    SKT_STREAM(stream, &race->steer, &race->steer_speed, &race->time, &race->band_time,
               &race->loop);
    SKT_STREAM(stream, &race->reacts, &race->band_target, &race->touching, &race->error,
               &race->error_velocity, &race->placed);
    skt_stream_expect(stream, isfinite(race->time) && isfinite(race->band_time),
                      "a race has no end");
}

const skt_mode_ops skt_ghost_mode = {
    .check = check, .step = step, .disturb = disturb, .stream = stream_state};
