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

#endif
