// Free flight, which ends wherever the body meets something: a launch, or a fall from a surface.
#include "motion/landing.h"
#include "motion/launch.h"
#include "motion/orientation.h"
#include "motion/pits.h"
#include "motion/placement.h"
#include "motion/steering.h"
#include "space/navmesh/mesh/mesh.h"

static const float CRADLE_REACH = 0.99F * SKT_CENTRE_HEIGHT; // radii

static const float TOUCHDOWN_DISTANCE = 0.1F;
static const float LEAST_FLIGHT_SECONDS = 0.15F;
static const float WEDGED_SPEED = 0.02F;
static const float LEAST_CRADLE_LEAN = 0.02F; // the upward parts of two normals, together
enum {
    MOST_GLANCES = 3
};

// What a flight has ended on, if that is a wall or a ceiling.
typedef struct touchdown {
    bool has_stuck;
    skt_surface_contact hold;
} touchdown;

// A body sticks only to what faces much the way that it meant to land.
static bool try_to_stick(const skt_mover *self, const skt_actor *actor, const skt_bvh *bvh,
                         vec3s centre, touchdown *end) {
    skt_crawl_sphere sphere = skt_sphere_of(&self->body, bvh);
    skt_surface_contact contact;
    end->has_stuck = self->ballistic.sticks &&
                     skt_project(&sphere, centre, 1.2F * actor->radius, &contact) &&
                     glms_vec3_dot(contact.normal, self->ballistic.normal) > 0.3F &&
                     glms_vec3_dot(contact.normal, self->drive) <= 0;
    if (end->has_stuck) {
        end->hold = (skt_surface_contact){centre, contact.normal};
    }
    return end->has_stuck;
}

static bool game_has_come_down(const skt_mover *self, const skt_actor *actor, const skt_bvh *bvh,
                               touchdown *end) {
    vec3s centre = skt_along(actor->position, actor->up, SKT_CENTRE_HEIGHT * actor->radius);
    skt_bvh_hit ground;
    return try_to_stick(self, actor, bvh, centre, end) ||
           (actor->velocity.y <= 0 &&
            skt_bvh_ray_down(bvh, skt_along(actor->position, SKT_UP, TOUCHDOWN_DISTANCE),
                             2 * TOUCHDOWN_DISTANCE, &ground));
}

// Where a ball goes that touches a surface. In a groove, out from one side is through the other.
static vec3s clear_of(const skt_bvh_hit *hit, vec3s centre, float radius, const skt_bvh *bvh) {
    vec3s outside = skt_along(hit->position, hit->normal, SKT_CENTRE_HEIGHT * radius);
    if (hit->distance > 0 || !skt_bvh_blocked(bvh, centre, outside, SKT_ALL_LAYERS)) {
        return outside;
    }
    vec3s above = skt_along(centre, SKT_UP, SKT_CENTRE_HEIGHT * radius);
    return skt_bvh_blocked(bvh, centre, above, SKT_ALL_LAYERS) ? centre : above;
}

// Whether the face that a ball has touched and one opposite hold it up between them, as in a V.
static bool is_cradled(const skt_bvh_hit *touched, vec3s centre, float radius, const skt_bvh *bvh) {
    skt_bvh_hit other;
    return skt_bvh_closest(bvh, centre, CRADLE_REACH * radius, SKT_ALL_LAYERS, &other) &&
           glms_vec3_dot(other.normal, touched->normal) < 0 &&
           other.normal.y + touched->normal.y > LEAST_CRADLE_LEAN;
}

