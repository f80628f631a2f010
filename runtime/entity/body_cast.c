#include "entity/body_cast.h"

#include "geometry/box.h"

// In metres.
static const float TOUCHING = 0.0005F;

enum {
    MOST_ADVANCES = 64
};

// A body is all that lies within `skin` of its core: a box, or the segment between the box's
// corners.
typedef struct shape {
    skt_box core;
    float skin;
    bool is_box, is_disc;
} shape;

static shape shape_of(const skt_frame *frame, const skt_actor *body) {
    if (skt_is_side_view(frame) && body->up.y == 1) {
        vec3s half = skt_xyz(body->radius, 0, body->radius);
        vec3s head = skt_along(body->position, SKT_UP, body->height);
        return (shape){
            {glms_vec3_sub(body->position, half), glms_vec3_add(head, half)}, 0, .is_box = true};
    }
    float inset = glm_min(body->radius, body->height / 2);
    skt_box ends = {skt_along(body->position, body->up, inset),
                    skt_along(body->position, body->up, body->height - inset)};
    return (shape){ends, body->radius, .is_disc = skt_is_2d(frame)};
}

static vec3s nearest_on_core(const shape *self, vec3s point) {
    if (self->is_box) {
        return skt_box_clamp(self->core, point);
    }
    if (self->is_disc) {
        return skt_xyz(self->core.min.x, point.y, self->core.min.z);
    }
    vec3s axis = glms_vec3_sub(self->core.max, self->core.min);
    float share = glms_vec3_dot(glms_vec3_sub(point, self->core.min), axis) /
                  glm_max(glms_vec3_norm2(axis), FLT_MIN);
    return skt_along(self->core.min, axis, glm_clamp_zo(share));
}

// A convex body lies behind the plane at its nearest point, so the sphere can go straight to that.
bool skt_cast_at_body(const skt_frame *frame, const skt_sweep *sweep, const skt_actor *body,
                      skt_bvh_hit *hit) {
    shape own = shape_of(frame, body);
    float distance = 0;
    for (int i = 0; i < MOST_ADVANCES && distance <= sweep->reach; i++) {
        vec3s centre = skt_along(sweep->origin, sweep->direction, distance);
        vec3s core = nearest_on_core(&own, centre);
        vec3s offset = glms_vec3_sub(centre, core);
        vec3s normal = skt_direction_or(offset, glms_vec3_negate(sweep->direction));
        float gap = glms_vec3_norm(offset) - own.skin - sweep->radius;
        if (gap <= TOUCHING) {
            *hit = (skt_bvh_hit){skt_along(core, normal, own.skin), normal, distance};
            return true;
        }
        float closing = -glms_vec3_dot(normal, sweep->direction);
        if (closing <= 0) {
            return false;
        }
        // It stops a hair short, where a box still has a normal.
        distance += (gap - TOUCHING / 2) / closing;
    }
    return false;
}
