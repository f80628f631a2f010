// Most of libFuzzer's own changes shift the fields of a stream, which is then refused at once. So
// half the time, this writes an awkward number over four bytes instead.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"

// NOLINTBEGIN(readability-identifier-naming)
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
// NOLINTEND(readability-identifier-naming)

static const float FLOATS[] = {0,    1,    -1,    0.5F,   1e-3F, 1e-20F, 1e-44F,  7,
                               -300, 1e6F, -3e9F, -1e15F, 1e15F, 3e38F,  INFINITY};
static const uint32_t INTEGERS[] = {1, 2, 3, 9, 255, 65535, INT32_MAX, 1U << 31, UINT32_MAX};

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    uint64_t choice = skt_mix(seed);
    if (choice % 2 == 0 || size < sizeof(float)) {
        return LLVMFuzzerMutate(data, size, most);
    }
    uint8_t *place = data + (choice >> 32) % (size - sizeof(float) + 1);
    size_t pick = (choice >> 8) % (SKT_COUNT_OF(FLOATS) + SKT_COUNT_OF(INTEGERS));
    if (pick < SKT_COUNT_OF(FLOATS)) {
        memcpy(place, &FLOATS[pick], sizeof(float));
    } else {
        memcpy(place, &INTEGERS[pick - SKT_COUNT_OF(FLOATS)], sizeof(uint32_t));
    }
    return size;
}
