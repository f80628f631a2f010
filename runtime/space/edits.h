// What a world adds to its level, as the spaces see it.
#ifndef SKT_SPACE_EDITS_H
#define SKT_SPACE_EDITS_H

#include "geometry/box.h"
#include "geometry/obb.h"
#include "skitter/body.h"

#define SKT_CHEAPEST_COST 0.01F
#define SKT_DEAREST_COST 1e6F

// Of floor that has two costs, as where an area lies over terrain.
static inline float skt_combined_cost(float a, float b) {
    return glm_clamp(a * b, SKT_CHEAPEST_COST, SKT_DEAREST_COST);
}

typedef struct skt_nav_area {
    skt_box box;
    float cost;      // of a metre; where areas overlap, the later one's counts
    skt_moves moves; // those allowed in or through it; none for a blocked area
    skt_turn turn;   // only as the bake of a turned piece finds it
} skt_nav_area;

static inline skt_obb skt_area_shape(const skt_nav_area *area) {
    return (skt_obb){area->box, area->turn};
}

// How a link by hand is priced and crossed; see skt_link_def. All zero for a plain one.
typedef struct skt_link_traits {
    const char *kind; // the world's copy
    bool is_timed, is_priced, is_manual;
    float duration, cost; // if it is timed; priced
    uint32_t capacity;
} skt_link_traits;

// Whether the game acts it out, as a ladder or a door. Nothing in its way then matters.
static inline bool skt_is_acted_out(const skt_link_traits *traits) {
    return traits->kind || traits->is_timed || traits->is_manual;
}

static inline bool skt_has_queue(const skt_link_traits *traits) {
    return traits->capacity > 0 || traits->is_manual;
}

typedef struct skt_nav_link {
    vec3s from, to; // each on or near the floor
    uint8_t move;   // skt_move
    bool both_ways;
    skt_fixture id;
    skt_link_traits traits;
} skt_nav_link;

// A cell of a 2D map, and a byte for it.
typedef struct skt_cell_change {
    uint32_t index;
    uint32_t byte;
} skt_cell_change;

typedef struct skt_nav_edits {
    const skt_obb *obstacles; // solids like any other, on layer 0
    const skt_nav_area *areas;
    const skt_nav_link *links; // in id order
    uint32_t obstacle_count, area_count, link_count;

    // The world's own 2D map, if it has one, and where that differs from the level's, in order.
    struct skt_bvh *map;
    const skt_cell_change *cells;
    uint32_t cell_count;
    // Only for free space. For the rest, deep water is among the areas.
    const skt_box *waters;
    uint32_t water_count;
} skt_nav_edits;

// What routes go round though no bake has it: a fixed agent, or an obstacle that is not carved.
// An obstacle is a box. An agent is a box with no width, and a radius round it.
typedef struct skt_blocker {
    skt_obb shape;
    float radius;
} skt_blocker;

typedef struct skt_blockers {
    skt_blocker *items;
    uint32_t count, capacity;
} skt_blockers;

#endif
