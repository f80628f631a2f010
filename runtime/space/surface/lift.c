// Lift mode: one stretch of a floor route is moved on to a wall or a ceiling beside it.
#include "base/maths.h"
#include "base/memory.h"
#include "space/surface/lift_job.h"

// The search for a lift is choosy through the first half of each limit.
enum {
    MOST_TRIES = 256,
    MOST_SEARCH_WORK = 16000,
    MOST_STRETCH_WORK = 100000,
};

// In radii.
static const float GOOD_STRETCH = 6;
static const float LEAST_RISE = 1; // of the centre, in a launch
static const float LEAST_LEG = 0.01F;
static const float LANDING_GAP = 2; // between the landings that are tried

// Rays that point along the route make a body leap backwards, or overshoot.
static const float CHOOSY_LEAN = 0.3F;
// A clinging body comes down once the route leads away from its surface more than along it.
static const float LEAST_PROGRESS = 0.5F;

// The landings to try, in gaps from the waypoint that is nearest.
static const int LANDINGS[] = {1, 0, 2, -1, 3};

typedef struct hold {
    skt_surface_contact contact;
    uint32_t waypoint; // whose ray found it
} hold;

struct skt_lifter {
    skt_lift_waypoints waypoints;
    hold *holds;
    skt_place *corners;
    skt_leg *legs;
    uint32_t hold_capacity, corner_capacity, leg_capacity;
};

typedef struct planner {
    skt_lift_job job;
    const skt_lift_waypoint *waypoints;
    uint32_t waypoint_count;
    float spacing, radius;

    // The lift being tried.
    hold *holds;
    uint32_t hold_count;
    uint32_t landing;
    float launch_lift, drop_lift;
} planner;

typedef struct ray {
    vec3s direction;
    float length; // at which it should hit, give or take the allowance
    float reach;
} ray;

skt_lifter *skt_lifter_create(void) {
    return skt_alloc(1, sizeof(skt_lifter));
}

void skt_lifter_destroy(skt_lifter *lifter) {
    if (lifter) {
        SKT_FREE_ALL(lifter->waypoints.items, lifter->holds, lifter->corners, lifter->legs, lifter);
    }
}

static skt_surface_contact standing_at(const planner *plan, uint32_t waypoint) {
    vec3s feet = plan->waypoints[waypoint].place.position;
    return (skt_surface_contact){skt_along(feet, SKT_UP, plan->radius), SKT_UP};
}

static bool leads_on(const planner *plan, uint32_t waypoint) {
    return waypoint + 1 < plan->waypoint_count && plan->waypoints[waypoint + 1].plain;
}

static hold last_hold(const planner *plan) {
    return plan->holds[plan->hold_count - 1];
}

// The length of floor route that the lift has covered by one of its holds.
static float stretch_to(const planner *plan, hold held) {
    return plan->waypoints[held.waypoint].along - plan->waypoints[plan->holds[0].waypoint].along;
}

// Finds the contact on a wall or a ceiling where a waypoint's ray hits, and the ray's length.
static bool cast(planner *plan, uint32_t waypoint, ray aim, skt_surface_contact *contact,
                 float *length) {
    const skt_crawl_sphere *sphere = &plan->job.request->sphere;
    skt_bvh_hit hit;
    plan->job.work += SKT_LIFT_RAY_WORK;
    if (!skt_bvh_ray(sphere->bvh, standing_at(plan, waypoint).centre, aim.direction, aim.reach,
                     SKT_ALL_LAYERS, &hit) ||
        !skt_lift_may_hold(plan->job.request, &hit)) {
        return false;
    }
    *length = hit.distance;
    plan->job.work += SKT_LIFT_CLOSEST_WORK;
    vec3s centre = skt_along(hit.position, hit.normal, plan->radius);
    return skt_project(sphere, centre, plan->radius, contact) &&
           skt_surface_facing(contact->normal) != SKT_SURFACE_FLOOR;
}

