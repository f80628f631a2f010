// Turns baked polygons into rings of edges, joined across the seams between tiles.
#include "base/memory.h"
#include "space/navmesh/floor/floor.h"
#include "space/navmesh/mesh/flat.h"
#include "space/navmesh/mesh/rough_height.h"

enum {
    WEST,
    NORTH,
    EAST,
    SOUTH,
    SIDES
}; // -x, +z, +x, -z

// A baked edge that lies on a seam, from `low` to `high` units along it.
typedef struct stretch {
    skt_poly_id poly;
    uint32_t edge;
    int low, high;
} stretch;

// Where a stretch of the tile being linked meets one of the tile next to it.
typedef struct join {
    stretch own, other;
    int low, high;
    float gap; // in height
} join;

typedef struct linker {
    const skt_navmesh *mesh;
    uint32_t tile;
    stretch *stretches;
    join *joins;
    skt_edge *edges;
    uint32_t stretch_count, stretch_capacity, join_count, join_capacity, edge_count, edge_capacity;
} linker;

static skt_baked_vertex corner_of(const skt_baked_poly *poly, uint32_t i) {
    return poly->corners[i < poly->corner_count ? i : 0];
}

static int along_seam(skt_baked_vertex vertex, int side) {
    return side == WEST || side == EAST ? vertex.z : vertex.x;
}

static vec3s seam_point(const linker *link, int side, int along) {
    const skt_tile_grid *grid = &link->mesh->grid;
    int across = side == NORTH || side == EAST ? grid->voxels.tile * SKT_CELL_UNITS : 0;
    return side == WEST || side == EAST ? skt_tile_point(grid, link->tile, across, along)
                                        : skt_tile_point(grid, link->tile, along, across);
}

static bool tile_beside(const skt_tile_grid *grid, uint32_t tile, int side, uint32_t *beside) {
    uint32_t column = tile % grid->columns + (side == EAST) - (side == WEST);
    uint32_t row = tile / grid->columns + (side == NORTH) - (side == SOUTH);
    *beside = row * grid->columns + column;
    return column < grid->columns && row < grid->rows;
}

static bool add_stretches(linker *link, uint32_t index, int side) {
    const skt_tile *tile = &link->mesh->tiles[index];
    for (uint32_t i = 0; i < tile->poly_count; i++) {
        const skt_baked_poly *poly = &tile->baked.polys[i];
        for (uint32_t edge = 0; edge < poly->corner_count; edge++) {
            if (poly->neighbours[edge] != SKT_BAKED_SEAM + side) {
                continue;
            }
            if (!SKT_RESERVE(link->stretches, link->stretch_capacity, link->stretch_count + 1)) {
                return false;
            }
            int a = along_seam(corner_of(poly, edge), side);
            int b = along_seam(corner_of(poly, edge + 1), side);
            link->stretches[link->stretch_count++] =
                (stretch){skt_poly_id_of(index, i), edge, a < b ? a : b, a < b ? b : a};
        }
    }
    return true;
}

static bool try_join(linker *link, int side, stretch own, stretch other) {
    join both = {own, other, own.low > other.low ? own.low : other.low,
                 own.high < other.high ? own.high : other.high, 0};
    if (both.low >= both.high) {
        return true;
    }
    vec3s middle =
        glms_vec3_center(seam_point(link, side, both.low), seam_point(link, side, both.high));
    both.gap = fabsf(skt_rough_height(link->mesh, own.poly, middle) -
                     skt_rough_height(link->mesh, other.poly, middle));
    const skt_voxels *voxels = &link->mesh->grid.voxels;
    float rise = (float)skt_greatest_rise(voxels) * voxels->cell_height;
    if (both.gap > glm_max(skt_storey_margin(link->mesh), rise)) {
        return true;
    }
    return SKT_APPEND(link->joins, link->join_count, link->join_capacity, both);
}

static bool join_side(linker *link, int side) {
    uint32_t beside;
    if (!tile_beside(&link->mesh->grid, link->tile, side, &beside)) {
        return true;
    }
    link->stretch_count = 0;
    bool ok = add_stretches(link, link->tile, side);
    uint32_t own_count = link->stretch_count;
    ok = ok && add_stretches(link, beside, (side + 2) % SIDES);
    for (uint32_t i = 0; i < own_count && ok; i++) {
        for (uint32_t k = own_count; k < link->stretch_count && ok; k++) {
            ok = try_join(link, side, link->stretches[i], link->stretches[k]);
        }
    }
    return ok;
}

static bool same_stretch(stretch a, stretch b) {
    return a.poly == b.poly && a.edge == b.edge;
}

// Where an edge could meet two storeys, the nearer wins. Both tiles come to the same verdict.
static bool is_outdone(const linker *link, const join *candidate) {
    for (uint32_t i = 0; i < link->join_count; i++) {
        const join *rival = &link->joins[i];
        bool shares_own = same_stretch(rival->own, candidate->own);
        bool shares_other = same_stretch(rival->other, candidate->other);
        if (shares_own == shares_other || rival->low >= candidate->high ||
            rival->high <= candidate->low) {
            continue;
        }
        bool wins_tie = shares_own ? rival->other.poly < candidate->other.poly
                                   : rival->own.poly < candidate->own.poly;
        if (rival->gap < candidate->gap || (rival->gap == candidate->gap && wins_tie)) {
            return true;
        }
    }
    return false;
}

