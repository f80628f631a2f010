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
    if (closing <= 0 || closing > FORESIGHT_SECONDS * squared_speed) {
        return SKT_ZERO;
    }
    float seconds = closing / squared_speed;
    vec3s miss = skt_along(offset, relative, seconds);
    if (glms_vec3_norm2(miss) >= distance * distance) {
        return SKT_ZERO;
    }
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

skt_flock_steering skt_steer_in_flock(const skt_mover *self, const skt_actor *actor,
                                      const skt_grid *grid, vec3s wanted) {
    const skt_order *order = &self->order;
    vec3s centre = skt_along(actor->position, SKT_UP, actor->radius);
    float widest = (1 + CUSHION) * (actor->radius + grid->largest_radius);
    float ahead = glm_min(2 * FORESIGHT_SECONDS * glms_vec3_norm(self->drive), FORESIGHT);
    float reach = glm_max(widest + ahead, order->spacing);
    float own_time = 1 / (float)self->clock.scale;

    skt_flock_steering result = {0};
    vec3s change = SKT_ZERO;
    vec3s flow = SKT_ZERO;
    float mates = 0;
    skt_grid_scan scan = skt_grid_scan_near(grid, centre, reach);
    while (skt_grid_next_run(grid, &scan)) {
        for (const skt_neighbour *other = scan.first; other < scan.end; other++) {
            vec3s offset = glms_vec3_sub(centre, other->position);
            if (glms_vec3_norm2(offset) > glm_pow2(reach + other->height)) {
                continue;
            }
            offset = offset_from(other, centre);
            if (glms_vec3_norm2(offset) > reach * reach || other->id == actor->id ||
                other->has_fallen || other->id == order->tracked) {
                continue;
            }
            bool is_mate = order->spacing > 0 && other->team == actor->team;
            float near = (1 + CUSHION) * (actor->radius + other->radius);
            float apart = is_mate ? glm_max(near, order->spacing) : near;
            float distance = glms_vec3_norm(offset);
            vec3s velocity = glms_vec3_scale(other->velocity, own_time);
            if (distance < apart && other->stance != SKT_STANCE_TARGET) {
                vec3s way = distance > 1e-3F ? glms_vec3_divs(offset, distance)
                                             : way_apart(offset, actor->id, other->id);
                float inward = distance < near ? glm_max(-glms_vec3_dot(wanted, way), 0) : 0;
                change = skt_along(change, way, (apart - distance) / PARTING_SECONDS + inward);
                result.is_goal_taken |= other->stance == SKT_STANCE_SETTLED &&
                                        glms_vec3_norm(velocity) < AT_REST &&
                                        glms_vec3_distance(other->goal, order->goal) < apart;
            } else if (other->stance != SKT_STANCE_TARGET || skt_is_on_route(self)) {
                change =
                    glms_vec3_add(change, swerve(offset, glms_vec3_sub(wanted, velocity), near));
            }
            if (is_mate) {
                flow = glms_vec3_add(flow, velocity);
                mates++;
            }
        }
    }
    if (mates > 0) {
        wanted = glms_vec3_lerp(wanted, glms_vec3_divs(flow, mates), ALIGNMENT);
    }
    result.velocity = glms_vec3_add(wanted, change);
    return result;
}
