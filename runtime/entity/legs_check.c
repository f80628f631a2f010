// The ranges of a body's legs and segments.
#include "entity/legs_check.h"

#include "base/error.h"
#include "base/vector.h"
#include "skitter/legs.h"

static const float LONGEST_STEP_SECONDS = 60;

static skt_status check_leg(const skt_leg_def *leg, const char *owner, uint32_t number,
                            skt_error *error) {
    SKT_TRY(skt_check_vector("a leg's hip", leg->hip, error));
    SKT_TRY(skt_check_vector("a leg's rest", leg->rest, error));
    SKT_TRY(skt_check_vector("a leg's bend", leg->bend, error));
    SKT_TRY(skt_check_positive("each of a leg's lengths", leg->lengths[0], error));
    SKT_TRY(skt_check_positive("each of a leg's lengths", leg->lengths[1], error));
    const float rounding = 1.001F;
    float reach = leg->lengths[0] + leg->lengths[1];
    float distance = glms_vec3_distance(skt_vec_load(leg->hip), skt_vec_load(leg->rest));
    if (distance > rounding * reach) {
        return SKT_FAIL(error, SKT_INVALID,
                        "leg %u of %s cannot reach its rest, which is %g from its hip; its lengths "
                        "come to %g",
                        number, owner, distance, reach);
    }
    return SKT_OK;
}

static skt_status check_set(const skt_legs *legs, const char *owner, skt_error *error) {
    if (legs->count == 1 || legs->count > SKT_MAX_LEGS || (legs->layout && legs->count == 0)) {
        return SKT_FAIL(error, SKT_INVALID, "%s must have from 2 to %d legs, got %u", owner,
                        SKT_MAX_LEGS, legs->count);
    }
    SKT_TRY(skt_check_not_negative("legs.reach", legs->reach, error));
    SKT_TRY(skt_check_not_negative("legs.step_height", legs->step_height, error));
    SKT_TRY(skt_check_range("legs.step_time", legs->step_time, 0, LONGEST_STEP_SECONDS, error));
    for (uint32_t i = 0; legs->layout && i < legs->count; i++) {
        SKT_TRY(check_leg(&legs->layout[i], owner, i + 1, error));
    }
    return SKT_OK;
}

skt_status skt_check_legs(const skt_legs *legs, const skt_segments *segments, skt_error *error) {
    SKT_TRY(legs ? check_set(legs, "body.legs", error) : SKT_OK);
    if (!segments) {
        return SKT_OK;
    }
    SKT_TRY(skt_check_range("body.segments.count", segments->count, 1, SKT_MAX_SEGMENTS, error));
    SKT_TRY(skt_check_not_negative("body.segments.spacing", segments->spacing, error));
    if (!segments->legs) {
        return SKT_OK;
    }
    SKT_TRY(check_set(segments->legs, "body.segments.legs", error));
    const uint32_t most = SKT_MAX_FEET - SKT_MAX_LEGS;
    if (segments->count * segments->legs->count > most) {
        return SKT_FAIL(error, SKT_LIMIT, "a body's segments have at most %u legs in all", most);
    }
    return SKT_OK;
}
