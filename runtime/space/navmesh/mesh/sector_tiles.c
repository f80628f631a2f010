// Which tiles make up each sector. In a composite, each part keeps the sectors of its source, and
// its seam tile is one more.
#include "space/navmesh/mesh/mesh.h"

// A grid of tiles that are numbered from `first`.
typedef struct numbered_grid {
    uint32_t first, columns, rows;
} numbered_grid;

static numbered_grid grid_with(const skt_navmesh *mesh, uint32_t tile) {
    if (!mesh->parts) {
        return (numbered_grid){0, mesh->grid.columns, mesh->grid.rows};
    }
    const skt_mesh_part *part = &mesh->parts->items[mesh->tiles[tile].part];
    if (tile == part->seam_tile) {
        return (numbered_grid){tile, 1, 1};
    }
    return (numbered_grid){part->first_tile, part->source->grid.columns, part->source->grid.rows};
}

uint32_t skt_sector_of(const skt_navmesh *mesh, uint32_t tile) {
    numbered_grid grid = grid_with(mesh, tile);
    uint32_t row = (tile - grid.first) / grid.columns;
    uint32_t column = (tile - grid.first) % grid.columns;
    return tile - row % SKT_SECTOR_SIDE * grid.columns - column % SKT_SECTOR_SIDE;
}

uint32_t skt_tiles_of_sector(const skt_navmesh *mesh, uint32_t sector,
                             uint32_t tiles[SKT_SECTOR_TILES]) {
    numbered_grid grid = grid_with(mesh, sector);
    uint32_t rows_left = grid.rows - (sector - grid.first) / grid.columns;
    uint32_t columns_left = grid.columns - (sector - grid.first) % grid.columns;
    uint32_t count = 0;
    for (uint32_t row = 0; row < SKT_SECTOR_SIDE && row < rows_left; row++) {
        for (uint32_t column = 0; column < SKT_SECTOR_SIDE && column < columns_left; column++) {
            tiles[count++] = sector + row * grid.columns + column;
        }
    }
    return count;
}
