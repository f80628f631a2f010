#include "space/store/platform_classes.h"

#include "base/error.h"
#include "base/memory.h"
#include "space/platforms/bake.h"
#include "space/store/classes.h"

// In metres.
static const double SHORTEST = 0.01;
static const double LONGEST = 1000;

bool skt_is_same_platform_class(const skt_platform_class *a, const skt_platform_class *b) {
    bool is_same = a->radius == b->radius && a->height == b->height && a->crouch == b->crouch &&
                   a->climb == b->climb && a->steepest_rise == b->steepest_rise &&
                   a->highest_arc == b->highest_arc && a->highest_ledge == b->highest_ledge &&
                   a->deepest_drop == b->deepest_drop && a->air_speed == b->air_speed &&
                   a->sprint_air_speed == b->sprint_air_speed && a->avoid == b->avoid &&
                   a->air_control == b->air_control && a->crawls == b->crawls &&
                   a->climbs_ladders == b->climbs_ladders && a->is_padded == b->is_padded;
    for (size_t i = 0; i < SKT_COUNT_OF(a->costs); i++) {
        is_same &= a->costs[i] == b->costs[i];
    }
    return is_same;
}

static skt_status check_class(const skt_platform_class *body, skt_error *error) {
    SKT_TRY(skt_check_range("a body's radius in metres", body->radius, SHORTEST * 0.999, LONGEST,
                            error));
    SKT_TRY(skt_check_range("a body's height in metres", body->height, SHORTEST * 0.999, LONGEST,
                            error));
    SKT_TRY(skt_check_range("a jump's height in metres", body->highest_arc, 0, LONGEST + 1, error));
    return skt_check_range("a jump's distance in metres",
                           2 * body->sprint_air_speed * sqrtf(body->highest_arc), 0, LONGEST + 1,
                           error);
}

skt_status skt_platforms_for(skt_geometry *level, const skt_platform_class *body,
                             const skt_platforms **platforms, skt_error *error) {
    SKT_TRY(check_class(body, error));
    skt_bakes *bakes = skt_bakes_of(level);
    if (!bakes) {
        return SKT_OUT_OF_MEMORY(error);
    }
    for (uint32_t i = 0; i < bakes->platform_count; i++) {
        if (skt_is_same_platform_class(&bakes->platforms[i]->body, body)) {
            *platforms = bakes->platforms[i];
            return SKT_OK;
        }
    }
    // Worlds have copies, so the oldest can make room.
    if (bakes->platform_count == SKT_MOST_CLASSES) {
        skt_destroy_platforms(bakes->platforms[0]);
        bakes->platform_count--;
        for (uint32_t i = 0; i < bakes->platform_count; i++) {
            bakes->platforms[i] = bakes->platforms[i + 1];
        }
    }
    SKT_TRY(skt_bake_platforms(level->flat, body, &bakes->platforms[bakes->platform_count], error));
    *platforms = bakes->platforms[bakes->platform_count++];
    return SKT_OK;
}
