// Little-endian field streams, for everything that skitter stores.
//
// One function can both write and read a structure, by passing each field's address; so the two
// cannot drift apart. After a fault every further call does nothing, and reads give zeros.
#ifndef SKT_BASE_STREAM_H
#define SKT_BASE_STREAM_H

#include "base/memory.h"
#include "base/vector.h"

typedef enum skt_stream_mode {
    SKT_WRITING,
    SKT_READING,
    SKT_DIGESTING, // as writing, but keeps only a digest
} skt_stream_mode;

typedef struct skt_stream {
    skt_stream_mode mode;
    uint32_t version;
    uint8_t *written;
    const uint8_t *unread;
    size_t size; // written so far, or left to read
    size_t capacity;
    uint64_t digest;

    bool out_of_memory;
    const char *fault; // the first thing found wrong
} skt_stream;

// A stored file: four letters, the version, the size, the fields, and a checksum of all that.
typedef struct skt_format {
    const char *letters;
    const char *noun; // for messages, such as "save"
    uint32_t version; // the latest; all earlier ones are read too
} skt_format;

skt_stream skt_begin_writing(const skt_format *format);

// Hands over the bytes, or frees them on failure.
skt_status skt_finish_writing(skt_stream *stream, skt_bytes *bytes, skt_error *error);

// Refuses bytes that are of another kind, too new, cut off or altered.
skt_status skt_begin_reading(const skt_format *format, const void *bytes, size_t size,
                             skt_stream *stream, skt_error *error);

// Reports a fault so far, if there was one.
skt_status skt_stream_status(const skt_stream *stream, const skt_format *format, skt_error *error);

static inline bool skt_is_reading(const skt_stream *stream) {
    return stream->mode == SKT_READING;
}

static inline bool skt_stream_ok(const skt_stream *stream) {
    return !stream->fault && !stream->out_of_memory;
}

// When reading, makes it a fault unless `holds`.
void skt_stream_expect(skt_stream *stream, bool holds, const char *fault);

void skt_stream_u64(skt_stream *stream, uint64_t *value);
void skt_stream_u32(skt_stream *stream, uint32_t *value);
void skt_stream_u16(skt_stream *stream, uint16_t *value);
void skt_stream_bool(skt_stream *stream, bool *value);

// A value from 0 to `most`.
void skt_stream_choice(skt_stream *stream, uint8_t *value, unsigned most);

// The number of items that follow, at most `most`. Each takes at least a byte, so a damaged count
// cannot ask for much more memory than the bytes themselves take.
void skt_stream_count(skt_stream *stream, uint32_t *count, uint32_t most);

// NaN is always a fault. Only doubles and "unbounded" floats may be infinite.
void skt_stream_double(skt_stream *stream, double *value);
void skt_stream_float(skt_stream *stream, float *value);
void skt_stream_unbounded(skt_stream *stream, float *value);
void skt_stream_vector(skt_stream *stream, vec3s *value);
void skt_stream_direction(skt_stream *stream, vec3s *value);

// What is read points into the stream's bytes. Text may be NULL, and "" is read as NULL.
void skt_stream_block(skt_stream *stream, const void **bytes, size_t *size);
void skt_stream_text(skt_stream *stream, const char **text);

// Streams up to six fields in order, each by the call above for its type.
#define SKT_STREAM(stream, ...) SKT_STREAM_OF(__VA_ARGS__, 6, 5, 4, 3, 2, 1, 0)(stream, __VA_ARGS__)
#define SKT_STREAM_OF(a, b, c, d, e, f, count, ...) SKT_STREAM_##count
#define SKT_STREAM_6(stream, a, ...) (SKT_STREAM_1(stream, a), SKT_STREAM_5(stream, __VA_ARGS__))
#define SKT_STREAM_5(stream, a, ...) (SKT_STREAM_1(stream, a), SKT_STREAM_4(stream, __VA_ARGS__))
#define SKT_STREAM_4(stream, a, ...) (SKT_STREAM_1(stream, a), SKT_STREAM_3(stream, __VA_ARGS__))
#define SKT_STREAM_3(stream, a, ...) (SKT_STREAM_1(stream, a), SKT_STREAM_2(stream, __VA_ARGS__))
#define SKT_STREAM_2(stream, a, ...) (SKT_STREAM_1(stream, a), SKT_STREAM_1(stream, __VA_ARGS__))
// clang-format off
#define SKT_STREAM_1(stream, field)                                                                \
    _Generic((field), bool *: skt_stream_bool, uint16_t *: skt_stream_u16,                         \
             uint32_t *: skt_stream_u32, uint64_t *: skt_stream_u64, float *: skt_stream_float,    \
             double *: skt_stream_double, vec3s *: skt_stream_vector)(stream, field)
// clang-format on

// When reading, gives an array room for the `count` items that follow.
#define SKT_STREAM_ROOM(stream, array, count)                                                      \
    do {                                                                                           \
        if (skt_is_reading(stream) && skt_stream_ok(stream)) {                                     \
            (array) = skt_alloc(count, sizeof *(array));                                           \
            (stream)->out_of_memory = !(array);                                                    \
        }                                                                                          \
    } while (0)

#endif
