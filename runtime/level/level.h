// Adding to a level, freezing it, and telling it from another.
#ifndef SKT_LEVEL_LEVEL_H
#define SKT_LEVEL_LEVEL_H

#include "level/geometry.h"

// As skt_level_add_mesh, with coordinates multiplied by `scale`. The indices must be in range.
skt_status skt_level_add_scaled(skt_level *level, const skt_vec3 *vertices, const uint32_t *indices,
                                size_t index_count, float scale, const char *layer,
                                skt_error *error);

// Ends all additions and builds the BVH, the first time. The result lasts as long as the level.
skt_status skt_level_freeze(skt_level *level, skt_geometry **geometry, skt_error *error);

// The same, with core space counted from `origin`, unless it is NULL or the level is frozen
// already.
skt_status skt_level_freeze_at(skt_level *level, const skt_vec3 *origin, skt_geometry **geometry,
                               skt_error *error);

// Tells one level from another, for saves and stored bakes. Never 0.
uint64_t skt_geometry_digest(skt_geometry *geometry);

// The same for saves of format 1, to which every level was triangles. 0 when memory runs out.
uint64_t skt_geometry_triangle_digest(skt_geometry *geometry);

#endif
