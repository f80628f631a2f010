#include "motion/right_of_way.h"

#include "motion/link_traffic.h"

static const float NEAR_CORNER = 3;
static const float HEAD_ON_SECONDS = 1.5F;

// With no more than this to go, an agent's business is with those beside it.
static const float LOCAL_ERRAND = 2;

static const float PRESSING_SECONDS = 0.6F;
static const float PRESSING_GAP = 0.1F;

// One is in another's way if it lies within this of straight ahead.
static const float AHEAD_COSINE = 0.3F;

static const float BESIDE_COSINE = 0.05F; // the same for crawlers, which jam side by side

// A rank is in metres. It is worse by this much for each body that it is passed on through, so that
// it dies out.
static const float RANK_PER_BODY = 0.05F;

// One that has pressed for this long in vain has the other in a dead end, and loses its rank.
static const float VAIN_SECONDS = 4;
static const float LOST_RANK = 1000;

// Two that have stood abreast for this long, with the way ahead open, are wedged in a doorway.
static const float WEDGED_SECONDS = 1.5F;
static const float ABREAST_COSINE = 0.6F;

// One at rest comes out of a nook for this long.
static const float STEP_OUT_SECONDS = 0.8F;
static const float STILL_SPEED = 0.15F;

// How much of a retreat is sideways, for each unit that is backwards.
static const float ASIDE_SHARE = 0.7F;
static const float RETREAT_PROBE = 5; // radii

vec3s skt_way_of(const skt_mover *self, const skt_actor *actor) {
    if (self->order.kind == SKT_ORDER_STRAIGHT) {
        return self->order.direction;
    }
    if (self->path.count == 0) {
        return SKT_ZERO;
    }
    if (skt_is_clinging(self)) {
        const skt_path_point *next = &self->path.waypoints[self->path.next];
        vec3s centre = skt_along(next->place.position, next->leg.normal, actor->radius);
        return skt_direction_or(glms_vec3_sub(centre, self->cling.centre), SKT_ZERO);
    }
    // Those who come at a doorway from its two sides are going the same way: through it. If that
    // gets them nowhere, they have met head on, short of the corner.
    const skt_agent_path *path = &self->path;
    vec3s offset = skt_flat_offset(actor->position, path->aim);
    vec3s way = skt_direction_or(offset, SKT_ZERO);
    if (path->next + 1 < path->count && glms_vec3_norm2(offset) < NEAR_CORNER * NEAR_CORNER &&
        self->stuck_timer.frustration < HEAD_ON_SECONDS) {
        vec3s onward = skt_flat_offset(path->waypoints[path->next].place.position,
                                       path->waypoints[path->next + 1].place.position);
        way = skt_direction_or(onward, way);
    }
    return way;
}

bool skt_is_passing(const skt_mover *self) {
    return skt_is_moving(self) && self->order.kind != SKT_ORDER_STRAIGHT &&
           self->order.remaining - self->order.stop_distance > LOCAL_ERRAND;
}

static float own_rank(const skt_mover *self) {
    float rank = glm_min(self->order.remaining, LOST_RANK);
    return self->stuck_timer.frustration > VAIN_SECONDS ? LOST_RANK + rank : rank;
}

void skt_describe_way(const skt_mover *self, const skt_actor *actor, skt_neighbour *item) {
    item->is_retreating = skt_is_retreating(self);
    item->is_bound_for_link = skt_is_bound_for_link(self);
    item->is_pressing = item->is_retreating || self->stuck_timer.frustration > PRESSING_SECONDS;
    item->way = item->is_retreating ? self->retreat.way : skt_way_of(self, actor);
    item->rank = item->is_retreating ? self->retreat.rank : own_rank(self);
}

// From -1 to 1: how squarely it stands in the other's way.
static float obstruction(const skt_bystander *other) {
    return -glms_vec3_dot(skt_direction_or(other->offset, SKT_ZERO), other->item->way);
}

