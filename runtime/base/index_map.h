// A hash table from keys to indices, for scratch memory: it is emptied at no cost, and only grows.
#ifndef SKT_BASE_INDEX_MAP_H
#define SKT_BASE_INDEX_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SKT_NO_INDEX UINT32_MAX

typedef struct skt_index_slot {
    uint64_t key;
    uint32_t index;
    uint32_t generation; // the slot is in use while this is the map's
} skt_index_slot;

// It starts as zeros, and is cleared before its first use.
typedef struct skt_index_map {
    skt_index_slot *slots;
    uint32_t count, capacity; // the second is a power of two
    uint32_t generation;
} skt_index_map;

void skt_index_map_clear(skt_index_map *map);
bool skt_index_map_grow(skt_index_map *map);

// Where looking for a key starts. The map has some capacity.
static inline uint32_t skt_index_map_home(const skt_index_map *map, uint64_t key) {
    return (uint32_t)(key * 0x9E3779B97F4A7C15U >> 40U) & (map->capacity - 1);
}

// The key's slot, or the free one where it would go. The map has some capacity.
static inline skt_index_slot *skt_index_map_probe(const skt_index_map *map, uint64_t key) {
    uint32_t mask = map->capacity - 1;
    uint32_t place = skt_index_map_home(map, key);
    while (map->slots[place].generation == map->generation && map->slots[place].key != key) {
        place = (place + 1) & mask;
    }
    return &map->slots[place];
}

static inline uint32_t skt_index_map_get(const skt_index_map *map, uint64_t key) {
    if (map->count == 0) {
        return SKT_NO_INDEX;
    }
    const skt_index_slot *slot = skt_index_map_probe(map, key);
    return slot->generation == map->generation ? slot->index : SKT_NO_INDEX;
}

// The key's index, which is SKT_NO_INDEX at first, to read and write until the next call. NULL when
// memory runs out.
static inline uint32_t *skt_index_map_at(skt_index_map *map, uint64_t key) {
    if (2 * map->count >= map->capacity && !skt_index_map_grow(map)) {
        return NULL;
    }
    skt_index_slot *slot = skt_index_map_probe(map, key);
    if (slot->generation != map->generation) {
        *slot = (skt_index_slot){key, SKT_NO_INDEX, map->generation};
        map->count++;
    }
    return &slot->index;
}

// A key for three whole numbers, each within a million of zero.
static inline uint64_t skt_lattice_key(int32_t x, int32_t y, int32_t z) {
    const uint64_t mask = (1U << 21U) - 1;
    return ((uint64_t)x & mask) << 42U | ((uint64_t)y & mask) << 21U | ((uint64_t)z & mask);
}

#endif
