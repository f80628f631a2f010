// Walking distances through a run of portals, measured as a string would lie: from the last corner
// that it went round. They stay close to the truth however large the polygons are.
#ifndef SKT_SPACE_NAVMESH_MESH_FUNNEL_H
#define SKT_SPACE_NAVMESH_MESH_FUNNEL_H

#include "space/navmesh/mesh/flat.h"

// A step from one polygon into the next, between two vertices.
typedef struct skt_crossing {
    const skt_edge *right; // the edge that is crossed
    const vec3s *left;
} skt_crossing;

static inline skt_crossing skt_crossing_of(skt_ring ring, uint32_t edge) {
    return (skt_crossing){&ring.edges[edge], &ring.edges[skt_next_edge(ring, edge)].start};
}

static inline bool skt_same_portal(skt_crossing a, skt_crossing b) {
    return a.right->portal == b.right->portal;
}

static inline vec3s skt_crossing_end(skt_crossing crossing, bool left) {
    return left ? *crossing.left : crossing.right->start;
}

static inline vec3s skt_middle_of(skt_crossing crossing) {
    return glms_vec3_center(crossing.right->start, *crossing.left);
}

// The point of a portal on the shortest way from `from` to `to` that touches it.
static inline vec3s skt_best_point(vec3s right, vec3s left, vec3s from, vec3s to) {
    vec3s span = skt_flat_offset(right, left);
    from = skt_flat_offset(right, from);
    to = skt_flat_offset(right, to);
    float from_off = fabsf(skt_flat_cross(span, from));
    float to_off = fabsf(skt_flat_cross(span, to));
    float whole = (from_off + to_off) * skt_flat_dot(span, span);
    float part = skt_flat_dot(span, from) * to_off + skt_flat_dot(span, to) * from_off;
    float share = whole > 0 ? glm_clamp_zo(part / whole) : 0;
    return skt_along(right, glms_vec3_sub(left, right), share);
}

// What can be seen from a corner, the funnel's apex, through the portals since.
typedef struct skt_funnel {
    const vec3s *corner, *right, *left;
    float cost; // of the way to the corner
} skt_funnel;

// A funnel with no sides yet takes in everything.
static inline skt_funnel skt_funnel_from(const vec3s *start) {
    return (skt_funnel){start, start, start, 0};
}

static inline void skt_turn_at(skt_funnel *funnel, const vec3s *corner, skt_crossing last) {
    funnel->cost += glms_vec3_distance(*funnel->corner, *corner);
    *funnel = (skt_funnel){corner, &last.right->start, last.left, funnel->cost};
}

// Narrows a funnel that came through `last` to the next portal, going round corners that hide it.
static inline skt_funnel skt_narrow_funnel(skt_funnel funnel, skt_crossing last, const vec3s *right,
                                           const vec3s *left) {
    for (int turns = 0; turns < 2; turns++) {
        if (skt_leftness(*funnel.corner, *funnel.left, *right) > 0) {
            skt_turn_at(&funnel, funnel.left, last);
        } else if (skt_leftness(*funnel.corner, *funnel.right, *left) < 0) {
            skt_turn_at(&funnel, funnel.right, last);
        } else {
            break;
        }
    }
    funnel.right = skt_leftness(*funnel.corner, *funnel.right, *right) >= 0 ? right : funnel.right;
    funnel.left = skt_leftness(*funnel.corner, *funnel.left, *left) <= 0 ? left : funnel.left;
    return funnel;
}

static inline float skt_cost_to(const skt_funnel *funnel, vec3s point) {
    vec3s via = *funnel->corner;
    if (skt_leftness(via, *funnel->left, point) > 0) {
        via = *funnel->left;
    } else if (skt_leftness(via, *funnel->right, point) < 0) {
        via = *funnel->right;
    } else {
        return funnel->cost + glms_vec3_distance(via, point);
    }
    return funnel->cost + glms_vec3_distance(*funnel->corner, via) + glms_vec3_distance(via, point);
}

#endif
