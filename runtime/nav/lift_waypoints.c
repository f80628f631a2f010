// The evenly spaced floor waypoints that lift mode casts its rays from.
#include "base/memory.h"
#include "nav/lift.h"

enum {
    MOST_SPACED = 1024, // waypoints; beyond this the spacing widens
    MOST_HALVINGS = 7,
    MOST_ADDED_AT_BENDS = 16, // between two spaced waypoints
};

// In radii. A floor leg is halved until a line this far above the feet is clear.
static const float GROUND_CLEARANCE = 0.5F;
// Rounding must not add a leg when the spacing divides the length.
static const float SPACING_SLACK = 0.999F;

static skt_place last_place(const skt_lift_waypoints *waypoints) {
    return waypoints->items[waypoints->count - 1].place;
}

static bool append(skt_lift_waypoints *waypoints, skt_place place, skt_leg leg, bool plain) {
    if (!SKT_RESERVE(waypoints->items, waypoints->capacity, waypoints->count + 1)) {
        return false;
    }
    float along = 0;
    if (waypoints->count > 0) {
        const skt_lift_waypoint *last = &waypoints->items[waypoints->count - 1];
        along = last->along + glms_vec3_distance(last->place.position, place.position);
    }
    waypoints->items[waypoints->count++] = (skt_lift_waypoint){place, leg, plain, along};
    return true;
}

static skt_place walk_to(skt_lift_job *job, skt_place from, vec3s to) {
    skt_place place = skt_nav_slide(job->request->mesh, from, to).end;
    skt_nav_ground(job->request->mesh, &place);
    job->work += SKT_LIFT_WALK_WORK;
    return place;
}

static bool cuts_ground(skt_lift_job *job, vec3s from, vec3s to) {
    const skt_crawl_space *space = &job->request->space;
    float height = GROUND_CLEARANCE * space->radius;
    job->work += SKT_LIFT_RAY_WORK;
    return skt_bvh_blocked(space->bvh, skt_along(from, SKT_UP, height),
                           skt_along(to, SKT_UP, height), SKT_ALL_LAYERS);
}

// Appends `to`, after any waypoints that are needed where the ground bends on the way.
static bool append_over_ground(skt_lift_job *job, skt_lift_waypoints *waypoints, skt_place to) {
    skt_place ahead[MOST_HALVINGS + 1] = {to};
    uint32_t count = 1;
    uint32_t added = 0;
    while (count > 0) {
        skt_place from = last_place(waypoints);
        vec3s next = ahead[count - 1].position;
        if (count <= MOST_HALVINGS && added < MOST_ADDED_AT_BENDS &&
            cuts_ground(job, from.position, next)) {
            ahead[count++] = walk_to(job, from, glms_vec3_center(from.position, next));
            added++;
        } else if (!append(waypoints, ahead[--count], (skt_leg){.move = SKT_WALK}, true)) {
            return false;
        }
    }
    return true;
}

static bool append_walk(skt_lift_job *job, skt_lift_waypoints *waypoints, skt_place to,
                        skt_leg leg) {
    vec3s from = last_place(waypoints).position;
    float length = glms_vec3_distance(from, to.position);
    uint32_t pieces = (uint32_t)ceilf(SPACING_SLACK * length / waypoints->spacing);
    for (uint32_t i = 1; i < pieces; i++) {
        vec3s point = glms_vec3_lerp(from, to.position, (float)i / (float)pieces);
        if (!append_over_ground(job, waypoints, walk_to(job, last_place(waypoints), point))) {
            return false;
        }
    }
    if (!append_over_ground(job, waypoints, to)) {
        return false;
    }
    waypoints->items[waypoints->count - 1].leg = leg;
    return true;
}

static skt_leg leg_of(const skt_route *route, uint32_t corner) {
    return route->legs ? route->legs[corner] : (skt_leg){.move = SKT_WALK};
}

// A walk from a pinned corner is a run-up.
static bool is_plain(const skt_route *route, uint32_t corner) {
    skt_leg leg = leg_of(route, corner);
    return leg.move == SKT_WALK && !leg.linked && !leg_of(route, corner - 1).pinned;
}

bool skt_lift_lay_waypoints(skt_lift_job *job, const skt_route *floor,
                            skt_lift_waypoints *waypoints) {
    waypoints->count = 0;
    waypoints->spacing = glm_max(job->request->options->spacing, floor->length / MOST_SPACED);
    bool fits = append(waypoints, floor->corners[0], leg_of(floor, 0), false);
    for (uint32_t i = 1; i < floor->count && fits; i++) {
        fits = is_plain(floor, i) ? append_walk(job, waypoints, floor->corners[i], leg_of(floor, i))
                                  : append(waypoints, floor->corners[i], leg_of(floor, i), false);
    }
    return fits;
}
