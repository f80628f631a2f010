#include "base/stream.h"

#include "base/digest.h"
#include "base/error.h"

enum {
    LETTER_COUNT = 4,
    SIZE_OFFSET = 8,
    HEADER_SIZE = 16,
    CHECKSUM_SIZE = 8,
    FIRST_CAPACITY = 4096
};

// Far beyond any true value, yet small enough to square.
static const float LARGEST_FLOAT = 1e15F;

static void encode(uint8_t *bytes, uint64_t value, size_t width) {
    for (size_t i = 0; i < width; i++) {
        bytes[i] = (uint8_t)(value >> (8 * i));
    }
}

static uint64_t decode(const uint8_t *bytes, size_t width) {
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++) {
        value |= (uint64_t)bytes[i] << (8 * i);
    }
    return value;
}

// NULL when memory has run out.
static uint8_t *append(skt_stream *stream, size_t size) {
    if (stream->size + size > stream->capacity && !stream->out_of_memory) {
        size_t capacity = 2 * stream->capacity + size + FIRST_CAPACITY;
        stream->out_of_memory = !SKT_RESIZE(stream->written, capacity);
        stream->capacity = stream->out_of_memory ? stream->capacity : capacity;
    }
    if (stream->out_of_memory) {
        return NULL;
    }
    stream->size += size;
    return stream->written + stream->size - size;
}

// NULL after a fault.
static const uint8_t *consume(skt_stream *stream, uint64_t size) {
    skt_stream_expect(stream, size <= stream->size, "its fields run past its end");
    if (!skt_stream_ok(stream)) {
        return NULL;
    }
    stream->unread += size;
    stream->size -= size;
    return stream->unread - size;
}

static uint64_t transfer(skt_stream *stream, uint64_t value, size_t width) {
    if (stream->mode == SKT_READING) {
        const uint8_t *bytes = consume(stream, width);
        return bytes ? decode(bytes, width) : 0;
    }
    if (stream->mode == SKT_DIGESTING) {
        stream->digest = skt_digest_integer(stream->digest, value);
        return value;
    }
    uint8_t *bytes = append(stream, width);
    if (bytes) {
        encode(bytes, value, width);
    }
    return value;
}

skt_stream skt_begin_writing(const skt_format *format) {
    skt_stream stream = {.mode = SKT_WRITING, .version = format->version};
    transfer(&stream, decode((const uint8_t *)format->letters, LETTER_COUNT), LETTER_COUNT);
    transfer(&stream, format->version, sizeof format->version);
    transfer(&stream, 0, HEADER_SIZE - SIZE_OFFSET);
    return stream;
}

skt_status skt_finish_writing(skt_stream *stream, skt_bytes *bytes, skt_error *error) {
    if (!stream->out_of_memory) {
        encode(stream->written + SIZE_OFFSET, stream->size + CHECKSUM_SIZE,
               HEADER_SIZE - SIZE_OFFSET);
        transfer(stream, skt_digest(stream->written, stream->size), CHECKSUM_SIZE);
    }
    if (stream->out_of_memory) {
        skt_free(stream->written);
        return SKT_OUT_OF_MEMORY(error);
    }
    *bytes = (skt_bytes){stream->written, stream->size};
    return SKT_OK;
}

void skt_bytes_free(skt_bytes *bytes) {
    if (!bytes) {
        return;
    }
    skt_free(bytes->data);
    *bytes = (skt_bytes){0};
}

skt_status skt_begin_reading(const skt_format *format, const void *bytes, size_t size,
                             skt_stream *stream, skt_error *error) {
    const uint8_t *data = bytes;
    const char *noun = format->noun;
    if (size == 0) {
        return SKT_FAIL(error, SKT_BAD_DATA, "the %s is empty", noun);
    }
    if (!bytes) {
        return SKT_FAIL(error, SKT_INVALID, "the bytes of the %s are NULL", noun);
    }
    if (memcmp(data, format->letters, size < LETTER_COUNT ? size : LETTER_COUNT) != 0) {
        return SKT_FAIL(error, SKT_BAD_DATA, "these bytes are not a skitter %s", noun);
    }
    if (size < HEADER_SIZE + CHECKSUM_SIZE) {
        return SKT_FAIL(error, SKT_BAD_DATA, "the %s is cut off after %zu bytes", noun, size);
    }

    uint32_t version = (uint32_t)decode(data + LETTER_COUNT, sizeof version);
    unsigned long long stated = decode(data + SIZE_OFFSET, HEADER_SIZE - SIZE_OFFSET);
    if (size < stated) {
        return SKT_FAIL(error, SKT_BAD_DATA, "the %s is cut off: it has %zu of its %llu bytes",
                        noun, size, stated);
    }
    size_t checked = size - CHECKSUM_SIZE;
    if (size != stated || decode(data + checked, CHECKSUM_SIZE) != skt_digest(data, checked)) {
        return SKT_FAIL(error, SKT_BAD_DATA,
                        "the %s is damaged: its checksum does not match, so it has been altered%s",
                        noun, size > stated ? " or added to; was it written in text mode?" : "");
    }
    if (version == 0 || version > format->version) {
        return SKT_FAIL(error, SKT_BAD_DATA,
                        "the %s is of version %u, and this skitter reads up to %u", noun, version,
                        format->version);
    }
    *stream = (skt_stream){
        .mode = SKT_READING,
        .version = version,
        .unread = data + HEADER_SIZE,
        .size = checked - HEADER_SIZE,
    };
    return SKT_OK;
}

