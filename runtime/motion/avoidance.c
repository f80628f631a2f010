#include "motion/avoidance.h"

#include "motion/right_of_way.h"

// How far ahead, in metres between bodies and in seconds, a meeting is foreseen.
static const float FIXED_AGENT_FORESIGHT = 0.8F;
static const float HORIZON_SECONDS = 1.5F;
static const float SOONEST_SECONDS = 0.2F;
static const float PASSING_GAP = 0.12F;
static const float TOUCHING_GAP = 0.1F;
static const float BESIDE_GAP = 0.5F;

// Overlap shrinks by this share a second.
static const float SHOVE_RATE = 15;
static const float LEAST_SHOVE_SPEED = 1;
static const float CLOSING_SLACK = 1e-3F;

// An agent that is held up leans a little on those who must give way, which pushes them back. That
// clears a doorway.
static const float LEAN_PER_SECOND = 1.5F;
static const float POLITE_LEAN = 0.25F;

static const float JOSTLING_SECONDS = 0.9F;
static const float SHUFFLING_SPEED = 0.15F;

// How far apart their middles are when two pass in comfort.
static float passing_distance(const skt_bystander *other, const skt_actor *actor) {
    return actor->radius + other->item->radius + other->cushion + PASSING_GAP;
}

static bool is_worth_dodging(const skt_bystander *other, const skt_mover *self,
                             const skt_actor *actor) {
    const skt_neighbour *item = other->item;
    const skt_order *order = &self->order;
    if (item->id == order->tracked) {
        return false;
    }
    if (item->stance == SKT_STANCE_MOVING) {
        return true;
    }
    // Dodging whoever stands on the goal would only circle it.
    bool on_goal = skt_flat_distance(item->position, order->goal) < passing_distance(other, actor);
    return !on_goal && (item->stance != SKT_STANCE_TARGET || order->kind == SKT_ORDER_ROUTE);
}

static vec3s sidestep(const skt_bystander *other, const skt_mover *self, const skt_actor *actor,
                      vec3s preferred) {
    vec3s closing =
        skt_flat_offset(skt_in_own_time(&self->clock, other->item->velocity), preferred);
    float approach = glms_vec3_dot(other->offset, closing);
    if (approach <= 1e-4F) {
        return SKT_ZERO;
    }
    float seconds = approach / glms_vec3_norm2(closing);
    float meets_in = glm_max(other->gap, 0) / glms_vec3_norm(closing);
    float run = self->order.remaining - self->order.stop_distance;
    if (meets_in > HORIZON_SECONDS || meets_in * glms_vec3_norm(preferred) > run) {
        return SKT_ZERO;
    }

    // Where the other will be when they are closest.
    vec3s miss = skt_along(other->offset, closing, -seconds);
    float miss_distance = glms_vec3_norm(miss);
    float shortfall = passing_distance(other, actor) - miss_distance;
    if (shortfall <= 0) {
        return SKT_ZERO;
    }

    // Head on, everyone keeps right.
    vec3s away = miss_distance > PASSING_GAP / 2
                     ? glms_vec3_divs(miss, -miss_distance)
                     : glms_vec3_normalize(glms_vec3_cross(closing, SKT_UP));
    float share = other->item->stance == SKT_STANCE_MOVING ? 0.75F : 1.25F;
    return glms_vec3_scale(away, share * shortfall / glm_max(seconds, SOONEST_SECONDS));
}

// Whether there is room for the agent abreast of another, on one side.
static bool has_room_beside(const skt_crowd *crowd, const skt_bystander *other,
                            const skt_mover *self, const skt_actor *actor, vec3s side) {
    vec3s abreast = skt_along(other->item->position, side, actor->radius + other->item->radius);
    for (uint32_t i = 0; i < crowd->count; i++) {
        const skt_neighbour *item = crowd->members[i].item;
        if (item != other->item && item->stance == SKT_STANCE_FIXED &&
            skt_flat_distance(item->position, abreast) < actor->radius + item->radius) {
            return false;
        }
    }
    return !skt_nav_trace(self->mesh, self->place, abreast).hit_wall;
}

