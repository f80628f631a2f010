// A clinging body is a sphere. Its centre follows legs that are known to be clear, and its feet and
// its up follow from whatever is nearest.
#include "motion/cling.h"

#include "motion/avoidance.h"
#include "motion/crawl_avoidance.h"
#include "motion/crawl_follow.h"
#include "motion/obstacles.h"
#include "motion/placement.h"
#include "motion/steering.h"
#include "motion/stuck_timer.h"
#include "motion/throw.h"

// In radii: how far a surface can be and still be held, and the longest move between two looks at
// it.
static const float HOLD_REACH = 2.5F;
static const float LONGEST_STRIDE = 0.4F;
enum {
    MOST_STRIDES = 32
};

// In radii: the centre is pushed out to the first, and enters no slit that leaves less than the
// second.
static const float LEAST_HEIGHT = 0.9F * SKT_CRAWL_CLEARANCE;
static const float LEAST_ROOM = 0.55F;

static const float ON_THE_MESH = 0.01F;

// The up eases towards the normal at this rate, which irons out stairs and trim, and never turns
// more than this many degrees in a step.
static const float RIGHTING_RATE = 14;
static const float LEAST_RIGHTING_DEGREES_PER_SECOND = 60;
static const float MOST_RIGHTING_DEGREES = 15;

// It may take this share of the body's turn rate, which leaves a little for steering.
static const float RIGHTING_SHARE = 0.97F;

// A surface is touched within this many radii, and is another face if it is 35 degrees off.
static const float TOUCHING = 0.08F;
static const float OTHER_FACE_COSINE = 0.82F;

// A body is heading into a surface if more than this share of its speed is towards it.
static const float HEADING_INTO = 0.3F;

// A body that steps aside by less than this share of its speed is still on its route.
static const float ON_HEADING = 0.01F;

// Feet that would go farther in a step than this share of their limit have the step made shorter.
static const float OVERSTRIDE = 1.02F;
static const float UNNOTICED_LAG = 5e-4F; // metres

// An idle body on the floor asks whether it is over the mesh on one step in this many.
enum {
    DISMOUNT_INTERVAL = 8
};

void skt_take_hold(skt_mover *self, const skt_actor *actor, skt_surface_contact contact) {
    self->clinging = true;
    self->contact = contact;
    self->place = (skt_place){actor->position, SKT_NO_POLY};
    self->adrift = false;
    self->evicted = false;
    self->surface = skt_surface_facing(contact.normal);
}

// The nearest triangle to such a point may be a riser, or the side of a groove.
static bool is_on_the_mesh(const skt_mover *self, vec3s point) {
    skt_place place;
    return skt_nav_nearest(self->mesh, point, ON_THE_MESH, &place);
}

bool skt_hold_what_is_near(skt_mover *self, skt_actor *actor, const skt_bvh *bvh, float reach) {
    skt_crawl_space space = skt_space_of(&self->body, bvh);
    skt_surface_contact contact;
    if (!self->body.crawl.able || !self->mesh || is_on_the_mesh(self, actor->position) ||
        !skt_contact_near(&space, actor->position, SKT_UP, reach, &contact) ||
        skt_surface_facing(contact.normal) == SKT_SURFACE_FLOOR) {
        return false;
    }
    actor->position = skt_feet_of(contact, space.radius);
    actor->previous = actor->position;
    actor->up = contact.normal;
    vec3s aside = glms_vec3_normalize(glms_vec3_ortho(contact.normal));
    actor->facing = skt_direction_or(skt_in_plane(actor->facing, contact.normal), aside);
    actor->gaze = actor->facing;
    skt_take_hold(self, actor, contact);
    return true;
}

vec3s skt_wanted_normal(const skt_mover *self) {
    if (self->clinging) {
        return self->contact.normal;
    }
    return self->flight.sticks ? self->flight.normal : SKT_UP;
}

// Makes a share of this step's turn.
static void turn_upright(const skt_mover *self, skt_actor *actor, float share,
                         const skt_clock *clock) {
    vec3s wanted = skt_wanted_normal(self);
    if (glms_vec3_eqv(actor->up, wanted)) {
        return;
    }
    float apart = skt_angle_between(actor->up, wanted);
    float rate = glm_max(RIGHTING_RATE * apart, glm_rad(LEAST_RIGHTING_DEGREES_PER_SECOND));
    float most = glm_min(rate * clock->dt, glm_rad(MOST_RIGHTING_DEGREES));
    most = share * glm_min(most, RIGHTING_SHARE * skt_most_turn(self, clock));
    vec3s up = skt_turn_towards(actor->up, wanted, most, actor->facing);
    vec3s facing = skt_carry_over(actor->facing, actor->up, up);
    actor->up = up;
    actor->facing = glms_vec3_normalize(skt_in_plane(facing, up));
}

