// Whether a capsule touches any of the BVH's triangles, worked out for four triangles at once.
#include "geometry/bvh_tree.h"
#include "geometry/simd_vectors.h"

// Positions below are measured from the start of its axis.
typedef struct capsule {
    skt_v4 start, direction;
    skt_f4 length, radius;
} capsule;

SKT_INLINE skt_v4 spread(vec3s vector) {
    return (skt_v4){f4_all(vector.x), f4_all(vector.y), f4_all(vector.z)};
}

SKT_INLINE skt_f4 clamp(skt_f4 value, skt_f4 most) {
    return f4_min(f4_max(value, f4_all(0)), most);
}

SKT_INLINE skt_v4 load_corner(const capsule *self, const float rows[][SKT_LANES]) {
    return v4_subtract((skt_v4){f4_load(rows[0]), f4_load(rows[1]), f4_load(rows[2])}, self->start);
}

SKT_INLINE skt_v4 across_axis(const capsule *self, skt_v4 vector) {
    return v4_subtract(vector, v4_scale(self->direction, v4_dot(vector, self->direction)));
}

SKT_INLINE skt_m4 is_within_radius(const capsule *self, skt_v4 offset) {
    return f4_less(v4_dot(offset, offset), f4_mul(self->radius, self->radius));
}

// The nearest points of two segments: from the edge to the endless axis, to the axis, and back.
SKT_INLINE skt_m4 touches_edge(const capsule *self, skt_v4 start, skt_v4 end) {
    skt_v4 back = v4_subtract(start, end);
    skt_f4 share = v4_share_along(across_axis(self, start), across_axis(self, back));
    skt_v4 on_edge = v4_subtract(start, v4_scale(back, clamp(share, f4_all(1))));
    skt_v4 on_axis =
        v4_scale(self->direction, clamp(v4_dot(on_edge, self->direction), self->length));
    return is_within_radius(
        self, v4_closest_on_edge(v4_subtract(start, on_axis), v4_subtract(end, on_axis)));
}

// If it touches a face and no edge, it does so from the point of its axis nearest to the plane.
SKT_INLINE skt_m4 touches_face(skt_v4 a, skt_v4 b, skt_v4 c, skt_v4 normal, skt_v4 nearest) {
    a = v4_subtract(a, nearest);
    b = v4_subtract(b, nearest);
    c = v4_subtract(c, nearest);
    return m4_and(m4_and(v4_inside_edge(a, b, normal), v4_inside_edge(b, c, normal)),
                  v4_inside_edge(c, a, normal));
}

static bool touches_leaf(const capsule *self, const skt_bvh_leaf *leaf) {
    skt_v4 a = load_corner(self, leaf->corners[0]);
    skt_v4 b = load_corner(self, leaf->corners[1]);
    skt_v4 c = load_corner(self, leaf->corners[2]);
    skt_v4 normal = v4_normal_of(v4_subtract(b, a), v4_subtract(c, a));
    skt_f4 closing = v4_dot(self->direction, normal);
    skt_m4 crosses = f4_less(f4_all(0), f4_mul(closing, closing));
    skt_f4 to_plane = f4_div(v4_dot(a, normal), f4_select(crosses, closing, f4_all(1)));
    skt_v4 nearest = v4_scale(self->direction, clamp(to_plane, self->length));
    skt_v4 offset = v4_scale(normal, v4_share_along(v4_subtract(a, nearest), normal));
    unsigned lanes =
        m4_lanes(m4_and_shares(is_within_radius(self, offset), leaf->layers, SKT_ALL_LAYERS));
    if (!lanes) {
        return false;
    }
    if (lanes & m4_lanes(touches_face(a, b, c, normal, nearest))) {
        return true;
    }
    return lanes & m4_lanes(m4_or(m4_or(touches_edge(self, a, b), touches_edge(self, b, c)),
                                  touches_edge(self, c, a)));
}

bool skt_bvh_own_touches(const skt_bvh *bvh, vec3s from, vec3s to, float radius) {
    vec3s way = glms_vec3_sub(to, from);
    vec3s direction = skt_direction_or(way, SKT_UP);
    float length = glms_vec3_norm(way);
    capsule self = {spread(from), spread(direction), f4_all(length), f4_all(radius)};
    skt_bvh_beam beam = skt_bvh_make_beam(bvh, from, direction, radius);
    skt_bvh_stack stack;
    stack.count = 0;
    uint32_t child = 0;
    while (skt_bvh_beam_to_leaf(bvh, &beam, length, SKT_ALL_LAYERS, &stack, &child)) {
        if (touches_leaf(&self, skt_bvh_leaf_of(bvh, child))) {
            return true;
        }
        if (!skt_bvh_pop(&stack, length, &child)) {
            break;
        }
    }
    return false;
}
