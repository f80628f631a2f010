// Random caves seen from the side, in cells a metre wide, and the levels that they make.
#ifndef SKT_TESTS_SIDE_MAP_H
#define SKT_TESTS_SIDE_MAP_H

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "skitter/skitter.h"

enum {
    MOST_SIDE_CELLS = 256 * 64
};

typedef enum side_cell {
    CELL_OPEN,
    CELL_WALL,
    CELL_ONE_WAY,
    CELL_LADDER,
    CELL_PIT,
    CELL_KINDS
} side_cell;

static const char *const CELL_NAMES[] = {"floor", "wall", "one_way", "ladder", "pit"};

typedef struct side_map {
    int columns, rows;
    uint8_t cells[MOST_SIDE_CELLS]; // by row; the outermost are walls
} side_map;

static inline int side_random(skt_random *random, int end) {
    return (int)(skt_random_unit(random) * end);
}

static inline bool is_side_rim(const side_map *map, int x, int y) {
    return x <= 0 || y <= 0 || x >= map->columns - 1 || y >= map->rows - 1;
}

// Noise that is 43% wall, smoothed three times, with a ledge, a ladder or spikes in each 60 cells.
static inline void make_side_cave(side_map *map, int columns, int rows, skt_random *random) {
    static uint8_t before[MOST_SIDE_CELLS];
    map->columns = columns;
    map->rows = rows;
    for (int pass = 0; pass <= 3; pass++) {
        memcpy(before, map->cells, sizeof before);
        for (int i = 0; i < columns * rows; i++) {
            bool is_rim = is_side_rim(map, i % columns, i / columns);
            int walls = pass == 0 && side_random(random, 100) < 43 ? 9 : 0;
            for (int k = 0; k < 9 && pass > 0 && !is_rim; k++) {
                walls += before[i + (k / 3 - 1) * columns + k % 3 - 1];
            }
            map->cells[i] = is_rim || walls >= 5;
        }
    }
    for (int i = 0; i < columns * rows / 60; i++) {
        static const uint8_t KINDS[] = {CELL_ONE_WAY, CELL_ONE_WAY, CELL_ONE_WAY, CELL_WALL,
                                        CELL_WALL,    CELL_LADDER,  CELL_LADDER,  CELL_PIT};
        int x = side_random(random, columns);
        int y = side_random(random, rows);
        uint8_t kind = KINDS[side_random(random, 8)];
        for (int left = kind == CELL_PIT ? 1 : 2 + side_random(random, 4);
             left > 0 && !is_side_rim(map, x, y); left--) {
            uint8_t *cell = &map->cells[y * columns + x];
            *cell = *cell == CELL_OPEN ? kind : *cell;
            x += kind != CELL_LADDER;
            y += kind == CELL_LADDER;
        }
    }
}

// The level is the caller's to release, even on failure.
static inline skt_status level_of_side_map(const side_map *map, skt_level **level,
                                           skt_error *error) {
    static skt_cell cells[MOST_SIDE_CELLS];
    skt_lattice lattice = {.width = 1, .height = 1, .columns = map->columns, .rows = map->rows};
    skt_status status = skt_level_create(&(skt_level_def){SKT_Y_DOWN, 1}, level, error);
    status = status == SKT_OK ? skt_level_set_lattice(*level, &lattice, error) : status;
    for (int kind = CELL_WALL; kind < CELL_KINDS && status == SKT_OK; kind++) {
        size_t count = 0;
        for (int i = 0; i < map->columns * map->rows; i++) {
            cells[count] = (skt_cell){i % map->columns, i / map->columns};
            count += map->cells[i] == kind;
        }
        status = skt_level_add_cells(*level, CELL_NAMES[kind], NULL, cells, count, error);
    }
    return status;
}

// It jumps four cells high and six wide.
static inline skt_body side_runner(bool air_control) {
    skt_body body = skt_body_defaults(1);
    body.height = 0.9F;
    body.climb = 0;
    body.jump = (skt_jump){.height = 4.2F, .distance = 6, .air_control = air_control};
    body.drop = 12;
    return body;
}

#endif
