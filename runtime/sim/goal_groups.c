#include "sim/goal_groups.h"

#include "base/digest.h"
#include "base/memory.h"

enum {
    BANDS = 12, // of distance from the goal, each twice as wide as the last
    SMALLEST_GROUP = 16,
};

static const float FIRST_BAND = 8; // radii

// A shared search visits every polygon in its reach, and a single one only a strip across them. So
// the two cost the same for a goal group of this share of the square root of their number.
static const float BREAK_EVEN = 0.4F;

typedef struct skt_goal_group_tally {
    skt_goal_group group;
    uint16_t members[BANDS];
} skt_goal_group_tally;

void skt_group_counts_reset(skt_group_counts *self) {
    self->size = 0;
    self->noticed = 0;
    self->digested = NULL;
}

static uint64_t digest_all(uint64_t digest, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        digest = skt_digest_number(digest, numbers[i]);
    }
    return digest;
}

static uint64_t digest_class(skt_nav_size size) {
    const float numbers[] = {
        size.radius,    size.height,       size.climb,          size.slope,
        size.crouch,    size.leaps.height, size.leaps.distance, size.leaps.sprint_distance,
        size.leaps.drop};
    return digest_all(0, numbers, SKT_COUNT_OF(numbers));
}

skt_goal_group skt_goal_group_of(skt_group_counts *self, const skt_mover *mover) {
    const skt_body *body = &mover->body;
    if (self->digested != mover->mesh || self->digested_costs != body->costs) {
        self->digested = mover->mesh;
        self->digested_costs = body->costs;
        self->class_digest =
            skt_nav_digest_kinds(mover->mesh, digest_class(skt_navmesh_size(mover->mesh)));
        for (uint32_t i = 0; i < body->cost_count; i++) {
            uint64_t named = skt_digest_text(self->class_digest, body->costs[i].name);
            self->class_digest = skt_digest_number(named, body->costs[i].cost);
        }
    }
    const skt_order *order = &mover->order;
    skt_goal_group group = order->tracked != SKT_NO_ENTITY
                               ? skt_digest_integer(self->class_digest, order->tracked)
                               : digest_all(self->class_digest, order->goal.raw, 3);
    return group ? group : 1;
}

bool skt_group_counts_notice(skt_group_counts *self, skt_goal_group group) {
    uint64_t bit = (uint64_t)1 << (group % 64);
    bool was_noticed = self->noticed & bit;
    self->noticed |= bit;
    return was_noticed;
}

// Chasers all need new routes before long; those bound for a point only if they say so.
static bool is_counted(const skt_mover *mover) {
    const skt_order *order = &mover->order;
    return (order->wants_plan || order->tracked != SKT_NO_ENTITY) && mover->mesh &&
           order->crawl.mode == SKT_CRAWL_OFF;
}

static float way_left(const skt_mover *mover) {
    return glms_vec3_distance(mover->place.position, mover->order.goal_place.position);
}

static uint32_t band_of(const skt_mover *mover) {
    float widths = way_left(mover) / (FIRST_BAND * mover->body.radius);
    uint32_t band = 0;
    while (band + 1 < BANDS && widths >= (float)(1U << band)) {
        band++;
    }
    return band;
}

static skt_goal_group_tally *tally_of(skt_group_counts *self, skt_goal_group group) {
    uint32_t last = self->size - 1;
    uint32_t index = (uint32_t)group & last;
    while (self->tallies[index].group != 0 && self->tallies[index].group != group) {
        index = (index + 1) & last;
    }
    self->tallies[index].group = group;
    return &self->tallies[index];
}

static bool count_groups(skt_group_counts *self, const skt_registry *registry,
                         const skt_mover *movers) {
    uint32_t size = 2;
    while (size <= registry->order_count + registry->order_count / 4) {
        size *= 2;
    }
    if (!SKT_RESERVE(self->tallies, self->capacity, size)) {
        return false;
    }
    self->size = size;
    memset(self->tallies, 0, size * sizeof *self->tallies);
    for (uint32_t i = 0; i < registry->order_count; i++) {
        const skt_mover *mover = &movers[registry->order[i]];
        if (is_counted(mover)) {
            skt_goal_group_tally *tally = tally_of(self, skt_goal_group_of(self, mover));
            uint16_t *members = &tally->members[band_of(mover)];
            *members += *members < UINT16_MAX;
        }
    }
    return true;
}

bool skt_goal_group_is_large(skt_group_counts *self, const skt_registry *registry,
                             const skt_mover *movers, const skt_mover *mover) {
    if (registry->order_count < SMALLEST_GROUP ||
        (self->size == 0 && !count_groups(self, registry, movers))) {
        return false;
    }
    const skt_goal_group_tally *tally = tally_of(self, skt_goal_group_of(self, mover));
    uint32_t own = band_of(mover);
    uint32_t members = 0;
    for (uint32_t band = own > 0 ? own - 1 : 0; band < BANDS; band++) {
        members += tally->members[band];
    }
    return members >= SMALLEST_GROUP &&
           (float)members >=
               BREAK_EVEN * sqrtf(skt_navmesh_polygons_within(mover->mesh, way_left(mover)));
}
