// Turns a tile's regions into its polygons.
//
// A contour that is drawn to the barriers can cross itself where floor is only a sliver. Then its
// borders are drawn more closely, or the cell at fault is left out, and the tile is done again.
#include "base/memory.h"
#include "base/task.h"
#include "space/navmesh/floor/faces.h"

enum {
    GENTLE_ATTEMPTS = 8, // after which the cells around go too
    MOST_ATTEMPTS = 24,  // after which contours just follow the cells, and cannot cross
};

// Of the radius: how much floor a wall may give up for fewer corners.
static const float WALL_TOLERANCE = 0.2F;
static const uint32_t NO_FACE = UINT32_MAX;

// An edge of a polygon that borders on another region.
typedef struct border {
    uint32_t poly, edge, beyond;
} border;

typedef struct builder {
    skt_span_grid *grid;
    skt_baked_tile *tile;
    skt_span_regions regions;
    skt_contour contour;
    skt_faces faces;
    border *borders;
    uint32_t poly_capacity, border_count, border_capacity;
    int attempts;
    bool by_cells;
    bool has_faults, has_cuts;
} builder;

static bool set_neighbour(builder *work, const skt_half_edge *edge, uint32_t index) {
    uint16_t *neighbour = &work->tile->polys[edge->face].neighbours[index];
    *neighbour = SKT_BAKED_NONE;
    if (edge->twin != SKT_NO_HALF_EDGE) {
        *neighbour = (uint16_t)work->faces.edges[edge->twin].face;
    } else if (skt_is_seam(edge->beyond)) {
        *neighbour = (uint16_t)(SKT_BAKED_SEAM + (edge->beyond - SKT_BEYOND_SEAM));
    } else if (edge->beyond != SKT_BEYOND_WALL) {
        if (!SKT_APPEND(work->borders, work->border_count, work->border_capacity,
                        (border){edge->face, index, edge->beyond})) {
            return false;
        }
    }
    return true;
}

// Gives the number after the last.
static uint32_t number_faces(skt_faces *faces, uint32_t number) {
    skt_half_edge *edges = faces->edges;
    for (uint32_t i = 0; i < faces->count; i++) {
        edges[i].face = NO_FACE;
    }
    for (uint32_t i = 0; i < faces->count; i++) {
        if (!edges[i].is_gone && edges[i].face == NO_FACE) {
            for (uint32_t k = i; edges[k].face == NO_FACE; k = edges[k].next) {
                edges[k].face = number;
            }
            number++;
        }
    }
    return number;
}

static skt_status add_polys(builder *work, uint32_t region, skt_floor_kind kind) {
    skt_baked_tile *tile = work->tile;
    const skt_half_edge *edges = work->faces.edges;
    uint32_t total = number_faces(&work->faces, tile->poly_count);
    if (total > SKT_MOST_TILE_POLYS) {
        return SKT_LIMIT;
    }
    if (!SKT_RESERVE(tile->polys, work->poly_capacity, total)) {
        return SKT_NO_MEMORY;
    }
    for (uint32_t first = 0; first < work->faces.count; first++) {
        if (edges[first].face != tile->poly_count) {
            continue;
        }
        skt_baked_poly *poly = &tile->polys[tile->poly_count++];
        *poly = (skt_baked_poly){.height_map = region, .kind = kind};
        for (uint32_t i = first; i != first || poly->corner_count == 0; i = edges[i].next) {
            poly->corners[poly->corner_count] = edges[i].start;
            if (!set_neighbour(work, &edges[i], poly->corner_count++)) {
                return SKT_NO_MEMORY;
            }
        }
    }
    return SKT_OK;
}

static bool has_beyond(const skt_contour *contour, uint32_t below) {
    for (uint32_t i = 0; i < contour->count; i++) {
        if (contour->points[i].beyond < below) {
            return true;
        }
    }
    return false;
}

// A scrap of floor that leads nowhere, such as the top of a post. In 2D it is a room of one tile.
static bool is_scrap(const builder *work, const skt_span_region *region) {
    int radius = work->grid->voxels->radius;
    bool is_small = region->member_count < (uint32_t)(radius * radius / 2) &&
                    !skt_is_2d(&work->grid->mesh->geometry->frame);
    return (is_small || work->contour.count < 3) && !has_beyond(&work->contour, SKT_BEYOND_WALL);
}

static void cut_span(skt_span_grid *grid, uint32_t span) {
    if (skt_span_is_kept(grid, span)) {
        grid->spans[span].state = SKT_SPAN_CUT;
    }
}

