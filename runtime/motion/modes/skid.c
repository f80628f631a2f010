// Carried by a knock from the edge of the mesh to a pit or a ledge, with no say in where it goes.
#include "motion/eviction.h"
#include "motion/landing.h"
#include "motion/pits.h"
#include "motion/steering.h"

static void enter(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                  const skt_mode_change *change) {
    (void)actor;
    (void)env;
    (void)change;
    self->mode = SKT_MODE_SKID;
    self->drive = SKT_ZERO;
}

// A body that only just gets over a ledge tips off it, and does not come down on its rim.
static vec3s velocity_off_ledge(const skt_mover *self, vec3s feet, float gravity) {
    vec3s out = skt_direction_or(self->knock, SKT_ZERO);
    skt_place floor;
    if (skt_nav_nearest(self->mesh, feet, 2 * self->body.radius, &floor)) {
        out = skt_direction_or(skt_flat_offset(floor.position, feet), out);
    }
    float lacking = sqrtf(gravity * self->body.radius) - glms_vec3_dot(self->knock, out);
    return skt_along(self->knock, out, glm_max(lacking, 0));
}

static skt_mode_change step(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    skt_skid skid = {actor->position, self->knock};
    if (self->mesh) {
        skt_advance_skid(&skid, self, env, self->clock.dt);
    }
    self->knock = skid.knock;
    self->desired = glms_vec3_scale(skt_flat_offset(actor->position, skid.feet), self->clock.rate);
    if (self->body.driver == SKT_DRIVER_SKITTER) {
        actor->position = skid.feet;
    }

    if (skt_is_in_pit(env, &self->body, actor->position)) {
        return skt_change_to(SKT_MODE_FALLEN, SKT_ZERO);
    }
    if (skid.is_over_drop && !skt_is_2d(env->frame)) {
        return skt_change_to(SKT_MODE_BALLISTIC, velocity_off_ledge(self, skid.feet, env->gravity));
    }
    if (self->mesh && glms_vec3_norm(self->knock) > 0) {
        return SKT_STAY;
    }
    // It has stopped short after all, and steps back on to the mesh.
    self->placement = SKT_EVICTED;
    return skt_touch_down(self, NULL);
}

static skt_mode_change disturb(skt_mover *self, const skt_actor *actor,
                               const skt_disturbance *what) {
    switch (what->kind) {
    case SKT_PUSHED:
        self->knock = skt_add_push(self->knock, skt_flat(what->push));
        break;
    case SKT_MOVED:
        return skt_change_to(SKT_MODE_WALK, SKT_ZERO);
    case SKT_MESH_CHANGED:
        skt_find_new_floor(self, actor, what->bvh);
        break;
    }
    return SKT_STAY;
}

const skt_mode_ops skt_skid_mode = {.enter = enter, .step = step, .disturb = disturb};
