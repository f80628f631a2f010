// All of the core's memory goes through here, so that a host can count it or make it fail.
#ifndef SKT_BASE_MEMORY_H
#define SKT_BASE_MEMORY_H

#include "base/linkage.h"
#include "skitter/base.h"

#define SKT_COUNT_OF(array) (sizeof(array) / sizeof *(array))

// `count` zeroed items, or NULL when memory has run out. A count of 0 still gives a block.
SKT_C_LINKAGE void *skt_alloc(size_t count, size_t item_size);
// As realloc: on failure gives NULL and leaves `block` alone. New bytes are not zeroed.
SKT_C_LINKAGE void *skt_resize(void *block, size_t count, size_t item_size);
SKT_C_LINKAGE void skt_free(void *block);

SKT_C_LINKAGE void skt_free_each(void *const *blocks, size_t count);
#define SKT_FREE_ALL(...)                                                                          \
    skt_free_each((void *[]){__VA_ARGS__}, sizeof((void *[]){__VA_ARGS__}) / sizeof(void *))

// How often the allocator has failed, in the whole process. It wraps round.
SKT_C_LINKAGE unsigned skt_refused_requests(void);

// A new block that holds the same `count` items, or NULL when memory has run out.
SKT_C_LINKAGE void *skt_duplicate(const void *items, size_t count, size_t item_size);

SKT_C_LINKAGE bool skt_resize_array(void *array_address, size_t count, size_t item_size);

// Gives an array room for exactly `count` items; on failure gives false and changes nothing.
#define SKT_RESIZE(array, count) skt_resize_array(&(array), count, sizeof *(array))

SKT_C_LINKAGE bool skt_grow(void *array_address, uint32_t *capacity, size_t wanted,
                            size_t item_size);

// Makes room for `wanted` items in a growing array; on failure gives false and changes nothing.
#define SKT_RESERVE(array, capacity, wanted)                                                       \
    ((wanted) <= (capacity) || skt_grow(&(array), &(capacity), wanted, sizeof *(array)))

// Adds an item to the end of a growing array; on failure gives false and changes nothing.
#define SKT_APPEND(array, count, capacity, ...)                                                    \
    (SKT_RESERVE(array, capacity, (count) + 1) && ((array)[(count)++] = (__VA_ARGS__), true))

#endif
