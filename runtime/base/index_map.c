#include "base/index_map.h"

#include <string.h>

#include "base/memory.h"

enum {
    FIRST_CAPACITY = 256,
    MOST_CAPACITY = 1 << 24, // as many as the hash has bits for
};

void skt_index_map_clear(skt_index_map *map) {
    map->count = 0;
    if (++map->generation == 0) {
        memset(map->slots, 0, map->capacity * sizeof *map->slots);
        map->generation = 1;
    }
}

bool skt_index_map_grow(skt_index_map *map) {
    skt_index_map larger = *map;
    larger.capacity = map->capacity > 0 ? 2 * map->capacity : FIRST_CAPACITY;
    larger.slots =
        larger.capacity <= MOST_CAPACITY ? skt_alloc(larger.capacity, sizeof *larger.slots) : NULL;
    if (!larger.slots) {
        return false;
    }
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].generation == map->generation) {
            *skt_index_map_probe(&larger, map->slots[i].key) = map->slots[i];
        }
    }
    skt_free(map->slots);
    *map = larger;
    return true;
}
