#include "motion/right_of_way.h"

#include "base/maths.h"

static const double RIGHT_OF_WAY_SECONDS = 80;
static const float NEAR_CORNER = 3;

static const float PRESSING_SECONDS = 0.6F;
static const float PRESSING_GAP = 0.1F;

// One is in another's way if it lies within this of straight ahead.
static const float AHEAD_COSINE = 0.3F;

// How much of a retreat is sideways, for each unit that is backwards.
static const float ASIDE_SHARE = 0.7F;

vec3s skt_right_of_way(const skt_clock *clock) {
    float angle = 2 * GLM_PIf * (float)fmod(skt_seconds_since(clock, 0) / RIGHT_OF_WAY_SECONDS, 1);
    return skt_xyz(skt_cosf(angle), 0, skt_sinf(angle));
}

vec3s skt_way_of(const skt_mover *self, const skt_figure *figure) {
    if (self->order.kind == SKT_ORDER_STRAIGHT) {
        return self->order.direction;
    }
    if (self->course.count == 0) {
        return SKT_ZERO;
    }
    // Those who come at a doorway from its two sides are going the same way: through it.
    const skt_course *course = &self->course;
    vec3s offset = skt_flat_offset(figure->position, course->aim);
    vec3s way = skt_direction_or(offset, SKT_ZERO);
    if (course->next + 1 < course->count && glms_vec3_norm2(offset) < NEAR_CORNER * NEAR_CORNER) {
        vec3s onward = skt_flat_offset(course->waypoints[course->next].place.position,
                                       course->waypoints[course->next + 1].place.position);
        way = skt_direction_or(onward, way);
    }
    return way;
}

bool skt_is_pressing(const skt_mover *self) {
    return self->watchdog.frustration > PRESSING_SECONDS;
}

bool skt_must_retreat(const skt_mover *self, const skt_figure *figure, const skt_neighbour *other,
                      vec3s offset, float gap, const skt_clock *clock) {
    bool is_pressed = (other->is_pressing || other->is_retreating) && gap < PRESSING_GAP;
    if (!(is_pressed || skt_is_retreating(self)) || other->stance != SKT_STANCE_MOVING ||
        !(other->is_passing || other->is_retreating) || !skt_is_moving(self) ||
        self->order.kind != SKT_ORDER_ROUTE) {
        return false;
    }
    vec3s way = skt_way_of(self, figure);
    vec3s towards = skt_direction_or(offset, SKT_ZERO);
    if (glms_vec3_dot(towards, other->way) > -AHEAD_COSINE || glms_vec3_dot(way, other->way) >= 0) {
        return false;
    }
    if (other->is_retreating) {
        return true;
    }
    // A straight way up has no part along the right of way.
    vec3s difference = glms_vec3_sub(other->way, way);
    float lead = glms_vec3_dot(difference, skt_right_of_way(clock)) + difference.y;
    return lead != 0 ? lead > 0 : other->id < figure->id;
}

vec3s skt_retreat_direction(const skt_neighbour *other, vec3s offset, vec3s normal) {
    vec3s back = skt_direction_or(skt_in_plane(other->way, normal), other->way);
    vec3s left = glms_vec3_cross(normal, back);
    float side = glms_vec3_dot(offset, left) > 0 ? -1 : 1;
    return glms_vec3_normalize(skt_along(back, left, side * ASIDE_SHARE));
}
