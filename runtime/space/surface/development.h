// The development of a way over the crawl surface: it is rolled out on to a plane, step by step.
// The shortest way over the same faces is then a straight line.
#ifndef SKT_SPACE_SURFACE_DEVELOPMENT_H
#define SKT_SPACE_SURFACE_DEVELOPMENT_H

#include "space/surface/contact.h"

// In the plane, where y is 0.
typedef struct skt_developed {
    vec3s position;
    vec3s x_axis; // the plane's, as it lies on the surface here
    vec3s crease; // the unit direction of the one that the last step crossed, or zero
} skt_developed;

static inline skt_developed skt_begin_development(skt_surface_contact start) {
    return (skt_developed){.x_axis = glms_vec3_normalize(glms_vec3_ortho(start.normal))};
}

// A direction of the plane, as it lies on the surface.
static inline vec3s skt_onto_surface(const skt_developed *at, vec3s normal, vec3s direction) {
    return skt_along(glms_vec3_scale(at->x_axis, direction.x), glms_vec3_cross(normal, at->x_axis),
                     direction.z);
}

// Gives where `to` lies, when `from` lies `at`.
skt_developed skt_develop(const skt_developed *at, skt_surface_contact from,
                          skt_surface_contact to);

#endif
