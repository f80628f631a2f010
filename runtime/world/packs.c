#include "world/packs.h"

#include "base/digest.h"
#include "base/memory.h"

enum {
    BANDS = 12, // of distance from the goal, each twice as wide as the last
    SMALLEST_PACK = 16,
};

static const float FIRST_BAND = 8; // radii

// A shared search visits every polygon in its reach, and a single one only a strip across them. So
// the two cost the same for a pack of this share of the square root of their number.
static const float BREAK_EVEN = 0.4F;

typedef struct skt_pack_tally {
    skt_pack pack;
    uint16_t members[BANDS];
} skt_pack_tally;

void skt_census_reset(skt_census *self) {
    self->size = 0;
    self->noticed = 0;
    self->digested = NULL;
}

void skt_census_free(skt_census *self) {
    skt_free(self->tallies);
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

skt_pack skt_pack_of(skt_census *census, const skt_mover *mover) {
    if (census->digested != mover->mesh) {
        census->digested = mover->mesh;
        census->class_digest = digest_class(skt_navmesh_size(mover->mesh));
    }
    const skt_order *order = &mover->order;
    skt_pack pack = order->tracked != SKT_NO_ENTITY
                        ? skt_digest_integer(census->class_digest, order->tracked)
                        : digest_all(census->class_digest, order->goal.raw, 3);
    return pack ? pack : 1;
}

bool skt_census_notice(skt_census *census, skt_pack pack) {
    uint64_t bit = (uint64_t)1 << (pack % 64);
    bool was_noticed = census->noticed & bit;
    census->noticed |= bit;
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

static skt_pack_tally *tally_of(skt_census *census, skt_pack pack) {
    uint32_t last = census->size - 1;
    uint32_t index = (uint32_t)pack & last;
    while (census->tallies[index].pack != 0 && census->tallies[index].pack != pack) {
        index = (index + 1) & last;
    }
    census->tallies[index].pack = pack;
    return &census->tallies[index];
}

static bool take_census(skt_census *census, const skt_roster *roster, const skt_mover *movers) {
    uint32_t size = 2;
    while (size <= roster->order_count + roster->order_count / 4) {
        size *= 2;
    }
    if (!SKT_RESERVE(census->tallies, census->capacity, size)) {
        return false;
    }
    census->size = size;
    memset(census->tallies, 0, size * sizeof *census->tallies);
    for (uint32_t i = 0; i < roster->order_count; i++) {
        const skt_mover *mover = &movers[roster->order[i]];
        if (is_counted(mover)) {
            skt_pack_tally *tally = tally_of(census, skt_pack_of(census, mover));
            uint16_t *members = &tally->members[band_of(mover)];
            *members += *members < UINT16_MAX;
        }
    }
    return true;
}

bool skt_pack_is_large(skt_census *census, const skt_roster *roster, const skt_mover *movers,
                       const skt_mover *mover) {
    if (roster->order_count < SMALLEST_PACK ||
        (census->size == 0 && !take_census(census, roster, movers))) {
        return false;
    }
    const skt_pack_tally *tally = tally_of(census, skt_pack_of(census, mover));
    uint32_t own = band_of(mover);
    uint32_t members = 0;
    for (uint32_t band = own > 0 ? own - 1 : 0; band < BANDS; band++) {
        members += tally->members[band];
    }
    return members >= SMALLEST_PACK &&
           (float)members >=
               BREAK_EVEN * sqrtf(skt_navmesh_polygons_within(mover->mesh, way_left(mover)));
}
