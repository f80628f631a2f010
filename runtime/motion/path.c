#include "motion/path.h"

#include "base/memory.h"
#include "motion/stuck_timer.h"

enum {
    FIRST_WAYPOINT_CAPACITY = 16
};

// In radii: the play that a body's middle needs across its way, for another to get by.
static const float PASSING_PLAY = 2.5F;

// An agent aims wide of a corner by this share of its radius.
static const float CORNER_BERTH = 0.25F;

bool skt_reserve_waypoints(skt_mover *self, uint32_t count) {
    if (count <= self->path.capacity) {
        return true;
    }
    // By a little, since paths are much of an agent's memory.
    uint32_t wanted = count > FIRST_WAYPOINT_CAPACITY ? count + count / 8 : FIRST_WAYPOINT_CAPACITY;
    if (wanted < count || !SKT_RESIZE(self->path.waypoints, wanted)) {
        return false;
    }
    self->path.capacity = wanted;
    return true;
}

void skt_aim_at_next(skt_mover *self, const skt_actor *actor) {
    uint32_t next = self->path.next;
    self->path.aim = skt_waypoint_at(self, next);
    if (self->order.kind != SKT_ORDER_ROUTE || skt_is_on_last_leg(self) ||
        self->path.waypoints[next].leg.pinned || self->path.waypoints[next].leg.clings) {
        return;
    }
    // Outside the corner and a little past it, from where the next leg is in plain view.
    vec3s in = skt_leg_direction(self, next);
    vec3s out = skt_leg_direction(self, next + 1);
    vec3s outside = skt_direction_or(glms_vec3_sub(in, out), SKT_ZERO);
    vec3s onward = skt_direction_or(glms_vec3_add(in, out), SKT_ZERO);
    vec3s berth = skt_along(outside, onward, 0.5F);
    self->path.aim = skt_along(self->path.aim, berth, CORNER_BERTH * actor->radius);
}

void skt_head_for(skt_mover *self, const skt_actor *actor, uint32_t waypoint) {
    self->path.next = waypoint;
    skt_aim_at_next(self, actor);
    skt_stuck_timer_expect(self, glms_vec3_distance(actor->position, self->path.aim));
}

void skt_start_path(skt_mover *self, const skt_actor *actor, uint32_t count) {
    skt_agent_path *path = &self->path;
    skt_path_point *waypoints = path->waypoints;
    waypoints[count - 1].remaining = 0;
    for (uint32_t i = count - 1; i > 0; i--) {
        vec3s leg = glms_vec3_sub(waypoints[i].place.position, waypoints[i - 1].place.position);
        if (waypoints[i].leg.clings) {
            // It is the centre that travels.
            vec3s turn = glms_vec3_sub(waypoints[i].leg.normal, waypoints[i - 1].leg.normal);
            leg = skt_along(leg, turn, self->body.radius);
        } else {
            leg = skt_travel_offset(self, SKT_ZERO, leg);
        }
        waypoints[i - 1].remaining = waypoints[i].remaining + glms_vec3_norm(leg);
    }
    path->count = count;
    self->order.remaining = waypoints[0].remaining;
    skt_head_for(self, actor, self->order.kind == SKT_ORDER_ROUTE ? 1 : 0);
}

bool skt_is_at_goal(const skt_mover *self, const skt_actor *actor) {
    const skt_order *order = &self->order;
    vec3s floor = order->goal_place.position;
    if (glms_vec3_distance(actor->position, order->goal) <= order->stop_distance) {
        return true;
    }
    // The game's physics seldom stops on the very spot.
    float tolerance = SKT_ARRIVAL_DISTANCE;
    if (self->body.driver == SKT_DRIVER_GAME) {
        tolerance += actor->radius / 4;
    }
    return skt_travel_distance(self, actor, floor) <= tolerance &&
           fabsf(floor.y - actor->position.y) < actor->height;
}

bool skt_has_play(const skt_mover *self, skt_place place, vec3s way, float radii) {
    float needed = radii * self->body.radius;
    vec3s aside = glms_vec3_scale(glms_vec3_cross(SKT_UP, way), needed);
    skt_walk left = skt_nav_trace(self->mesh, place, glms_vec3_add(place.position, aside));
    skt_walk right = skt_nav_trace(self->mesh, place, glms_vec3_sub(place.position, aside));
    return skt_flat_distance(left.end.position, right.end.position) >= needed;
}

float skt_narrow_length_before(const skt_mover *self, uint32_t waypoint, float most) {
    const int most_probes = 32;
    float stride = glm_max(2 * self->body.radius, most / (float)most_probes);
    float length = 0;
    for (uint32_t i = waypoint; i > 0 && length < most; i--) {
        skt_place place = self->path.waypoints[i].place;
        if (place.poly == SKT_NO_POLY || self->path.waypoints[i].leg.linked) {
            break;
        }
        vec3s back = glms_vec3_negate(skt_leg_direction(self, i));
        float left = skt_flat_distance(place.position, skt_waypoint_at(self, i - 1));
        while (left > 0 && length < most) {
            if (skt_has_play(self, place, back, PASSING_PLAY)) {
                return length;
            }
            float part = glm_min(stride, left);
            place = skt_nav_slide(self->mesh, place, skt_along(place.position, back, part)).end;
            left -= part;
            length += part;
        }
    }
    return 0;
}
