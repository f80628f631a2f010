#include "motion/launch.h"

#include "motion/windup.h"
#include "space/platforms/ground.h"

// Left to skitter, an arc clears its ends by this share of its length, and a little more.
static const float ARC_SHARE = 0.12F;
static const float LEAST_LIFT = 0.2F;
static const float CEILING_LIFT_SHARE = 0.7F;

// In a side view it rises this share of its length above its higher end, and at least this many
// metres, unless it starts well above.
static const float SIDE_ARC_SHARE = 0.15F;
static const float LEAST_SIDE_CLEARANCE = 0.16F;

// How near a surface must be to a launch's point to be what it means to land on.
static const float LANDING_REACH = 0.5F;

static const float SHORTEST_FLIGHT_SECONDS = 1e-3F;

// A slowed agent takes many more steps over a flight, which a forecast need not.
static const double SLOWEST_REHEARSAL = 0.1;

static float usual_lift(const skt_mover *self, skt_arc arc, vec3s normal) {
    float rise = arc.to.y - arc.from.y;

    // It must arrive at a ceiling on the way up, and cannot leave one upwards.
    if (skt_surface_facing(normal) == SKT_SURFACE_CEILING && rise > 0) {
        return glm_max(CEILING_LIFT_SHARE * rise, LEAST_LIFT);
    }
    if (self->surface == SKT_SURFACE_CEILING) {
        return glm_max(-rise, LEAST_LIFT);
    }
    return skt_lift_to_clear(arc.from, arc.to,
                             LEAST_LIFT + ARC_SHARE * skt_flat_distance(arc.from, arc.to));
}

static float usual_side_lift(const skt_flight *flight) {
    skt_arc arc = flight->arc;
    float clearance =
        glm_max(SIDE_ARC_SHARE * glms_vec3_distance(arc.from, arc.to), LEAST_SIDE_CLEARANCE);
    if (flight->sticks && flight->normal.y < -0.5F && arc.to.y > arc.from.y) {
        // A ceiling is met on the way up.
        return glm_pow2(sqrtf(arc.to.y + clearance - arc.from.y) - sqrtf(clearance));
    }
    return skt_lift_to_clear(arc.from, arc.to,
                             glm_max(clearance - glm_max(arc.from.y - arc.to.y, 0), 0));
}

static float lift_for_shape(skt_arc arc, skt_launch_shape shape, float gravity) {
    float lift = shape.speed > 0 ? skt_flattest_lift(arc.from, arc.to, shape.speed, gravity)
                                 : skt_lift_to_clear(arc.from, arc.to, shape.height);
    arc.lift = lift;
    float seconds = skt_arc_seconds(arc, gravity);
    return seconds >= SHORTEST_FLIGHT_SECONDS && seconds < SKT_LONGEST_FLIGHT_SECONDS ? lift : 0;
}

// A ball lands a little lower than it is carried, and an arc's height is that of the feet.
static float sinking_of_ball(const skt_flight *flight, float radius) {
    float most = (SKT_CENTRE_HEIGHT - SKT_BALL) * radius * glm_max(flight->normal.y, 0);
    return glm_clamp(flight->arc.to.y + most - flight->arc.from.y, 0, most);
}

vec3s skt_flight_centre(const skt_mover *self, const skt_actor *actor) {
    if (skt_is_clinging(self)) {
        return self->cling.centre;
    }
    return skt_along(actor->position, skt_way_to_centre(self, actor),
                     SKT_CENTRE_HEIGHT * actor->radius);
}

static skt_flight find_ends(const skt_mover *self, const skt_actor *actor, const skt_bvh *bvh,
                            vec3s point) {
    vec3s centre = skt_flight_centre(self, actor);
    vec3s normal = SKT_UP;
    skt_surface_contact contact;
    skt_crawl_sphere sphere = skt_sphere_of(&self->body, bvh);
    vec3s near_side = glms_vec3_sub(centre, point);
    if (bvh && skt_contact_near(&sphere, point, near_side, LANDING_REACH, &contact)) {
        normal = contact.normal;
    }
    return (skt_flight){
        .arc = {centre, skt_along(point, normal, SKT_BALL * actor->radius)},
        .centre = centre,
        .sticks =
            self->body.crawl.able && self->mesh && skt_surface_facing(normal) != SKT_SURFACE_FLOOR,
        .normal = normal,
    };
}

static skt_flight find_side_ends(const skt_mover *self, vec3s point) {
    const skt_platforms *platforms = self->platforms;
    skt_flight flight = {.arc = {self->place.position, point}, .normal = SKT_UP};
    skt_place hold;
    if (platforms->body.crawls &&
        skt_nearest_hold(platforms, point, platforms->body.radius, SKT_ANY_SURFACE, &hold)) {
        const skt_span *span = skt_span_of(platforms, hold.poly);
        flight.arc.to = hold.position;
        flight.sticks = span->kind != SKT_SURFACE_FLOOR;
        flight.normal = skt_span_normal(span);
    }
    return flight;
}

skt_flight skt_aim_launch(const skt_mover *self, const skt_actor *actor, const skt_environment *env,
                          vec3s point, skt_launch_shape shape) {
    skt_flight flight =
        self->platforms ? find_side_ends(self, point) : find_ends(self, actor, env->bvh, point);
    if (shape.height > 0 && !self->platforms) {
        shape.height += sinking_of_ball(&flight, actor->radius);
    }
    if (skt_is_shaped(shape)) {
        flight.arc.lift = lift_for_shape(flight.arc, shape, env->gravity);
    } else if (self->platforms) {
        flight.arc.lift = usual_side_lift(&flight);
    } else {
        flight.arc.lift = usual_lift(self, flight.arc, flight.normal);
    }
    flight.seconds = skt_arc_seconds(flight.arc, env->gravity);
    return flight;
}

bool skt_prepare_launch(skt_mover *self, const skt_actor *actor, const skt_environment *env) {
    const skt_order *order = &self->order;
    if (skt_is_shaped(order->launch_shape) &&
        skt_aim_launch(self, actor, env, order->goal, order->launch_shape).arc.lift == 0) {
        skt_end_order(self, SKT_MOVE_STATUS_UNREACHABLE);
        return false;
    }
    return skt_wind_up(self, actor, SKT_MOVE_LAUNCH, order->goal);
}

skt_mover skt_rehearsal_of(const skt_mover *self) {
    skt_mover copy = *self;
    copy.body.driver = SKT_DRIVER_SKITTER;
    skt_scale_clock(&copy.clock, skt_fmax(copy.clock.scale, SLOWEST_REHEARSAL));
    return copy;
}