// Carries the lift on to where a waypoint's ray hits.
static bool extend(planner *plan, uint32_t waypoint, ray aim) {
    skt_surface_contact from = last_hold(plan).contact;
    skt_surface_contact to;
    float length = 0;
    if (plan->job.work > MOST_STRETCH_WORK || !cast(plan, waypoint, aim, &to, &length) ||
        fabsf(length - aim.length) > plan->job.request->options->allowance * aim.length) {
        return false;
    }
    if (glms_vec3_distance(from.centre, to.centre) < LEAST_LEG * plan->radius) {
        return true;
    }
    if (!skt_lift_can_cling(&plan->job, from, to)) {
        return false;
    }
    plan->holds[plan->hold_count++] = (hold){to, waypoint};
    return true;
}

static uint32_t nearest_waypoint_on(const planner *plan, hold held) {
    uint32_t nearest = held.waypoint;
    while (leads_on(plan, nearest) &&
           skt_flat_distance(plan->waypoints[nearest + 1].place.position, held.contact.centre) <=
               skt_flat_distance(plan->waypoints[nearest].place.position, held.contact.centre)) {
        nearest++;
    }
    return nearest;
}

// Moves along the waypoints, but not past a leg that must be kept, nor back before `earliest`.
static uint32_t step_from(const planner *plan, uint32_t waypoint, int steps, uint32_t earliest) {
    for (; steps > 0 && leads_on(plan, waypoint); steps--) {
        waypoint++;
    }
    for (; steps < 0 && waypoint > earliest; steps++) {
        waypoint--;
    }
    return waypoint;
}

static bool land_at(planner *plan, uint32_t waypoint) {
    plan->landing = waypoint;
    plan->drop_lift = skt_lift_find_arc(&plan->job, last_hold(plan).contact,
                                        standing_at(plan, waypoint), SKT_MOVE_DROP);
    return plan->drop_lift > 0;
}

// The last resort is the waypoint that the hold was seen from.
static bool find_landing(planner *plan) {
    hold held = last_hold(plan);
    uint32_t nearest = nearest_waypoint_on(plan, held);
    float gap = ceilf(LANDING_GAP * plan->radius / plan->spacing);
    int stride = (int)glm_min(gap, (float)plan->waypoint_count);
    for (size_t i = 0; i < SKT_COUNT_OF(LANDINGS); i++) {
        if (land_at(plan, step_from(plan, nearest, LANDINGS[i] * stride, held.waypoint))) {
            return true;
        }
    }
    return nearest > held.waypoint && land_at(plan, held.waypoint);
}

// Gives up ever more of the last holds, down to `fewest`, until there is a clear drop.
static bool come_down(planner *plan, uint32_t fewest, float least_stretch) {
    for (uint32_t cut = 1; plan->hold_count >= fewest; cut *= 2) {
        if (stretch_to(plan, last_hold(plan)) < least_stretch) {
            return false;
        }
        if (find_landing(plan)) {
            return true;
        }
        if (plan->hold_count == fewest) {
            return false;
        }
        plan->hold_count = plan->hold_count > fewest + cut ? plan->hold_count - cut : fewest;
    }
    return false;
}

// Even over the upper half of a sphere, until its part along the route is scaled by `lean`.
static vec3s draw_direction(const planner *plan, uint32_t waypoint, float lean) {
    skt_random *random = plan->job.request->random;
    float height = skt_random_between(random, 0, 1);
    float angle = skt_random_between(random, 0, 2 * GLM_PIf);
    float out = sqrtf(1 - height * height);
    vec3s direction = skt_xyz(out * skt_cosf(angle), height, out * skt_sinf(angle));

    vec3s ahead = skt_flat_offset(plan->waypoints[waypoint].place.position,
                                  plan->waypoints[waypoint + 1].place.position);
    ahead = skt_direction_or(ahead, SKT_ZERO);
    direction = skt_along(direction, ahead, (lean - 1) * glms_vec3_dot(direction, ahead));
    return skt_direction_or(direction, SKT_UP);
}

