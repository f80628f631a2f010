#include "animation/rig.h"

#include "base/error.h"

// In metres.
static const float SHORTEST_LEG = 0.005F;
static const float LONGEST_LEG = 200;

// Shares of a leg's reach: the most that it is stretched at rest, and at the end of a stride.
static const float STANDING = 0.9F;
static const float STRIDING = 0.96F;

uint32_t skt_count_legs(const skt_legs *legs, const skt_build *build) {
    if (!legs || legs->count > 0) {
        return legs ? legs->count : 0;
    }
    return build->crawls && build->spacing == 0 ? 8 : 2;
}

// Round the body from the front, starting on its right.
static skt_leg_shape sprawled_leg(const skt_build *build, uint32_t index, uint32_t count,
                                  float reach) {
    float angle = GLM_PIf * (2 * (float)index + 1) / (float)count;
    vec3s outward = skt_xyz(skt_cosf(angle), 0, skt_sinf(angle));
    float height = glm_min(glm_min(build->radius, build->height / 2), 0.35F * reach);
    vec3s hip = skt_along(skt_xyz(0, height, 0), outward, glm_min(0.5F * build->radius, reach / 4));
    vec3s rest = skt_along(skt_flat(hip), outward, 0.58F * reach);
    return (skt_leg_shape){hip, rest, glms_vec3_normalize(skt_along(SKT_UP, outward, 0.3F))};
}

// From the side they are spread along the body, so that all can be seen.
static skt_leg_shape spread_leg(const skt_build *build, uint32_t index, uint32_t count,
                                float reach) {
    skt_leg_shape leg = sprawled_leg(build, 0, 2, reach);
    float along = 1 - 2 * (float)index / (float)(count - 1);
    float side = along < 0 ? -1.0F : 1.0F;
    float farthest = build->spacing > 0 ? glm_min(leg.rest.z, build->spacing / 4) : leg.rest.z;
    return (skt_leg_shape){skt_xyz(along * glm_min(leg.hip.z, farthest), leg.hip.y, 0),
                           skt_xyz(farthest * (side + 2 * along) / 3, 0, 0),
                           glms_vec3_normalize(skt_xyz(side, 1, 0))};
}

// Knees point forwards, and a quadruped's elbows back.
static skt_leg_shape upright_leg(const skt_build *build, uint32_t index, uint32_t count,
                                 float reach) {
    bool is_foreleg = count == 4 && (index == 0 || index == 3);
    float length = count == 4 ? glm_max(0.8F * build->radius, 0.4F * reach) : 0;
    float width = 0.35F * build->radius;
    vec3s rest = skt_xyz(is_foreleg ? length : -length, 0, index < count / 2 ? width : -width);
    float height = glm_min(0.86F * reach, 0.9F * build->height);
    return (skt_leg_shape){skt_along(rest, SKT_UP, height), rest,
                           skt_xyz(is_foreleg ? -1.0F : 1.0F, 0, 0)};
}

static void lay_out_evenly(skt_rig *self, const skt_build *build, float reach, bool is_planar) {
    self->is_upright =
        !build->crawls && build->spacing == 0 && (self->count == 2 || self->count == 4);
    self->mirrors = self->is_upright;
    if (reach == 0 && build->spacing > 0) {
        reach = 2 * build->radius;
    } else if (reach == 0) {
        reach = self->is_upright ? 0.55F * build->height : 3.5F * build->radius;
    }
    for (uint32_t i = 0; i < self->count; i++) {
        skt_leg_shape *leg = &self->legs[i];
        if (self->is_upright) {
            *leg = upright_leg(build, i, self->count, reach);
        } else {
            *leg = (is_planar ? spread_leg : sprawled_leg)(build, i, self->count, reach);
        }
        leg->upper = leg->lower = reach / 2;
        leg->hip.z = is_planar ? 0 : leg->hip.z;
        leg->rest.z = is_planar ? 0 : leg->rest.z;
    }
}

static void take_layout(skt_rig *self, const skt_leg_def *layout, const skt_frame *frame) {
    self->is_upright = self->mirrors = true;
    for (uint32_t i = 0; i < self->count; i++) {
        skt_leg_shape *leg = &self->legs[i];
        leg->hip = skt_vector_in(frame, layout[i].hip);
        leg->rest = skt_vector_in(frame, layout[i].rest);
        leg->upper = skt_length_in(frame, layout[i].lengths[0]);
        leg->lower = skt_length_in(frame, layout[i].lengths[1]);
        bool is_under = skt_flat_distance(leg->hip, leg->rest) < (leg->hip.y - leg->rest.y) / 2;
        leg->bend = skt_direction_or(skt_direction_in(frame, layout[i].bend),
                                     is_under ? skt_xyz(1, 0, 0) : SKT_UP);
        self->is_upright &= is_under;
    }
}

// Where a leg comes in the ring round the body, or from the side in the row.
static float bearing_of(const skt_rig *self, uint32_t index, bool is_planar) {
    vec3s middle = SKT_ZERO;
    for (uint32_t i = 0; i < self->count; i++) {
        middle = skt_along(middle, self->legs[i].rest, 1 / (float)self->count);
    }
    vec3s offset = glms_vec3_sub(self->legs[index].rest, middle);
    return is_planar ? -offset.x : (float)skt_atan2(-offset.z, -offset.x);
}

