// A plan as triangles, for a game to draw. Saves of format 1 know their level by a digest of these,
// so neither their numbers nor their order may change.
#ifndef SKT_GEOMETRY_FLAT_TRIANGLES_H
#define SKT_GEOMETRY_FLAT_TRIANGLES_H

#include "geometry/flat/plan.h"
#include "geometry/triangle.h"

typedef struct skt_triangle_list {
    skt_triangle *items;
    uint32_t count, capacity;
} skt_triangle_list;

// Adds them in game space. False when memory runs out, or past SKT_MAX_TRIANGLES.
bool skt_add_plan_triangles(const skt_plan *plan, double wall_height, bool is_side_view,
                            skt_triangle_list *list);

// Of those triangles, without making them.
skt_box skt_plan_bounds(const skt_plan *plan, double wall_height);

#endif
