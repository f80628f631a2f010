// Boxes whose sides lie along the axes.
#ifndef SKT_GEOMETRY_BOX_H
#define SKT_GEOMETRY_BOX_H

#include "base/vector.h"

typedef struct skt_box {
    vec3s min, max;
} skt_box;

static inline skt_box skt_box_between(vec3s a, vec3s b) {
    return (skt_box){glms_vec3_minv(a, b), glms_vec3_maxv(a, b)};
}

static inline skt_box skt_box_join(skt_box a, skt_box b) {
    return (skt_box){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

static inline skt_box skt_box_grown(skt_box box, float margin) {
    return (skt_box){glms_vec3_subs(box.min, margin), glms_vec3_adds(box.max, margin)};
}

// From 0 to 7. The bits of `index` choose the greater x, y and z.
static inline vec3s skt_box_corner(skt_box box, unsigned index) {
    return skt_xyz(index & 1U ? box.max.x : box.min.x, index & 2U ? box.max.y : box.min.y,
                   index & 4U ? box.max.z : box.min.z);
}

static inline vec3s skt_box_clamp(skt_box box, vec3s point) {
    return glms_vec3_minv(glms_vec3_maxv(point, box.min), box.max);
}

static inline float skt_distance_to_box(skt_box box, vec3s point) {
    return glms_vec3_distance(skt_box_clamp(box, point), point);
}

static inline bool skt_boxes_touch(skt_box a, skt_box b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static inline bool skt_box_holds(skt_box box, vec3s point) {
    return skt_boxes_touch(box, (skt_box){point, point});
}

// Whether a segment meets the box, grown by `margin`.
static inline bool skt_segment_meets_box(vec3s from, vec3s to, skt_box box, float margin) {
    float enters = 0;
    float leaves = 1;
    for (int axis = 0; axis < 3 && enters <= leaves; axis++) {
        float low = box.min.raw[axis] - margin - from.raw[axis];
        float high = box.max.raw[axis] + margin - from.raw[axis];
        float span = to.raw[axis] - from.raw[axis];
        if (span != 0) {
            enters = glm_max(enters, glm_min(low / span, high / span));
            leaves = glm_min(leaves, glm_max(low / span, high / span));
        } else if (low > 0 || high < 0) {
            return false;
        }
    }
    return enters <= leaves;
}

#endif