// Chance brings a body down only once it has been up for a good stretch.
static void follow_ray(planner *plan, ray aim, float good_stretch) {
    const skt_lift_request *request = plan->job.request;
    float rate_up = request->options->chance / (float)(plan->waypoint_count - 1);
    uint32_t at = plan->holds[0].waypoint;
    while (leads_on(plan, at) && extend(plan, at + 1, aim)) {
        at++;
        if (stretch_to(plan, last_hold(plan)) >= good_stretch &&
            skt_random_unit(request->random) < 2 * rate_up) {
            return;
        }
    }
}

static bool try_lift(planner *plan, bool choosy) {
    const skt_lift_request *request = plan->job.request;
    uint32_t take_off = (uint32_t)(skt_random_bits(request->random) % (plan->waypoint_count - 1));
    if (!leads_on(plan, take_off)) {
        return false;
    }
    ray aim = {.direction = draw_direction(plan, take_off, choosy ? CHOOSY_LEAN : 1),
               .reach = request->options->reach};
    skt_surface_contact standing = standing_at(plan, take_off);
    skt_surface_contact first;
    if (!cast(plan, take_off, aim, &first, &aim.length) ||
        first.centre.y - standing.centre.y < LEAST_RISE * plan->radius) {
        return false;
    }
    plan->holds[0] = (hold){first, take_off};
    plan->hold_count = 1;

    float route_length = plan->waypoints[plan->waypoint_count - 1].along;
    float good_stretch = glm_min(GOOD_STRETCH * plan->radius, route_length / 2);
    float least_stretch = choosy ? good_stretch : 0;
    follow_ray(plan, aim, good_stretch);
    if (plan->hold_count < 2 || stretch_to(plan, last_hold(plan)) < least_stretch) {
        return false;
    }
    plan->launch_lift = skt_lift_find_arc(&plan->job, standing, first, SKT_MOVE_LAUNCH);
    return plan->launch_lift > 0 && come_down(plan, 2, least_stretch);
}

static bool find_lift(planner *plan) {
    const skt_lift_request *request = plan->job.request;
    if (skt_random_unit(request->random) >= request->options->chance) {
        return false;
    }
    uint32_t before = plan->job.work;
    for (int tries = 0; tries < MOST_TRIES && plan->job.work - before < MOST_SEARCH_WORK; tries++) {
        bool choosy = tries < MOST_TRIES / 2 && plan->job.work - before < MOST_SEARCH_WORK / 2;
        if (try_lift(plan, choosy)) {
            return true;
        }
    }
    return false;
}

// The nearest floor may be behind the wall that a body is on, and the route come round to it later.
static bool land_farther_on(planner *plan, float reach) {
    uint32_t before = plan->job.work;
    for (uint32_t i = 0; i < plan->waypoint_count && plan->job.work - before < MOST_SEARCH_WORK;
         i++) {
        vec3s feet = plan->waypoints[i].place.position;
        if (skt_flat_distance(feet, last_hold(plan).contact.centre) <= reach && land_at(plan, i)) {
            return true;
        }
        if (!leads_on(plan, i)) {
            break;
        }
    }
    return false;
}

// The floor nearest to a body on a wall is at the wall's foot, and a ray from there only grazes it.
// So each ray is aimed afresh, at where the body would be if its surface went on flat.
static bool stay_up(planner *plan, skt_surface_contact start) {
    const skt_crawl *options = plan->job.request->options;
    plan->holds[0] = (hold){start, 0};
    plan->hold_count = 1;
    vec3s feet = skt_feet_of(start, plan->radius);
    vec3s origin = standing_at(plan, 0).centre;
    float first_length = glms_vec3_distance(origin, feet);
    float reach = glm_max(options->reach, (1 + options->allowance) * first_length);

    for (uint32_t at = 0; leads_on(plan, at); at++) {
        vec3s next = standing_at(plan, at + 1).centre;
        vec3s step = glms_vec3_sub(next, standing_at(plan, at).centre);
        vec3s progress = skt_in_plane(step, start.normal);
        feet = glms_vec3_add(feet, progress);
        ray aim = {skt_direction_or(glms_vec3_sub(feet, next), SKT_UP),
                   glms_vec3_distance(next, feet), reach};
        if (glms_vec3_norm(progress) < LEAST_PROGRESS * glms_vec3_norm(step) ||
            !extend(plan, at + 1, aim)) {
            break;
        }
    }
    return come_down(plan, 1, 0) || land_farther_on(plan, reach);
}

