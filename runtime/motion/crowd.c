#include "motion/crowd.h"

#include "base/sorting.h"

static const double RIGHT_OF_WAY_SECONDS = 80;

// How far ahead a meeting is foreseen, in metres between bodies.
static const float FORESIGHT = 2.2F;

// A crawler stops a little nearer than this to whoever is in its way.
static const float CRAWLERS_GAP = 0.04F;

// A share of the two radii. An agent does without it for the last few radii to its goal.
static const float CUSHION = 0.2F;
static const float LAST_STRETCH = 4;

// A pile is this many bodies within this share of touching distance. It is looked for only in a
// cell of the grid that holds more than a throng of the default size could.
enum {
    PILE_SIZE = 5,
    CROWDED_CELL = 16,
};
static const float PILE_DEPTH = 0.9F;

// Bodies that are no longer a pile are still too close for all to fit. So they go on scattering for
// this share of the time that it took, up to this many seconds.
static const float RUN_ON_SHARE = 0.5F;
static const float LONGEST_RUN_ON = 8;

// A way out of a pile may end at a wall, so another is drawn this often.
static const double SCATTER_SECONDS = 20;

vec3s skt_right_of_way(const skt_clock *clock) {
    float angle =
        2 * GLM_PIf * (float)fmod(skt_world_seconds_since(clock, 0) / RIGHT_OF_WAY_SECONDS, 1);
    return skt_xyz(skt_cosf(angle), 0, skt_sinf(angle));
}

// Bodies may come to rest shoulder to shoulder. One that is being shoved passes that on.
bool skt_wants_room(const skt_mover *self, const skt_actor *actor) {
    if (!skt_is_moving(self)) {
        return !glms_vec3_eqv(self->desired, self->drive);
    }
    float run = self->order.remaining - self->order.stop_distance;
    return run > LAST_STRETCH * actor->radius ||
           self->stuck_timer.frustration > SKT_PATIENCE_SECONDS;
}

static float cushion_between(const skt_actor *actor, bool wants_room, const skt_neighbour *item) {
    bool yields = item->stance != SKT_STANCE_TARGET && item->stance != SKT_STANCE_FIXED;
    yields &= !item->is_clinging;
    return yields && (wants_room || item->wants_room) ? CUSHION * (actor->radius + item->radius)
                                                      : 0;
}

// A body that clings is a ball, and any other stands upright.
static vec3s base_of(const skt_neighbour *item) {
    if (!item->is_clinging) {
        return item->position;
    }
    return skt_along(item->position, glms_vec3_sub(item->up, SKT_UP), item->radius);
}

static float height_of(const skt_neighbour *item) {
    return item->is_clinging ? 2 * item->radius : item->height;
}

// False if the other is above or below a body that stands.
static inline bool find_offset(const skt_mover *self, const skt_actor *actor,
                               const skt_neighbour *item, vec3s *offset) {
    vec3s base = base_of(item);
    if (!skt_is_clinging(self)) {
        float above = base.y - actor->position.y;
        *offset = skt_flat_offset(actor->position, base);
        return above < actor->height && -above < height_of(item);
    }
    vec3s centre = skt_along(actor->position, actor->up, actor->radius);
    float highest = glm_max(height_of(item) - item->radius, item->radius);
    base.y += glm_clamp(centre.y - base.y, item->radius, highest);
    *offset = glms_vec3_sub(base, centre);
    return true;
}

