#include "motion/flock.h"

// How far ahead a meeting is foreseen, in seconds and at most in metres.
static const float FORESIGHT_SECONDS = 0.8F;
static const float FORESIGHT = 2.5F;

// A share of the two radii, which bodies would rather keep between them.
static const float CUSHION = 0.4F;
static const float PARTING_SECONDS = 0.15F;

static const float AT_REST = 0.5F; // m/s

// The share of its velocity that a member of a flock takes from its neighbours.
static const float ALIGNMENT = 0.3F;

enum {
    BATCH = 64
};

// From the nearest point of another's axis to the flier's centre.
static vec3s offset_from(const skt_neighbour *other, vec3s centre) {
    vec3s offset = glms_vec3_sub(centre, other->position);
    float top = glm_max(other->height - other->radius, other->radius);
    float height = glm_clamp(glms_vec3_dot(offset, other->up), other->radius, top);
    return skt_along(offset, other->up, -height);
}

// The change of velocity by which two that are closing would pass at a distance.
static vec3s swerve(vec3s offset, vec3s relative, float distance) {
    float closing = -glms_vec3_dot(offset, relative);
    float squared_speed = glms_vec3_norm2(relative);
    // The squared distance at which they would pass, times `squared_speed`.
    float passing = glms_vec3_norm2(offset) * squared_speed - closing * closing;
    if (passing >= distance * distance * squared_speed || closing <= 0 ||
        closing > FORESIGHT_SECONDS * squared_speed) {
        return SKT_ZERO;
    }
    float seconds = closing / squared_speed;
    vec3s miss = skt_along(offset, relative, seconds);
    // Head on, each goes to its own right, and one of them up.
    vec3s aside = skt_xyz(-relative.z, relative.x, relative.x - relative.y);
    aside.x += relative.y;
    vec3s way = skt_direction_or(skt_along(miss, aside, 1e-3F), SKT_UP);
    return glms_vec3_scale(way,
                           (distance - glms_vec3_norm(miss)) / glm_max(seconds, PARTING_SECONDS));
}

// Two on the very same spot part by their ids.
static vec3s way_apart(vec3s offset, skt_entity own, skt_entity other) {
    float turn = (float)((own + other) % 64);
    vec3s way = skt_xyz(skt_cosf(turn), 0.5F, skt_sinf(turn));
    return skt_direction_or(offset, glms_vec3_scale(way, own < other ? 1 : -1));
}

typedef struct flocking {
    const skt_mover *mover;
    const skt_actor *actor;
    vec3s centre, wanted;
    float reach, own_time;

    vec3s change, flow;
    float mates;
    bool is_goal_taken;
} flocking;

static void mind_neighbour(flocking *self, const skt_neighbour *other, vec3s offset) {
    const skt_actor *actor = self->actor;
    const skt_order *order = &self->mover->order;
    if (other->id == actor->id || other->has_fallen || other->id == order->tracked) {
        return;
    }
    bool is_mate = order->spacing > 0 && other->team == actor->team;
    float near = (1 + CUSHION) * (actor->radius + other->radius);
    float apart = is_mate ? glm_max(near, order->spacing) : near;
    vec3s velocity = glms_vec3_scale(other->velocity, self->own_time);
    if (glms_vec3_norm2(offset) < apart * apart && other->stance != SKT_STANCE_TARGET) {
        float distance = glms_vec3_norm(offset);
        vec3s way = distance > 1e-3F ? glms_vec3_scale(offset, 1 / distance)
                                     : way_apart(offset, actor->id, other->id);
        float inward = distance < near ? glm_max(-glms_vec3_dot(self->wanted, way), 0) : 0;
        self->change = skt_along(self->change, way, (apart - distance) / PARTING_SECONDS + inward);
        self->is_goal_taken |= other->stance == SKT_STANCE_SETTLED &&
                               glms_vec3_norm(velocity) < AT_REST &&
                               glms_vec3_distance(other->goal, order->goal) < apart;
    } else if (other->stance != SKT_STANCE_TARGET || skt_is_on_route(self->mover)) {
        vec3s relative = glms_vec3_sub(self->wanted, velocity);
        self->change = glms_vec3_add(self->change, swerve(offset, relative, near));
    }
    if (is_mate) {
        self->flow = glms_vec3_add(self->flow, velocity);
        self->mates++;
    }
}

// In a flock a branch on who is in reach would often be guessed wrong, so they are listed first.
static void mind_batch(flocking *self, const skt_neighbour *first, const skt_neighbour *end) {
    const skt_neighbour *others[BATCH];
    vec3s offsets[BATCH];
    uint32_t count = 0;
    for (const skt_neighbour *other = first; other < end; other++) {
        others[count] = other;
        offsets[count] = offset_from(other, self->centre);
        count += glms_vec3_norm2(offsets[count]) <= self->reach * self->reach;
    }
    for (uint32_t i = 0; i < count; i++) {
        mind_neighbour(self, others[i], offsets[i]);
    }
}

skt_flock_steering skt_steer_in_flock(const skt_mover *self, const skt_actor *actor,
                                      const skt_grid *grid, vec3s wanted) {
    float widest = (1 + CUSHION) * (actor->radius + grid->largest_radius);
    float ahead = glm_min(2 * FORESIGHT_SECONDS * glms_vec3_norm(self->drive), FORESIGHT);
    flocking flock = {
        .mover = self,
        .actor = actor,
        .centre = skt_along(actor->position, SKT_UP, actor->radius),
        .wanted = wanted,
        .reach = glm_max(widest + ahead, self->order.spacing),
        .own_time = 1 / (float)self->clock.scale,
    };
    skt_grid_scan scan = skt_grid_scan_near(grid, flock.centre, flock.reach);
    while (skt_grid_next_run(grid, &scan)) {
        for (const skt_neighbour *first = scan.first; first < scan.end;) {
            const skt_neighbour *end = scan.end - first > BATCH ? first + BATCH : scan.end;
            mind_batch(&flock, first, end);
            first = end;
        }
    }
    if (flock.mates > 0) {
        wanted = glms_vec3_lerp(wanted, glms_vec3_divs(flock.flow, flock.mates), ALIGNMENT);
    }
    return (skt_flock_steering){.velocity = glms_vec3_add(wanted, flock.change),
                                .is_goal_taken = flock.is_goal_taken};
}
