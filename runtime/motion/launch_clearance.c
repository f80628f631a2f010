#include "motion/launch_clearance.h"

#include "motion/launch.h"
#include "motion/probes.h"
#include "motion/transitions.h"
#include "space/platforms/ground.h"

// In radii: how far a chord may sag below the arc that it stands for.
static const float MOST_SAG = 0.01F;

// In radii, in a side view: how near to its point a body may be stopped by a wall, and by what it
// can land on. On a slope, a box comes down on its corner.
static const float NEAR_A_WALL = 0.25F;
static const float NEAR_A_LANDING = 1.5F;

// Shares of the ball. At most it is a little less than the flight's, which ends touching.
static const float THINNEST = 0.1F;
static const float THICKEST = 0.95F;

static const float TOUCHING = 0.25F; // radii, from a point to the floor that it stands for
static const float MOST_SECONDS_LATE = 0.25F;

enum {
    MOST_CHORDS = 512,
    MOST_BALLS = 16,
};

// No chord is longer than a radius, up to a limit.
static int count_chords(skt_arc arc, float radius) {
    float for_sag = sqrtf(arc.lift / (4 * MOST_SAG * radius));
    float for_length = (glms_vec3_distance(arc.from, arc.to) + arc.lift) / radius;
    return 1 + (int)glm_min(glm_max(for_sag, for_length), MOST_CHORDS);
}

static vec3s end_of_chord(skt_arc arc, int index, int count) {
    return skt_arc_at(arc, (float)index / (float)count);
}

// It tapers towards both ends, where a body on a slope or in a corner already touches something.
static float ball_for_chord(skt_arc arc, vec3s from, vec3s to, float radius) {
    float from_ends = glm_min(glms_vec3_distance(from, arc.from), glms_vec3_distance(to, arc.to));
    return SKT_BALL * radius * glm_clamp(from_ends / radius, THINNEST, THICKEST);
}

// A crawler is one ball. Any other body is a stack of them, up to its crown.
static bool is_clear_in_3d(const skt_mover *self, const skt_actor *actor, const skt_bvh *bvh,
                           skt_arc arc) {
    float radius = actor->radius;
    float stack = glm_max(actor->height - (SKT_CENTRE_HEIGHT + SKT_BALL) * radius, 0);
    stack = self->body.crawl.able ? 0 : stack;
    int gaps = (int)glm_min(ceilf(stack / (SKT_BALL * radius)), MOST_BALLS);
    int chords = count_chords(arc, radius);
    for (int i = 0; i < chords; i++) {
        vec3s from = end_of_chord(arc, i, chords);
        vec3s to = end_of_chord(arc, i + 1, chords);
        float ball = ball_for_chord(arc, from, to, radius);
        for (int k = 0; k <= gaps; k++) {
            float rise = k > 0 ? stack * (float)k / (float)gaps : 0;
            if (skt_bvh_touches(bvh, skt_along(from, SKT_UP, rise), skt_along(to, SKT_UP, rise),
                                ball)) {
                return false;
            }
        }
    }
    return true;
}

static bool is_clear_from_side(const skt_platforms *platforms, const skt_flight *flight) {
    skt_arc arc = flight->arc;
    float radius = platforms->body.radius;
    if (arc.to.x < platforms->bounds.min.x || arc.to.x > platforms->bounds.max.x) {
        return false;
    }
    int chords = count_chords(arc, radius);
    for (int i = 0; i < chords; i++) {
        vec3s to = end_of_chord(arc, i + 1, chords);
        skt_body_hit hit;
        if (skt_cast_body(platforms, end_of_chord(arc, i, chords), to, &hit)) {
            bool lands = flight->sticks || skt_is_walkable(platforms, hit.normal);
            float near = (lands ? NEAR_A_LANDING : NEAR_A_WALL) * radius;
            return glms_vec3_distance(hit.anchor, arc.to) <= near;
        }
        if (skt_has_sunk(platforms, to)) {
            return false;
        }
    }
    return true;
}

static bool is_on_a_landing(const skt_mover *self, const skt_bvh *bvh, const skt_flight *flight,
                            vec3s point) {
    float reach = TOUCHING * self->body.radius;
    skt_place unused;
    if (self->platforms) {
        return flight->sticks ||
               skt_nearest_span(self->platforms, point, reach, SKT_FLOORS, &unused);
    }
    return flight->sticks || skt_depth_below(bvh, point, reach) < INFINITY;
}

// An arc that is clear may yet graze a stair at either end, or pass a ledge on the way up and sail
// on. So a copy flies it. A point in mid-air has only to be passed.
static bool ends_at_point(const skt_mover *self, const skt_actor *actor, const skt_environment *env,
                          const skt_flight *flight, skt_order order) {
    skt_mover mover = skt_rehearsal_of(self);
    skt_actor body = *actor;
    mover.order = order;
    mover.ride = (skt_ride){0};
    skt_mode_change change = {.cause = SKT_LAUNCHES,
                              .mode = self->platforms ? SKT_MODE_JUMP : SKT_MODE_BALLISTIC};
    skt_change_mode(&mover, &body, env, &change);

    bool must_land = is_on_a_landing(self, env->bvh, flight, order.goal);
    float seconds = flight->seconds + (must_land ? MOST_SECONDS_LATE + mover.clock.dt : 0);
    for (int steps = (int)(seconds * mover.clock.rate); steps > 0; steps--) {
        if (skt_ops_of(&mover)->step(&mover, &body, env).cause != SKT_STAYS) {
            vec3s end = self->platforms ? mover.place.position : mover.ballistic.centre;
            float near = (self->platforms ? NEAR_A_LANDING : 1) * actor->radius;
            return glms_vec3_distance(end, flight->arc.to) <= near;
        }
    }
    return !must_land;
}

bool skt_is_launch_clear(const skt_mover *self, const skt_actor *actor, const skt_environment *env,
                         vec3s point, skt_launch_shape shape) {
    if (!env->bvh) {
        return true;
    }
    skt_flight flight = skt_aim_launch(self, actor, env, point, shape);
    bool is_clear = self->platforms ? is_clear_from_side(self->platforms, &flight)
                                    : is_clear_in_3d(self, actor, env->bvh, flight.arc);
    // With no floor baked, a flight meets nothing and ends on its point.
    if (!is_clear || !(self->mesh || self->platforms)) {
        return is_clear;
    }
    skt_order order = {.kind = SKT_ORDER_LAUNCH, .goal = point, .launch_shape = shape};
    return ends_at_point(self, actor, env, &flight, order);
}
