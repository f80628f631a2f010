// In a pit. It comes to rest, takes no orders, and stays until the game puts it on ground again.
#include "motion/mode.h"
#include "motion/pits.h"
#include "motion/probes.h"
#include "space/platforms/ground.h"

static void enter(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                  const skt_mode_change *change) {
    (void)change;
    self->mode = SKT_MODE_FALLEN;
    self->step_events |= SKT_STEP_FELL;
    self->place = (skt_place){actor->position, SKT_NO_POLY};
    self->placement = SKT_IN_PLACE;
    self->surface = SKT_SURFACE_AIR;
    self->stranded = self->crushed = self->turning = false;
    self->drive = SKT_ZERO;
    self->knock = skt_is_2d(env->frame) ? self->knock : SKT_ZERO;
    if (skt_is_moving(self)) {
        skt_end_order(self, SKT_MOVE_STATUS_UNREACHABLE);
    }
}

static skt_mode_change step(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    if (skt_is_moving(self)) {
        skt_end_order(self, SKT_MOVE_STATUS_UNREACHABLE);
    }
    skt_skid skid = {actor->position, self->mesh ? self->knock : SKT_ZERO, .is_over_drop = true};
    skt_advance_skid(&skid, self, env, self->clock.dt);
    self->knock = skid.knock;
    self->desired = glms_vec3_scale(skt_flat_offset(actor->position, skid.feet), self->clock.rate);
    if (self->body.driver == SKT_DRIVER_SKITTER) {
        actor->position = self->place.position = skid.feet;
    }
    return SKT_STAY;
}

static skt_mode_change disturb(skt_mover *self, const skt_actor *actor,
                               const skt_disturbance *what) {
    bool is_out = what->kind == SKT_MOVED &&
                  (self->platforms
                       ? !skt_has_sunk(self->platforms, actor->position)
                       : skt_depth_below(what->bvh, actor->position, SKT_DEEPEST_FALL) < INFINITY);
    return is_out ? skt_change_to(SKT_MODE_WALK, SKT_ZERO) : SKT_STAY;
}

const skt_mode_ops skt_fallen_mode = {.enter = enter, .step = step, .disturb = disturb};
