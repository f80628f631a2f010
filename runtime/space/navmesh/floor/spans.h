// A tile's floor as voxels. A span is one cell of one storey.
//
// The voxels only say what is next to what. Whether a step can be climbed, and where the floor
// ends, are measured on the level's triangles.
#ifndef SKT_SPACE_NAVMESH_FLOOR_SPANS_H
#define SKT_SPACE_NAVMESH_FLOOR_SPANS_H

#include "space/navmesh/floor/recast_shim.h"
#include "space/navmesh/mesh/footing.h"

#define SKT_NO_SPAN UINT32_MAX
#define SKT_NO_BARRIER UINT32_MAX
#define SKT_NO_REGION UINT32_MAX

enum {
    SKT_DIRECTIONS = 4, // -x, +z, +x, -z
    SKT_MOST_STOREYS = 63,
};

typedef enum skt_span_state {
    SKT_SPAN_KEPT,
    SKT_SPAN_ERODED, // too near a barrier
    SKT_SPAN_CUT,    // left out for another reason
} skt_span_state;

typedef struct skt_floor_span {
    uint32_t next[SKT_DIRECTIONS]; // where a body can step, and step back from
    uint16_t x, z, y, ceiling;
    uint32_t barrier; // the nearest, if any is near
    float clearance2; // from the middle to that, squared
    uint32_t region;
    uint8_t state; // skt_span_state
    uint8_t kind;  // among the grid's
    skt_terrain terrain;
    uint8_t barred_sides; // a bit for each direction in which barred terrain lies
    bool low;
    bool has_barrier; // on one of its own sides
} skt_floor_span;

// A convex outline, or just a segment or a point, that a body keeps its radius from.
typedef struct skt_floor_barrier {
    uint32_t first_corner, corner_count;
    vec3s middle;  // of the square that it was cut from
    float ground;  // its height at the foot of it
    uint32_t span; // that it was found from
    int facing;    // the direction from it to that span
} skt_floor_barrier;

// Points "in cells" are seen from above, and count from the least corner of the tile's border.
typedef struct skt_span_grid {
    const skt_navmesh *mesh;
    const skt_voxels *voxels;
    int first_x, first_z; // that corner, in cells from the origin
    int side;
    float base; // the height of y = 0

    skt_floor_span *spans; // by z, then x, then y
    uint32_t *columns;     // each one's first span, and then the count of all
    uint32_t span_count, span_capacity;

    skt_floor_barrier *barriers;
    vec3s *barrier_corners; // in cells
    uint32_t barrier_count, barrier_capacity, corner_count, corner_capacity;
    float radius; // to keep from them, in cells

    skt_floor_kind kinds[SKT_MOST_KINDS];
    uint32_t kind_count;
} skt_span_grid;

static inline int skt_turned_direction(int direction, int quarters) {
    return (direction + quarters) % SKT_DIRECTIONS;
}

static inline vec3s skt_direction_vector(int direction) {
    return skt_xyz((float)((direction == 2) - (direction == 0)), 0,
                   (float)((direction == 1) - (direction == 3)));
}

// SKT_NO_SPAN leads nowhere.
static inline uint32_t skt_span_beside(const skt_span_grid *grid, uint32_t span, int direction) {
    return span == SKT_NO_SPAN ? SKT_NO_SPAN : grid->spans[span].next[direction];
}

// The span between a direction and the next.
static inline uint32_t skt_span_diagonal(const skt_span_grid *grid, uint32_t span, int direction) {
    int onward = skt_turned_direction(direction, 1);
    uint32_t found = skt_span_beside(grid, skt_span_beside(grid, span, direction), onward);
    return found != SKT_NO_SPAN
               ? found
               : skt_span_beside(grid, skt_span_beside(grid, span, onward), direction);
}

static inline bool skt_span_is_kept(const skt_span_grid *grid, uint32_t span) {
    return span != SKT_NO_SPAN && grid->spans[span].state == SKT_SPAN_KEPT;
}

// Whether a cell is in the tile proper, or at most `margin` cells outside.
static inline bool skt_is_in_tile(const skt_span_grid *grid, const skt_floor_span *span,
                                  int margin) {
    int first = grid->voxels->border - margin;
    int end = grid->side - first;
    return span->x >= first && span->x < end && span->z >= first && span->z < end;
}

// In cells.
static inline vec3s skt_span_middle(const skt_floor_span *span) {
    return skt_xyz((float)span->x + 0.5F, 0, (float)span->z + 0.5F);
}

// In core space, on the voxel's top. Tiles that share the cell get the very same x and z.
static inline vec3s skt_span_top(const skt_span_grid *grid, const skt_floor_span *span) {
    return skt_xyz(((float)(grid->first_x + span->x) + 0.5F) * grid->voxels->cell,
                   grid->base + (float)span->y * grid->voxels->cell_height,
                   ((float)(grid->first_z + span->z) + 0.5F) * grid->voxels->cell);
}

// Follows the floor towards a cell, for as far as it goes.
uint32_t skt_span_towards(const skt_span_grid *grid, uint32_t span, int x, int z);

// The heights within which the ground of a span lies.
skt_footing_query skt_span_heights(const skt_span_grid *grid, const skt_floor_span *span);

// At the span's middle. Where there is none, the voxel's top stands in.
skt_footing skt_span_footing(const skt_span_grid *grid, const skt_floor_span *span);

// The highest step up from ground at `height`, with what rounding can add.
float skt_step_limit(const skt_navmesh *mesh, float height);

// The stages, in order. Those that give a bool give false when memory runs out.

// Fills a grid whose place is set. SKT_LIMIT means too many storeys.
skt_status skt_make_spans(skt_span_grid *grid, const skt_raster_input *input);

// Parts neighbours that have a step between them higher than the body's climb.
bool skt_cut_high_steps(skt_span_grid *grid);

// Marks where a body that can crouch must do so.
bool skt_find_low_floor(skt_span_grid *grid);

// Notes each span's terrain, and cuts off those that are barred.
void skt_mark_terrain(skt_span_grid *grid);

// Gives three points, in core space, of the edge of the barred terrain on one side of a span.
void skt_find_terrain_edge(const skt_span_grid *grid, const skt_floor_span *span, int direction,
                           vec3s points[3]);

// Finds the walls and the edges at which the spans end.
bool skt_find_barriers(skt_span_grid *grid);

// Keeps the spans on which the body has room.
void skt_erode_spans(skt_span_grid *grid);

// Applies the mesh's areas. False when there are too many kinds of floor.
bool skt_number_kinds(skt_span_grid *grid);

// Makes polygons of the spans that are kept. SKT_LIMIT means too many. Free `tile` in any case.
skt_status skt_polygonise_spans(skt_span_grid *grid, skt_baked_tile *tile);

void skt_span_grid_free(skt_span_grid *grid);

#endif
