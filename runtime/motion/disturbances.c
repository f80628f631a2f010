#include "motion/disturbances.h"

#include "motion/eviction.h"
#include "motion/orders.h"
#include "motion/placement.h"
#include "motion/side_footing.h"
#include "motion/steering.h"
#include "motion/transitions.h"

static void disturb(skt_mover *self, const skt_actor *actor, skt_disturbance what) {
    skt_mode_change next = skt_ops_of(self)->disturb(self, actor, &what);
    skt_change_mode(self, actor, &(skt_environment){.bvh = what.bvh}, &next);
}

void skt_push(skt_mover *self, const skt_actor *actor, vec3s push) {
    disturb(self, actor,
            (skt_disturbance){.kind = SKT_PUSHED, .push = skt_add_push(SKT_ZERO, push)});
}

void skt_interrupt(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh) {
    self->stranded = false;
    disturb(self, actor, (skt_disturbance){.kind = SKT_MOVED, .bvh = bvh});
}

static bool hold_wall_near(skt_mover *self, skt_actor *actor, const skt_bvh *bvh) {
    bool races_on = skt_is_carrying_out(self, SKT_ORDER_GHOST);
    skt_surface_contact contact;
    if (races_on || !skt_stand_on_wall_near(self, actor, bvh, actor->radius, &contact)) {
        return false;
    }
    skt_mode_change hold = skt_take_hold(contact);
    skt_change_mode(self, actor, &(skt_environment){.bvh = bvh}, &hold);
    return true;
}

void skt_follow_report(skt_mover *self, skt_actor *actor, const skt_bvh *bvh) {
    // The game reports its own leap, crawl or climb as it goes; anyone else's is cut short.
    bool is_off_foot = skt_is_airborne(self) || skt_is_clinging(self);
    if ((self->body.driver == SKT_DRIVER_GAME && is_off_foot) || skt_is_on_manual_link(self)) {
        return;
    }
    skt_interrupt(self, actor, bvh);
    if (skt_is_displaced(self) && self->body.driver == SKT_DRIVER_SKITTER) {
        hold_wall_near(self, actor, bvh);
    }
}

void skt_set_down(skt_mover *self, skt_actor *actor, const skt_bvh *bvh, float reach) {
    self->place.poly = SKT_NO_POLY;
    skt_interrupt(self, actor, bvh);
    if (self->platforms && self->body.driver == SKT_DRIVER_SKITTER &&
        self->mode == SKT_MODE_PLATFORM) {
        skt_stand_near(self, actor, bvh, reach);
    }
    if (hold_wall_near(self, actor, bvh)) {
        return;
    }
    if (self->body.driver == SKT_DRIVER_SKITTER && self->place.poly != SKT_NO_POLY &&
        glms_vec3_distance(actor->position, self->place.position) <= reach) {
        actor->position = self->place.position;
        actor->previous = actor->position;
        self->placement = SKT_IN_PLACE;
        self->surface = SKT_SURFACE_FLOOR;
    }
}

void skt_lose_place(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh) {
    self->place.poly = SKT_NO_POLY;
    disturb(self, actor, (skt_disturbance){.kind = SKT_MESH_CHANGED, .bvh = bvh});
}

static bool is_by_its_place(const skt_mover *self, const skt_actor *actor) {
    return self->place.poly != SKT_NO_POLY &&
           glms_vec3_distance(self->place.position, actor->position) < actor->radius;
}

void skt_change_level(skt_mover *self, skt_actor *actor, const skt_navmesh *mesh,
                      const skt_bvh *bvh) {
    if (self->is_aloft) {
        skt_refresh_order(self, actor);
        return;
    }
    bool stood = self->mode == SKT_MODE_WALK && (!self->mesh || is_by_its_place(self, actor));
    self->mesh = mesh;
    self->awaits_bake = false;
    skt_lose_place(self, actor, bvh);
    skt_place nearest;
    if (mesh && stood && !is_by_its_place(self, actor) &&
        skt_nav_nearest(mesh, actor->position, INFINITY, &nearest)) {
        actor->position = actor->previous = nearest.position;
        skt_set_down(self, actor, bvh, actor->radius);
    }
    skt_refresh_order(self, actor);
}

void skt_change_platforms(skt_mover *self, skt_actor *actor, const skt_platforms *platforms,
                          const skt_bvh *bvh) {
    const skt_platforms *before = self->platforms;
    if (platforms == before || self->is_aloft) {
        return;
    }
    self->platforms = platforms;
    bool is_side_mode = self->mode == SKT_MODE_PLATFORM || self->mode == SKT_MODE_JUMP;
    if (platforms ? self->mode == SKT_MODE_WALK : is_side_mode) {
        skt_mode_change change = skt_change_to(SKT_MODE_WALK, SKT_ZERO);
        skt_change_mode(self, actor, &(skt_environment){.bvh = bvh}, &change);
    } else if (is_side_mode && before->body.crawls && platforms->body.crawls &&
               self->mode == SKT_MODE_PLATFORM && !skt_is_game_driven(self)) {
        skt_stand_near(self, actor, bvh, actor->radius);
    }
    skt_refresh_order(self, actor);
}

static bool crawls_alike(const skt_body *a, const skt_body *b) {
    return a->crawl.able == b->crawl.able &&
           (!a->crawl.able || (a->radius == b->radius && a->crawl.avoid == b->crawl.avoid));
}

// For a new body. Only one that walks is put on its new floor at once.
static void find_footing(skt_mover *self, skt_actor *actor, const skt_bvh *bvh) {
    if (self->mesh && (self->mode != SKT_MODE_WALK || skt_is_frozen(self))) {
        skt_lose_place(self, actor, bvh);
        return;
    }
    bool was_in_place = !skt_is_displaced(self);
    skt_set_down(self, actor, bvh, skt_floor_reach(&self->body));
    if (was_in_place && self->mode == SKT_MODE_WALK) {
        skt_evict(self, actor, bvh);
    }
}

void skt_change_body(skt_mover *self, skt_actor *actor, const skt_body *body,
                     const skt_navmesh *mesh, const skt_bvh *bvh) {
    bool new_footing =
        !self->platforms && (mesh != self->mesh || body->driver != self->body.driver ||
                             !crawls_alike(body, &self->body));
    bool new_pace = body->speed != self->body.speed;
    if (skt_is_clinging(self)) {
        // It grows from its feet.
        self->cling.centre = skt_along(self->cling.centre, actor->up, body->radius - actor->radius);
    }
    self->body = *body;
    self->mesh = mesh;
    self->awaits_bake = false;
    actor->radius = body->radius;
    actor->height = actor->crouched && body->crouch > 0 ? body->crouch : body->height;
    if (body->driver == SKT_DRIVER_FIXED) {
        self->drive = self->desired = actor->velocity = SKT_ZERO;
    }
    if (new_footing) {
        find_footing(self, actor, bvh);
        skt_refresh_order(self, actor);
    }
    if (new_pace) {
        skt_change_pace(self, actor, self->order.speed);
    }
}
