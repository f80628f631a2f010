// SplitMix64: a stream is one integer, so every agent can have its own and save it.
#ifndef SKT_BASE_RANDOM_H
#define SKT_BASE_RANDOM_H

#include <stdint.h>

typedef struct skt_random {
    uint64_t state;
} skt_random;

static inline uint64_t skt_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

// Streams of one seed are independent of each other.
static inline skt_random skt_random_stream(uint64_t seed, uint64_t stream) {
    return (skt_random){skt_mix(skt_mix(seed + 1) + stream)};
}

static inline uint64_t skt_random_bits(skt_random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    return skt_mix(random->state);
}

// From 0 up to, but not including, 1.
static inline double skt_random_unit(skt_random *random) {
    return (double)(skt_random_bits(random) >> 11) * 0x1p-53;
}

static inline float skt_random_between(skt_random *random, float low, float high) {
    return low + (high - low) * (float)skt_random_unit(random);
}

#endif
