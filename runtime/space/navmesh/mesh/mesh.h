// The inside of a navigation mesh: a grid of tiles, each with polygons of its own.
#ifndef SKT_SPACE_NAVMESH_MESH_MESH_H
#define SKT_SPACE_NAVMESH_MESH_MESH_H

#include "base/sorting.h"
#include "geometry/box_tree.h"
#include "space/navmesh/mesh/baked_tile.h"
#include "space/navmesh/staging.h"

enum {
    SKT_POLY_BITS = 16, // the low part of a skt_poly_id
    SKT_NO_EDGE = UINT16_MAX,
    SKT_NO_TRAIL = UINT16_MAX,
    SKT_MOST_TILE_CELLS = 256,   // along a side
    SKT_MOST_SEAM_PORTALS = 128, // that one baked edge is split into
    SKT_MOST_TILES_WITHOUT_GATES = 100,
    SKT_MOST_GATES = 8,  // on one border
    SKT_SECTOR_SIDE = 4, // tiles
    SKT_SECTOR_TILES = SKT_SECTOR_SIDE * SKT_SECTOR_SIDE,
};

// Added to every link's cost, so that a body walks round when that is about as short.
#define SKT_LINK_PENALTY 1.0F

#define SKT_NO_PORTAL UINT32_MAX

// A portal or a region is named as a polygon is: by a tile, and its place in that tile. A portal on
// a seam belongs to the earlier tile. So no name changes unless a tile next to it does.
typedef uint32_t skt_portal_id, skt_region_id;

// The island of polygons inside solids. They stay in their tiles, and every query passes them by.
#define SKT_NO_ISLAND (UINT32_MAX - 1)

// Seen from inside its polygon, an edge runs from right to left.
typedef struct skt_edge {
    vec3s start;           // grounded; the edge ends where the next one starts
    skt_poly_id neighbour; // SKT_NO_POLY at a wall
    skt_portal_id portal;  // which it shares with the neighbour's edge
    uint16_t onward;       // the neighbour's only other way out, dead ends aside, or SKT_NO_EDGE
    bool dead_end;         // whether all that lies beyond it has no other way out
    bool at_wall;          // whether a wall of its own tile meets its start
} skt_edge;

// From the weakest sign of being inside a solid to the strongest. A sheet has a face each way, and
// so does not tell which side of it is inside.
typedef enum skt_enclosure {
    SKT_IN_THE_OPEN,
    SKT_BEHIND_SHEETS, // an even number in every direction, as in a room with thick walls
    SKT_WITHIN_SHEETS, // an odd number in some direction
    SKT_IN_A_SOLID,
} skt_enclosure;

typedef struct skt_poly {
    uint32_t first_edge;
    uint16_t edge_count;
    uint16_t way_out; // the edge that leaves its dead end, or SKT_NO_EDGE if it is in none
    bool flat;        // whether all of the ground under it is exactly as high as its corners
    uint16_t region;  // among its tile's
    float area;       // seen from above

    uint8_t enclosure;               // skt_enclosure, as it seems from here; its island decides
    bool low;                        // only a crouching body fits
    float cost;                      // of a metre, by the areas that it lies in; 1 outside them
    uint32_t first_link, link_count; // the generated links that leave it, among its tile's
} skt_poly;

// What bounds the gain from floor and links that cost under 1 a metre.
typedef struct skt_discounts {
    float cheapest; // the least that any metre costs, which may be 1 or more
    float saving;   // from crossing every one of them at its widest
    skt_box bounds;
} skt_discounts;

// A portal that leads out of a region. Its gates are a few points along it, in the same order from
// either side.
typedef struct skt_border {
    skt_portal_id portal;
    skt_region_id beyond;
    uint16_t poly, edge;
    uint32_t first_gate : 28, gate_count : 4; // among its region's
    vec3s first, step;                        // where the first gate is, and the way to the next
} skt_border;

// A trail is the crossings on the shortest walk from one gate to another, as a run of these: edges
// of the tile that start at the two ends of each. The first only has their number, as `right`.
typedef struct skt_trail_step {
    uint16_t right, left;
} skt_trail_step;

// That a region of a tile borders on an earlier one.
typedef struct skt_join {
    skt_region_id earlier;
    uint16_t own;
    bool alike; // in being low or not
} skt_join;