// A fixed agent never gives way, and a body may be jostled off its route. If the nearer way past
// one is shut by a wall or another, this gives the direction that takes the other; otherwise zero.
static vec3s long_way_round(const skt_crowd *crowd, const skt_bystander *other,
                            const skt_mover *self, const skt_actor *actor, vec3s preferred) {
    if (other->item->stance != SKT_STANCE_FIXED || other->gap > FIXED_AGENT_FORESIGHT ||
        self->order.kind != SKT_ORDER_ROUTE || !self->mesh || self->place.poly == SKT_NO_POLY) {
        return SKT_ZERO;
    }
    vec3s way = skt_direction_or(preferred, SKT_ZERO);
    vec3s left = glms_vec3_cross(SKT_UP, way);
    float ahead = glms_vec3_dot(other->offset, way);
    float aside = glms_vec3_dot(other->offset, left);
    float touching = actor->radius + other->item->radius;
    vec3s far_side = aside < 0 ? glms_vec3_negate(left) : left;
    if (ahead <= 0 || fabsf(aside) >= touching ||
        ahead > skt_flat_distance(actor->position, self->path.aim) + touching ||
        has_room_beside(crowd, other, self, actor, glms_vec3_negate(far_side)) ||
        !has_room_beside(crowd, other, self, actor, far_side)) {
        return SKT_ZERO;
    }

    vec3s towards = glms_vec3_normalize(other->offset);
    vec3s across = skt_direction_or(skt_in_plane(far_side, towards), far_side);
    float sine = glm_min(passing_distance(other, actor) / glms_vec3_norm(other->offset), 1);
    return skt_along(glms_vec3_scale(across, sine), towards, sqrtf(1 - sine * sine));
}

vec3s skt_dodge(const skt_crowd *crowd, const skt_mover *self, const skt_actor *actor,
                vec3s preferred) {
    float speed = glms_vec3_norm(preferred);
    vec3s aside = SKT_ZERO;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const skt_bystander *other = &crowd->members[i];
        if (!is_worth_dodging(other, self, actor)) {
            continue;
        }
        vec3s detour = long_way_round(crowd, other, self, actor, preferred);
        if (!glms_vec3_eq(detour, 0)) {
            return glms_vec3_scale(detour, speed);
        }
        aside = glms_vec3_add(aside, sidestep(other, self, actor, preferred));
    }
    return skt_limit_length(glms_vec3_add(preferred, skt_limit_length(aside, speed)), speed);
}

static bool gives_way(const skt_crowd *crowd, const skt_bystander *other, const skt_mover *self,
                      const skt_actor *actor) {
    const skt_neighbour *item = other->item;
    if (item->stance != SKT_STANCE_MOVING) {
        return true;
    }
    // Of two going the same way, the one in front goes first.
    vec3s way = skt_way_of(self, actor);
    float lead = glms_vec3_dot(way, item->way) > 0
                     ? -glms_vec3_dot(other->offset, glms_vec3_add(way, item->way))
                     : glms_vec3_dot(glms_vec3_sub(way, item->way), crowd->right_of_way);
    return lead != 0 ? lead > 0 : item->id > actor->id;
}

// The gap as this agent feels it: wider by as much as it is willing to lean.
static float felt_gap(const skt_crowd *crowd, const skt_bystander *other, const skt_mover *self,
                      const skt_actor *actor) {
    const skt_neighbour *item = other->item;
    if (item->stance == SKT_STANCE_TARGET) {
        return INFINITY;
    }
    float frustration = self->stuck_timer.frustration;
    if (item->stance == SKT_STANCE_FIXED || !skt_is_moving(self) || skt_is_clinging(self) ||
        frustration <= SKT_PATIENCE_SECONDS) {
        return other->gap;
    }
    if (!gives_way(crowd, other, self, actor)) {
        return other->gap;
    }
    float lean = glm_min((frustration - SKT_PATIENCE_SECONDS) * LEAN_PER_SECOND, POLITE_LEAN);
    return other->gap + lean * (actor->radius + item->radius + SKT_OVERLAP_SLACK);
}

