// One tile of a stored bake. Queries trust what they are given, so every index is checked here.
#include "space/store/store_fields.h"

enum {
    FEWEST_CORNERS = 3,
    SIDES = 4,
};

// A tile's bake lies in its column, but for rounding to cells and the room above its top floor.
static bool is_near_tile(const skt_navmesh *mesh, uint32_t tile, vec3s point) {
    float slack = skt_tile_size(&mesh->grid) + (float)UINT16_MAX * mesh->grid.voxels.cell_height;
    return skt_distance_to_box(skt_tile_column(mesh, tile), point) <= slack;
}

static bool is_neighbour(const skt_baked_tile *baked, uint32_t own, uint16_t neighbour) {
    if (neighbour >= SKT_BAKED_SEAM) {
        return neighbour < SKT_BAKED_SEAM + SIDES || neighbour == SKT_BAKED_NONE;
    }
    return neighbour < baked->poly_count && neighbour != own;
}

static void stream_poly(skt_stream *stream, int side, skt_baked_tile *baked, uint32_t index) {
    skt_baked_poly *poly = &baked->polys[index];
    skt_stream_choice(stream, &poly->corner_count, SKT_MAX_CORNERS);
    skt_stream_expect(stream, poly->corner_count >= FEWEST_CORNERS,
                      "a polygon has too few corners");
    for (uint8_t i = 0; i < poly->corner_count && skt_stream_ok(stream); i++) {
        skt_baked_vertex *corner = &poly->corners[i];
        SKT_STREAM(stream, &corner->x, &corner->z, &poly->neighbours[i]);
        skt_stream_expect(stream, corner->x <= side && corner->z <= side,
                          "a corner lies outside its tile");
        skt_stream_expect(stream, is_neighbour(baked, index, poly->neighbours[i]),
                          "a polygon's neighbour is out of range");
    }
    skt_stream_u32(stream, &poly->height_map);
    skt_stream_expect(stream, poly->height_map < baked->height_map_count,
                      "a polygon's height map is out of range");
    skt_stream_bool(stream, &poly->kind.low);
}

// A level's own mesh has no areas, so only terrain gives a polygon a cost.
static void stream_cost(skt_stream *stream, const skt_navmesh *mesh, float *cost) {
    if (mesh->geometry->terrains->count == 0) {
        *cost = 1;
        return;
    }
    skt_stream_float(stream, cost);
    skt_stream_expect(stream, *cost >= SKT_CHEAPEST_COST && *cost <= SKT_DEAREST_COST,
                      "a polygon's cost is impossible");
}

static void stream_height_maps(skt_stream *stream, int side, skt_baked_tile *baked) {
    skt_stream_count(stream, &baked->height_map_count, UINT32_MAX);
    SKT_STREAM_ROOM(stream, baked->height_maps, baked->height_map_count);
    uint32_t total = 0;
    for (uint32_t i = 0; i < baked->height_map_count && skt_stream_ok(stream); i++) {
        skt_height_map *map = &baked->height_maps[i];
        SKT_STREAM(stream, &map->first_column, &map->first_row, &map->columns, &map->rows);
        bool fits = map->first_column + map->columns <= side && map->first_row + map->rows <= side;
        uint32_t count = (uint32_t)map->columns * map->rows;
        skt_stream_expect(stream, fits && count > 0 && count <= UINT32_MAX - total,
                          "a height map does not fit its tile");
        map->first_sample = total;
        total += count;
    }
    skt_stream_count(stream, &baked->sample_count, UINT32_MAX);
    skt_stream_expect(stream, baked->sample_count == total, "its height maps lack samples");
}

static void stream_samples(skt_stream *stream, const skt_navmesh *mesh, uint32_t tile,
                           skt_baked_tile *baked) {
    vec3s point = skt_cell_corner(&mesh->grid, tile, 0, 0);
    SKT_STREAM_ROOM(stream, baked->samples, baked->sample_count);
    for (uint32_t i = 0; i < baked->sample_count && skt_stream_ok(stream); i++) {
        skt_stream_float(stream, &baked->samples[i]);
        point.y = baked->samples[i];
        skt_stream_expect(stream, is_near_tile(mesh, tile, point),
                          "a polygon's surface lies far from its tile");
    }
}

void skt_stream_baked_tile(skt_stream *stream, const skt_navmesh *mesh, uint32_t tile,
                           skt_baked_tile *baked) {
    skt_stream_count(stream, &baked->poly_count, SKT_MOST_TILE_POLYS);
    if (baked->poly_count == 0) {
        return;
    }
    skt_stream_expect(stream, skt_tile_is_used(mesh, tile),
                      "it has floor where the level has none");
    stream_height_maps(stream, skt_height_grid_side(&mesh->grid.voxels), baked);
    stream_samples(stream, mesh, tile, baked);

    SKT_STREAM_ROOM(stream, baked->polys, baked->poly_count);
    for (uint32_t i = 0; i < baked->poly_count && skt_stream_ok(stream); i++) {
        stream_poly(stream, mesh->grid.voxels.tile * SKT_CELL_UNITS, baked, i);
        stream_cost(stream, mesh, &baked->polys[i].kind.cost);
    }
}

static void stream_link(skt_stream *stream, const skt_navmesh *mesh, skt_link *link) {
    SKT_STREAM(stream, &link->from_poly, &link->to_poly);
    for (int end = 0; end < 2; end++) {
        SKT_STREAM(stream, &link->from[end], &link->to[end]);
    }
    SKT_STREAM(stream, &link->lift, &link->run_up, &link->cost);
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
    SKT_STREAM_ROOM(stream, owner->links, count);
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
