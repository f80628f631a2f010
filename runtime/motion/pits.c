#include "motion/pits.h"

#include "base/maths.h"
#include "motion/probes.h"
#include "motion/steering.h"

// In radii. The ball is a little small, so that it starts clear of the walls beside the mesh.
static const float BALL = 0.95F;
static const float SKIN = 0.005F;
static const float STRIDE = 0.25F;

enum {
    MOST_STRIDES = 64 // in one step, and in looking ahead
};

bool skt_is_in_pit(const skt_environment *env, const skt_body *body, vec3s feet) {
    if (!env->level) {
        return false;
    }
    skt_box bounds = env->level->bounds;
    if (!skt_is_2d(env->frame)) {
        return feet.y < bounds.min.y - body->height;
    }
    vec3s above = skt_xyz(feet.x, 2 * env->frame->wall_height, feet.z);
    return skt_flat_distance(skt_box_clamp(bounds, feet), feet) == 0 &&
           skt_depth_below(env->bvh, above, SKT_DEEPEST_FALL) == INFINITY;
}

static float step_height(const skt_body *body) {
    return glm_max(body->climb, SKT_GROUND_SLACK);
}

// Gives how far it gets, and takes from the knock the part that goes into a wall.
static float sweep(skt_skid *skid, const skt_mover *self, const skt_bvh *bvh, vec3s way,
                   float length) {
    float radius = self->body.radius;
    vec3s centre = skt_along(skid->feet, SKT_UP, step_height(&self->body) + radius);
    skt_bvh_hit hit;
    if (!skt_bvh_sweep(bvh, centre, BALL * radius, way, length, SKT_ALL_LAYERS, &hit)) {
        return length;
    }
    vec3s normal = skt_direction_or(skt_flat(hit.normal), glms_vec3_negate(way));
    float into = glms_vec3_dot(skid->knock, normal);
    skid->knock = into < 0 ? skt_along(skid->knock, normal, -into) : SKT_ZERO;
    return glm_max(hit.distance - SKIN * radius, 0);
}

// Gives whether it could go on to `next`.
static bool step_to(skt_skid *skid, const skt_mover *self, const skt_environment *env, vec3s next,
                    vec3s way) {
    float step = step_height(&self->body);
    skt_bvh_hit ground;
    bool has_ground =
        skt_bvh_ray_down(env->bvh, skt_along(next, SKT_UP, step), 2 * step, &ground) &&
        ground.normal.y > skt_cosf(glm_rad(self->body.slope + 1));
    if (has_ground) {
        next.y = ground.position.y;
        vec3s front = skt_along(next, way, BALL * self->body.radius);
        if (skid->is_over_drop || skt_nav_is_barred(self->mesh, next) ||
            skt_nav_is_barred(self->mesh, front)) {
            return false;
        }
    } else if (skt_is_2d(env->frame) && !skt_is_in_pit(env, &self->body, next)) {
        return false; // the edge of the map
    }
    skid->feet = next;
    skid->is_over_drop = !has_ground;
    return true;
}

// Gives the time that it took.
static float take_stride(skt_skid *skid, const skt_mover *self, const skt_environment *env,
                         float most_seconds) {
    float speed = glms_vec3_norm(skid->knock);
    vec3s way = glms_vec3_divs(skid->knock, speed);
    float seconds = glm_min(most_seconds, STRIDE * self->body.radius / speed);
    float moving = glm_min(seconds, speed / SKT_FRICTION);
    float length = sweep(skid, self, env->bvh, way, (speed - SKT_FRICTION * moving / 2) * moving);
    bool goes_on = step_to(skid, self, env, skt_along(skid->feet, way, length), way);
    skid->knock = goes_on ? skt_approach(skid->knock, SKT_ZERO, SKT_FRICTION * seconds) : SKT_ZERO;
    return seconds;
}

static bool is_moving(const skt_skid *skid) {
    return glms_vec3_norm(skid->knock) > 0;
}

void skt_advance_skid(skt_skid *skid, const skt_mover *self, const skt_environment *env,
                      float seconds) {
    for (int i = 0; i < MOST_STRIDES && seconds > 0 && is_moving(skid); i++) {
        seconds -= take_stride(skid, self, env, seconds);
        if (skid->is_over_drop && !skt_is_2d(env->frame)) {
            return;
        }
    }
}

bool skt_is_knocked_over(const skt_mover *self, const skt_environment *env, vec3s feet) {
    skt_skid skid = {feet, self->knock};
    if (!is_moving(&skid) || !self->mesh || self->place.poly == SKT_NO_POLY) {
        return false;
    }
    vec3s velocity = glms_vec3_add(self->drive, self->knock);
    vec3s ahead = skt_along(self->place.position, velocity, self->clock.dt);
    if (!skt_is_displaced(self) && !skt_nav_trace(self->mesh, self->place, ahead).hit_wall) {
        return false;
    }
    for (int i = 0; i < MOST_STRIDES && is_moving(&skid) && !skid.is_over_drop; i++) {
        take_stride(&skid, self, env, INFINITY);
    }
    return skid.is_over_drop;
}
