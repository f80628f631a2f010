#include "motion/planning.h"

#include "base/error.h"
#include "entity/body.h"
#include "motion/goal.h"
#include "motion/orders.h"
#include "motion/path.h"
#include "motion/placement.h"
#include "motion/take_off.h"

static const float ON_A_SURFACE = 0.08F; // radii

// A body may stand or cling on the back of a face, whose contacts are on the front.
static bool is_on_its_side(const skt_trip *trip, skt_surface_contact contact) {
    const skt_crawl_space *space = &trip->view.space;
    if (trip->contact) {
        return !skt_bvh_blocked(space->bvh, trip->contact->centre, contact.centre, SKT_ALL_LAYERS);
    }
    vec3s shin = skt_along(trip->from.position, SKT_UP, space->radius / 2);
    skt_place floor;
    return !skt_bvh_blocked(space->bvh, shin, contact.centre, SKT_ALL_LAYERS) || !trip->mesh ||
           !skt_nav_nearest(trip->mesh, trip->from.position, ON_A_SURFACE * space->radius, &floor);
}

static bool find_first_contact(const skt_trip *trip, skt_surface_contact *from) {
    const skt_crawl_space *space = &trip->view.space;
    float reach = skt_floor_reach(trip->body);
    vec3s feet = trip->from.position;
    return (trip->contact && skt_project(space, trip->contact->centre, reach, from) &&
            is_on_its_side(trip, *from)) ||
           (skt_contact_near(space, feet, SKT_UP, reach, from) && is_on_its_side(trip, *from)) ||
           (skt_surface_nearest(&trip->view, feet, reach, SKT_ANY_SURFACE, from) &&
            is_on_its_side(trip, *from));
}

static float distance_from_feet(const skt_crawl_space *space, skt_surface_contact contact,
                                vec3s point) {
    return glms_vec3_distance(skt_feet_of(contact, space->radius), point);
}

// In a crease or a slot, the contact beside a point on a surface may have its feet on another one.
static void stand_on(const skt_crawl_view *view, vec3s point, skt_surface_contact *contact) {
    const skt_crawl_space *space = &view->space;
    float slack = ON_A_SURFACE * space->radius;
    skt_bvh_hit unused;
    if (distance_from_feet(space, *contact, point) <= space->radius ||
        !skt_bvh_closest(space->bvh, point, slack, ~space->avoided, &unused)) {
        return;
    }
    vec3s out = glms_vec3_sub(contact->centre, point);
    skt_surface_contact nearer;
    if (fabsf(glms_vec3_norm(out) - space->radius) < slack) {
        contact->normal = glms_vec3_normalize(out);
    } else if (skt_surface_nearest(view, point, space->radius / 2, SKT_ANY_SURFACE, &nearer) &&
               !skt_bvh_blocked(space->bvh, contact->centre, nearer.centre, SKT_ALL_LAYERS)) {
        *contact = nearer;
    }
}

static bool find_contacts(const skt_trip *trip, skt_surface_contact *from,
                          skt_surface_contact *to) {
    const skt_crawl_space *space = &trip->view.space;
    float reach = skt_floor_reach(trip->body);
    if (!find_first_contact(trip, from)) {
        return false;
    }
    vec3s near_side = glms_vec3_sub(from->centre, trip->to.position);
    if (!skt_contact_near(space, trip->to.position, near_side, reach, to) &&
        !skt_surface_nearest(&trip->view, trip->to.position, reach, SKT_ANY_SURFACE, to)) {
        return false;
    }
    stand_on(&trip->view, trip->to.position, to);
    return true;
}

static skt_status find_surface_route(const skt_searches *searches, const skt_trip *trip,
                                     skt_route *route) {
    skt_surface_contact from;
    skt_surface_contact to;
    if (!find_contacts(trip, &from, &to)) {
        return SKT_OFF_MESH;
    }
    return skt_surface_route_round(searches->surfaces, &trip->view, trip->crawl,
                                   &searches->blockers, from, to, route);
}

