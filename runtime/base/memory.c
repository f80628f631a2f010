#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static void *standard_allocator(void *block, size_t size, void *user) {
    (void)user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

// The core's only global state. Levels, trees and curves are shared between worlds, so no world
// can have an allocator of its own.
static skt_allocator *current_allocator = standard_allocator;
static void *current_user;
static atomic_uint refusals;

void skt_set_allocator(skt_allocator *allocator, void *user) {
    current_allocator = allocator ? allocator : standard_allocator;
    current_user = user;
}

void *skt_resize(void *block, size_t count, size_t item_size) {
    if (item_size != 0 && count > SIZE_MAX / item_size) {
        return NULL;
    }
    size_t size = count * item_size;
    void *resized = current_allocator(block, size > 0 ? size : 1, current_user);
    if (!resized) {
        atomic_fetch_add(&refusals, 1);
    }
    return resized;
}

unsigned skt_refused_requests(void) {
    return atomic_load(&refusals);
}

void *skt_alloc(size_t count, size_t item_size) {
    void *block = skt_resize(NULL, count, item_size);
    if (block) {
        memset(block, 0, count * item_size);
    }
    return block;
}

void *skt_duplicate(const void *items, size_t count, size_t item_size) {
    void *block = skt_resize(NULL, count, item_size);
    if (block && count > 0) {
        memcpy(block, items, count * item_size);
    }
    return block;
}

void skt_free(void *block) {
    if (block) {
        current_allocator(block, 0, current_user);
    }
}

void skt_free_each(void *const *blocks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        skt_free(blocks[i]);
    }
}

bool skt_resize_array(void *array_address, size_t count, size_t item_size) {
    void *array;
    memcpy(&array, array_address, sizeof array);
    array = skt_resize(array, count, item_size);
    if (array) {
        memcpy(array_address, &array, sizeof array);
    }
    return array != NULL;
}

bool skt_grow(void *array_address, uint32_t *capacity, size_t wanted, size_t item_size) {
    if (wanted > UINT32_MAX / 2) {
        return false;
    }
    size_t grown = (size_t)*capacity + *capacity / 2 + 4;
    if (grown < wanted) {
        grown = wanted;
    }
    if (!skt_resize_array(array_address, grown, item_size)) {
        return false;
    }
    *capacity = (uint32_t)grown;
    return true;
}
