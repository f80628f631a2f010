// One tile of a stored bake. Detour trusts what it is given, so every index is checked here.
#include <stdlib.h>

#include "base/memory.h"
#include "nav/store/store.h"

enum {
    FEWEST_CORNERS = 3,
    SIDES = 4,
    RANGE_FIELDS = 4,    // first vertex, vertex count, first triangle, triangle count
    TRIANGLE_FIELDS = 4, // three corners, and which sides are the polygon's
};

// Makes room for an array that is about to be read.
#define MAKE_ROOM(stream, array, count)                                                            \
    do {                                                                                           \
        if (skt_is_reading(stream) && skt_stream_ok(stream)) {                                     \
            (array) = skt_alloc(count, sizeof *(array));                                           \
            (stream)->out_of_memory = !(array);                                                    \
        }                                                                                          \
    } while (0)

// A tile's bake lies in its column, but for rounding to cells and the room above its top floor.
static bool is_near_tile(const skt_navmesh *mesh, uint32_t tile, vec3s point) {
    float slack = skt_tile_size(&mesh->grid) + (float)UINT16_MAX * mesh->grid.voxels.cell_height;
    return glms_vec3_distance(skt_box_clamp(skt_tile_column(mesh, tile), point), point) <= slack;
}

static void stream_bounds(skt_stream *stream, const skt_navmesh *mesh, uint32_t tile,
                          skt_baked_tile *baked) {
    int side = mesh->grid.voxels.tile;
    vec3s min = skt_cell_corner(&mesh->grid, tile, 0, 0);
    vec3s max = skt_cell_corner(&mesh->grid, tile, side, side);
    min.y = baked->min[1];
    max.y = baked->max[1];
    skt_stream_float(stream, &min.y);
    skt_stream_float(stream, &max.y);
    bool is_sound = min.y < max.y && is_near_tile(mesh, tile, min) && is_near_tile(mesh, tile, max);
    skt_stream_expect(stream, is_sound, "a tile's heights are impossible");
    glm_vec3_copy(min.raw, baked->min);
    glm_vec3_copy(max.raw, baked->max);
}

static void stream_vertices(skt_stream *stream, int side, skt_baked_tile *baked) {
    skt_stream_count(stream, &baked->vertex_count, SKT_BAKED_NONE - 1);
    MAKE_ROOM(stream, baked->vertices, baked->vertex_count);
    for (uint32_t i = 0; i < baked->vertex_count && skt_stream_ok(stream); i++) {
        skt_baked_vertex *vertex = &baked->vertices[i];
        skt_stream_u16(stream, &vertex->x);
        skt_stream_u16(stream, &vertex->y);
        skt_stream_u16(stream, &vertex->z);
        skt_stream_expect(stream, vertex->x <= side && vertex->z <= side,
                          "a corner lies outside its tile");
    }
}

// Seams are split into edges of a cell or more, and a polygon has room for only so many.
static int seam_length(const skt_baked_tile *baked, const skt_baked_poly *poly, uint8_t count) {
    int length = 0;
    for (uint8_t i = 0; i < count; i++) {
        skt_baked_vertex a = baked->vertices[poly->corners[i]];
        skt_baked_vertex b = baked->vertices[poly->corners[(i + 1) % count]];
        if (poly->neighbours[i] >= SKT_BAKED_SEAM && poly->neighbours[i] != SKT_BAKED_NONE) {
            length += abs(a.x - b.x) + abs(a.z - b.z);
        }
    }
    return length;
}

static bool is_neighbour(const skt_baked_tile *baked, uint32_t own, uint16_t neighbour) {
    if (neighbour >= SKT_BAKED_SEAM) {
        return neighbour < SKT_BAKED_SEAM + SIDES || neighbour == SKT_BAKED_NONE;
    }
    return neighbour < baked->poly_count && neighbour != own;
}

static void stream_poly(skt_stream *stream, int side, skt_baked_tile *baked, uint32_t index) {
    skt_baked_poly *poly = &baked->polys[index];
    uint8_t count = (uint8_t)skt_baked_corner_count(poly);
    skt_stream_choice(stream, &count, SKT_MAX_CORNERS);
    skt_stream_expect(stream, count >= FEWEST_CORNERS, "a polygon has too few corners");
    for (uint8_t i = 0; i < count; i++) {
        skt_stream_u16(stream, &poly->corners[i]);
        skt_stream_u16(stream, &poly->neighbours[i]);
        skt_stream_expect(stream, poly->corners[i] < baked->vertex_count,
                          "a polygon's corner is out of range");
        skt_stream_expect(stream, is_neighbour(baked, index, poly->neighbours[i]),
                          "a polygon's neighbour is out of range");
    }
    for (int i = count; i < SKT_MAX_CORNERS; i++) {
        poly->corners[i] = SKT_BAKED_NONE;
        poly->neighbours[i] = SKT_BAKED_NONE;
    }
    if (skt_stream_ok(stream)) {
        skt_stream_expect(stream, seam_length(baked, poly, count) <= SIDES * side,
                          "a polygon is larger than its tile");
    }
    // A level's own mesh has no areas.
    baked->kinds[index].cost = 1;
    skt_stream_bool(stream, &baked->kinds[index].low);
}