// From a wall or a ceiling, the floor route starts on the floor beneath if there is one.
static bool find_floor_under(const skt_trip *trip, skt_place *place) {
    vec3s point = trip->contact->centre;
    skt_bvh_hit ground;
    if (skt_bvh_ray(trip->view.space.bvh, point, glms_vec3_negate(SKT_UP), INFINITY, SKT_ALL_LAYERS,
                    &ground)) {
        point = ground.position;
    }
    return skt_nav_nearest(trip->mesh, point, INFINITY, place);
}

// The surface graph is the level's own, so only the mesh knows of an obstacle that spans a gap.
static bool is_bridged(const skt_trip *trip, skt_place to) {
    skt_place from;
    bool has_floor = trip->contact ? find_floor_under(trip, &from)
                                   : skt_nav_nearest(trip->mesh, trip->from.position,
                                                     skt_floor_reach(trip->body), &from);
    return has_floor && skt_nav_reachable(trip->mesh, from.poly, to.poly);
}

skt_crawl skt_crawl_for(const skt_trip *trip) {
    skt_crawl crawl = *trip->crawl;
    if (crawl.mode != SKT_CRAWL_SURFACE || !trip->mesh) {
        return crawl;
    }
    bool has_links = skt_body_leaps(trip->body) || skt_nav_has_hand_links(trip->mesh);
    if (!has_links && trip->view.edits.obstacle_count == 0) {
        return crawl;
    }
    skt_surface_contact from;
    skt_surface_contact to;
    skt_place floor;
    float radius = trip->body->radius;
    if (find_contacts(trip, &from, &to) && skt_surface_facing(to.normal) == SKT_SURFACE_FLOOR &&
        skt_surfaces_lie_apart(&trip->view, from, to) &&
        skt_nav_nearest(trip->mesh, skt_feet_of(to, radius), 2 * radius, &floor) &&
        (has_links || is_bridged(trip, floor))) {
        crawl.mode = SKT_CRAWL_LIFT;
        crawl.chance = 0;
    }
    return crawl;
}

static skt_status find_floor_route(const skt_searches *searches, const skt_trip *trip,
                                   skt_place from, skt_route *route) {
    SKT_TRY(skt_nav_route(searches->floor, trip->mesh, from, trip->to, route));
    return skt_nav_bypass(searches->bypass, searches->floor, trip->mesh, &searches->blockers,
                          route);
}

static skt_status find_lifted_route(const skt_searches *searches, const skt_trip *trip,
                                    skt_route *route) {
    skt_place from = trip->from;
    if (trip->contact && !find_floor_under(trip, &from)) {
        return SKT_OFF_MESH;
    }
    SKT_TRY(find_floor_route(searches, trip, from, route));

    bool is_aloft = trip->contact && skt_surface_facing(trip->contact->normal) != SKT_SURFACE_FLOOR;
    skt_lift_request request = {trip->mesh,  trip->view.space, trip->view.edits,
                                trip->crawl, trip->random,     is_aloft ? trip->contact : NULL};
    skt_route floor = *route;
    skt_status status = skt_lift_route(searches->lifter, &request, &floor, route);

    // With no clear way down, the plain route has the body let go where it is.
    if (status == SKT_UNREACHABLE) {
        *route = floor;
        return SKT_OK;
    }
    route->is_bypass = floor.is_bypass;
    return status;
}

skt_status skt_find_route(const skt_searches *searches, const skt_trip *trip, skt_route *route) {
    *route = (skt_route){.work = 1};
    switch (trip->crawl->mode) {
    case SKT_CRAWL_SURFACE:
        return find_surface_route(searches, trip, route);
    case SKT_CRAWL_LIFT:
        return find_lifted_route(searches, trip, route);
    default:
        return find_floor_route(searches, trip, trip->from, route);
    }
}

skt_status skt_find_partial_route(const skt_searches *searches, skt_trip *trip,
                                  skt_approach_query query, skt_route *route) {
    *route = (skt_route){.work = 1};
    if (trip->crawl->mode == SKT_CRAWL_SURFACE) {
        skt_surface_contact from;
        if (!find_first_contact(trip, &from)) {
            return SKT_OFF_MESH;
        }
        SKT_TRY(skt_surface_route_towards(searches->surfaces, &trip->view, trip->crawl, from,
                                          query.point, query.reach, route));
        trip->to = route->corners[route->count - 1];
        return SKT_OK;
    }
    query.from = trip->from;
    if (trip->contact && !find_floor_under(trip, &query.from)) {
        return SKT_OFF_MESH;
    }
    if (!skt_nav_nearest_reachable(trip->mesh, &query, &trip->to)) {
        return SKT_UNREACHABLE;
    }
    return skt_find_route(searches, trip, route);
}

