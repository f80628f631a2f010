#include "space/surface/development.h"

static const float LEAST_BEND = 0.01F; // a sine

static vec3s into_plane(const skt_developed *at, vec3s normal, vec3s vector) {
    return skt_xyz(glms_vec3_dot(vector, at->x_axis), 0,
                   glms_vec3_dot(vector, glms_vec3_cross(normal, at->x_axis)));
}

static skt_developed go_straight(const skt_developed *at, vec3s normal, vec3s step) {
    vec3s flat = into_plane(at, normal, step);
    float stretch = sqrtf(glms_vec3_norm2(step) / glm_max(glms_vec3_norm2(flat), 1e-12F));
    return (skt_developed){skt_along(at->position, flat, stretch), at->x_axis};
}

skt_developed skt_develop(const skt_developed *at, skt_surface_contact from,
                          skt_surface_contact to) {
    vec3s step = glms_vec3_sub(to.centre, from.centre);
    vec3s axis = glms_vec3_cross(from.normal, to.normal);
    if (glms_vec3_norm2(axis) < LEAST_BEND * LEAST_BEND) {
        return go_straight(at, from.normal, step);
    }

    // The crease is the one direction that both faces share, so the plane turns about it.
    axis = glms_vec3_normalize(axis);
    vec3s crease = into_plane(at, from.normal, axis);
    float along = glms_vec3_dot(step, axis);
    vec3s over = glms_vec3_cross(glms_vec3_add(from.normal, to.normal), axis);
    float across =
        copysignf(glms_vec3_norm(skt_along(step, axis, -along)), glms_vec3_dot(step, over));
    vec3s position = skt_along(at->position, crease, along);
    position = skt_along(position, skt_xyz(-crease.z, 0, crease.x), across);
    vec3s x_axis =
        skt_along(glms_vec3_scale(axis, crease.x), glms_vec3_cross(to.normal, axis), -crease.z);
    return (skt_developed){position, glms_vec3_normalize(x_axis), crease};
}
