// Holding on to any surface, and crawling over it. The body is a sphere. Its centre follows legs
// that are known to be clear, and its feet and its up follow from whatever is nearest.
#include "motion/avoidance.h"
#include "motion/crawl_avoidance.h"
#include "motion/crawl_follow.h"
#include "motion/mode.h"
#include "motion/orientation.h"
#include "motion/placement.h"
#include "motion/steering.h"
#include "motion/stuck_timer.h"
#include "space/surface/terrain_costs.h"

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

static void enter(skt_mover *self, const skt_actor *actor, const skt_environment *env,
                  const skt_mode_change *change) {
    (void)env;
    self->mode = SKT_MODE_CLING;
    self->cling = change->contact;
    self->place = (skt_place){actor->position, SKT_NO_POLY};
    self->placement = SKT_IN_PLACE;
    self->surface = skt_surface_facing(self->cling.normal);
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
    vec3s above = skt_along(self->cling.centre, SKT_UP, LONGEST_STRIDE * radius);
    if (room_at(bvh, above, radius) > room &&
        !skt_bvh_blocked(bvh, self->cling.centre, above, SKT_ALL_LAYERS)) {
        self->cling.centre = above;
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
        vec3s centre = glms_vec3_add(self->cling.centre, shift);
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
            float room = room_at(bvh, self->cling.centre, radius);
            if (room_at(bvh, centre, radius) < room ||
                skt_bvh_blocked(bvh, self->cling.centre, centre, SKT_ALL_LAYERS)) {
                rise_out_of_groove(self, bvh, room);
                return room;
            }
        }
        self->cling = (skt_surface_contact){centre, nearest.normal};
    }
    return height;
}

static bool touches(const skt_mover *self, const skt_bvh *bvh, vec3s normal) {
    float radius = self->body.radius;
    skt_bvh_hit unused;
    return skt_bvh_closest(bvh, skt_along(self->cling.centre, normal, -radius), TOUCHING * radius,
                           ~self->body.crawl.avoid, &unused);
}

