#include "sim/shared_routes.h"

#include "motion/planning.h"
#include "space/navmesh/bypass.h"

enum {
    NONE = SKT_SHARED_SEARCHES,

    // As the goal moves, those near it need a new search while the old still serves those far off.
    SEARCHES_PER_GROUP = 6,
};

// Of the way left. It is less than the drift at which an agent plans again, so a route lasts.
static const float STALEST_SHARE = 0.125F;

// Spreading a search that is staler than this would be work that soon has to be done again.
static const float STALEST_TO_SPREAD = 0.06F;

static const double IDLE_SECONDS = 5;
static const double PAUSE_SECONDS = 0.5;

// The one that has spread farthest, of those that are fresh enough.
static uint32_t find_search(const skt_shared_searches *self, skt_goal_group group,
                            const skt_mover *mover, float share) {
    vec3s goal = mover->order.goal_place.position;
    float most_drift = share * glms_vec3_distance(mover->place.position, goal);
    uint32_t best = NONE;
    for (uint32_t i = 0; i < SKT_SHARED_SEARCHES; i++) {
        const skt_shared_search *search = &self->searches[i];
        if (search->group == group && glms_vec3_distance(search->goal, goal) <= most_drift &&
            (best == NONE || search->work > self->searches[best].work)) {
            best = i;
        }
    }
    return best;
}

// Whether another of its goal group's searches is both fresher and wider.
static bool is_outgrown(const skt_shared_searches *self, const skt_shared_search *search,
                        vec3s goal) {
    for (uint32_t i = 0; i < SKT_SHARED_SEARCHES; i++) {
        const skt_shared_search *other = &self->searches[i];
        if (other->group == search->group && other->work >= search->work &&
            glms_vec3_distance2(other->goal, goal) < glms_vec3_distance2(search->goal, goal)) {
            return true;
        }
    }
    return false;
}

// A goal group never takes a search that another is using, so too many of them cannot thrash.
static uint32_t find_room(const skt_shared_searches *self, skt_goal_group group, vec3s goal,
                          const skt_clock *clock) {
    uint32_t idle = NONE;
    uint32_t smallest = NONE;
    uint32_t held = 0;
    for (uint32_t i = 0; i < SKT_SHARED_SEARCHES; i++) {
        const skt_shared_search *search = &self->searches[i];
        if (search->group == 0 || skt_seconds_since(clock, search->used_at) > IDLE_SECONDS) {
            idle = idle == NONE ? i : idle;
        } else if (search->group == group) {
            if (is_outgrown(self, search, goal)) {
                return i;
            }
            smallest = held == 0 || search->work < self->searches[smallest].work ? i : smallest;
            held++;
        }
    }
    return held < SEARCHES_PER_GROUP && idle != NONE ? idle : smallest;
}

static bool is_worth_spreading(skt_world *world, const skt_mover *mover) {
    return skt_goal_group_is_large(&world->field_cache.group_counts, &world->entities.registry,
                                   world->entities.movers, mover);
}

static uint32_t start_search(skt_world *world, skt_goal_group group, const skt_mover *mover) {
    skt_shared_searches *self = &world->planner.shared;

    // Most points are one agent's own, and not worth counting for.
    bool may_have_company = mover->order.tracked != SKT_NO_ENTITY ||
                            skt_group_counts_notice(&world->field_cache.group_counts, group);
    if (!may_have_company || world->clock.now < self->paused_until ||
        !is_worth_spreading(world, mover)) {
        return NONE;
    }
    vec3s goal = mover->order.goal_place.position;
    uint32_t index = find_room(self, group, goal, &world->clock);
    if (index != NONE) {
        self->searches[index] = (skt_shared_search){group, goal, 0, world->clock.now};
        world->field_cache.is_current[index] = false;
    }
    return index;
}

// After a restore this does a search's past work again, at no charge. NULL if it cannot.
static skt_field *field_of(skt_world *world, uint32_t index, const skt_navmesh *mesh) {
    const skt_shared_search *search = &world->planner.shared.searches[index];
    skt_field_cache *cache = &world->field_cache;
    if (!cache->is_current[index]) {
        skt_place root;
        cache->fields[index] = cache->fields[index] ? cache->fields[index] : skt_field_create();
        cache->is_current[index] =
            cache->fields[index] &&
            skt_nav_nearest(mesh, search->goal, skt_navmesh_size(mesh).radius, &root) &&
            skt_field_start(cache->fields[index], mesh, root) &&
            skt_field_spread(cache->fields[index], search->work);
    }
    return cache->is_current[index] ? cache->fields[index] : NULL;
}