// Walkers have a cushion too, with which they nudge those at rest and those going the same way.
static bool yields_by_direction(const skt_mover *self, const skt_actor *actor,
                                const skt_bystander *other) {
    const skt_neighbour *item = other->item;
    if (obstruction(other) < AHEAD_COSINE) {
        return false;
    }
    // One at rest that nudging has not shifted is in a passage, and passes the right of way on.
    if (!skt_is_moving(self)) {
        bool has_the_right = glms_vec3_dot(item->way, skt_right_of_way(&self->clock)) > 0;
        bool insists = item->is_passing && (item->rank > LOST_RANK || skt_is_retreating(self));
        return has_the_right && (insists || (item->is_retreating && item->rank > LOST_RANK));
    }
    vec3s way = skt_way_of(self, actor);
    if (glms_vec3_dot(way, item->way) >= 0) {
        return false;
    }
    if (item->is_retreating) {
        return true;
    }
    // One that has come off a link has nowhere to back out to.
    bool is_bound_for_link = skt_is_bound_for_link(self);
    if (is_bound_for_link != item->is_bound_for_link) {
        return is_bound_for_link;
    }
    // One that has all but arrived lets through those who have farther to go, if it cannot get by.
    // Doing so at once would keep it from ever arriving in a crowd.
    bool cannot_get_by = self->stuck_timer.frustration > HEAD_ON_SECONDS;
    if (!item->is_passing || (cannot_get_by && !skt_is_passing(self))) {
        return item->is_passing;
    }
    float lead = glms_vec3_dot(glms_vec3_sub(item->way, way), skt_right_of_way(&self->clock));
    return lead != 0 ? lead > 0 : item->id < actor->id;
}

static bool yields_by_rank(const skt_mover *self, const skt_actor *actor,
                           const skt_bystander *other) {
    const skt_neighbour *item = other->item;
    float rank = skt_is_moving(self) ? own_rank(self) : 2 * LOST_RANK;
    return obstruction(other) >= BESIDE_COSINE &&
           (item->rank != rank ? item->rank < rank : item->id < actor->id);
}

static bool goes_by_rank(const skt_mover *self, const skt_bystander *other) {
    return skt_is_clinging(self) || other->item->is_clinging;
}

// The neighbour with the best claim to make it retreat, or NULL.
static const skt_bystander *find_claimant(const skt_crowd *crowd, const skt_mover *self,
                                          const skt_actor *actor) {
    if (skt_is_moving(self) && self->order.kind != SKT_ORDER_ROUTE) {
        return NULL;
    }
    bool goes_on = skt_is_retreating(self);
    float reach = goes_on ? SKT_RETREAT_GAP : PRESSING_GAP;
    const skt_bystander *best = NULL;
    for (uint32_t i = 0; i < crowd->count && crowd->members[i].gap < reach; i++) {
        const skt_bystander *other = &crowd->members[i];
        if (other->item->stance != SKT_STANCE_MOVING || !(goes_on || other->item->is_pressing)) {
            continue;
        }
        if (!goes_by_rank(self, other)) {
            if (yields_by_direction(self, actor, other)) {
                return other;
            }
        } else if (yields_by_rank(self, actor, other) &&
                   (!best || other->item->rank < best->item->rank)) {
            best = other;
        }
    }
    return best;
}

// The neighbour that it is wedged beside and lags behind, or NULL.
static const skt_bystander *find_wedged(const skt_crowd *crowd, const skt_mover *self,
                                        const skt_actor *actor) {
    if (self->stuck_timer.frustration < WEDGED_SECONDS || !skt_is_moving(self) ||
        skt_is_clinging(self) || self->order.kind != SKT_ORDER_ROUTE) {
        return NULL;
    }
    vec3s way = skt_way_of(self, actor);
    const skt_bystander *leader = NULL;
    for (uint32_t i = 0; i < crowd->count && crowd->members[i].gap < PRESSING_GAP; i++) {
        const skt_bystander *other = &crowd->members[i];
        const skt_neighbour *item = other->item;
        bool is_ahead =
            glms_vec3_dot(skt_direction_or(other->offset, SKT_ZERO), way) > ABREAST_COSINE;
        if (is_ahead && (!item->is_passing || -obstruction(other) > ABREAST_COSINE)) {
            return NULL;
        }
        float lead = glms_vec3_dot(other->offset, glms_vec3_add(way, item->way));
        if (item->is_passing && item->is_pressing && !item->is_retreating &&
            glms_vec3_dot(way, item->way) > 0 && (lead != 0 ? lead > 0 : item->id < actor->id)) {
            leader = other;
        }
    }
    return leader;
}

