// An allocator that counts its blocks, and can refuse the nth request.
#ifndef RATIONED_MEMORY_H
#define RATIONED_MEMORY_H

#include <stdbool.h>
#include <stdlib.h>

typedef struct ration {
    long blocks, bytes; // that are live
    bool is_short;
    bool stays_short; // whether the requests after the nth are refused too
    long allowed;     // requests before the first refusal
    long refusals;
} ration;

static inline void begin_shortage(ration *self, long allowed, bool stays_short) {
    *self = (ration){self->blocks, self->bytes, true, stays_short, allowed, 0};
}

// Gives whether any request was refused.
static inline bool end_shortage(ration *self) {
    self->is_short = false;
    return self->refusals > 0;
}

static inline bool refuses(ration *self) {
    if (!self->is_short || self->allowed-- > 0 || (self->refusals > 0 && !self->stays_short)) {
        return false;
    }
    self->refusals++;
    return true;
}

// A skt_allocator, whose `user` is a ration.
static inline void *rationed(void *block, size_t size, void *user) {
    const size_t header = 16;
    ration *self = user;
    long *old = block ? (long *)((char *)block - header) : NULL;
    long old_size = old ? *old : 0;
    if (size == 0) {
        self->blocks -= old != NULL;
        self->bytes -= old_size;
        free(old);
        return NULL;
    }
    long *resized = refuses(self) ? NULL : realloc(old, header + size);
    if (!resized) {
        return NULL;
    }
    self->blocks += block == NULL;
    self->bytes += (long)size - old_size;
    *resized = (long)size;
    return (char *)resized + header;
}

#endif