// Groups that alternate round the ring are a biped's walk, a trot, and an insect's tripods.
static void find_neighbours(skt_rig *self, bool is_in_order, bool is_planar) {
    uint8_t ring[SKT_MAX_LEGS];
    float bearings[SKT_MAX_LEGS];
    for (uint32_t i = 0; i < self->count; i++) {
        float bearing = is_in_order ? (float)i : bearing_of(self, i, is_planar);
        uint32_t place = i;
        for (; place > 0 && bearings[place - 1] > bearing; place--) {
            bearings[place] = bearings[place - 1];
            ring[place] = ring[place - 1];
        }
        bearings[place] = bearing;
        ring[place] = (uint8_t)i;
    }
    for (uint32_t i = 0; i < self->count; i++) {
        skt_leg_shape *leg = &self->legs[ring[i]];
        leg->group = i % 2;
        leg->neighbours[0] = ring[(i + 1) % self->count];
        leg->neighbours[1] = ring[(i + self->count - 1) % self->count];
    }
}

// How far over the ground from under its hip a leg gets, when stretched to a share of its reach.
static float span_of(const skt_leg_shape *leg, float sink, float share) {
    float drop = leg->hip.y - sink - leg->rest.y;
    return sqrtf(glm_max(glm_pow2(share * skt_reach_of(leg)) - drop * drop, 0));
}

static void measure(skt_rig *self) {
    self->reach = INFINITY;
    for (uint32_t i = 0; i < self->count; i++) {
        const skt_leg_shape *leg = &self->legs[i];
        float drop = leg->hip.y - leg->rest.y;
        float most_drop = sqrtf(glm_max(glm_pow2(STANDING * skt_reach_of(leg)) -
                                            glm_pow2(skt_flat_distance(leg->hip, leg->rest)),
                                        0));
        self->sink = glm_max(self->sink, glm_min(drop - most_drop, drop / 4));
        self->reach = glm_min(self->reach, skt_reach_of(leg));
        self->hip_height += glm_max(leg->hip.y, 0) / (float)self->count;
        self->spread = glm_max(self->spread, glms_vec3_norm(skt_flat(leg->rest)));
    }
}

static float longest_half_stride(const skt_rig *self, const skt_build *build, bool is_planar) {
    float most = build->spacing > 0 ? 0.6F * build->spacing : INFINITY;
    for (uint32_t i = 0; i < self->count; i++) {
        const skt_leg_shape *leg = &self->legs[i];
        vec3s offset = skt_flat_offset(leg->hip, leg->rest);
        float span = span_of(leg, self->sink, STRIDING);
        most = glm_min(most, sqrtf(glm_max(span * span - offset.z * offset.z, 0)) - fabsf(offset.x));

        // Feet that are side by side along the body would tread on each other.
        vec3s apart = skt_flat_offset(leg->rest, self->legs[leg->neighbours[0]].rest);
        if (!is_planar && fabsf(apart.x) > 2 * fabsf(apart.z)) {
            most = glm_min(most, fabsf(apart.x) / 2);
        }
    }
    return glm_clamp(most, 0.1F * self->reach, 0.45F * self->reach);
}

static skt_status check_lengths(const skt_rig *self, skt_error *error) {
    for (uint32_t i = 0; i < self->count; i++) {
        const skt_leg_shape *leg = &self->legs[i];
        SKT_TRY(skt_check_range("a leg's reach in metres", skt_reach_of(leg), SHORTEST_LEG,
                                LONGEST_LEG, error));
        SKT_TRY(skt_check_range("a hip's distance in metres", glms_vec3_norm(leg->hip), 0,
                                LONGEST_LEG, error));
    }
    return SKT_OK;
}

skt_status skt_make_rig(skt_rig *self, skt_leg_shape *shapes, const skt_legs *legs,
                        const skt_build *build, const skt_frame *frame, skt_error *error) {
    *self = (skt_rig){shapes, skt_count_legs(legs, build)};
    if (self->count == 0) {
        return SKT_OK;
    }
    bool is_planar = skt_is_side_view(frame);
    if (legs->layout) {
        take_layout(self, legs->layout, frame);
    } else {
        lay_out_evenly(self, build, skt_length_in(frame, legs->reach), is_planar);
    }
    SKT_TRY(check_lengths(self, error));
    find_neighbours(self, !legs->layout, is_planar);
    measure(self);
    self->half_stride = longest_half_stride(self, build, is_planar);

    // A leg swings as a pendulum does, in a time that goes by the root of its length.
    float usual_time = (self->is_upright ? 0.36F : 0.2F) * sqrtf(self->reach);
    float height = legs->step_height > 0 ? skt_length_in(frame, legs->step_height)
                                         : 0.16F * self->reach;
    self->step_time = legs->step_time > 0 ? legs->step_time : usual_time;
    self->step_height = glm_min(height, self->reach);
    self->posts_events = legs->events;
    return SKT_OK;
}
