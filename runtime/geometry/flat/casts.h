// The queries of geometry/bvh.h, answered from a 2D map: its blocks' faces, and for the floor and
// the tops of walls, the kind of ground at a point.
#ifndef SKT_GEOMETRY_FLAT_CASTS_H
#define SKT_GEOMETRY_FLAT_CASTS_H

#include "geometry/bvh_tree.h"
#include "geometry/flat/map.h"

// The floor and the tops of walls count as one triangle, with no area, which no overlap visits.
#define SKT_FLAT_TRIANGLES (1U << 31)
const skt_triangle *skt_flat_triangle(const skt_flat_map *map, uint32_t index);

bool skt_flat_ray(const skt_flat_map *map, vec3s origin, vec3s direction, float reach,
                  skt_layers layers, skt_bvh_hit *contact);
bool skt_flat_blocked(const skt_flat_map *map, vec3s from, vec3s to, skt_layers layers);

// To these two a wall has no top, so that no body comes to rest on one.
bool skt_flat_closest(const skt_flat_map *map, vec3s point, float reach, skt_layers layers,
                      skt_bvh_hit *contact);
bool skt_flat_sweep(const skt_flat_map *map, vec3s centre, float radius, vec3s direction,
                    float reach, skt_layers layers, skt_bvh_hit *contact);

// Gives false if `visit` has called a halt.
bool skt_flat_overlap(const skt_flat_map *map, skt_box box,
                      bool (*visit)(uint32_t triangle, void *user), void *user);

#endif
