// Asks for memory a little before it is needed. A crowd or a level outgrows the nearer caches.
#ifndef SKT_BASE_PREFETCH_H
#define SKT_BASE_PREFETCH_H

#include <stddef.h>

enum {
    SKT_CACHE_LINE = 64
};

#ifdef __GNUC__
#define SKT_PREFETCH_LINE(address) __builtin_prefetch(address)
#else
#define SKT_PREFETCH_LINE(address) ((void)(address))
#endif

static inline void skt_prefetch(const void *start, size_t size) {
#ifdef __GNUC__
    for (size_t offset = 0; offset < size; offset += SKT_CACHE_LINE) {
        SKT_PREFETCH_LINE((const char *)start + offset);
    }
    SKT_PREFETCH_LINE((const char *)start + size - 1);
    // GCC drops calls to a function that does nothing but prefetch.
    __asm__ volatile("");
#else
    (void)start;
    (void)size;
#endif
}

#define SKT_PREFETCH(pointer) skt_prefetch(pointer, sizeof *(pointer))

#endif
