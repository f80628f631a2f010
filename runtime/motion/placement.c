#include "motion/placement.h"

#include "motion/probes.h"
#include "motion/stuck_timer.h"

static const float FLOOR_REACH = 2;
static const float SAME_PLACE = 0.01F;
static const float SHIN_HEIGHT = 0.15F;
static const float PAST_A_FACE = 0.001F;
static const float GOLDEN_ANGLE = 2.4F;

enum {
    FLOOR_PROBES = 24,
    GROUND_PROBES = 16,
    MOST_BACK_FACES = 4,
};

float skt_floor_reach(const skt_body *body) {
    return FLOOR_REACH + body->radius;
}

bool skt_find_floor(const skt_navmesh *mesh, const skt_body *body, skt_place hint, vec3s point,
                    skt_place *place) {
    // Walking over from the last place is far cheaper than a search, and keeps to the same storey.
    if (hint.poly != SKT_NO_POLY && skt_flat_distance(hint.position, point) < FLOOR_REACH) {
        skt_walk walk = skt_nav_trace(mesh, hint, point);
        skt_nav_ground(mesh, &walk.end);
        if (!walk.hit_wall && fabsf(walk.end.position.y - point.y) <= body->climb + SAME_PLACE) {
            *place = walk.end;
            return true;
        }
    }
    return skt_nav_nearest(mesh, point, skt_floor_reach(body), place);
}

bool skt_is_on_the_mesh(const skt_mover *self, vec3s point) {
    skt_place place;
    return skt_nav_nearest(self->mesh, point, SAME_PLACE, &place);
}

bool skt_stand_on_wall_near(const skt_mover *self, skt_actor *actor, const skt_bvh *bvh,
                            float reach, skt_surface_contact *contact) {
    skt_crawl_sphere sphere = skt_sphere_of(&self->body, bvh);
    // The nearest triangle to a point on the mesh may be a riser, or the side of a groove.
    if (!self->body.crawl.able || !self->mesh || skt_is_on_the_mesh(self, actor->position) ||
        !skt_contact_near(&sphere, actor->position, SKT_UP, reach, contact) ||
        skt_surface_facing(contact->normal) == SKT_SURFACE_FLOOR) {
        return false;
    }
    actor->position = skt_feet_of(*contact, sphere.radius);
    actor->previous = actor->position;
    actor->up = contact->normal;
    vec3s aside = glms_vec3_normalize(glms_vec3_ortho(contact->normal));
    actor->facing = skt_direction_or(skt_in_plane(actor->facing, contact->normal), aside);
    actor->gaze = actor->previous_facing = actor->facing;
    actor->previous_up = actor->up;
    return true;
}

vec3s skt_corner_on_way_back(vec3s feet, vec3s floor) {
    return floor.y > feet.y ? skt_xyz(feet.x, floor.y, feet.z) : skt_xyz(floor.x, feet.y, floor.z);
}

bool skt_first_front_face(const skt_bvh *bvh, vec3s origin, vec3s way, float reach,
                          skt_bvh_hit *contact) {
    for (int i = 0; i < MOST_BACK_FACES && reach > 0; i++) {
        if (!skt_bvh_ray(bvh, origin, way, reach, SKT_ALL_LAYERS, contact)) {
            return false;
        }
        if (!contact->back_face) {
            return true;
        }
        origin = skt_along(origin, way, contact->distance + PAST_A_FACE);
        reach -= contact->distance + PAST_A_FACE;
    }
    return false;
}

bool skt_find_ground(const skt_bvh *bvh, vec3s point, float above, float reach, vec3s *ground) {
    skt_bvh_hit contact;
    if (!skt_first_front_face(bvh, skt_along(point, SKT_UP, above), glms_vec3_negate(SKT_UP), reach,
                              &contact)) {
        return false;
    }
    *ground = contact.position;
    return true;
}

static float knee_of(const skt_body *body) {
    return glm_max(body->climb, SHIN_HEIGHT);
}

bool skt_is_unbroken_ground(const skt_bvh *level, const skt_body *body, vec3s from, vec3s to) {
    float knee = knee_of(body);
    vec3s ground;
    if (!skt_find_ground(level, from, SAME_PLACE, 2 * SAME_PLACE, &ground) ||
        skt_bvh_blocked(level, skt_along(from, SKT_UP, knee), skt_along(to, SKT_UP, knee),
                        SKT_ALL_LAYERS)) {
        return false;
    }
    vec3s stride = glms_vec3_divs(skt_flat_offset(from, to), GROUND_PROBES);
    for (int i = 0; i < GROUND_PROBES; i++) {
        if (!skt_find_ground(level, glms_vec3_add(ground, stride), knee, 2 * knee, &ground)) {
            return false;
        }
    }
    return fabsf(ground.y - to.y) <= SAME_PLACE;
}

bool skt_walk_towards_floor(const skt_mover *self, const skt_bvh *bvh, float stride, vec3s *feet) {
    const skt_bvh *level = skt_bvh_lowest(bvh);
    vec3s floor = self->place.position;
    if (!skt_is_unbroken_ground(level, &self->body, *feet, floor)) {
        return false;
    }
    vec3s next = skt_approach(*feet, floor, stride);
    if (glms_vec3_eqv(next, floor)) {
        *feet = floor;
        return true;
    }
    float knee = knee_of(&self->body);
    return skt_find_ground(level, next, knee, 2 * knee, feet);
}