// Leaves only cells in which the body has room everywhere.
static void cut_tight_spans(skt_span_grid *grid) {
    float enough = grid->radius + GLM_SQRT1_2f;
    for (uint32_t i = 0; i < grid->span_count; i++) {
        if (grid->spans[i].clearance2 < enough * enough) {
            cut_span(grid, i);
        }
    }
}

static void note_fault(builder *work, skt_span_region *region) {
    work->has_faults = true;
    if (!region->keeps_corners && has_beyond(&work->contour, SKT_BEYOND_SEAM)) {
        region->keeps_corners = true;
        return;
    }
    uint32_t span = work->faces.faulty_span;
    span = span != SKT_NO_SPAN ? span : work->regions.members[region->first_member];
    cut_span(work->grid, span);
    for (int direction = 0; direction < SKT_DIRECTIONS && work->attempts >= GENTLE_ATTEMPTS;
         direction++) {
        cut_span(work->grid, skt_span_beside(work->grid, span, direction));
        cut_span(work->grid, skt_span_diagonal(work->grid, span, direction));
    }
    work->has_cuts = true;
}

static skt_status add_region(builder *work, uint32_t index, uint8_t *traced) {
    const skt_span_grid *grid = work->grid;
    skt_span_region *region = &work->regions.items[index];
    if (!skt_trace_contour(grid, &work->regions, index, work->by_cells, traced, &work->contour)) {
        return SKT_NO_MEMORY;
    }
    if (is_scrap(work, region)) {
        return SKT_OK;
    }
    if (!skt_simplify_walls(&work->contour, work->by_cells ? 0 : WALL_TOLERANCE * grid->radius)) {
        return SKT_NO_MEMORY;
    }
    skt_status status = skt_triangulate(grid->voxels, &work->contour, &work->faces);
    if (status == SKT_BAD_DATA) {
        note_fault(work, region);
        return SKT_OK;
    }
    if (status != SKT_OK || !skt_merge_triangles(&work->faces)) {
        return SKT_NO_MEMORY;
    }
    const skt_floor_span *seed = &grid->spans[work->regions.members[region->first_member]];
    return add_polys(work, index, grid->kinds[seed->kind]);
}

static skt_status attempt(builder *work) {
    if (work->has_cuts) {
        skt_regions_free(&work->regions);
        if (!skt_grow_regions(work->grid, &work->regions)) {
            return SKT_NO_MEMORY;
        }
    }
    work->tile->poly_count = work->border_count = 0;
    work->has_faults = work->has_cuts = false;
    uint8_t *traced = skt_alloc(work->grid->span_count, sizeof *traced);
    skt_status status = traced ? SKT_OK : SKT_NO_MEMORY;
    for (uint32_t i = 0; i < work->regions.count && status == SKT_OK; i++) {
        skt_task_pause();
        status = add_region(work, i, traced);
    }
    skt_free(traced);
    return status;
}

static bool runs_to(const skt_baked_tile *tile, border from, border to) {
    const skt_baked_poly *poly = &tile->polys[from.poly];
    const skt_baked_poly *other = &tile->polys[to.poly];
    return from.beyond == other->height_map &&
           skt_same_vertex(poly->corners[(from.edge + 1) % poly->corner_count],
                           other->corners[to.edge]);
}

static void join_borders(builder *work) {
    for (uint32_t i = 0; i < work->border_count; i++) {
        border own = work->borders[i];
        for (uint32_t k = i + 1; k < work->border_count; k++) {
            border other = work->borders[k];
            if (runs_to(work->tile, own, other) && runs_to(work->tile, other, own)) {
                work->tile->polys[own.poly].neighbours[own.edge] = (uint16_t)other.poly;
                work->tile->polys[other.poly].neighbours[other.edge] = (uint16_t)own.poly;
                break;
            }
        }
    }
}

skt_status skt_polygonise_spans(skt_span_grid *grid, skt_baked_tile *tile) {
    builder work = {.grid = grid, .tile = tile, .has_faults = true, .has_cuts = true};
    skt_status status = SKT_OK;
    for (; status == SKT_OK && work.has_faults && !work.by_cells; work.attempts++) {
        if (work.attempts == MOST_ATTEMPTS) {
            cut_tight_spans(grid);
            work.by_cells = work.has_cuts = true;
        }
        status = attempt(&work);
    }
    if (status == SKT_OK && tile->poly_count > 0) {
        join_borders(&work);
        bool ok =
            SKT_RESIZE(tile->polys, tile->poly_count) && skt_map_heights(grid, &work.regions, tile);
        status = ok ? SKT_OK : SKT_NO_MEMORY;
    }
    skt_regions_free(&work.regions);
    SKT_FREE_ALL(work.contour.points, work.contour.ring_ends, work.faces.edges, work.borders);
    return status;
}