// Connected floor within one tile, all low or all not and of one cost. What is worked out for a
// whole mesh is worked out from its regions, and so costs little after a change.
typedef struct skt_region {
    uint32_t first_border, border_count;
    uint32_t gate_count;
    uint32_t first_pair; // of gates, in a square table
    float price;         // of a metre
    bool low;
    bool varied;       // whether some of it lies next to floor that is not alike
    uint8_t enclosure; // the weakest of its polygons'
    double area;
    skt_discounts discounts;
    skt_box bounds;
} skt_region;

typedef struct skt_tile {
    skt_poly *polys;
    skt_edge *edges;
    skt_box *bounds; // of each polygon
    skt_link *links; // in the order of their `from_poly`
    skt_region *regions;
    skt_border *borders;
    skt_join *joins;
    float *lengths;        // by pair of gates: of the shortest walk within their region
    uint16_t *first_steps; // likewise: its trail, or SKT_NO_TRAIL
    skt_trail_step *steps;
    uint32_t poly_count, link_count, region_count, border_count, join_count;
    uint32_t pair_count, step_count;
    uint32_t portal_count; // a few of its numbers go unused
    bool seems_enclosed;   // any of its regions
    bool is_plain;         // whether every metre of it, and of the floor next to it, costs 1
    bool borrows_floor;    // whether the arrays above are the original mesh's
    bool borrows_baked;
    uint16_t part; // in a composite
    uint64_t digest;
    uint64_t gate_digest; // of all that its sector is made from, links aside

    // The rest is made from this, and from that of the four tiles around.
    skt_baked_tile baked;
} skt_tile;

typedef struct skt_tile_grid {
    skt_voxels voxels;
    int first_x, first_z; // tile 0's least corner, in cells from the origin
    uint32_t columns, rows;
    uint32_t used_tiles; // those with a triangle to stand on
    skt_box bounds;      // of the triangles to stand on
} skt_tile_grid;

// What the tiles before one hold.
typedef struct skt_tally {
    uint32_t polys, portals, regions, links;
    double area;
} skt_tally;

typedef struct skt_region_label {
    uint32_t island, cluster;
} skt_region_label;

// See space/navmesh/composite.h.
typedef struct skt_mesh_part {
    const skt_navmesh *source;
    uint64_t revision; // of its source, and its id
    skt_pose pose;
    skt_box bounds; // of all that it can be joined to
    skt_fixture id;
    uint32_t first_tile, seam_tile;
    bool is_moving, is_lift;
} skt_mesh_part;

typedef struct skt_mesh_parts {
    skt_mesh_part *items; // in id order
    uint32_t count;
    skt_box_tree tree;
    struct skt_dock *docks; // the places aboard are in their lifts' own terms
    uint32_t dock_count, dock_capacity;
} skt_mesh_parts;

struct skt_navmesh {
    const skt_geometry *geometry;
    skt_nav_size size;
    float least_floor_normal; // the y of the steepest floor's normal
    float epsilon;            // a distance that rounding alone can account for
    skt_tile_grid grid;
    skt_tile *tiles;
    const skt_mesh_parts *parts; // of a composite, whose tiles are in one row and lie anywhere

    // What a world has added; none in a level's own mesh. In a world's, `geometry` has the
    // obstacles.
    const skt_navmesh *original;       // what it was copied from
    struct skt_tile_cache *tile_cache; // owns `edits`; NULL until some are staged
    skt_nav_edits edits;
    skt_link *hand_links; // those of `edits` that this body can use, in the order of `from_poly`
    uint32_t hand_link_count;

    // Worked out from all of the tiles together.
    skt_tally *before;        // by tile; and then what all of them hold
    skt_region_label *labels; // by region number
    struct skt_clusters *clusters;
    struct skt_sector_graph *sectors; // NULL unless it has gates
    uint32_t poly_count, portal_count, island_count, cluster_count;
    double area;
    uint64_t digest;
};

typedef struct skt_ring {
    const skt_edge *edges;
    uint32_t count;
} skt_ring;

static inline uint32_t skt_tile_count(const skt_navmesh *mesh) {
    return mesh->grid.columns * mesh->grid.rows;
}

static inline uint32_t skt_tile_edge_count(const skt_tile *tile) {
    if (tile->poly_count == 0) {
        return 0;
    }
    const skt_poly *last = &tile->polys[tile->poly_count - 1];
    return last->first_edge + last->edge_count;
}

