// Asks for memory a little before it is needed. A crowd is too large for the nearer caches.
#ifndef SKT_BASE_PREFETCH_H
#define SKT_BASE_PREFETCH_H

#include <stddef.h>

static inline void skt_prefetch(const void *start, size_t size) {
#ifdef __GNUC__
    enum {
        CACHE_LINE = 64
    };
    for (size_t offset = 0; offset < size; offset += CACHE_LINE) {
        __builtin_prefetch((const char *)start + offset);
    }
    __builtin_prefetch((const char *)start + size - 1);
    // GCC drops calls to a function that does nothing but prefetch.
    __asm__ volatile("");
#else
    (void)start;
    (void)size;
#endif
}

#define SKT_PREFETCH(pointer) skt_prefetch(pointer, sizeof *(pointer))

#endif
