#include "formats/layer_data.h"

#include <stdbool.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    ZLIB_OR_GZIP = MAX_WBITS + 32
};

static const char TOO_MUCH[] = "there is too much of it for the layer's size";
static const char CUT_OFF[] = "it is cut off";
static const char NOT_AN_ID[] = "it holds something that is not a tile id";

static bool is_space(uint8_t c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

static const char *append_cell(layer_buffer *out, uint32_t id) {
    if (out->capacity - out->size < BYTES_PER_CELL) {
        return TOO_MUCH;
    }
    const uint8_t cell[] = {(uint8_t)id, (uint8_t)(id >> 8), (uint8_t)(id >> 16), id >> 24};
    memcpy(out->bytes + out->size, cell, sizeof cell);
    out->size += sizeof cell;
    return NULL;
}

const char *layer_append(layer_buffer *out, double id) {
    bool is_id = id >= INT32_MIN && id <= UINT32_MAX && id == (double)(int64_t)id;
    return is_id ? append_cell(out, (uint32_t)(int64_t)id) : NOT_AN_ID;
}

static const uint8_t *skip_spaces(const uint8_t *at, const uint8_t *end) {
    while (at < end && is_space(*at)) {
        at++;
    }
    return at;
}

const char *layer_from_csv(const uint8_t *data, size_t size, layer_buffer *out) {
    const uint8_t *end = data + size;
    const char *failure = NULL;
    for (const uint8_t *at = skip_spaces(data, end); at < end && !failure;) {
        const uint8_t *start = at;
        uint64_t id = 0;
        while (at < end && *at >= '0' && *at <= '9' && id <= UINT32_MAX) {
            id = id * 10 + (*at++ - '0');
        }
        failure = at == start || id > UINT32_MAX ? NOT_AN_ID : append_cell(out, (uint32_t)id);
        at = skip_spaces(at, end);
        if (at < end && *at++ != ',') {
            return NOT_AN_ID;
        }
        at = skip_spaces(at, end);
    }
    return failure;
}

static int base64_digit(uint8_t c) {
    if (c >= 'A' && c <= 'Z') {
        return c - 'A';
    }
    if (c >= 'a' && c <= 'z') {
        return c - 'a' + 26;
    }
    if (c >= '0' && c <= '9') {
        return c - '0' + 52;
    }
    if (c == '+' || c == '/') {
        return c == '+' ? 62 : 63;
    }
    return -1;
}

const char *layer_from_base64(const uint8_t *data, size_t size, layer_buffer *out) {
    uint32_t bits = 0;
    int bit_count = 0;
    for (size_t i = 0; i < size; i++) {
        int digit = base64_digit(data[i]);
        if (digit < 0 && (data[i] == '=' || is_space(data[i]))) {
            continue;
        }
        if (digit < 0) {
            return "it is not valid base64";
        }
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            if (out->size == out->capacity) {
                return TOO_MUCH;
            }
            bit_count -= 8;
            out->bytes[out->size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return NULL;
}

const char *layer_from_zlib_or_gzip(const uint8_t *data, size_t size, layer_buffer *out) {
    z_stream stream = {.next_in = data,
                       .avail_in = (uInt)size,
                       .next_out = out->bytes,
                       .avail_out = (uInt)out->capacity};
    int status = inflateInit2(&stream, ZLIB_OR_GZIP);
    if (status == Z_OK) {
        status = inflate(&stream, Z_FINISH);
        inflateEnd(&stream);
    }
    out->size = stream.total_out;
    if (status == Z_STREAM_END) {
        return NULL;
    }
    if (status == Z_BUF_ERROR) {
        return stream.avail_in > 0 ? TOO_MUCH : CUT_OFF;
    }
    return stream.msg ? stream.msg : zError(status);
}

const char *layer_from_zstd(const uint8_t *data, size_t size, layer_buffer *out) {
    size_t result = ZSTD_decompress(out->bytes, out->capacity, data, size);
    switch (ZSTD_getErrorCode(result)) {
    case ZSTD_error_no_error:
        out->size = result;
        return NULL;
    case ZSTD_error_dstSize_tooSmall:
        return TOO_MUCH;
    case ZSTD_error_srcSize_wrong:
        return CUT_OFF;
    default:
        return ZSTD_getErrorName(result);
    }
}
