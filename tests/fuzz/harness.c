#include "harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    LETTER_COUNT = 4,
    SIZE_OFFSET = 8,
    FIELD_SIZE = 8, // of the size, and of the checksum
    ENVELOPE_SIZE = 24
};

int fuzz_accepted;

void fuzz_fail(const char *promise, const char *file, int line) {
    fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, promise);
    abort();
}

bool fuzz_is_finite(skt_vec3 vector) {
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

skt_bytes fuzz_read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    FUZZ_REQUIRE(file && fseek(file, 0, SEEK_END) == 0);
    size_t size = (size_t)ftell(file);
    void *data = skt_alloc(size, 1);
    FUZZ_REQUIRE(data && fseek(file, 0, SEEK_SET) == 0 && fread(data, 1, size, file) == size);
    fclose(file);
    return (skt_bytes){data, size};
}

static void put_field(uint8_t *bytes, uint64_t value) {
    for (size_t i = 0; i < FIELD_SIZE; i++) {
        bytes[i] = (uint8_t)(value >> (8 * i));
    }
}

static uint64_t get_field(const uint8_t *bytes) {
    uint64_t value = 0;
    for (size_t i = 0; i < FIELD_SIZE; i++) {
        value |= (uint64_t)bytes[i] << (8 * i);
    }
    return value;
}

static void seal(uint8_t *bytes, size_t size) {
    if (size >= ENVELOPE_SIZE) {
        put_field(bytes + SIZE_OFFSET, size);
        put_field(bytes + size - FIELD_SIZE, skt_digest(bytes, size - FIELD_SIZE));
    }
}

skt_bytes fuzz_seal(const uint8_t *data, size_t size) {
    uint8_t *bytes = skt_duplicate(data, size, 1);
    FUZZ_REQUIRE(bytes);
    for (size_t at = 1; at + ENVELOPE_SIZE <= size; at++) {
        if (bytes[at] == 'S' && memcmp(bytes + at, "SKTG", LETTER_COUNT) == 0) {
            uint64_t stated = get_field(bytes + at + SIZE_OFFSET);
            seal(bytes + at, stated <= size - at ? (size_t)stated : 0);
        }
    }
    seal(bytes, size);
    return (skt_bytes){bytes, size};
}

static skt_level *level_of(const skt_model *model) {
    skt_level_def def = skt_level_defaults();
    skt_level *level;
    FUZZ_REQUIRE(skt_level_create(&def, &level, NULL) == SKT_OK);
    skt_model_part part;
    for (size_t i = 0; skt_model_get_part(model, i, &part); i++) {
        FUZZ_REQUIRE(part.parent == SKT_NO_PARENT || (size_t)part.parent < i);
        FUZZ_REQUIRE(strlen(part.object) + strlen(part.group) + strlen(part.material) < SIZE_MAX);
        skt_error error;
        (void)skt_level_add_part(level, model, i, 1, NULL, &error);
    }
    return level;
}

void fuzz_level_file(const skt_model_file *file) {
    skt_model *model;
    skt_error error = {0};
    if (skt_model_read_file(file, &model, &error) != SKT_OK) {
        FUZZ_REQUIRE(!model && strlen(error.message) > 0);
        return;
    }
    fuzz_accepted++;
    skt_level *level = level_of(model);
    skt_vec3 corners[3];
    unsigned layer;
    for (size_t i = 0; skt_level_get_triangle(level, i, corners, &layer); i++) {
        FUZZ_REQUIRE(fuzz_is_finite(corners[0]) && fuzz_is_finite(corners[1]) &&
                     fuzz_is_finite(corners[2]));
    }
    skt_level_release(level);
    skt_model_destroy(model);
}

skt_level *fuzz_yard(void) {
    static skt_model *model;
    if (!model) {
        skt_bytes text = fuzz_read_file(FUZZ_YARD);
        FUZZ_REQUIRE(skt_model_read(text.data, text.size, FUZZ_YARD, &model, NULL) == SKT_OK);
        skt_bytes_free(&text);
    }
    return level_of(model);
}

static void ignore_line(skt_vec3 from, skt_vec3 to, skt_colour colour, float width, void *user) {
    (void)user, (void)from, (void)to, (void)colour, (void)width;
}

void fuzz_draw(skt_world *world, skt_overlays overlays) {
    skt_draw_def draw = skt_draw_defaults();
    draw.line = ignore_line;
    draw.overlays = overlays;
    FUZZ_REQUIRE(skt_world_draw(world, &draw, NULL) == SKT_OK);
}
