#include "motion/obstacles.h"

#include "motion/eviction.h"
#include "motion/placement.h"

// How fast a moving obstacle can sweep an agent along, in m/s.
static const float FASTEST_SHOVE = 20;

// In metres. Less overlap than this is only a touch.
static const float TOUCH = 0.01F;

// In radii: the narrowest gap that a ball is not crushed in, and how far an obstacle may overlap a
// body at the edge of its floor.
static const float BALL_ROOM = 1.5F;
static const float OVERLAP_AT_AN_EDGE = 0.5F;

typedef struct box_side {
    vec3s normal;
    float depth; // of a point inside the box
} box_side;

enum {
    SIDES = 4
};

static box_side side_of(skt_obb obb, vec3s point, int index) {
    point = skt_into_obb(obb, point);
    const box_side sides[SIDES] = {
        {skt_xyz(-1, 0, 0), point.x - obb.box.min.x},
        {skt_xyz(1, 0, 0), obb.box.max.x - point.x},
        {skt_xyz(0, 0, -1), point.z - obb.box.min.z},
        {skt_xyz(0, 0, 1), obb.box.max.z - point.z},
    };
    return (box_side){skt_turned(obb.turn, sides[index].normal), sides[index].depth};
}

static bool is_a_ball(const skt_mover *self) {
    return skt_is_clinging(self) || self->mode == SKT_MODE_BALLISTIC;
}

static bool is_level_with(const skt_mover *self, const skt_actor *actor, skt_obb obb) {
    float feet = actor->position.y;
    return obb.box.max.y > feet + self->body.climb && obb.box.min.y < feet + actor->height;
}

// The point of a body's axis that is nearest to a box.
static vec3s nearest_to(const skt_mover *self, const skt_actor *actor, skt_obb obb) {
    if (is_a_ball(self)) {
        return skt_is_clinging(self) ? self->cling.centre : self->ballistic.centre;
    }
    return skt_xyz(actor->position.x,
                   glm_clamp(actor->position.y + actor->height / 2, obb.box.min.y, obb.box.max.y),
                   actor->position.z);
}

static bool leaves_the_floor(const skt_mover *self, vec3s way, float distance) {
    return self->mesh && self->place.poly != SKT_NO_POLY &&
           skt_nav_trace(self->mesh, self->place, skt_along(self->place.position, way, distance))
               .hit_wall;
}

// The far side of an obstacle's face is open if a ray meets that face first, and nothing after it.
static bool is_way_out(const skt_bvh *bvh, vec3s centre, box_side side, float radius) {
    skt_bvh_hit first;
    bool meets_other = skt_bvh_ray(bvh, centre, side.normal, side.depth, SKT_ALL_LAYERS, &first) &&
                       first.distance < side.depth - TOUCH;
    return !meets_other &&
           !skt_bvh_blocked(bvh, skt_along(centre, side.normal, side.depth + TOUCH),
                            skt_along(centre, side.normal, side.depth + radius), SKT_ALL_LAYERS);
}

// The nearest side by which a body that is inside a box can leave it.
static bool find_exit(const skt_mover *self, const skt_actor *actor, skt_obb obb,
                      const skt_bvh *bvh, box_side *exit) {
    vec3s centre = nearest_to(self, actor, obb);
    exit->depth = INFINITY;
    for (int i = 0; i < SIDES; i++) {
        box_side side = side_of(obb, centre, i);
        if (side.depth >= exit->depth) {
            continue;
        }
        float distance = side.depth + actor->radius;
        skt_bvh_hit unused;
        bool is_open = is_a_ball(self)
                           ? is_way_out(bvh, centre, side, actor->radius)
                           : !leaves_the_floor(self, side.normal, distance) &&
                                 !skt_first_front_face(bvh, centre, side.normal,
                                                       distance + actor->radius, &unused);
        *exit = is_open ? side : *exit;
    }
    return exit->depth < INFINITY;
}

// From the box to the body's axis, or to its centre if it is a ball.
static vec3s offset_from(const skt_mover *self, const skt_actor *actor, skt_obb obb) {
    return skt_offset_from_obb(obb, nearest_to(self, actor, obb));
}

static bool overlaps(const skt_mover *self, const skt_actor *actor, skt_obb obb) {
    return (is_a_ball(self) || is_level_with(self, actor, obb)) &&
           glms_vec3_norm(offset_from(self, actor, obb)) < actor->radius - TOUCH;
}

// Whether a body that a box overlaps has nowhere to go.
static bool is_pinned(const skt_mover *self, const skt_actor *actor, skt_obb obb,
                      const skt_bvh *bvh) {
    vec3s away = offset_from(self, actor, obb);
    vec3s normal = skt_direction_or(away, SKT_ZERO);
    if (glms_vec3_eq(normal, 0)) {
        box_side unused;
        return !find_exit(self, actor, obb, bvh, &unused);
    }
    float distance = glms_vec3_norm(away);
    float room = (is_a_ball(self) ? BALL_ROOM : 2) * actor->radius - TOUCH;
    skt_bvh_hit wall;
    if (skt_bvh_ray(bvh, nearest_to(self, actor, obb), normal, room - distance, SKT_ALL_LAYERS,
                    &wall) &&
        (is_a_ball(self) || skt_surface_facing(wall.normal) != SKT_SURFACE_FLOOR)) {
        return true;
    }
    // Stepping aside along a slanting edge, it keeps ahead of the box and is never this deep in it.
    return !is_a_ball(self) && distance < (1 - OVERLAP_AT_AN_EDGE) * actor->radius &&
           leaves_the_floor(self, normal, TOUCH);
}