// Gives whether the body has come to rest on something.
static bool sweep(skt_mover *self, skt_actor *actor, const skt_bvh *bvh, vec3s shift,
                  touchdown *end) {
    int overlaps = 0;
    for (int glance = 0; glance < MOST_GLANCES && !glms_vec3_eq(shift, 0); glance++) {
        float length = glms_vec3_norm(shift);
        vec3s direction = glms_vec3_divs(shift, length);
        skt_bvh_hit hit;
        if (!skt_bvh_sweep(bvh, self->ballistic.centre, SKT_BALL * actor->radius, direction, length,
                           SKT_ALL_LAYERS, &hit)) {
            self->ballistic.centre = glms_vec3_add(self->ballistic.centre, shift);
            return false;
        }

        overlaps += hit.distance == 0;
        self->ballistic.centre = clear_of(&hit, self->ballistic.centre, actor->radius, bvh);
        if (try_to_stick(self, actor, bvh, self->ballistic.centre, end)) {
            return true;
        }
        float into = glm_min(glms_vec3_dot(self->drive, hit.normal), 0);
        if (into < 0 && skt_surface_facing(hit.normal) == SKT_SURFACE_FLOOR) {
            actor->position = hit.position;
            return true;
        }
        if (self->drive.y < 0 && is_cradled(&hit, self->ballistic.centre, actor->radius, bvh)) {
            actor->position =
                skt_along(self->ballistic.centre, SKT_UP, -SKT_CENTRE_HEIGHT * actor->radius);
            return true;
        }
        self->drive = skt_along(self->drive, hit.normal, -into);
        shift = glms_vec3_scale(direction, length - hit.distance);
        shift = skt_along(shift, hit.normal, -glm_min(glms_vec3_dot(shift, hit.normal), 0));
    }
    // A slit that is too narrow hands the ball from side to side.
    bool is_wedged = overlaps == MOST_GLANCES || glms_vec3_norm(self->drive) < WEDGED_SPEED;
    return is_wedged && !glms_vec3_eq(shift, 0);
}

// The ball is only the lower part of a body that stands.
static bool bumps_its_head(const skt_mover *self, const skt_actor *actor, const skt_bvh *bvh,
                           float rise) {
    vec3s crown = skt_along(actor->position, SKT_UP, actor->height + rise);
    return rise > 0 && !self->body.crawl.able &&
           skt_bvh_blocked(bvh, self->ballistic.centre, crown, SKT_ALL_LAYERS);
}

// Gives whether the flight is over.
static bool fly(skt_mover *self, skt_actor *actor, const skt_environment *env, touchdown *end) {
    float flown = skt_seconds_flown(&self->ballistic, &self->clock);
    float fall = env->gravity * self->clock.dt;
    self->desired = skt_along(self->drive, SKT_UP, -fall / 2);
    self->drive.y -= fall;
    if (self->body.driver == SKT_DRIVER_GAME) {
        return flown > SKT_LONGEST_FLIGHT_SECONDS ||
               (flown > LEAST_FLIGHT_SECONDS && env->bvh &&
                game_has_come_down(self, actor, env->bvh, end));
    }

    vec3s shift = glms_vec3_scale(self->desired, self->clock.dt);
    bool is_over = flown > SKT_LONGEST_FLIGHT_SECONDS;
    if (!self->mesh && (self->body.driver != SKT_DRIVER_FIXED || !env->bvh)) {
        // In empty space there is nothing to land on but the point itself.
        is_over = flown + self->clock.dt >= self->ballistic.seconds;
        self->ballistic.centre =
            is_over ? self->ballistic.arc.to : glms_vec3_add(self->ballistic.centre, shift);
    } else {
        if (bumps_its_head(self, actor, env->bvh, shift.y)) {
            shift.y = self->drive.y = 0;
        }
        if (sweep(self, actor, env->bvh, shift, end)) {
            return true;
        }
    }
    actor->position =
        skt_along(self->ballistic.centre, actor->up, -SKT_CENTRE_HEIGHT * actor->radius);
    return is_over;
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
    return bvh && skt_bvh_ray_down(bvh, self->ballistic.centre, 2 * actor->radius, &ground) &&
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
    if (!is_lost || !skt_nav_nearest(self->mesh, self->ballistic.arc.from, INFINITY, &place)) {
        return false;
    }
    actor->position = place.position;
    actor->previous = place.position;
    skt_end_order(self, SKT_MOVE_STATUS_STUCK);
    return true;
}

// Whether a body that falls is in a pit, or has come down where it has no floor.
static bool is_lost(const skt_mover *self, const skt_actor *actor, const skt_environment *env,
                    bool is_down) {
    vec3s feet = actor->position;
    if (self->ballistic.is_dropped && !is_down && env->level) {
        // Where its piece was may now be far from the rest.
        float lowest = glm_min(env->level->bounds.min.y, self->ballistic.arc.from.y);
        return feet.y < (skt_is_2d(env->frame) ? 0 : lowest - 2 * self->body.height);
    }
    if (skt_is_2d(env->frame)) {
        return feet.y <= 0 && self->drive.y < 0 && skt_is_in_pit(env, &self->body, feet);
    }
    if (!is_down || !self->mesh) {
        return skt_is_in_pit(env, &self->body, feet);
    }
    skt_place unused;
    return skt_nav_is_barred(self->mesh, feet) || skt_is_in_pit(env, &self->body, feet) ||
           !(self->body.crawl.able ||
             skt_nav_nearest(self->mesh, feet, skt_floor_reach(&self->body), &unused));
}

