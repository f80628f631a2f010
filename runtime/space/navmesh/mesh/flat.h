// Points, segments and polygons as seen from above.
#ifndef SKT_SPACE_NAVMESH_MESH_FLAT_H
#define SKT_SPACE_NAVMESH_MESH_FLAT_H

#include "space/navmesh/mesh/mesh.h"

static inline bool skt_same_spot(vec3s a, vec3s b) {
    return a.x == b.x && a.z == b.z;
}

// By x, and then by z.
static inline bool skt_comes_before(vec3s a, vec3s b) {
    return a.x != b.x ? a.x < b.x : a.z < b.z;
}

static inline float skt_flat_dot(vec3s a, vec3s b) {
    return a.x * b.x + a.z * b.z;
}

static inline float skt_flat_distance2(vec3s a, vec3s b) {
    vec3s offset = skt_flat_offset(a, b);
    return skt_flat_dot(offset, offset);
}

// Positive when `point` is left of the line from `a` through `b`: its distance times theirs.
static inline float skt_leftness(vec3s a, vec3s b, vec3s point) {
    return skt_flat_cross(skt_flat_offset(a, b), skt_flat_offset(a, point));
}

// How far along the line from `a` (0) to `b` (1) the point nearest to `point` is.
static inline float skt_share_along(vec3s a, vec3s b, vec3s point) {
    vec3s span = skt_flat_offset(a, b);
    float length2 = skt_flat_dot(span, span);
    return length2 > 0 ? skt_flat_dot(span, skt_flat_offset(a, point)) / length2 : 0;
}

// The point that far along a segment, or exactly its nearer end.
static inline vec3s skt_on_segment(vec3s a, vec3s b, float share) {
    if (share >= 1) {
        return b;
    }
    return share > 0 ? skt_along(a, glms_vec3_sub(b, a), share) : a;
}

static inline vec3s skt_closest_on_segment(vec3s a, vec3s b, vec3s point) {
    return skt_on_segment(a, b, skt_share_along(a, b, point));
}

// Whether a corner is only a vertex that the route happens to pass over.
static inline bool skt_is_on_the_way(const skt_navmesh *mesh, vec3s before, vec3s corner,
                                     vec3s after) {
    vec3s closest = skt_closest_on_segment(before, after, corner);
    return skt_flat_distance2(closest, corner) <= mesh->epsilon * mesh->epsilon / 4;
}

// Whether a point is strictly inside.
static inline bool skt_ring_holds(skt_ring ring, vec3s point) {
    vec3s previous = ring.edges[ring.count - 1].start;
    bool inside = true;
    for (uint32_t i = 0; i < ring.count; i++) {
        inside &= skt_leftness(previous, ring.edges[i].start, point) > 0;
        previous = ring.edges[i].start;
    }
    return inside;
}

// The mean of the corners.
static inline vec3s skt_ring_centre(skt_ring ring) {
    vec3s centre = SKT_ZERO;
    for (uint32_t i = 0; i < ring.count; i++) {
        centre = skt_along(centre, ring.edges[i].start, 1 / (float)ring.count);
    }
    return centre;
}

// The edge closest to a point, and the closest point on it.
uint32_t skt_closest_edge(skt_ring ring, vec3s point, vec3s *closest);

// The edge that starts at a spot, or `ring.count` if there is none.
uint32_t skt_edge_from(skt_ring ring, vec3s spot);

skt_box skt_ring_bounds(skt_ring ring);

#endif