static skt_path_point stay_at(const skt_path_point *point, bool pinned) {
    const skt_leg *leg = &point->leg;
    bool clings =
        leg->surface == SKT_SURFACE_WALL || leg->surface == SKT_SURFACE_CEILING || leg->clings;
    return (skt_path_point){
        .place = point->place,
        .leg = {.pinned = pinned, .clings = clings, .surface = leg->surface, .normal = leg->normal},
    };
}

// Every link gets a waypoint before it and one after, so that neither end of a route is special.
static uint32_t copy_route(skt_path_point *waypoints, const skt_route *route) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < route->count; i++) {
        skt_leg leg = route->legs ? route->legs[i] : (skt_leg){0};
        if (leg.linked && count > 0 && (count == 1 || waypoints[count - 1].leg.linked)) {
            waypoints[count] = stay_at(&waypoints[count - 1], true);
            count++;
        }
        waypoints[count++] = (skt_path_point){.place = route->corners[i], .leg = leg};
    }
    if (count > 0 && waypoints[count - 1].leg.linked) {
        waypoints[count] = stay_at(&waypoints[count - 1], false);
        count++;
    }
    return count;
}

static bool must_wait(const skt_mover *self) {
    // A new route would begin with a new run-up, and a moving goal would keep it from ever leaping.
    bool is_committed = skt_is_running_up(self) && self->stuck_timer.strikes == 0 &&
                        self->stuck_timer.frustration == 0 && !glms_vec3_eq(self->drive, 0);
    bool crawls = self->order.crawl.mode != SKT_CRAWL_OFF;
    bool is_in_the_air = self->mode == SKT_MODE_BALLISTIC || (crawls && skt_is_airborne(self));
    // It would take hold of the inside of whatever it has yet to step out of.
    bool is_on_its_way_out = crawls && skt_is_evicted(self) && self->place.poly != SKT_NO_POLY;
    return is_committed || is_in_the_air || is_on_its_way_out || (skt_is_clinging(self) && !crawls);
}

bool skt_needs_floor_route(const skt_mover *self) {
    return self->mesh && self->order.crawl.mode == SKT_CRAWL_OFF &&
           self->place.poly != SKT_NO_POLY && !must_wait(self);
}

static bool is_path_blocked(const skt_mover *self, const skt_blockers *blockers) {
    skt_bypass_query query = {self->mesh, blockers, self->place.position,
                              self->order.goal_place.position};
    float radius = self->body.radius;
    skt_place from = self->place;
    vec3s centre =
        skt_is_clinging(self) ? self->cling.centre : skt_along(from.position, SKT_UP, radius);
    for (uint32_t i = self->path.next; i < self->path.count; i++) {
        const skt_path_point *to = &self->path.waypoints[i];
        vec3s next_centre = skt_along(to->place.position, to->leg.normal, radius);
        if (skt_is_crawling_route(self) &&
            skt_crawl_is_blocked(&query, radius, centre, next_centre)) {
            return true;
        }
        bool is_walk = from.poly != SKT_NO_POLY && !to->leg.linked && !to->leg.clings;
        if (is_walk && skt_walk_is_blocked(&query, from, to->place.position)) {
            return true;
        }
        from = to->place;
        centre = next_centre;
    }
    return false;
}

void skt_review_route(skt_mover *self, const skt_blockers *blockers) {
    if (self->mesh) {
        self->order.wants_plan |= self->order.is_bypassing || is_path_blocked(self, blockers);
    }
}