static bool add_edge(linker *link, vec3s start, skt_poly_id neighbour) {
    return SKT_APPEND(link->edges, link->edge_count, link->edge_capacity,
                      (skt_edge){.start = start,
                                 .neighbour = neighbour,
                                 .portal = SKT_NO_PORTAL,
                                 .onward = SKT_NO_EDGE});
}

// The first join met on the way along a baked edge from `at`, or NULL.
static const join *next_join(const linker *link, stretch own, int at, bool rising) {
    const join *next = NULL;
    for (uint32_t i = 0; i < link->join_count; i++) {
        const join *each = &link->joins[i];
        if (!same_stretch(each->own, own) || (rising ? each->low < at : each->high > at)) {
            continue;
        }
        bool sooner = !next || (rising ? each->low < next->low : each->high > next->high);
        if (sooner && !is_outdone(link, each)) {
            next = each;
        }
    }
    return next;
}

// Splits an edge on a seam into portals and the walls between them.
static bool add_seam_edges(linker *link, stretch own, int side, int from, int to) {
    bool rising = from < to;
    bool ok = true;
    for (int at = from, portals = 0; at != to && ok; portals++) {
        const join *next = next_join(link, own, at, rising);
        if (!next || portals == SKT_MOST_SEAM_PORTALS) {
            return add_edge(link, seam_point(link, side, at), SKT_NO_POLY);
        }
        int start = rising ? next->low : next->high;
        ok = (start == at || add_edge(link, seam_point(link, side, at), SKT_NO_POLY)) &&
             add_edge(link, seam_point(link, side, start), next->other.poly);
        at = rising ? next->high : next->low;
    }
    return ok;
}

static bool add_baked_edge(linker *link, uint32_t index, uint32_t edge) {
    const skt_tile *tile = &link->mesh->tiles[link->tile];
    const skt_baked_poly *poly = &tile->baked.polys[index];
    skt_baked_vertex a = corner_of(poly, edge);
    skt_baked_vertex b = corner_of(poly, edge + 1);
    vec3s start = skt_tile_point(&link->mesh->grid, link->tile, a.x, a.z);
    uint32_t neighbour = poly->neighbours[edge];

    if (neighbour == SKT_BAKED_NONE || (a.x == b.x && a.z == b.z)) {
        return add_edge(link, start, SKT_NO_POLY);
    }
    if (neighbour < SKT_BAKED_SEAM) {
        return add_edge(link, start, skt_poly_id_of(link->tile, neighbour));
    }
    int side = (int)(neighbour - SKT_BAKED_SEAM);
    stretch own = {.poly = skt_poly_id_of(link->tile, index), .edge = edge};
    return add_seam_edges(link, own, side, along_seam(a, side), along_seam(b, side));
}

static bool add_poly(linker *link, uint32_t index, skt_poly *poly) {
    const skt_baked_poly *baked = &link->mesh->tiles[link->tile].baked.polys[index];
    poly->cost = baked->kind.cost;
    poly->low = baked->kind.low;
    poly->way_out = SKT_NO_EDGE;
    poly->first_edge = link->edge_count;
    for (uint32_t edge = 0; edge < baked->corner_count; edge++) {
        if (!add_baked_edge(link, index, edge)) {
            return false;
        }
    }
    poly->edge_count = (uint16_t)(link->edge_count - poly->first_edge);

    float doubled = 0;
    for (uint32_t i = poly->first_edge + 2; i < link->edge_count; i++) {
        doubled += skt_leftness(link->edges[poly->first_edge].start, link->edges[i - 1].start,
                                link->edges[i].start);
    }
    poly->area = glm_max(doubled / 2, 0);
    return true;
}

bool skt_stitch_tile(skt_navmesh *mesh, uint32_t tile) {
    skt_tile *linked = &mesh->tiles[tile];
    if (linked->poly_count == 0) {
        return true;
    }
    linker link = {.mesh = mesh, .tile = tile};
    linked->polys = skt_alloc(linked->poly_count, sizeof *linked->polys);
    linked->bounds = skt_alloc(linked->poly_count, sizeof *linked->bounds);
    bool ok = linked->polys && linked->bounds;
    for (int side = 0; side < SIDES && ok; side++) {
        ok = join_side(&link, side);
    }
    for (uint32_t i = 0; i < linked->poly_count && ok; i++) {
        ok = add_poly(&link, i, &linked->polys[i]);
    }
    skt_free(link.stretches);
    skt_free(link.joins);

    skt_edge *trimmed = ok ? skt_resize(link.edges, link.edge_count, sizeof *trimmed) : NULL;
    linked->edges = trimmed ? trimmed : link.edges;
    return trimmed != NULL;
}
