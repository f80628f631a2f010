// A 4-wide bounding volume hierarchy over triangles in core space.
//
// Queries see both sides of a triangle, allocate nothing and may run on many threads at once.
// Directions are unit vectors.
#ifndef SKT_GEOMETRY_BVH_H
#define SKT_GEOMETRY_BVH_H

#include "geometry/triangle.h"
#include "skitter/level.h"

typedef struct skt_bvh skt_bvh;

typedef struct skt_bvh_hit {
    vec3s position; // on the triangle
    vec3s normal;   // unit, towards the ray's origin, the point or the sphere's centre
    float distance; // along the ray or the sweep, or from the point
    uint32_t triangle;
    bool back_face;
} skt_bvh_hit;

// NULL when memory runs out. `triangles` must outlive the result; there may be none.
skt_bvh *skt_bvh_build(const skt_triangle *triangles, uint32_t count);

// The same, laid over `beneath`, which must outlive it and is not itself laid over another. Queries
// see both, and its triangles are numbered on from those beneath.
skt_bvh *skt_bvh_build_over(const skt_bvh *beneath, const skt_triangle *triangles, uint32_t count);
skt_triangle skt_bvh_triangle(const skt_bvh *bvh, uint32_t index);

// The 2D map that answers for the bottom of one, or NULL; see geometry/flat/casts.h.
struct skt_flat_map;
const struct skt_flat_map *skt_bvh_map(const skt_bvh *bvh);

// The one that it is laid over, or else itself.
const skt_bvh *skt_bvh_lowest(const skt_bvh *bvh);

void skt_bvh_destroy(skt_bvh *bvh);

// The first triangle along a ray, from 0 to `reach` inclusive. Edges count as part of a triangle;
// a ray in a triangle's plane misses it. A front face wins a tie with a back face.
bool skt_bvh_ray(const skt_bvh *bvh, vec3s origin, vec3s direction, float reach, skt_layers layers,
                 skt_bvh_hit *contact);

// The same, straight down and on every layer.
bool skt_bvh_ray_down(const skt_bvh *bvh, vec3s origin, float reach, skt_bvh_hit *contact);

// Whether any triangle lies between two points. One that an end merely rests on does not count.
bool skt_bvh_blocked(const skt_bvh *bvh, vec3s from, vec3s to, skt_layers layers);

// The closest point of any triangle within `reach`. A front face wins a tie with a back face.
bool skt_bvh_closest(const skt_bvh *bvh, vec3s point, float reach, skt_layers layers,
                     skt_bvh_hit *contact);

// The first triangle that a moving sphere touches; at distance 0 if it starts by overlapping one.
bool skt_bvh_sweep(const skt_bvh *bvh, vec3s centre, float radius, vec3s direction, float reach,
                   skt_layers layers, skt_bvh_hit *contact);

// Whether any triangle, on any layer, is nearer than `radius` to a segment. It costs far less than
// a sweep.
bool skt_bvh_touches(const skt_bvh *bvh, vec3s from, vec3s to, float radius);

// Calls `visit` once for each triangle whose bounds touch `box`, until it returns false.
void skt_bvh_overlap(const skt_bvh *bvh, skt_box box, bool (*visit)(uint32_t triangle, void *user),
                     void *user);

#endif