// The back of a face is no bar: a body that is inside something has to come out through it.
static bool is_barred(const skt_bvh *bvh, vec3s from, vec3s to) {
    vec3s way = skt_direction_or(glms_vec3_sub(to, from), SKT_UP);
    skt_bvh_hit unused;
    return skt_first_front_face(bvh, skt_along(from, SKT_UP, SHIN_HEIGHT), way,
                                glms_vec3_distance(from, to), &unused);
}

static bool has_way_back(const skt_bvh *bvh, vec3s feet, vec3s floor) {
    vec3s corner = skt_corner_on_way_back(feet, floor);
    return !is_barred(bvh, feet, corner) && !is_barred(bvh, corner, floor);
}

// The nearest floor may lie behind a wall or above a ceiling. This looks round for some that does
// not, and failing that keeps to it, which is better than being stranded.
static void prefer_open_floor(skt_mover *self, vec3s feet, const skt_bvh *bvh) {
    if (has_way_back(bvh, feet, self->place.position)) {
        return;
    }
    float reach = skt_floor_reach(&self->body);
    for (int i = 1; i <= FLOOR_PROBES; i++) {
        float bearing = GOLDEN_ANGLE * (float)i;
        vec3s probe = skt_along(skt_along(feet, SKT_UP, SHIN_HEIGHT),
                                skt_xyz(skt_cosf(bearing), 0, skt_sinf(bearing)),
                                reach * (float)i / FLOOR_PROBES);
        skt_bvh_hit ground;
        skt_place place;
        if (skt_bvh_ray_down(bvh, probe, INFINITY, &ground) &&
            skt_nav_nearest(self->mesh, ground.position, reach, &place) &&
            has_way_back(bvh, feet, place.position)) {
            self->place = place;
            return;
        }
    }
}

void skt_relocate(skt_mover *self, const skt_actor *actor, const skt_bvh *bvh) {
    if (!self->mesh) {
        self->place = (skt_place){actor->position, SKT_NO_POLY};
        self->placement = SKT_IN_PLACE;
    } else if (skt_find_floor(self->mesh, &self->body, self->place, actor->position,
                              &self->place)) {
        skt_set_displaced(self,
                          glms_vec3_distance(self->place.position, actor->position) > SAME_PLACE);
        if (skt_is_displaced(self) && bvh && self->body.driver == SKT_DRIVER_SKITTER) {
            prefer_open_floor(self, actor->position, bvh);
        }
    } else {
        self->place = (skt_place){actor->position, SKT_NO_POLY};
        skt_set_displaced(self, true);
    }

    vec3s normal;
    vec3s upwards = skt_way_to_centre(self, actor);
    bool on_mesh = self->mesh && !skt_is_displaced(self);
    self->surface =
        on_mesh ? SKT_SURFACE_FLOOR
                : skt_probe_ground(bvh, actor->position, upwards, SKT_GROUND_DISTANCE, &normal);
}

// A frame takes one step or two, say, so one interval says little about the next.
static void time_report(skt_reports *reports, double seconds) {
    const double longest_frame = 0.05;
    const float weight = 0.2F;
    float latest = (float)skt_fmin(seconds, longest_frame);
    reports->interval =
        reports->interval > 0 ? glm_lerp(reports->interval, latest, weight) : latest;
}

void skt_report_position(skt_mover *self, skt_actor *actor, vec3s position, const vec3s *velocity) {
    skt_reports *reports = &self->reports;
    if (reports->latest_step != self->clock.world_step) {
        time_report(reports, skt_world_seconds_since(&self->clock, reports->latest_step));
        reports->earlier_position = actor->position;
        reports->earlier_step = reports->latest_step;
        reports->latest_step = self->clock.world_step;
    }
    actor->position = position;
    actor->previous = position;
    reports->estimated = !velocity;
    reports->facing.holds = false;

    if (velocity) {
        // The game's includes that of a piece which carries the body.
        actor->velocity =
            self->ride.piece ? glms_vec3_sub(*velocity, self->ride.velocity) : *velocity;
    } else if (reports->earlier_step != self->clock.world_step) {
        double seconds = skt_fmin(skt_world_seconds_since(&self->clock, reports->earlier_step),
                                  SKT_REPORT_LIFETIME_SECONDS);
        vec3s moved = glms_vec3_sub(position, reports->earlier_position);
        actor->velocity = glms_vec3_divs(moved, (float)seconds);
    }

    const float slowest_walk = 0.2F; // m/s
    vec3s heading = skt_flat(actor->velocity);
    if (!actor->is_agent && glms_vec3_norm(heading) >= slowest_walk) {
        actor->facing = actor->gaze = glms_vec3_normalize(heading);
        actor->previous_facing = actor->facing;
    }
}

void skt_expire_reports(skt_mover *self, skt_actor *actor) {
    if (self->reports.estimated &&
        skt_world_seconds_since(&self->clock, self->reports.latest_step) >
            SKT_REPORT_LIFETIME_SECONDS) {
        self->reports.estimated = false;
        actor->velocity = SKT_ZERO;
    }
}

void skt_keep_posture(skt_mover *self, skt_actor *actor) {
    bool is_low = self->body.crouch > 0 &&
                  (self->wants_to_crouch || (self->mesh && self->place.poly != SKT_NO_POLY &&
                                             skt_nav_is_low(self->mesh, self->place.poly)));
    if (is_low != self->crouching) {
        self->crouching = is_low;
        self->step_events |= is_low ? SKT_STEP_CROUCHED : SKT_STEP_STOOD;
        skt_stuck_timer_resume(self, actor);
    }
    actor->crouched = is_low;
    actor->height = is_low ? self->body.crouch : self->body.height;
}
