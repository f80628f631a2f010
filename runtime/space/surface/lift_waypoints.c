// The evenly spaced floor waypoints that lift mode casts its rays from.
#include "base/memory.h"
#include "space/surface/lift_job.h"

enum {
    MOST_SPACED = 1024, // waypoints; beyond this the spacing widens
    MOST_SPLITS = 5,    // one within another
    STEP_HALVINGS = 9,
    MOST_BENDS = 12,   // between two spaced waypoints
    MOST_LEFT_OUT = 2, // in a row
};

// In radii. A floor leg is split until a line this far above the feet is clear.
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
    const skt_crawl_sphere *sphere = &job->request->sphere;
    float height = GROUND_CLEARANCE * sphere->radius;
    job->work += SKT_LIFT_RAY_WORK;
    return skt_bvh_blocked(sphere->bvh, skt_along(from, SKT_UP, height),
                           skt_along(to, SKT_UP, height), SKT_ALL_LAYERS);
}

// Where to split a leg that cuts the ground: on the lip of a step if it has one, or else half way.
static skt_place find_bend(skt_lift_job *job, skt_place from, skt_place to) {
    skt_place middle = walk_to(job, from, glms_vec3_center(from.position, to.position));
    skt_place high = from.position.y > to.position.y ? from : to;
    skt_place low = from.position.y > to.position.y ? to : from;
    float least_step = GROUND_CLEARANCE * job->request->sphere.radius;
    bool moved = false;
    for (int i = 0; high.position.y - low.position.y > least_step; i++) {
        if (i == STEP_HALVINGS) {
            return moved ? high : middle;
        }
        skt_place probe = walk_to(job, high, glms_vec3_center(low.position, high.position));
        if (probe.position.y > (low.position.y + high.position.y) / 2) {
            high = probe;
            moved = true;
        } else {
            low = probe;
        }
    }
    return middle;
}

typedef struct bends {
    skt_place places[MOST_BENDS + 1]; // and the leg's end
    uint32_t count;
} bends;

// The waypoints that keep a leg above the ground. If none do, gives false and only the leg's end.
static bool find_bends(skt_lift_job *job, skt_place from, skt_place to, bends *found) {
    skt_place ahead[MOST_SPLITS + 1] = {to};
    uint32_t count = 1;
    found->count = 0;
    while (count > 0) {
        skt_place next = ahead[count - 1];
        if (!cuts_ground(job, from.position, next.position)) {
            found->places[found->count++] = next;
            from = next;
            count--;
        } else if (count <= MOST_SPLITS && found->count + count <= MOST_BENDS) {
            ahead[count++] = find_bend(job, from, next);
        } else {
            *found = (bends){{to}, 1};
            return false;
        }
    }
    return true;
}

static bool append_bends(skt_lift_waypoints *waypoints, const bends *found) {
    for (uint32_t i = 0; i < found->count; i++) {
        if (!append(waypoints, found->places[i], (skt_leg){.move = SKT_MOVE_WALK}, true)) {
            return false;
        }
    }
    return true;
}

// A waypoint that has no clear leg to it, as in a crack or under a step's nose, is left out.
static bool append_walk(skt_lift_job *job, skt_lift_waypoints *waypoints, skt_place to,
                        skt_leg leg) {
    skt_place from = last_place(waypoints);
    float length = glms_vec3_distance(from.position, to.position);
    uint32_t pieces = (uint32_t)ceilf(SPACING_SLACK * length / waypoints->spacing);
    uint32_t left_out = 0;
    bends found;
    for (uint32_t i = 1; i < pieces; i++) {
        skt_place last = last_place(waypoints);
        vec3s point = glms_vec3_lerp(from.position, to.position, (float)i / (float)pieces);
        if (!find_bends(job, last, walk_to(job, last, point), &found) && left_out < MOST_LEFT_OUT) {
            left_out++;
            continue;
        }
        left_out = 0;
        if (!append_bends(waypoints, &found)) {
            return false;
        }
    }
    find_bends(job, last_place(waypoints), to, &found);
    if (!append_bends(waypoints, &found)) {
        return false;
    }
    waypoints->items[waypoints->count - 1].leg = leg;
    return true;
}

// A walk from a pinned corner is a run-up.
static bool is_plain(const skt_route *route, uint32_t corner) {
    skt_leg leg = skt_leg_to(route, corner);
    return leg.move == SKT_MOVE_WALK && !leg.linked && !skt_leg_to(route, corner - 1).pinned;
}

bool skt_lift_lay_waypoints(skt_lift_job *job, const skt_route *floor,
                            skt_lift_waypoints *waypoints) {
    waypoints->count = 0;
    waypoints->spacing = glm_max(job->request->options->spacing, floor->length / MOST_SPACED);
    bool fits = append(waypoints, floor->corners[0], skt_leg_to(floor, 0), false);
    for (uint32_t i = 1; i < floor->count && fits; i++) {
        fits = is_plain(floor, i)
                   ? append_walk(job, waypoints, floor->corners[i], skt_leg_to(floor, i))
                   : append(waypoints, floor->corners[i], skt_leg_to(floor, i), false);
    }
    return fits;
}
