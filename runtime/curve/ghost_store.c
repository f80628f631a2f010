// A ghost's stored form. docs/ghosts.md describes it.
#include "base/error.h"
#include "base/memory.h"
#include "base/stream.h"
#include "curve/ghost.h"

static const skt_format FORMAT = {"SKTG", "ghost", 1};

// No recording gives more, and curves between such keys still fit in floats.
static const float LARGEST_VALUE = 2e9F;
static const float LARGEST_SLOPE = 1e17F;

enum {
    MOST_KEYS = 1 << 30
};

// Seven bits to a byte, the lowest first; the top bit says that more follow.
static void stream_varint(skt_stream *stream, uint64_t *number) {
    uint64_t unwritten = *number;
    *number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint8_t byte = (uint8_t)((unwritten & 0x7f) | (unwritten > 0x7f ? 0x80 : 0));
        unwritten >>= 7;
        skt_stream_choice(stream, &byte, UINT8_MAX);
        *number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return;
        }
    }
    skt_stream_expect(stream, false, "a number has no end");
}

// As a change from `before`, with the sign in the lowest bit. Unsigned, so that no sum overflows.
static void stream_change(skt_stream *stream, int64_t before, int64_t *number) {
    uint64_t change = (uint64_t)*number - (uint64_t)before;
    uint64_t folded = (change << 1) ^ (0 - (change >> 63));
    stream_varint(stream, &folded);
    *number = (int64_t)((uint64_t)before + ((folded >> 1) ^ (0 - (folded & 1))));
}

static int part_count(const skt_channel_form *form) {
    return form->is_rotation ? 4 : 3;
}

static void stream_key(skt_stream *stream, const skt_channel_form *form, const skt_key_code *before,
                       skt_key_code *code) {
    uint64_t wait = ((uint64_t)(code->tick - before->tick) << 1) | (code->run != before->run);
    stream_varint(stream, &wait);
    code->tick = (int64_t)((uint64_t)before->tick + (wait >> 1));
    code->run = before->run + (uint32_t)(wait & 1);
    for (int i = 0; i < part_count(form); i++) {
        stream_change(stream, before->value[i], &code->value[i]);
        if (!form->is_linear) {
            stream_change(stream, before->slope[i], &code->slope[i]);
        }
    }
}

static void stream_form(skt_stream *stream, skt_channel_form *form, uint32_t *count) {
    SKT_STREAM(stream, &form->is_linear, &form->step);
    for (int i = 0; i < part_count(form); i++) {
        skt_stream_float(stream, &form->origin[i]);
    }
    skt_stream_count(stream, count, MOST_KEYS);
    skt_stream_expect(stream, form->step > 0 && form->step <= SKT_COARSEST_TOLERANCE,
                      "its step is out of range");
    skt_stream_expect(stream, *count > 0, "it has no keys");
}

static void write_channel(skt_stream *stream, skt_fitted fitted) {
    stream_form(stream, &fitted.form, &fitted.count);
    skt_key_code before = {0};
    for (uint32_t i = 0; i < fitted.count; i++) {
        skt_key_code code = fitted.codes[i];
        stream_key(stream, &fitted.form, &before, &code);
        before = code;
    }
}

static bool is_in_range(const skt_key *key) {
    for (int i = 0; i < 4; i++) {
        if (fabsf(key->value[i]) > LARGEST_VALUE || fabsf(key->slope[i]) > LARGEST_SLOPE) {
            return false;
        }
    }
    return true;
}

static void read_channel(skt_stream *stream, double duration, skt_channel *channel) {
    stream_form(stream, &channel->form, &channel->count);
    SKT_STREAM_ROOM(stream, channel->keys, channel->count);

    skt_key_code before = {0};
    int64_t last_tick = llround(duration * SKT_TICKS_PER_SECOND);
    for (uint32_t i = 0; i < channel->count && skt_stream_ok(stream); i++) {
        skt_key_code code = {0};
        stream_key(stream, &channel->form, &before, &code);
        channel->keys[i] = skt_decode_key(&channel->form, &code);
        bool is_in_order = i == 0 ? code.tick == 0 : code.tick > before.tick;
        skt_stream_expect(stream, is_in_order, "its keys are out of order");
        skt_stream_expect(stream, is_in_range(&channel->keys[i]), "a key is out of range");
        before = code;
    }
    skt_stream_expect(stream, before.tick == last_tick, "its keys do not end when it does");
    if (skt_stream_ok(stream) && !skt_index_channel(channel)) {
        stream->out_of_memory = true;
    }
}

static void stream_heading(skt_stream *stream, double *duration, float *tolerance) {
    SKT_STREAM(stream, duration, tolerance);
    skt_stream_expect(stream, *duration >= 0 && *duration <= SKT_LONGEST_GHOST,
                      "its duration is out of range");
    skt_stream_expect(stream, *tolerance >= SKT_FINEST_TOLERANCE, "its tolerance is out of range");
}

skt_status skt_ghost_decode(const void *bytes, size_t size, skt_ghost **ghost, skt_error *error) {
    SKT_REQUIRE(ghost, error);
    skt_stream stream;
    SKT_TRY(skt_begin_reading(&FORMAT, bytes, size, &stream, error));
    skt_ghost *made = skt_alloc(1, sizeof *made);
    if (!made) {
        return SKT_OUT_OF_MEMORY(error);
    }
    made->references = 1;
    made->rotation.form.is_rotation = true;
    made->bytes = (skt_bytes){skt_duplicate(bytes, size, 1), size};
    stream.out_of_memory = !made->bytes.data;

    stream_heading(&stream, &made->duration, &made->tolerance);
    read_channel(&stream, made->duration, &made->position);
    read_channel(&stream, made->duration, &made->rotation);
    skt_stream_expect(&stream, stream.size == 0, "there is more after its last key");
    skt_status status = skt_stream_status(&stream, &FORMAT, error);
    if (status != SKT_OK) {
        skt_ghost_release(made);
        return status;
    }
    skt_measure_seam(made);
    *ghost = made;
    return SKT_OK;
}

skt_status skt_ghost_from_fit(double duration, float tolerance, const skt_fitted *position,
                              const skt_fitted *rotation, skt_ghost **ghost, skt_error *error) {
    skt_stream stream = skt_begin_writing(&FORMAT);
    stream_heading(&stream, &duration, &tolerance);
    write_channel(&stream, *position);
    write_channel(&stream, *rotation);

    skt_bytes bytes;
    SKT_TRY(skt_finish_writing(&stream, &bytes, error));
    skt_status status = skt_ghost_decode(bytes.data, bytes.size, ghost, error);
    skt_bytes_free(&bytes);
    return status;
}

const void *skt_ghost_encode(const skt_ghost *ghost, size_t *size) {
    if (!ghost || !size) {
        return NULL;
    }
    *size = ghost->bytes.size;
    return ghost->bytes.data;
}
