// What has been drawn on a 2D level, in order and in the game's units.
#ifndef SKT_GEOMETRY_FLAT_PLAN_H
#define SKT_GEOMETRY_FLAT_PLAN_H

#include "base/names.h"
#include "geometry/flat/lattice.h"

typedef enum skt_plan_form {
    SKT_PLAN_POLYGON,
    SKT_PLAN_LINE,
    SKT_PLAN_CELLS,
    SKT_PLAN_BOX, // a polygon from skt_level_add_box, which has triangles of its own
} skt_plan_form;

typedef struct skt_plan_item {
    uint8_t form; // skt_plan_form
    skt_flat_kind kind;
    uint8_t layer;
    uint32_t count;
    skt_rect bounds;
    skt_vec2 *points;
    skt_cell *cells;
    skt_lattice *lattice; // of `cells`
} skt_plan_item;

typedef struct skt_plan {
    skt_lattice lattice; // with no columns until it is set
    skt_plan_item *items;
    uint32_t count, capacity;
    uint32_t shape_count;
    uint32_t floor_count; // of the items
} skt_plan;

// A plan that has no floor is nothing, and leaves its level to its triangles.
static inline bool skt_plan_has_floor(const skt_plan *plan) {
    return plan->floor_count > 0 || plan->lattice.columns > 0;
}

// Copies what the item points to. False when memory runs out.
bool skt_plan_add(skt_plan *plan, skt_plan_item item);
void skt_plan_free(skt_plan *plan);

skt_rect skt_plan_floor_bounds(const skt_plan *plan);

// Kinds are "floor", "pit", "wall", the names of terrains, and in a side view "ladder" and
// "one_way". What is outside the map has no name.
bool skt_find_flat_kind(const skt_names *terrains, bool is_side_view, const char *name,
                        skt_flat_kind *kind);
const char *skt_flat_kind_name(const skt_names *terrains, skt_flat_kind kind);

#endif
