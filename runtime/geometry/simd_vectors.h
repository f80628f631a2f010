// Four vectors at once, and measures of four triangles from the origin.
#ifndef SKT_GEOMETRY_SIMD_VECTORS_H
#define SKT_GEOMETRY_SIMD_VECTORS_H

#include <float.h>

#include "geometry/simd.h"

typedef struct skt_v4 {
    skt_f4 x, y, z;
} skt_v4;

SKT_INLINE skt_v4 v4_subtract(skt_v4 a, skt_v4 b) {
    return (skt_v4){f4_sub(a.x, b.x), f4_sub(a.y, b.y), f4_sub(a.z, b.z)};
}

SKT_INLINE skt_v4 v4_scale(skt_v4 a, skt_f4 factor) {
    return (skt_v4){f4_mul(a.x, factor), f4_mul(a.y, factor), f4_mul(a.z, factor)};
}

SKT_INLINE skt_v4 v4_lower(skt_v4 a, skt_v4 b) {
    return (skt_v4){f4_min(a.x, b.x), f4_min(a.y, b.y), f4_min(a.z, b.z)};
}

SKT_INLINE skt_v4 v4_upper(skt_v4 a, skt_v4 b) {
    return (skt_v4){f4_max(a.x, b.x), f4_max(a.y, b.y), f4_max(a.z, b.z)};
}

SKT_INLINE skt_f4 v4_dot(skt_v4 a, skt_v4 b) {
    return f4_add(f4_add(f4_mul(a.x, b.x), f4_mul(a.y, b.y)), f4_mul(a.z, b.z));
}

SKT_INLINE skt_v4 v4_cross(skt_v4 a, skt_v4 b) {
    return (skt_v4){f4_sub(f4_mul(a.y, b.z), f4_mul(a.z, b.y)),
                    f4_sub(f4_mul(a.z, b.x), f4_mul(a.x, b.z)),
                    f4_sub(f4_mul(a.x, b.y), f4_mul(a.y, b.x))};
}

SKT_INLINE skt_v4 v4_choose(skt_m4 test, skt_v4 yes, skt_v4 no) {
    return (skt_v4){f4_select(test, yes.x, no.x), f4_select(test, yes.y, no.y),
                    f4_select(test, yes.z, no.z)};
}

// How many times `onto` goes into the part of `a` that runs along it.
SKT_INLINE skt_f4 v4_share_along(skt_v4 a, skt_v4 onto) {
    return f4_div(v4_dot(a, onto), f4_max(v4_dot(onto, onto), f4_all(FLT_MIN)));
}

SKT_INLINE skt_v4 v4_closest_on_edge(skt_v4 start, skt_v4 end) {
    skt_v4 back = v4_subtract(start, end);
    skt_f4 along = f4_min(f4_max(v4_share_along(start, back), f4_all(0)), f4_all(1));
    return v4_subtract(start, v4_scale(back, along));
}

// Squaring the edges up first keeps a sliver's normal at right angles to its length.
SKT_INLINE skt_v4 v4_normal_of(skt_v4 edge, skt_v4 other_edge) {
    return v4_cross(edge,
                    v4_subtract(other_edge, v4_scale(edge, v4_share_along(other_edge, edge))));
}

SKT_INLINE skt_m4 v4_inside_edge(skt_v4 start, skt_v4 end, skt_v4 normal) {
    return f4_less(f4_all(0), v4_dot(v4_cross(start, v4_subtract(end, start)), normal));
}

#endif
