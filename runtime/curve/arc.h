// A ballistic arc between two points, in core space.
//
// Its shape is one number, `lift`: the arc stands lift / 4 above the middle of the straight line.
// That is the same under any gravity, which only sets how long the flight takes.
#ifndef SKT_CURVE_ARC_H
#define SKT_CURVE_ARC_H

#include "base/vector.h"

typedef struct skt_arc {
    vec3s from, to;
    float lift;
} skt_arc;

// `share` is of the flight's time, from 0 to 1.
static inline vec3s skt_arc_at(skt_arc arc, float share) {
    vec3s on_line = skt_along(arc.from, glms_vec3_sub(arc.to, arc.from), share);
    return skt_along(on_line, SKT_UP, arc.lift * share * (1 - share));
}

static inline float skt_arc_seconds(skt_arc arc, float gravity) {
    return sqrtf(2 * arc.lift / gravity);
}

// `lift` must be above 0.
static inline vec3s skt_arc_take_off(skt_arc arc, float gravity) {
    vec3s offset = skt_along(glms_vec3_sub(arc.to, arc.from), SKT_UP, arc.lift);
    return glms_vec3_divs(offset, skt_arc_seconds(arc, gravity));
}

// The lift of the arc whose top is `clearance` above the higher of its ends.
static inline float skt_lift_to_clear(vec3s from, vec3s to, float clearance) {
    float top = glm_max(from.y, to.y) + clearance;
    return glm_pow2(sqrtf(top - from.y) + sqrtf(top - to.y));
}

// The lift of the flatter of the two arcs that take off at `speed`, or 0 if that is too slow.
static inline float skt_flattest_lift(vec3s from, vec3s to, float speed, float gravity) {
    // It is the lesser root of lift^2 - 2 * mean * lift + distance^2, in a form that keeps its
    // digits.
    double distance = glms_vec3_distance(from, to);
    double mean = (double)speed * speed / gravity - (to.y - from.y);
    if (mean <= 0 || mean < distance) {
        return 0;
    }
    return (float)(distance * distance / (mean + sqrt(mean * mean - distance * distance)));
}

#endif
