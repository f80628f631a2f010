// FNV-1a. It detects change and damage; it is no defence against forgery.
#ifndef SKT_BASE_DIGEST_H
#define SKT_BASE_DIGEST_H

#include <stddef.h>
#include <string.h>

#include "base/random.h"

#define SKT_EMPTY_DIGEST 0xcbf29ce484222325U

static inline uint64_t skt_digest_bytes(uint64_t digest, const void *bytes, size_t size) {
    const unsigned char *next = (const unsigned char *)bytes;
    for (size_t i = 0; i < size; i++) {
        digest = (digest ^ next[i]) * 0x100000001b3U;
    }
    return digest;
}

// NULL counts as "".
static inline uint64_t skt_digest_text(uint64_t digest, const char *text) {
    return text ? skt_digest_bytes(digest, text, strlen(text)) : digest;
}

static inline uint64_t skt_digest_integer(uint64_t digest, uint64_t value) {
    return skt_mix(digest + skt_mix(value + 1));
}

static inline uint64_t skt_digest_number(uint64_t digest, double value) {
    // The two Luas, and compilers, do not agree on a zero's sign.
    double number = value == 0 ? 0 : value;
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return skt_digest_integer(digest, bits);
}

#endif
