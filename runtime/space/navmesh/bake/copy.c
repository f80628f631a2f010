// Frees and copies meshes. A copy shares nothing with its original but the level.
#include "base/error.h"
#include "base/memory.h"
#include "space/navmesh/bake/tile_cache.h"

void skt_navmesh_free(skt_navmesh *mesh) {
    for (uint32_t i = 0; mesh->tiles && i < skt_tile_count(mesh); i++) {
        SKT_FREE_ALL(mesh->tiles[i].polys, mesh->tiles[i].edges, mesh->tiles[i].bounds,
                     mesh->tiles[i].links);
        skt_baked_tile_free(&mesh->tiles[i].baked);
    }
    SKT_FREE_ALL(mesh->tiles, mesh->hand_links, mesh->islands, mesh->landmarks);
    skt_clusters_destroy(mesh->clusters);
    skt_free(mesh);
}

bool skt_copy_polys(const skt_tile *source, skt_tile *tile) {
    if (source->poly_count == 0) {
        return true;
    }
    tile->poly_count = source->poly_count;
    tile->polys = skt_duplicate(source->polys, source->poly_count, sizeof *tile->polys);
    tile->edges = skt_duplicate(source->edges, skt_tile_edge_count(source), sizeof *tile->edges);
    tile->bounds = skt_duplicate(source->bounds, source->poly_count, sizeof *tile->bounds);
    if (source->link_count > 0) {
        tile->links = skt_duplicate(source->links, source->link_count, sizeof *tile->links);
        tile->link_count = tile->links ? source->link_count : 0;
    }
    return tile->polys && tile->edges && tile->bounds && tile->link_count == source->link_count;
}

bool skt_copy_islands(const skt_navmesh *source, skt_navmesh *mesh) {
    for (uint32_t i = 0; i < skt_tile_count(mesh); i++) {
        mesh->tiles[i].area_before = source->tiles[i].area_before;
    }
    mesh->poly_count = source->poly_count;
    mesh->island_count = source->island_count;
    mesh->portal_count = source->portal_count;
    mesh->area = source->area;
    mesh->digest = source->digest;
    mesh->islands = skt_duplicate(source->islands, mesh->island_count, sizeof *mesh->islands);
    mesh->landmarks = skt_duplicate(source->landmarks, mesh->portal_count, sizeof *mesh->landmarks);
    return mesh->islands && mesh->landmarks;
}

static bool copy_arrays(const skt_navmesh *original, skt_navmesh *mesh) {
    mesh->tiles = skt_alloc(skt_tile_count(mesh), sizeof *mesh->tiles);
    bool ok = mesh->tiles && skt_copy_islands(original, mesh);
    for (uint32_t i = 0; i < skt_tile_count(mesh) && ok; i++) {
        ok = skt_copy_polys(&original->tiles[i], &mesh->tiles[i]) &&
             skt_baked_tile_copy(&original->tiles[i].baked, &mesh->tiles[i].baked);
    }
    return ok;
}

skt_status skt_navmesh_copy(const skt_navmesh *original, skt_navmesh **copy, skt_error *error) {
    skt_navmesh *mesh = skt_alloc(1, sizeof *mesh);
    if (!mesh) {
        return SKT_OUT_OF_MEMORY(error);
    }
    *mesh = (skt_navmesh){.geometry = original->geometry,
                          .size = original->size,
                          .least_floor_normal = original->least_floor_normal,
                          .epsilon = original->epsilon,
                          .grid = original->grid,
                          .original = original};
    if (!copy_arrays(original, mesh) || !skt_find_clusters(mesh)) {
        skt_navmesh_free(mesh);
        return SKT_OUT_OF_MEMORY(error);
    }
    *copy = mesh;
    return SKT_OK;
}
