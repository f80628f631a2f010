// The inside of a level.
#ifndef SKT_LEVEL_STATE_H
#define SKT_LEVEL_STATE_H

#include "geometry/flat/triangles.h"
#include "level/geometry.h"

struct skt_level {
    uint32_t references;
    skt_level_def def;
    char *layer_names[SKT_MAX_LAYERS]; // from layer 1
    unsigned layer_count;
    skt_names terrains;
    skt_terrain layer_terrains[SKT_MAX_LAYERS];

    // In game space. At the freeze, `geometry` takes over from `pending`.
    skt_triangle *pending;
    uint32_t triangle_count, pending_capacity;
    skt_box bounds;

    // In a 2D level. Unless all of `pending` is of boxes that are in the plan too, the plan joins
    // them as triangles at the freeze.
    skt_plan plan;
    struct skt_flat_map *map;
    uint32_t box_triangle_count;
    skt_triangle_list drawn; // the plan's and then `pending`; empty until they are asked for

    skt_geometry geometry;
};

static inline bool skt_level_is_frozen(const skt_level *level) {
    return level->geometry.bvh != NULL;
}

// Round all of it, in game space.
skt_box skt_level_box(const skt_level *level);

// Fails once the level is frozen, or if it has no room for more triangles.
skt_status skt_level_check_room(const skt_level *level, size_t triangle_count, skt_error *error);

// Brings `drawn` up to date, which the level's constness does not cover. False if that fails.
bool skt_level_draw_plan(const skt_level *level);

#endif
