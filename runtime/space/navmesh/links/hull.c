#include "space/navmesh/links/hull.h"

enum {
    MOST_ROUNDS = 24
};

// A triangle of differences between the shapes' points, and its point nearest to the origin.
typedef struct simplex {
    vec3s corners[3];
    vec3s nearest;
} simplex;

static vec3s farthest_along(skt_hull hull, vec3s direction) {
    vec3s best = hull.points[0];
    for (uint32_t i = 1; i < hull.count; i++) {
        if (glms_vec3_dot(hull.points[i], direction) > glms_vec3_dot(best, direction)) {
            best = hull.points[i];
        }
    }
    best.y += direction.y > 0 ? hull.height : 0;
    if (hull.width > 0) {
        best = skt_along(best, glms_vec3_normalize(skt_flat(direction)), hull.width);
    }
    return best;
}

static vec3s nearer(vec3s a, vec3s b) {
    return glms_vec3_norm2(b) < glms_vec3_norm2(a) ? b : a;
}

static vec3s nearest_on_segment(vec3s a, vec3s b) {
    vec3s span = glms_vec3_sub(b, a);
    float length2 = glms_vec3_norm2(span);
    return length2 > 0 ? skt_along(a, span, glm_clamp_zo(-glms_vec3_dot(a, span) / length2)) : a;
}

// `fresh` has brought progress, so the nearest point is not on the side from `a` to `b`.
static simplex simplex_of(vec3s fresh, vec3s a, vec3s b) {
    simplex made = {{fresh, a, b},
                    nearer(nearest_on_segment(fresh, a), nearest_on_segment(fresh, b))};
    vec3s normal = glms_vec3_cross(glms_vec3_sub(a, fresh), glms_vec3_sub(b, fresh));
    bool over_face = true;
    for (int i = 0; i < 3 && over_face; i++) {
        vec3s side = glms_vec3_sub(made.corners[(i + 1) % 3], made.corners[i]);
        over_face = glms_vec3_dot(glms_vec3_cross(made.corners[i], side), normal) > 0;
    }
    if (over_face) {
        float share = glms_vec3_dot(fresh, normal) / glms_vec3_norm2(normal);
        made.nearest = nearer(made.nearest, glms_vec3_scale(normal, share));
    }
    return made;
}

static simplex grow(const simplex *old, vec3s fresh) {
    simplex best = *old;
    for (int i = 0; i < 3; i++) {
        simplex face = simplex_of(fresh, old->corners[i], old->corners[(i + 1) % 3]);
        if (glms_vec3_norm2(face.nearest) < glms_vec3_norm2(best.nearest)) {
            best = face;
        }
    }
    return best;
}

bool skt_hulls_apart(skt_hull a, skt_hull b, float margin) {
    vec3s first = glms_vec3_sub(a.points[0], b.points[0]);
    simplex closest = {{first, first, first}, first};
    float before = INFINITY;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        vec3s axis = closest.nearest;
        float distance = glms_vec3_norm(axis);
        if (distance <= margin || distance >= before) {
            return false;
        }
        vec3s fresh =
            glms_vec3_sub(farthest_along(a, glms_vec3_negate(axis)), farthest_along(b, axis));
        if (glms_vec3_dot(fresh, axis) >= margin * distance) {
            return true;
        }
        closest = grow(&closest, fresh);
        before = distance;
    }
    return false;
}