static inline float skt_tile_size(const skt_tile_grid *grid) {
    return (float)grid->voxels.tile * grid->voxels.cell;
}

// A point counted in units from a tile's least corner. Tiles that share the point get the very same
// numbers.
static inline vec3s skt_tile_point(const skt_tile_grid *grid, uint32_t tile, int x, int z) {
    x += (grid->first_x + (int)(tile % grid->columns) * grid->voxels.tile) * SKT_CELL_UNITS;
    z += (grid->first_z + (int)(tile / grid->columns) * grid->voxels.tile) * SKT_CELL_UNITS;
    float unit = grid->voxels.cell / SKT_CELL_UNITS;
    return skt_xyz((float)x * unit, 0, (float)z * unit);
}

static inline vec3s skt_cell_corner(const skt_tile_grid *grid, uint32_t tile, int x, int z) {
    return skt_tile_point(grid, tile, x * SKT_CELL_UNITS, z * SKT_CELL_UNITS);
}

// A rectangle of tiles, from `first` up to but not including `end`.
typedef struct skt_tile_range {
    uint32_t first_column, end_column, first_row, end_row;
} skt_tile_range;

// Those within `margin` of a box, as seen from above.
skt_tile_range skt_tiles_near(const skt_tile_grid *grid, skt_box box, float margin);

// Calls `visit` with at least those, in order; in a composite too.
typedef void skt_tile_visitor(uint32_t tile, void *user);
void skt_each_tile_near(const skt_navmesh *mesh, skt_box box, float margin, skt_tile_visitor *visit,
                        void *user);

// Calls `visit` for every polygon whose bounds touch a box. Their heights are the baked surface's.
typedef void skt_overlap_visitor(uint32_t tile, uint32_t index, void *user);
void skt_polys_touching(const skt_navmesh *mesh, skt_box box, skt_overlap_visitor *visit,
                        void *user);

static inline skt_poly_id skt_poly_id_of(uint32_t tile, uint32_t index) {
    return tile << SKT_POLY_BITS | index;
}

static inline uint32_t skt_index_of(skt_poly_id poly) {
    return poly & ((1U << SKT_POLY_BITS) - 1);
}

static inline skt_tile *skt_tile_of(const skt_navmesh *mesh, skt_poly_id poly) {
    return &mesh->tiles[poly >> SKT_POLY_BITS];
}

static inline skt_poly *skt_poly_of(const skt_navmesh *mesh, skt_poly_id poly) {
    return &skt_tile_of(mesh, poly)->polys[skt_index_of(poly)];
}

static inline skt_region_id skt_region_id_of(const skt_navmesh *mesh, skt_poly_id poly) {
    return skt_poly_id_of(poly >> SKT_POLY_BITS, skt_poly_of(mesh, poly)->region);
}

static inline skt_region *skt_region_of(const skt_navmesh *mesh, skt_region_id region) {
    return &skt_tile_of(mesh, region)->regions[skt_index_of(region)];
}

// Numbers run through the whole mesh, for tables. Unlike names, any change may alter them.
static inline uint32_t skt_poly_number(const skt_navmesh *mesh, skt_poly_id poly) {
    return mesh->before[poly >> SKT_POLY_BITS].polys + skt_index_of(poly);
}

static inline uint32_t skt_portal_number(const skt_navmesh *mesh, skt_portal_id portal) {
    return mesh->before[portal >> SKT_POLY_BITS].portals + skt_index_of(portal);
}

static inline uint32_t skt_region_number(const skt_navmesh *mesh, skt_region_id region) {
    return mesh->before[region >> SKT_POLY_BITS].regions + skt_index_of(region);
}

static inline skt_region_label skt_label_of(const skt_navmesh *mesh, skt_poly_id poly) {
    return mesh->labels[skt_region_number(mesh, skt_region_id_of(mesh, poly))];
}

static inline uint32_t skt_island_of(const skt_navmesh *mesh, skt_poly_id poly) {
    return skt_label_of(mesh, poly).island;
}

static inline skt_edge *skt_edges_of(const skt_navmesh *mesh, skt_poly_id poly) {
    return &skt_tile_of(mesh, poly)->edges[skt_poly_of(mesh, poly)->first_edge];
}

