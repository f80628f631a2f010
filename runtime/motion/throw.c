#include "motion/throw.h"

#include "motion/cling.h"

// In radii: how far the centre of a flying body is from its feet, and the size of the ball that is
// swept. The ball is the smaller, so that it starts clear of what it leaves.
static const float CENTRE_HEIGHT = 0.7F;
static const float BALL = 0.65F;
static const float CRADLE_REACH = 0.99F * CENTRE_HEIGHT;

// A launch's arc clears its ends by this share of its length, and a little more.
static const float ARC_SHARE = 0.12F;
static const float LEAST_LIFT = 0.2F;
static const float CEILING_LIFT_SHARE = 0.7F;

// How near a surface must be to a launch's point to be what it means to land on.
static const float LANDING_REACH = 0.5F;

static const float TOUCHDOWN_DISTANCE = 0.1F;
static const float LEAST_FLIGHT_SECONDS = 0.15F;
static const float LONGEST_FLIGHT_SECONDS = 15;
static const float WEDGED_SPEED = 0.02F;
static const float LEAST_CRADLE_LEAN = 0.02F; // the upward parts of two normals, together
enum {
    MOST_GLANCES = 3
};

static vec3s flying_centre(const skt_mover *self, const skt_actor *actor) {
    vec3s upwards = skt_way_to_centre(self, actor);
    return self->clinging ? self->contact.centre
                          : skt_along(actor->position, upwards, CENTRE_HEIGHT * actor->radius);
}

void skt_let_go(skt_mover *self, const skt_actor *actor, vec3s velocity, const skt_clock *clock) {
    self->contact.centre = flying_centre(self, actor);
    self->flight = (skt_flight){.kind = SKT_THROWN, .began = clock->now, .has_left_ground = true};
    self->flight.arc.from = self->contact.centre;
    self->clinging = false;
    self->place = (skt_place){actor->position, SKT_NO_POLY};
    self->surface = SKT_SURFACE_AIR;
    self->drive = velocity;
    self->desired = velocity;
    self->knock = SKT_ZERO;
}