static skt_mode_change step(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    skt_turn_upright(self, actor, 1);
    touchdown end = {0};
    bool is_down = fly(self, actor, env, &end);
    bool falls = self->body.falls || (self->ballistic.is_dropped && !is_down);
    if (falls && !end.has_stuck && is_lost(self, actor, env, is_down)) {
        bool sinks = skt_is_2d(env->frame) && self->body.driver == SKT_DRIVER_SKITTER;
        actor->position.y = sinks ? 0 : actor->position.y;
        return skt_change_to(SKT_MODE_FALLEN, SKT_ZERO);
    }
    bool falls_on = falls && !is_down && !skt_is_2d(env->frame);
    bool is_put_back = !end.has_stuck && !falls_on && rescue(self, actor, env->bvh, is_down);
    if (!is_down && !is_put_back) {
        return SKT_STAY;
    }
    self->step_events |= SKT_STEP_LANDED;
    return skt_touch_down(self, end.has_stuck ? &end.hold : NULL);
}

// It may meet something short of its point, or find nothing there, so a copy flies it first.
static float forecast_seconds(const skt_mover *self, const skt_actor *actor,
                              const skt_environment *env) {
    skt_mover mover = skt_rehearsal_of(self);
    skt_actor body = *actor;
    while (step(&mover, &body, env).cause == SKT_STAYS) {
        mover.ballistic.steps += mover.clock.scale;
    }
    return skt_seconds_flown(&mover.ballistic, &mover.clock) + mover.clock.dt / 2;
}

static void enter(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                  const skt_mode_change *change) {
    bool launches = change->cause == SKT_LAUNCHES;
    vec3s centre = skt_flight_centre(self, actor);
    skt_flight flight = {.arc.from = centre, .centre = centre};
    self->drive = change->velocity;
    if (launches) {
        flight = skt_aim_launch(self, actor, env, self->order.goal, self->order.launch_shape);
        self->drive = skt_arc_take_off(flight.arc, env->gravity);
    }
    self->mode = SKT_MODE_BALLISTIC;
    self->ballistic = flight;
    self->place = (skt_place){actor->position, SKT_NO_POLY};
    self->surface = SKT_SURFACE_AIR;
    self->knock = SKT_ZERO;

    // Before a piece adds its velocity, as the forecast sees the piece stand still.
    if (launches) {
        self->jump_seconds = forecast_seconds(self, actor, env);
    }
    if (self->ride.piece != SKT_NO_FIXTURE && !skt_is_frozen(self)) {
        self->drive = skt_along(self->drive, self->ride.velocity, 1 / self->clock.scale);
    }
    self->ride = (skt_ride){0};
    self->desired = self->drive;
    if (launches) {
        self->jump_velocity = self->drive;
        self->jump_move = SKT_MOVE_LAUNCH;
        self->order.launched = true;
        self->step_events |= SKT_STEP_LAUNCHED;
    }
}

static skt_mode_change disturb(skt_mover *self, const skt_actor *actor,
                               const skt_disturbance *what) {
    (void)actor;
    if (what->kind == SKT_PUSHED) {
        self->drive = skt_add_push(self->drive, what->push);
    } else if (what->kind == SKT_MOVED) {
        self->drive = SKT_ZERO;
        self->order.wants_plan = skt_is_on_route(self);
        self->order.launched = false;
        return skt_change_to(SKT_MODE_WALK, SKT_ZERO);
    }
    return SKT_STAY;
}

static void stream_state(skt_stream *stream, skt_mover *self) {
    skt_stream_flight(stream, &self->ballistic);
    skt_stream_bool(stream, &self->ballistic.is_dropped);
}

const skt_mode_ops skt_ballistic_mode = {
    .enter = enter, .step = step, .disturb = disturb, .stream = stream_state};