// If memory has run out, the wish for a plan stands until the next step.
void skt_take_route(skt_mover *self, const skt_actor *actor, const skt_route *route, vec3s goal,
                    const skt_clock *clock) {
    if (!skt_reserve_waypoints(self, route->legs ? 2 * route->count + 1 : route->count)) {
        return;
    }
    if (skt_is_on_partial_path(self)) {
        self->stuck_timer.best_remaining = INFINITY; // that was a guess, and too low
    }
    skt_order *order = &self->order;
    uint32_t count = copy_route(self->path.waypoints, route);
    if (!glms_vec3_eqv(goal, order->goal_place.position)) {
        self->path.waypoints[count - 1].place = order->goal_place;
    }
    order->wants_plan = false;
    order->planned_goal = goal;
    order->is_bypassing = route->is_bypass;
    skt_start_path(self, actor, count, clock);
}

uint32_t skt_plan_partial_path(skt_mover *self, const skt_actor *actor, skt_search *search,
                               const skt_clock *clock) {
    skt_place goal = self->order.goal_place;
    skt_route route;
    if (skt_nav_partial_path(search, self->mesh, self->place, goal, &route) != SKT_OK ||
        !skt_reserve_waypoints(self, route.count)) {
        return route.work;
    }
    skt_start_path(self, actor, copy_route(self->path.waypoints, &route), clock);
    float rest = glms_vec3_distance(route.corners[route.count - 1].position, goal.position);
    for (uint32_t i = 0; i < self->path.count; i++) {
        self->path.waypoints[i].remaining += rest;
    }
    self->order.remaining += rest;
    return route.work;
}

// The whole route, or else a partial one that the order allows.
static skt_status find_route_for(skt_mover *self, const skt_searches *searches, skt_trip *trip,
                                 skt_route *route) {
    skt_order *order = &self->order;
    skt_status status = skt_find_route(searches, trip, route);
    if (status == SKT_OK && skt_is_crawling_route(self)) {
        order->shortfall = SKT_SHORTFALL_NONE;
    }
    skt_approach_query query = {
        .point = order->goal, .reach = skt_longest_shortfall(self), .enough = order->stop_distance};
    if (status == SKT_OK || status == SKT_NO_MEMORY || query.reach == 0) {
        return status;
    }

    uint32_t spent = route->work;
    skt_status partial = skt_find_partial_route(searches, trip, query, route);
    route->work += spent;
    skt_shortfall shortfall;
    if (partial != SKT_OK ||
        !skt_accepts_shortfall(self, order->goal, trip->to.position, &shortfall)) {
        return partial == SKT_NO_MEMORY ? partial : status;
    }
    order->shortfall = (uint8_t)shortfall;
    if (!skt_is_crawling_route(self)) {
        order->goal_place = trip->to;
    }
    return SKT_OK;
}

uint32_t skt_plan_route(skt_mover *self, const skt_actor *actor, const skt_searches *searches,
                        const skt_crawl_view *view, skt_random *random, const skt_clock *clock) {
    if (must_wait(self)) {
        return 0;
    }
    skt_order *order = &self->order;
    const skt_place ends[] = {self->place, order->goal_place};
    skt_route route = {.corners = ends, .count = 2, .work = 1};

    // Off the mesh there is only the straight line; the stuck timer asks again.
    skt_status status = SKT_OK;
    if (self->mesh &&
        (self->place.poly != SKT_NO_POLY || skt_is_clinging(self) || skt_is_crawling_route(self))) {
        skt_trip trip = {&self->body,
                         self->mesh,
                         &order->crawl,
                         *view,
                         random,
                         self->place,
                         order->goal_place,
                         skt_is_clinging(self) ? &self->cling : NULL};
        trip.from.position = skt_is_crawling_route(self) ? actor->position : trip.from.position;
        status = find_route_for(self, searches, &trip, &route);
    }
    bool is_grace =
        status == SKT_OFF_MESH && order->tracked != SKT_NO_ENTITY && self->path.count > 0;
    if (status == SKT_UNREACHABLE || (status == SKT_OFF_MESH && !is_grace)) {
        skt_end_order(self, SKT_MOVE_STATUS_UNREACHABLE);
    }
    if (status == SKT_OK) {
        skt_take_route(self, actor, &route, order->goal_place.position, clock);
    }
    return route.work;
}
