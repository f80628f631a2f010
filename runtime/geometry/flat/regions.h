// The outlines of all the ground of some kinds, within a window on a map.
#ifndef SKT_GEOMETRY_FLAT_REGIONS_H
#define SKT_GEOMETRY_FLAT_REGIONS_H

#include "geometry/flat/map.h"

typedef struct skt_region_query {
    skt_rect window;
    double scale; // see skt_clip_paths
    skt_flat_kinds kinds;
    skt_layers layers; // walls on others are passed over
} skt_region_query;

// `region` starts empty. If `lines` is given, the walls and pits with no thickness are added to it,
// as paths of two points.
void skt_find_region(const skt_flat_map *map, const skt_region_query *query, skt_paths *region,
                     skt_paths *lines);

// Adds the part of an outline that is inside a window.
void skt_add_within(skt_paths *paths, skt_path_view outline, skt_rect window);

#endif
