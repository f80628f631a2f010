// Makes a map of a plan, and a world's own copy of that.
#ifndef SKT_GEOMETRY_FLAT_BUILD_H
#define SKT_GEOMETRY_FLAT_BUILD_H

#include "geometry/flat/map.h"
#include "geometry/flat/plan.h"
#include "geometry/frame.h"

static inline skt_vec2 skt_flat_point_in(const skt_frame *frame, skt_vec2 point) {
    return (skt_vec2){(point.x - frame->origin.x) / frame->units_per_metre,
                      (point.y - frame->origin.y) / frame->units_per_metre};
}

skt_status skt_flat_map_build(const skt_plan *plan, const skt_frame *frame, skt_flat_map **map,
                              skt_error *error);

// NULL when memory runs out. The original must outlive it.
skt_flat_map *skt_flat_map_copy(const skt_flat_map *original);
void skt_flat_map_destroy(skt_flat_map *map);

uint64_t skt_digest_flat_map(uint64_t digest, const skt_flat_map *map);

#endif