void skt_right_itself(const skt_mover *self, skt_actor *actor, const skt_clock *clock) {
    turn_upright(self, actor, 1, clock);
}

// The distance to the nearest surface, up to the least that a body needs.
static float room_at(const skt_bvh *bvh, vec3s centre, float radius) {
    skt_bvh_hit nearest;
    bool is_cramped = skt_bvh_closest(bvh, centre, LEAST_ROOM * radius, SKT_ALL_LAYERS, &nearest);
    return is_cramped ? nearest.distance : LEAST_ROOM * radius;
}

// A body that is too deep in a groove for its size has to come up before it can go anywhere.
static void rise_out_of_groove(skt_mover *self, const skt_bvh *bvh, float room) {
    float radius = self->body.radius;
    vec3s above = skt_along(self->contact.centre, SKT_UP, LONGEST_STRIDE * radius);
    if (room_at(bvh, above, radius) > room &&
        !skt_bvh_blocked(bvh, self->contact.centre, above, SKT_ALL_LAYERS)) {
        self->contact.centre = above;
    }
}

// Moves the centre in short strides, keeping it clear of everything and drawing it in. Gives the
// distance to the nearest surface, or INFINITY if there is none to hold.
static float carry(skt_mover *self, const skt_bvh *bvh, vec3s shift, float pull) {
    float radius = self->body.radius;
    float strides =
        glm_clamp(ceilf(glms_vec3_norm(shift) / (LONGEST_STRIDE * radius)), 1, MOST_STRIDES);
    shift = skt_limit_length(glms_vec3_divs(shift, strides), LONGEST_STRIDE * radius);

    float height = INFINITY;
    for (int i = 0; i < (int)strides; i++) {
        vec3s centre = glms_vec3_add(self->contact.centre, shift);
        skt_bvh_hit nearest;
        if (!skt_bvh_closest(bvh, centre, HOLD_REACH * radius, SKT_ALL_LAYERS, &nearest)) {
            return i == 0 && glms_vec3_eq(shift, 0) ? INFINITY
                                                    : glm_min(height, HOLD_REACH * radius);
        }
        float most = pull / strides;
        height = nearest.distance + glm_clamp(radius - nearest.distance, -most, most);
        height = glm_max(height, LEAST_HEIGHT * radius);
        centre = skt_along(nearest.position, nearest.normal, height);

        // In a wedge, being pushed out from one side would take it through the other.
        if (nearest.distance < LEAST_HEIGHT * radius) {
            float room = room_at(bvh, self->contact.centre, radius);
            if (room_at(bvh, centre, radius) < room ||
                skt_bvh_blocked(bvh, self->contact.centre, centre, SKT_ALL_LAYERS)) {
                rise_out_of_groove(self, bvh, room);
                return room;
            }
        }
        self->contact = (skt_surface_contact){centre, nearest.normal};
    }
    return height;
}

static bool touches(const skt_mover *self, const skt_bvh *bvh, vec3s normal) {
    float radius = self->body.radius;
    skt_bvh_hit unused;
    return skt_bvh_closest(bvh, skt_along(self->contact.centre, normal, -radius), TOUCHING * radius,
                           ~self->body.crawl.avoid, &unused);
}

// In a crease a body touches two surfaces, and they take turns at being the nearer. It holds the
// one that its route means it to, or else the one that it held, unless it is heading into the
// other.
static vec3s choose_hold(const skt_mover *self, const skt_bvh *bvh, vec3s held, vec3s velocity) {
    vec3s nearest = self->contact.normal;
    const skt_agent_path *path = &self->path;
    bool has_legs = path->count > 0 && path->waypoints[path->next].leg.clings;
    float speed = glms_vec3_norm(velocity);
    if (has_legs && glms_vec3_distance(velocity, self->drive) <= ON_HEADING * speed) {
        vec3s planned = path->waypoints[path->next].leg.normal;
        if (glms_vec3_dot(planned, nearest) > OTHER_FACE_COSINE) {
            return nearest;
        }
        if (touches(self, bvh, planned)) {
            return planned;
        }
    }
    bool keeps_hold = glms_vec3_dot(held, nearest) <= OTHER_FACE_COSINE &&
                      -glms_vec3_dot(velocity, nearest) <= HEADING_INTO * speed &&
                      touches(self, bvh, held);
    return keeps_hold ? held : nearest;
}