// The `k`th of a border's own.
static inline vec3s skt_gate_point(const skt_border *border, uint32_t k) {
    return skt_along(border->first, border->step, (float)k);
}

// On a small mesh, a search over polygons is about as quick as one over gates.
static inline bool skt_has_gates(const skt_navmesh *mesh) {
    return mesh->grid.used_tiles > SKT_MOST_TILES_WITHOUT_GATES;
}

// A sector is named by its first tile; see space/navmesh/sectors/sector.h.
uint32_t skt_sector_of(const skt_navmesh *mesh, uint32_t tile);

// Lists them in order, and gives their number.
uint32_t skt_tiles_of_sector(const skt_navmesh *mesh, uint32_t sector,
                             uint32_t tiles[SKT_SECTOR_TILES]);

static inline float skt_floor_area(const skt_navmesh *mesh, skt_poly_id poly) {
    return skt_island_of(mesh, poly) == SKT_NO_ISLAND ? 0 : skt_poly_of(mesh, poly)->area;
}

// Whether an edge of a polygon leads to more of its region.
static inline bool skt_is_inner_edge(const skt_navmesh *mesh, skt_poly_id poly,
                                     const skt_edge *edge) {
    return (edge->neighbour ^ poly) >> SKT_POLY_BITS == 0 &&
           skt_poly_of(mesh, edge->neighbour)->region == skt_poly_of(mesh, poly)->region;
}

static inline skt_ring skt_ring_of(const skt_navmesh *mesh, skt_poly_id poly) {
    return (skt_ring){skt_edges_of(mesh, poly), skt_poly_of(mesh, poly)->edge_count};
}

static inline uint32_t skt_next_edge(skt_ring ring, uint32_t edge) {
    return edge + 1 < ring.count ? edge + 1 : 0;
}

static inline uint32_t skt_previous_edge(skt_ring ring, uint32_t edge) {
    return (edge > 0 ? edge : ring.count) - 1;
}

static inline vec3s skt_edge_end(skt_ring ring, uint32_t edge) {
    return ring.edges[skt_next_edge(ring, edge)].start;
}

static inline const skt_mesh_part *skt_part_of(const skt_navmesh *mesh, skt_poly_id poly) {
    return &mesh->parts->items[skt_tile_of(mesh, poly)->part];
}

// NULL if there is none.
static inline const skt_mesh_part *skt_part_named(const skt_mesh_parts *parts, skt_fixture id) {
    uint32_t index = 0;
    SKT_BISECT(index, parts->count, parts->items[index].id < id);
    return index < parts->count && parts->items[index].id == id ? &parts->items[index] : NULL;
}

// Whether bodies leap between it and other parts.
static inline bool skt_takes_leaps(const skt_mesh_part *part) {
    return !part->is_moving && !part->is_lift;
}

// Round the level's own floor, whatever a world has added.
static inline skt_box skt_floor_bounds(const skt_navmesh *mesh) {
    return (mesh->original ? mesh->original : mesh)->grid.bounds;
}

// A body that cannot crouch keeps its full height.
static inline float skt_body_height(skt_nav_size size, bool crouched) {
    return crouched && size.crouch > 0 ? glm_min(size.crouch, size.height) : size.height;
}

// Heights closer than this, over one spot, are of the same floor.
static inline float skt_storey_margin(const skt_navmesh *mesh) {
    const skt_voxels *voxels = &mesh->grid.voxels;
    return glm_max(skt_body_height(mesh->size, true) / 2,
                   (float)(voxels->climb + 2) * voxels->cell_height);
}

uint64_t skt_digest_link(uint64_t digest, const skt_link *link);

// Sets the heights of a stitched tile's corners and its bounds, and finds its flat polygons.
void skt_ground_tile(skt_navmesh *mesh, uint32_t tile);

// More polygons than ever meet at one vertex.
enum {
    SKT_MOST_AROUND_VERTEX = 64
};

// As skt_nav_straight, but only over floor like that at `from`. Adds the number of polygons crossed
// to `work`.
bool skt_walks_straight(const skt_navmesh *mesh, skt_place from, skt_place to, uint32_t *work);

// The edge by which a line leaves `from.poly`, or SKT_NO_EDGE if it ends there. The line may start
// in an earlier polygon.
uint32_t skt_exit_towards(const skt_navmesh *mesh, skt_place from, vec3s to);

#endif