static bool presses_in_vain(const skt_bystander *other) {
    return other->item->is_passing && !other->item->is_retreating && !other->item->is_clinging &&
           other->item->rank > LOST_RANK && obstruction(other) > 0;
}

// A walker at rest may bar the way from a nook, into which leaning only presses it, or be leant on
// from both ends of a passage. Gives the one of those with the least right of way, or NULL.
static const skt_bystander *find_leaner(const skt_crowd *crowd, const skt_actor *actor,
                                        const skt_clock *clock) {
    if (glms_vec3_norm(actor->velocity) >= STILL_SPEED * clock->scale) {
        return NULL;
    }
    const skt_bystander *weakest = NULL;
    for (uint32_t i = 0; i < crowd->count && crowd->members[i].gap < PRESSING_GAP; i++) {
        const skt_bystander *other = &crowd->members[i];
        if (!presses_in_vain(other)) {
            return NULL;
        }
        if (!weakest || glms_vec3_dot(glms_vec3_sub(other->item->way, weakest->item->way),
                                      skt_right_of_way(clock)) < 0) {
            weakest = other;
        }
    }
    return weakest;
}

// It comes out towards the other, who backs off before it. Its frustration counts the time left.
static bool steps_out_of_nook(const skt_crowd *crowd, skt_mover *self, const skt_actor *actor) {
    if (skt_is_moving(self) || skt_is_clinging(self)) {
        return false;
    }
    float *seconds = &self->stuck_timer.frustration;
    if (skt_is_retreating(self) && self->retreat.rank == 0) {
        *seconds = glm_max(*seconds - self->clock.dt, 0);
        return *seconds > 0;
    }
    const skt_bystander *leaner = find_leaner(crowd, actor, &self->clock);
    if (!leaner) {
        return false;
    }
    *seconds = STEP_OUT_SECONDS;
    self->retreat = (skt_retreat){skt_direction_or(leaner->offset, SKT_ZERO), 0};
    return true;
}

// How far a walker would get in a direction, sliding along walls.
static float room_to_retreat(const skt_mover *self, vec3s direction) {
    if (skt_is_clinging(self) || !self->mesh || self->place.poly == SKT_NO_POLY) {
        return RETREAT_PROBE;
    }
    vec3s start = self->place.position;
    vec3s target = skt_along(start, direction, RETREAT_PROBE * self->body.radius);
    return skt_flat_distance(start, skt_nav_slide(self->mesh, self->place, target).end.position);
}

vec3s skt_make_way(const skt_crowd *crowd, skt_mover *self, const skt_actor *actor) {
    if (steps_out_of_nook(crowd, self, actor)) {
        return self->retreat.way;
    }
    const skt_bystander *other = find_claimant(crowd, self, actor);
    if (!other) {
        other = find_wedged(crowd, self, actor);
        vec3s back = other ? glms_vec3_negate(skt_way_of(self, actor)) : SKT_ZERO;
        self->retreat = (skt_retreat){back, other ? other->item->rank + RANK_PER_BODY : 0};
        return back;
    }
    bool by_rank = goes_by_rank(self, other);
    vec3s normal = skt_is_clinging(self) ? self->cling.normal : SKT_UP;
    vec3s back = by_rank ? glms_vec3_negate(other->offset) : other->item->way;
    back = skt_direction_or(skt_in_plane(back, normal), SKT_ZERO);

    // It also steps out of the other's line.
    vec3s left = skt_direction_or(glms_vec3_cross(normal, other->item->way), SKT_ZERO);
    float side = glms_vec3_dot(other->offset, left) > 0 ? -1 : 1;
    vec3s direction = skt_direction_or(skt_along(back, left, side * ASIDE_SHARE), SKT_ZERO);
    vec3s mirrored = skt_direction_or(skt_along(back, left, -side * ASIDE_SHARE), SKT_ZERO);
    // Where the passage turns, the nearer side is a corner.
    if (2 * room_to_retreat(self, direction) < room_to_retreat(self, mirrored)) {
        direction = mirrored;
    }
    self->retreat = (skt_retreat){back, other->item->rank + RANK_PER_BODY};
    return direction;
}