static void stream_detail_ranges(skt_stream *stream, skt_baked_tile *baked) {
    uint32_t vertex_total = 0;
    uint32_t triangle_total = 0;
    MAKE_ROOM(stream, baked->detail_ranges, (size_t)RANGE_FIELDS * baked->poly_count);
    for (size_t i = 0; i < baked->poly_count && skt_stream_ok(stream); i++) {
        unsigned *range = &baked->detail_ranges[RANGE_FIELDS * i];
        uint8_t vertices = (uint8_t)range[1];
        uint8_t triangles = (uint8_t)range[3];
        skt_stream_choice(stream, &vertices, UINT8_MAX);
        skt_stream_choice(stream, &triangles, UINT8_MAX);
        skt_stream_expect(stream, vertices >= skt_baked_corner_count(&baked->polys[i]),
                          "a polygon's surface lacks corners");
        range[0] = vertex_total;
        range[1] = vertices;
        range[2] = triangle_total;
        range[3] = triangles;
        vertex_total += vertices;
        triangle_total += triangles;
    }
    skt_stream_expect(stream, vertex_total + triangle_total <= stream->size,
                      "a count is too large");
    if (skt_is_reading(stream)) {
        baked->detail_vertex_count = vertex_total;
        baked->detail_triangle_count = triangle_total;
    }
}

static void stream_surface(skt_stream *stream, const skt_navmesh *mesh, uint32_t tile,
                           skt_baked_tile *baked, const unsigned *range) {
    for (size_t i = range[0]; i < range[0] + range[1]; i++) {
        float *vertex = &baked->detail_vertices[3 * i];
        for (int axis = 0; axis < 3; axis++) {
            skt_stream_float(stream, &vertex[axis]);
        }
        skt_stream_expect(stream,
                          is_near_tile(mesh, tile, skt_xyz(vertex[0], vertex[1], vertex[2])),
                          "a polygon's surface lies far from its tile");
    }
    for (size_t i = range[2]; i < range[2] + range[3]; i++) {
        uint8_t *triangle = &baked->detail_triangles[TRIANGLE_FIELDS * i];
        for (int corner = 0; corner < 3; corner++) {
            skt_stream_choice(stream, &triangle[corner], range[1] - 1);
        }
        skt_stream_choice(stream, &triangle[3], UINT8_MAX);
    }
}

void skt_stream_baked_tile(skt_stream *stream, const skt_navmesh *mesh, uint32_t tile,
                           skt_baked_tile *baked) {
    skt_stream_count(stream, &baked->poly_count, skt_detour_poly_limit(mesh->detour));
    if (baked->poly_count == 0) {
        return;
    }
    skt_stream_expect(stream, skt_tile_is_used(mesh, tile),
                      "it has floor where the level has none");
    stream_bounds(stream, mesh, tile, baked);
    stream_vertices(stream, mesh->grid.voxels.tile, baked);

    MAKE_ROOM(stream, baked->polys, baked->poly_count);
    MAKE_ROOM(stream, baked->kinds, baked->poly_count);
    for (uint32_t i = 0; i < baked->poly_count && skt_stream_ok(stream); i++) {
        stream_poly(stream, mesh->grid.voxels.tile, baked, i);
    }

    stream_detail_ranges(stream, baked);
    MAKE_ROOM(stream, baked->detail_vertices, (size_t)3 * baked->detail_vertex_count);
    MAKE_ROOM(stream, baked->detail_triangles,
              (size_t)TRIANGLE_FIELDS * baked->detail_triangle_count);
    for (size_t i = 0; i < baked->poly_count && skt_stream_ok(stream); i++) {
        stream_surface(stream, mesh, tile, baked, &baked->detail_ranges[RANGE_FIELDS * i]);
    }
}

static void stream_link(skt_stream *stream, const skt_navmesh *mesh, skt_link *link) {
    skt_stream_u32(stream, &link->from_poly);
    skt_stream_u32(stream, &link->to_poly);
    for (int end = 0; end < 2; end++) {
        skt_stream_vector(stream, &link->from[end]);
        skt_stream_vector(stream, &link->to[end]);
    }
    skt_stream_float(stream, &link->lift);
    skt_stream_float(stream, &link->run_up);
    skt_stream_float(stream, &link->cost);
    skt_stream_choice(stream, &link->move, SKT_MOVE_COUNT - 1);

    bool has_ends =
        skt_navmesh_has_poly(mesh, link->from_poly) && skt_navmesh_has_poly(mesh, link->to_poly);
    skt_stream_expect(stream, has_ends, "a link's polygon is out of range");
    for (int end = 0; end < 2 && has_ends; end++) {
        skt_stream_expect(stream,
                          is_near_tile(mesh, link->from_poly >> SKT_POLY_BITS, link->from[end]) &&
                              is_near_tile(mesh, link->to_poly >> SKT_POLY_BITS, link->to[end]),
                          "a link lies far from its polygon");
    }
    skt_stream_expect(stream, link->lift >= 0 && link->run_up >= 0 && link->cost > 0,
                      "a link's arc or cost is impossible");
}

void skt_stream_links(skt_stream *stream, skt_navmesh *mesh, uint32_t tile) {
    skt_tile *owner = &mesh->tiles[tile];
    uint32_t count = owner->link_count;
    skt_stream_count(stream, &count, UINT32_MAX);
    if (count == 0) {
        return;
    }
    MAKE_ROOM(stream, owner->links, count);
    skt_poly_id previous = 0;
    for (uint32_t i = 0; i < count && skt_stream_ok(stream); i++) {
        skt_link *link = &owner->links[i];
        stream_link(stream, mesh, link);
        skt_stream_expect(stream,
                          link->from_poly >> SKT_POLY_BITS == tile && link->from_poly >= previous,
                          "its links are out of order");
        previous = link->from_poly;
    }
    if (skt_is_reading(stream) && skt_stream_ok(stream)) {
        owner->link_count = count;
        skt_index_links(owner);
    }
}