static float lift_for(const skt_mover *self, skt_arc arc, vec3s normal) {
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

void skt_launch(skt_mover *self, const skt_actor *actor, const skt_terrain *terrain,
                const skt_clock *clock) {
    vec3s normal = SKT_UP;
    skt_surface_contact contact;
    skt_crawl_space space = skt_space_of(&self->body, terrain->bvh);
    vec3s near_side = glms_vec3_sub(flying_centre(self, actor), self->order.goal);
    if (terrain->bvh &&
        skt_contact_near(&space, self->order.goal, near_side, LANDING_REACH, &contact)) {
        normal = contact.normal;
    }
    skt_arc arc = {flying_centre(self, actor),
                   skt_along(self->order.goal, normal, BALL * actor->radius), 0};
    arc.lift = lift_for(self, arc, normal);

    skt_let_go(self, actor, skt_arc_take_off(arc, terrain->gravity), clock);
    self->flight.arc = arc;
    self->flight.seconds = skt_arc_seconds(arc, terrain->gravity);
    self->flight.sticks =
        self->body.crawl.able && self->mesh && skt_surface_facing(normal) != SKT_SURFACE_FLOOR;
    self->flight.normal = normal;
    self->order.launched = true;
    self->step_events |= SKT_STEP_LAUNCHED;
    self->jump_move = SKT_MOVE_LAUNCH;
    self->jump_velocity = self->drive;
}

// A body sticks only to what faces much the way that it meant to land.
static bool try_to_stick(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh,
                         vec3s centre) {
    skt_crawl_space space = skt_space_of(&self->body, bvh);
    skt_surface_contact contact;
    bool sticks = self->flight.sticks &&
                  skt_project(&space, centre, 1.2F * actor->radius, &contact) &&
                  glms_vec3_dot(contact.normal, self->flight.normal) > 0.3F &&
                  glms_vec3_dot(contact.normal, self->drive) <= 0;
    if (sticks) {
        skt_take_hold(self, actor, (skt_surface_contact){centre, contact.normal});
    }
    return sticks;
}

static bool game_has_come_down(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh) {
    vec3s centre = skt_along(actor->position, actor->up, CENTRE_HEIGHT * actor->radius);
    skt_bvh_hit ground;
    return try_to_stick(self, actor, bvh, centre) ||
           (actor->velocity.y <= 0 &&
            skt_bvh_ray(bvh, skt_along(actor->position, SKT_UP, TOUCHDOWN_DISTANCE),
                        glms_vec3_negate(SKT_UP), 2 * TOUCHDOWN_DISTANCE, SKT_ALL_LAYERS, &ground));
}

// Where a ball goes that touches a surface. In a groove, out from one side is through the other.
static vec3s clear_of(const skt_bvh_hit *hit, vec3s centre, float radius, const skt_bvh *bvh) {
    vec3s outside = skt_along(hit->position, hit->normal, CENTRE_HEIGHT * radius);
    if (hit->distance > 0 || !skt_bvh_blocked(bvh, centre, outside, SKT_ALL_LAYERS)) {
        return outside;
    }
    vec3s above = skt_along(centre, SKT_UP, CENTRE_HEIGHT * radius);
    return skt_bvh_blocked(bvh, centre, above, SKT_ALL_LAYERS) ? centre : above;
}

// Whether the face that a ball has touched and one opposite hold it up between them, as in a V.
static bool is_cradled(const skt_bvh_hit *touched, vec3s centre, float radius, const skt_bvh *bvh) {
    skt_bvh_hit other;
    return skt_bvh_closest(bvh, centre, CRADLE_REACH * radius, SKT_ALL_LAYERS, &other) &&
           glms_vec3_dot(other.normal, touched->normal) < 0 &&
           other.normal.y + touched->normal.y > LEAST_CRADLE_LEAN;
}

// Gives whether the body has come to rest on something.
static bool sweep(skt_mover *self, skt_actor *actor, const skt_bvh *bvh, vec3s shift) {
    int overlaps = 0;
    for (int glance = 0; glance < MOST_GLANCES && !glms_vec3_eq(shift, 0); glance++) {
        float length = glms_vec3_norm(shift);
        vec3s direction = glms_vec3_divs(shift, length);
        skt_bvh_hit hit;
        if (!skt_bvh_sweep(bvh, self->contact.centre, BALL * actor->radius, direction, length,
                           SKT_ALL_LAYERS, &hit)) {
            self->contact.centre = glms_vec3_add(self->contact.centre, shift);
            return false;
        }

        overlaps += hit.distance == 0;
        self->contact.centre = clear_of(&hit, self->contact.centre, actor->radius, bvh);
        if (try_to_stick(self, actor, bvh, self->contact.centre)) {
            return true;
        }
        float into = glm_min(glms_vec3_dot(self->drive, hit.normal), 0);
        if (into < 0 && skt_surface_facing(hit.normal) == SKT_SURFACE_FLOOR) {
            actor->position = hit.position;
            return true;
        }
        if (self->drive.y < 0 && is_cradled(&hit, self->contact.centre, actor->radius, bvh)) {
            actor->position =
                skt_along(self->contact.centre, SKT_UP, -CENTRE_HEIGHT * actor->radius);
            return true;
        }
        self->drive = skt_along(self->drive, hit.normal, -into);
        shift = glms_vec3_scale(direction, length - hit.distance);
        shift = skt_along(shift, hit.normal, -glm_min(glms_vec3_dot(shift, hit.normal), 0));
    }
    // A slit that is too narrow hands the ball from side to side.
    bool is_wedged = overlaps == MOST_GLANCES || glms_vec3_norm(self->drive) < WEDGED_SPEED;
    return is_wedged && !glms_vec3_eq(shift, 0);
}

// The ball is only the lower part of a body that stands.
static bool bumps_its_head(const skt_mover *self, const skt_actor *actor, const skt_bvh *bvh,
                           float rise) {
    vec3s crown = skt_along(actor->position, SKT_UP, actor->height + rise);
    return rise > 0 && !self->body.crawl.able &&
           skt_bvh_blocked(bvh, self->contact.centre, crown, SKT_ALL_LAYERS);
}

bool skt_fly_free(skt_mover *self, skt_actor *actor, const skt_terrain *terrain,
                  const skt_clock *clock) {
    float flown = (float)skt_seconds_since(clock, self->flight.began);
    float fall = terrain->gravity * clock->dt;
    self->desired = skt_along(self->drive, SKT_UP, -fall / 2);
    self->drive.y -= fall;
    if (self->body.driver == SKT_DRIVER_GAME) {
        return flown > LONGEST_FLIGHT_SECONDS || (flown > LEAST_FLIGHT_SECONDS && terrain->bvh &&
                                                  game_has_come_down(self, actor, terrain->bvh));
    }

    vec3s shift = glms_vec3_scale(self->desired, clock->dt);
    bool is_over = flown > LONGEST_FLIGHT_SECONDS;
    if (!self->mesh && (self->body.driver != SKT_DRIVER_FIXED || !terrain->bvh)) {
        // In empty space there is nothing to land on but the point itself.
        is_over = flown + clock->dt >= self->flight.seconds;
        self->contact.centre =
            is_over ? self->flight.arc.to : glms_vec3_add(self->contact.centre, shift);
    } else {
        if (bumps_its_head(self, actor, terrain->bvh, shift.y)) {
            shift.y = self->drive.y = 0;
        }
        if (sweep(self, actor, terrain->bvh, shift)) {
            return true;
        }
    }
    actor->position = skt_along(self->contact.centre, actor->up, -CENTRE_HEIGHT * actor->radius);
    return is_over;
}