static bool overlaps_any(const skt_mover *self, const skt_actor *actor,
                         const skt_environment *env) {
    for (uint32_t i = 0; i < env->obstacle_count; i++) {
        if (overlaps(self, actor, env->obstacles[i])) {
            return true;
        }
    }
    return false;
}

// A walker under an obstacle that has been added is judged once the mesh has that, since it may yet
// find a way out.
static bool has_no_room(const skt_mover *self, const skt_actor *actor, const skt_environment *env) {
    bool has_lost_its_floor =
        skt_is_evicted(self) && self->place.poly == SKT_NO_POLY && skt_is_grounded(self);
    if (self->crushed || has_lost_its_floor) {
        return overlaps_any(self, actor, env);
    }
    uint32_t count = is_a_ball(self) ? env->uncarved_count : env->moved_count;
    for (uint32_t i = 0; i < count; i++) {
        skt_obb obb = env->uncarved[i];
        if (overlaps(self, actor, obb) && is_pinned(self, actor, obb, env->bvh)) {
            return true;
        }
    }
    return false;
}

static void put_out_ball(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    for (uint32_t i = 0; i < env->uncarved_count; i++) {
        skt_obb obb = env->uncarved[i];
        box_side exit;
        if (glms_vec3_eq(offset_from(self, actor, obb), 0) &&
            find_exit(self, actor, obb, env->bvh, &exit)) {
            vec3s shift = glms_vec3_scale(exit.normal, exit.depth + actor->radius);
            vec3s *centre = skt_is_clinging(self) ? &self->cling.centre : &self->ballistic.centre;
            *centre = glms_vec3_add(*centre, shift);
            self->place.position = glms_vec3_add(self->place.position, shift);
            actor->position = glms_vec3_add(actor->position, shift);
        }
    }
}

// Whether it may come down on an obstacle that was not there when it left the ground.
static bool is_over_an_uncarved_one(const skt_mover *self, const skt_actor *actor,
                                    const skt_environment *env) {
    bool is_aimed = skt_is_carrying_out(self, SKT_ORDER_LAUNCH);
    for (uint32_t i = 0; i < env->uncarved_count; i++) {
        skt_obb obb = env->uncarved[i];
        vec3s feet = actor->position;
        if (glms_vec3_eq(skt_flat(skt_offset_from_obb(obb, feet)), 0) &&
            obb.box.min.y < feet.y + actor->height &&
            !(is_aimed && self->order.goal.y > obb.box.max.y - self->body.climb)) {
            return true;
        }
    }
    return false;
}

void skt_mind_obstacles(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    bool is_affected =
        env->uncarved_count > 0 || skt_is_evicted(self) || self->crushed || self->stranded;
    if (!is_affected || !env->bvh || self->body.driver == SKT_DRIVER_FIXED) {
        return;
    }
    bool own_legs = self->body.driver == SKT_DRIVER_SKITTER;
    if (own_legs && is_a_ball(self)) {
        put_out_ball(self, actor, env);
    }

    bool was_crushed = self->crushed;
    self->crushed = !skt_is_on_link(self) && has_no_room(self, actor, env);
    self->step_events |= self->crushed && !was_crushed ? SKT_STEP_CRUSHED : 0;

    if (self->mode == SKT_MODE_FALL || self->mode == SKT_MODE_BALLISTIC) {
        self->stranded |= own_legs && is_over_an_uncarved_one(self, actor, env);
    } else if (skt_is_clinging(self)) {
        self->stranded = false;
    } else if (self->stranded && !skt_is_evicted(self) && self->mode == SKT_MODE_WALK) {
        skt_evict(self, actor, env->bvh);
    }
}

bool skt_yield_to_obstacle(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                           uint32_t index, vec3s *normal) {
    skt_obb obb = env->uncarved[index];
    vec3s away = offset_from(self, actor, obb);
    float gap = glms_vec3_norm(away) - actor->radius;
    if (!is_level_with(self, actor, obb) || gap > glms_vec3_norm(self->desired) * self->clock.dt) {
        return false;
    }
    *normal = skt_direction_or(away, SKT_ZERO);
    if (glms_vec3_eq(*normal, 0)) {
        box_side exit;
        if (self->crushed || !env->bvh || !find_exit(self, actor, obb, env->bvh, &exit)) {
            return false;
        }
        *normal = exit.normal;
    }
    // With no room, it would be pushed into or through whatever is behind it.
    bool stays = gap < -TOUCH && env->bvh && is_pinned(self, actor, obb, env->bvh);
    float least = stays ? 0 : glm_min(-gap * self->clock.rate, FASTEST_SHOVE);
    float lacking = least - glms_vec3_dot(self->desired, *normal);
    if (lacking <= 0) {
        return false;
    }
    self->desired = skt_along(self->desired, *normal, lacking);
    return true;
}