skt_status skt_stream_status(const skt_stream *stream, const skt_format *format, skt_error *error) {
    if (stream->out_of_memory) {
        return SKT_OUT_OF_MEMORY(error);
    }
    if (stream->fault) {
        return SKT_FAIL(error, SKT_BAD_DATA, "the %s is damaged: %s", format->noun, stream->fault);
    }
    return SKT_OK;
}

void skt_stream_expect(skt_stream *stream, bool holds, const char *fault) {
    if (!holds && skt_is_reading(stream) && skt_stream_ok(stream)) {
        stream->fault = fault;
    }
}

void skt_stream_u64(skt_stream *stream, uint64_t *value) {
    *value = transfer(stream, *value, sizeof *value);
}

void skt_stream_u32(skt_stream *stream, uint32_t *value) {
    *value = (uint32_t)transfer(stream, *value, sizeof *value);
}

void skt_stream_u16(skt_stream *stream, uint16_t *value) {
    *value = (uint16_t)transfer(stream, *value, sizeof *value);
}

void skt_stream_choice(skt_stream *stream, uint8_t *value, unsigned most) {
    uint8_t choice = (uint8_t)transfer(stream, *value, 1);
    skt_stream_expect(stream, choice <= most, "a choice is out of range");
    *value = stream->fault ? 0 : choice;
}

void skt_stream_bool(skt_stream *stream, bool *value) {
    uint8_t choice = *value;
    skt_stream_choice(stream, &choice, 1);
    *value = choice;
}

void skt_stream_count(skt_stream *stream, uint32_t *count, uint32_t most) {
    skt_stream_u32(stream, count);
    skt_stream_expect(stream, *count <= most && *count <= stream->size, "a count is too large");
    *count = stream->fault ? 0 : *count;
}

void skt_stream_double(skt_stream *stream, double *value) {
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    skt_stream_u64(stream, &bits);
    memcpy(value, &bits, sizeof bits);
    skt_stream_expect(stream, !isnan(*value), "a number is NaN");
}

void skt_stream_unbounded(skt_stream *stream, float *value) {
    // Compilers may give a zero either sign, and neither changes what happens next.
    float number = stream->mode == SKT_DIGESTING && *value == 0 ? 0 : *value;
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    skt_stream_u32(stream, &bits);
    if (skt_is_reading(stream)) {
        memcpy(value, &bits, sizeof bits);
        skt_stream_expect(stream, !isnan(*value), "a number is NaN");
    }
}

void skt_stream_float(skt_stream *stream, float *value) {
    skt_stream_unbounded(stream, value);
    skt_stream_expect(stream, fabsf(*value) <= LARGEST_FLOAT, "a number is out of range");
}

void skt_stream_vector(skt_stream *stream, vec3s *value) {
    for (int axis = 0; axis < 3; axis++) {
        skt_stream_float(stream, &value->raw[axis]);
    }
}

void skt_stream_direction(skt_stream *stream, vec3s *value) {
    skt_stream_vector(stream, value);
    skt_stream_expect(stream, fabsf(glms_vec3_norm2(*value) - 1) < 0.01F, "a direction is not one");
}

void skt_stream_block(skt_stream *stream, const void **bytes, size_t *size) {
    uint64_t length = transfer(stream, *size, sizeof(uint32_t));
    if (stream->mode == SKT_READING) {
        *bytes = consume(stream, length);
        *size = *bytes ? (size_t)length : 0;
    } else if (stream->mode == SKT_DIGESTING) {
        stream->digest = skt_digest_bytes(stream->digest, *bytes, *size);
    } else if (*size > 0) {
        stream->out_of_memory |= *size > UINT32_MAX;
        uint8_t *room = append(stream, *size);
        if (room) {
            memcpy(room, *bytes, *size);
        }
    }
}

void skt_stream_text(skt_stream *stream, const char **text) {
    const void *bytes = *text;
    size_t size = !skt_is_reading(stream) && *text && **text ? strlen(*text) + 1 : 0;
    skt_stream_block(stream, &bytes, &size);
    if (skt_is_reading(stream)) {
        skt_stream_expect(stream, size == 0 || ((const char *)bytes)[size - 1] == 0,
                          "a name has no end");
        *text = size > 0 && !stream->fault ? bytes : NULL;
    }
}
