// A queue that gives the cheapest item first, and of equally cheap ones the lowest.
#ifndef SKT_BASE_HEAP_H
#define SKT_BASE_HEAP_H

#include <string.h>

#include "base/memory.h"

// Costs are never negative, so their bits sort as they do, and share one key with the item.
typedef struct skt_heap {
    uint64_t *keys;
    uint32_t count, capacity;
} skt_heap;

static inline void skt_heap_raise(skt_heap *heap, uint32_t hole, uint64_t key) {
    while (hole > 0 && heap->keys[(hole - 1) / 2] > key) {
        heap->keys[hole] = heap->keys[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap->keys[hole] = key;
}

// False when memory runs out.
static inline bool skt_heap_push(skt_heap *heap, float cost, uint32_t item) {
    if (!SKT_RESERVE(heap->keys, heap->capacity, heap->count + 1)) {
        return false;
    }
    uint32_t bits;
    memcpy(&bits, &cost, sizeof bits);
    skt_heap_raise(heap, heap->count++, (uint64_t)bits << 32 | item);
    return true;
}

static inline uint32_t skt_heap_next(const skt_heap *heap) {
    return (uint32_t)heap->keys[0];
}

// The cost of the item that comes next.
static inline float skt_heap_least(const skt_heap *heap) {
    uint32_t bits = (uint32_t)(heap->keys[0] >> 32);
    float cost;
    memcpy(&cost, &bits, sizeof bits);
    return cost;
}

static inline uint32_t skt_heap_pop(skt_heap *heap) {
    uint64_t *keys = heap->keys;
    uint64_t top = keys[0];
    uint32_t count = --heap->count;

    // The hole sinks all the way and the last key rises from there: fewer branches to guess.
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += keys[child + 1] < keys[child];
        keys[hole] = keys[child];
        hole = child;
    }
    skt_heap_raise(heap, hole, keys[count]);
    return (uint32_t)top;
}

#endif
