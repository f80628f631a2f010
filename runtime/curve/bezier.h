// One cubic Bezier piece: four control points, and a parameter `t` from 0 to 1.
//
// Curves never leave the game's space, so here a `vec3s` is in it too.
#ifndef SKT_CURVE_BEZIER_H
#define SKT_CURVE_BEZIER_H

#include <float.h>

#include "base/vector.h"

static inline vec3s skt_vec_between(skt_vec3 from, skt_vec3 to) {
    return skt_xyz(to.x - from.x, to.y - from.y, to.z - from.z);
}

// Around `point`, offsets up to this size may be nothing but rounding.
static inline float skt_rounding_near(skt_vec3 point) {
    const float smallest = 1e-9F;
    return 4 * FLT_EPSILON * glms_vec3_max(glms_vec3_abs(skt_vec_load(point))) + smallest;
}

skt_vec3 skt_bezier_position(const skt_vec3 controls[4], float t);

// A unit vector, even where the piece stands still.
skt_vec3 skt_bezier_tangent(const skt_vec3 controls[4], float t);

// Length per unit of `t`.
double skt_bezier_speed(const skt_vec3 controls[4], double t);

// Accurate where the speed changes smoothly between `from` and `to`.
double skt_bezier_length(const skt_vec3 controls[4], double from, double to);

typedef struct skt_bezier_nearest {
    double squared_distance;
    double t;
} skt_bezier_nearest;

// Replaces `nearest`, and gives true, if the piece comes nearer than that to `point` between its
// ends. The ends themselves are the caller's to try.
bool skt_bezier_approach(const skt_vec3 controls[4], skt_vec3 point, skt_bezier_nearest *nearest);

#endif