static void add_corner(skt_lifter *lifter, skt_route *route, skt_place place, skt_leg leg) {
    if (route->count > 0) {
        vec3s before = lifter->corners[route->count - 1].position;
        route->length += glms_vec3_distance(before, place.position);
    }
    lifter->corners[route->count] = place;
    lifter->legs[route->count++] = leg;
}

static void add_waypoints(skt_lifter *lifter, skt_route *route, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        add_corner(lifter, route, lifter->waypoints.items[i].place, lifter->waypoints.items[i].leg);
    }
}

static void add_holds(skt_lifter *lifter, const planner *plan, skt_route *route) {
    for (uint32_t i = 0; i < plan->hold_count; i++) {
        skt_surface_contact contact = plan->holds[i].contact;
        bool launches = i == 0 && !plan->job.request->start_contact;
        skt_leg leg = {
            .move = launches ? SKT_MOVE_LAUNCH : SKT_MOVE_CRAWL,
            .linked = launches,
            .pinned = i + 1 == plan->hold_count,
            .lift = launches ? plan->launch_lift : 0,
            .clings = !launches,
            .surface = (uint8_t)skt_surface_facing(contact.normal),
            .normal = contact.normal,
        };
        add_corner(lifter, route, (skt_place){skt_feet_of(contact, plan->radius), SKT_NO_POLY},
                   leg);
    }
}

static void add_lifted(skt_lifter *lifter, const planner *plan, skt_route *route) {
    if (!plan->job.request->start_contact) {
        add_waypoints(lifter, route, 0, plan->holds[0].waypoint + 1);
        lifter->legs[route->count - 1].pinned = true;
    }
    add_holds(lifter, plan, route);

    const skt_lift_waypoint *landing = &plan->waypoints[plan->landing];
    skt_leg drop = {.move = SKT_MOVE_DROP,
                    .linked = true,
                    .pinned = landing->leg.pinned,
                    .lift = plan->drop_lift};
    add_corner(lifter, route, landing->place, drop);
    add_waypoints(lifter, route, plan->landing + 1, plan->waypoint_count);
}

// A waypoint gives at most one hold, and may stay in the route beside it.
static bool reserve_route(skt_lifter *lifter) {
    size_t most = lifter->waypoints.count;
    return SKT_RESERVE(lifter->holds, lifter->hold_capacity, most) &&
           SKT_RESERVE(lifter->corners, lifter->corner_capacity, 2 * most) &&
           SKT_RESERVE(lifter->legs, lifter->leg_capacity, 2 * most);
}

skt_status skt_lift_route(skt_lifter *lifter, const skt_lift_request *request,
                          const skt_route *floor, skt_route *route) {
    uint32_t floor_work = floor->work;
    planner plan = {.job = {request}, .radius = request->sphere.radius};
    if (!skt_lift_lay_waypoints(&plan.job, floor, &lifter->waypoints) || !reserve_route(lifter)) {
        *route = (skt_route){.work = floor_work + plan.job.work};
        return SKT_NO_MEMORY;
    }
    plan.waypoints = lifter->waypoints.items;
    plan.waypoint_count = lifter->waypoints.count;
    plan.spacing = lifter->waypoints.spacing;
    plan.holds = lifter->holds;

    bool lifted =
        request->start_contact ? stay_up(&plan, *request->start_contact) : find_lift(&plan);
    *route = (skt_route){lifter->legs, lifter->corners, .work = floor_work + plan.job.work};
    if (lifted) {
        add_lifted(lifter, &plan, route);
    } else if (request->start_contact) {
        return SKT_UNREACHABLE;
    } else {
        add_waypoints(lifter, route, 0, plan.waypoint_count);
    }
    return SKT_OK;
}