// The feet lie on the empty sphere round the centre, so they are never inside anything. A body that
// leans in a crease may have them towards a face that is nearer than the one which
// `normal` and `height` were measured from.
static vec3s place_feet(const skt_mover *self, const skt_actor *actor, const skt_bvh *bvh,
                        vec3s normal, float height) {
    height = glm_min(height, HOLD_REACH * actor->radius);
    skt_bvh_hit nearest;
    if (!glms_vec3_eqv(actor->up, normal) &&
        skt_bvh_closest(bvh, self->contact.centre, height, SKT_ALL_LAYERS, &nearest)) {
        height = nearest.distance;
    }
    return skt_along(self->contact.centre, actor->up, -height);
}

// Feet that have fallen behind the body still keep out of what is solid.
static vec3s trail_feet(const skt_mover *self, const skt_bvh *bvh, vec3s feet) {
    vec3s leg = glms_vec3_sub(feet, self->contact.centre);
    skt_bvh_hit hit;
    bool is_blocked = skt_bvh_ray(bvh, self->contact.centre, skt_direction_or(leg, SKT_UP),
                                  glms_vec3_norm(leg), SKT_ALL_LAYERS, &hit);
    return is_blocked ? hit.position : feet;
}

// Turning about its centre moves a body's feet too, so the turn and the move share its speed.
// Gives where the feet come to.
static vec3s advance(skt_mover *self, skt_actor *actor, const skt_bvh *bvh, vec3s velocity,
                     float pull, float top_speed, const skt_clock *clock) {
    const skt_surface_contact contact = self->contact;
    const vec3s up = actor->up;
    const vec3s facing = actor->facing;
    float longest = top_speed * clock->dt;
    float share = 1;
    for (;;) {
        float seconds = share * clock->dt;
        float height = carry(self, bvh, glms_vec3_scale(velocity, seconds), pull * seconds);
        vec3s nearest = self->contact.normal;
        self->contact.normal = choose_hold(self, bvh, contact.normal, velocity);
        turn_upright(self, actor, share, clock);
        vec3s feet = place_feet(self, actor, bvh, nearest, height);
        float length = glms_vec3_distance(actor->position, feet);
        if (share < 1 || length <= OVERSTRIDE * longest) {
            vec3s reached = skt_approach(actor->position, feet, longest);
            return length <= longest + UNNOTICED_LAG ? reached : trail_feet(self, bvh, reached);
        }
        share = longest / length;
        self->contact = contact;
        actor->up = up;
        actor->facing = facing;
    }
}

// The surface, or a knock, may have turned the body towards a neighbour.
static void stop_short_of_others(skt_mover *self, const skt_actor *actor, const skt_crowd *crowd,
                                 vec3s start, const skt_clock *clock) {
    vec3s shift = glms_vec3_sub(self->contact.centre, start);
    float share = skt_safe_share(crowd, self, actor, glms_vec3_scale(shift, clock->rate), clock);
    if (share < 1) {
        self->contact.centre = skt_along(start, shift, share);
        vec3s feet = skt_along(self->place.position, shift, share - 1);
        self->place.position = skt_approach(
            actor->position, feet, glms_vec3_distance(actor->position, self->place.position));
    }
}

// The path follows the legs exactly, since only they are known to be clear.
static vec3s drive_towards(const skt_mover *self, vec3s wanted, const skt_clock *clock) {
    float most = self->body.acceleration * clock->dt;
    if (glms_vec3_eq(wanted, 0)) {
        return skt_approach(self->drive, SKT_ZERO, most);
    }
    return skt_limit_length(wanted, glms_vec3_norm(self->drive) + most);
}

