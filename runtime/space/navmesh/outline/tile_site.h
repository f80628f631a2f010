// Where a tile of a 2D level lies, and the two ways to bake it.
#ifndef SKT_SPACE_NAVMESH_OUTLINE_TILE_SITE_H
#define SKT_SPACE_NAVMESH_OUTLINE_TILE_SITE_H

#include "base/memory.h"
#include "geometry/flat/map.h"
#include "space/navmesh/outline/convex_floor.h"

typedef struct skt_tile_site {
    const skt_navmesh *mesh;
    const skt_flat_map *map;
    skt_rect square;
    skt_rect window; // with all that can come within the radius
    double scale;    // units to a metre
    int radius;      // in units, and a hair under the body's
    skt_flat_kinds barred;
} skt_tile_site;

// A body is taken as the polygon round its circle whose sides face these ways, and their mirror
// images. A way round a corner is then under 1% longer than round the circle.
enum {
    SKT_QUARTER_SIDES = 4
};
static const skt_vec2 SKT_QUARTER_NORMALS[SKT_QUARTER_SIDES + 1] = {
    {1, 0},
    {0.9238795325112867, 0.3826834323650898},
    {0.7071067811865476, 0.7071067811865476},
    {0.3826834323650898, 0.9238795325112867},
    {0, 1},
};

// Where two sides that are `radius` from the origin meet.
static inline skt_vec2 skt_corner_between(skt_vec2 normal, skt_vec2 other, double radius) {
    double length = radius / (1 + normal.x * other.x + normal.y * other.y);
    return (skt_vec2){(normal.x + other.x) * length, (normal.y + other.y) * length};
}

// Of a kind that is not barred; 1 for any other.
static inline float skt_site_cost(const skt_tile_site *site, skt_flat_kind kind) {
    return skt_has_kind(site->barred, kind) ? 1 : skt_nav_cost(&site->mesh->size, kind);
}

// For a point in units from the square's least corner, with the map's y.
static inline skt_baked_vertex skt_site_vertex(int x, int y) {
    x = x < SKT_TILE_UNITS ? x : SKT_TILE_UNITS;
    y = y < SKT_TILE_UNITS ? y : SKT_TILE_UNITS;
    return (skt_baked_vertex){(uint16_t)(x > 0 ? x : 0),
                              (uint16_t)(SKT_TILE_UNITS - (y > 0 ? y : 0))};
}

static inline void skt_add_constraint(skt_constraints *list, skt_baked_vertex from,
                                      skt_baked_vertex to) {
    if (!skt_same_vertex(from, to)) {
        list->out_of_memory |=
            !SKT_APPEND(list->items, list->count, list->capacity, (skt_constraint){{from, to}});
    }
}

// Each fails as skt_make_convex_floor does. The first is for any tile.
skt_status skt_bake_by_clipping(const skt_tile_site *site, skt_baked_tile *baked);

// The second is several times as quick, for whole square cells and a body that fits in one. It
// takes no obstacles or areas.
bool skt_can_bake_by_cells(const skt_tile_site *site);
skt_status skt_bake_by_cells(const skt_tile_site *site, skt_baked_tile *baked);

#endif
