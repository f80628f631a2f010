#include "motion/planning.h"

#include "motion/orders.h"
#include "motion/path.h"
#include "motion/side_footing.h"
#include "motion/take_off.h"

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
        skt_leg leg = skt_leg_to(route, i);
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
    // A new route would have a new take-off, and a moving goal would keep it from ever leaping.
    if (skt_is_winding_up(self)) {
        return true;
    }
    if (self->platforms) {
        skt_place unused;
        return self->mode != SKT_MODE_PLATFORM || !glms_vec3_eq(self->knock, 0) ||
               !skt_side_find_footing(self, skt_is_on_ladder(self), &unused);
    }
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
           self->order.avoided == SKT_NO_ENTITY && self->place.poly != SKT_NO_POLY &&
           !must_wait(self);
}

static bool is_path_valid(const skt_mover *self, const skt_space *space) {
    float radius = self->body.radius;
    skt_leg_query query = {
        .start = self->place.position,
        .goal = self->order.goal_place.position,
        .from = self->place,
        .centre = skt_is_clinging(self) ? self->cling.centre
                                        : skt_along(self->place.position, SKT_UP, radius),
    };
    for (uint32_t i = self->path.next; i < self->path.count; i++) {
        query.to = self->path.waypoints[i].place;
        query.leg = &self->path.waypoints[i].leg;
        if (!space->ops->is_valid(space, &query)) {
            return false;
        }
        query.from = query.to;
        query.centre = skt_along(query.to.position, query.leg->normal, radius);
    }
    return true;
}

void skt_review_route(skt_mover *self, const skt_space *space) {
    if (self->mesh) {
        self->order.wants_plan |= self->order.is_bypassing || !is_path_valid(self, space);
    }
}

// If memory has run out, the wish for a plan stands until the next step.
void skt_take_route(skt_mover *self, const skt_actor *actor, const skt_route *route, vec3s goal) {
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
    skt_start_path(self, actor, count);
}

uint32_t skt_plan_partial_path(skt_mover *self, const skt_actor *actor, skt_search *search) {
    skt_place goal = self->order.goal_place;
    skt_route route;
    if (skt_nav_partial_path(search, self->mesh, self->place, goal, &route) != SKT_OK ||
        !skt_reserve_waypoints(self, route.count)) {
        return route.work;
    }
    skt_start_path(self, actor, copy_route(self->path.waypoints, &route));
    float rest = glms_vec3_distance(route.corners[route.count - 1].position, goal.position);
    for (uint32_t i = 0; i < self->path.count; i++) {
        self->path.waypoints[i].remaining += rest;
    }
    self->order.remaining += rest;
    return route.work;
}

// The whole route, or else a partial one that the order allows.
static skt_status find_route(skt_mover *self, const skt_space *space, skt_route_query *query,
                             skt_route *route) {
    skt_order *order = &self->order;
    skt_status status = space->ops->route(space, query, route, NULL);
    if (status == SKT_OK && !space->ops->has_polygons) {
        order->shortfall = SKT_SHORTFALL_NONE;
    }
    query->reach = skt_longest_shortfall(self);
    if (status == SKT_OK || status == SKT_NO_MEMORY || query->reach == 0) {
        return status;
    }

    query->to.position = order->goal;
    query->enough = order->stop_distance;
    uint32_t spent = route->work;
    route->work = 1; // the least that asking costs
    skt_status partial = space->ops->route_towards(space, query, route, NULL);
    route->work += spent;
    skt_shortfall shortfall;
    if (partial != SKT_OK ||
        !skt_accepts_shortfall(self, order->goal, query->to.position, &shortfall)) {
        return partial == SKT_NO_MEMORY ? partial : status;
    }
    order->shortfall = (uint8_t)shortfall;
    if (space->ops->has_polygons) {
        order->goal_place = query->to;
    }
    return SKT_OK;
}

uint32_t skt_plan_route(skt_mover *self, const skt_actor *actor, const skt_space *space,
                        skt_random *random) {
    if (must_wait(self)) {
        return 0;
    }
    skt_order *order = &self->order;
    const skt_place ends[] = {self->place, order->goal_place};
    skt_route route = {.corners = ends, .count = 2, .work = 1};

    // Off the mesh there is only the straight line; the stuck timer asks again.
    skt_status status = SKT_OK;
    bool has_polygons = space->ops->has_polygons;
    if (self->platforms || (self->is_aloft && space->geometry) ||
        (self->mesh &&
         (self->place.poly != SKT_NO_POLY || skt_is_clinging(self) || !has_polygons))) {
        skt_route_query query = {
            .from = has_polygons ? self->place : skt_route_start(self, actor),
            .to = order->goal_place,
            .clings = skt_is_clinging(self),
            .contact = self->cling,
            .crawl = &order->crawl,
            .random = random,
            .ignores_heights = order->lands || order->tracked != SKT_NO_ENTITY,
        };
        skt_refuse_links(space->searches->floor, self->refusals.links, self->refusals.count);
        status = find_route(self, space, &query, &route);
        skt_refuse_links(space->searches->floor, NULL, 0);
    }
    // At the link that turned it back, it is about as near as it can get.
    if (status == SKT_UNREACHABLE && order->closest && self->refusals.count > 0) {
        order->shortfall = SKT_SHORTFALL_FAR;
        skt_arrive(self, actor);
        return route.work;
    }
    bool is_grace =
        status == SKT_OFF_MESH && order->tracked != SKT_NO_ENTITY && self->path.count > 0;
    if (status == SKT_UNREACHABLE || (status == SKT_OFF_MESH && !is_grace)) {
        skt_end_order(self, SKT_MOVE_STATUS_UNREACHABLE);
    }
    if (status == SKT_OK) {
        skt_take_route(self, actor, &route, order->goal_place.position);
    }
    return route.work;
}