static bool is_in_a_pile(const skt_mover *self, const skt_actor *actor, const skt_grid *grid) {
    skt_grid_scan cell = skt_grid_cell_at(grid, actor->position);
    if (!cell.first || cell.end - cell.first <= CROWDED_CELL) {
        return false;
    }
    int count = 0;
    float widest = glm_pow2(PILE_DEPTH * 2 * actor->radius);
    for (const skt_neighbour *item = cell.first; item < cell.end && count < PILE_SIZE; item++) {
        vec3s offset = skt_flat_offset(actor->position, item->position);
        if (glms_vec3_norm2(offset) >= widest) {
            continue;
        }
        float reach = PILE_DEPTH * 2 * glm_min(actor->radius, item->radius);
        count += find_offset(self, actor, item, &offset) &&
                 glms_vec3_norm2(offset) < reach * reach && item->id != actor->id &&
                 item->stance != SKT_STANCE_TARGET;
    }
    return count == PILE_SIZE;
}

void skt_gather_crowd(skt_crowd *crowd, skt_mover *self, const skt_actor *actor,
                      const skt_grid *grid) {
    crowd->count = 0;
    crowd->clock = &self->clock;
    crowd->right_of_way =
        self->stuck_timer.frustration > 0 ? skt_right_of_way(&self->clock) : SKT_ZERO;
    if (is_in_a_pile(self, actor, grid)) {
        self->scattering =
            glm_min(self->scattering + RUN_ON_SHARE * self->clock.dt, LONGEST_RUN_ON);
        return;
    }
    self->scattering = glm_max(self->scattering - self->clock.dt, 0);

    float coasting = 4 * self->clock.dt * glms_vec3_norm(glms_vec3_add(self->drive, self->knock));
    float widest_gap = glm_max(skt_is_moving(self) ? FORESIGHT : 0, coasting);
    // A ball's centre may be a radius to one side of its feet.
    float spread = skt_is_clinging(self) ? 2 : 1 + CUSHION;
    if (skt_is_clinging(self)) {
        widest_gap = glm_max(widest_gap, SKT_RETREAT_GAP);
    }
    float touching = actor->radius + grid->largest_radius;
    float reach = glm_max(spread * touching + widest_gap, touching + CRAWLERS_GAP);
    bool wants_room = skt_wants_room(self, actor);
    bool is_scattering = self->scattering > 0;

    skt_grid_scan scan = skt_grid_scan_near(grid, actor->position, reach);
    while (skt_grid_next_run(grid, &scan)) {
        for (const skt_neighbour *item = scan.first; item < scan.end; item++) {
            vec3s offset = skt_flat_offset(actor->position, item->position);
            // One branch, which most often goes the same way, in place of two that do not.
            float squared = glms_vec3_norm2(offset) + (item->id == actor->id ? INFINITY : 0);
            if (squared > reach * reach || (is_scattering && item->is_scattering) ||
                item->has_fallen || !find_offset(self, actor, item, &offset)) {
                continue;
            }
            float cushion = skt_is_clinging(self) ? 0 : cushion_between(actor, wants_room, item);
            float gap = glms_vec3_norm(offset) - actor->radius - item->radius - cushion;
            // One at rest would not otherwise feel a crawler, which has no cushion to lean into.
            if (gap <= widest_gap || (item->is_clinging && item->is_pressing)) {
                skt_bystander member = {item, offset, gap, cushion};
                SKT_RANK(crowd->members, crowd->count, SKT_MAX_NEIGHBOURS, gap, member);
            }
        }
    }
}

// Velocities that fill a disc evenly spread the pile evenly, and no two bodies' ways cross.
vec3s skt_scatter(const skt_mover *self, const skt_actor *actor) {
    uint64_t draw = (uint64_t)(skt_seconds_since(&self->clock, 0) / SCATTER_SECONDS);
    skt_random random = skt_random_stream(draw, actor->id);
    float angle = skt_random_between(&random, 0, 2 * GLM_PIf);
    float speed = skt_speed_limit(self) * sqrtf(skt_random_between(&random, 0, 1));
    vec3s across = glms_vec3_normalize(glms_vec3_ortho(skt_is_clinging(self) ? actor->up : SKT_UP));
    vec3s way = skt_rotate(across, angle, skt_is_clinging(self) ? actor->up : SKT_UP);
    return glms_vec3_scale(way, speed);
}
