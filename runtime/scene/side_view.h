// The platforms of a side view, for each class of body that a world has met.
#ifndef SKT_SCENE_SIDE_VIEW_H
#define SKT_SCENE_SIDE_VIEW_H

#include "level/geometry.h"
#include "space/platforms/graph.h"

typedef struct skt_own_platforms {
    skt_platforms *platforms;      // a copy of the level's, whose address never changes
    const skt_terrain_cost *costs; // of its bodies, as the world keeps them
    uint32_t cost_count;
} skt_own_platforms;

typedef struct skt_side_view {
    skt_own_platforms *items;
    uint32_t count, capacity;
} skt_side_view;

// Gives the world's copy for a body in metres. `is_new` tells that it has no edits yet.
skt_status skt_side_view_for(skt_side_view *self, skt_geometry *level, const skt_body *body,
                             bool climbs_ladders, skt_own_platforms **own, bool *is_new,
                             skt_error *error);

void skt_side_view_free(skt_side_view *self);

#endif
