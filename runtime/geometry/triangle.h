#ifndef SKT_GEOMETRY_TRIANGLE_H
#define SKT_GEOMETRY_TRIANGLE_H

#include <math.h>

#include "geometry/box.h"

typedef struct skt_triangle {
    vec3s corners[3]; // anticlockwise seen from the front
    uint16_t layer;
    uint8_t terrain; // skt_terrain
} skt_triangle;

static inline skt_box skt_triangle_bounds(const skt_triangle *triangle) {
    const vec3s *corners = triangle->corners;
    return (skt_box){glms_vec3_minv(glms_vec3_minv(corners[0], corners[1]), corners[2]),
                     glms_vec3_maxv(glms_vec3_maxv(corners[0], corners[1]), corners[2])};
}

// The front face's normal times twice the area. In floats, a sliver's would be mostly rounding.
typedef struct skt_area_vector {
    double x, y, z;
} skt_area_vector;

static inline skt_area_vector skt_triangle_area(const skt_triangle *triangle) {
    const vec3s *corners = triangle->corners;
    double ux = (double)corners[1].x - corners[0].x;
    double uy = (double)corners[1].y - corners[0].y;
    double uz = (double)corners[1].z - corners[0].z;
    double vx = (double)corners[2].x - corners[0].x;
    double vy = (double)corners[2].y - corners[0].y;
    double vz = (double)corners[2].z - corners[0].z;
    return (skt_area_vector){uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx};
}

static inline bool skt_triangle_has_area(const skt_triangle *triangle) {
    skt_area_vector area = skt_triangle_area(triangle);
    return area.x != 0 || area.y != 0 || area.z != 0;
}

static inline vec3s skt_triangle_centre(const skt_triangle *triangle) {
    const vec3s *corners = triangle->corners;
    return glms_vec3_divs(glms_vec3_add(glms_vec3_add(corners[0], corners[1]), corners[2]), 3);
}

// The unit normal of the front face; up, for a triangle with no area.
static inline vec3s skt_triangle_normal(const skt_triangle *triangle) {
    skt_area_vector area = skt_triangle_area(triangle);
    double length = sqrt(area.x * area.x + area.y * area.y + area.z * area.z);
    if (length == 0) {
        return SKT_UP;
    }
    // Adding 0 turns a negative zero into a plain one.
    return skt_xyz((float)(area.x / length) + 0, (float)(area.y / length) + 0,
                   (float)(area.z / length) + 0);
}

#endif
