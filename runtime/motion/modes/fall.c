// In the air over its own floor, which it comes straight down to.
#include "motion/eviction.h"
#include "motion/landing.h"
#include "motion/orientation.h"
#include "motion/pits.h"
#include "motion/placement.h"
#include "motion/probes.h"
#include "motion/steering.h"

static void enter(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                  const skt_mode_change *change) {
    (void)actor;
    (void)env;
    self->mode = SKT_MODE_FALL;
    self->fall = (skt_fall_state){.rise = change->velocity.y};
}

// The mesh knows nothing of what hangs above the floor.
static bool is_well_off_the_floor(const skt_mover *self, const skt_actor *actor) {
    return actor->position.y - self->place.position.y > self->body.climb;
}

static bool meets_overhang(const skt_actor *actor, const skt_bvh *bvh, vec3s shift) {
    vec3s ahead = skt_along(shift, skt_direction_or(shift, SKT_ZERO), actor->radius / 2);
    vec3s feet = skt_along(actor->position, SKT_UP, SKT_GROUND_SLACK);
    vec3s next_feet = glms_vec3_add(feet, ahead);
    vec3s next_crown = skt_along(next_feet, SKT_UP, actor->height - 2 * SKT_GROUND_SLACK);
    return skt_bvh_blocked(bvh, feet, next_feet, SKT_ALL_LAYERS) ||
           skt_bvh_blocked(bvh, next_feet, next_crown, SKT_ALL_LAYERS);
}

// Over its floor a falling agent drifts as it would slide, so no push throws it out of the level
// unless its body `falls`.
static void drift(skt_mover *self, skt_actor *actor, const skt_bvh *bvh) {
    self->desired = glms_vec3_add(self->drive, self->knock);
    vec3s to = skt_along(self->place.position, self->desired, self->clock.dt);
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

static skt_mode_change check(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    (void)actor;
    bool flies_off = self->body.falls && skt_is_knocked_over(self, env, self->place.position);
    vec3s velocity = skt_along(self->knock, SKT_UP, self->fall.rise);
    return flies_off ? skt_change_to(SKT_MODE_BALLISTIC, velocity) : SKT_STAY;
}

static skt_mode_change step(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    skt_turn_upright(self, actor, 1);
    skt_fall_state *fall = &self->fall;
    bool over_floor = self->mesh && self->place.poly != SKT_NO_POLY && !skt_is_displaced(self);
    if (over_floor) {
        drift(self, actor, env->bvh);
    } else if (skt_is_evicted(self) && self->place.poly != SKT_NO_POLY) {
        // An obstacle has come down on it, and it need not land before it gets out.
        vec3s floor = self->place.position;
        vec3s over = skt_xyz(floor.x, actor->position.y, floor.z);
        if (floor.y <= actor->position.y) {
            actor->position =
                skt_approach(actor->position, over, self->body.speed * self->clock.dt);
        }
    }
    float change = (fall->rise - env->gravity * self->clock.dt / 2) * self->clock.dt;
    fall->rise -= env->gravity * self->clock.dt;
    self->surface = SKT_SURFACE_AIR;

    vec3s feet = actor->position;
    vec3s waist = skt_along(feet, SKT_UP, actor->height / 2);
    if (change > 0 && env->bvh &&
        skt_bvh_blocked(env->bvh, waist, skt_along(feet, SKT_UP, actor->height + change),
                        SKT_ALL_LAYERS)) {
        change = fall->rise = 0;
    }
    float depth = over_floor ? feet.y - self->place.position.y
                             : skt_depth_below(env->bvh, feet, SKT_DEEPEST_FALL);
    if (over_floor && is_well_off_the_floor(self, actor)) {
        // It may have drifted over a beam or a balcony.
        float nearer = skt_depth_below(env->bvh, feet, depth - self->body.climb);
        depth = nearer < depth - self->body.climb ? nearer : depth;
    }
    if (depth == INFINITY) {
        return skt_change_to(SKT_MODE_WALK, SKT_ZERO);
    }
    actor->position.y += glm_max(change, -depth);
    if (change > -depth || fall->rise > 0) {
        return SKT_STAY;
    }
    self->step_events |= SKT_STEP_LANDED;
    return skt_touch_down(self, NULL);
}

// If the floor below it is on the new mesh too, it goes on drifting over that.
static bool keep_floor(skt_mover *self) {
    vec3s floor = self->place.position;
    return self->mesh && !skt_is_displaced(self) && skt_is_on_the_mesh(self, floor) &&
           skt_find_floor(self->mesh, &self->body, self->place, floor, &self->place);
}

static skt_mode_change disturb(skt_mover *self, const skt_actor *actor,
                               const skt_disturbance *what) {
    switch (what->kind) {
    case SKT_PUSHED:
        self->knock = skt_add_push(self->knock, skt_travel_offset(self, SKT_ZERO, what->push));
        self->fall.rise += what->push.y;
        break;
    case SKT_MOVED:
        return skt_change_to(SKT_MODE_WALK, SKT_ZERO);
    case SKT_MESH_CHANGED:
        if (!keep_floor(self)) {
            skt_find_new_floor(self, actor, what->bvh);
        }
        break;
    }
    return SKT_STAY;
}

static void stream_state(skt_stream *stream, skt_mover *self) {
    skt_stream_float(stream, &self->fall.rise);
}

const skt_mode_ops skt_fall_mode = {
    .enter = enter, .check = check, .step = step, .disturb = disturb, .stream = stream_state};
