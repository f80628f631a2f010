#include "base/digest.h"

#include "skitter/base.h"

uint64_t skt_digest(const void *bytes, size_t size) {
    return skt_mix(skt_digest_bytes(SKT_EMPTY_DIGEST, bytes, bytes ? size : 0));
}
