// Random maps of square cells, a metre wide, and the 2D levels that they make.
#ifndef SKT_TESTS_GRID_MAP_H
#define SKT_TESTS_GRID_MAP_H

#include <stdlib.h>

#include "base/random.h"
#include "skitter/skitter.h"

typedef struct grid_map {
    int side;
    uint8_t *walls; // by row; the outermost cells are all walls
} grid_map;

static inline bool is_wall_at(const grid_map *map, int x, int y) {
    return x < 0 || y < 0 || x >= map->side || y >= map->side || map->walls[y * map->side + x];
}

static inline bool is_rim(int side, int x, int y) {
    return x == 0 || y == 0 || x == side - 1 || y == side - 1;
}

// Scatters walls over that share of the cells. Each round then makes a cell a wall if five of the
// nine around it are, so that a few rounds from 0.45 leave a cave.
static inline grid_map random_map(int side, double share, int rounds, skt_random *random) {
    size_t cells = (size_t)side * (size_t)side;
    grid_map map = {side, calloc(cells, 1)};
    for (int i = 0; i < side * side; i++) {
        map.walls[i] = skt_random_unit(random) < share || is_rim(side, i % side, i / side);
    }
    for (int round = 0; round < rounds; round++) {
        uint8_t *next = calloc(cells, 1);
        for (int i = 0; i < side * side; i++) {
            int walls = 0;
            for (int k = 0; k < 9; k++) {
                walls += is_wall_at(&map, i % side + k % 3 - 1, i / side + k / 3 - 1);
            }
            next[i] = walls >= 5 || is_rim(side, i % side, i / side);
        }
        free(map.walls);
        map.walls = next;
    }
    return map;
}

// The middle of a cell that is open.
static inline skt_vec3 random_open_cell(const grid_map *map, skt_random *random) {
    for (;;) {
        int x = (int)(skt_random_unit(random) * map->side);
        int y = (int)(skt_random_unit(random) * map->side);
        if (!is_wall_at(map, x, y)) {
            return (skt_vec3){(float)x + 0.5F, (float)y + 0.5F, 0};
        }
    }
}

static inline skt_status level_of_map(const grid_map *map, skt_level **level, skt_error *error) {
    skt_level_def def = {SKT_Z_UP, 1, 4};
    skt_lattice lattice = {.width = 1, .height = 1, .columns = map->side, .rows = map->side};
    skt_status status = skt_level_create(&def, level, error);
    status = status == SKT_OK ? skt_level_set_lattice(*level, &lattice, error) : status;
    skt_cell *cells = calloc((size_t)map->side * (size_t)map->side, sizeof *cells);
    size_t count = 0;
    for (int y = 0; y < map->side; y++) {
        for (int x = 0; x < map->side; x++) {
            cells[count] = (skt_cell){x, y};
            count += is_wall_at(map, x, y);
        }
    }
    if (status == SKT_OK) {
        status = skt_level_add_cells(*level, "wall", NULL, cells, count, error);
    }
    free(cells);
    return status;
}

#endif
