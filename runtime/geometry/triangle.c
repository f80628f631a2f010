#include "geometry/triangle.h"

#include <math.h>

// Gives the squared length of the cross product. In floats, a sliver's would be mostly rounding.
static double cross_edges(const skt_triangle *triangle, double cross[3]) {
    double u[3];
    double v[3];
    for (int axis = 0; axis < 3; axis++) {
        u[axis] = (double)triangle->corners[1].raw[axis] - triangle->corners[0].raw[axis];
        v[axis] = (double)triangle->corners[2].raw[axis] - triangle->corners[0].raw[axis];
    }
    cross[0] = u[1] * v[2] - u[2] * v[1];
    cross[1] = u[2] * v[0] - u[0] * v[2];
    cross[2] = u[0] * v[1] - u[1] * v[0];
    return cross[0] * cross[0] + cross[1] * cross[1] + cross[2] * cross[2];
}

bool skt_triangle_has_area(const skt_triangle *triangle) {
    double cross[3];
    return cross_edges(triangle, cross) > 0;
}

vec3s skt_triangle_normal(const skt_triangle *triangle) {
    double cross[3];
    double length = sqrt(cross_edges(triangle, cross));
    if (length == 0) {
        return SKT_UP;
    }
    // Adding 0 turns a negative zero into a plain one.
    return skt_xyz((float)(cross[0] / length) + 0, (float)(cross[1] / length) + 0,
                   (float)(cross[2] / length) + 0);
}