static float hard_gap(const skt_bystander *other) {
    return other->item->stance == SKT_STANCE_TARGET ? INFINITY : other->gap + other->cushion;
}

static vec3s direction_to(const skt_bystander *other, const skt_actor *actor) {
    float distance = glms_vec3_norm(other->offset);
    if (distance > 1e-4F) {
        return glms_vec3_divs(other->offset, distance);
    }
    // Two on one spot part along a line that both work out from their ids.
    skt_random random = skt_random_stream(actor->id + other->item->id, actor->id ^ other->item->id);
    float angle = skt_random_between(&random, 0, 2 * GLM_PIf);
    return glms_vec3_scale(skt_xyz(skt_cosf(angle), 0, skt_sinf(angle)),
                           actor->id < other->item->id ? 1 : -1);
}

static inline vec3s slide_past(const skt_crowd *crowd, const skt_mover *self,
                               const skt_actor *actor, vec3s velocity, bool is_hard) {
    // Sliding along one neighbour can head into another, so go round again; the nearest goes last.
    enum {
        PASSES = 3
    };
    float speed = glms_vec3_norm(velocity);
    bool changed = speed > 0;
    for (int pass = 0; pass < PASSES && changed; pass++) {
        changed = false;
        for (uint32_t i = crowd->count; i-- > 0;) {
            const skt_bystander *other = &crowd->members[i];
            float gap = is_hard ? hard_gap(other) : felt_gap(crowd, other, self, actor);
            float fastest = skt_fastest_closing(gap, &self->clock);
            if (fastest >= speed) {
                continue;
            }
            vec3s towards = direction_to(other, actor);
            float excess = glms_vec3_dot(velocity, towards) - fastest;
            if (excess > CLOSING_SLACK) {
                velocity = skt_along(velocity, towards, -excess);
                changed = true;
            }
        }
    }
    return velocity;
}

vec3s skt_keep_spacing(const skt_crowd *crowd, const skt_mover *self, const skt_actor *actor,
                       vec3s velocity) {
    return slide_past(crowd, self, actor, velocity, false);
}

vec3s skt_keep_apart(const skt_crowd *crowd, const skt_mover *self, const skt_actor *actor,
                     vec3s velocity) {
    velocity = slide_past(crowd, self, actor, velocity, true);
    return glms_vec3_scale(velocity, skt_safe_share(crowd, self, actor, velocity));
}

float skt_safe_share(const skt_crowd *crowd, const skt_mover *self, const skt_actor *actor,
                     vec3s velocity) {
    float speed = glms_vec3_norm(velocity);
    float share = 1;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const skt_bystander *other = &crowd->members[i];
        float fastest = skt_fastest_closing(hard_gap(other), &self->clock);
        fastest += 2 * CLOSING_SLACK;
        if (fastest < speed) {
            float closing = glms_vec3_dot(velocity, direction_to(other, actor));
            share = closing * share > fastest ? fastest / closing : share;
        }
    }
    return share;
}

vec3s skt_shove(const skt_crowd *crowd, const skt_mover *self, const skt_actor *actor) {
    if (self->scattering > 0) {
        return skt_scatter(self, actor);
    }
    float rate = glm_min(SHOVE_RATE, self->clock.rate / 4);
    vec3s shove = SKT_ZERO;
    for (uint32_t i = 0; i < crowd->count && crowd->members[i].gap < -SKT_OVERLAP_SLACK; i++) {
        float overlap = -felt_gap(crowd, &crowd->members[i], self, actor);
        if (overlap > SKT_OVERLAP_SLACK) {
            vec3s towards = direction_to(&crowd->members[i], actor);
            shove = skt_along(shove, towards, -rate * (overlap - SKT_OVERLAP_SLACK / 2));
        }
    }
    return skt_limit_length(shove, glm_max(self->body.speed, LEAST_SHOVE_SPEED));
}

bool skt_touches_anyone(const skt_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count && crowd->members[i].gap < TOUCHING_GAP; i++) {
        if (crowd->members[i].item->stance != SKT_STANCE_TARGET) {
            return true;
        }
    }
    return false;
}

