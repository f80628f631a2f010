// The text that Tiled stores a layer's cells as. Decoded, a cell is four bytes, lowest first.
#ifndef BIND_LAYER_DATA_H
#define BIND_LAYER_DATA_H

#include <stddef.h>
#include <stdint.h>

enum {
    BYTES_PER_CELL = 4
};

typedef struct layer_buffer {
    uint8_t *bytes;
    size_t size, capacity;
} layer_buffer;

// Each fills an empty buffer, and gives NULL or the cause of its failure. None writes past the
// capacity, so data that unpacks to more is refused as soon as that is known.
typedef const char *layer_decoder(const uint8_t *data, size_t size, layer_buffer *out);
layer_decoder layer_from_csv, layer_from_base64, layer_from_zlib_or_gzip, layer_from_zstd;

// A negative id stands for its 32 bits, as some JSON libraries hand it over.
const char *layer_append(layer_buffer *out, double id);

static inline uint32_t layer_cell(const uint8_t *bytes, size_t index) {
    const uint8_t *cell = bytes + index * BYTES_PER_CELL;
    return cell[0] | (uint32_t)cell[1] << 8 | (uint32_t)cell[2] << 16 | (uint32_t)cell[3] << 24;
}

#endif
