#include "motion/crawl_follow.h"

#include "motion/follow.h"
#include "motion/path.h"
#include "motion/steering.h"

// In radii: how near to a waypoint counts as at it, or as near enough once it has been passed; and
// the room that the way on from there must leave.
static const float AT_WAYPOINT = 0.3F;
static const float PAST_WAYPOINT = 2.5F;
static const float SHORTCUT_ROOM = 0.55F;

static const float ARRIVAL_DISTANCE = 0.02F;

// A body slows down once its up is 30 degrees behind its surface, and all but halts at 60.
static const float EASY_LEAN_COSINE = 0.866F;
static const float HALTING_LEAN_COSINE = 0.5F;
static const float LEAST_PACE = 0.05F;

// A way with less than this share along the surface leads off it, and gives no heading.
static const float LEAST_ALONG = 0.3F;
static const float OVERTURNED_COSINE = -0.9F; // nor does any, for a body that is on its back

vec3s skt_crawl_heading(const skt_mover *self, const skt_actor *actor, vec3s way) {
    vec3s normal = self->cling.normal;
    vec3s along = skt_in_plane(way, normal);
    if (glms_vec3_norm2(along) <= LEAST_ALONG * LEAST_ALONG * glms_vec3_norm2(way) ||
        glms_vec3_dot(normal, actor->up) < OVERTURNED_COSINE) {
        return actor->facing;
    }
    return glms_vec3_eqv(normal, actor->up) ? along : skt_carry_over(along, normal, actor->up);
}

float skt_pace_for_lean(const skt_mover *self, const skt_actor *actor) {
    float cosine = glms_vec3_dot(actor->up, self->cling.normal);
    float share = (cosine - HALTING_LEAN_COSINE) / (EASY_LEAN_COSINE - HALTING_LEAN_COSINE);
    return glm_clamp(share, LEAST_PACE, 1);
}

static vec3s centre_at(const skt_mover *self, uint32_t waypoint) {
    const skt_path_point *point = &self->path.waypoints[waypoint];
    return skt_along(point->place.position, point->leg.normal, self->body.radius);
}

static bool is_done_with(const skt_mover *self, const skt_bvh *bvh, uint32_t waypoint,
                         float stride) {
    float radius = self->body.radius;
    vec3s centre = centre_at(self, waypoint);
    vec3s past = glms_vec3_sub(self->cling.centre, centre);
    float distance = glms_vec3_norm(past);
    if (distance < glm_max(AT_WAYPOINT * radius, stride / 2)) {
        return true;
    }
    vec3s leg = glms_vec3_sub(centre, centre_at(self, waypoint - 1));
    if (distance >= PAST_WAYPOINT * radius || glms_vec3_dot(past, leg) < 0) {
        return false;
    }
    // Round the edge of something thin, the legs lead back past the body on the other side.
    vec3s onward = glms_vec3_sub(centre_at(self, waypoint + 1), self->cling.centre);
    skt_bvh_hit unused;
    return !skt_bvh_sweep(bvh, self->cling.centre, SHORTCUT_ROOM * radius,
                          skt_direction_or(onward, SKT_UP), glms_vec3_norm(onward), SKT_ALL_LAYERS,
                          &unused);
}

static bool has_arrived(const skt_mover *self, const skt_actor *actor) {
    const skt_order *order = &self->order;
    bool is_near = order->remaining <= order->stop_distance + 2 * actor->radius &&
                   glms_vec3_distance(actor->position, order->goal) <= order->stop_distance;
    float tolerance =
        ARRIVAL_DISTANCE + (self->body.driver == SKT_DRIVER_GAME ? actor->radius / 4 : 0);
    bool is_last = self->path.next + 1 == self->path.count;
    // Its feet are on the goal only once it has turned to the surface there.
    bool has_turned = glms_vec3_dot(actor->up, self->cling.normal) >= EASY_LEAN_COSINE;
    return is_near ||
           (is_last && has_turned && !order->wants_plan && order->remaining <= tolerance);
}

// How far it has to go before it has arrived.
static float run_to_goal(const skt_mover *self, const skt_actor *actor) {
    const skt_order *order = &self->order;
    float straight = glms_vec3_distance(actor->position, order->goal);
    float run = glm_max(straight, order->remaining - 2 * actor->radius) - order->stop_distance;
    return order->stop_distance > 0 && order->tracked == SKT_NO_ENTITY
               ? glm_min(glm_max(run, ARRIVAL_DISTANCE), order->remaining)
               : order->remaining;
}

// 0 unless it knows where it goes next.
static float speed_at_goal(const skt_mover *self) {
    if (glms_vec3_eq(self->order.onward, 0)) {
        return 0;
    }
    uint32_t last = self->path.count - 1;
    vec3s leg = glms_vec3_sub(centre_at(self, last), centre_at(self, last - 1));
    return skt_speed_at_goal(self, skt_direction_or(leg, SKT_ZERO));
}

vec3s skt_follow_legs(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh) {
    skt_agent_path *path = &self->path;
    float stride = glms_vec3_norm(self->drive) * self->clock.dt;
    while (path->next + 1 < path->count && path->waypoints[path->next + 1].leg.clings &&
           !skt_link_ahead(self) && is_done_with(self, bvh, path->next, stride)) {
        skt_head_for(self, actor, path->next + 1);
    }

    vec3s offset = glms_vec3_sub(centre_at(self, path->next), self->cling.centre);
    float distance = glms_vec3_norm(offset);
    skt_note_remaining(&self->order, distance + path->waypoints[path->next].remaining);
    float passing_speed = speed_at_goal(self);
    bool is_passing = passing_speed > 0 && path->next + 1 == path->count &&
                      distance <= skt_passing_distance(self);
    if (is_passing || has_arrived(self, actor)) {
        return skt_finish_path(self, actor, passing_speed);
    }

    // A body turns towards its way, and to its surface, before it sets off.
    vec3s direction = skt_direction_or(offset, SKT_ZERO);
    vec3s heading = glms_vec3_normalize(skt_crawl_heading(self, actor, direction));
    float readiness =
        self->turning ? 1 : glm_clamp(0.3F + glms_vec3_dot(heading, actor->facing), LEAST_PACE, 1);
    float speed = glm_min(readiness, skt_pace_for_lean(self, actor)) * skt_order_speed(self);

    float run = skt_link_ahead(self) ? distance : run_to_goal(self, actor);
    passing_speed = skt_link_ahead(self) ? 0 : passing_speed;
    speed = glm_min(speed, sqrtf(glm_pow2(passing_speed) + self->body.acceleration * run));
    if (passing_speed <= 0) {
        speed = glm_min(speed, glm_max(distance, run / 2) * self->clock.rate);
    }
    return glms_vec3_scale(direction, speed);
}
