// Lists of outlines, and boolean operations on them.
#ifndef SKT_GEOMETRY_FLAT_PATHS_H
#define SKT_GEOMETRY_FLAT_PATHS_H

#include "base/linkage.h"
#include "skitter/flat.h"

// Outlines round an area have a positive area, and those round its holes a negative one.
typedef struct skt_paths {
    skt_vec2 *points;
    uint32_t *ends; // each path starts where the one before ends
    uint32_t count, point_count, capacity, point_capacity;
    bool out_of_memory; // at some time; it is passed on to what is made from these paths
} skt_paths;

typedef struct skt_path_view {
    const skt_vec2 *points;
    uint32_t count;
} skt_path_view;

SKT_C_LINKAGE skt_path_view skt_path_at(const skt_paths *paths, uint32_t index);
SKT_C_LINKAGE void skt_paths_add_point(skt_paths *paths, skt_vec2 point);

// Ends the path that the last points make, if there are any.
SKT_C_LINKAGE void skt_paths_end(skt_paths *paths);
SKT_C_LINKAGE void skt_paths_add(skt_paths *paths, const skt_vec2 *points, uint32_t count);
SKT_C_LINKAGE void skt_paths_clear(skt_paths *paths);

// Gives false if memory ever ran out.
SKT_C_LINKAGE bool skt_paths_free(skt_paths *paths);

// How often some of the outlines wind round a point.
SKT_C_LINKAGE int skt_paths_winding(const skt_paths *paths, uint32_t first, uint32_t end,
                                    skt_vec2 point);

typedef enum skt_clip_operation {
    SKT_UNION,
    SKT_DIFFERENCE,
    SKT_EVEN_ODD_UNION, // which fills between every other pair of edges, as editors draw a polygon
} skt_clip_operation;

// Replaces `subject` with outlines that do not cross. `other` may be NULL. All points are rounded
// to a grid of `scale` lines to a unit, so the result is the same on every platform.
SKT_C_LINKAGE void skt_clip_paths(skt_paths *subject, skt_clip_operation operation,
                                  const skt_paths *other, double scale);

#endif
