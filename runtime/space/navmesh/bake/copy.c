// Frees and copies meshes. A copy borrows each tile from its original, until a change replaces it.
#include "base/error.h"
#include "base/memory.h"
#include "space/navmesh/bake/tile_cache.h"

void skt_free_floor(skt_tile *tile) {
    if (!tile->borrows_floor) {
        SKT_FREE_ALL(tile->polys, tile->edges, tile->bounds, tile->links, tile->regions,
                     tile->borders, tile->joins, tile->lengths, tile->first_steps, tile->steps);
    }
}

void skt_navmesh_free(skt_navmesh *mesh) {
    for (uint32_t i = 0; mesh->tiles && i < skt_tile_count(mesh); i++) {
        skt_free_floor(&mesh->tiles[i]);
        if (!mesh->tiles[i].borrows_baked) {
            skt_baked_tile_free(&mesh->tiles[i].baked);
        }
    }
    SKT_FREE_ALL(mesh->tiles, mesh->hand_links, mesh->before, mesh->labels);
    skt_clusters_destroy(mesh->clusters);
    skt_sector_graph_destroy(mesh->sectors);
    skt_free(mesh);
}

static void *copy_array(const void *items, uint32_t count, size_t item_size, bool *ok) {
    void *copy = count > 0 ? skt_duplicate(items, count, item_size) : NULL;
    *ok = *ok && (copy || count == 0);
    return copy;
}

bool skt_copy_floor(skt_tile *tile) {
    bool ok = true;
    tile->borrows_floor = false;
    tile->edges = copy_array(tile->edges, skt_tile_edge_count(tile), sizeof *tile->edges, &ok);
    tile->polys = copy_array(tile->polys, tile->poly_count, sizeof *tile->polys, &ok);
    tile->bounds = copy_array(tile->bounds, tile->poly_count, sizeof *tile->bounds, &ok);
    tile->links = copy_array(tile->links, tile->link_count, sizeof *tile->links, &ok);
    tile->regions = copy_array(tile->regions, tile->region_count, sizeof *tile->regions, &ok);
    tile->borders = copy_array(tile->borders, tile->border_count, sizeof *tile->borders, &ok);
    tile->joins = copy_array(tile->joins, tile->join_count, sizeof *tile->joins, &ok);
    tile->lengths = copy_array(tile->lengths, tile->pair_count, sizeof *tile->lengths, &ok);
    tile->first_steps =
        copy_array(tile->first_steps, tile->pair_count, sizeof *tile->first_steps, &ok);
    tile->steps = copy_array(tile->steps, tile->step_count, sizeof *tile->steps, &ok);
    return ok;
}

skt_navmesh *skt_navmesh_share(const skt_navmesh *source) {
    skt_navmesh *mesh = skt_alloc(1, sizeof *mesh);
    skt_tile *tiles = skt_duplicate(source->tiles, skt_tile_count(source), sizeof *tiles);
    if (!mesh || !tiles) {
        skt_free(mesh);
        skt_free(tiles);
        return NULL;
    }
    *mesh = (skt_navmesh){.geometry = source->geometry,
                          .size = source->size,
                          .least_floor_normal = source->least_floor_normal,
                          .epsilon = source->epsilon,
                          .grid = source->grid,
                          .tiles = tiles};
    return mesh;
}

skt_status skt_navmesh_copy(const skt_navmesh *original, skt_navmesh **copy, skt_error *error) {
    skt_navmesh *mesh = skt_navmesh_share(original);
    if (!mesh) {
        return SKT_OUT_OF_MEMORY(error);
    }
    mesh->original = original;
    for (uint32_t i = 0; i < skt_tile_count(mesh); i++) {
        mesh->tiles[i].borrows_floor = true;
        mesh->tiles[i].borrows_baked = true;
    }
    if (!skt_label_islands(mesh) || !skt_find_clusters(mesh) ||
        !skt_make_sectors(mesh, original, NULL)) {
        skt_navmesh_free(mesh);
        return SKT_OUT_OF_MEMORY(error);
    }
    *copy = mesh;
    return SKT_OK;
}