static void crawl(skt_mover *self, skt_actor *actor, const skt_terrain *terrain, bool has_legs,
                  const skt_clock *clock) {
    // Wherever the game has really put the feet, the centre has gone with them.
    self->contact.centre =
        glms_vec3_add(self->contact.centre, glms_vec3_sub(actor->position, self->place.position));
    skt_bvh_hit unused;
    if (!skt_bvh_closest(terrain->bvh, self->contact.centre, HOLD_REACH * actor->radius,
                         SKT_ALL_LAYERS, &unused)) {
        skt_let_go(self, actor, SKT_ZERO, clock);
        return;
    }

    vec3s wanted = has_legs ? skt_follow_legs(self, actor, terrain->bvh, clock) : SKT_ZERO;
    if (skt_pace_for_lean(self, actor) < 1) {
        skt_stuck_timer_queue(self, clock);
    }
    self->drive = drive_towards(self, wanted, clock);
    skt_crowd crowd;
    skt_gather_crowd(&crowd, self, actor, terrain->grid, clock);
    vec3s velocity = skt_avoid_while_clinging(self, actor, &crowd, clock);
    float top_speed = skt_speed_limit(self) + glms_vec3_norm(self->knock);
    velocity = glms_vec3_add(velocity, self->knock);
    skt_fade_knock(self, clock);

    // The pull must not be able to hold a slow body back from a leg that stands off the surface.
    float pull = self->body.crawl.pull;
    if (has_legs) {
        pull = glm_min(pull, glms_vec3_norm(self->drive) / 2);
    }
    vec3s start = self->contact.centre;
    self->place.position = advance(self, actor, terrain->bvh, velocity, pull, top_speed, clock);
    stop_short_of_others(self, actor, &crowd, start, clock);
    vec3s made = glms_vec3_scale(glms_vec3_sub(self->contact.centre, start), clock->rate);
    skt_note_crawl_hold_ups(self, &crowd, made, clock);

    // While it turns from one surface to the next, it is still on the first.
    skt_surface surface = skt_surface_facing(actor->up);
    if (surface == skt_surface_facing(self->contact.normal)) {
        self->surface = surface;
    }
    self->desired =
        glms_vec3_scale(glms_vec3_sub(self->place.position, actor->position), clock->rate);
    if (self->body.driver == SKT_DRIVER_SKITTER) {
        actor->position = self->place.position;
    }
}

// Whether the order has to be carried out on the mesh.
static bool needs_the_floor(const skt_mover *self) {
    if (!skt_is_moving(self) || self->order.kind == SKT_ORDER_LAUNCH) {
        return !self->body.crawl.able;
    }
    if (self->order.kind != SKT_ORDER_ROUTE || self->order.crawl.mode == SKT_CRAWL_OFF) {
        return true;
    }
    return self->path.count > 0 && !self->path.waypoints[self->path.next].leg.clings;
}

static void dismount(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh) {
    self->clinging = false;
    self->drive = skt_flat(self->drive);
    self->knock = skt_flat(self->knock);
    skt_relocate(self, actor, bvh);
}

static bool is_idle_over_the_mesh(const skt_mover *self, const skt_actor *actor,
                                  const skt_clock *clock) {
    return !skt_is_moving(self) && (clock->now + actor->id) % DISMOUNT_INTERVAL == 0 &&
           glms_vec3_eqv(actor->up, self->contact.normal) && is_on_the_mesh(self, actor->position);
}

bool skt_cling(skt_mover *self, skt_actor *actor, const skt_terrain *terrain,
               const skt_clock *clock) {
    bool has_legs = self->path.count > 0 && self->path.waypoints[self->path.next].leg.clings;
    if (!self->mesh || !(self->clinging || has_legs)) {
        return false;
    }
    if (!self->clinging) {
        vec3s normal = skt_way_to_centre(self, actor);
        skt_take_hold(
            self, actor,
            (skt_surface_contact){skt_along(actor->position, normal, actor->radius), normal});
        skt_mind_obstacles(self, actor, terrain);
    }

    bool on_floor = self->surface == SKT_SURFACE_FLOOR;
    bool is_upright = skt_surface_facing(actor->up) == SKT_SURFACE_FLOOR;
    if (on_floor && is_upright &&
        (needs_the_floor(self) || is_idle_over_the_mesh(self, actor, clock))) {
        dismount(self, actor, terrain->bvh);
        return false;
    }
    if (!on_floor && needs_the_floor(self)) {
        skt_let_go(self, actor, SKT_ZERO, clock);
    } else {
        crawl(self, actor, terrain, has_legs, clock);
    }
    return true;
}