static bool has_reached(skt_world *world, uint32_t index, const skt_mover *mover) {
    const skt_field *field = field_of(world, index, mover->mesh);
    return field && skt_field_has_settled(field, mover->place);
}

// A goal that has gone over a one-way link leaves a search that is of no use.
static bool is_on_the_way(const skt_field *field, const skt_mover *mover) {
    skt_poly_id root = skt_field_root(field).poly;
    return skt_nav_reachable(mover->mesh, mover->place.poly, root) &&
           skt_nav_reachable(mover->mesh, root, mover->order.goal_place.poly);
}

static skt_share_outcome read_route(skt_world *world, uint32_t slot, uint32_t index,
                                    int64_t *allowance) {
    skt_mover *mover = &world->entities.movers[slot];
    const skt_searches *searches = &world->searches;
    vec3s goal = world->planner.shared.searches[index].goal;
    skt_route route;
    skt_status status =
        skt_field_route(world->field_cache.fields[index], searches->floor, mover->place, &route);
    bool has_moved = !glms_vec3_eqv(goal, mover->order.goal_place.position);
    // In plain view of where the goal was, only a search of its own finds the way round a corner.
    bool serves = status == SKT_OK && !(route.count == 2 && has_moved) &&
                  skt_nav_bypass(searches->bypass, searches->floor, mover->mesh,
                                 &searches->blockers, &route) == SKT_OK;
    *allowance -= route.work;
    if (!serves) {
        return SKT_SEARCH_ALONE;
    }
    skt_take_route(mover, &world->entities.registry.actors[slot], &route, goal);
    return SKT_ROUTE_SHARED;
}

static skt_share_outcome use_search(skt_world *world, uint32_t slot, uint32_t index,
                                    int64_t *allowance) {
    const skt_mover *mover = &world->entities.movers[slot];
    skt_shared_search *search = &world->planner.shared.searches[index];
    skt_field *field = field_of(world, index, mover->mesh);
    if (!field || !is_on_the_way(field, mover)) {
        return SKT_SEARCH_ALONE;
    }
    bool is_settled = skt_field_has_settled(field, mover->place);
    if (!is_settled) {
        if (!is_worth_spreading(world, mover)) {
            return SKT_SEARCH_ALONE;
        }
        if (!skt_field_spread_to(field, mover->place, search->work + (uint32_t)*allowance)) {
            world->field_cache.is_current[index] = false;
            return SKT_SEARCH_ALONE;
        }
        is_settled = skt_field_has_settled(field, mover->place);
    }
    *allowance -= (int64_t)skt_field_work(field) - search->work;
    search->work = skt_field_work(field);
    search->used_at = world->clock.now;
    return is_settled ? read_route(world, slot, index, allowance) : SKT_STILL_SPREADING;
}

skt_share_outcome skt_share_route(skt_world *world, uint32_t slot, int64_t *allowance) {
    skt_shared_searches *self = &world->planner.shared;
    const skt_mover *mover = &world->entities.movers[slot];
    skt_entity agent = world->entities.registry.actors[slot].id;
    bool has_waited = self->waiting == agent;
    self->waiting = SKT_NO_ENTITY;
    if (!skt_needs_floor_route(mover) || mover->refusals.count > 0) {
        return SKT_SEARCH_ALONE;
    }

    skt_goal_group group = skt_goal_group_of(&world->field_cache.group_counts, mover);
    uint32_t index = find_search(self, group, mover, STALEST_SHARE);
    if (index != NONE && !has_waited && !has_reached(world, index, mover)) {
        index = find_search(self, group, mover, STALEST_TO_SPREAD);
    }
    if (index == NONE && has_waited) {
        // A goal or a mesh that changes faster than a search spreads would hold everyone up.
        self->paused_until = skt_step_after(&world->clock, world->clock.now, PAUSE_SECONDS);
    }
    index = index != NONE ? index : start_search(world, group, mover);
    skt_share_outcome outcome =
        index != NONE ? use_search(world, slot, index, allowance) : SKT_SEARCH_ALONE;
    if (outcome == SKT_STILL_SPREADING) {
        self->waiting = agent;
    }
    return outcome;
}

bool skt_has_shared_search(skt_world *world, const skt_mover *mover) {
    skt_goal_group group = skt_goal_group_of(&world->field_cache.group_counts, mover);
    return find_search(&world->planner.shared, group, mover, STALEST_SHARE) != NONE;
}