// In a crease a body touches two surfaces, and they take turns at being the nearer. It holds the
// one that its route means it to, or else the one that it held, unless it is heading into the
// other.
static vec3s choose_hold(const skt_mover *self, const skt_bvh *bvh, vec3s held, vec3s velocity) {
    vec3s nearest = self->cling.normal;
    const skt_agent_path *path = &self->path;
    bool has_legs = skt_has_clinging_leg(self);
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
// leans in a crease may have them towards a face that is nearer than the one which `normal` and
// `height` were measured from.
static vec3s place_feet(const skt_mover *self, const skt_actor *actor, const skt_bvh *bvh,
                        vec3s normal, float height) {
    height = glm_min(height, HOLD_REACH * actor->radius);
    skt_bvh_hit nearest;
    if (!glms_vec3_eqv(actor->up, normal) &&
        skt_bvh_closest(bvh, self->cling.centre, height, SKT_ALL_LAYERS, &nearest)) {
        height = nearest.distance;
    }
    return skt_along(self->cling.centre, actor->up, -height);
}

// Feet that have fallen behind the body still keep out of what is solid.
static vec3s trail_feet(const skt_mover *self, const skt_bvh *bvh, vec3s feet) {
    vec3s leg = glms_vec3_sub(feet, self->cling.centre);
    skt_bvh_hit hit;
    bool is_blocked = skt_bvh_ray(bvh, self->cling.centre, skt_direction_or(leg, SKT_UP),
                                  glms_vec3_norm(leg), SKT_ALL_LAYERS, &hit);
    return is_blocked ? hit.position : feet;
}

// Turning about its centre moves a body's feet too, so the turn and the move share its speed.
// Gives where the feet come to.
static vec3s advance(skt_mover *self, skt_actor *actor, const skt_bvh *bvh, vec3s velocity,
                     float pull, float top_speed) {
    const skt_surface_contact contact = self->cling;
    const vec3s up = actor->up;
    const vec3s facing = actor->facing;
    float longest = top_speed * self->clock.dt;
    float share = 1;
    for (;;) {
        float seconds = share * self->clock.dt;
        float height = carry(self, bvh, glms_vec3_scale(velocity, seconds), pull * seconds);
        vec3s nearest = self->cling.normal;
        self->cling.normal = choose_hold(self, bvh, contact.normal, velocity);
        skt_turn_upright(self, actor, share);
        vec3s feet = place_feet(self, actor, bvh, nearest, height);
        float length = glms_vec3_distance(actor->position, feet);
        if (share < 1 || length <= OVERSTRIDE * longest) {
            vec3s reached = skt_approach(actor->position, feet, longest);
            return length <= longest + UNNOTICED_LAG ? reached : trail_feet(self, bvh, reached);
        }
        share = longest / length;
        self->cling = contact;
        actor->up = up;
        actor->facing = facing;
    }
}

// The surface, or a knock, may have turned the body towards a neighbour.
static void stop_short_of_others(skt_mover *self, const skt_actor *actor, const skt_crowd *crowd,
                                 vec3s start) {
    vec3s shift = glms_vec3_sub(self->cling.centre, start);
    float share = skt_safe_share(crowd, self, actor, glms_vec3_scale(shift, self->clock.rate));
    if (share < 1) {
        self->cling.centre = skt_along(start, shift, share);
        vec3s feet = skt_along(self->place.position, shift, share - 1);
        self->place.position = skt_approach(
            actor->position, feet, glms_vec3_distance(actor->position, self->place.position));
    }
}

// The path follows the legs exactly, since only they are known to be clear.
static vec3s drive_towards(const skt_mover *self, vec3s wanted) {
    float most = self->body.acceleration * self->clock.dt;
    if (glms_vec3_eq(wanted, 0)) {
        return skt_approach(self->drive, SKT_ZERO, most);
    }
    return skt_limit_length(wanted, glms_vec3_norm(self->drive) + most);
}

// Whether it would touch what its costs bar, were it shifted.
static bool is_barred(const skt_mover *self, vec3s shift) {
    skt_crawl_terrain terrain = skt_crawl_terrain_of(self->mesh);
    float radius = self->body.radius;
    skt_surface_contact contact = {glms_vec3_add(self->cling.centre, shift), self->cling.normal};
    vec3s way = skt_direction_or(shift, SKT_ZERO);
    return skt_crawl_is_barred(&terrain, contact, radius) ||
           skt_nav_is_barred(self->mesh, skt_along(skt_feet_of(contact, radius), way, radius));
}

// Its route keeps off that, but a knock or a step aside knows nothing of it.
static bool strays(const skt_mover *self, vec3s velocity) {
    return self->body.cost_count > 0 && !glms_vec3_eqv(velocity, self->drive) &&
           is_barred(self, glms_vec3_scale(velocity, self->clock.dt));
}

static void crawl(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    bool has_legs = skt_has_clinging_leg(self);
    vec3s wanted = has_legs ? skt_follow_legs(self, actor, env->bvh) : SKT_ZERO;
    if (skt_pace_for_lean(self, actor) < 1) {
        skt_stuck_timer_queue(self);
    }
    self->drive = drive_towards(self, wanted);
    skt_crowd crowd;
    skt_gather_crowd(&crowd, self, actor, env->grid);
    vec3s velocity = skt_avoid_while_clinging(self, actor, &crowd);
    float top_speed = skt_speed_limit(self) + glms_vec3_norm(self->knock);
    velocity = glms_vec3_add(velocity, self->knock);
    if (strays(self, velocity)) {
        velocity = self->drive;
        self->knock = SKT_ZERO;
    }
    skt_fade_knock(self);

    // The pull must not be able to hold a slow body back from a leg that stands off the surface.
    float pull = self->body.crawl.pull;
    if (has_legs) {
        pull = glm_min(pull, glms_vec3_norm(self->drive) / 2);
    }
    vec3s start = self->cling.centre;
    self->place.position = advance(self, actor, env->bvh, velocity, pull, top_speed);
    stop_short_of_others(self, actor, &crowd, start);
    vec3s made = glms_vec3_scale(glms_vec3_sub(self->cling.centre, start), self->clock.rate);
    skt_note_crawl_hold_ups(self, &crowd, made);

    // While it turns from one surface to the next, it is still on the first.
    skt_surface surface = skt_surface_facing(actor->up);
    if (surface == skt_surface_facing(self->cling.normal)) {
        self->surface = surface;
    }
    self->desired =
        glms_vec3_scale(glms_vec3_sub(self->place.position, actor->position), self->clock.rate);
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

static bool is_idle_over_the_mesh(const skt_mover *self, const skt_actor *actor) {
    return !skt_is_moving(self) && skt_is_due(&self->clock, actor->id, DISMOUNT_INTERVAL) &&
           glms_vec3_eqv(actor->up, self->cling.normal) &&
           skt_is_on_the_mesh(self, actor->position);
}

static skt_mode_change dismount(skt_mover *self) {
    self->drive = skt_flat(self->drive);
    self->knock = skt_flat(self->knock);
    skt_mode_change next = skt_change_to(SKT_MODE_WALK, SKT_ZERO);
    next.leaves_the_step = true;
    return next;
}

// Wherever the game has really put the feet, the centre has gone with them.
static bool keeps_its_hold(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh) {
    vec3s shift = glms_vec3_sub(actor->position, self->place.position);
    self->cling.centre = glms_vec3_add(self->cling.centre, shift);
    skt_bvh_hit unused;
    return skt_bvh_closest(bvh, self->cling.centre, HOLD_REACH * actor->radius, SKT_ALL_LAYERS,
                           &unused);
}

static skt_mode_change step(skt_mover *self, skt_actor *actor, const skt_environment *env) {
    bool on_floor = self->surface == SKT_SURFACE_FLOOR;
    bool is_upright = skt_surface_facing(actor->up) == SKT_SURFACE_FLOOR;
    if (on_floor && is_upright && (needs_the_floor(self) || is_idle_over_the_mesh(self, actor))) {
        return dismount(self);
    }
    bool holds_on = (on_floor || !needs_the_floor(self)) && keeps_its_hold(self, actor, env->bvh);
    if (holds_on && skt_is_winding_up(self)) {
        self->place.position = actor->position;
    } else if (holds_on) {
        crawl(self, actor, env);
    }
    skt_keep_posture(self, actor);
    return holds_on ? SKT_STAY : skt_change_to(SKT_MODE_BALLISTIC, SKT_ZERO);
}

static skt_mode_change disturb(skt_mover *self, const skt_actor *actor,
                               const skt_disturbance *what) {
    if (what->kind == SKT_PUSHED) {
        if (self->surface != SKT_SURFACE_FLOOR &&
            glms_vec3_norm(what->push) >= self->body.crawl.grip) {
            return skt_change_to(SKT_MODE_BALLISTIC, what->push);
        }
        self->knock = skt_add_push(self->knock, skt_in_plane(what->push, actor->up));
    } else if (what->kind == SKT_MOVED) {
        self->drive = SKT_ZERO;
        self->order.wants_plan = skt_is_on_route(self);
        return skt_change_to(SKT_MODE_WALK, SKT_ZERO);
    }
    return SKT_STAY;
}

static void stream_state(skt_stream *stream, skt_mover *self) {
    SKT_STREAM(stream, &self->cling.centre, &self->cling.normal);
}

const skt_mode_ops skt_cling_mode = {
    .enter = enter, .step = step, .disturb = disturb, .stream = stream_state};
