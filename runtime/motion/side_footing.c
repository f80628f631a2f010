#include "motion/side_footing.h"

// In metres.
static const float PHYSICS_SLACK = 0.08F;
static const float LADDER_SLACK = 0.15F;
static const float PHYSICS_LADDER_SLACK = 0.6F;

// A jump is followed in steps of this many seconds, and for no more than this many.
static const float FORECAST_STEP = 0.05F;
enum {
    MOST_FORECAST_STEPS = 60
};

bool skt_side_find_footing(const skt_mover *self, bool on_ladder, skt_place *footing) {
    const skt_platforms *platforms = self->platforms;
    vec3s anchor = self->place.position;
    if (on_ladder) {
        return skt_nearest_span(platforms, anchor,
                                skt_is_game_driven(self) ? PHYSICS_LADDER_SLACK : LADDER_SLACK,
                                SKT_LADDERS, footing);
    }
    if (!skt_is_game_driven(self)) {
        return skt_nearest_span(platforms, anchor, SKT_ON_SPAN, SKT_ANY_SURFACE, footing);
    }
    // A round shape stands lower on a slope than a box does, and rolls over a corner.
    float radius = platforms->body.radius;
    if (!skt_nearest_span(platforms, anchor, PHYSICS_SLACK + radius, SKT_ANY_SURFACE, footing)) {
        return false;
    }
    vec3s normal = skt_span_normal(skt_span_of(platforms, footing->poly));
    float slack = PHYSICS_SLACK + radius * glm_min(fabsf(normal.x), fabsf(normal.y));
    return glms_vec3_distance(footing->position, anchor) <= slack;
}

skt_place skt_route_start(const skt_mover *self, const skt_actor *actor) {
    skt_place footing;
    bool is_held = self->mode == SKT_MODE_PLATFORM &&
                   skt_side_find_footing(self, skt_is_on_ladder(self), &footing);
    return is_held ? footing : (skt_place){actor->position, SKT_UNLOCATED};
}

void skt_anchor_at_feet(skt_mover *self, const skt_actor *actor) {
    const skt_platform_class *body = &self->platforms->body;
    vec3s anchor = actor->position;
    if (body->crawls && !skt_is_game_driven(self)) {
        anchor = skt_along(skt_along(anchor, actor->up, body->radius), SKT_UP, -body->radius);
    }
    anchor.z = 0;
    self->place = (skt_place){anchor, SKT_NO_POLY};
    self->placement = SKT_IN_PLACE;
}

void skt_stand_at(skt_mover *self, skt_actor *actor, const skt_bvh *bvh, skt_place place) {
    const skt_platforms *platforms = self->platforms;
    const skt_span *span = skt_span_of(platforms, place.poly);
    vec3s up = platforms->body.crawls ? skt_span_normal(span) : SKT_UP;
    vec3s right = skt_xyz(up.y, 0 - up.x, 0);
    self->mode = SKT_MODE_PLATFORM;
    self->platform = (skt_platform_state){skt_span_normal(span), span->kind == SKT_SPAN_LADDER};
    self->surface = self->platform.is_on_ladder ? SKT_SURFACE_WALL : span->kind;
    self->place = (skt_place){place.position, SKT_NO_POLY};
    self->placement = SKT_IN_PLACE;
    actor->position = actor->previous =
        skt_is_game_driven(self) ? place.position : skt_feet_at(platforms, bvh, place.position, up);
    actor->up = actor->previous_up = up;
    actor->facing =
        glms_vec3_dot(actor->facing, right) < 0 ? glms_vec3_sub(SKT_ZERO, right) : right;
    actor->gaze = actor->previous_facing = actor->facing;
}

bool skt_stand_near(skt_mover *self, skt_actor *actor, const skt_bvh *bvh, float reach) {
    skt_place place;
    if (!skt_span_for_feet(self->platforms, actor->position, reach, SKT_ALL_SPANS, &place) ||
        glms_vec3_distance(place.position, actor->position) >
            reach + (self->platforms->body.crawls ? 2 * actor->radius : 0)) {
        return false;
    }
    skt_stand_at(self, actor, bvh, place);
    return true;
}

skt_mode_change skt_meet_pit(skt_mover *self, skt_actor *actor, const skt_bvh *bvh) {
    skt_place place;
    if (self->body.falls || skt_is_game_driven(self) ||
        !skt_nearest_span(self->platforms, self->place.position, INFINITY, SKT_FLOORS, &place)) {
        return skt_change_to(SKT_MODE_FALLEN, SKT_ZERO);
    }
    skt_stand_at(self, actor, bvh, skt_step_back_from_ledge(self->platforms, place));
    self->drive = self->knock = SKT_ZERO;
    self->step_events |= SKT_STEP_STUCK;
    skt_clear_path(self);
    self->order.wants_plan = skt_is_on_route(self);
    return SKT_STAY;
}

vec3s skt_expected_footing(const skt_platforms *platforms, const skt_actor *other, float gravity) {
    const float rising = 0.5F; // m/s
    vec3s anchor = other->position;
    vec3s velocity = other->velocity;
    skt_place held;
    bool climbs = fabsf(velocity.x) < rising &&
                  skt_nearest_span(platforms, anchor, other->radius, SKT_LADDERS, &held);
    bool stands =
        skt_nearest_span(platforms, anchor, PHYSICS_SLACK + other->radius / 2, SKT_FLOORS, &held) &&
        glms_vec3_dot(velocity, skt_span_normal(skt_span_of(platforms, held.poly))) < rising;
    if (climbs || stands || other->up.y < 1 || glms_vec3_eq(velocity, 0)) {
        return other->position;
    }
    for (int i = 0; i < MOST_FORECAST_STEPS && !skt_has_sunk(platforms, anchor); i++) {
        vec3s normal;
        velocity.y -= gravity * FORECAST_STEP / 2;
        if (skt_fly_body(platforms, &anchor, &velocity, FORECAST_STEP, false, &normal)) {
            return anchor;
        }
        velocity.y -= gravity * FORECAST_STEP / 2;
    }
    return other->position;
}
