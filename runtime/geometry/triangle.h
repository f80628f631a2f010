#ifndef SKT_GEOMETRY_TRIANGLE_H
#define SKT_GEOMETRY_TRIANGLE_H

#include "base/vector.h"

typedef struct skt_triangle {
    vec3s corners[3]; // anticlockwise seen from the front
    uint32_t layer;
} skt_triangle;

typedef struct skt_box {
    vec3s min, max;
} skt_box;

static inline skt_box skt_box_join(skt_box a, skt_box b) {
    return (skt_box){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

static inline vec3s skt_box_clamp(skt_box box, vec3s point) {
    return glms_vec3_minv(glms_vec3_maxv(point, box.min), box.max);
}

static inline skt_box skt_triangle_bounds(const skt_triangle *triangle) {
    const vec3s *corners = triangle->corners;
    return (skt_box){glms_vec3_minv(glms_vec3_minv(corners[0], corners[1]), corners[2]),
                     glms_vec3_maxv(glms_vec3_maxv(corners[0], corners[1]), corners[2])};
}

bool skt_triangle_has_area(const skt_triangle *triangle);

// The unit normal of the front face; up, for a triangle with no area.
vec3s skt_triangle_normal(const skt_triangle *triangle);

#endif