static bool has_fixed_agent_within(const skt_crowd *crowd, float gap) {
    for (uint32_t i = 0; i < crowd->count && crowd->members[i].gap < gap; i++) {
        if (crowd->members[i].item->stance == SKT_STANCE_FIXED) {
            return true;
        }
    }
    return false;
}

bool skt_touches_a_fixed_agent(const skt_crowd *crowd) {
    return has_fixed_agent_within(crowd, TOUCHING_GAP);
}

bool skt_is_beside_a_fixed_agent(const skt_crowd *crowd) {
    return has_fixed_agent_within(crowd, BESIDE_GAP);
}

bool skt_touches_an_idle_agent(const skt_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count && crowd->members[i].gap < TOUCHING_GAP; i++) {
        const skt_neighbour *item = crowd->members[i].item;
        if (item->stance != SKT_STANCE_TARGET && !item->is_passing) {
            return true;
        }
    }
    return false;
}

bool skt_is_in_a_queue(const skt_crowd *crowd, vec3s way) {
    bool has_one_ahead = false;
    for (uint32_t i = 0; i < crowd->count && crowd->members[i].gap < BESIDE_GAP; i++) {
        const skt_bystander *other = &crowd->members[i];
        const skt_neighbour *item = other->item;
        if (item->stance == SKT_STANCE_MOVING && !item->is_passing && other->gap < TOUCHING_GAP) {
            return false;
        }
        // One that has backed into a nook has the queue beside it.
        bool is_beside = item->is_pressing && other->gap < TOUCHING_GAP;
        has_one_ahead |= item->is_passing && (is_beside || glms_vec3_dot(other->offset, way) > 0);
    }
    return has_one_ahead;
}

bool skt_crowd_is_flowing(const skt_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count; i++) {
        const skt_neighbour *item = crowd->members[i].item;
        if (item->stance == SKT_STANCE_MOVING &&
            glms_vec3_dot(item->velocity, item->way) > SHUFFLING_SPEED * crowd->clock->scale) {
            return true;
        }
    }
    return false;
}

bool skt_goal_is_taken(const skt_crowd *crowd, const skt_mover *self, const skt_actor *actor) {
    const skt_order *order = &self->order;
    float distance = skt_flat_distance(actor->position, order->goal);
    bool is_in_vain = self->stuck_timer.strikes >= 1 &&
                      self->stuck_timer.frustration > JOSTLING_SECONDS &&
                      glms_vec3_norm(self->desired) < SHUFFLING_SPEED;
    for (uint32_t i = 0; i < crowd->count && crowd->members[i].gap < TOUCHING_GAP; i++) {
        const skt_neighbour *item = crowd->members[i].item;
        float both = actor->radius + item->radius;
        float its_distance = skt_flat_distance(item->position, order->goal);
        if (item->stance == SKT_STANCE_FIXED && its_distance < both) {
            return true;
        }
        // Two who reach one goal together would jostle for it for ever.
        if (item->stance == SKT_STANCE_MOVING && !item->is_passing &&
            distance < glm_min(actor->radius, its_distance) && its_distance < both &&
            self->stuck_timer.strikes >= 1) {
            return true;
        }
        // One at rest on the goal has been leant on in vain, so it has nowhere to be nudged to.
        bool rests = item->stance == SKT_STANCE_RESTING || item->stance == SKT_STANCE_SETTLED;
        if (rests && its_distance < both && order->remaining < 2 * both && is_in_vain) {
            return true;
        }
        bool got_there_first = item->stance == SKT_STANCE_SETTLED && its_distance < distance &&
                               glms_vec3_distance(item->goal, order->goal) < SKT_SAME_GOAL;
        bool covers_goal = its_distance < item->radius + order->stop_distance;
        // Where the goal is out of reach, a place nearer to it is not worth any jostling.
        bool no_way_nearer =
            (covers_goal && order->remaining - order->stop_distance < 2 * both) ||
            (order->shortfall == SKT_SHORTFALL_FAR && order->remaining < 3 * both) ||
            self->stuck_timer.frustration > JOSTLING_SECONDS;
        if (got_there_first && no_way_nearer) {
            return true;
        }
    }
    return false;
}
