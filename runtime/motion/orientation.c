#include "motion/orientation.h"

#include "motion/crawl_follow.h"
#include "motion/right_of_way.h"
#include "motion/steering.h"

// The up eases towards the normal at this rate, which irons out stairs and trim, and never turns
// more than this many degrees in a step.
static const float RIGHTING_RATE = 14;
static const float LEAST_RIGHTING_DEGREES_PER_SECOND = 60;
static const float MOST_RIGHTING_DEGREES = 15;

// It may take this share of the body's turn rate, which leaves a little for steering.
static const float RIGHTING_SHARE = 0.97F;

vec3s skt_wanted_normal(const skt_mover *self) {
    if (skt_is_clinging(self)) {
        return self->cling.normal;
    }
    const skt_flight *flight = skt_flight_of(self);
    return flight && flight->sticks ? flight->normal : SKT_UP;
}

void skt_turn_upright(const skt_mover *self, skt_actor *actor, float share) {
    vec3s wanted = skt_wanted_normal(self);
    if (glms_vec3_eqv(actor->up, wanted)) {
        return;
    }
    float apart = skt_angle_between(actor->up, wanted);
    float rate = glm_max(RIGHTING_RATE * apart, glm_rad(LEAST_RIGHTING_DEGREES_PER_SECOND));
    float most = glm_min(rate * self->clock.dt, glm_rad(MOST_RIGHTING_DEGREES));
    most = share * glm_min(most, RIGHTING_SHARE * skt_most_turn(self));
    vec3s up = skt_turn_towards(actor->up, wanted, most, actor->facing);
    vec3s facing = skt_carry_over(actor->facing, actor->up, up);
    actor->up = up;
    actor->facing = glms_vec3_normalize(skt_in_plane(facing, up));
}

// Tilting and turning on the spot are one rotation, and share the turn rate.
static float turn_left_over(const skt_mover *self, vec3s up_before, vec3s up) {
    float most = skt_most_turn(self);
    if (glms_vec3_eqv(up_before, up)) {
        return most;
    }
    return sqrtf(glm_max(most * most - glm_pow2(skt_angle_between(up_before, up)), 0));
}

void skt_turn_facing(skt_mover *self, skt_actor *actor, vec3s up_before, const vec3s *watched) {
    if (skt_is_turned_by_game(self)) {
        self->turning &= skt_is_moving(self);
        return;
    }
    if (!self->turning && !skt_is_moving(self) && !watched) {
        return;
    }
    vec3s heading =
        skt_is_retreating(self) ? actor->facing : glms_vec3_add(self->wanted, self->drive);
    if (self->turning) {
        heading = glms_vec3_sub(self->turn_point, actor->position);
    } else if (!skt_is_moving(self)) {
        heading = glms_vec3_sub(*watched, actor->position);
    } else if (self->order.kind == SKT_ORDER_CURVE && !glms_vec3_eq(self->drive, 0)) {
        heading = self->drive;
    } else if (skt_is_clinging(self) && !skt_is_retreating(self)) {
        heading = skt_crawl_heading(self, actor, self->drive);
    }
    heading = skt_direction_or(skt_in_plane(heading, actor->up), actor->facing);
    float most = turn_left_over(self, up_before, actor->up);
    actor->facing = skt_turn_towards(actor->facing, heading, most, actor->up);
    if (self->turning && !skt_is_moving(self) && glms_vec3_eqv(actor->facing, heading)) {
        self->turning = false;
    }
}
